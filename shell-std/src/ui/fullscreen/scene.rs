//! What a frame shows besides the view's own state: the position, and the words round it.

use std::borrow::Cow;
use std::iter;

use ratatui::layout::Rect;
use tictactoe_core::table::{ClockFace, Table};
use tictactoe_core::{Dense, Game, Outcome, Player, Seat, Style};

use super::legend::{self, LegendEntry};
use super::text::StyledLine;
use super::view::{Phase, View};
use crate::company::{OpenRequest, Presence};
use crate::session::Session;
use crate::ui::palette::player_style;

const MAX_NOTES: usize = 4;

pub struct Scene<'a> {
    pub phase: Phase,
    pub position: Option<Cow<'a, Game<Dense>>>,
    /// The rows beside the board.
    pub panel: Vec<StyledLine>,
    pub status: StyledLine,
    /// The open request of a network game. It takes the place of the question.
    pub request: Option<String>,
    pub legend: Vec<(Rect, LegendEntry)>,
}

impl<'a> Scene<'a> {
    /// The scene of the session's game, for a view that has been arranged.
    pub fn of_game(view: &'a View, session: &'a Session) -> Self {
        let (phase, table) = (view.phase(session.dialogue()), session.dialogue().table());
        let position = table.map(|table| match (&view.trial, view.output.earlier_position) {
            (Some(trial), _) => Cow::Borrowed(&trial.game),
            (None, Some(moves)) => Cow::Owned(table.game().after_move(moves)),
            (None, None) => Cow::Borrowed(table.game()),
        });
        let rows = table.map(|table| view.panel_rows(table, session.company())).unwrap_or_default();
        Self {
            phase,
            position,
            panel: rows.into_iter().map(|(_, row)| row).collect(),
            status: table.map_or_else(StyledLine::default, |table| {
                status(view, session, table, phase)
                    .with(anstyle::Style::new(), notes(view, session, table))
            }),
            request: request(session).filter(|_| phase != Phase::Answering),
            legend: legend::arrange(view, session),
        }
    }
}

fn request(session: &Session) -> Option<String> {
    let OpenRequest { sentence, answer } = session.company()?.request.as_ref()?;
    Some(match answer {
        Some(_) => format!("{sentence} Do you agree?"),
        None => format!("{sentence} Not all have agreed yet."),
    })
}

/// What the status line adds where there is no panel of seats: who is not here, and the clocks.
fn notes(view: &View, session: &Session, table: &Table<Dense>) -> String {
    if view.board_area().is_some_and(|area| area.panel.is_some() && !area.has_study) {
        return String::new();
    }
    let note = |player| {
        let presence = match session.company().and_then(|it| it.roster.presence(player)) {
            Some(Presence::Away) => " away",
            Some(Presence::Free) if table.game().seat(player) == Some(Seat::Person) => " free",
            _ => "",
        };
        let clock = table.time_left(player).map(|left| format!(" {}", ClockFace(left)));
        (clock.is_some() || !presence.is_empty())
            .then(|| format!("  {player}{presence}{}", clock.unwrap_or_default()))
    };
    // The mover's comes first, since the line may have no room for all.
    let (players, turn) = (table.game().rules().players(), table.game().turn());
    let first = if players.get() > 2 { turn } else { Player::X };
    let in_turn = iter::successors(Some(first), |&player| Some(players.after(player)));
    in_turn.take(players.get().into()).filter_map(note).take(MAX_NOTES).collect()
}

fn status(view: &View, session: &Session, table: &Table<Dense>, phase: Phase) -> StyledLine {
    let turn = if let Some(Outcome::Win(winner)) = table.outcome() { winner } else { table.turn() };
    let neutral = |text: &str| StyledLine::new(Style::Status, text);
    let in_turn = |text: &str| StyledLine::default().with(player_style(turn), text);
    let status = view.output.status.as_deref().unwrap_or_default();
    match (phase, session.review_progress()) {
        (_, Some(progress)) => neutral(&progress),
        (Phase::Thinking, _) if session.dialogue().is_coaching() => neutral("Thinking..."),
        (Phase::Thinking, _) => in_turn(&format!("{turn} is thinking...")),
        (Phase::Trying, _) if let Some(trial) = &view.trial => neutral(&trial.status()),
        (Phase::LookingBack(moves), _) => {
            let panel_has_chances =
                view.board_area().is_some_and(|area| area.panel.is_some() && !area.has_study);
            let place = format!("Looking back: move {moves} of {}", table.game().move_count());
            let whole = view.chances().map(|chances| format!("{place}. {chances}"));
            let width = view.layout.map_or(0, |layout| layout.status.width.into());
            neutral(
                &whole.filter(|line| !panel_has_chances && line.len() <= width).unwrap_or(place),
            )
        }
        _ if table.outcome() == Some(Outcome::Tie) => neutral(status),
        (Phase::Over, _) if let Some(level) = view.next_level => {
            in_turn(&format!("{status} Press + to try level {}.", level.number()))
        }
        _ => in_turn(status),
    }
}

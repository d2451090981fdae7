//! The last line: the keys that work at this moment. A click on one is the same as the key.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::widgets::Widget;
use tictactoe_core::dialogue::Question;
use tictactoe_core::table::{Choice, Command, Table};

use super::actions::{Action, Shortcut};
use super::board::FORBIDDEN;
use super::format::Format;
use super::trial::Trial;
use super::view::{Phase, View};
use crate::session::Session;

const SPACING: u16 = 2;

#[derive(Clone, Copy)]
pub struct LegendEntry {
    pub keys: &'static str,
    pub effect: &'static str,
    /// What a click on it does.
    pub action: Option<Action>,
}

/// An entry that cannot be clicked.
pub const fn note(keys: &'static str, effect: &'static str) -> LegendEntry {
    LegendEntry { keys, effect, action: None }
}

pub const fn button(keys: &'static str, effect: &'static str, action: Action) -> LegendEntry {
    LegendEntry { keys, effect, action: Some(action) }
}

pub const fn shortcut(keys: &'static str, effect: &'static str, shortcut: Shortcut) -> LegendEntry {
    button(keys, effect, Action::Shortcut(shortcut))
}

/// The entries for a game, each with its place.
pub fn arrange(view: &View, session: &Session) -> Vec<(Rect, LegendEntry)> {
    place(entries(view, session), view.layout.map(|layout| layout.legend).unwrap_or_default())
}

pub fn render(entries: &[(Rect, LegendEntry)], buffer: &mut Buffer) {
    for (area, entry) in entries {
        (entry.keys.bold() + format!(" {}", entry.effect).dim()).render(*area, buffer);
    }
}

/// Places the entries that apply and that fit in `area`. The more useful must come first.
pub fn place(entries: Vec<(bool, LegendEntry)>, area: Rect) -> Vec<(Rect, LegendEntry)> {
    let mut x = area.x;
    let place = |entry: LegendEntry| {
        let width = (entry.keys.len() + " ".len() + entry.effect.len()) as u16;
        let place = Rect { x, width, ..area };
        (place.right() <= area.right()).then(|| {
            x = place.right() + SPACING;
            (place, entry)
        })
    };
    entries
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, entry)| entry)
        .filter_map(place)
        .collect()
}

/// The entries for the current phase, each with whether it applies now.
fn entries(view: &View, session: &Session) -> Vec<(bool, LegendEntry)> {
    let (dialogue, has_moves) = (session.dialogue(), session.move_count() > 0);
    let has_long_message = view.output.has_long_message();
    let other_format = match view.viewport.format {
        Format::Grid(_) => "compact",
        Format::Compact => "grid",
    };
    let format = (true, shortcut("Tab", other_format, Shortcut::SwitchFormat));
    let look_back = (has_moves, shortcut("[", "look back", Shortcut::StepBack));
    let is_player = !dialogue.is_watching();
    let allows =
        |command| is_player && dialogue.table().is_some_and(|it| it.decide(command).is_ok());
    let undo = (allows(Command::Undo), shortcut("F3", "undo", Shortcut::Undo));
    let help = (true, shortcut("F1", "help", Shortcut::Help));
    let scroll = (view.viewport.visible_part().is_some(), note("Wheel", "scroll"));
    let clear = (!view.is_clear(), button("Esc", "clear", Action::Escape));
    let menu = (view.is_clear(), shortcut("Esc", "menu", Shortcut::Menu));
    let has_mistakes = view.study().is_some_and(|study| !study.mistakes().is_empty());
    let next_mistake = (has_mistakes, shortcut("F7", "next mistake", Shortcut::Review));
    let has_two_players = dialogue.game().is_some_and(|game| game.rules().players().get() == 2);

    let has_forbidden_cell = || {
        let game = dialogue.game();
        game.is_some_and(|game| view.viewport.cells().any(|cell| game.foul(cell).is_some()))
    };

    let company = session.company();
    let talk =
        (company.is_some_and(|it| !it.talk.is_empty()), shortcut("Ctrl-R", "talk", Shortcut::Talk));

    let mut entries = match view.phase(dialogue) {
        Phase::Thinking if session.review_progress().is_some() => {
            vec![(true, note("Ctrl-C", "stop the review"))]
        }
        Phase::Thinking | Phase::Connecting => vec![(true, note("Ctrl-C", "quit"))],
        _ if view.naming.is_some() => vec![
            (true, button("Enter", "set the name", Action::Enter)),
            (true, shortcut("Ctrl-N", "next player", Shortcut::NameNext)),
            (true, button("Esc", "cancel", Action::Escape)),
        ],
        _ if !view.typed.is_empty() => vec![
            (true, button("Enter", "send", Action::Enter)),
            (true, button("Esc", "clear", Action::Escape)),
        ],
        Phase::Reading => vec![
            (view.output.has_chart(), note("Click", "to see that move")),
            (view.can_scroll_messages(), note("Arrows, wheel", "scroll")),
            (true, button("Esc", "back", Action::Escape)),
        ],
        Phase::Answering => vec![(true, note("Type", "an answer, then Enter")), help, menu, clear],
        Phase::Playing if dialogue.status().question().is_some_and(Question::asks_for_side) => {
            let choices = dialogue.table().map(Table::choices).unwrap_or_default();
            let entry = |&choice| {
                let (key, effect) = match choice {
                    Choice::X => ("X", "take X"),
                    Choice::O => ("O", "take O"),
                    Choice::MoreMarks => ("M", "two more marks"),
                };
                (true, shortcut(key, effect, Shortcut::Choose(choice)))
            };
            choices.iter().map(entry).chain([menu, clear, undo, help, format]).collect()
        }
        Phase::Playing => vec![
            (
                is_player && !view.output.has_moved && !has_long_message,
                note("Click or arrows+Enter", "to play"),
            ),
            (is_player && has_long_message, note("Click", "to play")),
            (has_forbidden_cell(), note(FORBIDDEN, "not for X")),
            next_mistake,
            menu,
            clear,
            (dialogue.allows_advice(), shortcut("F2", "hint", Shortcut::Hint)),
            undo,
            (allows(Command::Redo), shortcut("F4", "redo", Shortcut::Redo)),
            look_back,
            talk,
            format,
            help,
            (is_player && has_moves && has_two_players, shortcut("F8", "resign", Shortcut::Resign)),
            (has_moves && allows(Command::Tie), shortcut("F9", "tie", Shortcut::Tie)),
            scroll,
            (true, shortcut("Ctrl-T", "try moves", Shortcut::Try)),
            (is_player, shortcut("Ctrl-N", "name", Shortcut::NameNext)),
        ],
        Phase::Over => vec![
            (view.next_level.is_some(), shortcut("+", "next level", Shortcut::NextLevel)),
            next_mistake,
            (is_player, shortcut("F5", "rematch", Shortcut::Rematch)),
            menu,
            clear,
            (is_player, shortcut("F6", "swap", Shortcut::Swap)),
            talk,
            look_back,
            (!has_mistakes, shortcut("F7", "review", Shortcut::Review)),
            undo,
            format,
            scroll,
            help,
            (true, shortcut("Ctrl-G", "chart", Shortcut::Chart)),
        ],
        Phase::LookingBack(moves) => vec![
            (moves > 0, shortcut("[", "back", Shortcut::StepBack)),
            (true, shortcut("]", "forward", Shortcut::StepForward)),
            (true, shortcut("Esc", "latest", Shortcut::ShowLatest)),
            (true, shortcut("Enter", "try moves", Shortcut::Try)),
            (true, shortcut("F2", "why", Shortcut::Why)),
            next_mistake,
            (allows(Command::UndoTo(moves)), shortcut("F3", "undo to here", Shortcut::Undo)),
            (moves > 0, shortcut("{", "start", Shortcut::ShowFirst)),
            format,
            scroll,
        ],
        Phase::Trying => vec![
            (true, button("Esc", "back to the game", Action::Escape)),
            (dialogue.allows_advice(), shortcut("F2", "best move", Shortcut::Why)),
            (
                view.trial.as_ref().is_some_and(Trial::has_moves),
                shortcut("F3", "take back", Shortcut::Undo),
            ),
            next_mistake,
            (true, note("Click or arrows+Enter", "to play")),
            format,
        ],
    };
    let takes_commands = dialogue.status().question().is_some_and(Question::takes_commands);
    if let Some(request) = company.and_then(|it| it.request.as_ref()).filter(|_| takes_commands) {
        let may_agree = request.answer.is_some();
        let decline =
            shortcut("Ctrl-X", if may_agree { "decline" } else { "cancel" }, Shortcut::Decline);
        entries.splice(
            ..0,
            [(may_agree, shortcut("Ctrl-Y", "agree", Shortcut::Agree)), (is_player, decline)],
        );
    }
    entries
}

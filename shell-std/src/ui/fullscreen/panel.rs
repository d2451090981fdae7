//! Beside the board: the seats with their clocks, whose turn it is, the score and the latest moves.

use tictactoe_core::table::{ClockFace, Table};
use tictactoe_core::{Dense, Game, Player, Seat};
use unicode_truncate::{Alignment, UnicodeTruncateStr};

use super::actions::Shortcut;
use super::company;
use super::text::StyledLine;
use super::viewport::centred_range;
use crate::company::{Company, Presence};
use crate::gomoku::Notation;
use crate::ui::palette::player_style;

pub const WIDTH: u16 = 26;
/// The columns for a player's name, level and clock.
const NAME_WIDTH: usize = 17;
/// Two seats, the ties, an empty line and two moves.
pub const MIN_HEIGHT: u16 = 6;
/// The ties, and the line after them, which has the chances in an earlier position.
const OTHER_LINES: usize = 2;
const MIN_MOVES_LISTED: usize = 2;
/// Only the nearest moves are listed, even if more would fit.
const MAX_MOVES_LISTED: usize = 12;

/// A line beside the board, with what a click on it does.
pub type Row = (Option<Shortcut>, StyledLine);

/// The height that shows every seat and a few moves, and in a network game some talk.
pub fn height(game: &Game<Dense>, is_online: bool) -> u16 {
    let other_lines = (OTHER_LINES + 2 * MIN_MOVES_LISTED) as u16;
    u16::from(game.rules().players().get()) + other_lines + u16::from(is_online) * company::HEIGHT
}

/// The board shows the position after `moves_shown` moves.
pub fn rows(
    table: &Table<Dense>,
    company: Option<&Company>,
    moves_shown: usize,
    chances: Option<String>,
    notation: Notation,
    height: u16,
) -> Vec<Row> {
    let (game, score, height) = (table.game(), table.score(), usize::from(height));
    let (players, count) = (game.rules().players(), game.move_count());
    let turn = if moves_shown == count { table.turn() } else { players.mover(moves_shown) };
    let is_over = moves_shown == count && table.outcome().is_some();
    let seats =
        centred_range(turn.index(), players.iter().len(), height - OTHER_LINES - MIN_MOVES_LISTED);
    let mut rows = Vec::new();
    for player in players.iter().take(seats.end).skip(seats.start) {
        let label = seat_label(table, player, company.and_then(|it| it.roster.presence(player)));
        let row = row_start(player == turn && !is_over)
            .with(player_style(player), format!("{player} {label}"));
        rows.push((
            Some(Shortcut::Name(player)),
            row.with(anstyle::Style::new(), format!("{:>4}", score.wins(player))),
        ));
    }
    let ties = format!("  {:<NAME_WIDTH$}{:>4}", "ties", score.ties());
    let chances = row_start(false).with(anstyle::Style::new().bold(), chances.unwrap_or_default());
    rows.extend([(None, row_start(false).with(anstyle::Style::new(), ties)), (None, chances)]);

    let room = |rows: &[Row]| height - rows.len() - MIN_MOVES_LISTED;
    let mut talk = Vec::new();
    if let Some(company) = company {
        let watchers = company::watcher_rows(company, room(&rows));
        rows.splice(rows.len() - 1..rows.len() - 1, watchers);
        talk = company::talk_rows(company, room(&rows));
    }
    let listed = centred_range(
        moves_shown.saturating_sub(1),
        count,
        MAX_MOVES_LISTED.min(height - rows.len() - talk.len()),
    );
    let digits = count.to_string().len();
    for (number, (player, cell)) in
        listed.filter_map(|index| Some((index + 1, table.move_at(index)?)))
    {
        let style = if number > moves_shown {
            anstyle::Style::new().dimmed()
        } else {
            anstyle::Style::new()
        };
        let row = row_start(number == moves_shown && moves_shown < count)
            .with(style, format!("{number:>digits$}. "));
        let row = row
            .with(player_style(player), player.to_string())
            .with(style, format!(" {}", notation.cell(cell)));
        rows.push((Some(Shortcut::Show(number)), row));
    }
    rows.extend(talk);
    rows
}

/// Who plays a seat and, at the right, whether they are away and what is on their clock.
fn seat_label(table: &Table<Dense>, player: Player, presence: Option<Presence>) -> String {
    let label = match (table.name(player), table.game().seat(player), presence) {
        (Some(name), Some(Seat::Computer(level)), _) => format!("{name}, {level}"),
        (None, Some(Seat::Computer(level)), _) => format!("computer, {level}"),
        (Some(name), _, Some(Presence::Free)) => format!("free, for {name}"),
        (None, _, Some(Presence::Free)) => "free seat".into(),
        (name, ..) => name.unwrap_or("person").into(),
    };
    let away = if presence == Some(Presence::Away) { " away" } else { "" };
    let clock = table.time_left(player).map(|left| format!(" {}", ClockFace(left)));
    let right = format!("{away}{}", clock.unwrap_or_default());
    label.unicode_pad(NAME_WIDTH.saturating_sub(right.len()), Alignment::Left, true).into_owned()
        + &right
}

/// The start of a row, with an arrow if it is the current one.
pub fn row_start(is_current: bool) -> StyledLine {
    StyledLine::default().with(anstyle::Style::new().bold(), if is_current { "> " } else { "  " })
}

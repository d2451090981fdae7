//! Beside the board: the seats, whose turn it is, the score and the latest moves.

use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game, Seat};
use unicode_truncate::{Alignment, UnicodeTruncateStr};

use super::actions::Shortcut;
use super::text::StyledLine;
use super::viewport::centred_range;
use crate::ui::palette::player_style;

pub const WIDTH: u16 = 26;
/// The columns for a player's name and level.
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

/// The height that shows every seat and a few moves.
pub fn height(game: &Game<Dense>) -> u16 {
    u16::from(game.rules().players().get()) + (OTHER_LINES + 2 * MIN_MOVES_LISTED) as u16
}

/// The board shows the position after `moves_shown` moves.
pub fn rows(
    table: &Table<Dense>,
    moves_shown: usize,
    chances: Option<String>,
    height: u16,
) -> Vec<Row> {
    let (game, score, height) = (table.game(), table.score(), usize::from(height));
    let (players, count) = (game.rules().players(), game.move_count());
    let (turn, is_over) =
        (players.mover(moves_shown), moves_shown == count && table.outcome().is_some());
    let seats =
        centred_range(turn.index(), players.iter().len(), height - OTHER_LINES - MIN_MOVES_LISTED);
    let mut rows = Vec::new();
    for player in players.iter().take(seats.end).skip(seats.start) {
        let label = match (table.name(player), game.seat(player)) {
            (Some(name), Some(Seat::Computer(level))) => format!("{name}, {level}"),
            (None, Some(Seat::Computer(level))) => format!("computer, {level}"),
            (name, _) => name.map_or("person".into(), ToString::to_string),
        };
        let label = label.unicode_pad(NAME_WIDTH, Alignment::Left, true);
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

    let listed = centred_range(
        moves_shown.saturating_sub(1),
        count,
        MAX_MOVES_LISTED.min(height - rows.len()),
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
        let row =
            row.with(player_style(player), player.to_string()).with(style, format!(" {cell}"));
        rows.push((Some(Shortcut::Show(number)), row));
    }
    rows
}

/// The start of a row, with an arrow if it is the current one.
pub fn row_start(is_current: bool) -> StyledLine {
    StyledLine::default().with(anstyle::Style::new().bold(), if is_current { "> " } else { "  " })
}

//! Beside the board: the seats, whose turn it is, the score and the latest moves.

use std::ops::Range;

use anstyle::Style as Look;
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game, Seat};
use unicode_truncate::{Alignment, UnicodeTruncateStr};

use super::actions::Shortcut;
use super::text::Row;
use crate::ui::palette::player_look;

pub const WIDTH: u16 = 26;
/// For who holds a seat.
const HOLDER_WIDTH: usize = 17;
/// Two seats, the ties, an empty line and two moves.
pub const MIN_HEIGHT: u16 = 6;
/// The ties, and the line after them, which has the chances in an earlier position.
const OTHER_LINES: usize = 2;
const FEWEST_MOVES: usize = 2;
/// However many more would fit, these are what a player looks for.
const MOST_MOVES: usize = 12;

/// The height that shows every seat and a few moves.
pub fn height(game: &Game<Dense>) -> u16 {
    u16::from(game.rules().players().get()) + (OTHER_LINES + 2 * FEWEST_MOVES) as u16
}

/// Each row, with what a click on it does. The board shows the position after `on_show` moves.
pub fn rows(
    table: &Table<Dense>,
    on_show: usize,
    chances: Option<String>,
    height: u16,
) -> Vec<(Option<Shortcut>, Row)> {
    let (game, score, height) = (table.game(), table.score(), usize::from(height));
    let (players, count) = (game.rules().players(), game.move_count());
    let (turn, is_over) = (players.mover(on_show), on_show == count && table.outcome().is_some());
    let seats = around(turn.index(), players.iter().len(), height - OTHER_LINES - FEWEST_MOVES);
    let mut rows = Vec::new();
    for player in players.iter().take(seats.end).skip(seats.start) {
        let holder = match (table.name(player), game.seat(player)) {
            (Some(name), Some(Seat::Computer(level))) => format!("{name}, {level}"),
            (None, Some(Seat::Computer(level))) => format!("computer, {level}"),
            (name, _) => name.map_or("person".into(), ToString::to_string),
        };
        let holder = holder.unicode_pad(HOLDER_WIDTH, Alignment::Left, true);
        let row = marked(player == turn && !is_over)
            .with(player_look(player), format!("{player} {holder}"));
        rows.push((
            Some(Shortcut::Name(player)),
            row.with(Look::new(), format!("{:>4}", score.wins(player))),
        ));
    }
    let ties = format!("  {:<HOLDER_WIDTH$}{:>4}", "ties", score.ties());
    let chances = marked(false).with(Look::new().bold(), chances.unwrap_or_default());
    rows.extend([(None, marked(false).with(Look::new(), ties)), (None, chances)]);

    let listed = around(on_show.saturating_sub(1), count, MOST_MOVES.min(height - rows.len()));
    let digits = count.to_string().len();
    for (number, (player, cell)) in
        listed.filter_map(|index| Some((index + 1, table.move_at(index)?)))
    {
        let look = if number > on_show { Look::new().dimmed() } else { Look::new() };
        let row =
            marked(number == on_show && on_show < count).with(look, format!("{number:>digits$}. "));
        let row = row.with(player_look(player), player.to_string()).with(look, format!(" {cell}"));
        rows.push((Some(Shortcut::Show(number)), row));
    }
    rows
}

fn marked(is_current: bool) -> Row {
    Row::default().with(Look::new().bold(), if is_current { "> " } else { "  " })
}

/// Up to `room` of `count` indices, with `current` in the middle where it can be.
pub fn around(current: usize, count: usize, room: usize) -> Range<usize> {
    let first = current.saturating_sub(room / 2).min(count.saturating_sub(room));
    first..count.min(first + room)
}

//! Beside the board: the seats, whose turn it is, the score and the latest moves.

use std::ops::Range;

use anstyle::Style as Look;
use tictactoe_core::dialogue::Score;
use tictactoe_core::{Dense, Game, Seat};

use super::text::Row;
use crate::palette::player_look;

pub const WIDTH: u16 = 26;
/// Two seats, the ties, an empty line and two moves.
pub const MIN_HEIGHT: u16 = 6;
/// The ties, and the empty line after them.
const OTHER_LINES: usize = 2;
const FEWEST_MOVES: usize = 2;
/// However many more would fit, these are what a player looks for.
const MOST_MOVES: usize = 12;

/// The height that shows every seat and a few moves.
pub fn height(game: &Game<Dense>) -> u16 {
    u16::from(game.rules().players().get()) + (OTHER_LINES + 2 * FEWEST_MOVES) as u16
}

/// `shown` is the position on the board: `game` itself, or an earlier one.
pub fn lines(game: &Game<Dense>, shown: &Game<Dense>, score: &Score, height: u16) -> Vec<Row> {
    let (players, height) = (game.rules().players(), usize::from(height));
    let seats =
        around(shown.turn().index(), players.iter().len(), height - OTHER_LINES - FEWEST_MOVES);
    let mut lines = Vec::new();
    for player in players.iter().take(seats.end).skip(seats.start) {
        let holder = match game.seat(player) {
            Some(Seat::Computer(level)) => format!("computer, {level}"),
            _ => "person".into(),
        };
        let row = marked(player == shown.turn() && !shown.is_over());
        let row = row.with(player_look(player), format!("{player} {holder:<17}"));
        lines.push(row.with(Look::new(), format!("{:>4}", score.wins(player))));
    }
    lines.push(marked(false).with(Look::new(), format!("  {:<17}{:>4}", "ties", score.ties())));
    lines.push(Row::default());

    let (count, on_show) = (game.move_count(), shown.move_count());
    let listed = around(on_show.saturating_sub(1), count, MOST_MOVES.min(height - lines.len()));
    let digits = count.to_string().len();
    for (index, cell) in game.moves().enumerate().take(listed.end).skip(listed.start) {
        let (number, player) = (index + 1, game.rules().players().mover(index));
        let look = if number > on_show { Look::new().dimmed() } else { Look::new() };
        let row = marked(number == on_show && on_show < count);
        let row = row.with(look, format!("{number:>digits$}. "));
        lines
            .push(row.with(player_look(player), player.to_string()).with(look, format!(" {cell}")));
    }
    lines
}

fn marked(is_current: bool) -> Row {
    Row::default().with(Look::new().bold(), if is_current { "> " } else { "  " })
}

/// Up to `room` of `count` indices, with `current` in the middle where it can be.
fn around(current: usize, count: usize, room: usize) -> Range<usize> {
    let first = current.saturating_sub(room / 2).min(count.saturating_sub(room));
    first..count.min(first + room)
}

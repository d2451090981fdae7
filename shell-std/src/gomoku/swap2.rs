//! The brain's answer to `SWAP2BOARD`.

use tictactoe_core::opponent::{Search, better_side, choose, place_opening_mark};
use tictactoe_core::table::Choice;
use tictactoe_core::{Cell, Dense, Game, Level, Player, Rules, Seed};

use super::position::Position;
use super::protocol::{ProtocolError, Side, format_cell};

/// The reply to an opening of 0, 3 or 5 `marks`, and the position that it leads to.
///
/// With no marks the brain places three. Otherwise it takes the better side: X by `SWAP`, or O by
/// making the next move.
pub fn answer(
    rules: Rules,
    marks: &[Cell],
    seed: Seed,
    search: &mut Search<'_>,
) -> Result<(String, Position), ProtocolError> {
    let mut game = Game::<Dense>::new(rules);
    game.set_seed(seed);
    for &cell in marks {
        game.play(cell).or(Err(ProtocolError::OffBoard))?;
    }
    let own_side = match marks.len() {
        0 => Player::X,
        3 | 5 if better_side(&game, search) == Choice::X => Player::X,
        3 | 5 => Player::O,
        _ => return Err(ProtocolError::Expected("0, 3 or 5 marks before DONE")),
    };
    while game.move_count() < 3 || game.turn() == own_side {
        let cell = match game.move_count() {
            ..3 => place_opening_mark(&game, search),
            _ => choose(&game, Level::Hard, search),
        };
        cell.and_then(|cell| game.play(cell).ok()).ok_or(ProtocolError::Full)?;
    }

    let mut position = Position::new(rules);
    for cell in game.moves() {
        let is_own = game.owner(cell) == Some(own_side);
        position.add(cell, if is_own { Side::Own } else { Side::Opponent })?;
    }
    let added = Vec::from_iter(game.moves().skip(marks.len()).map(format_cell));
    Ok((if added.is_empty() { "SWAP".into() } else { added.join(" ") }, position))
}

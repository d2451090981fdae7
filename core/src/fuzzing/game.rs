//! Arbitrary games, and the moves that make them.

use arbitrary::{Arbitrary, Error, Result, Unstructured};

use super::one_in;
use super::values::rules_for;
use crate::{Cell, Direction, Game, Outcome, Rules, Storage};

/// An [`arbitrary_game`] with any rules that fit the storage, of every variant.
impl<'a, S: Storage> Arbitrary<'a> for Game<S> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        arbitrary_game(rules_for::<S>(bytes)?, bytes)
    }
}

/// A game by `rules` that could have been played, with any seats and seed.
///
/// It may be unfinished, tied, or won in any direction. A move takes one to five bytes, so long
/// games need long inputs.
///
/// ```
/// use arbitrary::Unstructured;
/// use tictactoe_core::{Game, Inline, Rules, arbitrary_game};
///
/// let gomoku = Rules::from_numbers(2, 15, 5)?;
/// let game: Game<Inline<15>> = arbitrary_game(gomoku, &mut Unstructured::new(&[5; 100]))?;
/// assert_eq!(game.rules(), gomoku);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::IncorrectFormat`] if the rules do not fit the storage.
pub fn arbitrary_game<S: Storage>(rules: Rules, bytes: &mut Unstructured<'_>) -> Result<Game<S>> {
    let style = *bytes.choose(&PlayStyle::ALL)?;
    let first_direction = bytes.choose_index(Direction::ALL.len())?;
    let mut game = empty_game(rules, bytes)?;
    let is_cut_short = one_in(4, bytes)?;
    let max_moves = if is_cut_short {
        bytes.int_in_range(0..=rules.size().area().min(40) - 1)? as usize
    } else {
        usize::MAX
    };
    while !game.is_over() && game.move_count() < max_moves.min(game.capacity()) && !bytes.is_empty()
    {
        let cell = next_move(&game, style, first_direction, bytes)?;
        let outcome = game.play(cell).map_err(|_| Error::IncorrectFormat)?;
        if style == PlayStyle::AvoidingWins && matches!(outcome, Some(Outcome::Win(_))) {
            replace_win(&mut game, cell);
        }
    }
    Ok(game)
}

/// A game with any seats and seed, and no moves.
pub(super) fn empty_game<S: Storage>(
    rules: Rules,
    bytes: &mut Unstructured<'_>,
) -> Result<Game<S>> {
    let mut game = Game::new(rules);
    game.check_room().map_err(|_| Error::IncorrectFormat)?;
    game.set_seed(bytes.arbitrary()?);
    for player in rules.players().iter() {
        // Refused for the last person's seat, which then stays as it is.
        let _ = game.set_seat(player, bytes.arbitrary()?);
    }
    Ok(game)
}

/// How the players of one game choose their moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlayStyle {
    Random,
    /// They mostly extend a line. Otherwise few games on a large board would be won.
    Attacking,
    /// They avoid winning, which makes ties and long games.
    AvoidingWins,
}

impl PlayStyle {
    const ALL: [Self; 3] = [Self::Random, Self::Attacking, Self::AvoidingWins];
}

/// A legal move in a game that is not over. X attacks along the direction at `first_direction`, and
/// each other player along the next.
pub(super) fn next_move<S: Storage>(
    game: &Game<S>,
    style: PlayStyle,
    first_direction: usize,
    bytes: &mut Unstructured<'_>,
) -> Result<Cell> {
    let size = game.rules().size();
    let direction = Direction::ALL[(first_direction + game.turn().index()) % Direction::ALL.len()];
    let [kind, detail] = bytes.arbitrary::<u8>().map(|byte| [byte % 8, byte / 8])?;
    let own_last = game.moves().nth_back(usize::from(game.rules().players().get()) - 1);
    let preferred = match (kind, own_last) {
        (0..=6, Some(mark)) if style == PlayStyle::Attacking => [1, -1]
            .into_iter()
            .filter_map(|sign| {
                let mut line = (1..).map(|steps| mark.step(direction, sign * steps));
                line.find(|&cell| game.owner(cell) != Some(game.turn()))
            })
            .find(|&cell| game.is_legal(cell)),
        (0..=4, Some(mark)) => {
            let steps = [1, -1, 2, -2][usize::from(detail / 4 % 4)];
            Some(mark.step(Direction::ALL[usize::from(detail % 4)], steps))
        }
        (5, _) => {
            let edge = if detail % 2 == 0 { 1 } else { size.get() };
            let along = bytes.int_in_range(1..=size.get())?;
            Some(if detail / 2 % 2 == 0 { Cell::new(edge, along) } else { Cell::new(along, edge) })
        }
        _ => None,
    };
    if let Some(cell) = preferred.filter(|&cell| game.is_legal(cell)) {
        return Ok(cell);
    }
    // Counting to a free cell is slow on a large board, where most cells are free anyway.
    let index = bytes.int_in_range(0..=size.area() - 1)?;
    let anywhere = size.cell_at(index).filter(|&cell| game.is_legal(cell));
    anywhere.or_else(|| game.random_move(index.into())).ok_or(Error::IncorrectFormat)
}

/// Replaces the `winning` move with one of the first few free cells that does not win, if any.
fn replace_win<S: Storage>(game: &mut Game<S>, winning: Cell) {
    game.undo();
    let others: heapless::Vec<Cell, 8> = game.legal_moves().take(8).collect();
    for cell in others {
        if !matches!(game.play(cell), Ok(Some(Outcome::Win(_)))) {
            return;
        }
        game.undo();
    }
    let _ = game.play(winning);
}

//! What can be asked of a table, and the change that each command comes to.

use super::{Change, Refusal, Table};
use crate::board::Storage;
use crate::cell::Cell;
use crate::player::Player;
use crate::seat::Seat;

/// What a player can do at a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Command {
    /// Marks this cell for whoever's turn it is, and drops what could be redone.
    Play(Cell),
    /// Takes back moves to the last turn of a seat that a person holds.
    Undo,
    /// Takes back moves until so many remain, and further if need be, to a person's turn.
    UndoTo(usize),
    /// Plays again what was taken back, up to a person's next turn.
    Redo,
    /// Gives a seat to a person or the computer.
    Seat(Player, Seat),
    /// Once the game is over, starts the next of the series.
    Rematch,
    /// The same, but whoever had O takes X, and so on round. Scores follow their holders.
    Swap,
}

impl<S: Storage> Table<S> {
    /// The change that `command` asks for. Only [`apply`](Self::apply) makes it, and may yet refuse.
    ///
    /// # Errors
    /// If there is nothing for the command to do.
    pub fn decide(&self, command: Command) -> Result<Change, Refusal> {
        let played = self.game.move_count();
        let turn_of_a_person = |before| (0..before).rfind(|&moves| self.is_turn_of_a_person(moves));
        Ok(match command {
            Command::Play(cell) => Change::Played(cell),
            Command::Undo => {
                Change::TakenBack { kept: turn_of_a_person(played).ok_or(Refusal::NothingToUndo)? }
            }
            Command::UndoTo(moves) if moves > played => return Err(Refusal::NoSuchMove),
            Command::UndoTo(moves) => match turn_of_a_person(moves + 1) {
                Some(kept) if kept < played => Change::TakenBack { kept },
                Some(_) => return Err(Refusal::NoSuchMove),
                None => return Err(Refusal::NoTurnThatEarly),
            },
            Command::Redo if self.undone == 0 => return Err(Refusal::NothingToRedo),
            Command::Redo => {
                let moves = (1..self.undone).find(|moves| self.is_turn_of_a_person(played + moves));
                Change::Redone { moves: moves.unwrap_or(self.undone) }
            }
            Command::Seat(player, seat) => Change::Seated(player, seat),
            Command::Rematch | Command::Swap => Change::Rematched {
                seed: self.game.seed().mixed(0),
                swaps_seats: matches!(command, Command::Swap),
            },
        })
    }

    fn is_turn_of_a_person(&self, earlier_moves: usize) -> bool {
        self.game.seat(self.game.rules().players().mover(earlier_moves)) == Some(Seat::Person)
    }
}

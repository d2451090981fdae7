//! What can be asked of a table, and the change that each command comes to.

use super::{Change, Refusal, Table};
use crate::board::Storage;
use crate::cell::Cell;
use crate::name::Name;
use crate::player::Player;
use crate::seat::Seat;
use crate::series::Agreement;

/// What a player can do at a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Command {
    /// Marks this cell for whoever's turn it is, and drops what could be redone.
    Play(Cell),
    /// Takes back moves to the last turn of a seat that a person holds. After a resignation or an
    /// agreed tie, takes back just that.
    Undo,
    /// Takes back moves until so many remain, and further if need be, to a person's turn.
    UndoTo(usize),
    /// Plays again what was taken back, up to a person's next turn.
    Redo,
    /// Gives a seat to a person or the computer.
    Seat(Player, Seat),
    /// Once the game is over, starts the next of the series.
    Rematch,
    /// The same, but whoever had O takes X, and so on round. Scores and names follow their holders.
    Swap,
    /// Names a player's holder, or takes the name away.
    Name(Player, Option<Name>),
    /// With two seats, gives the game up for whoever's turn it is.
    Resign,
    /// Ends the game as a tie. Where the computer holds a seat, it must be [dead](Table::is_dead).
    Tie,
}

impl<S: Storage> Table<S> {
    /// The change that `command` asks for. Only [`apply`](Self::apply) makes it, and may yet refuse.
    ///
    /// # Errors
    /// If there is nothing for the command to do.
    pub fn decide(&self, command: Command) -> Result<Change, Refusal> {
        let (played, undone) = (self.game.move_count(), self.series.undone);
        let is_agreed = self.series.agreement != Agreement::None;
        let turn_of_a_person = |before| (0..before).rfind(|&moves| self.is_turn_of_a_person(moves));
        Ok(match command {
            Command::Play(cell) => Change::Played(cell),
            Command::Undo if is_agreed => Change::TakenBack { kept: played },
            Command::Undo => {
                Change::TakenBack { kept: turn_of_a_person(played).ok_or(Refusal::NothingToUndo)? }
            }
            Command::UndoTo(moves) if moves > played => return Err(Refusal::NoSuchMove),
            Command::UndoTo(moves) => match turn_of_a_person(moves + 1) {
                Some(kept) if kept < played || is_agreed => Change::TakenBack { kept },
                Some(_) => return Err(Refusal::NoSuchMove),
                None => return Err(Refusal::NoTurnThatEarly),
            },
            Command::Redo if undone == 0 => return Err(Refusal::NothingToRedo),
            Command::Redo => {
                let moves = (1..undone).find(|moves| self.is_turn_of_a_person(played + moves));
                Change::Redone { moves: moves.unwrap_or(undone) }
            }
            Command::Seat(player, seat) => Change::Seated(player, seat),
            Command::Rematch | Command::Swap => Change::Rematched {
                seed: self.game.seed().mixed(0).shortened(),
                swaps_seats: matches!(command, Command::Swap),
            },
            Command::Name(player, name) => Change::Named(player, name),
            Command::Resign => Change::Resigned(self.game.turn()),
            Command::Tie => {
                let has_computer = self.game.seats().iter().any(|(_, seat)| seat != Seat::Person);
                if has_computer && !self.is_dead() && !self.is_over() {
                    return Err(Refusal::NoTieYet);
                }
                Change::Tied
            }
        })
    }

    fn is_turn_of_a_person(&self, earlier_moves: usize) -> bool {
        self.game.seat(self.game.rules().players().mover(earlier_moves)) == Some(Seat::Person)
    }
}

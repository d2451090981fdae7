//! From a command to a change, and the rules that every change must pass.

use super::{Change, Command, CommandError, Table};
use crate::board::Storage;
use crate::name::Name;
use crate::outcome::MoveError;
use crate::player::Player;
use crate::rules::PlayerCount;
use crate::seat::{Seat, SeatError};
use crate::series::Agreement;

impl<S: Storage> Table<S> {
    /// Works out the change that `command` asks for, without making it. Until the table changes,
    /// [`apply`](Self::apply) is sure to accept the result.
    ///
    /// # Errors
    /// If the rules do not allow the command, or there is nothing for it to do.
    pub fn decide(&self, command: Command) -> Result<Change, CommandError> {
        let (played, undone) = (self.game.move_count(), self.series.undone);
        let is_agreed = self.series.agreement != Agreement::None;
        let last_person_turn = |end| (0..end).rfind(|&index| self.is_person_turn(index));
        let change = match command {
            Command::Play(cell) => Change::Played(cell),
            Command::Undo if is_agreed => Change::TakenBack { kept: played },
            #[cfg(feature = "club")]
            Command::Undo if self.game.rules().is_swap2() => {
                self.last_turn_of(|seat| self.is_person(seat)).ok_or(CommandError::NothingToUndo)?
            }
            Command::Undo => {
                let kept = last_person_turn(played).ok_or(CommandError::NothingToUndo)?;
                Change::TakenBack { kept }
            }
            Command::UndoTo(moves) if moves > played => return Err(CommandError::NoSuchMove),
            Command::UndoTo(moves) => match last_person_turn(moves + 1) {
                Some(kept) if kept < played || is_agreed => Change::TakenBack { kept },
                Some(_) => return Err(CommandError::NoSuchMove),
                None => return Err(CommandError::NoTurnThatEarly),
            },
            Command::Redo => {
                let moves = (1..undone).find(|moves| self.is_person_turn(played + moves));
                let moves = moves.unwrap_or(undone);
                #[cfg(feature = "club")]
                let moves = moves.min(self.moves_before_choice().max(1));
                Change::Redone { moves }
            }
            Command::Seat(player, seat) => Change::Seated(player, seat),
            Command::Level(level) => Change::LevelSet(level),
            Command::Rematch | Command::Swap => Change::Rematched {
                seed: self.rematch_seed.unwrap_or(self.game.seed().mixed(0).shortened()),
                swaps_seats: matches!(command, Command::Swap),
            },
            Command::Name(player, name) => Change::Named(player, name),
            Command::Resign => Change::Resigned(self.turn()),
            #[cfg(feature = "club")]
            Command::Choose(choice) => Change::Chose(choice),
            Command::Tie => {
                if self.has_computer() && !self.is_dead() && !self.is_over() {
                    return Err(CommandError::NoTieYet);
                }
                Change::Tied
            }
        };
        self.check(&change).map(|()| change)
    }

    /// Whether the rules allow `change` now.
    pub(super) fn check(&self, change: &Change) -> Result<(), CommandError> {
        let players = self.game.rules().players();
        #[cfg(feature = "club")]
        self.check_opening(change)?;
        match *change {
            Change::Redone { moves } if !(1..=self.series.undone).contains(&moves) => {
                Err(CommandError::NothingToRedo)
            }
            Change::Played(_) | Change::Redone { .. } | Change::Resigned(_) | Change::Tied
                if self.is_over() =>
            {
                Err(MoveError::GameOver.into())
            }
            Change::Played(cell) => Ok(self.game.check_move(cell)?),
            Change::TakenBack { kept } if kept > self.game.move_count() => {
                Err(CommandError::NoSuchMove)
            }
            Change::Seated(player, seat) => Ok(self.game.seats().check(player, seat)?),
            Change::LevelSet(_) if !self.has_computer() => Err(CommandError::NoComputer),
            Change::Named(player, _) if !players.includes(player) => {
                Err(SeatError::NoSuchPlayer(player).into())
            }
            Change::Named(player, Some(ref name)) => match self.player_named(name) {
                Some(other) if other != player => Err(CommandError::NameTaken(other)),
                _ if self.series.names.has_room(player, name.as_str()) => Ok(()),
                _ => Err(CommandError::NoRoomForName),
            },
            Change::Resigned(player)
                if players != PlayerCount::TWO || !players.includes(player) =>
            {
                Err(CommandError::NotTwoSeats(player))
            }
            Change::Rematched { .. } if !self.is_over() => Err(CommandError::GameNotOver),
            #[cfg(feature = "clocks")]
            Change::OutOfTime if self.running_clock().is_none() => Err(CommandError::NoClock),
            _ => Ok(()),
        }
    }

    /// The player who has this name. ASCII letter case is ignored.
    pub fn player_named(&self, name: &Name) -> Option<Player> {
        let is_same = |other: &str| other.eq_ignore_ascii_case(name.as_str());
        self.game.rules().players().iter().find(|&player| self.name(player).is_some_and(is_same))
    }

    fn has_computer(&self) -> bool {
        self.game.seats().levels().next().is_some()
    }

    /// Whether a person makes the move at `index`, counting from 0.
    fn is_person_turn(&self, index: usize) -> bool {
        self.game.seat(self.player_of(index)) == Some(Seat::Person)
    }
}

//! A table during the opening swap2: whose turn it is, and what a choice of side does.

use super::{Change, CommandError, Event, Table, Unwritten};
use crate::board::Storage;
use crate::club::swap2::{Choice, Opening};
use crate::outcome::MoveError;
use crate::player::Player;
use crate::seat::Seat;

/// Swap2. Until the sides are taken, the first player has the seat X and the second has O.
///
/// ```
/// use tictactoe_core::table::{Choice, Command, Name, Table};
/// use tictactoe_core::{Cell, Game, Inline, Player, Rules};
///
/// let mut table = Table::new(Game::<Inline<15>>::new(Rules::from_numbers(2, 15, 5)?.swap2()?));
/// table.submit(Command::Name(Player::O, Name::new("Tom")))?;
/// for column in [3, 8, 12] {
///     assert_eq!(table.turn(), Player::X);
///     table.submit(Command::Play(Cell::new(4, column)))?;
/// }
/// assert_eq!(table.choices(), Choice::ALL);
/// table.submit(Command::Choose(Choice::X))?;
/// assert_eq!((table.name(Player::X), table.turn()), (Some("Tom"), Player::O));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<S: Storage> Table<S> {
    /// Whether this is a game of swap2 in which no side has been taken yet.
    pub fn is_in_opening(&self) -> bool {
        self.opening().is_some_and(|opening| !opening.is_decided)
    }

    /// Whether the player who placed the first marks has ended up with O.
    pub fn has_swapped_sides(&self) -> bool {
        self.series.opening.is_swapped
    }

    /// What the player whose [turn](Self::turn) it is must choose from. It is empty if no choice is due.
    pub fn choices(&self) -> &'static [Choice] {
        let is_due = self.game.move_count() == self.series.opening.marks();
        match self.series.opening.has_more_marks {
            _ if !is_due || !self.is_in_opening() || self.is_over() => &[],
            true => &[Choice::X, Choice::O],
            false => &Choice::ALL,
        }
    }

    pub(crate) fn opening(&self) -> Option<Opening> {
        self.game.rules().is_swap2().then_some(self.series.opening)
    }

    /// The seat that is to place a mark of the opening, or to take a side.
    pub(super) fn turn_in_opening(&self) -> Option<Player> {
        let (opening, marks) =
            (self.opening().filter(|it| !it.is_decided)?, self.game.move_count());
        opening.placer(marks).or(opening.chooser(marks))
    }

    /// The change that takes back the latest move or choice by a seat that `is_own`.
    pub fn last_turn_of(&self, is_own: impl Fn(Player) -> bool) -> Option<Change> {
        let played = self.game.move_count();
        (0..=played).rev().find_map(|kept| {
            let opening = self.opening().filter(|opening| opening.has_chosen_at(kept));
            if kept < played && is_own(self.player_of(kept)) {
                Some(Change::TakenBack { kept })
            } else {
                opening?.chooser(kept).filter(|&seat| is_own(seat))?;
                Some(Change::ChoiceTakenBack { kept })
            }
        })
    }

    /// How many moves can be made before a choice is due.
    pub(super) fn moves_before_choice(&self) -> usize {
        if self.is_in_opening() {
            self.series.opening.marks() - self.game.move_count()
        } else {
            usize::MAX
        }
    }

    /// Whether the opening allows `change` now.
    pub(super) fn check_opening(&self, change: &Change) -> Result<(), CommandError> {
        let is_made = |kept| self.opening().is_some_and(|it| it.has_chosen_at(kept));
        match *change {
            Change::Chose(_) if self.is_over() => Err(MoveError::GameOver.into()),
            Change::Chose(choice) if !self.choices().contains(&choice) => {
                Err(if self.choices().is_empty() {
                    CommandError::NoChoice
                } else {
                    CommandError::SideFirst
                })
            }
            Change::ChoiceTakenBack { kept } if !is_made(kept) => Err(CommandError::NothingToUndo),
            Change::Played(_) if !self.choices().is_empty() => Err(CommandError::SideFirst),
            Change::Redone { moves } if moves > self.moves_before_choice() => {
                Err(CommandError::SideFirst)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn choose(&mut self, choice: Choice) -> Event {
        self.set_opening(self.series.opening.after(choice));
        Event::Chose(if choice == Choice::X { Player::X } else { Player::O }, choice)
    }

    /// Seats, names and scores follow their players to the sides that `opening` gives them.
    pub(crate) fn set_opening(&mut self, opening: Opening) {
        if opening.is_swapped != self.series.opening.is_swapped {
            self.swap_seats();
        }
        self.series.opening = opening;
    }

    /// For moves that came without their choices.
    pub(super) fn settle_opening(&mut self) {
        if let Some(opening) = self.opening() {
            self.series.opening = opening.settled(self.game.move_count());
        }
    }

    /// Takes the choices of a save whose moves have just been played.
    pub(super) fn load_opening(&mut self, opening: Opening) -> Option<()> {
        let marks = if self.game.rules().is_swap2() { self.game.move_count() } else { 0 };
        let is_possible = opening.before(marks + 1) == opening;
        self.series.opening = Some(opening).filter(|_| is_possible)?;
        self.settle_opening();
        Some(())
    }

    /// Takes the choices of a pasted code, whose moves have been added. Returns whether any was new.
    pub(crate) fn follow_opening(&mut self, opening: Opening) -> bool {
        let opening = opening.before(self.game.move_count() + 1).settled(self.game.move_count());
        let is_new = self.opening().is_some_and(|own| own != opening);
        if is_new {
            self.set_opening(opening);
            self.unwritten.add(Unwritten::Rewrite);
        }
        is_new
    }

    /// Whether a person has this seat.
    pub(super) fn is_person(&self, player: Player) -> bool {
        self.game.seat(player) == Some(Seat::Person)
    }
}

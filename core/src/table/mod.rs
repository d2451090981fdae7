//! A game with its seats, its score and what can be redone, played without a word.
//!
//! A [`Table`] takes a [`Command`], and tells an [`Event`] or gives a [`Refusal`]. The dialogue is
//! one client of it. Buttons, a window or a bot can be another.
//!
//! ```
//! use tictactoe_core::table::{Command, Event, Refusal, Table};
//! use tictactoe_core::{Cell, Inline};
//!
//! let mut table = Table::<Inline<3>>::default();
//! assert_eq!(table.submit(Command::Undo), Err(Refusal::NothingToUndo));
//! assert_eq!(table.submit(Command::Play(Cell::new(2, 2))), Ok(Event::Played { from: 0, to: 1 }));
//!
//! // A command takes two steps, and a copy elsewhere needs only the second.
//! let mut replica = table.clone();
//! let change = table.decide(Command::Undo)?;
//! assert_eq!(table.apply(change)?, replica.apply(change)?);
//! assert_eq!(table, replica);
//! # Ok::<(), Refusal>(())
//! ```

mod change;
mod command;
mod event;
mod journal;

pub use crate::score::Score;
pub use change::Change;
pub use command::Command;
pub use event::{Event, Refusal};
pub use journal::Entry;

use core::fmt;

use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::opponent::{self, Search};
use crate::outcome::Outcome;
use crate::player::Player;
use crate::save::{self, LoadError};
use crate::seat::{Level, Seat, Seats};
use journal::News;

/// A series of games by the same rules, of which one is in play, in the storage `S`.
#[derive(Clone)]
#[repr(C)]
pub struct Table<S> {
    news: News,
    /// How many moves can be redone. They are parked past the end of the game.
    undone: usize,
    /// Of the games before this one.
    earlier_score: Score,
    game: Game<S>,
}

impl<S: Storage> Table<S> {
    /// Begins a series with `game`, as it stands.
    pub const fn new(game: Game<S>) -> Self {
        Self { news: News::Whole, undone: 0, earlier_score: Score::NONE, game }
    }

    /// [`decide`](Self::decide), and then [`apply`](Self::apply).
    ///
    /// # Errors
    /// If either refuses. Nothing changes.
    pub fn submit(&mut self, command: Command) -> Result<Event, Refusal> {
        self.apply(self.decide(command)?)
    }

    /// The one way in which a table changes: in play, from a journal and in a replica.
    ///
    /// # Errors
    /// If the rules do not allow it. Nothing changes.
    pub fn apply(&mut self, change: Change) -> Result<Event, Refusal> {
        let played = self.game.move_count();
        let (event, news) = match change {
            Change::Played(cell) => {
                // A journal would take this move for a redo, and keep those after it.
                let is_ambiguous = self.undone > 1 && self.is_next_to_redo(cell);
                let news = if is_ambiguous { News::Whole } else { News::Moves(played) };
                save::play(&mut self.game, cell)?;
                self.undone = 0;
                (Event::Played { from: played, to: played + 1 }, news)
            }
            Change::Redone { moves } if (1..=self.undone).contains(&moves) => {
                for index in played..played + moves {
                    let cell = self.game.recorded(index);
                    save::play(&mut self.game, cell)?;
                }
                self.undone -= moves;
                (Event::Redone { from: played, to: played + moves }, News::Moves(played))
            }
            Change::Redone { .. } => return Err(Refusal::NothingToRedo),
            Change::TakenBack { kept } if kept <= played => {
                self.take_back(kept);
                self.undone += played - kept;
                (Event::TakenBack { from: kept, to: played }, News::TakenBack)
            }
            Change::TakenBack { .. } => return Err(Refusal::NoSuchMove),
            Change::Seated(player, seat) => {
                self.game.set_seat(player, seat)?;
                (Event::Seated(player), News::Seated(player))
            }
            Change::Rematched { seed, swaps_seats } if self.is_over() => {
                (self.earlier_score, self.undone) = (self.score(), 0);
                if swaps_seats {
                    self.earlier_score.rotate(self.game.rules().players());
                    self.game.set_seats(self.game.seats().rotated());
                }
                self.game.clear();
                self.game.set_seed(seed);
                (Event::Opened, News::Whole)
            }
            Change::Rematched { .. } => return Err(Refusal::GameNotOver),
            Change::Opened | Change::Continued | Change::Closed => {
                return Err(Refusal::JournalOnly);
            }
        };
        self.news.add(news);
        Ok(event)
    }

    /// The game in play, or just finished.
    pub const fn game(&self) -> &Game<S> {
        &self.game
    }

    /// How that game ended, or `None` while it goes on.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    /// The results of the series, with this game's once it is over.
    pub fn score(&self) -> Score {
        self.earlier_score.with(self.outcome())
    }

    /// The moves that were taken back and can be redone, the next one first.
    pub fn undone(&self) -> impl ExactSizeIterator<Item = Cell> {
        let played = self.game.move_count();
        (played..played + self.undone).map(|index| self.game.recorded(index))
    }

    /// The move that has `index` before it, if that is played or can be redone.
    pub fn move_at(&self, index: usize) -> Option<(Player, Cell)> {
        (index < self.game.move_count() + self.undone)
            .then(|| (self.game.rules().players().mover(index), self.game.recorded(index)))
    }

    /// The level of the computer, if the game goes on and the turn is the computer's.
    pub fn computer_to_move(&self) -> Option<Level> {
        match self.game.seat(self.game.turn())? {
            Seat::Computer(level) if !self.is_over() => Some(level),
            _ => None,
        }
    }

    /// The computer's move, if the turn is the computer's. It has yet to be submitted.
    pub fn think(&self, search: &mut Search<'_>) -> Option<Command> {
        opponent::choose(&self.game, self.computer_to_move()?, search).map(Command::Play)
    }

    /// All zero bytes, and not to be used before [`vacate`](Self::vacate).
    pub(crate) const fn blank() -> Self {
        Self { news: News::None, undone: 0, earlier_score: Score::NONE, game: Game::blank() }
    }

    pub(crate) const fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Ends the series, and gives its game up to be set or loaded in place: a small device has no
    /// room for two.
    pub(crate) fn vacate(&mut self) -> &mut Game<S> {
        (self.undone, self.earlier_score) = (0, Score::NONE);
        &mut self.game
    }

    /// For the seats that a loaded game is to start with.
    pub(crate) fn reseat(&mut self, seats: Seats) {
        self.game.set_seats(seats);
    }

    /// Makes sure that so many `moves` can be parked. What can be redone gives way only if it must.
    pub(crate) fn make_room(&mut self, moves: usize) {
        if moves > S::CAPACITY - self.game.move_count() - self.undone {
            self.undone = 0;
        }
    }

    /// Keeps a move that may be played later, where it is no part of the game.
    pub(crate) fn park(&mut self, index: usize, cell: Cell) {
        self.game.park(self.game.move_count() + self.undone + index, cell);
    }

    /// Plays so many parked `moves`, or none of them. Either way they displace the moves to redo.
    pub(crate) fn play_parked(&mut self, moves: usize) -> Result<Event, LoadError> {
        let (from, first) = (self.game.move_count(), self.game.move_count() + self.undone);
        self.news.add(if self.undone == 0 { News::Moves(from) } else { News::Whole });
        self.undone = 0;
        save::play_parked(&mut self.game, first..first + moves)
            .inspect_err(|_| self.take_back(from))?;
        Ok(Event::Played { from, to: from + moves })
    }

    fn is_next_to_redo(&self, cell: Cell) -> bool {
        self.undone().next() == Some(cell)
    }

    fn take_back(&mut self, kept: usize) {
        while self.game.move_count() > kept {
            self.game.undo();
        }
    }
}

impl<S: Storage> Default for Table<S> {
    /// Two people at an empty 3 by 3 board.
    fn default() -> Self {
        Self::new(Game::default())
    }
}

impl<S: Storage> PartialEq for Table<S> {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
            && self.earlier_score == other.earlier_score
            && self.undone().eq(other.undone())
    }
}

impl<S: Storage> Eq for Table<S> {}

impl<S: Storage> fmt::Debug for Table<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("game", &self.game)
            .field("undone", &fmt::from_fn(|f| f.debug_list().entries(self.undone()).finish()))
            .field("score", &self.score())
            .finish()
    }
}

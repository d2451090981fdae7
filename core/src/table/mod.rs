//! A game with its seats, names and score, and what can be redone, played without a word.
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
mod open_line;
mod stored;

pub use crate::name::Name;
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
use crate::outcome::{MoveError, Outcome};
use crate::player::Player;
use crate::rules::PlayerCount;
use crate::seat::{Level, Seat, SeatError, Seats};
use crate::series::{Agreement, Series};
use journal::News;
use open_line::OpenLine;

/// A series of games by the same rules, of which one is in play, in the storage `S`.
#[derive(Clone)]
#[repr(C)]
pub struct Table<S> {
    news: News,
    open_line: OpenLine,
    series: Series,
    game: Game<S>,
}

impl<S: Storage> Table<S> {
    /// Begins a series with `game`, as it stands.
    pub fn new(game: Game<S>) -> Self {
        let mut table =
            Self { news: News::Whole, open_line: OpenLine::FIRST, series: Series::NEW, game };
        table.open_line.find(&table.game);
        table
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
                let is_ambiguous = self.series.undone > 1 && self.is_next_to_redo(cell);
                self.play(cell)?;
                self.series.undone = 0;
                let news = if is_ambiguous { News::Whole } else { News::Moves(played) };
                (Event::Played { from: played, to: played + 1 }, news)
            }
            Change::Redone { moves } if (1..=self.series.undone).contains(&moves) => {
                (played..played + moves)
                    .try_for_each(|index| self.play(self.game.recorded(index)))?;
                self.series.undone -= moves;
                (Event::Redone { from: played, to: played + moves }, News::Moves(played))
            }
            Change::Redone { .. } => return Err(Refusal::NothingToRedo),
            Change::TakenBack { kept } if kept <= played => {
                self.take_back(kept);
                (Event::TakenBack { from: kept, to: played }, News::TakenBack)
            }
            Change::TakenBack { .. } => return Err(Refusal::NoSuchMove),
            Change::Seated(player, seat) => {
                self.game.set_seat(player, seat)?;
                (Event::Seated(player), News::Seated(player))
            }
            Change::Named(player, name) => {
                self.rename(player, name.as_ref())?;
                (Event::Named(player), News::Whole)
            }
            Change::Resigned(player) => {
                self.end_by(Agreement::Resignation(player))?;
                (Event::Resigned(player), News::Whole)
            }
            Change::Tied => {
                self.end_by(Agreement::Tie)?;
                (Event::Tied, News::Whole)
            }
            Change::Rematched { seed, swaps_seats } if self.is_over() => {
                self.series.earlier_score = self.score();
                (self.series.undone, self.series.agreement) = (0, Agreement::None);
                if swaps_seats {
                    self.series.rotate(self.game.rules().players());
                    self.game.set_seats(self.game.seats().rotated());
                }
                self.game.clear();
                self.game.set_seed(seed);
                self.open_line = OpenLine::FIRST;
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

    /// How that game ended, by the rules or by its players, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().or(self.series.agreement.outcome())
    }

    /// Whether every line holds the marks of two players, so that nobody can win.
    pub fn is_dead(&self) -> bool {
        self.open_line.dead_at().is_some()
    }

    /// What `player`'s holder is called.
    pub const fn name(&self, player: Player) -> Option<&Name> {
        self.series.names[player.index()].as_ref()
    }

    /// The results of the series, with this game's once it is over.
    pub fn score(&self) -> Score {
        self.series.earlier_score.with(self.outcome())
    }

    /// Whether any game of the series came before this one.
    pub fn is_rematch(&self) -> bool {
        let Score { wins, ties } = &self.series.earlier_score;
        *ties > 0 || wins.iter().any(|&wins| wins > 0)
    }

    /// The moves that were taken back and can be redone, the next one first.
    pub fn undone(&self) -> impl ExactSizeIterator<Item = Cell> {
        (self.game.move_count()..self.recorded_count()).map(|index| self.game.recorded(index))
    }

    /// The move that has `index` before it, if that is played or can be redone.
    pub fn move_at(&self, index: usize) -> Option<(Player, Cell)> {
        (index < self.recorded_count())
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

    /// All zero bytes, and not to be used before it is restarted or loaded.
    pub(crate) const fn blank() -> Self {
        Self {
            news: News::None,
            open_line: OpenLine::FIRST,
            series: Series::NEW,
            game: Game::blank(),
        }
    }

    /// For the coach, who looks at earlier positions and puts the game back as it was.
    pub(crate) const fn game_to_study(&mut self) -> &mut Game<S> {
        &mut self.game
    }

    pub(crate) fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Whether one of the moves from `index` on made the game dead.
    pub(crate) fn has_died_since(&self, index: usize) -> bool {
        self.open_line.dead_at().is_some_and(|moves| moves > index)
    }

    /// For the seats that a loaded game is to start with.
    pub(crate) fn reseat(&mut self, seats: Seats) {
        self.game.set_seats(seats);
    }

    /// In place of all names so far. One that stands twice is given once.
    pub(crate) fn name_all(&mut self, names: &[Option<Name>]) {
        self.series.names = Series::NEW.names;
        for (player, name) in self.game.rules().players().iter().zip(names) {
            let _ = self.rename(player, name.as_ref());
        }
    }

    fn recorded_count(&self) -> usize {
        self.game.move_count() + self.series.undone
    }

    fn is_next_to_redo(&self, cell: Cell) -> bool {
        self.undone().next() == Some(cell)
    }

    fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        let player = self.game.turn();
        self.game.replay(cell)?;
        self.open_line.note_move(&self.game, player, cell);
        Ok(())
    }

    fn take_back(&mut self, kept: usize) {
        self.series.agreement = Agreement::None;
        while self.game.move_count() > kept {
            self.game.undo();
            self.series.undone += 1;
        }
        self.open_line.find(&self.game);
    }

    fn rename(&mut self, player: Player, name: Option<&Name>) -> Result<(), Refusal> {
        let players = self.game.rules().players();
        let has_it = |other| {
            self.name(other)
                .zip(name)
                .is_some_and(|(a, b)| a.as_str().eq_ignore_ascii_case(b.as_str()))
        };
        if !players.includes(player) {
            return Err(SeatError::NoSuchPlayer(player).into());
        }
        if let Some(other) = players.iter().find(|&other| other != player && has_it(other)) {
            return Err(Refusal::NameTaken(other));
        }
        self.series.names[player.index()] = name.copied();
        Ok(())
    }

    fn end_by(&mut self, agreement: Agreement) -> Result<(), Refusal> {
        let players = self.game.rules().players();
        match agreement {
            Agreement::None => {}
            _ if self.is_over() => return Err(MoveError::GameOver.into()),
            Agreement::Resignation(player)
                if players != PlayerCount::TWO || !players.includes(player) =>
            {
                return Err(Refusal::NotTwoSeats(player));
            }
            _ => self.series.agreement = agreement,
        }
        Ok(())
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
        self.game == other.game && self.series == other.series && self.undone().eq(other.undone())
    }
}

impl<S: Storage> Eq for Table<S> {}

impl<S: Storage> fmt::Debug for Table<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("game", &self.game)
            .field("undone", &fmt::from_fn(|f| f.debug_list().entries(self.undone()).finish()))
            .field("outcome", &self.outcome())
            .field("score", &self.score())
            .field("names", &&self.series.names[..self.game.rules().players().get().into()])
            .finish()
    }
}

//! A series of games with its seats, names, score and moves to redo. There is no text here.
//!
//! A [`Table`] takes a [`Command`], and returns an [`Event`] or a [`CommandError`]. The dialogue is
//! one front end for it. Buttons, a window or a bot can be another.

mod command;
mod decide;
mod journal;
mod open_line;
#[cfg(feature = "club")]
mod opening;
mod stored;
#[cfg(feature = "clocks")]
mod timing;

#[cfg(feature = "clocks")]
pub use crate::clock::{ClockFace, TimeControl, TimeControlError};
#[cfg(feature = "club")]
pub use crate::club::swap2::Choice;
pub use crate::name::Name;
pub use crate::series::Score;
pub use command::{Change, Command, CommandError, Event};
pub(crate) use journal::Unwritten;
pub use journal::{Entry, Journal, NoJournal, Purpose, Record, RestoreError, Restored, Update};
pub(crate) use stored::ending;

use core::fmt;

use crate::board::Storage;
use crate::cell::Cell;
#[cfg(feature = "club")]
use crate::club::swap2::Opening;
use crate::game::Game;
use crate::opponent::{self, Search};
use crate::outcome::Outcome;
use crate::player::Player;
use crate::seat::{Level, Seat, Seats};
use crate::seed::Seed;
use crate::series::{Agreement, Series};
use open_line::OpenLine;

/// A series of games by the same rules. The one in play is kept in the storage `S`.
///
/// ```
/// use tictactoe_core::table::{Command, CommandError, Event, Table};
/// use tictactoe_core::{Cell, Inline, Outcome, Player};
///
/// let mut table = Table::<Inline<3>>::default();
/// assert_eq!(table.submit(Command::Undo), Err(CommandError::NothingToUndo));
/// assert_eq!(table.submit(Command::Play(Cell::new(2, 2)))?, Event::Played { from: 0, to: 1 });
///
/// // `submit` is `decide` and then `apply`. A copy elsewhere needs only the second step.
/// let mut replica = table.clone();
/// let change = table.decide(Command::Resign)?;
/// table.apply(change)?;
/// replica.apply(change)?;
/// assert_eq!(replica.outcome(), Some(Outcome::Win(Player::X)));
/// assert_eq!(table, replica);
/// # Ok::<(), CommandError>(())
/// ```
#[derive(Clone)]
#[repr(C)]
pub struct Table<S> {
    unwritten: Unwritten,
    open_line: OpenLine,
    rematch_seed: Option<Seed>,
    series: Series,
    game: Game<S>,
}

impl<S: Storage> Table<S> {
    /// Begins a series with `game`, as it stands.
    pub fn new(game: Game<S>) -> Self {
        let mut table = Self::unused(game);
        table.unwritten = Unwritten::NewGame;
        table.open_line.find(&table.game);
        #[cfg(feature = "club")]
        table.settle_opening();
        table
    }

    /// Carries out `command`: [`decide`](Self::decide), and then [`apply`](Self::apply).
    ///
    /// # Errors
    /// If the rules do not allow it, or there is nothing for it to do. Nothing changes.
    pub fn submit(&mut self, command: Command) -> Result<Event, CommandError> {
        self.apply(self.decide(command)?)
    }

    /// Like [`submit`](Self::submit), for a command from a person's click or key. A click may come
    /// while the computer is to move, and must not play or resign in its place.
    ///
    /// # Errors
    /// As for `submit`, and [`CommandError::ComputersTurn`].
    pub fn submit_for_person(&mut self, command: Command) -> Result<Event, CommandError> {
        if (command.takes_turn() || matches!(command, Command::Resign))
            && self.computer_to_move().is_some()
        {
            return Err(CommandError::ComputersTurn);
        }
        self.submit(command)
    }

    /// Makes a change. Every change comes through here: in play, from a journal and in a replica.
    ///
    /// # Errors
    /// If the rules do not allow it. Nothing changes.
    pub fn apply(&mut self, change: Change) -> Result<Event, CommandError> {
        self.check(&change)?;
        let played = self.game.move_count();
        let (event, unwritten) = match change {
            Change::Played(cell) => {
                // A journal would read this move back as a redo, and keep the moves after it.
                let looks_like_redo = self.series.undone > 1 && self.is_next_to_redo(cell);
                self.play_checked(cell);
                self.series.undone = 0;
                let unwritten =
                    if looks_like_redo { Unwritten::Rewrite } else { Unwritten::Moves(played) };
                (Event::Played { from: played, to: played + 1 }, unwritten)
            }
            Change::Redone { moves } => {
                for index in played..played + moves {
                    self.play_checked(self.game.recorded(index));
                }
                self.series.undone -= moves;
                (Event::Redone { from: played, to: played + moves }, Unwritten::Moves(played))
            }
            Change::TakenBack { kept } => {
                self.take_back(kept);
                (Event::TakenBack { from: kept, to: played }, Unwritten::TakenBack)
            }
            Change::Seated(player, seat) => {
                self.game.set_seat(player, seat)?;
                (Event::Seated(player, seat), Unwritten::Seated(player))
            }
            Change::LevelSet(level) => {
                let mut seats = *self.game.seats();
                seats.set_level(level);
                self.game.set_seats(seats);
                (Event::LevelSet(level), Unwritten::Rewrite)
            }
            Change::Named(player, name) => {
                self.series.names.set(player, name.as_ref().map_or("", Name::as_str));
                (Event::Named(player), Unwritten::Rewrite)
            }
            Change::Resigned(player) => {
                self.series.agreement = Agreement::Resignation(player);
                (Event::Resigned(player), Unwritten::Rewrite)
            }
            Change::Tied => {
                self.series.agreement = Agreement::Tie;
                (Event::Tied, Unwritten::Rewrite)
            }
            Change::Rematched { seed, swaps_seats } => {
                self.begin_rematch(seed, swaps_seats);
                (Event::Rematched { swaps_seats }, Unwritten::NewGame)
            }
            #[cfg(feature = "clocks")]
            Change::OutOfTime => (self.run_out_of_time(), Unwritten::Rewrite),
            #[cfg(feature = "club")]
            Change::Chose(choice) => (self.choose(choice), Unwritten::Rewrite),
            #[cfg(feature = "club")]
            Change::ChoiceTakenBack { kept } => {
                self.take_back(kept);
                self.set_opening(self.series.opening.before(kept));
                (Event::TakenBack { from: kept, to: played }, Unwritten::Rewrite)
            }
        };
        self.unwritten.add(unwritten);
        #[cfg(feature = "clocks")]
        self.update_clocks(event);
        Ok(event)
    }

    /// Gives every rematch this seed, so that the computer repeats its play. With `None`, the
    /// default, each rematch derives a new seed from that of the game before. This is not saved.
    pub const fn set_rematch_seed(&mut self, seed: Option<Seed>) {
        self.rematch_seed = seed;
    }

    /// The game in play, or just finished.
    pub const fn game(&self) -> &Game<S> {
        &self.game
    }

    /// How the game ended, or `None` while it goes on. A resignation, an agreed tie and a loss on
    /// time count.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().or(self.series.agreement.outcome())
    }

    /// Whether the game has an [`outcome`](Self::outcome).
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Whether every line holds the marks of two players, so that nobody can win.
    pub fn is_dead(&self) -> bool {
        self.open_line.dead_at().is_some()
    }

    /// The name of whoever plays `player`.
    pub fn name(&self, player: Player) -> Option<&str> {
        self.series.names.get(player)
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

    /// The move at `index`, counting from 0, if it is played or can be redone.
    pub fn move_at(&self, index: usize) -> Option<(Player, Cell)> {
        (index < self.recorded_count())
            .then(|| (self.game.rules().players().mover(index), self.game.recorded(index)))
    }

    /// The seat whose turn it is. That is the game's [`turn`](Game::turn), except in swap2's opening,
    /// where one player places marks for both sides.
    #[inline]
    pub fn turn(&self) -> Player {
        #[cfg(feature = "club")]
        if let Some(seat) = self.turn_in_opening() {
            return seat;
        }
        self.game.turn()
    }

    /// The computer's level, if the game goes on and it is the computer's turn.
    pub fn computer_to_move(&self) -> Option<Level> {
        match self.game.seat(self.turn())? {
            Seat::Computer(level) if !self.is_over() => Some(level),
            _ => None,
        }
    }

    /// Chooses the computer's move, if it is the computer's turn. Submit the command to play it.
    pub fn think(&self, search: &mut Search<'_>) -> Option<Command> {
        let level = self.computer_to_move()?;
        #[cfg(feature = "club")]
        if !self.choices().is_empty() {
            return Some(Command::Choose(opponent::better_side(&self.game, search)));
        } else if self.is_in_opening() {
            return opponent::place_opening_mark(&self.game, search).map(Command::Play);
        }
        opponent::choose(&self.game, level, search).map(Command::Play)
    }

    /// A table that must be restarted or loaded before it is used. It adds only zero bytes to `game`.
    pub(crate) const fn unused(game: Game<S>) -> Self {
        Self {
            unwritten: Unwritten::Nothing,
            open_line: OpenLine::FIRST,
            rematch_seed: None,
            series: Series::NEW,
            game,
        }
    }

    /// For the coach, which steps through earlier positions and then puts the game back as it was.
    pub(crate) const fn game_to_study(&mut self) -> &mut Game<S> {
        &mut self.game
    }

    /// Whether one of the moves from `index` on made the game dead.
    pub(crate) fn has_died_since(&self, index: usize) -> bool {
        self.open_line.dead_at().is_some_and(|moves| moves > index)
    }

    /// Sets the seats that a loaded game starts with.
    pub(crate) fn set_seats(&mut self, seats: Seats) {
        self.game.set_seats(seats);
    }

    /// Sets the seats of the game in play, and has the journal keep them.
    #[cfg(feature = "auto-level")]
    pub(crate) fn change_seats(&mut self, seats: Seats) {
        if seats != *self.game.seats() {
            self.game.set_seats(seats);
            self.unwritten.add(Unwritten::Rewrite);
        }
    }

    /// Replaces all the names. A name that stands twice goes to the first player only.
    pub(crate) fn set_names(&mut self, names: &[Option<Name>]) {
        self.series.names.clear();
        for (player, &name) in self.game.rules().players().iter().zip(names) {
            let _ = self.apply(Change::Named(player, name));
        }
    }

    /// The seat of whoever makes the move at `index`, counting from 0.
    fn player_of(&self, index: usize) -> Player {
        #[cfg(feature = "club")]
        if let Some(seat) = self.opening().and_then(|opening| opening.placer(index)) {
            return seat;
        }
        self.game.rules().players().mover(index)
    }

    /// The moves played and the moves to redo.
    fn recorded_count(&self) -> usize {
        self.game.move_count() + self.series.undone
    }

    fn is_next_to_redo(&self, cell: Cell) -> bool {
        self.undone().next() == Some(cell)
    }

    /// Plays a move that is known to be legal.
    fn play_checked(&mut self, cell: Cell) {
        let player = self.game.turn();
        let played = self.game.replay(cell);
        debug_assert_eq!(played, Ok(()));
        self.open_line.note_move(&self.game, player, cell);
    }

    fn take_back(&mut self, kept: usize) {
        self.series.agreement = Agreement::None;
        while self.game.move_count() > kept {
            self.game.undo();
            self.series.undone += 1;
        }
        #[cfg(feature = "club")]
        self.set_opening(self.series.opening.before(kept + 1));
        self.open_line.find(&self.game);
    }

    fn begin_rematch(&mut self, seed: Seed, swaps_seats: bool) {
        self.series.earlier_score = self.score();
        (self.series.undone, self.series.agreement) = (0, Agreement::None);
        #[cfg(feature = "club")]
        {
            self.series.opening = Opening::START;
        }
        if swaps_seats {
            self.swap_seats();
        }
        self.game.clear();
        self.game.set_seed(seed);
        self.open_line = OpenLine::FIRST;
    }

    /// Everyone moves up one place, and X goes last.
    fn swap_seats(&mut self) {
        // `rotate_left` would add most of a kilobyte to a firmware.
        let mut seats = *self.game.seats();
        for index in 1..seats.count().get().into() {
            seats.swap(index - 1, index);
            self.series.earlier_score.wins.swap(index - 1, index);
        }
        self.series.names.rotate(seats.count().get().into());
        self.game.set_seats(seats);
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
        let names = || self.game.rules().players().iter().map(|player| self.name(player));
        f.debug_struct("Table")
            .field("game", &self.game)
            .field("undone", &fmt::from_fn(|f| f.debug_list().entries(self.undone()).finish()))
            .field("outcome", &self.outcome())
            .field("score", &self.score())
            .field("names", &fmt::from_fn(|f| f.debug_list().entries(names()).finish()))
            .finish()
    }
}

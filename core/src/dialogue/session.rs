//! The game in play, and the only code that changes it.

use core::ops::Range;

use heapless::string::{String, StringView};

use super::change::Change;
use super::complaint::Complaint;
use super::score::Score;
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::outcome::MoveError;
use crate::player::Player;
use crate::rules::Rules;
use crate::save::{self, Checksum};
use crate::seat::{Seat, Seats};
use crate::seed::Seed;

/// What a transition can ask of the session.
#[derive(Clone, Copy)]
pub(super) enum Edit<'a> {
    /// Begins a series with an empty board.
    Start(Rules, &'a Seats, Seed),
    /// Begins a series with the game that was loaded into [`Session::vacancy`].
    Adopt(&'a Seats, Origin<'a>),
    Rematch {
        swaps_seats: bool,
        seed: Seed,
    },
    Play(Cell),
    TakeBack {
        kept: usize,
    },
    /// Plays so many of the moves that were taken back.
    Redo {
        moves: usize,
    },
    /// Plays so many moves that were left with [`Session::park`].
    Extend {
        moves: usize,
    },
    Seat(Player, Seat),
    /// The game now stands in this save.
    Saved(&'a str, Option<Checksum>),
    /// This save is no more.
    Deleted(&'a str),
    Close,
}

/// Where a loaded game came from.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    /// A save that holds just its blob.
    Blob(&'a str, Checksum),
    Journal,
    Elsewhere,
}

/// What has changed since the shell was last told. It starts as zero bytes, as does all else here.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum News {
    None,
    Played { from: usize },
    Other(Change),
}

/// `Name` is a `String` in the dialogue, and seen without its length everywhere else.
#[repr(C)] // Small fields first, where a Cortex-M0 reaches them in one instruction.
pub(super) struct Session<S, Name: ?Sized = StringView> {
    is_open: bool,
    has_unsaved_changes: bool,
    /// The blob that this game came from or last went to, which is called `name`.
    own_blob: Option<Checksum>,
    /// The moves played, and after them those that can be redone.
    history: usize,
    news: News,
    game: Game<S>,
    /// Of the games before this one in the series.
    earlier_score: Score,
    name: Name,
}

impl<S: Storage, const NAME_BYTES: usize> Session<S, String<NAME_BYTES>> {
    pub(super) const fn new() -> Self {
        Self {
            game: Game::blank(),
            is_open: false,
            has_unsaved_changes: false,
            history: 0,
            earlier_score: Score::NONE,
            news: News::None,
            own_blob: None,
            name: String::new(),
        }
    }
}

impl<S: Storage> Session<S> {
    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    /// It means nothing unless the session is open.
    pub(super) fn game(&self) -> &Game<S> {
        &self.game
    }

    pub(super) fn has_unsaved_changes(&self) -> bool {
        self.has_unsaved_changes
    }

    /// The save that this game came from or last went to, and what it held then.
    pub(super) fn own_save(&self) -> Option<(&str, Checksum)> {
        self.own_blob.map(|checksum| (self.name.as_str(), checksum))
    }

    /// Where in the game's history the moves that can be redone are.
    pub(super) fn undone(&self) -> Range<usize> {
        if self.is_open { self.game.move_count()..self.history } else { 0..0 }
    }

    pub(super) fn score(&self) -> Score {
        if self.is_open { self.earlier_score.with(self.game.outcome()) } else { Score::NONE }
    }

    /// The storage, to load a game into, while no game is in play.
    pub(super) fn vacancy(&mut self) -> Option<&mut Game<S>> {
        (!self.is_open).then_some(&mut self.game)
    }

    /// Makes sure that so many `moves` can be parked. What can be redone gives way only if it must.
    pub(super) fn make_room(&mut self, moves: usize) {
        if moves > S::CAPACITY - self.history {
            self.history = self.game.move_count();
        }
    }

    /// Keeps a move that may be played later, where it is no part of the game.
    pub(super) fn park(&mut self, index: usize, cell: Cell) {
        self.game.park(self.history + index, cell);
    }

    /// Drops the game as a crash would, so that a journal still has it.
    pub(super) fn forget(&mut self) {
        (self.is_open, self.has_unsaved_changes, self.news) = (false, false, News::None);
    }

    /// After an error the game is as it was.
    pub(super) fn apply(&mut self, edit: Edit<'_>) -> Result<(), Complaint> {
        match edit {
            Edit::Start(rules, seats, seed) => {
                self.game.restart(rules);
                self.game.set_seed(seed);
                self.open(seats, Score::NONE, Change::Opened);
            }
            Edit::Adopt(seats, origin) => {
                let is_recalled = matches!(origin, Origin::Journal);
                let is_changed = is_recalled || seats != self.game.seats();
                let change = if is_recalled { Change::Continued } else { Change::Opened };
                self.open(seats, Score::NONE, change);
                if let Origin::Blob(name, checksum) = origin {
                    self.name_after(name, Some(checksum));
                }
                self.has_unsaved_changes = is_changed;
            }
            Edit::Rematch { swaps_seats, seed } => {
                let (mut seats, mut score) = (*self.game.seats(), self.score());
                if swaps_seats {
                    (seats, score) = (seats.rotated(), score.rotated(seats.count()));
                }
                self.game.clear();
                self.game.set_seed(seed);
                self.open(&seats, score, Change::Opened);
            }
            Edit::Play(cell) => {
                let from = self.game.move_count();
                save::play(&mut self.game, cell).map_err(|error| self.refusal(cell, error))?;
                self.history = from + 1;
                self.note(News::Played { from });
            }
            Edit::TakeBack { kept } => {
                take_back(&mut self.game, kept);
                self.note(News::Other(Change::TakenBack { kept }));
            }
            Edit::Redo { moves } => self.play_parked(self.game.move_count(), moves)?,
            Edit::Extend { moves } => {
                // Whether they can be played or not, they go where the moves to redo were.
                let played = self.play_parked(self.history, moves);
                self.history = self.game.move_count();
                played?;
            }
            Edit::Seat(player, seat) if self.game.seat(player) == Some(seat) => {}
            Edit::Seat(player, seat) => {
                self.game.set_seat(player, seat).map_err(Complaint::Seat)?;
                self.note(News::Other(Change::Seated(player, seat)));
            }
            Edit::Saved(name, checksum) => {
                self.name_after(name, checksum);
                self.has_unsaved_changes = false;
            }
            Edit::Deleted(name) => {
                if self.is_open && self.own_blob.take_if(|_| self.name == *name).is_some() {
                    self.has_unsaved_changes = true;
                }
            }
            Edit::Close if self.is_open => self.note(News::Other(Change::Closed)),
            Edit::Close => {}
        }
        Ok(())
    }

    /// The changes since [`clear_news`](Self::clear_news).
    pub(super) fn news(&self) -> impl Iterator<Item = Change> {
        let (mut other, mut moves) = match self.news {
            News::None => (None, 0..0),
            News::Played { from } => (None, from..self.game.move_count()),
            News::Other(change) => (Some(change), 0..0),
        };
        core::iter::from_fn(move || {
            other.take().or_else(|| Some(Change::Played(self.game.recorded(moves.next()?))))
        })
    }

    pub(super) fn clear_news(&mut self) {
        self.news = News::None;
    }

    /// Every change passes through here.
    fn note(&mut self, news: News) {
        let is_whole =
            matches!(news, News::Other(Change::Opened | Change::Continued | Change::Closed));
        self.is_open = news != News::Other(Change::Closed);
        self.has_unsaved_changes = !is_whole;
        // There is room for one piece of news. A shell that has missed one gets the whole game.
        let is_enough = is_whole || self.news == News::None;
        self.news = if is_enough { news } else { News::Other(Change::Opened) };
    }

    fn open(&mut self, seats: &Seats, earlier_score: Score, change: Change) {
        self.game.set_seats(*seats);
        self.history = self.game.move_count();
        self.earlier_score = earlier_score;
        self.own_blob = None;
        self.note(News::Other(change));
    }

    fn name_after(&mut self, name: &str, blob: Option<Checksum>) {
        self.name.clear();
        self.own_blob = blob.filter(|_| self.name.push_str(name).is_ok());
    }

    /// Plays all of the moves or none.
    fn play_parked(&mut self, first: usize, moves: usize) -> Result<(), Complaint> {
        let from = self.game.move_count();
        if let Err(error) = save::play_parked(&mut self.game, first..first + moves) {
            take_back(&mut self.game, from);
            return Err(Complaint::BadPaste(error));
        }
        self.note(News::Played { from });
        Ok(())
    }

    fn refusal(&self, cell: Cell, error: MoveError) -> Complaint {
        match error {
            MoveError::OffBoard => Complaint::OffBoard(self.game.rules().size()),
            MoveError::Taken(owner) => Complaint::Taken(cell, owner),
            MoveError::StorageFull { capacity } => Complaint::StorageFull { capacity },
            MoveError::GameOver => Complaint::GameOver,
            _ => Complaint::Refused(error),
        }
    }
}

pub(super) fn take_back<S: Storage>(game: &mut Game<S>, kept: usize) {
    while game.move_count() > kept {
        game.undo();
    }
}

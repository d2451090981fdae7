//! Keeping the game in play safe from a crash or a power cut.

use core::convert::Infallible;
use core::{fmt, iter};

use super::{Change, CommandError, Table};
use crate::board::Storage;
use crate::cell::Cell;
use crate::outcome::MoveError;
use crate::player::Player;
use crate::save::{self, Decoder, LoadError};
use crate::seat::Seat;

/// Keeps the game in play, so that it can be continued after a crash or a power cut.
///
/// A journal holds a table's [bytes](Table::to_bytes) and the [`Record`]s of what has changed since.
/// [`Table::update_journal`] writes to it and [`Table::restore`] reads from it. A dialogue does both
/// by itself, through [`Saves::journal`](crate::dialogue::Saves::journal).
#[allow(clippy::missing_errors_doc, reason = "the errors are the implementation's own")]
pub trait Journal {
    /// Shown to the players after a colon.
    type Error: fmt::Display;

    /// Stores all of `update` or none of it. `table` is as the update left it, so a journal may
    /// always store the whole table in place of some records.
    ///
    /// After an error, the next change comes as [`Update::Rewrite`].
    fn write(&mut self, update: Update<'_>, table: &Table<impl Storage>)
    -> Result<(), Self::Error>;

    /// Passes the newest game that was never closed or discarded to `take`: first its bytes, in
    /// pieces of any size, and then its records. If there is no such game, it passes nothing.
    fn read(
        &mut self,
        purpose: Purpose,
        take: &mut dyn FnMut(Entry<'_>),
    ) -> Result<(), Self::Error>;

    /// Whether a new game takes the place of an interrupted one. If so, a dialogue asks first.
    fn holds_one_game(&self) -> bool {
        true
    }
}

/// What a [`Journal`] is to store.
pub enum Update<'a> {
    /// Another game is in play: a new one, a loaded one or a rematch. Store the whole table.
    NewGame,
    /// The game that was just read is in play again. Store the whole table.
    Continued,
    /// The game in play has changed in a way that has no record. Store the whole table.
    Rewrite,
    /// The game in play has changed by these records. There is at least one.
    Append(&'a mut dyn Iterator<Item = Record>),
    /// The players have left a game that is saved or finished. Do not offer it again.
    Closed,
    /// The players have agreed to throw the game away.
    Discarded,
}

impl fmt::Debug for Update<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NewGame => "NewGame",
            Self::Continued => "Continued",
            Self::Rewrite => "Rewrite",
            Self::Append(_) => "Append(..)",
            Self::Closed => "Closed",
            Self::Discarded => "Discarded",
        })
    }
}

/// A change that a [`Journal`] can store in three bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Record {
    /// A move was made or redone.
    Played(Cell),
    /// Moves were taken back, and so was any resignation or agreed tie.
    TakenBack {
        /// How many moves remain.
        kept: usize,
    },
    /// A seat went to a person or the computer.
    Seated(Player, Seat),
}

// A stored record is a kind in bits 20 to 22, and a value below that.
const VALUE_BITS: u32 = 20;
const PLAYED: u32 = 3;
const TAKEN_BACK: u32 = 4;
const SEATED: u32 = 5;

impl Record {
    /// The stored form, which `FORMATS.md` describes. The top bit is 0, and is the journal's to use.
    pub fn to_bytes(self) -> [u8; 3] {
        let (kind, value) = match self {
            Self::Played(cell) => (PLAYED, u32::from(cell.row) << 10 | u32::from(cell.column)),
            Self::TakenBack { kept } => (TAKEN_BACK, kept as u32),
            Self::Seated(player, seat) => {
                let seat = u32::from(seat.stored());
                (SEATED, seat / 4 * 128 + 4 * player.index() as u32 + seat % 4)
            }
        };
        let [low, middle, high, _] =
            ((kind << VALUE_BITS) + value % (1 << VALUE_BITS)).to_le_bytes();
        [low, middle, high]
    }

    /// The inverse of [`to_bytes`](Self::to_bytes). It ignores the top bit.
    pub fn from_bytes([low, middle, high]: [u8; 3]) -> Option<Self> {
        let bits = u32::from_le_bytes([low, middle, high & 0x7F, 0]);
        let value = bits % (1 << VALUE_BITS);
        Some(match bits >> VALUE_BITS {
            PLAYED => Self::Played(Cell::new((value >> 10) as u16, (value & 0x3FF) as u16)),
            TAKEN_BACK => Self::TakenBack { kept: value.try_into().ok()? },
            SEATED => Self::Seated(
                Player::from_index((value % 128 / 4) as usize)?,
                Seat::from_stored((value / 128 * 4 + value % 4).try_into().ok()?)?,
            ),
            _ => return None,
        })
    }
}

/// A piece of the game that a [`Journal`] reads back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry<'a> {
    /// The next bytes of the stored table.
    Bytes(&'a [u8]),
    /// The next change since the table was stored.
    Record(Record),
    /// The remaining records could not be read.
    Damage,
}

/// Why a [`Journal`] is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To tell the players that there is a game.
    Describe,
    /// To go on with the game. If it loads, [`Update::Continued`] follows.
    Continue,
}

/// How much [`Table::restore`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restored {
    /// The journal has no interrupted game.
    Nothing,
    /// The game, with every change.
    Whole,
    /// The game as it was before the first damaged record.
    UpToDamage,
}

/// Why [`Table::restore`] failed. `E` is the journal's error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum RestoreError<E> {
    /// The journal could not be read.
    Journal(E),
    /// The game is damaged, or does not fit the table's storage.
    Load(LoadError),
}

impl<E: fmt::Display> fmt::Display for RestoreError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Journal(error) => error.fmt(f),
            Self::Load(error) => error.fmt(f),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> core::error::Error for RestoreError<E> {}

/// A journal that keeps nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoJournal;

impl Journal for NoJournal {
    type Error = Infallible;

    fn write(&mut self, _: Update<'_>, _: &Table<impl Storage>) -> Result<(), Infallible> {
        Ok(())
    }

    fn read(&mut self, _: Purpose, _: &mut dyn FnMut(Entry<'_>)) -> Result<(), Infallible> {
        Ok(())
    }
}

impl<J: Journal> Journal for &mut J {
    type Error = J::Error;

    fn write(&mut self, update: Update<'_>, table: &Table<impl Storage>) -> Result<(), J::Error> {
        J::write(self, update, table)
    }

    fn read(&mut self, purpose: Purpose, take: &mut dyn FnMut(Entry<'_>)) -> Result<(), J::Error> {
        J::read(self, purpose, take)
    }

    fn holds_one_game(&self) -> bool {
        J::holds_one_game(self)
    }
}

/// What has changed at a table since its journal was last written.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)] // So that `Nothing` is zero bytes.
pub(crate) enum Unwritten {
    Nothing,
    /// The moves from this index on.
    Moves(usize),
    TakenBack,
    Seated(Player),
    Rewrite,
    NewGame,
    Continued,
    Closed,
    Discarded,
    /// The last write failed. It is not tried again until something else changes.
    Failed,
}

impl Unwritten {
    /// Only one change is remembered. With more, the journal gets the whole table.
    pub(super) fn add(&mut self, change: Self) {
        *self = match (*self, change) {
            (Self::Nothing, _) | (_, Self::NewGame) => change,
            (Self::NewGame | Self::Continued, _) => *self,
            _ => Self::Rewrite,
        };
    }
}

impl<S: Storage> Table<S> {
    /// Writes whatever has changed since the last call to `journal`.
    ///
    /// # Errors
    /// The journal's. With the next change, it is then given the whole table.
    pub fn update_journal<J: Journal>(&mut self, journal: &mut J) -> Result<(), J::Error> {
        let played = self.game.move_count();
        let (mut single, mut moves) = (None, 0..0);
        let mut records;
        let update = match self.unwritten {
            Unwritten::Nothing | Unwritten::Failed => return Ok(()),
            Unwritten::Rewrite => Update::Rewrite,
            Unwritten::NewGame => Update::NewGame,
            Unwritten::Continued => Update::Continued,
            Unwritten::Closed => Update::Closed,
            Unwritten::Discarded => Update::Discarded,
            change @ (Unwritten::Moves(_) | Unwritten::TakenBack | Unwritten::Seated(_)) => {
                match change {
                    Unwritten::Moves(from) => moves = from..played,
                    Unwritten::Seated(player) => {
                        single = self.game.seat(player).map(|seat| Record::Seated(player, seat));
                    }
                    _ => single = Some(Record::TakenBack { kept: played }),
                }
                let mut next_move = || Some(Record::Played(self.game.recorded(moves.next()?)));
                records = iter::from_fn(move || single.take().or_else(&mut next_move));
                Update::Append(&mut records)
            }
        };
        let written = journal.write(update, self);
        self.unwritten = if written.is_ok() { Unwritten::Nothing } else { Unwritten::Failed };
        written
    }

    /// Loads the interrupted game from `journal`, in place: a small device has no room for two
    /// tables. With no such game, or after an error, this is left as [`Table::default`].
    ///
    /// # Errors
    /// If the journal cannot be read, or its game does not load or does not fit the storage.
    pub fn restore<J: Journal>(
        &mut self,
        journal: &mut J,
        purpose: Purpose,
    ) -> Result<Restored, RestoreError<J::Error>> {
        let mut replay = Replay::new(self);
        let read = journal.read(purpose, &mut |entry| replay.take(entry));
        let restored = match read {
            Ok(()) => replay.finish().map_err(RestoreError::Load),
            Err(error) => Err(RestoreError::Journal(error)),
        };
        self.unwritten = if let Ok(Restored::Whole | Restored::UpToDamage) = restored {
            Unwritten::Continued
        } else {
            self.restart(save::empty);
            Unwritten::NewGame
        };
        restored
    }

    /// Sets what the journal is told next.
    pub(crate) fn set_unwritten(&mut self, unwritten: Unwritten) {
        self.unwritten = unwritten;
    }
}

/// Builds a table from a journal's entries.
struct Replay<'a, S> {
    table: &'a mut Table<S>,
    decoder: Decoder,
    /// `None` while the table's bytes are still coming.
    outcome: Option<Result<Restored, LoadError>>,
    is_empty: bool,
}

impl<'a, S: Storage> Replay<'a, S> {
    fn new(table: &'a mut Table<S>) -> Self {
        Self { table, decoder: Decoder::new(), outcome: None, is_empty: true }
    }

    fn take(&mut self, entry: Entry<'_>) {
        if let (Entry::Bytes(bytes), None) = (entry, self.outcome) {
            self.is_empty &= bytes.is_empty();
            let mut push = |&byte| self.decoder.push(byte, &mut |part| self.table.fill(part));
            self.outcome = bytes.iter().try_for_each(&mut push).err().map(Err);
        } else if self.finish() == Ok(Restored::Whole) {
            self.outcome = Some(match entry {
                Entry::Record(record) => self.apply(record),
                Entry::Bytes(_) | Entry::Damage => Ok(Restored::UpToDamage),
            });
        }
    }

    /// Ends the table's bytes, unless that has been done, and returns the outcome so far.
    fn finish(&mut self) -> Result<Restored, LoadError> {
        *self.outcome.get_or_insert_with(|| {
            if self.is_empty {
                return Ok(Restored::Nothing);
            }
            self.table.finish_filling(self.decoder.finish()?.0).map(|()| Restored::Whole)
        })
    }

    fn apply(&mut self, record: Record) -> Result<Restored, LoadError> {
        let number = self.table.game.move_count() + 1;
        match self.table.apply(match record {
            Record::Played(cell) if self.table.is_next_to_redo(cell) => Change::Redone { moves: 1 },
            Record::Played(cell) => Change::Played(cell),
            Record::TakenBack { kept } => Change::TakenBack { kept },
            Record::Seated(player, seat) => Change::Seated(player, seat),
        }) {
            Ok(_) => Ok(Restored::Whole),
            // Going on with fewer moves would lose those that a larger storage could still read.
            Err(CommandError::Move(cause @ MoveError::StorageFull { .. })) => {
                Err(LoadError::IllegalMove { number, cause })
            }
            Err(_) => Ok(Restored::UpToDamage),
        }
    }
}

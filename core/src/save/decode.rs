//! Reads a blob that arrives a byte at a time, and passes on what it holds.

use crc::{Digest, NoTable};
use heapless::Vec;
use serde::de::DeserializeOwned;

use super::error::LoadError;
use super::format::{CRC, Checksum, EXACT_VERSION, MAGIC, MAX_FIELD_BYTES, StoredSeat, VERSION};
use super::summary::Summary;
use crate::cell::Cell;
use crate::outcome::MoveError;
use crate::player::Player;
use crate::rules::{BoardSize, Rules};
use crate::seat::Seat;
use crate::seed::Seed;

/// A part of a blob, in the order in which they come. None is to be trusted before the checksum.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Rules(Rules),
    Seat(Player, Seat),
    Seed(Seed),
    MoveCount(u32),
    Move { index: usize, cell: Cell },
}

/// Takes the parts of a blob. Once it has refused one, it is given no more of that blob.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Part) -> Result<(), LoadError>;

/// The field that the next byte belongs to.
#[derive(Clone, Copy)]
enum Field {
    Magic,
    Version,
    Rules { is_exact: bool },
    Seat { index: u8, count: u8 },
    Seed,
    MoveCount,
    Move { index: u32, count: u32 },
    Checksum,
    End(Checksum),
}

/// The sink is lent with each call, so that a paste can span many lines of a dialogue.
#[derive(Clone)]
pub(super) struct Decoder {
    field: Field,
    pending: Vec<u8, MAX_FIELD_BYTES>,
    digest: Digest<'static, u32, NoTable>,
    summary: Summary,
    /// The first thing that no real game has, or that the sink refused. It waits for the
    /// checksum, since damage is the likelier cause and the more useful message.
    objection: Option<LoadError>,
}

impl Decoder {
    pub(super) const fn new() -> Self {
        Self {
            field: Field::Magic,
            pending: Vec::new(),
            digest: CRC.digest(),
            summary: Summary { rules: Rules::CLASSIC, moves: 0 },
            objection: None,
        }
    }

    pub(super) fn push(&mut self, byte: u8, sink: Sink<'_>) -> Result<(), LoadError> {
        if !matches!(self.field, Field::Checksum) {
            self.digest.update(&[byte]);
        }
        self.pending.push(byte).map_err(|_| LoadError::Damaged)?;
        match self.read_field(sink) {
            Ok(next) => {
                self.field = next;
                self.pending.clear();
                Ok(())
            }
            Err(LoadError::CutShort) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// What the blob says that it holds, once all but its moves are in.
    pub(super) fn claim(&self) -> Option<Summary> {
        let is_known = matches!(self.field, Field::Move { .. } | Field::Checksum | Field::End(_));
        (is_known && self.objection.is_none()).then_some(self.summary)
    }

    pub(super) fn finish(&self) -> Result<(Summary, Checksum), LoadError> {
        match (self.field, self.objection) {
            (Field::End(checksum), None) => Ok((self.summary, checksum)),
            (Field::End(_), Some(objection)) => Err(objection),
            _ => Err(LoadError::CutShort),
        }
    }

    /// Uses the pending bytes and returns the next field, or `CutShort` to wait for more.
    fn read_field(&mut self, sink: Sink<'_>) -> Result<Field, LoadError> {
        let (part, next) = match self.field {
            Field::Magic if self.four_bytes()? == MAGIC => return Ok(Field::Version),
            Field::Magic => return Err(LoadError::NotASave),
            Field::Version => {
                return match self.value()? {
                    0 => Err(LoadError::Damaged),
                    VERSION => Ok(Field::Rules { is_exact: false }),
                    EXACT_VERSION => Ok(Field::Rules { is_exact: true }),
                    version => Err(LoadError::NewerVersion { version }),
                };
            }
            Field::Rules { is_exact } => {
                let (size, win, count) = self.value()?;
                let rules = Rules::from_numbers(count, size, win).map_err(LoadError::Rules);
                let rules = rules.map(|rules| if is_exact { rules.exact() } else { rules });
                self.summary.rules = rules.unwrap_or_default();
                (rules.map(Part::Rules), Field::seat(0, count))
            }
            Field::Seat { index, count } => {
                let seat = self.value::<StoredSeat>()?.into();
                // A seat too many has had its objection, with the rules.
                let player = Player::from_index(index.into()).unwrap_or(Player::X);
                (Ok(Part::Seat(player, seat)), Field::seat(index + 1, count))
            }
            Field::Seed => (Ok(Part::Seed(Seed(self.value()?))), Field::MoveCount),
            Field::MoveCount => {
                self.summary.moves = self.value()?;
                // This bounds how much input is read before the checksum decides.
                if self.summary.moves > BoardSize::MAX.area() {
                    return Err(LoadError::Damaged);
                }
                (Ok(Part::MoveCount(self.summary.moves)), Field::a_move(0, self.summary.moves))
            }
            Field::Move { index, count } => {
                let (next, index) = (Field::a_move(index + 1, count), index as usize);
                let cell = self.summary.rules.size().cell_at(self.value()?);
                let number = index.saturating_add(1);
                let off_board = LoadError::IllegalMove { number, cause: MoveError::OffBoard };
                (cell.map(|cell| Part::Move { index, cell }).ok_or(off_board), next)
            }
            Field::Checksum => {
                let checksum = Checksum::of(&self.digest);
                let is_right = Checksum(self.four_bytes()?) == checksum;
                return if is_right { Ok(Field::End(checksum)) } else { Err(LoadError::Damaged) };
            }
            Field::End(_) => return Err(LoadError::TrailingBytes),
        };
        if self.objection.is_none() {
            self.objection = part.and_then(sink).err();
        }
        Ok(next)
    }

    fn four_bytes(&self) -> Result<[u8; 4], LoadError> {
        self.pending.first_chunk().copied().ok_or(LoadError::CutShort)
    }

    fn value<T: DeserializeOwned>(&self) -> Result<T, LoadError> {
        postcard::from_bytes(&self.pending).map_err(|error| match error {
            postcard::Error::DeserializeUnexpectedEnd => LoadError::CutShort,
            _ => LoadError::Damaged,
        })
    }
}

impl Field {
    fn seat(index: u8, count: u8) -> Self {
        if index < count { Self::Seat { index, count } } else { Self::Seed }
    }

    fn a_move(index: u32, count: u32) -> Self {
        if index < count { Self::Move { index, count } } else { Self::Checksum }
    }
}

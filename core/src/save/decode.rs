//! Reads a blob that arrives a byte at a time, and passes on what it holds.

use crc::{Digest, NoTable};
use heapless::Vec;
use serde::de::DeserializeOwned;

use super::error::LoadError;
use super::format::Summary;
use super::format::{CRC, Checksum, MAGIC, MAX_FIELD_BYTES, VERSION, extra};
use crate::cell::Cell;
use crate::name::Name;
use crate::outcome::MoveError;
use crate::player::Player;
use crate::rules::{BoardSize, Rules};
use crate::seat::Seat;
use crate::seed::Seed;
use crate::series::Agreement;

/// A part of a blob, in the order in which they come. None is to be trusted before the checksum.
#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Rules(Rules),
    Seat(Player, Seat),
    Seed(Seed),
    Ties(u32),
    Wins(Player, u32),
    Name(Player, &'a Name),
    /// One of the numbers that the clocks are stored as.
    #[cfg(feature = "clocks")]
    Clocks {
        index: u32,
        number: u32,
    },
    /// How many moves are played. The moves to redo follow them.
    MoveCount(u32),
    Move {
        index: usize,
        cell: Cell,
    },
}

/// Takes the parts of a blob. Once it has refused one, it is given no more of that blob.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Part<'_>) -> Result<(), LoadError>;

/// The field that the next byte belongs to.
#[derive(Clone, Copy)]
enum Field {
    Magic,
    Version,
    Exactness,
    Rules {
        is_exact: bool,
    },
    /// The variant and then the rules, in a save with club rules.
    #[cfg(feature = "club")]
    ClubRules,
    Seat {
        index: u8,
        count: u8,
    },
    Seed,
    Tag,
    Count {
        tag: u32,
    },
    Number {
        tag: u32,
        index: u32,
        count: u32,
    },
    MoveCount,
    Move {
        index: u32,
        count: u32,
    },
    Checksum,
    End(Checksum),
}

/// The sink is passed with each call, so that a paste can span many lines of a dialogue.
#[derive(Clone)]
pub(crate) struct Decoder {
    field: Field,
    pending: Vec<u8, MAX_FIELD_BYTES>,
    digest: Digest<'static, u32, NoTable>,
    has_extras: bool,
    summary: Summary,
    /// The name that is being read, and whose it is.
    name: (Player, Vec<u8, { Name::MAX_BYTES }>),
    /// The first impossible value, or the sink's first error. It is reported only if the checksum
    /// is right, since otherwise damage is the true cause.
    deferred_error: Option<LoadError>,
}

impl Decoder {
    #[inline(never)] // That takes less flash.
    pub(crate) const fn new() -> Self {
        Self {
            field: Field::Magic,
            pending: Vec::new(),
            digest: CRC.digest(),
            has_extras: false,
            summary: Summary::new(Rules::CLASSIC, 0),
            name: (Player::X, Vec::new()),
            deferred_error: None,
        }
    }

    pub(crate) fn push(&mut self, byte: u8, sink: Sink<'_>) -> Result<(), LoadError> {
        if !matches!(self.field, Field::Checksum) {
            self.digest.update(&[byte]);
        }
        self.pending.push(byte).map_err(|_| LoadError::Damaged)?;
        // Most bytes are the first or second of a move's varint. Not parsing those helps a slow chip
        // to keep up with a paste.
        if matches!(self.field, Field::Move { .. }) && byte >= 0x80 && self.pending.len() < 3 {
            return Ok(());
        }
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
    pub(super) fn header(&self) -> Option<Summary> {
        let is_known = matches!(self.field, Field::Move { .. } | Field::Checksum | Field::End(_));
        (is_known && self.deferred_error.is_none()).then_some(self.summary)
    }

    #[inline(never)] // That takes less flash.
    pub(crate) fn finish(&self) -> Result<(Summary, Checksum), LoadError> {
        match (self.field, self.deferred_error) {
            (Field::End(checksum), None) => Ok((self.summary, checksum)),
            (Field::End(_), Some(error)) => Err(error),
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
                    // These two have no extras, and the version itself says whether the game is exact.
                    1 => Ok(Field::Rules { is_exact: false }),
                    2 => Ok(Field::Rules { is_exact: true }),
                    VERSION => Ok(Field::Exactness),
                    #[cfg(feature = "club")]
                    super::format::CLUB_VERSION => Ok(Field::ClubRules),
                    version => Err(LoadError::NewerVersion { version }),
                };
            }
            Field::Exactness => {
                self.has_extras = true;
                return Ok(Field::Rules { is_exact: self.value()? });
            }
            Field::Rules { is_exact } => {
                let (size, win, count) = self.value()?;
                let rules = Rules::from_numbers(count, size, win).map_err(LoadError::Rules);
                let rules = rules.map(|rules| if is_exact { rules.exact() } else { rules });
                self.summary.rules = rules.unwrap_or_default();
                (rules.map(Part::Rules), Field::seat(0, count))
            }
            #[cfg(feature = "club")]
            Field::ClubRules => {
                let (variant, size, win, count) = self.value()?;
                let rules = Rules::from_numbers(count, size, win).map_err(LoadError::Rules);
                let rules = rules.and_then(|it| it.with_variant(variant).ok_or(LoadError::Damaged));
                (self.summary.rules, self.has_extras) = (rules.unwrap_or_default(), true);
                (rules.map(Part::Rules), Field::seat(0, count))
            }
            Field::Seat { index, count } => {
                // A varint, as every number is.
                let number = u8::try_from(self.value::<u32>()?).ok();
                let seat = number.and_then(Seat::from_stored).ok_or(LoadError::Damaged)?;
                // With too many seats, the rules have caused an error already.
                let player = Player::from_index(index.into()).unwrap_or(Player::X);
                (Ok(Part::Seat(player, seat)), Field::seat(index + 1, count))
            }
            Field::Seed => {
                let next = if self.has_extras { Field::Tag } else { Field::MoveCount };
                (Ok(Part::Seed(Seed(self.value()?))), next)
            }
            Field::Tag => {
                let tag = self.value()?;
                return Ok(if tag == extra::END { Field::MoveCount } else { Field::Count { tag } });
            }
            Field::Count { tag } => return Ok(Field::number(tag, 0, self.value()?)),
            Field::Number { tag, index, count } => {
                let number = self.value()?;
                if self.deferred_error.is_none() {
                    let taken = self.take_extra(tag, index, number, index + 1 == count, sink);
                    self.deferred_error = taken.map_or(Some(LoadError::Damaged), Result::err);
                }
                return Ok(Field::number(tag, index + 1, count));
            }
            Field::MoveCount => {
                // The limit bounds how much input is read before the checksum decides.
                let all = Some(self.value()?).filter(|&all| all <= BoardSize::MAX.area());
                let played = all.and_then(|all: u32| all.checked_sub(self.summary.undone));
                self.summary.moves = played.ok_or(LoadError::Damaged)?;
                let next = Field::a_move(0, self.summary.moves + self.summary.undone);
                (Ok(Part::MoveCount(self.summary.moves)), next)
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
        if self.deferred_error.is_none() {
            self.deferred_error = part.and_then(sink).err();
        }
        Ok(next)
    }

    /// `None` for a number that no such extra has.
    fn take_extra(
        &mut self,
        tag: u32,
        index: u32,
        number: u32,
        is_last: bool,
        sink: Sink<'_>,
    ) -> Option<Result<(), LoadError>> {
        let players = self.summary.rules.players();
        let player =
            |index: u32| (index < players.get().into()).then(|| Player::nth(index as usize));
        match (tag, index) {
            (extra::UNDONE, 0) => self.summary.undone = number,
            (extra::SCORE, 0) => return Some(sink(Part::Ties(number))),
            (extra::SCORE, _) => return Some(sink(Part::Wins(player(index - 1)?, number))),
            (extra::AGREEMENT, 0) if number == 0 => self.summary.agreement = Agreement::Tie,
            (extra::AGREEMENT, 0) => {
                self.summary.agreement = Agreement::Resignation(player(number - 1)?)
            }
            (extra::NAME, 0) => self.name = (player(number)?, Vec::new()),
            (extra::NAME, _) => self.name.1.push(number.try_into().ok()?).ok()?,
            // There are three numbers, and one for each move.
            #[cfg(feature = "clocks")]
            (extra::CLOCKS, _) => {
                let is_possible = index < 3 + self.summary.rules.size().area();
                return is_possible.then(|| sink(Part::Clocks { index, number }));
            }
            #[cfg(feature = "club")]
            (extra::OPENING, 0) => {
                self.summary.opening = crate::club::swap2::Opening::from_stored(number)?;
            }
            _ => {}
        }
        if tag == extra::NAME && is_last {
            return Some(sink(Part::Name(
                self.name.0,
                &Name::new(str::from_utf8(&self.name.1).ok()?)?,
            )));
        }
        Some(Ok(()))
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

    fn number(tag: u32, index: u32, count: u32) -> Self {
        if index < count { Self::Number { tag, index, count } } else { Self::Tag }
    }

    fn a_move(index: u32, count: u32) -> Self {
        if index < count { Self::Move { index, count } } else { Self::Checksum }
    }
}

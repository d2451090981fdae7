//! Reads a blob that arrives a byte at a time.

use crc::Digest;
use heapless::Vec;
use serde::de::DeserializeOwned;

use super::error::LoadError;
use super::format::{CRC, MAGIC, MAX_FIELD_BYTES, StoredSeat, VERSION};
use crate::board::Storage;
use crate::game::{Game, MoveError};
use crate::player::Player;
use crate::rules::{BoardSize, Rules};
use crate::seed::Seed;

/// The field that the next byte belongs to.
#[derive(Clone, Copy)]
enum Field {
    Magic,
    Version,
    Rules,
    Seat { index: u8, count: u8 },
    Seed,
    MoveCount,
    Move { index: u32, count: u32 },
    Checksum,
    End,
}

/// Fills a game from a blob. The game is lent with each call, so that a paste can span many
/// lines of a dialogue. It has no moves until [`finish`](Self::finish).
pub(super) struct Decoder {
    field: Field,
    pending: Vec<u8, MAX_FIELD_BYTES>,
    digest: Digest<'static, u32>,
    /// The first thing that no real game has. It waits for the checksum, since damage is the
    /// likelier cause and the more useful message.
    objection: Option<LoadError>,
    /// How many moves wait in the game, to be played once the checksum is known.
    parked: usize,
}

impl Decoder {
    pub(super) const fn new() -> Self {
        Self {
            field: Field::Magic,
            pending: Vec::new(),
            digest: CRC.digest(),
            objection: None,
            parked: 0,
        }
    }

    pub(super) fn push<S: Storage>(
        &mut self,
        bytes: &[u8],
        game: &mut Game<S>,
    ) -> Result<(), LoadError> {
        for &byte in bytes {
            if !matches!(self.field, Field::Checksum) {
                self.digest.update(&[byte]);
            }
            self.pending.push(byte).map_err(|_| LoadError::Damaged)?;
            match self.read_field(game) {
                Ok(next) => {
                    self.field = next;
                    self.pending.clear();
                }
                Err(LoadError::CutShort) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub(super) fn finish<S: Storage>(&self, game: &mut Game<S>) -> Result<(), LoadError> {
        match (self.field, self.objection) {
            (Field::End, None) => (0..self.parked).try_for_each(|index| {
                let played = game.play(game.recorded(index));
                played
                    .map(drop)
                    .map_err(|cause| LoadError::IllegalMove { number: index + 1, cause })
            }),
            (Field::End, Some(objection)) => Err(objection),
            _ => Err(LoadError::CutShort),
        }
    }

    /// Uses the pending bytes and returns the next field, or `CutShort` to wait for more.
    fn read_field<S: Storage>(&mut self, game: &mut Game<S>) -> Result<Field, LoadError> {
        Ok(match self.field {
            Field::Magic if self.value::<[u8; 4]>()? == MAGIC => Field::Version,
            Field::Magic => return Err(LoadError::NotASave),
            Field::Version => match self.value()? {
                0 => return Err(LoadError::Damaged),
                VERSION => Field::Rules,
                version => return Err(LoadError::NewerVersion { version }),
            },
            Field::Rules => {
                let (size, win, count) = self.value()?;
                self.apply(|| {
                    Rules::from_numbers(count, size, win)
                        .map(|rules| game.restart(rules))
                        .map_err(LoadError::Rules)
                });
                Field::seat(0, count)
            }
            Field::Seat { index, count } => {
                let seat = self.value::<StoredSeat>()?.into();
                self.apply(|| {
                    game.set_seat(Player::nth(index.into()), seat).map_err(LoadError::Seats)
                });
                Field::seat(index + 1, count)
            }
            Field::Seed => {
                game.set_seed(Seed(self.value()?));
                Field::MoveCount
            }
            Field::MoveCount => {
                let moves: u32 = self.value()?;
                // This bounds how much input is read before the checksum decides.
                if moves > BoardSize::MAX.area() {
                    return Err(LoadError::Damaged);
                }
                if usize::try_from(moves).map_or(true, |moves| moves > S::CAPACITY) {
                    self.apply(|| Err(LoadError::TooManyMoves { moves, capacity: S::CAPACITY }));
                }
                Field::a_move(0, moves)
            }
            Field::Move { index, count } => {
                let cell = game.rules().size().cell_at(self.value()?);
                let off_board = LoadError::IllegalMove {
                    number: index as usize + 1,
                    cause: MoveError::OffBoard,
                };
                self.apply(|| cell.map(|cell| game.park(index as usize, cell)).ok_or(off_board));
                self.parked = index as usize + 1;
                Field::a_move(index + 1, count)
            }
            Field::Checksum
                if self.value::<[u8; 4]>()? == self.digest.clone().finalize().to_le_bytes() =>
            {
                Field::End
            }
            Field::Checksum => return Err(LoadError::Damaged),
            Field::End => return Err(LoadError::TrailingBytes),
        })
    }

    fn value<T: DeserializeOwned>(&self) -> Result<T, LoadError> {
        postcard::from_bytes(&self.pending).map_err(|error| match error {
            postcard::Error::DeserializeUnexpectedEnd => LoadError::CutShort,
            _ => LoadError::Damaged,
        })
    }

    /// Changes the game, unless an earlier change was refused.
    fn apply(&mut self, change: impl FnOnce() -> Result<(), LoadError>) {
        if self.objection.is_none() {
            self.objection = change().err();
        }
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

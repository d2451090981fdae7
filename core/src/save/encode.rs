//! Writes a blob, a field at a time.

use crc::{Digest, NoTable};
use heapless::Vec;

use super::format::{CRC, Checksum, EXACT_VERSION, MAGIC, MAX_FIELD_BYTES, StoredSeat, VERSION};
use crate::board::Storage;
use crate::game::Game;
use crate::player::Player;

/// The field to be written next.
#[derive(Clone, Copy)]
enum Field {
    Magic,
    /// The version and the rules, a number at a time.
    Opening(usize),
    Seat(usize),
    MoveCount,
    Move(usize),
    End,
}

/// A place in a game's blob. It borrows nothing, so that a reply can keep it between calls.
#[derive(Clone)]
pub(crate) struct Encoder {
    field: Field,
    /// What is left of the latest field, last byte first.
    unsent: Vec<u8, MAX_FIELD_BYTES>,
    digest: Digest<'static, u32, NoTable>,
}

impl Encoder {
    pub(crate) const fn new() -> Self {
        Self { field: Field::Magic, unsent: Vec::new(), digest: CRC.digest() }
    }

    pub(crate) fn next<S: Storage>(&mut self, game: &Game<S>) -> Option<u8> {
        if self.unsent.is_empty() {
            self.field = self.write_field(game);
        }
        self.unsent.pop()
    }

    /// The checksum that the blob ends with, if all of it has been taken.
    pub(crate) fn checksum(&self) -> Option<Checksum> {
        matches!(self.field, Field::End).then(|| Checksum::of(&self.digest))
    }

    fn write_field<S: Storage>(&mut self, game: &Game<S>) -> Field {
        let rules = game.rules();
        let version = if rules.is_exact() { EXACT_VERSION } else { VERSION };
        let opening = [
            version.into(),
            rules.size().get(),
            rules.win_length().get(),
            rules.players().get().into(),
        ];
        let (number, next) = match self.field {
            Field::Magic => {
                self.keep(&MAGIC);
                return Field::Opening(0);
            }
            Field::Opening(3) => (opening[3].into(), Field::Seat(0)),
            Field::Opening(index) => (opening[index].into(), Field::Opening(index + 1)),
            Field::Seat(index) => match Player::from_index(index).and_then(|it| game.seat(it)) {
                Some(seat) => (StoredSeat::from(seat) as u64, Field::Seat(index + 1)),
                None => (game.seed().0, Field::MoveCount),
            },
            Field::MoveCount => (game.move_count() as u64, Field::Move(0)),
            Field::Move(index) if index < game.move_count() => {
                (rules.size().index_of(game.recorded(index)).into(), Field::Move(index + 1))
            }
            Field::Move(_) => {
                self.unsent.extend(Checksum::of(&self.digest).0.into_iter().rev());
                return Field::End;
            }
            Field::End => return Field::End,
        };
        // Postcard writes a small number alike whatever its type, so one type serves them all.
        let mut buffer = [0; MAX_FIELD_BYTES];
        let bytes = postcard::to_slice::<u64>(&number, &mut buffer);
        debug_assert!(bytes.is_ok(), "checked values fit the longest field");
        self.keep(bytes.unwrap_or_default());
        next
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.digest.update(bytes);
        self.unsent.extend(bytes.iter().rev().copied());
    }
}

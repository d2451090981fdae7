//! Writes a blob, a field at a time.

use core::{array, iter};

use crc::Digest;
use serde::Serialize;

use super::format::{CRC, MAGIC, MAX_FIELD_BYTES, StoredSeat, VERSION};
use crate::board::Storage;
use crate::game::Game;

impl<S: Storage> Game<S> {
    /// The game as a blob, made as it is read.
    /// See [`save`](crate::save).
    pub fn to_bytes(&self) -> impl Iterator<Item = u8> {
        let rules = self.rules();
        let opening = field((
            MAGIC,
            VERSION,
            rules.size().get(),
            rules.win_length().get(),
            rules.players().get(),
        ));
        let seats = self.seats().iter().flat_map(|(_, seat)| field(StoredSeat::from(seat)));
        let seed_and_count = field(self.seed().0).chain(field(self.move_count() as u32));
        let moves = self.moves().flat_map(move |cell| field(rules.size().index_of(cell)));
        Checksummed {
            body: opening.chain(seats).chain(seed_and_count).chain(moves),
            digest: Some(CRC.digest()),
            checksum: None,
        }
    }
}

fn field(value: impl Serialize) -> iter::Take<array::IntoIter<u8, MAX_FIELD_BYTES>> {
    let mut bytes = [0; MAX_FIELD_BYTES];
    let length =
        postcard::to_slice(&value, &mut bytes).expect("checked values fit the longest field").len();
    bytes.into_iter().take(length)
}

/// Passes bytes on, and then their checksum.
struct Checksummed<I> {
    body: I,
    digest: Option<Digest<'static, u32>>,
    checksum: Option<array::IntoIter<u8, 4>>,
}

impl<I: Iterator<Item = u8>> Iterator for Checksummed<I> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        if let Some(digest) = &mut self.digest {
            if let Some(byte) = self.body.next() {
                digest.update(&[byte]);
                return Some(byte);
            }
            self.checksum =
                self.digest.take().map(|digest| digest.finalize().to_le_bytes().into_iter());
        }
        self.checksum.as_mut()?.next()
    }
}

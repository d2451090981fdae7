//! Tells saves from other data, and how large one can be, without loading a game.

use super::decode::Decoder;
use super::format::MAGIC;
use super::scanner::{ScanState, Scanner};
use crate::rules::BoardSize;

/// Whether `start`, the first bytes of a file or all of them, is meant as a saved game: a blob,
/// or text in which a [`Loader`](super::Loader) would find a code begin. Only loading shows that it is whole.
pub fn looks_like_save(start: &[u8]) -> bool {
    is_blob(start) || {
        let mut scanner = Scanner::new();
        scanner.push(start, &mut |_| Ok(()));
        scanner.state() != ScanState::Before
    }
}

/// Whether a file whose first four or more bytes are `start` is meant as a blob. Unlike a text
/// with a code in it, a blob holds nothing but its game.
pub fn is_blob(start: &[u8]) -> bool {
    start.starts_with(&MAGIC)
}

/// Whether the bytes that `read` passes on, in pieces of any size, are a whole blob with the right
/// checksum. It needs no room for the game, and so does not play the moves.
pub fn is_whole_blob(read: impl FnOnce(&mut dyn FnMut(&[u8]))) -> bool {
    let (mut decoder, mut is_valid) = (Decoder::new(), true);
    read(&mut |bytes| {
        is_valid =
            is_valid && bytes.iter().all(|&byte| decoder.push(byte, &mut |_| Ok(())).is_ok());
    });
    is_valid && decoder.finish().is_ok()
}

/// The most bytes that the blob of a game with up to `moves` moves can have. A table's
/// names, score and clocks come on top.
pub const fn max_blob_bytes(moves: usize) -> u32 {
    /// Magic, version, rules, 26 seats, seed, the end of the extras, move count and checksum.
    const OVERHEAD: u32 = 4 + 1 + 6 + 26 + 10 + 1 + 3 + 4;
    let most = BoardSize::MAX.area();
    OVERHEAD + 3 * if (moves as u64) < most as u64 { moves as u32 } else { most }
}

//! A game as a postcard blob, and that blob as text.
//!
//! Both are streamed out, by [`Game::to_bytes`] and [`Game::to_code`], and pushed in, through a
//! [`Loader`], so neither needs a buffer. `FORMATS.md` gives the format.
//!
//! ```
//! use tictactoe_core::{Cell, Game, Sparse};
//!
//! let mut game = Game::<Sparse<9>>::default();
//! game.play(Cell::new(2, 2))?;
//!
//! let blob: Vec<u8> = game.to_bytes().collect();
//! assert_eq!(Game::from_bytes(&blob)?, game);
//!
//! let code = game.to_code().to_string();
//! assert_eq!(Game::from_bytes(code.as_bytes())?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod base32;
mod code;
mod decode;
mod encode;
mod error;
mod format;
mod loader;
mod reader;
mod scanner;
mod summary;

pub use error::LoadError;
pub use loader::Loader;

pub(crate) use code::CodeWriter;
pub(crate) use decode::{Decoder, Part, Sink};
pub(crate) use encode::{Contents, Encoder};
pub(crate) use format::Checksum;
pub(crate) use loader::{check_room, empty, fill, play_parked};
pub(crate) use reader::{Found, Reader};
pub(crate) use scanner::{Scanner, Whereabouts};
pub(crate) use summary::Summary;

#[cfg(doc)]
use crate::Game;
use crate::rules::BoardSize;

/// Whether `start`, the first bytes of a file or all of them, is meant as a saved game: a blob,
/// or text in which a [`Loader`] would find a code begin. Only loading shows that it is whole.
pub fn looks_like_save(start: &[u8]) -> bool {
    is_blob(start) || {
        let mut scanner = Scanner::new();
        scanner.push(start, &mut |_| Ok(()));
        scanner.whereabouts() != Whereabouts::Before
    }
}

/// Whether a file whose first four or more bytes are `start` is meant as a blob. Unlike a text
/// with a code in it, a blob holds nothing but its game.
pub fn is_blob(start: &[u8]) -> bool {
    start.starts_with(&format::MAGIC)
}

/// Whether the bytes that `read` passes on, in pieces of any size, are a whole blob with the right
/// checksum. It needs no room for the game, and so does not play the moves.
pub fn is_whole_blob(read: impl FnOnce(&mut dyn FnMut(&[u8]))) -> bool {
    let (mut decoder, mut is_sound) = (Decoder::new(), true);
    read(&mut |bytes| {
        is_sound =
            is_sound && bytes.iter().all(|&byte| decoder.push(byte, &mut |_| Ok(())).is_ok());
    });
    is_sound && decoder.finish().is_ok()
}

/// The most bytes that the blob of a game with up to `moves` moves can have. A table's
/// names and score come on top, and so do two bytes if any level goes by its number.
pub const fn max_blob_bytes(moves: usize) -> u32 {
    /// Magic, version, rules, 26 seats, seed, move count and checksum.
    const OVERHEAD: u32 = 4 + 1 + 5 + 26 + 10 + 3 + 4;
    let most = BoardSize::MAX.area();
    OVERHEAD + 3 * if (moves as u64) < most as u64 { moves as u32 } else { most }
}

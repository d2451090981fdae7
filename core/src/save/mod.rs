//! A game as a postcard blob, and that blob as text.
//!
//! Both are streamed out, by [`Game::to_bytes`] and [`Game::to_code`], and pushed in, through a
//! [`Loader`], so neither needs a buffer. The crate's front page gives the format.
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

pub(crate) mod code;
mod decode;
mod encode;
mod error;
mod format;
mod loader;
mod text_file;

pub use error::LoadError;
pub use loader::Loader;

#[cfg(doc)]
use crate::Game;
use crate::rules::BoardSize;

/// Whether a file whose first 64 or more bytes are `start` is meant as a saved game, in either
/// form. It is a quick test for listing files; only loading one shows that it is whole.
pub fn looks_like_save(start: &[u8]) -> bool {
    let text = start.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(start);
    start.starts_with(&format::MAGIC) || text.trim_ascii_start().starts_with(code::BEGIN.as_bytes())
}

/// The most bytes that the blob of a game with up to `moves` moves can have.
pub const fn max_blob_bytes(moves: usize) -> u32 {
    /// Magic, version, rules, 26 seats, seed, move count and checksum.
    const OVERHEAD: u32 = 4 + 1 + 5 + 26 + 10 + 3 + 4;
    let most = BoardSize::MAX.area();
    OVERHEAD + 3 * if (moves as u64) < most as u64 { moves as u32 } else { most }
}

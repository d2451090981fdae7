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
pub(crate) mod detect;
mod encode;
mod error;
mod format;
mod loader;
mod reader;
mod scanner;

pub use error::LoadError;
pub use loader::Loader;

pub(crate) use code::CodeWriter;
pub(crate) use decode::{Decoder, Part, Sink};
pub(crate) use detect::is_blob;
pub(crate) use encode::{Contents, Encoder};
pub(crate) use format::Checksum;
pub(crate) use format::Summary;
pub(crate) use loader::{check_room, empty, fill, play_staged};
pub(crate) use reader::{Loaded, Reader};
pub(crate) use scanner::{ScanState, Scanner};

#[cfg(doc)]
use crate::Game;

//! What this project's own shells need from the core. It is not public API, and may change in any
//! release.

use crate::dialogue::Question;
pub use crate::dialogue::{Escaped, parse_request};
pub use crate::save::detect::{is_blob, is_whole_blob, looks_like_save, max_blob_bytes};

/// The line that asks for a move.
pub const MOVE_PROMPT: &str = Question::Move.text();

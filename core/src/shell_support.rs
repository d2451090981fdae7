//! What this project's own shells need from the core. It is not public API, and may change in any
//! release.

pub use crate::dialogue::Escaped;
pub use crate::save::detect::{is_blob, is_whole_blob, looks_like_save, max_blob_bytes};

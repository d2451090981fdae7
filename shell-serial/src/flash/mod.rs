//! Saves and a journal on NOR flash. Both survive a power cut at any moment.

mod chip;
mod error;
mod header;
mod journal;
mod saves;
mod size;
mod slots;

pub use error::{FlashError, LayoutError};
pub use journal::FlashJournal;
pub use saves::{FlashSaves, JournaledSaves};
pub use size::{EXTRA_MOVES_FOR_NAMES, journal_bytes_for, slot_bytes_for};

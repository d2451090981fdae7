//! Saves and a journal on NOR flash, which survive a power cut at any moment.

mod chip;
mod draft;
mod error;
mod header;
mod journal;
mod journaled;
mod saves;
mod slots;

pub use error::{FlashError, LayoutError};
pub use journal::journal_bytes_for;
pub use journaled::JournaledSaves;
pub use saves::{FlashSaves, slot_bytes_for};

//! Games as files: those that players save, and those that are kept for them.

pub mod disk;
mod files;
mod journal;
pub mod journal_format;
mod keeper;
mod listing;
mod rescue;
pub mod state;

pub use disk::contents_of;
pub use files::{Files, name_of, path_of};
#[cfg(feature = "network")]
pub use journal::SPARE_BYTES;
pub use keeper::Leaving;
pub use rescue::Rescued;

//! Games as files: those that players save, and those that are kept for them.

mod disk;
mod files;
mod journal;
mod journal_format;
mod keeper;
mod listing;
mod rescue;
mod state;

pub use disk::contents_of;
pub use files::{Files, name_of, path_of};
pub use keeper::Leaving;
pub use rescue::Rescued;

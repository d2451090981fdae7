//! Games as files: those that players save, and those that are kept for them.

pub mod claim;
pub mod disk;
mod files;
mod interrupted;
pub mod journal;
pub mod journal_format;
mod keeper;
mod listing;
mod rescue;
pub mod state;
mod windows_name;

pub use disk::contents_of;
pub use files::{Files, name_of, path_of};
pub use keeper::Leaving;
pub use rescue::Rescued;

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

mod hosted;

pub use disk::FileError;
pub use files::{Files, name_of, path_of};
pub use hosted::{GuestKey, HostedGame, KeyLock, ResumedGame, Store, load_table};
pub use keeper::ExitKind;
pub use rescue::Rescued;

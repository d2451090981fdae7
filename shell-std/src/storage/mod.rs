//! Saved games as files.

mod disk;
mod files;
mod folder;
mod rescue;

pub use files::{Files, path_of};
pub use folder::Folder;
pub use rescue::rescue_and_exit;

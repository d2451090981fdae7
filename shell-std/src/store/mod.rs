//! Games as files: the saves that players name, and the [`Store`], which keeps every game by itself.
//!
//! The store has one file for each game. `docs/files.md` says what is kept when, and
//! `core/FORMATS.md` gives the bytes. Each module here uses only those above it in this table.
//!
//! | Module | Job |
//! |---|---|
//! | `error`, `windows_name` | Why a file cannot be used |
//! | `locked_file` | Locking a file, and writing one atomically |
//! | `entry`, `format` | A stored game's file name, and its contents |
//! | `folders` | Where the store's files are |
//! | `game_file` | Writing the file of one game |
//! | `interrupted` | Finding games to continue, and migrating files that are out of place |
//! | `rescued` | Keeping a game as the program stops |
//! | `save_file`, `listing`, `history` | Saves, and looking through saves and stored games |
//! | `autosave`, `hosted`, `joined` | A local game, a hosted game, and a guest's copy of one |
//! | `keys`, `toml_file`, `skill`, `mistakes` | The other files in the state folder |
//! | `files` | The dialogue's view of all this |

mod autosave;
mod entry;
mod error;
mod files;
mod folders;
mod format;
mod game_file;
mod history;
mod hosted;
mod interrupted;
mod joined;
mod keys;
mod listing;
mod locked_file;
mod mistakes;
mod rescued;
mod reviews;
mod save_file;
mod skill;
mod toml_file;
mod windows_name;

pub use autosave::ExitKind;
pub use error::FileError;
pub use files::{Files, name_of, path_of};
pub use folders::Store;
pub use history::{History, KeptGame};
pub use hosted::{HostedGame, ResumedGame};
pub use joined::JoinedGame;
pub use keys::{GuestKey, KeyLock};
pub use listing::time_ago;
pub use mistakes::{Mistakes, OwnMistake};
pub use rescued::Rescued;
pub use reviews::Reviews;
pub use save_file::{is_record, load};
pub use skill::{AutoLevel, PracticeScore, Skill, Skills};
pub use toml_file::TomlFile;

//! The desktop's network protocol, played in memory. The program has no library, so its files are
//! compiled here too.

#[path = "../../../shell-std/src/store/journal_format.rs"]
pub mod journal_format;
#[path = "../../../shell-std/src/net/protocol/mod.rs"]
pub mod protocol;

mod terminal;
mod world;

pub use terminal::Terminal;
pub use world::{Tally, World};

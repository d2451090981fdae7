#![doc = include_str!("../README.md")]
#![no_std]

mod console;
mod editor;
mod flash;
mod inbox;
mod keys;
mod link;
mod name;
mod shell;

pub use console::Console;
pub use flash::{FlashError, FlashSaves, LayoutError, slot_bytes_for};
pub use link::{Port, PortError};
pub use name::{NameError, PlainName};
pub use shell::Shell;

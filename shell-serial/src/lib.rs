#![doc = include_str!("../README.md")]
#![no_std]
#![warn(missing_debug_implementations, clippy::missing_errors_doc)]

#[cfg(feature = "async")]
mod async_port;
#[cfg(feature = "async")]
mod async_shell;
mod buffers;
mod byte_shell;
mod console;
mod flash;
mod line_editor;
mod name;
mod port;
mod shell;

#[cfg(feature = "async")]
pub use async_port::{AsyncPort, ByKind, listen};
#[cfg(feature = "async")]
pub use async_shell::AsyncShell;
pub use byte_shell::{ByteShell, Step};
pub use console::Console;
pub use flash::{
    EXTRA_MOVES_FOR_NAMES, FlashError, FlashJournal, FlashSaves, JournaledSaves, LayoutError,
    journal_bytes_for, slot_bytes_for,
};
pub use name::{NameError, PlainName};
pub use port::{Port, PortError};
pub use shell::Shell;

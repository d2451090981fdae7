//! The serial shell, on a mock port and a mock flash.

mod flash;
mod typing;

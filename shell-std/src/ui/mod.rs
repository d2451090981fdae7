//! The two ways to show a game on a terminal: line by line, and on the full screen.

pub mod fullscreen;
pub mod lines;
mod palette;
pub mod terminal;

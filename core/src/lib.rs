#![doc = include_str!("../README.md")]
#![no_std]
#![warn(missing_debug_implementations, clippy::missing_errors_doc)]

#[cfg(feature = "alloc")]
extern crate alloc;

// A struct is `repr(C)` to keep its large array last: on a Cortex-M0, a field past one takes more
// code to reach. A small struct is aligned to 4 on ARM so that it is copied by words, not bytes.
mod board;
mod cell;
#[cfg(feature = "clocks")]
mod clock;
mod club;
pub mod coach;
#[cfg(feature = "defmt")]
mod defmt_formats;
pub mod dialogue;
mod draw;
mod features;
#[cfg(feature = "arbitrary")]
mod fuzzing;
mod game;
mod game_forms;
mod name;
pub mod opponent;
mod outcome;
mod padding;
mod player;
mod rules;
pub mod save;
mod seat;
mod seed;
#[cfg(feature = "serde")]
mod serialization;
mod series;
#[doc(hidden)]
pub mod shell_support;
#[cfg(feature = "auto-level")]
mod strength;
pub mod table;
mod zobrist;

#[cfg(feature = "alloc")]
pub use board::Dense;
pub use board::{Inline, LegalMoves, Sparse, Storage};
pub use cell::{Cell, Direction, Line};
#[cfg(feature = "club")]
pub use club::renju::Foul;
pub use draw::{Output, Style};
#[cfg(feature = "arbitrary")]
pub use fuzzing::{arbitrary_command, arbitrary_game, arbitrary_table};
pub use game::Game;
pub use outcome::{MoveError, Outcome};
pub use player::Player;
pub use rules::{BoardSize, PlayerCount, Rules, RulesError, WinLength};
pub use seat::{Level, Seat, SeatError};
pub use seed::Seed;
#[cfg(feature = "auto-level")]
pub use strength::Strength;

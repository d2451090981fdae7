#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod board;
mod cell;
pub mod dialogue;
mod draw;
#[cfg(feature = "arbitrary")]
mod fuzzing;
mod game;
pub mod opponent;
mod player;
mod rules;
pub mod save;
mod seat;
mod seed;

#[cfg(feature = "alloc")]
pub use board::Dense;
pub use board::{Sparse, Storage};
pub use cell::{Cell, Direction, Line};
pub use draw::{Output, Style};
pub use game::{Game, MoveError, Outcome};
pub use player::Player;
pub use rules::{BoardSize, PlayerCount, Rules, RulesError, WinLength};
pub use seat::{Level, Seat, SeatError};
pub use seed::Seed;

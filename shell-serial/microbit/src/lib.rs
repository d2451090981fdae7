//! The drivers that need no serial port, for any firmware on this board.

#![no_std]

pub mod flash;
pub mod random;

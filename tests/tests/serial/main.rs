//! The serial shell, on a mock port and a mock flash.

mod adapters;
mod flash;
mod journal;
mod noise;
mod overrun;
mod storage;
mod typing;

//! What a host and its guests say to each other, and what each does about it. There is no I/O and
//! no clock here, so whole evenings can be played and fuzzed in memory.
//!
//! The host's table is the only truth. Everyone, the host's own terminal too, is a guest of it,
//! who keeps a replica, sends commands and is sent changes.

pub mod guest;
pub mod host;
pub mod message;
mod seating;
mod words;

//! Network games without sockets: the real host, guests, dialogue and store, joined by queues.

mod simulation;
mod terminal;

pub use simulation::{Counts, Simulation};
pub use terminal::Terminal;

//! The time and memory that the desktop gives the computer.

use std::time::{Duration, Instant};

use tictactoe_core::Output;
use tictactoe_core::dialogue::Status;
use tictactoe_core::opponent::Search;

use crate::Dialogue;

/// Keeps a move within a second on a machine too slow or busy to finish the search sooner.
pub const THINKING_TIME: Duration = Duration::from_millis(850);

/// It takes up no real memory until `hard` first searches.
pub fn search_memory() -> Vec<u64> {
    vec![0; Search::AMPLE_WORDS]
}

/// Makes the computer's move, in haste once `is_interrupted`.
pub fn think(
    dialogue: &mut Dialogue,
    output: &mut dyn Output,
    memory: &mut [u64],
    mut is_interrupted: impl FnMut() -> bool,
) -> Status {
    let started = Instant::now();
    let mut should_stop = || started.elapsed() >= THINKING_TIME || is_interrupted();
    dialogue.think(output, &mut Search::new(memory, &mut should_stop))
}

//! What each level promises. Strength in real games is measured by the `matches` example.

mod asking;
mod claims;
mod coach;
mod engine;
mod levels;
mod small_boards;
mod tactics;

use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::{Cell, Game, Level, Storage};

/// The move that `level` makes when it may poll `polls` times, which stands in for a clock.
fn choice_within<S: Storage>(game: &Game<S>, level: Level, mut polls: u32) -> Cell {
    let mut memory =
        vec![0; if level.number() > 5 { tictactoe_core::opponent::Engine::MIN_WORDS } else { 0 }];
    let mut should_stop = || {
        polls = polls.saturating_sub(1);
        polls == 0
    };
    choose(game, level, &mut Search::new(&mut memory, &mut should_stop)).unwrap()
}

fn choice<S: Storage>(game: &Game<S>, level: Level) -> Cell {
    choice_within(game, level, 20)
}

//! Tests of the levels, the engine and the coach. The `matches` example measures their strength.

mod asking;
mod claims;
mod coach;
mod engine;
mod levels;
mod puzzles;
mod reasons;
mod renju;
mod small_boards;
mod tactics;

use tictactoe_core::opponent::{Engine, Search, choose};
use tictactoe_core::{Cell, Game, Level, Storage};

/// The move that `level` makes if it is stopped after `polls` polls. The count replaces a clock.
fn choice_within<S: Storage>(game: &Game<S>, level: Level, mut polls: u32) -> Cell {
    let mut memory = vec![0; if level.number() > 5 { Engine::MIN_WORDS } else { 0 }];
    let mut should_stop = || {
        polls = polls.saturating_sub(1);
        polls == 0
    };
    choose(game, level, &mut Search::new(&mut memory, &mut should_stop)).unwrap()
}

fn choice<S: Storage>(game: &Game<S>, level: Level) -> Cell {
    choice_within(game, level, 20)
}

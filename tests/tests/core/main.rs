//! The rules, the board, the game and its saves, through the public API.

mod against_model;
mod bots;
mod clocks;
mod code;
mod drawing;
mod fuzzing;
mod game;
mod inline;
mod renju;
mod rules;
mod save;
mod serialization;
mod series;

use arbitrary::Unstructured;
use proptest::prelude::*;
use tictactoe_core::{Dense, Game};

/// Games from the core's own `arbitrary` feature.
fn any_game() -> impl Strategy<Value = Game<Dense>> {
    prop::collection::vec(any::<u8>(), 0..600)
        .prop_map(|bytes| Unstructured::new(&bytes).arbitrary().unwrap())
}

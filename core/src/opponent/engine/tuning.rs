//! What the `train` example needs to fit the weights. This is not part of the API.

pub use super::accumulator::{PRODUCT_DIVISOR, UNIT_MAX};
pub use super::network::{HIDDEN_MAX, PRODUCT_ONE, SCORE_ONE};
pub use super::pattern::{FEATURES, ROUGH_FEATURES};
pub use super::weights::{
    DISTANCES, HIDDEN, POOLED, UNIT_ONE, UNITS, VALUE_HIDDEN, WEIGHT_ONE, Weights,
};

use super::arena::Arena;
use super::network::{faces_fork, nearness};
use super::pattern::{LineKey, Patterns, Threat, halves, rough_feature};
use super::{Engine, Limits, tactics};
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::opponent::snapshot::DynGame;
use crate::rules::Rules;

/// The network's inputs for a free cell that has a mark within reach.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// Which cell it is.
    pub cell: Cell,
    /// The feature of each line, for the mover and for the other side.
    pub features: [[u16; 2]; 4],
    /// Its distance from the move before last, and from the last.
    pub nearness: [u8; 2],
    /// Whether the search would list it as a move.
    pub is_candidate: bool,
}

/// For each fine feature, the rough feature that includes it.
pub fn rough_features() -> [usize; FEATURES - ROUGH_FEATURES] {
    const KEYS: u16 = 1 << 10;
    let (mut rough, mut words) = ([0; FEATURES - ROUGH_FEATURES], [0; KEYS as usize]);
    let Ok(rules) = Rules::from_numbers(2, 15, 5) else { return rough };
    let patterns = Patterns::new(rules, &mut Arena(&mut words), false);
    for key in 0..KEYS {
        let pattern = patterns.of(0, LineKey(key));
        if let Some(fine) = pattern.feature().checked_sub(ROUGH_FEATURES) {
            rough[fine] = rough_feature(pattern.shape(), halves(key, patterns.reach)).into();
        }
    }
    rough
}

/// Reads a weights file.
///
/// # Errors
/// If it is not of the right length.
pub fn read_weights(bytes: &[u8]) -> Result<Weights, &'static str> {
    let is_whole = bytes.len() == include_bytes!("weights.bin").len();
    is_whole
        .then(|| Weights::from_bytes(bytes))
        .ok_or("this is not a weights file for this network")
}

/// `engine`, with other weights for its network.
pub fn with_weights<'a>(engine: Engine<'a>, weights: &'a Weights) -> Engine<'a> {
    Engine { weights, ..engine }
}

/// Visits the network's inputs for a two-player game, and returns whether the mover faces a fork.
/// `None` if the search never asks the network about such a position.
pub fn inputs<S: Storage>(
    engine: &mut Engine<'_>,
    game: &Game<S>,
    mut visit: impl FnMut(Input),
) -> Option<bool> {
    let dyn_game: &dyn DynGame = Some(game).filter(|game| !game.is_over())?;
    dyn_game.with_snapshot(game.seed(), |snapshot| {
        let mut limits = Limits::positions(0);
        let position = engine.searcher(snapshot, &mut limits).0.position;
        let sides = [position.mover, position.mover.other()];
        if tactics::static_result(&position).is_some() || position.has(sides[1], Threat::Win) {
            return None;
        }
        let defences = tactics::defences(&position);
        for square in position.region.squares().filter(|&square| position.is_free(square)) {
            let lines = [0, 1, 2, 3]
                .map(|direction| sides.map(|side| position.pattern(side, square, direction)));
            if lines.as_flattened().iter().any(|pattern| pattern.sees_mark()) {
                visit(Input {
                    cell: position.region.cell_of(square),
                    features: lines.map(|line| line.map(|pattern| pattern.feature() as u16)),
                    nearness: position
                        .latest_moves()
                        .map(|earlier| nearness(square, earlier) as u8),
                    is_candidate: !faces_fork(&position) || defences.contains(square),
                });
            }
        }
        Some(faces_fork(&position))
    })
}

//! What the program that fits the weights needs. It is no part of the API.

pub use super::network::{HIDDEN_MAX, SCORE_ONE, SUM_DIVISOR, UNIT_ONE};
pub use super::shape::FEATURES;
pub use super::weights::{DISTANCES, HIDDEN, LANES, UNITS, WEIGHT_ONE, Weights};

use super::network::{faces_fork, nearness};
use super::threat::Threat;
use super::{Engine, Limits, tactics};
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::opponent::record::Record;

/// All that the network is told of a free cell with a mark in sight.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// The cell.
    pub cell: Cell,
    /// The feature of each line, for the mover and for the other side.
    pub features: [[u16; 2]; 4],
    /// Its distance from the move before last, and from the last.
    pub nearness: [u8; 2],
    /// Whether the search would list it as a move.
    pub is_candidate: bool,
}

/// Reads a weights file.
///
/// # Errors
/// If it is not of the right length.
pub fn read_weights(bytes: &[u8]) -> Result<Weights, &'static str> {
    let is_whole = bytes.len() == super::weights::FILE.len();
    is_whole
        .then(|| Weights::from_bytes(bytes))
        .ok_or("this is not a weights file for this network")
}

/// `engine`, judging by other weights.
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
    let record: &dyn Record = Some(game).filter(|game| !game.is_over())?;
    record.view(|scene| {
        let mut limits = Limits::positions(0);
        let position = engine.searcher(scene, &mut limits).0.position;
        let sides = [position.mover, position.mover.other()];
        if tactics::settled(&position).is_some() || position.has(sides[1], Threat::Win) {
            return None;
        }
        let defences = tactics::defences(&position);
        for spot in position.frame.spots().filter(|&spot| position.is_free(spot)) {
            let lines = [0, 1, 2, 3]
                .map(|direction| sides.map(|side| position.pattern(side, spot, direction)));
            if lines.as_flattened().iter().any(|pattern| pattern.sees_mark()) {
                visit(Input {
                    cell: position.frame.cell_of(spot),
                    features: lines.map(|line| line.map(|pattern| pattern.feature() as u16)),
                    nearness: position.latest_moves().map(|earlier| nearness(spot, earlier) as u8),
                    is_candidate: !faces_fork(&position)
                        || defences.iter().any(|defence| defence == spot),
                });
            }
        }
        Some(faces_fork(&position))
    })
}

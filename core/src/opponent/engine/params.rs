//! The search's tunable parameters. To judge a change, play a match: see `tests/examples`.

use super::score::{Depth, PLY, Score};

/// Iterative deepening: how much deeper each iteration goes.
pub(super) const DEPTH_PER_ITERATION: Depth = 122;
/// Aspiration window: its first margin on each side of the last iteration's score.
pub(super) const ASPIRATION: Score = 84;
/// Defence extension: how far past the horizon a side that faces a fork is still searched.
pub(super) const DEFENCE_EXTENSION: Depth = 146;

/// The bonus to the evaluation for being the side to move.
pub(super) const TEMPO: Score = 48;

/// Razoring: a node this far below alpha, plus more for each ply left, gets only a VCF search.
pub(super) const RAZORING: Score = 195;
pub(super) const RAZORING_PER_PLY: Score = 215;
/// Reverse futility pruning: a node this far above beta, plus more for each ply left, is cut off.
pub(super) const REVERSE_FUTILITY: Score = 47;
pub(super) const REVERSE_FUTILITY_PER_PLY: Score = 76;
pub(super) const REVERSE_FUTILITY_FACING_FORK: Score = 360;

/// The depth that a move costs, and what it costs instead when the mover faces a fork.
pub(super) const MOVE_COST: Depth = 30;
pub(super) const DEFENCE_COST: Depth = 14;
/// Four extension: the depth added for making a four, unless the mover faces a fork.
pub(super) const FOUR_EXTENSION: Depth = 45;
/// The extra depth that a move costs, for each unit of the policy's uncertainty.
pub(super) const UNCERTAINTY_COST: Depth = 29;
/// Late move reduction, for each factor of e by which a move is less likely than the best.
pub(super) const POLICY_REDUCTION: Depth = 42;
/// Late move reduction, for each factor of e in a move's rank, plus more for each eight plies left.
pub(super) const RANK_REDUCTION: Depth = 39;
pub(super) const DEEP_RANK_REDUCTION: Depth = 17;
/// The share of the reduction, out of [`SCALE`], that applies on the principal variation.
pub(super) const PV_REDUCTION_SHARE: i32 = 43;
pub(super) const SCALE: i32 = 64;
/// A move that was reduced by no more than this is not searched again at full depth.
pub(super) const SLIGHT_REDUCTION: Depth = 51;

/// Late move pruning: a move with more reduction than this, plus more for each ply left, is tried
/// only if all the earlier moves lose.
pub(super) const LATE_MOVE_PRUNING: Depth = 77;
pub(super) const LATE_MOVE_PRUNING_PER_PLY: Depth = 46;
/// Added to that limit for each [`SCALE`] by which the evaluation is above beta. Below beta it is
/// subtracted.
pub(super) const LATE_MOVE_PRUNING_PER_MARGIN: Depth = 18;
/// The most by which the evaluation counts as above or below beta.
pub(super) const MAX_EVAL_MARGIN: Score = 600;
/// Policy pruning: a move whose policy is this far below the best, plus more for each ply left, is
/// never generated.
pub(super) const POLICY_PRUNING: i32 = 232;
pub(super) const POLICY_PRUNING_PER_PLY: i32 = 61;
/// How much further below the best a move may be before its nearness and history are added.
pub(super) const POLICY_PRUNING_SLACK: i32 = 71;
/// Added to the policy of the killer move: the last to cause a cutoff at the same ply.
pub(super) const KILLER_BONUS: i32 = 32;
/// Added to the policy of the countermove: the last to refute the move just played.
pub(super) const COUNTERMOVE_BONUS: i32 = 40;
/// The most that a move's history adds to its policy, or takes from it.
pub(super) const HISTORY_BONUS: i32 = 132;
/// How far one result moves that history, out of 8,192, for each ply that was left.
pub(super) const HISTORY_PER_PLY: i32 = 265;
/// Internal iterative reduction: a node with no move in the transposition table is searched this
/// much less deep.
pub(super) const NO_TT_MOVE_REDUCTION: Depth = 25;

/// Below this depth, scores swing too much for an aspiration window.
pub(super) const ASPIRATION_DEPTH: Depth = 4 * PLY;

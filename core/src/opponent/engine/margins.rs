//! How boldly the search cuts corners. To judge a change, play a match: see `tests/examples`.

use super::score::{Depth, PLY, Score};

/// How much deeper each pass over the root goes.
pub(super) const DEEPENING: Depth = 122;
/// How far from the last pass's score the next one is first looked for.
pub(super) const ASPIRATION: Score = 84;
/// How far past the horizon a side that faces a fork is still searched.
pub(super) const DEFENCE_EXTENSION: Depth = 146;

/// What having the move adds to an estimate.
pub(super) const TEMPO: Score = 48;

/// A side this far below alpha, and more for each ply left, is searched only for a VCF.
pub(super) const RAZORING: Score = 195;
pub(super) const RAZORING_PER_PLY: Score = 215;
/// A side this far above beta, and more for each ply left, is not searched at all.
pub(super) const REVERSE_FUTILITY: Score = 47;
pub(super) const REVERSE_FUTILITY_PER_PLY: Score = 76;
pub(super) const REVERSE_FUTILITY_FACING_FORK: Score = 360;

/// The depth that any move costs, and one that faces a fork.
pub(super) const MOVE_COST: Depth = 30;
pub(super) const DEFENCE_COST: Depth = 14;
/// What a four gets back, unless it only puts off a fork.
pub(super) const FOUR_REFUND: Depth = 45;
/// What a move costs besides, for each factor of e by which the likeliest move is less than sure.
pub(super) const DOUBT_COST: Depth = 29;
/// The reduction for each factor of e by which a move is less likely than the likeliest.
pub(super) const GAP_REDUCTION: Depth = 42;
/// The reduction for each factor of e in a move's rank, and more for each eight plies left.
pub(super) const RANK_REDUCTION: Depth = 39;
pub(super) const DEEP_RANK_REDUCTION: Depth = 17;
/// The share of the reduction, out of [`WHOLE`], on the principal variation.
pub(super) const PRINCIPAL_SHARE: i32 = 43;
pub(super) const WHOLE: i32 = 64;
/// A move that was reduced by no more than this is not searched again in full.
pub(super) const SLIGHT_REDUCTION: Depth = 51;

/// A move with more reduction than this, and more for each ply left, is tried only if the rest lose.
pub(super) const PRUNING: Depth = 77;
pub(super) const PRUNING_PER_PLY: Depth = 46;
/// And more for each [`WHOLE`] by which the estimate is above beta, or less if it is below.
pub(super) const PRUNING_PER_LEAD: Depth = 18;
/// A larger lead than this, either way, counts for no more.
pub(super) const MOST_LEAD: Score = 600;
/// A move whose policy is this far below the best, and more for each ply left, is never tried.
pub(super) const LISTED_GAP: i32 = 232;
pub(super) const LISTED_GAP_PER_PLY: i32 = 61;
/// How much of its gap a move is hoped to make up by its nearness to the play and its history.
pub(super) const GAP_SLACK: i32 = 71;
/// Added to the policy of the move that last refuted another at the same ply.
pub(super) const KILLER_BONUS: i32 = 32;
/// And to that of the one that last refuted the same move.
pub(super) const REPLY_BONUS: i32 = 40;
/// The most that a move's history adds to its policy, or takes from it.
pub(super) const HISTORY_BONUS: i32 = 132;
/// How far one result moves that history, out of 8,192, for each ply that was left.
pub(super) const HISTORY_PER_PLY: i32 = 265;
/// A position that has no best move from an earlier search is searched this much less deep.
pub(super) const NOVELTY_REDUCTION: Depth = 25;

/// Scores swing too much before this depth to be worth guessing.
pub(super) const ASPIRATION_DEPTH: Depth = 4 * PLY;

//! How boldly the search cuts corners. To judge a change, play a match: see `tests/examples`.

use super::score::{Depth, PLY, Score};

/// How much deeper each pass over the root goes.
pub(super) const DEEPENING: Depth = 94;
/// How far from the last pass's score the next one is first looked for.
pub(super) const ASPIRATION: Score = 80;
/// How far past the horizon a side that faces a fork is still searched.
pub(super) const DEFENCE_EXTENSION: Depth = 114;

/// A side this far below alpha, and more for each ply left, is searched only for a VCF.
pub(super) const RAZORING: Score = 170;
pub(super) const RAZORING_PER_PLY: Score = 200;
/// A side this far above beta, and more for each ply left, is not searched at all.
pub(super) const REVERSE_FUTILITY: Score = 50;
pub(super) const REVERSE_FUTILITY_PER_PLY: Score = 125;
pub(super) const REVERSE_FUTILITY_FACING_FORK: Score = 250;

/// The depth that any move costs.
pub(super) const MOVE_COST: Depth = 25;
/// What it costs besides, for each factor of e by which the likeliest move is less than sure.
pub(super) const DOUBT_COST: Depth = 32;
/// The reduction for each factor of e by which a move is less likely than the likeliest.
pub(super) const GAP_REDUCTION: Depth = 60;
/// The reduction for each factor of e in a move's rank, and more for each eight plies left.
pub(super) const RANK_REDUCTION: Depth = 34;
pub(super) const DEEP_RANK_REDUCTION: Depth = 16;
/// The share of the reduction, out of [`WHOLE`], on the principal variation and facing a fork.
pub(super) const PRINCIPAL_SHARE: i32 = 44;
pub(super) const DEFENCE_SHARE: i32 = 58;
pub(super) const WHOLE: i32 = 64;
/// A move that was reduced by no more than this is not searched again in full.
pub(super) const SLIGHT_REDUCTION: Depth = 38;

/// A move is left out if its reduction would take it this far past the horizon.
pub(super) const PRUNING_DEPTH: Depth = 60;
/// And this much further, while every move so far loses.
pub(super) const DESPERATION: Depth = 118;
/// Added to the policy of the move that last refuted another at the same ply.
pub(super) const KILLER_BONUS: i32 = 54;
/// And to that of the one that last refuted the same move.
pub(super) const REPLY_BONUS: i32 = 40;
/// The most that a move's history adds to its policy, or takes from it.
pub(super) const HISTORY_BONUS: i32 = 128;
/// How far one result moves that history, out of 8,192, for each ply that was left.
pub(super) const HISTORY_PER_PLY: i32 = 300;
/// A position that has no best move from an earlier search is searched this much less deep.
pub(super) const NOVELTY_REDUCTION: Depth = 24;

/// Scores swing too much before this depth to be worth guessing.
pub(super) const ASPIRATION_DEPTH: Depth = 4 * PLY;

//! Scores, depths and search windows.

/// For the side to move. A win scores [`WON`] less the plies from the root to its last mark.
pub(super) type Score = i32;
pub(super) const WON: Score = 30_000;
/// A score beyond this, either way, is proven: no move that could have changed it was left out.
pub(super) const DECIDED: Score = WON - 1_000;
/// The score of a win that is not proven, because the defender's least likely moves were pruned.
pub(super) const LIKELY_WON: Score = 10_000;
pub(super) const TIED: Score = 0;

/// An alpha-beta window. A search needs exact scores only strictly between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub(super) struct ScoreWindow {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl ScoreWindow {
    pub(super) fn around(guess: Score, margin: Score) -> Self {
        Self { alpha: (guess - margin).max(-WON), beta: (guess + margin).min(WON) }
    }

    /// As the other side sees it.
    pub(super) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    pub(super) fn contains(self, score: Score) -> bool {
        self.alpha < score && score < self.beta
    }

    pub(super) fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }
}

/// The remaining depth, in fractions of a [`PLY`].
pub(super) type Depth = i32;
/// About what a likely move costs.
pub(super) const PLY: Depth = 64;
pub(super) const MAX_DEPTH: Depth = 60 * PLY;
/// A depth that follows every line to the end of the game, so that the score is exact.
pub(super) const SOLVE_DEPTH: Depth = 63 * PLY;

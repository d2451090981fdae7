//! How good a position is, and how deep a search goes.

/// For the side to move. A win scores [`WON`] less the plies from the root to its last mark.
pub(super) type Score = i32;
pub(super) const WON: Score = 30_000;
/// A score beyond this, either way, is proven: no move that could have changed it was left out.
pub(super) const DECIDED: Score = WON - 1_000;
/// What a win scores if the defender's least likely moves were not tried.
pub(super) const ALL_BUT_WON: Score = 10_000;
pub(super) const TIED: Score = 0;

/// A search need only tell apart the scores that lie strictly between these.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) fn around(guess: Score, margin: Score) -> Self {
        Self { alpha: (guess - margin).max(-WON), beta: (guess + margin).min(WON) }
    }

    /// As the other side sees it.
    pub(super) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    pub(super) fn holds(self, score: Score) -> bool {
        self.alpha < score && score < self.beta
    }

    pub(super) fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }
}

/// How much more is to be searched.
pub(super) type Depth = i32;
/// About what a likely move costs.
pub(super) const PLY: Depth = 64;
pub(super) const MAX_DEPTH: Depth = 60 * PLY;
/// Every line is followed to the end of the game, so that the score is exact.
pub(super) const ENDLESS: Depth = 63 * PLY;

//! `why`: the best move with the reason for it, and the next best.

use core::cmp::Reverse;
use core::fmt;

use heapless::Vec;

use super::outlook::Outlook;
use super::reason::Reason;
use super::searches::Coach;
use super::shape::Shapes;
use crate::cell::Cell;
use crate::opponent::{Assessment, Prospect, Snapshot, SuggestOptions, Suggestion};
use crate::player::Player;

const MAX_ALTERNATIVES: usize = 2;

/// The answer to `why`. It displays as its first line, which starts `Try 2 3: `.
#[derive(Clone, Debug)]
pub struct Advice {
    suggestion: Suggestion,
    reason: Reason,
    next: Player,
    alternatives: Vec<(Reason, Prospect), MAX_ALTERNATIVES>,
}

impl Advice {
    pub(super) fn new(coach: &mut Coach<'_>, snapshot: &Snapshot<'_>) -> Option<Self> {
        let suggestion = coach.search(snapshot, SuggestOptions::BEST_LINE)?;
        let best = Assessment { best: suggestion.cell, prospect: suggestion.prospect };
        let mut excluded = Vec::<Cell, { MAX_ALTERNATIVES + 1 }>::from_array([best.best]);
        let mut alternatives = Vec::new();
        while !excluded.is_full()
            && let Some(Suggestion { cell, .. }) =
                coach.search(snapshot, SuggestOptions { excluded: &excluded, wants_line: false })
        {
            let prospect = coach.search_other_move(snapshot, cell, best, false)?.prospect;
            excluded.extend([cell]);
            // A move that is proven to lose, or to give up a win, is no alternative.
            if !matches!(prospect, Prospect::Loss { .. })
                && matches!(prospect, Prospect::Win { .. })
                    == matches!(best.prospect, Prospect::Win { .. })
            {
                alternatives.extend([(coach.reason_for(snapshot, cell), prospect)]);
            }
        }
        if !alternatives.is_sorted_by_key(|(_, prospect)| Reverse(prospect.percent())) {
            alternatives.reverse();
        }
        let next = snapshot.rules.players().after(snapshot.mover);
        Some(Self { reason: coach.reason_for(snapshot, best.best), suggestion, next, alternatives })
    }

    /// The move, its prospect and its line.
    pub const fn suggestion(&self) -> &Suggestion {
        &self.suggestion
    }

    /// The shapes that the reason names.
    pub const fn shapes(&self) -> Shapes {
        self.reason.shapes()
    }

    /// Up to two next best moves, each of which displays as a line that starts `Or 5 6: `.
    pub fn alternatives(&self) -> impl Iterator<Item = impl fmt::Display> {
        self.alternatives.iter().map(|&(reason, prospect)| {
            fmt::from_fn(move |f| {
                write!(f, "Or {}: it {reason}", reason.cell)?;
                match prospect {
                    Prospect::Win { moves } => write!(f, ", and wins in {moves} moves."),
                    Prospect::Tie => f.write_str(", and keeps the tie."),
                    Prospect::About(chances) => write!(f, " (about {chances})."),
                    _ => f.write_str(", and looks about as good."),
                }
            })
        })
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { suggestion: Suggestion { cell, prospect, .. }, reason, next, .. } = *self;
        let outlook = Outlook { player: reason.player, next, prospect };
        write!(f, "Try {cell}: it {reason}.{}", outlook.as_sentence())
    }
}

impl Suggestion {
    /// Displays as `Line: 2 3, 4 5.` It is `None` if no move is expected after the first.
    pub fn line_text(&self) -> Option<impl fmt::Display> {
        (self.line().len() > 1).then_some(fmt::from_fn(|f| {
            for (index, cell) in self.line().iter().enumerate() {
                write!(f, "{} {cell}", if index == 0 { "Line:" } else { "," })?;
            }
            f.write_str(".")
        }))
    }
}

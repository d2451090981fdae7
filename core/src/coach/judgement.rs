//! `why 7 7`: what a player's own idea would lead to.

use core::fmt::{self, Display};

use super::outlook::{Outlook, Reply};
use super::reason::Reason;
use super::searches::Coach;
use super::shape::Shapes;
use crate::cell::Cell;
use crate::opponent::{Prospect, Snapshot, SuggestOptions, Suggestion};
use crate::player::Player;

/// A move that costs no more than this many points of its player's chances is a good one.
const TOLERANCE: i16 = 5;

/// The answer to `why 7 7`. It displays as its first line, which starts `At 7 7: `. That line never
/// names the best move, so that a player can go on looking for it.
#[derive(Clone, Debug)]
pub struct Judgement {
    suggestion: Suggestion,
    reason: Reason,
    reply: Option<Reply>,
    next: Player,
    is_best: bool,
    /// What the best move leads to.
    best: Prospect,
}

impl Judgement {
    pub(super) fn new(coach: &mut Coach<'_>, snapshot: &Snapshot<'_>, cell: Cell) -> Option<Self> {
        let best = coach.assess(snapshot)?;
        let is_best = cell == best.best;
        let suggestion = if is_best {
            coach.search(snapshot, SuggestOptions::BEST_LINE)
        } else {
            coach.search_other_move(snapshot, cell, best, true)
        }?;
        let reply = suggestion.line().get(1).map(|&reply| coach.reply(snapshot, cell, reply));
        let reason = coach.reason_for(snapshot, cell);
        let next = snapshot.rules.players().after(snapshot.mover);
        Some(Self { suggestion, reason, reply, next, is_best, best: best.prospect })
    }

    /// The move, its prospect, and its line, which goes on with the best reply.
    pub const fn suggestion(&self) -> &Suggestion {
        &self.suggestion
    }

    /// The shapes that it names.
    pub fn shapes(&self) -> Shapes {
        let mut shapes = self.reason.shapes();
        shapes.shapes[2] =
            self.reply.filter(|_| !self.is_good()).and_then(|reply| reply.reason.made());
        shapes
    }

    /// Whether the move is the best, or is known to come within 5 points of its chances.
    pub fn is_good(&self) -> bool {
        let prospect = self.suggestion.prospect;
        self.is_best
            || prospect != Prospect::Unknown
                && self.best.percent() - prospect.percent() <= TOLERANCE
                && is_loss(prospect) == is_loss(self.best)
    }

    /// Displays as what the move does and what comes of it: `it makes a four. O can block at…`.
    pub fn consequence(&self) -> impl Display {
        let outlook = self.outlook(self.suggestion.prospect);
        fmt::from_fn(move |f| {
            write!(f, "it {}.", self.reason)?;
            match self.reply.filter(|_| !self.is_good()) {
                Some(reply) => reply.as_sentence(outlook).fmt(f),
                None => outlook.as_sentence().fmt(f),
            }
        })
    }

    fn outlook(&self, prospect: Prospect) -> Outlook {
        Outlook { player: self.reason.player, next: self.next, prospect }
    }
}

impl Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "At {}: {}", self.suggestion.cell, self.consequence())?;
        match (self.suggestion.prospect, self.best) {
            (Prospect::Win { moves: 1 }, _) | (_, Prospect::Unknown) => Ok(()),
            _ if self.is_best => f.write_str(" It is the best move."),
            (own, best) if own.percent() >= best.percent() => f.write_str(" It is as good as any."),
            (_, best) => write!(f, " With the best move, {}.", self.outlook(best)),
        }
    }
}

const fn is_loss(prospect: Prospect) -> bool {
    matches!(prospect, Prospect::Loss { .. })
}

//! A mistake that a review lists, and its line of text.

use core::fmt::{self, Display};

use super::outlook::{Outlook, Reply};
use super::reason::Reason;
use super::searches::Coach;
use crate::cell::Cell;
use crate::opponent::{Prospect, Snapshot, ThreatScanner};
use crate::player::Player;
use crate::rules::PlayerCount;

/// What kind of mistake a move was. It displays as `missed a win` and so on, which does not give the
/// better move away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Fault {
    /// Its player could have forced a win.
    MissedWin,
    /// It left a threat that was on the board unanswered.
    MissedThreat,
    /// It let the next player force a win.
    AllowedWin,
    /// It lowered its player's chances.
    Weak,
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MissedWin => "missed a win",
            Self::MissedThreat => "missed a threat",
            Self::AllowedWin => "allowed a win",
            Self::Weak => "a weak move",
        })
    }
}

/// A move that was played, beside the best one.
#[derive(Clone, Copy)]
pub(super) struct Comparison {
    pub(super) played: Cell,
    pub(super) better: Cell,
    /// The best reply to the move that was played, if that is known.
    pub(super) reply: Option<Cell>,
    /// What the player could expect after the move that they played.
    pub(super) if_played: Prospect,
    /// What they could expect after the better move.
    pub(super) if_better: Prospect,
}

impl Comparison {
    fn missed_win_or_block(scanner: &mut ThreatScanner<'_>, played: Cell) -> Option<Self> {
        let (player, players) = (scanner.snapshot().mover, scanner.snapshot().rules.players());
        let (next, lines) = (players.after(player), scanner.lines_through(played));
        let (has_won, has_blocked) = (lines.wins(player), lines.wins(next));
        let new_threats = lines.threats(player).count();
        let [wins, threats] = [player, next].map(|player| scanner.winning_cells(player));
        let reply = threats.iter().copied().find(|&cell| cell != played);
        let if_played = reply.map_or(Prospect::Unknown, |_| Prospect::Loss { moves: 1 });
        let (better, if_better) = match (&wins[..], &threats[..]) {
            _ if has_won => return None,
            // A slower forced win is no mistake.
            ([_, ..], _)
                if players == PlayerCount::TWO
                    && reply.is_none()
                    && wins.len() + new_threats > 1 =>
            {
                return None;
            }
            (&[win, ..], _) => (win, Prospect::Win { moves: 1 }),
            (_, &[block]) if player == Player::X && scanner.forbids_x(block, None) => return None,
            (_, &[block]) if !has_blocked => (block, Prospect::Unknown),
            _ => return None,
        };
        Some(Self { played, better, reply, if_played, if_better })
    }

    /// How many points of their chances the move cost its player.
    pub(super) fn cost(&self) -> i16 {
        self.if_better.percent() - self.if_played.percent()
    }
}

/// A [`Comparison`], with the shapes that explain it.
#[derive(Clone, Copy)]
pub(super) struct Mistake {
    /// The move's index, counting from 0.
    pub(super) index: usize,
    next: Player,
    comparison: Comparison,
    better: Reason,
    reply: Option<Reply>,
}

impl Mistake {
    /// `snapshot` is the position before the move.
    pub(super) fn new(
        coach: &mut Coach<'_>,
        snapshot: &Snapshot<'_>,
        comparison: Comparison,
    ) -> Self {
        Self {
            index: snapshot.mark_count,
            next: snapshot.rules.players().after(snapshot.mover),
            comparison,
            better: coach.reason_for(snapshot, comparison.better),
            reply: comparison.reply.map(|cell| coach.reply(snapshot, comparison.played, cell)),
        }
    }

    /// The mistake, if `played` missed a win in one move or the block of one. It needs no search, and
    /// works under any rules.
    pub(super) fn by_scan(scanner: &mut ThreatScanner<'_>, played: Cell) -> Option<Self> {
        let (comparison, snapshot) =
            (Comparison::missed_win_or_block(scanner, played)?, scanner.snapshot());
        let next = snapshot.rules.players().after(snapshot.mover);
        let reply = comparison.reply.map(|cell| Reply {
            reason: Reason::of_win(&scanner.lines_through(cell), next),
            was_threatened: true,
        });
        let better = Reason::new(scanner, comparison.better);
        Some(Self { index: snapshot.mark_count, next, comparison, better, reply })
    }

    pub(super) fn fault(&self) -> Fault {
        match (self.comparison.if_better, self.comparison.if_played) {
            (Prospect::Win { .. }, _) => Fault::MissedWin,
            _ if self.reply.is_some_and(|reply| reply.was_threatened) => Fault::MissedThreat,
            (_, Prospect::Loss { .. }) => Fault::AllowedWin,
            _ => Fault::Weak,
        }
    }

    fn write_headline(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (next, length) = (self.next, self.better.win_length);
        let threat = self.reply.and_then(|reply| reply.reason.made()).map(|shape| shape.kind);
        match (self.fault(), threat.and_then(|kind| kind.made_from(length))) {
            (Fault::MissedThreat, Some(threat)) => write!(f, "did not block {next}'s {threat}."),
            (Fault::AllowedWin, _) => write!(f, "gave {next} a way to win."),
            (fault, _) => write!(f, "{fault}."),
        }
    }
}

impl Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Comparison { played, better, if_played, if_better, .. } = self.comparison;
        let (player, next) = (self.better.player, self.next);
        let outlook = |prospect| Outlook { player, next, prospect };
        write!(f, "Move {} ({player} {played}): ", self.index + 1)?;
        self.write_headline(f)?;
        if let Some(reply) = self.reply {
            reply.as_sentence(outlook(if_played)).fmt(f)?;
        }
        write!(f, " Better was {better}{}.", self.better.as_clause())?;
        if if_better == Prospect::Unknown {
            Ok(())
        } else {
            outlook(if_better).as_sentence().fmt(f)
        }
    }
}

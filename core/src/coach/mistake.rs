//! A mistake that a review lists, and its line of text.

use core::fmt;

use super::advice::MoveCount;
use crate::cell::Cell;
use crate::opponent::{Prospect, Snapshot, ThreatScanner};
use crate::player::Player;
use crate::rules::PlayerCount;

#[derive(Clone, Copy)]
pub(super) struct Mistake {
    /// The move's index, counting from 0.
    pub(super) index: usize,
    pub(super) player: Player,
    pub(super) next: Player,
    pub(super) played: Cell,
    pub(super) better: Cell,
    /// What the player could expect after the better move.
    pub(super) if_better: Prospect,
    /// What they could expect after the move that they played.
    pub(super) if_played: Prospect,
}

impl Mistake {
    /// The mistake, if `played` missed a win in one move or the block of one. It needs no search,
    /// and works under any rules.
    pub(super) fn missed_win_or_block(
        scanner: &mut ThreatScanner<'_>,
        snapshot: &Snapshot<'_>,
        played: Cell,
    ) -> Option<Self> {
        let (player, next) = (snapshot.mover, snapshot.rules.players().after(snapshot.mover));
        let lines = scanner.lines_through(played);
        let (has_won, has_blocked) = (lines.wins(player), lines.wins(next));
        let new_threats = lines.threats(player).count();
        let [wins, threats] = [player, next].map(|player| scanner.winning_cells(player));
        let leaves_threat = threats.iter().any(|&cell| cell != played);
        let (better, if_better, if_played) = match (&wins[..], &threats[..]) {
            _ if has_won => return None,
            // A slower forced win is no mistake.
            ([_, ..], _)
                if snapshot.rules.players() == PlayerCount::TWO
                    && !leaves_threat
                    && wins.len() + new_threats > 1 =>
            {
                return None;
            }
            (&[win, ..], _) => (win, Prospect::Win { moves: 1 }, Prospect::Unknown),
            (_, &[block]) if !has_blocked => {
                (block, Prospect::Unknown, Prospect::Loss { moves: 1 })
            }
            _ => return None,
        };
        Some(Self {
            index: snapshot.mark_count,
            player,
            next,
            played,
            better,
            if_better,
            if_played,
        })
    }

    /// Whether it missed or allowed a win in one or two moves.
    pub(super) fn is_tactical(&self) -> bool {
        matches!(self.if_better, Prospect::Win { moves: ..=2 })
            || matches!(self.if_played, Prospect::Loss { moves: ..=2 })
    }

    /// How many points of their chances it cost the player.
    pub(super) fn cost(&self) -> i16 {
        self.if_better.percent() - self.if_played.percent()
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Prospect::{About, Loss, Tie, Unknown, Win};
        let Self { index, player, next, played, better, if_better, if_played } = *self;
        write!(f, "Move {} ({player} {played}): ", index + 1)?;
        match (if_better, if_played) {
            (Win { .. }, Unknown) => f.write_str("passed up a sure win"),
            (Win { .. }, About(_)) => write!(f, "passed up a sure win, for {if_played}"),
            (Win { .. }, _) => f.write_str("gave away a win"),
            (Tie, Loss { .. }) => f.write_str("gave away a tie"),
            (_, Loss { moves }) => write!(f, "let {next} force a win in {}", MoveCount(moves)),
            (_, Tie) => f.write_str("settled for a tie"),
            _ => write!(f, "cut {player}'s chances to {if_played}"),
        }?;
        write!(f, ". {better} would have ")?;
        match (if_better, if_played) {
            (Win { moves }, _) => write!(f, "won in {}.", MoveCount(moves)),
            (Tie, Loss { .. }) => f.write_str("held it."),
            (Tie, _) => f.write_str("held a tie."),
            (Unknown, _) => f.write_str("blocked it."),
            _ => write!(f, "left {if_better}."),
        }
    }
}

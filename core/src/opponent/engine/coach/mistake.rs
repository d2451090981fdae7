//! A move that was worse than another, and the words for it.

use core::fmt;

use super::super::prospect::{Moves, Prospect};
use super::super::scene::Scene;
use super::super::survey::Survey;
use crate::cell::Cell;
use crate::player::Player;
use crate::rules::PlayerCount;

#[derive(Clone, Copy)]
pub(crate) struct Mistake {
    /// How many moves were made before it.
    pub(crate) index: usize,
    pub(super) player: Player,
    pub(super) next: Player,
    pub(super) played: Cell,
    pub(super) better: Cell,
    /// What the player could expect of the better move, and of the one that they played.
    pub(super) had: Prospect,
    pub(super) kept: Prospect,
}

impl Mistake {
    /// A win or a block that was there to take, under any rules and with no search.
    pub(super) fn at_a_glance(
        survey: &mut Survey<'_>,
        scene: &Scene<'_>,
        played: Cell,
    ) -> Option<Self> {
        let (player, next) = (scene.mover, scene.rules.players().after(scene.mover));
        let star = survey.star(played);
        let (has_won, has_blocked) = (star.wins(player), star.wins(next));
        let new_threats = star.threats(player).count();
        let [wins, threats] = [player, next].map(|player| survey.winning_cells(player));
        let is_open = threats.iter().any(|&cell| cell != played);
        let (better, had, kept) = match (&wins[..], &threats[..]) {
            _ if has_won => return None,
            // A slower forced win is no mistake.
            ([_, ..], _)
                if scene.rules.players() == PlayerCount::TWO
                    && !is_open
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
        Some(Self { index: scene.mark_count, player, next, played, better, had, kept })
    }

    /// Whether it passed up a win in one move or a fork, or allowed one.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.had, Prospect::Win { moves: ..=2 })
            || matches!(self.kept, Prospect::Loss { moves: ..=2 })
    }

    /// How many points of their chances it cost the player.
    pub(super) fn cost(&self) -> i16 {
        self.had.percent() - self.kept.percent()
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Prospect::{About, Loss, Tie, Unknown, Win};
        let Self { index, player, next, played, better, had, kept } = *self;
        write!(f, "Move {} ({player} {played}): ", index + 1)?;
        match (had, kept) {
            (Win { .. }, Unknown) => f.write_str("passed up a sure win"),
            (Win { .. }, About(_)) => write!(f, "passed up a sure win, for {kept}"),
            (Win { .. }, _) => f.write_str("gave away a win"),
            (Tie, Loss { .. }) => f.write_str("gave away a tie"),
            (_, Loss { moves }) => write!(f, "let {next} force a win in {}", Moves(moves)),
            (_, Tie) => f.write_str("settled for a tie"),
            _ => write!(f, "cut {player}'s chances to {kept}"),
        }?;
        write!(f, ". {better} would have ")?;
        match (had, kept) {
            (Win { moves }, _) => write!(f, "won in {}.", Moves(moves)),
            (Tie, Loss { .. }) => f.write_str("held it."),
            (Tie, _) => f.write_str("held a tie."),
            (Unknown, _) => f.write_str("blocked it."),
            _ => write!(f, "left {had}."),
        }
    }
}

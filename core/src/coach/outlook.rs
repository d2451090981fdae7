//! Words for what a move leads to: its prospect, and the reply that it allows.

use core::fmt;

use super::reason::Reason;
use super::shape::{Kind, Shape};
use crate::opponent::{Prospect, ThreatScanner};
use crate::player::Player;

/// A player's prospect with one move. It displays as a clause: `X's chances are about 60%`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    pub(super) player: Player,
    pub(super) next: Player,
    pub(super) prospect: Prospect,
}

impl Outlook {
    /// Displays as a sentence that follows the move's reason. For a move that wins, it is empty.
    pub(super) fn as_sentence(self) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.prospect {
            Prospect::Win { moves: 1 } => Ok(()),
            Prospect::Loss { .. } => write!(f, " Even so, {self}."),
            Prospect::Unknown => f.write_str(" Nothing is proven about what follows."),
            _ => write!(f, " With it, {self}."),
        })
    }
}

impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { player, next, prospect } = *self;
        let (winner, loser, moves) = match prospect {
            Prospect::Win { moves } => (player, next, moves),
            Prospect::Loss { moves } => (next, player, moves),
            Prospect::Tie => return f.write_str("the game is a tie if nobody makes a mistake"),
            Prospect::About(chances) => return write!(f, "{player}'s chances are about {chances}"),
            Prospect::Unknown => return f.write_str("nothing is proven about what follows"),
        };
        match moves {
            1 => write!(f, "{winner} can win at once"),
            _ => write!(f, "{winner} can win in {moves} moves, whatever {loser} does"),
        }
    }
}

/// The best reply to a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reply {
    pub(super) reason: Reason,
    /// Whether it makes a shape that it could have made before the move too. The move then overlooked
    /// a threat.
    pub(super) was_threatened: bool,
}

impl Reply {
    /// `scanner` has the position before the move that is answered.
    pub(super) fn new(scanner: &mut ThreatScanner<'_>, reason: Reason) -> Self {
        let before = Shape::on(&scanner.lines_through(reason.cell), reason.player);
        let threat = reason.made().filter(|shape| shape.kind >= Kind::DoubleThree);
        Self { reason, was_threatened: threat.is_some() && threat == before }
    }

    /// Displays as a sentence about the reply, and the `outlook` of the move that allowed it.
    pub(super) fn as_sentence(self, outlook: Outlook) -> impl fmt::Display {
        let (Reason { cell, win_length, .. }, next) = (self.reason, outlook.next);
        fmt::from_fn(move |f| {
            match self.reason.made().map(|shape| shape.kind) {
                Some(Kind::Win) => return write!(f, " {next} can win at {cell}."),
                Some(kind) if kind >= Kind::DoubleThree || !self.reason.blocks_win() => {
                    write!(f, " {next} can make {} at {cell}", kind.name(win_length))
                }
                _ if self.reason.blocks_win() => write!(f, " {next} can block at {cell}"),
                _ => write!(f, " {next} can answer at {cell}{}", self.reason.as_clause()),
            }?;
            match outlook.prospect {
                Prospect::Loss { moves } => write!(f, ", and win in {moves} moves."),
                Prospect::Win { .. } => write!(f, ", but {outlook}."),
                _ => write!(f, ". Then {outlook}."),
            }
        })
    }
}

impl fmt::Display for Prospect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |moves| if moves == 1 { "" } else { "s" };
        match *self {
            Self::Win { moves } => write!(f, "a win in {moves} move{}", plural(moves)),
            Self::Tie => f.write_str("a tie"),
            Self::Loss { moves } => write!(f, "a loss in {moves} move{}", plural(moves)),
            Self::About(chances) => write!(f, "about {chances}"),
            Self::Unknown => f.write_str("nothing proven"),
        }
    }
}

//! Words for what a move leads to: its prospect, and the reply that it allows.

use core::fmt;

use super::shape::{Kind, Shape};
use crate::cell::Cell;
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
    cell: Cell,
    /// What the reply makes.
    pub(super) shape: Option<Shape>,
    /// Whether it could have made that before the move too, so that the move overlooked it.
    pub(super) was_threatened: bool,
    is_block: bool,
    win_length: u16,
}

impl Reply {
    /// The next player's reply on `cell`, after the mover has `played`.
    pub(super) fn new(scanner: &mut ThreatScanner<'_>, played: Cell, cell: Cell) -> Self {
        let (mover, rules) = (scanner.snapshot().mover, scanner.snapshot().rules);
        let (next, mut lines) = (rules.players().after(mover), scanner.lines_through(cell));
        let before = Shape::on(&lines, next);
        lines.add_mark(played, mover);
        let shape = Shape::on(&lines, next);
        let was_threatened =
            shape.is_some_and(|it| it.kind >= Kind::DoubleThree) && shape == before;
        let win_length = rules.win_length().get();
        Self { cell, shape, was_threatened, is_block: lines.wins(mover), win_length }
    }

    /// Displays as a sentence about the reply, and the `outlook` of the move that allowed it.
    pub(super) fn as_sentence(self, outlook: Outlook) -> impl fmt::Display {
        let (Self { cell, win_length, .. }, next) = (self, outlook.next);
        fmt::from_fn(move |f| {
            match self.shape.map(|shape| shape.kind) {
                Some(Kind::Win) => return write!(f, " {next} can win at {cell}."),
                Some(kind) => write!(f, " {next} can make {} at {cell}", kind.name(win_length)),
                None if self.is_block => write!(f, " {next} can block at {cell}"),
                None => write!(f, " {next} can answer at {cell}"),
            }?;
            match outlook.prospect {
                Prospect::Loss { moves } => write!(f, " and win in {moves} moves."),
                Prospect::Win { .. } => write!(f, ", but {outlook}."),
                _ => write!(f, ", and then {outlook}."),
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

//! What the engine can teach about a move, and the words for it.

use core::fmt;

use crate::cell::Cell;
use crate::player::Player;

/// A move to try. It displays as the reason, a sentence that can follow `Try 2 3: `.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Advice {
    pub(crate) cell: Cell,
    pub(super) reason: Reason,
    /// Set by the engine, so that a program with no engine links none of the words.
    words: fn(&Self, &mut fmt::Formatter<'_>) -> fmt::Result,
}

/// A count of moves is of the winner's own, the last mark of the line included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Wins,
    Blocks(Player),
    /// It makes two threats, and nobody else has one.
    Forks,
    ForcesWin {
        moves: u8,
    },
    StopsFork(Player),
    HoldsTie,
    DelaysLoss {
        winner: Player,
        moves: u8,
    },
    Unproven,
}

impl Advice {
    pub(super) fn new(cell: Cell, reason: Reason) -> Self {
        Self { cell, reason, words: Self::words }
    }

    fn words(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reason {
            Reason::Wins => f.write_str("it wins."),
            Reason::Blocks(rival) => write!(f, "it blocks {rival}, who could win there."),
            Reason::Forks => f.write_str("it forks, with two ways to win on your next move."),
            Reason::ForcesWin { moves } => write!(f, "it forces a win in {}.", Moves(moves)),
            Reason::StopsFork(rival) => write!(f, "it stops {rival} from making a fork."),
            Reason::HoldsTie => {
                f.write_str("it holds the tie, which is all that best play allows.")
            }
            Reason::DelaysLoss { winner, moves } => {
                write!(f, "it delays a loss, but {winner} can force a win in {}.", Moves(moves))
            }
            Reason::Unproven => f.write_str("it looks best, but nothing is proven."),
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.words)(self, f)
    }
}

/// A move that was worse than another. It displays as a sentence that can follow
/// `Move 17 (O 5 6): `, and names the better move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mistake {
    pub(crate) better: Cell,
    pub(super) harm: Harm,
    words: fn(&Self, &mut fmt::Formatter<'_>) -> fmt::Result,
}

/// The first two are proven on both sides. The others are for games that cannot be solved, and
/// claim only the half that is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Harm {
    GaveAwayWin { moves: u8 },
    GaveAwayTie,
    MissedWin { moves: u8 },
    AllowedWin { winner: Player, moves: u8 },
}

impl Mistake {
    pub(super) fn new(better: Cell, harm: Harm) -> Self {
        Self { better, harm, words: Self::words }
    }

    fn words(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let better = self.better;
        match self.harm {
            Harm::GaveAwayWin { moves } => {
                write!(f, "gave away a win. {better} would have won in {}.", Moves(moves))
            }
            Harm::GaveAwayTie => write!(f, "gave away a tie. {better} would have held it."),
            Harm::MissedWin { moves } => {
                write!(f, "passed up a sure win. {better} would have won in {}.", Moves(moves))
            }
            Harm::AllowedWin { winner, moves } => {
                write!(f, "let {winner} force a win in {}. {better} looks safer.", Moves(moves))
            }
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.words)(self, f)
    }
}

struct Moves(u8);

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} move{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

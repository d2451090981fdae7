//! `why`: a move, the reason for it, and how play would go on.

use core::{fmt, iter};

use super::analyser::Analyser;
use crate::opponent::{Prospect, SuggestOptions, Suggestion};
use crate::player::Player;

#[derive(Clone)]
pub(super) struct Advice {
    /// How many moves had been made in the position.
    pub(super) moves: usize,
    pub(super) suggestion: Suggestion,
    mover: Player,
    next: Player,
    tactic: Tactic,
}

/// What the move does on the board, as far as its four lines show without a search.
#[derive(Clone, Copy)]
enum Tactic {
    Blocks(Player),
    Forks,
    StopsFork,
    Nothing,
}

impl Advice {
    pub(super) fn new(
        Analyser { engine, limits, game }: &mut Analyser<'_, '_, '_>,
    ) -> Option<Self> {
        game.with_analysis_snapshot(|snapshot| {
            let suggestion = engine.suggest(
                snapshot,
                limits,
                SuggestOptions { excluded: &[], wants_line: true },
            )?;
            let (mover, players) = (snapshot.mover, snapshot.rules.players());
            let (lines, next) =
                (engine.lines_through(snapshot, suggestion.cell), players.after(mover));
            let rivals = iter::successors(Some(next), |&player| Some(players.after(player)));
            let tactic =
                match rivals.take_while(|&rival| rival != mover).find(|&rival| lines.wins(rival)) {
                    Some(rival) => Tactic::Blocks(rival),
                    None if lines.forks(mover) => Tactic::Forks,
                    None if lines.forks(next) => Tactic::StopsFork,
                    None => Tactic::Nothing,
                };
            Some(Self { moves: snapshot.mark_count, suggestion, mover, next, tactic })
        })
    }

    /// Writes the moves that are expected to follow, as in `Line: 2 3, 4 5.`
    pub(super) fn write_variation(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.suggestion.line().iter().enumerate() {
            write!(f, "{} {cell}", if index == 0 { "Line:" } else { "," })?;
        }
        f.write_str(".")
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { suggestion: Suggestion { cell, prospect, .. }, mover, next, .. } = *self;
        write!(f, "Try {cell}: it ")?;
        match (prospect, self.tactic) {
            (Prospect::Win { moves: 1 }, _) => f.write_str("wins."),
            (Prospect::Win { moves: 2 }, _) | (Prospect::Unknown, Tactic::Forks) => {
                f.write_str("forks, with two ways to win on your next move.")
            }
            (Prospect::Win { .. }, _) => write!(f, "forces {prospect}."),
            (Prospect::About(_), Tactic::Blocks(rival)) => {
                write!(f, "blocks {rival}, who could win there, and leaves {mover} {prospect}.")
            }
            (_, Tactic::Blocks(rival)) => write!(f, "blocks {rival}, who could win there."),
            (Prospect::Tie, _) => f.write_str("holds the tie, which is all that best play allows."),
            (Prospect::Loss { moves }, _) => {
                write!(f, "delays a loss, but {next} can force a win in {}.", MoveCount(moves))
            }
            (Prospect::About(_), Tactic::StopsFork) => {
                write!(f, "stops {next} from making a fork there, and leaves {mover} {prospect}.")
            }
            (Prospect::About(_), _) => write!(f, "leaves {mover} chances of {prospect}."),
            (_, Tactic::StopsFork) => write!(f, "stops {next} from making a fork there."),
            (Prospect::Unknown, _) => f.write_str("looks about the best, but nothing is proven."),
        }
    }
}

impl fmt::Display for Prospect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Win { moves } => write!(f, "a win in {}", MoveCount(moves)),
            Self::Tie => f.write_str("a tie"),
            Self::Loss { moves } => write!(f, "a loss in {}", MoveCount(moves)),
            Self::About(chances) => write!(f, "about {chances}"),
            Self::Unknown => f.write_str("nothing proven"),
        }
    }
}

/// Displays as `1 move` or `3 moves`.
pub(super) struct MoveCount(pub(super) u8);

impl fmt::Display for MoveCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} move{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

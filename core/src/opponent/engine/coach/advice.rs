//! `why`: a move, the reason for it, and how play would go on.

use core::{fmt, iter};

use super::super::analysis::{Suggestion, Wish};
use super::super::prospect::{Moves, Prospect};
use super::{Coach, Line};
use crate::player::Player;

#[derive(Clone)]
pub(crate) struct Advice {
    /// How many moves were made before it.
    pub(crate) moves: usize,
    pub(super) suggestion: Suggestion,
    mover: Player,
    next: Player,
    sight: Sight,
}

/// What the lines through the cell show, with no search.
#[derive(Clone, Copy)]
enum Sight {
    Blocks(Player),
    Forks,
    StopsFork,
    Nothing,
}

impl Advice {
    pub(super) fn new(Coach { engine, limits, game }: &mut Coach<'_, '_, '_>) -> Option<Self> {
        game.view(|scene| {
            let suggestion =
                engine.suggest(scene, limits, Wish { besides: &[], wants_line: true })?;
            let (mover, players) = (scene.mover, scene.rules.players());
            let (star, next) = (engine.star(scene, suggestion.cell), players.after(mover));
            let rivals = iter::successors(Some(next), |&player| Some(players.after(player)));
            let sight = match rivals.take_while(|&rival| rival != mover).find(|&it| star.wins(it)) {
                Some(rival) => Sight::Blocks(rival),
                None if star.forks(mover) => Sight::Forks,
                None if star.forks(next) => Sight::StopsFork,
                None => Sight::Nothing,
            };
            Some(Self { moves: scene.mark_count, suggestion, mover, next, sight })
        })
    }

    pub(super) fn line(&self, number: usize) -> Option<Line<'_>> {
        match number {
            0 => Some(Line::Advice(self)),
            1 if self.suggestion.line().len() > 1 => Some(Line::Foreseen(self)),
            _ => None,
        }
    }

    pub(super) fn write_foreseen(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        match (prospect, self.sight) {
            (Prospect::Win { moves: 1 }, _) => f.write_str("wins."),
            (Prospect::Win { moves: 2 }, _) | (Prospect::Unknown, Sight::Forks) => {
                f.write_str("forks, with two ways to win on your next move.")
            }
            (Prospect::Win { .. }, _) => write!(f, "forces {prospect}."),
            (Prospect::About(_), Sight::Blocks(rival)) => {
                write!(f, "blocks {rival}, who could win there, and leaves {mover} {prospect}.")
            }
            (_, Sight::Blocks(rival)) => write!(f, "blocks {rival}, who could win there."),
            (Prospect::Tie, _) => f.write_str("holds the tie, which is all that best play allows."),
            (Prospect::Loss { moves }, _) => {
                write!(f, "delays a loss, but {next} can force a win in {}.", Moves(moves))
            }
            (Prospect::About(_), Sight::StopsFork) => {
                write!(f, "stops {next} from making a fork there, and leaves {mover} {prospect}.")
            }
            (Prospect::About(_), _) => write!(f, "leaves {mover} chances of {prospect}."),
            (_, Sight::StopsFork) => write!(f, "stops {next} from making a fork there."),
            (Prospect::Unknown, _) => f.write_str("looks about the best, but nothing is proven."),
        }
    }
}

//! Wins, blocks, forks, stops forks, and otherwise takes the cell that does most for everyone.

use core::cmp::Reverse;

use heapless::Vec;

use super::outlook::{Outlook, Worth};
use super::perfect;
use super::survey::{MAX_GAPS, Survey};
use crate::board::Storage;
use crate::cell::Cell;
use crate::player::Player;

/// How many quiet moves are weighed, and how many reads that may take.
const CANDIDATES: usize = 128;
const CANDIDATE_READS: u32 = 6_000;
/// A player with more forks than this cannot be stopped anyway.
const FORKS: usize = 6;

pub(super) fn choose<S: Storage>(survey: &Survey<'_, S>) -> Option<Cell> {
    forced_move(survey).or_else(|| free_choice(survey))
}

/// A move that no search could better: a win, the block of the soonest win, or perfect play.
pub(super) fn forced_move<S: Storage>(survey: &Survey<'_, S>) -> Option<Cell> {
    survey
        .players()
        .find_map(|player| survey.winning_cell(player))
        .or_else(|| perfect::choose(survey))
}

pub(super) fn free_choice<S: Storage>(survey: &Survey<'_, S>) -> Option<Cell> {
    for player in survey.players() {
        let forks = survey.forks::<FORKS>(player);
        if !forks.is_empty() {
            return if player == survey.game.turn() {
                best_of(survey, &forks)
            } else {
                stop_forks(survey, player, &forks)
            };
        }
    }
    let distance = if survey.game.move_count() == 0 { 1 } else { 2 };
    best_of(survey, &survey.cells_near_play::<CANDIDATES>(distance))
}

/// A move that stops every fork stops the first, so it takes that cell or one of its threats.
fn stop_forks<S: Storage>(survey: &Survey<'_, S>, rival: Player, forks: &[Cell]) -> Option<Cell> {
    let first = *forks.first()?;
    let mut defences: Vec<Cell, 9> =
        Outlook::new(survey, first, 1).threats(rival).chain([first]).collect();
    let forks_left = |&defence: &Cell| {
        let trial = survey.trying(defence);
        forks.iter().filter(|&&fork| trial.is_fork(rival, fork)).count()
    };
    let counts: Vec<usize, 9> = defences.iter().map(forks_left).collect();
    let fewest = *counts.iter().min()?;
    let mut counts = counts.into_iter();
    defences.retain(|_| counts.next() == Some(fewest));
    best_of(survey, &defences)
}

fn best_of<S: Storage>(survey: &Survey<'_, S>, cells: &[Cell]) -> Option<Cell> {
    let may_go_on = survey.allowance(CANDIDATE_READS);
    let affordable = cells.iter().copied().take_while(|_| may_go_on());
    affordable.min_by_key(|&cell| Reverse((worth(survey, cell), survey.dice.roll(cell))))
}

/// What the mover gains on `cell`, and what the others lose, the next player above all.
fn worth<S: Storage>(survey: &Survey<'_, S>, cell: Cell) -> Worth {
    let outlook = Outlook::new(survey, cell, MAX_GAPS);
    let weighted = survey.players().enumerate().map(|(wait, player)| match wait {
        0 => 10 * outlook.worth(player),
        1 => 8 * outlook.worth(player),
        _ if outlook.concerns(player) => 4 * outlook.worth(player),
        _ => 0,
    });
    weighted.sum()
}

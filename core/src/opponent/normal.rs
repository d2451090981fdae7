//! Wins, blocks, forks, stops forks, and otherwise takes the cell that does most for everyone.

use heapless::Vec;

use super::outlook::{Outlook, Worth};
use super::reader::{BoardReader, MAX_GAPS};
use super::{long_line, perfect, threats};
use crate::board::Storage;
use crate::cell::Cell;
use crate::player::Player;

/// How many quiet moves are weighed, and how many reads that may take.
const CANDIDATES: usize = 144;
const CANDIDATE_READS: u32 = 6_000;
/// How many of them may come from the players' lines. The rest lie near the latest marks.
const LINE_CANDIDATES: usize = 80;
/// The reads that finding them may take. A long line gets what the search for forks has left.
const SEARCH_READS: u32 = 22_000;
/// More than any cell is worth.
const STOPPED_FORK: Worth = 1 << 28;

pub(super) fn choose<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    let urgent = threats::soonest_win(reader, usize::MAX);
    urgent.or_else(|| perfect::choose(reader)).or_else(|| free_choice(reader))
}

fn free_choice<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    let game = reader.game;
    let may_search = reader.allowance(SEARCH_READS);
    let mut candidates = Vec::<Cell, CANDIDATES>::new();
    for player in reader.players() {
        let most = candidates.len() + LINE_CANDIDATES / usize::from(game.rules().players().get());
        let forks = threats::forks(reader, player, &mut |cell| {
            if candidates.len() < most && !candidates.contains(&cell) {
                let _ = candidates.push(cell);
            }
        });
        if !forks.is_empty() {
            return if player == game.turn() {
                best_of(reader, &forks, None)
            } else {
                stop_forks(reader, player, &forks)
            };
        }
    }
    let is_long = usize::from(reader.win_length()) > MAX_GAPS + 1;
    let planned = if is_long { long_line::next_cell(reader, may_search) } else { None };
    if let Some(cell) = planned {
        let _ = candidates.push(cell);
    }
    reader.add_cells_near_play(if game.move_count() == 0 { 1 } else { 2 }, &mut candidates);
    best_of(reader, &candidates, planned)
}

/// A move that stops every fork stops the first, so it takes that cell or one of its threats.
fn stop_forks<S: Storage>(
    reader: &BoardReader<'_, S>,
    rival: Player,
    forks: &[Cell],
) -> Option<Cell> {
    let first = *forks.first()?;
    let mut defences = Vec::<Cell, 9>::new();
    let _ = defences.push(first);
    for threat in Outlook::new(reader, first, 1).threats(rival) {
        let _ = defences.push(threat);
    }
    reader.dice.best(&defences, &|defence| {
        let trial = reader.trying(defence);
        let stopped = forks.iter().filter(|&&fork| !threats::is_fork(&trial, rival, fork));
        stopped.count() as Worth * STOPPED_FORK + worth(reader, defence)
    })
}

/// The `planned` cell wins a tie, which it is in while no line is in sight of its end.
fn best_of<S: Storage>(
    reader: &BoardReader<'_, S>,
    cells: &[Cell],
    planned: Option<Cell>,
) -> Option<Cell> {
    let may_go_on = reader.allowance(CANDIDATE_READS);
    reader.dice.best(cells, &|cell| {
        if may_go_on() { 2 * worth(reader, cell) + Worth::from(planned == Some(cell)) } else { 0 }
    })
}

/// What the mover gains on `cell`, and what the others lose, the next player above all.
fn worth<S: Storage>(reader: &BoardReader<'_, S>, cell: Cell) -> Worth {
    let outlook = Outlook::new(reader, cell, MAX_GAPS);
    let weighted = reader.players().enumerate().map(|(wait, player)| match wait {
        0 => 10 * outlook.worth(player),
        1 => 8 * outlook.worth(player),
        _ if outlook.concerns(player) => 4 * outlook.worth(player),
        _ => 0,
    });
    weighted.sum()
}

//! Level 5, `normal`: wins, blocks, forks or stops a fork, in that order. Otherwise it takes the
//! cell with the highest value to all the players together.

use heapless::Vec;

use super::cell_eval::{CellEval, Value};
use super::reader::{BoardReader, MAX_GAPS};
use super::{long_line, perfect, threats};
use crate::board::Storage;
use crate::cell::Cell;
use crate::player::Player;

/// How many quiet moves are evaluated, and how many board reads that may take.
const CANDIDATES: usize = 144;
const CANDIDATE_READS: u32 = 6_000;
/// How many candidates may come from the players' lines. The rest lie near the latest marks.
const LINE_CANDIDATES: usize = 80;
/// How many reads finding candidates may take. Building a long line gets whatever the search for
/// forks leaves.
const SEARCH_READS: u32 = 22_000;
/// The bonus for stopping a fork. It is larger than any cell's value.
const STOPPED_FORK: Value = 1 << 28;

pub(super) fn choose<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    let urgent = threats::first_winning_cell(reader, usize::MAX);
    urgent.or_else(|| perfect::choose(reader)).or_else(|| fork_or_quiet_move(reader))
}

/// The move when nobody can win at once.
fn fork_or_quiet_move<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    let game = reader.game;
    let has_search_budget = reader.read_budget(SEARCH_READS);
    let mut candidates = Vec::<Cell, CANDIDATES>::new();
    for player in reader.players() {
        let max_candidates =
            candidates.len() + LINE_CANDIDATES / usize::from(game.rules().players().get());
        let forks = threats::forks(reader, player, &mut |cell| {
            if candidates.len() < max_candidates && !candidates.contains(&cell) {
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
    let planned = if is_long { long_line::next_cell(reader, has_search_budget) } else { None };
    if let Some(cell) = planned {
        let _ = candidates.push(cell);
    }
    reader.add_cells_near_play(if game.move_count() == 0 { 1 } else { 2 }, &mut candidates);
    best_of(reader, &candidates, planned)
}

/// The move that stops most of `rival`'s forks. To stop them all it must stop the first, so only
/// that fork's cell and the cells that it would threaten are tried.
fn stop_forks<S: Storage>(
    reader: &BoardReader<'_, S>,
    rival: Player,
    forks: &[Cell],
) -> Option<Cell> {
    let first = *forks.first()?;
    let mut defences = Vec::<Cell, 9>::new();
    let _ = defences.push(first);
    for threat in CellEval::new(reader, first, 1).threats(rival) {
        let _ = defences.push(threat);
    }
    reader.best(&defences, &|defence| {
        let trial = reader.with_trial_move(defence);
        let stopped = forks.iter().filter(|&&fork| !threats::is_fork(&trial, rival, fork));
        stopped.count() as Value * STOPPED_FORK + value(reader, defence)
    })
}

/// The cell with the highest value. The `planned` cell wins ties, which is how it gets played while
/// no line is close to complete.
fn best_of<S: Storage>(
    reader: &BoardReader<'_, S>,
    cells: &[Cell],
    planned: Option<Cell>,
) -> Option<Cell> {
    let has_budget = reader.read_budget(CANDIDATE_READS);
    reader.best(cells, &|cell| {
        if has_budget() { 2 * value(reader, cell) + Value::from(planned == Some(cell)) } else { 0 }
    })
}

/// What the mover gains on `cell` plus what the others lose. The next player counts most.
fn value<S: Storage>(reader: &BoardReader<'_, S>, cell: Cell) -> Value {
    let cell_eval = CellEval::new(reader, cell, MAX_GAPS);
    let weighted = reader.players().enumerate().map(|(turns_away, player)| match turns_away {
        1 if !reader.allows(player, cell) => 0,
        0 => 10 * cell_eval.value(player),
        1 => 8 * cell_eval.value(player),
        _ if cell_eval.has_mark_nearby(player) => 4 * cell_eval.value(player),
        _ => 0,
    });
    weighted.sum()
}

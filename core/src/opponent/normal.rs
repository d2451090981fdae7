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

pub(super) fn choose<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    forced_move(reader).or_else(|| free_choice(reader))
}

/// A move that no search could better: a win, the block of the soonest win, or perfect play.
pub(super) fn forced_move<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    reader
        .players()
        .find_map(|player| threats::winning_cell(reader, player))
        .or_else(|| perfect::choose(reader))
}

pub(super) fn free_choice<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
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
                best_of(reader, &forks).map(|(cell, _)| cell)
            } else {
                stop_forks(reader, player, &forks)
            };
        }
    }
    let is_long = usize::from(reader.win_length()) > MAX_GAPS + 1;
    let planned = if is_long { long_line::next_cell(reader, may_search) } else { None };
    candidates.extend(planned);
    reader.add_cells_near_play(if game.move_count() == 0 { 1 } else { 2 }, &mut candidates);
    let (best, worth) = best_of(reader, &candidates)?;
    Some(planned.filter(|_| worth == 0).unwrap_or(best))
}

/// A move that stops every fork stops the first, so it takes that cell or one of its threats.
fn stop_forks<S: Storage>(
    reader: &BoardReader<'_, S>,
    rival: Player,
    forks: &[Cell],
) -> Option<Cell> {
    let first = *forks.first()?;
    let mut defences: Vec<Cell, 9> =
        Outlook::new(reader, first, 1).threats(rival).chain([first]).collect();
    let forks_left = |&defence: &Cell| {
        let trial = reader.trying(defence);
        forks.iter().filter(|&&fork| threats::is_fork(&trial, rival, fork)).count()
    };
    let counts: Vec<usize, 9> = defences.iter().map(forks_left).collect();
    let fewest = *counts.iter().min()?;
    let mut counts = counts.into_iter();
    defences.retain(|_| counts.next() == Some(fewest));
    best_of(reader, &defences).map(|(cell, _)| cell)
}

fn best_of<S: Storage>(reader: &BoardReader<'_, S>, cells: &[Cell]) -> Option<(Cell, Worth)> {
    let may_go_on = reader.allowance(CANDIDATE_READS);
    let affordable = cells.iter().copied().take_while(|_| may_go_on());
    let weighed = affordable.map(|cell| (cell, worth(reader, cell)));
    weighed.max_by_key(|&(cell, worth)| (worth, reader.dice.roll(cell)))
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

//! Finds lines that are up to three marks from winning. The search starts from a player's marks
//! and reads each only a few times, whatever the board's area or the winning length.

use core::ops::ControlFlow;

use heapless::{HistoryBuf, Vec};

use super::cell_eval::CellEval;
use super::reader::{BoardReader, CellState};
use crate::board::Storage;
use crate::cell::{Cell, Direction};
use crate::player::Player;

/// How many reads the search for forks may take, shared equally between the players.
const FORK_READS: u32 = 20_000;
/// A player with more forks than this cannot be stopped anyway.
const FORKS: usize = 6;
/// How many gaps of lines already seen are remembered, to find where two lines cross.
const REMEMBERED_GAPS: usize = 48;

/// Called with a free cell of a line, and the most marks that the line lacks.
type VisitGap<'a> = dyn FnMut(Cell, usize) -> ControlFlow<Cell> + 'a;

/// The winning cell of the first player who has one. It checks `players` players in turn order,
/// starting with the mover. There is no limit on reads, so no win is missed. In renju, a cell
/// that the mover may not take does not count.
pub(super) fn first_winning_cell<S: Storage>(
    reader: &BoardReader<'_, S>,
    players: usize,
) -> Option<Cell> {
    reader.players().take(players).find_map(|player| winning_cell(reader, player))
}

fn winning_cell<S: Storage>(reader: &BoardReader<'_, S>, player: Player) -> Option<Cell> {
    // Under the exact rule, filling the gap can make the line too long.
    let mut try_cell = |cell, _| {
        let wins = CellEval::new(reader, cell, 0).wins(player);
        stop_if(wins && reader.allows(reader.game.turn(), cell), cell)
    };
    marks_if_within(reader, player, 1)
        .find_map(|mark| visit_gaps(reader, player, mark, 1, &mut try_cell).break_value())
}

/// Cells on which `player` would threaten to win in two places at once.
///
/// It also calls `on_candidate` with each cell that may lead to a fork: one that makes a threat, or
/// one where two lines that each lack three marks cross.
pub(super) fn forks<S: Storage>(
    reader: &BoardReader<'_, S>,
    player: Player,
    on_candidate: &mut dyn FnMut(Cell),
) -> Vec<Cell, FORKS> {
    let has_budget =
        reader.read_budget(FORK_READS / u32::from(reader.game.rules().players().get()));
    // In a shorter line, every lone mark lacks only three.
    let missing = if reader.win_length() >= 5 { 3 } else { 2 };
    let mut forks = Vec::new();
    let mut gaps = HistoryBuf::<Cell, REMEMBERED_GAPS>::new();
    let mut try_cell = |cell, lacking| {
        if lacking == 2 || gaps.as_slice().contains(&cell) {
            on_candidate(cell);
        } else {
            gaps.write(cell);
        }
        if lacking == 2 && !forks.contains(&cell) && is_fork(reader, player, cell) {
            let _ = forks.push(cell);
        }
        stop_if(forks.is_full() || !has_budget(), cell)
    };
    for mark in marks_if_within(reader, player, missing).take_while(|_| has_budget()) {
        if visit_gaps(reader, player, mark, missing, &mut try_cell).is_break() {
            break;
        }
    }
    forks
}

pub(super) fn is_fork<S: Storage>(reader: &BoardReader<'_, S>, player: Player, cell: Cell) -> bool {
    reader.read(cell) == CellState::Free
        && CellEval::new(reader, cell, 1).threats(player).nth(1).is_some()
        && reader.allows(player, cell)
}

fn stop_if(is_done: bool, cell: Cell) -> ControlFlow<Cell> {
    if is_done { ControlFlow::Break(cell) } else { ControlFlow::Continue(()) }
}

/// `player`'s marks, or nothing if they have too few to come within `missing` marks of a line.
fn marks_if_within<S: Storage>(
    reader: &BoardReader<'_, S>,
    player: Player,
    missing: usize,
) -> impl Iterator<Item = Cell> {
    let marks = reader.marks(player);
    let count = if marks.len() + missing >= reader.win_length().into() { marks.len() } else { 0 };
    marks.take(count)
}

/// Visits the free cells of each line whose first mark is `mark` and that lacks at most `missing`
/// marks. If a line lacks only two, lines in that direction that lack three are skipped.
fn visit_gaps<S: Storage>(
    reader: &BoardReader<'_, S>,
    player: Player,
    mark: Cell,
    missing: usize,
    visit: &mut VisitGap<'_>,
) -> ControlFlow<Cell> {
    let win_length = usize::from(reader.win_length());
    for direction in Direction::ALL {
        // Most marks have no other close enough ahead, and this is the cheapest way to find out.
        if 1 + missing < win_length && !reader.comes_next(player, mark, direction, missing) {
            continue;
        }
        let behind = |steps: usize| mark.step(direction, -(steps as i16));
        let previous = reader.read(behind(1));
        // This line is visited from the first mark of the run.
        if previous == CellState::Mark(player) {
            continue;
        }
        let ahead = reader.ray(mark, direction, 1, missing);
        let mut room_behind = usize::from(previous == CellState::Free);
        while (1..missing).contains(&room_behind)
            && reader.read(behind(room_behind + 1)) == CellState::Free
        {
            room_behind += 1;
        }
        let reach = |gaps| ahead.reach(player, gaps);
        for lacking in missing.min(2)..missing + 1 {
            // How many of the marks that it lacks can go behind.
            let mut splits = (0..room_behind.min(lacking) + 1)
                .filter(|&split| split + 1 + usize::from(reach(lacking - split)) >= win_length);
            let Some(fewest) = splits.next() else { continue };
            for steps in 0..splits.next_back().unwrap_or(fewest) {
                visit(behind(steps + 1), lacking)?;
            }
            for gap in (0..lacking - fewest).filter(|&gap| reach(gap + 1) > reach(gap)) {
                visit(mark.step(direction, (reach(gap) + 1).cast_signed()), lacking)?;
            }
            break;
        }
    }
    ControlFlow::Continue(())
}

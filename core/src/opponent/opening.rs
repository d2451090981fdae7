//! The computer's part in swap2: it places an even opening, and takes the better side.

use heapless::Vec;

use super::search::{Resources, Search};
use super::snapshot::{DynGame, Snapshot};
use crate::board::Storage;
use crate::cell::Cell;
use crate::club::swap2::{ALL_MARKS, Choice, FIRST_MARKS};
use crate::game::Game;
use crate::player::Player;
use crate::rules::BoardSize;
use crate::seed::Seed;

/// The opening lies in a square of this side, in the top left corner or the bottom right one.
const PATCH: u16 = 12;
const CANDIDATES: usize = 40;
/// Each round keeps so many of the most even candidates, and searches each for so many positions.
const ROUNDS: [(usize, u32); 2] = [(CANDIDATES, 1_500), (5, 25_000)];
const SIDE_POSITIONS: u32 = 150_000;

/// The next mark of a swap2 opening, or `None` if the game is over. The first marks are random. The
/// third, or the fifth, is the one that leaves the game most even.
pub fn place_opening_mark<S: Storage>(game: &Game<S>, search: &mut Search<'_>) -> Option<Cell> {
    let mut candidates = Vec::<(i32, Cell), CANDIDATES>::new();
    for cell in random_cells(game).filter(|&cell| game.is_legal(cell)) {
        if !candidates.contains(&(0, cell)) && candidates.push((0, cell)).is_err() {
            break;
        }
    }
    if [FIRST_MARKS, ALL_MARKS].contains(&(game.move_count() + 1)) {
        for (count, positions) in ROUNDS {
            candidates.truncate(count);
            for (imbalance, cell) in &mut candidates {
                *imbalance = lead_of_x(game, Some(*cell), positions, search).abs();
            }
            candidates.sort_unstable();
        }
    }
    candidates.first().map(|&(_, cell)| cell).or_else(|| game.legal_moves().next())
}

/// The side that is ahead in an opening: [`Choice::X`] or [`Choice::O`].
pub fn better_side<S: Storage>(game: &Game<S>, search: &mut Search<'_>) -> Choice {
    if lead_of_x(game, None, SIDE_POSITIONS, search) > 0 { Choice::X } else { Choice::O }
}

/// X's first mark is near an edge, since two good marks would put X too far ahead.
fn random_cells<S: Storage>(game: &Game<S>) -> impl Iterator<Item = Cell> {
    let (size, index) = (game.rules().size().get(), game.move_count());
    let (patch, is_turned) = (PATCH.min(size), game.seed().mixed(0).0 % 2 == 1);
    let rows = if index == 0 { 2..4 } else { 1..patch + 1 };
    (0..4 * CANDIDATES as u64).map(move |attempt| {
        let random = game.seed().mixed(!(index as u64)).mixed(attempt).0;
        let row = rows.start + random as u16 % (rows.end - rows.start);
        let [row, column] = [row, 1 + (random >> 16) as u16 % patch];
        if is_turned {
            Cell::new(size + 1 - row, size + 1 - column)
        } else {
            Cell::new(row, column)
        }
    })
}

/// Above 0 if X is ahead, after the `next` mark if there is one.
fn lead_of_x(
    game: &dyn DynGame,
    next: Option<Cell>,
    positions: u32,
    search: &mut Search<'_>,
) -> i32 {
    let mut lead = |snapshot: &Snapshot<'_>| match &mut search.0 {
        Some(resources) => (resources.lead_of_x)(resources, snapshot, positions),
        None => guess_lead_of_x(snapshot),
    };
    game.with_snapshot(Seed(0), |snapshot| match next {
        Some(cell) => snapshot.with_move(cell, &mut lead),
        None => lead(snapshot),
    })
}

/// What [`Resources::lead_of_x`] points to.
pub(super) fn search_lead_of_x(
    Resources { engine, limits, .. }: &mut Resources<'_>,
    snapshot: &Snapshot<'_>,
    positions: u32,
) -> i32 {
    let score = engine.score(snapshot, &mut limits.within(positions));
    let sign = if snapshot.mover == Player::X { 1 } else { -1 };
    score.map_or_else(|| guess_lead_of_x(snapshot), |score| sign * score)
}

/// With no search, a mark counts for its distance from the edge, and so does the right to move next.
fn guess_lead_of_x(snapshot: &Snapshot<'_>) -> i32 {
    const FULL_VALUE: u16 = 4;
    let value = |cell: Cell, size: BoardSize| {
        let from_edge = |line: u16| (line - 1).min(size.get() - line);
        i32::from(from_edge(cell.row).min(from_edge(cell.column)).min(FULL_VALUE))
    };
    let signed = |player, value: i32| if player == Player::X { value } else { -value };
    let marks = snapshot.marks().map(|(cell, it)| signed(it, value(cell, snapshot.rules.size())));
    marks.sum::<i32>() + signed(snapshot.mover, i32::from(FULL_VALUE) / 2)
}

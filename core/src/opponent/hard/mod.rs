//! Alpha-beta search with a transposition table, which follows threats far deeper than quiet
//! moves. The names are those of five in a row: a "four" is one mark short of a line and a
//! "three" two short, whatever the winning length.

mod arena;
mod moves;
mod rating;
mod search;
mod shape;
mod spot;
mod table;

use bytemuck::Pod;

use super::reader::BoardReader;
use super::{Loan, Search, normal};
use crate::board::Storage;
use crate::cell::Cell;
use arena::Arena;
use search::Searcher;
use table::Table;

pub(super) fn choose<S: Storage>(reader: &BoardReader<'_, S>, loan: &mut Loan<'_>) -> Option<Cell> {
    if let Some(cell) = normal::forced_move(reader) {
        return Some(cell);
    }
    let plain = normal::free_choice(reader)?;
    let rules = reader.game.rules();
    let can_search = rules.players().get() == 2
        && shape::WIN_LENGTHS.contains(&rules.win_length().get())
        && loan.memory.len() >= Search::MIN_WORDS;
    // On a roomy board, one first move near the centre is as good as another.
    let is_worth_it = reader.game.move_count() > 0 || rules.size().get() <= arena::SMALL_SIDE;
    Some(if can_search && is_worth_it { search(reader, plain, loan) } else { plain })
}

/// Searches round `plain`, which is where `normal` sees the most at stake.
/// Not inlined, so that a device that lends no memory never pays for its stack frame.
#[inline(never)]
fn search<S: Storage>(reader: &BoardReader<'_, S>, plain: Cell, loan: &mut Loan<'_>) -> Cell {
    let nodes = loan.memory.len();
    let mut memory = Memory(loan.memory);
    let arena = Arena::new(reader.game, plain, &mut memory);
    let move_lists = memory.take(search::MOVE_LIST_ENTRIES);
    let first = arena.spot_of(plain);
    let mut searcher = Searcher::new(arena, Table::new(memory.0), nodes, loan.should_stop);
    searcher.best_move(first, reader.dice, move_lists)
}

/// The part of the lent memory that is not yet handed out.
struct Memory<'a>(&'a mut [u64]);

impl<'a> Memory<'a> {
    /// `count` values, with any contents. [`Search::MIN_WORDS`] covers all that is taken.
    fn take<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        let bytes = count * size_of::<T>();
        let (taken, rest) =
            core::mem::take(&mut self.0).split_at_mut(bytes.div_ceil(size_of::<u64>()));
        self.0 = rest;
        bytemuck::cast_slice_mut(&mut bytemuck::cast_slice_mut::<u64, u8>(taken)[..bytes])
    }
}

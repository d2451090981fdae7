//! The one analysis that all of the coach stands on, and its cache.

use super::Engine;
use super::alpha_beta::SOLVABLE_CELLS;
use super::analysis::{SuggestOptions, Suggestion};
use super::limits::Limits;
use super::prospect::{Chances, Prospect};
use crate::cell::Cell;
use crate::opponent::snapshot::Snapshot;
use crate::seed::Seed;

/// The cache has a row for each move number, so the positions of one game never push each other out.
const ROWS: usize = 512;
/// The most entries that the cache has for one move number, if there is plenty of memory.
const MAX_COLUMNS: usize = 8;

/// The best move of a position, and what the mover can expect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Assessment {
    pub(crate) best: Cell,
    pub(crate) prospect: Prospect,
}

/// A key, and a packed [`Assessment`].
pub(super) type CacheEntry = [u64; 2];

/// How many words of an engine's memory go to the cache. A small memory has none.
pub(super) fn cache_words(memory_words: usize) -> usize {
    2 * ROWS * (memory_words / Engine::MIN_WORDS).saturating_sub(1).min(MAX_COLUMNS)
}

impl Engine<'_> {
    /// The coach's search of an unfinished game. It is always the same for the same moves.
    pub(crate) fn coach_search(
        &mut self,
        snapshot: &Snapshot<'_>,
        limits: &mut Limits<'_>,
        options: SuggestOptions<'_>,
    ) -> Option<Suggestion> {
        let free = snapshot.rules.size().area() - snapshot.mark_count as u32;
        let is_endgame = free <= SOLVABLE_CELLS.into();
        let positions = if is_endgame { Limits::AMPLE_POSITIONS } else { Limits::REVIEW_POSITIONS };
        self.suggest(snapshot, &mut limits.within(positions), options)
    }

    /// The move and the prospect that [`Self::coach_search`] gives, from the cache if they are there.
    pub(crate) fn assess(
        &mut self,
        snapshot: &Snapshot<'_>,
        limits: &mut Limits<'_>,
    ) -> Option<Assessment> {
        let (key, columns) = (key_of(snapshot, limits), self.cache.len() / ROWS);
        let index = (key as usize).checked_rem(columns).map(|column| column * ROWS);
        let index = index.map(|start| start + snapshot.mark_count % ROWS);
        if let Some([_, packed]) = index.map(|index| self.cache[index]).filter(|it| it[0] == key) {
            return Some(Assessment::unpacked(packed));
        }
        let (suggestion, was_stopped) =
            limits.watch(|limits| self.coach_search(snapshot, limits, SuggestOptions::BEST_MOVE));
        let assessment =
            suggestion.map(|it| Assessment { best: it.cell, prospect: it.prospect })?;
        if let Some(index) = index.filter(|_| !was_stopped) {
            self.cache[index] = [key, assessment.packed()];
        }
        Some(assessment)
    }
}

/// A hash of all that an assessment depends on. That includes the order of the moves.
fn key_of(snapshot: &Snapshot<'_>, limits: &Limits<'_>) -> u64 {
    let rules = snapshot.rules;
    let numbers = [
        rules.players().get().into(),
        rules.size().get().into(),
        rules.win_length().get().into(),
        rules.variant().into(),
        limits.positions,
    ];
    let cells =
        snapshot.marks().map(|(cell, _)| u32::from(cell.row) << 16 | u32::from(cell.column));
    numbers.into_iter().chain(cells).fold(Seed(0), |key, number| key.mixed(number.into())).0
}

impl Assessment {
    fn packed(self) -> u64 {
        let (kind, number) = match self.prospect {
            Prospect::Win { moves } => (0, moves),
            Prospect::Loss { moves } => (1, moves),
            Prospect::About(chances) => (2, chances.percent()),
            Prospect::Tie => (3, 0),
            Prospect::Unknown => (4, 0),
        };
        bytemuck::cast([self.best.row, self.best.column, kind, number.into()])
    }

    fn unpacked(packed: u64) -> Self {
        let [row, column, kind, number]: [u16; 4] = bytemuck::cast(packed);
        let prospect = match kind {
            0 => Prospect::Win { moves: number as u8 },
            1 => Prospect::Loss { moves: number as u8 },
            2 => Prospect::About(Chances::estimated(number.into())),
            3 => Prospect::Tie,
            _ => Prospect::Unknown,
        };
        Self { best: Cell::new(row, column), prospect }
    }
}

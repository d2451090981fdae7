//! How levels 1 to 5 read the board: a cell at a time, counting the reads to limit their work.

use core::cell::Cell as Counter;

use heapless::VecView;

use crate::board::Storage;
use crate::cell::{Cell, Direction};
use crate::game::Game;
use crate::player::Player;
use crate::seed::Seed;

/// How many free cells a ray looks past. Lines of up to five are seen whole.
pub(super) const MAX_GAPS: usize = 4;
/// On a crowded board, the search for free cells near play ends after this many reads.
const NEAR_PLAY_READS: u32 = 4_000;

pub(super) struct BoardReader<'a, S> {
    pub(super) game: &'a Game<S>,
    pub(super) rng: MoveRng,
    /// A move that is being tried for the player whose turn it is.
    trial: Option<Cell>,
    /// A bit for each direction that the level overlooks on this move.
    overlooked: u8,
    /// Work is counted in reads, which are the same on every storage and machine.
    reads: Counter<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellState {
    Free,
    Mark(Player),
    OffBoard,
}

/// What lies on one side of a cell, along one line.
#[derive(Clone, Copy, Default)]
pub(super) struct Ray {
    /// Whose mark comes first.
    pub(super) owner: Option<Player>,
    /// The free cells before that mark.
    leading_gaps: u16,
    /// How many cells the owner has in a row from here after filling 0, 1, 2... free cells.
    reach: [u16; MAX_GAPS + 1],
}

impl Ray {
    /// How many cells `player` has in a row from here after filling up to `gaps` free cells.
    pub(super) fn reach(&self, player: Player, gaps: usize) -> u16 {
        if self.is_open_to(player) { self.reach[gaps] } else { self.leading_gaps.min(gaps as u16) }
    }

    /// How many of `player`'s marks lie on the ray.
    pub(super) fn marks(&self, player: Player) -> u16 {
        let gaps = self.reach.windows(2).filter(|pair| pair[1] > pair[0]).count();
        if self.owner == Some(player) { self.reach[MAX_GAPS] - gaps as u16 } else { 0 }
    }

    fn is_open_to(&self, player: Player) -> bool {
        self.owner.is_none_or(|owner| owner == player)
    }
}

impl<'a, S: Storage> BoardReader<'a, S> {
    /// `seed` decides between equal moves, and what is overlooked.
    pub(super) fn new(game: &'a Game<S>, seed: Seed) -> Self {
        Self {
            game,
            rng: MoveRng(seed.mixed(game.move_count() as u64)),
            trial: None,
            overlooked: 0,
            reads: Counter::new(0),
        }
    }

    /// The board as it would be with the mover's mark on `cell`.
    pub(super) fn with_trial_move(&self, cell: Cell) -> Self {
        Self { trial: Some(cell), reads: Counter::new(0), ..*self }
    }

    /// Overlooks each direction at random, with a chance of `percent` in 100 for rows and for
    /// columns, and half as much again for each diagonal.
    pub(super) fn overlook(&mut self, percent: u8) {
        for direction in 0..4 {
            let percent = u16::from(percent) * (2 + direction / 2) / 2;
            let is_missed =
                self.rng.for_cell(Cell::new(0, direction)) < percent.saturating_mul(u16::MAX / 100);
            self.overlooked |= u8::from(is_missed) << direction;
        }
    }

    pub(super) fn overlooks_everything(&self) -> bool {
        self.overlooked == 0b1111
    }

    pub(super) fn overlooks_nothing(&self) -> bool {
        self.overlooked == 0
    }

    pub(super) fn win_length(&self) -> u16 {
        self.game.rules().win_length().get()
    }

    /// Every player in turn order, starting with the one to move.
    pub(super) fn players(&self) -> impl Iterator<Item = Player> {
        let (count, moves) = (self.game.rules().players(), self.game.move_count());
        (0..count.get()).map(move |later| count.mover(moves + usize::from(later)))
    }

    /// `player`'s marks, newest first.
    pub(super) fn marks(&self, player: Player) -> impl ExactSizeIterator<Item = Cell> {
        let turns = (player.index()..self.game.move_count())
            .step_by(self.game.rules().players().get().into());
        turns.rev().map(|index| self.game.recorded(index))
    }

    /// Returns a function that is true until `reads` more cells have been read.
    pub(super) fn read_budget(&self, reads: u32) -> impl Fn() -> bool + Copy {
        let (counter, limit) = (&self.reads, self.reads.get() + reads);
        move || counter.get() < limit
    }

    pub(super) fn read(&self, cell: Cell) -> CellState {
        self.reads.set(self.reads.get() + 1);
        if self.trial == Some(cell) {
            CellState::Mark(self.game.turn())
        } else if self.game.rules().size().contains(cell) {
            self.game.storage().owner(cell).map_or(CellState::Free, CellState::Mark)
        } else {
            CellState::OffBoard
        }
    }

    /// Whether the rules let `player` play on the free `cell`. A trial move makes no difference.
    pub(super) fn allows(&self, player: Player, cell: Cell) -> bool {
        !self.game.forbids(player, cell)
    }

    /// The mover's legal move with the highest `score`. Ties are broken at random.
    pub(super) fn best(&self, cells: &[Cell], score: &dyn Fn(Cell) -> u32) -> Option<Cell> {
        let (mut highest, mut best) = ((0, 0), None);
        // Only renju gives candidates that are not legal: forbidden cells, and the taken ones beside a four
        // that may not be blocked.
        let is_legal = |cell| !self.game.rules().is_renju() || self.game.is_legal(cell);
        for &cell in cells.iter().filter(|&&cell| is_legal(cell)) {
            let rank = (score(cell), self.rng.for_cell(cell));
            if rank >= highest {
                (highest, best) = (rank, Some(cell));
            }
        }
        best
    }

    /// Whether `player`'s mark is the first thing after `origin`, past up to `max_gaps` free cells.
    pub(super) fn comes_next(
        &self,
        player: Player,
        origin: Cell,
        direction: Direction,
        max_gaps: usize,
    ) -> bool {
        let mut cell = origin;
        for _ in 0..max_gaps + 1 {
            cell = cell.step(direction, 1);
            match self.read(cell) {
                CellState::Free => {}
                state => return state == CellState::Mark(player),
            }
        }
        false
    }

    /// Reads from `origin` along `direction`, or backward if `sign` is -1. It passes up to
    /// `max_gaps` free cells, and stops where no winning line could reach.
    pub(super) fn ray(
        &self,
        origin: Cell,
        direction: Direction,
        sign: i16,
        max_gaps: usize,
    ) -> Ray {
        let mut ray = Ray::default();
        let (mut gaps, mut length) = (0, 0);
        // Under the exact rule, the cell after a line decides whether it wins.
        let max_length = self.game.rules().reach();
        while length < max_length && self.overlooked >> direction as u8 & 1 == 0 {
            match self.read(origin.step(direction, sign * (length + 1).cast_signed())) {
                CellState::Free if gaps == max_gaps => break,
                CellState::Free => {
                    ray.reach[gaps] = length;
                    gaps += 1;
                    ray.leading_gaps += u16::from(ray.owner.is_none());
                }
                CellState::Mark(player) if ray.is_open_to(player) => ray.owner = Some(player),
                CellState::Mark(_) | CellState::OffBoard => break,
            }
            length += 1;
        }
        ray.reach[gaps..].fill(length);
        ray
    }

    /// Fills `cells` with the free cells that are in line with a mark and within `distance` of it,
    /// which is 1 or 2. It starts from the newest mark, or from the centre of an empty board. An
    /// unfinished game always has such a cell.
    pub(super) fn add_cells_near_play(&self, distance: usize, cells: &mut VecView<Cell>) {
        let centre = (self.game.move_count() == 0).then(|| self.game.rules().size().centre());
        if let Some(cell) = centre {
            let _ = cells.push(cell);
        }
        let has_budget = self.read_budget(NEAR_PLAY_READS);
        for mark in self.game.moves().rev().chain(centre) {
            for &steps in &[1, -1, 2, -2][..2 * distance] {
                for direction in Direction::ALL {
                    let cell = mark.step(direction, steps);
                    if self.read(cell) == CellState::Free
                        && !cells.contains(&cell)
                        && cells.push(cell).is_err()
                    {
                        return;
                    }
                }
            }
            if !cells.is_empty() && !has_budget() {
                break;
            }
        }
    }
}

/// Random numbers for one move. They depend only on the seed and the number of moves, and not on
/// the order in which they are asked for.
#[derive(Clone, Copy)]
pub(super) struct MoveRng(Seed);

impl MoveRng {
    /// A random number for `cell`, to break ties with.
    pub(super) fn for_cell(self, cell: Cell) -> u16 {
        self.0.mixed(u64::from(cell.row) << 16 | u64::from(cell.column)).0 as u16
    }

    /// True on about one move in `odds`.
    pub(super) fn one_in(self, odds: u16) -> bool {
        (self.0.0 as u16).is_multiple_of(odds)
    }
}

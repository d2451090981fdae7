//! The opponent's view of a game: it reads the board a cell at a time, and counts the reads.

use core::cell::Cell as Counter;

use heapless::VecView;

use super::dice::Dice;
use crate::board::Storage;
use crate::cell::{Cell, Direction};
use crate::game::Game;
use crate::player::Player;

/// How many free cells a ray looks past. Lines of up to five are seen whole.
pub(super) const MAX_GAPS: usize = 4;
/// On a crowded board, the search for free cells near play ends after this many reads.
const NEAR_PLAY_READS: u32 = 4_000;

pub(super) struct BoardReader<'a, S> {
    pub(super) game: &'a Game<S>,
    pub(super) dice: Dice,
    /// A move that is being tried for the player whose turn it is.
    trial: Option<Cell>,
    /// A bit for each direction in which it sees nothing.
    overlooked: u8,
    /// Work is counted in reads, which are the same on every storage and machine.
    reads: Counter<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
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
    lead: u16,
    /// How many cells the owner has in a row from here after filling 0, 1, 2... free cells.
    reach: [u16; MAX_GAPS + 1],
}

impl Ray {
    /// How many cells `player` has in a row from here after filling up to `gaps` free cells.
    pub(super) fn reach(&self, player: Player, gaps: usize) -> u16 {
        if self.is_open_to(player) { self.reach[gaps] } else { self.lead.min(gaps as u16) }
    }

    /// How many of `player`'s marks it passes.
    pub(super) fn marks(&self, player: Player) -> u16 {
        let gaps = self.reach.windows(2).filter(|pair| pair[1] > pair[0]).count();
        if self.owner == Some(player) { self.reach[MAX_GAPS] - gaps as u16 } else { 0 }
    }

    fn is_open_to(&self, player: Player) -> bool {
        self.owner.is_none_or(|owner| owner == player)
    }
}

impl<'a, S: Storage> BoardReader<'a, S> {
    pub(super) fn new(game: &'a Game<S>) -> Self {
        Self { game, dice: Dice::new(game), trial: None, overlooked: 0, reads: Counter::new(0) }
    }

    /// The board as it would be with the mover's mark on `cell`.
    pub(super) fn trying(&self, cell: Cell) -> Self {
        Self { trial: Some(cell), overlooked: self.overlooked, ..Self::new(self.game) }
    }

    /// From here on it may see nothing in some directions.
    pub(super) fn overlook(&mut self, percent: u8) {
        for direction in 0..4 {
            let percent = u16::from(percent) * (2 + direction / 2) / 2;
            let is_missed =
                self.dice.roll(Cell::new(0, direction)) < percent.saturating_mul(u16::MAX / 100);
            self.overlooked |= u8::from(is_missed) << direction;
        }
    }

    pub(super) fn sees_nothing(&self) -> bool {
        self.overlooked == 0b1111
    }

    pub(super) fn sees_all(&self) -> bool {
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

    /// A test that passes until `reads` more cells have been read.
    pub(super) fn allowance(&self, reads: u32) -> impl Fn() -> bool + Copy {
        let (counter, limit) = (&self.reads, self.reads.get() + reads);
        move || counter.get() < limit
    }

    pub(super) fn read(&self, cell: Cell) -> Content {
        self.reads.set(self.reads.get() + 1);
        if self.trial == Some(cell) {
            Content::Mark(self.game.turn())
        } else if self.game.rules().size().contains(cell) {
            self.game.storage().owner(cell).map_or(Content::Free, Content::Mark)
        } else {
            Content::OffBoard
        }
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
                Content::Free => {}
                content => return content == Content::Mark(player),
            }
        }
        false
    }

    /// Looks from `origin` along `direction`, backward if `sign` is -1, past up to `max_gaps`
    /// free cells and no further than a winning line could reach.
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
        let sight = self.win_length() - u16::from(!self.game.rules().is_exact());
        while length < sight && self.overlooked >> direction as u8 & 1 == 0 {
            match self.read(origin.step(direction, sign * (length + 1).cast_signed())) {
                Content::Free if gaps == max_gaps => break,
                Content::Free => {
                    ray.reach[gaps] = length;
                    gaps += 1;
                    ray.lead += u16::from(ray.owner.is_none());
                }
                Content::Mark(player) if ray.is_open_to(player) => ray.owner = Some(player),
                Content::Mark(_) | Content::OffBoard => break,
            }
            length += 1;
        }
        ray.reach[gaps..].fill(length);
        ray
    }

    /// Fills `cells` with free cells within `distance`, 1 or 2, of a mark along a line, those by the newest
    /// marks first; on an empty board, round its centre. There is always one while play goes on.
    pub(super) fn add_cells_near_play(&self, distance: usize, cells: &mut VecView<Cell>) {
        let centre = (self.game.move_count() == 0).then(|| self.game.rules().size().centre());
        if let Some(cell) = centre {
            let _ = cells.push(cell);
        }
        let may_go_on = self.allowance(NEAR_PLAY_READS);
        for mark in self.game.moves().rev().chain(centre) {
            for &steps in &[1, -1, 2, -2][..2 * distance] {
                for direction in Direction::ALL {
                    let cell = mark.step(direction, steps);
                    if self.read(cell) == Content::Free
                        && !cells.contains(&cell)
                        && cells.push(cell).is_err()
                    {
                        return;
                    }
                }
            }
            if !cells.is_empty() && !may_go_on() {
                break;
            }
        }
    }
}

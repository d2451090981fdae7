//! The code that `Inline` and `Dense` share: bitboards with a bit for every cell.

use bytemuck::{cast_slice, cast_slice_mut, must_cast_mut, must_cast_ref};

use super::history::{History, Slots};
use super::layout::{Bit, Layout, SHORT, ShortLanes, narrow_lane, tiny_bits, tiny_lane};
use super::storage::{SizeLimit, StorageOps};
use super::window::{self, Window};
use crate::cell::{Cell, Direction};
use crate::player::Player;
use crate::rules::{Rules, WinLength};

/// The memory that holds the bitboards.
pub trait Grid {
    type Slots: Slots;

    const EMPTY: Self;
    const CAPACITY: usize;
    const SIZE_LIMIT: Option<SizeLimit>;

    /// Forgets all marks and moves, and makes room for a game by `rules` if it can.
    fn reset(&mut self, rules: Rules);

    fn layout(&self) -> Layout;

    /// The bitboards, in at least as many words as the layout needs.
    fn words(&self) -> &[u64];

    fn words_mut(&mut self) -> &mut [u64];

    /// The owner of each cell, row by row. This saves asking every player's bitboard.
    fn owners(&self) -> &[Option<Player>];

    fn owners_mut(&mut self) -> &mut [Option<Player>];

    fn history(&self) -> &History<Self::Slots>;

    fn history_mut(&mut self) -> &mut History<Self::Slots>;
}

/// Adds or removes a mark, and returns the word that holds it.
#[inline(always)]
fn flip(bytes: &mut [u8], bit: Bit) -> u64 {
    let bytes = &mut bytes[bit.offset..bit.offset + 8];
    let word = read(bytes) ^ 1 << bit.position;
    bytes.copy_from_slice(&word.to_le_bytes());
    word
}

#[inline(always)]
fn read(bytes: &[u8]) -> u64 {
    bytes.first_chunk().map_or(0, |&word| u64::from_le_bytes(word))
}

#[inline(always)]
fn flip_lanes(bytes: &mut [u8], bit: impl Fn(Direction) -> Bit) -> [u64; 4] {
    [
        flip(bytes, bit(Direction::Across)),
        flip(bytes, bit(Direction::Down)),
        flip(bytes, bit(Direction::DownRight)),
        flip(bytes, bit(Direction::DownLeft)),
    ]
}

/// Adds or removes a mark, and returns its four lanes in one word. Their first bits are clear, which
/// keeps them apart.
#[inline(always)]
fn flip_short_lanes(words: &mut [u64], player: Player, cell: Cell) -> u64 {
    let lanes: &mut ShortLanes = must_cast_mut(&mut words.as_chunks_mut::<16>().0[player.index()]);
    let mut flip = |direction: Direction| {
        let (lane, along) = narrow_lane(cell, direction, SHORT);
        lanes[direction as usize][lane] ^= 1 << along;
        u64::from(lanes[direction as usize][lane]) << (16 * direction as u32)
    };
    flip(Direction::Across)
        | flip(Direction::Down)
        | flip(Direction::DownRight)
        | flip(Direction::DownLeft)
}

/// Marks a cell on a board larger than 63 by 63. It is not inlined, so that the code for small
/// boards keeps its registers.
#[inline(never)]
fn mark_large(
    bytes: &mut [u8],
    layout: Layout,
    player: Player,
    cell: Cell,
    length: WinLength,
) -> Option<bool> {
    let words = flip_lanes(bytes, |direction| layout.centred(player, cell, direction));
    (length.get() <= Bit::LONGEST_CENTRED).then(|| window::has_line(words, length))
}

impl<G: Grid> StorageOps for G {
    type Slots = G::Slots;

    const EMPTY: Self = G::EMPTY;
    const CAPACITY: usize = G::CAPACITY;
    const SIZE_LIMIT: Option<SizeLimit> = G::SIZE_LIMIT;
    const WORD_CELLS: u16 = u64::BITS as u16;

    fn reset(&mut self, rules: Rules) {
        Grid::reset(self, rules);
    }

    #[inline(always)]
    fn mark(&mut self, player: Player, cell: Cell, length: WinLength) -> Option<bool> {
        let layout = self.layout();
        self.owners_mut()[layout.owner_index(cell)] = Some(player);
        if layout.has_tiny_lanes() {
            let word = &mut self.words_mut()[player.index()];
            *word ^= tiny_bits(cell);
            return Some(length.get() < 4 && window::has_line([*word], length));
        }
        if layout.has_short_lanes() {
            let lanes = flip_short_lanes(self.words_mut(), player, cell);
            return Some(window::has_line([lanes], length));
        }
        let bytes = cast_slice_mut(self.words_mut());
        if layout.has_one_word_lanes() {
            let words = flip_lanes(bytes, |direction| layout.aligned(player, cell, direction));
            return Some(window::has_line(words, length));
        }
        mark_large(bytes, layout, player, cell, length)
    }

    #[inline(always)]
    fn unmark(&mut self, player: Player, cell: Cell) {
        let layout = self.layout();
        self.owners_mut()[layout.owner_index(cell)] = None;
        if layout.has_tiny_lanes() {
            self.words_mut()[player.index()] ^= tiny_bits(cell);
        } else if layout.has_short_lanes() {
            flip_short_lanes(self.words_mut(), player, cell);
        } else {
            let bytes = cast_slice_mut(self.words_mut());
            flip_lanes(bytes, |direction| layout.aligned(player, cell, direction));
        }
    }

    #[inline(always)]
    fn owner(&self, cell: Cell) -> Option<Player> {
        *self.owners().get(self.layout().owner_index(cell))?
    }

    fn read_row(&self, first: Cell, owners: &mut [Option<Player>]) {
        let start = self.layout().owner_index(first);
        match self.owners().get(start..start + owners.len()) {
            Some(row) => owners.copy_from_slice(row),
            None => owners.fill(None),
        }
    }

    #[inline]
    fn window(&self, player: Player, cell: Cell, direction: Direction) -> Window {
        let layout = self.layout();
        let (bits, position) = if layout.has_tiny_lanes() {
            let (start, along) = tiny_lane(cell, direction);
            (self.words().get(player.index()).map_or(0, |word| word >> start & 0xF), along)
        } else if layout.has_short_lanes() {
            let (lane, along) = narrow_lane(cell, direction, SHORT);
            let lanes: Option<&ShortLanes> =
                self.words().as_chunks::<16>().0.get(player.index()).map(must_cast_ref);
            (lanes.map_or(0, |lanes| lanes[direction as usize][lane].into()), along)
        } else {
            let bit = layout.aligned(player, cell, direction);
            (cast_slice(self.words()).get(bit.offset..).map_or(0, read), bit.position as u16)
        };
        Window { bits, position, width: Self::WORD_CELLS }
    }

    #[inline]
    fn taken(&self, first: Cell) -> u64 {
        let players = (0..self.layout().players).map(Player::nth);
        players.fold(0, |taken, player| taken | self.window(player, first, Direction::Across).bits)
    }

    fn marked_words(&self) -> impl Iterator<Item = (Player, Cell)> {
        let Layout { side, players } = self.layout();
        let firsts = (1..=side as u16).flat_map(move |row| {
            (0..=side as u16)
                .step_by(Self::WORD_CELLS.into())
                .map(move |column| Cell::new(row, column))
        });
        let words = (0..players)
            .flat_map(move |index| firsts.clone().map(move |first| (Player::nth(index), first)));
        words.filter(|&(player, first)| self.window(player, first, Direction::Across).bits != 0)
    }

    #[inline(always)]
    fn history(&self) -> &History<Self::Slots> {
        Grid::history(self)
    }

    #[inline(always)]
    fn history_mut(&mut self) -> &mut History<Self::Slots> {
        Grid::history_mut(self)
    }
}

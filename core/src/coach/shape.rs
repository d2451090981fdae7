//! The shapes that players speak of, such as an open three: how they are found, and their names.
//!
//! The code uses the names of five in a row. For any winning length, a "four" is one mark short of a
//! win, and a "three" is two short. The words that a player reads give the true number of marks.

use core::fmt;

use crate::board::Storage;
use crate::cell::{Cell, Direction};
use crate::game::Game;
use crate::opponent::CellLines;
use crate::player::Player;

/// Weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// One more mark would make an open four.
    OpenThree,
    /// One more mark would win.
    Four,
    DoubleThree,
    FourAndThree,
    /// In renju, a four of O's whose last cell is forbidden to X.
    UnblockableFour,
    /// Two fours.
    Fork,
    /// A run that wins at either end.
    OpenFour,
    Win,
}

/// What a player's mark on a free cell would make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) cell: Cell,
    pub(super) player: Player,
    pub(super) kind: Kind,
    /// A bit for each direction that has a part of it.
    directions: u8,
    /// A bit for each of the eight ways from the cell along which its marks go on past a gap.
    gaps: u8,
}

impl Shape {
    /// The shape that `player` would make on the centre of `lines`, if it has a name. In renju, a cell
    /// that looks forbidden gives X none.
    pub(super) fn on(lines: &CellLines<'_>, player: Player) -> Option<Self> {
        let (shape, looks_forbidden) = Self::read(lines, player)?;
        (!looks_forbidden).then_some(shape)
    }

    /// The same, for a move that is known to be legal. If it looks forbidden, a three of it is false.
    pub(super) fn of_move(lines: &CellLines<'_>, player: Player) -> Option<Self> {
        let (shape, looks_forbidden) = Self::read(lines, player)?;
        Some(match shape.kind {
            Kind::DoubleThree if looks_forbidden => return None,
            Kind::FourAndThree if looks_forbidden => Self { kind: Kind::Four, ..shape },
            _ => shape,
        })
    }

    /// The shape, and whether these four lines alone would make it a foul.
    fn read(lines: &CellLines<'_>, player: Player) -> Option<(Self, bool)> {
        let length = lines.rules().win_length().get();
        let mut shape =
            Self { cell: lines.centre(), player, kind: Kind::Win, directions: 0, gaps: 0 };
        let wins = |&direction: &Direction| lines.completes(player, direction, [0; 2]);
        if let Some(direction) = Direction::ALL.into_iter().find(wins) {
            return Some((Self { directions: 1 << direction as u8, ..shape }, false));
        }
        let (mut fours, mut threes, mut has_open_four) = (0, 0, false);
        for direction in Direction::ALL {
            let wins = lines.winning_gaps(player, direction, 0);
            let mut gaps = heapless::Vec::<i16, 2>::from_iter(wins);
            fours += gaps.len();
            has_open_four |= matches!(gaps[..], [behind, ahead] if ahead - behind == length as i16);
            let opens_four = |&gap: &i16| lines.winning_gaps(player, direction, gap).count() == 2;
            if gaps.is_empty() && length > 3 {
                gaps.extend(lines.gaps(player, direction, 0).find(opens_four));
                threes += gaps.len();
            }
            for gap in gaps {
                shape.directions |= 1 << direction as u8;
                shape.gaps |= gap_bit(direction, gap);
            }
        }
        shape.kind = match (fours, threes) {
            (2.., _) if has_open_four && length > 3 => Kind::OpenFour,
            (2.., _) => Kind::Fork,
            (1, 1..) => Kind::FourAndThree,
            (1, 0) if length > 2 => Kind::Four,
            (0, 2..) => Kind::DoubleThree,
            (0, 1) => Kind::OpenThree,
            _ => return None,
        };
        let is_foul =
            threes >= 2 || fours > 1 + usize::from(has_open_four) || lines.is_overline(player);
        Some((shape, is_foul && lines.rules().is_renju() && player == Player::X))
    }

    /// Its cell and its marks, on a board where `is_own` says which cells are its player's.
    fn cells(self, is_own: impl Fn(Cell) -> bool + Copy) -> impl Iterator<Item = Cell> {
        let directions =
            Direction::ALL.into_iter().filter(move |&it| self.directions >> it as u8 & 1 == 1);
        let ways = directions.flat_map(|direction| [(direction, -1), (direction, 1)]);
        let marks = ways.flat_map(move |(direction, sign)| {
            let mut may_skip = self.gaps & gap_bit(direction, sign) != 0;
            (1..)
                .map(move |steps| self.cell.step(direction, sign * steps))
                .take_while(move |&cell| is_own(cell) || core::mem::take(&mut may_skip))
                .filter(move |&cell| is_own(cell))
        });
        marks.chain([self.cell])
    }
}

fn gap_bit(direction: Direction, steps: i16) -> u8 {
    1 << (2 * direction as u8 + u8::from(steps > 0))
}

impl Kind {
    /// Its name with its article, such as `an open three`, in a game of `length` in a row.
    pub(super) fn name(self, length: u16) -> impl fmt::Display {
        let [four, three] = [1, 2].map(|missing| Number(length.saturating_sub(missing)));
        fmt::from_fn(move |f| match self {
            Self::OpenThree => write!(f, "an open {three}"),
            Self::Four if length == 3 => f.write_str("two in a row"),
            Self::Four => write!(f, "{} {four}", four.article()),
            Self::DoubleThree => write!(f, "a double {three}"),
            Self::FourAndThree => write!(f, "{} {four} and {three}", four.article()),
            Self::UnblockableFour => f.write_str("a four that X may not block"),
            Self::Fork => f.write_str("a fork (two ways to win)"),
            Self::OpenFour => write!(f, "an open {four}"),
            Self::Win => write!(f, "{} in a row", Number(length)),
        })
    }

    /// The name of what is on the board while this kind can be made, if that has one. An open four is
    /// made from an `open three`.
    pub(super) fn made_from(self, length: u16) -> Option<impl fmt::Display> {
        let name = fmt::from_fn(move |f| match self {
            Self::OpenFour => write!(f, "open {}", Number(length - 2)),
            _ if length == 3 => f.write_str("two in a row"),
            _ => write!(f, "{}", Number(length - 1)),
        });
        (self >= Self::OpenFour && length > 2).then_some(name)
    }
}

/// A number of marks. It displays as a word, up to ten.
#[derive(Clone, Copy)]
struct Number(u16);

impl Number {
    fn article(self) -> &'static str {
        if matches!(self.0, 8 | 11 | 18 | 80..=89 | 800..=899) { "an" } else { "a" }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WORDS: &str = "zero one two three four five six seven eight nine ten";
        match WORDS.split(' ').nth(self.0.into()) {
            Some(word) => f.write_str(word),
            None => self.0.fmt(f),
        }
    }
}

/// The shapes that a sentence of the coach names, for a screen that marks them on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shapes {
    /// The move that the sentence is about.
    pub(super) played: (Player, Cell),
    pub(super) shapes: [Option<Shape>; 3],
}

impl Shapes {
    /// The marks of each shape and the cell that completes it, with the shape's player. `game` may be
    /// as it was before the move, or after it.
    pub fn cells<S: Storage>(self, game: &Game<S>) -> impl Iterator<Item = (Player, Cell)> {
        self.shapes.into_iter().flatten().flat_map(move |shape| {
            let player = shape.player;
            let is_own =
                move |cell| game.owner(cell) == Some(player) || (player, cell) == self.played;
            shape.cells(is_own).map(move |cell| (player, cell))
        })
    }
}

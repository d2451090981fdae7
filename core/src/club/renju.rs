//! Renju's forbidden moves, as the Renju International Federation defines them.
//!
//! - A *four* is a line in which one more mark makes exactly five.
//! - A *straight four* is an unbroken four that can be made five at both ends.
//! - A *three* is a line in which one more mark makes a straight four. That mark must itself be
//!   allowed, and must make no five.

use core::fmt;

use crate::cell::{Cell, Direction};
use crate::player::Player;
use crate::rules::BoardSize;

/// How far a line is read on each side of a cell: to the cell just past a five.
pub(crate) const REACH: i16 = 5;
const CENTRE: u16 = 1 << REACH;

/// Why X may not play on a cell in renju. It displays as `a double three` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once. They may lie on one line.
    DoubleFour,
    /// Two threes at once.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overline => "an overline",
            Self::DoubleFour => "a double four",
            Self::DoubleThree => "a double three",
        })
    }
}

/// A line through a cell, with a bit for each cell from `-REACH` to `REACH` steps along it.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineBits {
    /// X's marks.
    pub(crate) marks: u16,
    pub(crate) free: u16,
}

/// Reads the line through a free cell.
pub(crate) type ReadLine<'a> = &'a dyn Fn(Cell, Direction) -> LineBits;

impl LineBits {
    fn with_mark(self, bit: u16) -> Self {
        Self { marks: self.marks | bit, free: self.free & !bit }
    }

    /// The length of the run through the centre, and the bits just past its two ends.
    fn run(self) -> (u32, [u16; 2]) {
        let ahead = (self.marks >> REACH).trailing_ones();
        let behind = (self.marks << (15 - REACH)).leading_ones();
        (ahead + behind - 1, [CENTRE >> behind, CENTRE << ahead])
    }

    /// The free cells at the ends of that run.
    fn gaps(self) -> impl Iterator<Item = u16> {
        self.run().1.into_iter().filter(move |&end| self.free & end != 0)
    }

    fn ways_to_five(self) -> usize {
        self.gaps().filter(|&gap| self.with_mark(gap).run().0 == 5).count()
    }

    fn is_straight_four(self) -> bool {
        self.run().0 == 4 && self.ways_to_five() == 2
    }

    fn fours(self) -> usize {
        if self.is_straight_four() { 1 } else { self.ways_to_five() }
    }

    /// The cells on which one more mark makes a straight four.
    fn extensions(self) -> impl Iterator<Item = u16> {
        self.gaps().filter(move |&gap| self.with_mark(gap).is_straight_four())
    }
}

enum Verdict {
    Five,
    Allowed,
    Forbidden(Foul),
}

/// The foul that X's mark on the free `cell` would be, on a board whose marks `owner` gives.
pub(crate) fn foul_on(
    size: BoardSize,
    owner: &dyn Fn(Cell) -> Option<Player>,
    cell: Cell,
) -> Option<Foul> {
    let read = |centre: Cell, direction| {
        let mut line = LineBits::default();
        for steps in -REACH..=REACH {
            let (cell, bit) = (centre.step(direction, steps), 1 << (REACH + steps));
            match size.contains(cell).then(|| owner(cell)) {
                Some(Some(Player::X)) => line.marks |= bit,
                Some(None) => line.free |= bit,
                _ => {}
            }
        }
        line
    };
    foul(&read, cell)
}

/// The foul that X's mark on the free `cell` would be.
pub(crate) fn foul(read: ReadLine<'_>, cell: Cell) -> Option<Foul> {
    if let Verdict::Forbidden(foul) = judge(read, cell) { Some(foul) } else { None }
}

fn judge(read: ReadLine<'_>, cell: Cell) -> Verdict {
    let lines = Direction::ALL.map(|direction| read(cell, direction).with_mark(CENTRE));
    let runs = lines.map(|line| line.run().0);
    if runs.contains(&5) {
        Verdict::Five
    } else if runs.iter().any(|&run| run > 5) {
        Verdict::Forbidden(Foul::Overline)
    } else if lines.iter().map(|line| line.fours()).sum::<usize>() >= 2 {
        Verdict::Forbidden(Foul::DoubleFour)
    } else if is_double_three(read, cell, lines) {
        Verdict::Forbidden(Foul::DoubleThree)
    } else {
        Verdict::Allowed
    }
}

fn is_double_three(read: ReadLine<'_>, cell: Cell, lines: [LineBits; 4]) -> bool {
    let mut looking_like_threes = lines.iter().filter(|line| line.extensions().next().is_some());
    if looking_like_threes.nth(1).is_none() {
        return false;
    }
    let read_with_mark = |centre: Cell, direction| {
        let steps = (-REACH..=REACH).find(|&steps| centre.step(direction, steps) == cell);
        read(centre, direction).with_mark(steps.map_or(0, |steps| 1 << (REACH + steps)))
    };
    let is_three = |&(direction, line): &(Direction, LineBits)| {
        line.extensions().any(|bit| {
            let extension = cell.step(direction, bit.trailing_zeros() as i16 - REACH);
            matches!(judge(&read_with_mark, extension), Verdict::Allowed)
        })
    };
    Direction::ALL.into_iter().zip(lines).filter(is_three).nth(1).is_some()
}

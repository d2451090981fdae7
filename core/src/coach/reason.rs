//! What a move does on the board: the shape that it makes, and the one that it stops.

use core::fmt;

use super::shape::{Kind, Shape, Shapes};
use crate::cell::{Cell, Direction};
use crate::opponent::ThreatScanner;
use crate::player::Player;

/// How far from a move its effects are looked for, if the winning length is greater.
const MAX_REACH: u16 = 10;

/// What a move does on the board. It displays as words that follow "it", such as
/// `blocks O's open three`, or `makes no threat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    pub(super) cell: Cell,
    pub(super) player: Player,
    pub(super) win_length: u16,
    is_centre: bool,
    /// What the move makes or, on another cell, what it lets its player make next.
    own: Option<Shape>,
    /// What another player could have made, and no longer can.
    stopped: Option<Shape>,
}

impl Reason {
    /// The reason for the mover's mark on the free `cell`.
    pub(super) fn new(scanner: &mut ThreatScanner<'_>, cell: Cell) -> Self {
        let snapshot = scanner.snapshot();
        let (player, rules) = (snapshot.mover, snapshot.rules);
        let (next, lines) = (rules.players().after(player), scanner.lines_through(cell));
        let rival = snapshot.in_turn().skip(1).find(|&rival| lines.wins(rival)).unwrap_or(next);
        let [mut own, mut stopped] = [player, rival].map(|player| Shape::on(&lines, player));
        if kind(own).max(kind(stopped)) < Some(Kind::Win) {
            let mut nearby = Nearby { scanner, cell, player };
            own = own.or_else(|| nearby.prepared());
            let further = nearby.stopped(next).filter(|shape| Some(shape.kind) > kind(stopped));
            stopped = further.or(stopped);
        }
        // A small gain is not worth naming beside a large one.
        let made = kind(own.filter(|shape| shape.cell == cell));
        match kind(stopped) {
            _ if made == Some(Kind::Win) => stopped = None,
            Some(Kind::Win) => {}
            _ if made >= Some(Kind::Fork) => stopped = None,
            Some(Kind::OpenThree | Kind::Four) => stopped = stopped.filter(|_| made.is_none()),
            Some(_) if made.is_none() => own = own.filter(|it| it.kind >= Kind::DoubleThree),
            _ => {}
        }
        let is_centre = rules.size().get() % 2 == 1 && cell == rules.size().centre();
        Self { cell, player, win_length: rules.win_length().get(), is_centre, own, stopped }
    }

    /// The shapes that it names.
    pub const fn shapes(&self) -> Shapes {
        Shapes { played: (self.player, self.cell), shapes: [self.own, self.stopped, None] }
    }

    /// Displays as `, which` and the reason. If the move does nothing that has a name, it is empty.
    pub fn as_clause(&self) -> impl fmt::Display {
        let has_name = self.is_centre || self.own.or(self.stopped).is_some();
        fmt::from_fn(move |f| if has_name { write!(f, ", which {self}") } else { Ok(()) })
    }

    fn write_own(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Shape { cell, kind, .. }) = self.own else {
            return f.write_str(if self.is_centre {
                "takes the centre"
            } else {
                "makes no threat"
            });
        };
        let name = kind.name(self.win_length);
        match kind {
            Kind::Win => f.write_str("wins"),
            _ if cell == self.cell => write!(f, "makes {name}"),
            Kind::OpenThree => write!(f, "prepares {name} at {cell}"),
            _ => write!(f, "threatens {name} at {cell}"),
        }
    }

    fn write_stopped(&self, shape: Shape, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Shape { cell, player, kind, .. }, name) = (shape, shape.kind.name(self.win_length));
        match kind.made_from(self.win_length) {
            Some(threat) => write!(f, "blocks {player}'s {threat}"),
            None if kind == Kind::Win => write!(f, "blocks {player}"),
            None if cell == self.cell => write!(f, "stops {player} from making {name} there"),
            None => write!(f, "stops {player} from making {name} at {cell}"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(stopped) = self.stopped else { return self.write_own(f) };
        let is_urgent = stopped.kind >= Kind::DoubleThree;
        if !is_urgent && (self.own.is_some() || self.is_centre) {
            self.write_own(f)?;
            f.write_str(" and ")?;
        }
        self.write_stopped(stopped, f)?;
        if is_urgent && self.own.is_some() {
            f.write_str(" and ")?;
            self.write_own(f)?;
        }
        Ok(())
    }
}

fn kind(shape: Option<Shape>) -> Option<Kind> {
    shape.map(|shape| shape.kind)
}

/// The cells whose shapes `player`'s mark on `cell` may change.
struct Nearby<'a, 'b> {
    scanner: &'a mut ThreatScanner<'b>,
    cell: Cell,
    player: Player,
}

impl Nearby<'_, '_> {
    /// The best shape that the mark lets its player make next.
    fn prepared(&mut self) -> Option<Shape> {
        let mut best = None;
        for direction in Direction::ALL {
            self.compare(self.player, direction, |before, after| {
                if kind(after) > kind(before).max(kind(best)) && kind(after) != Some(Kind::Four) {
                    best = after;
                }
            });
        }
        best
    }

    /// The best double threat or open four that the mark takes from `rival` on another cell.
    fn stopped(&mut self, rival: Player) -> Option<Shape> {
        let along = Direction::ALL.into_iter().filter_map(|direction| {
            let (mut best, mut left) = (None, None);
            self.compare(rival, direction, |before, after| {
                best = if kind(before) > kind(best) { before } else { best };
                left = left.max(kind(after));
            });
            best.filter(|best| best.kind >= Kind::DoubleThree && left < Some(Kind::DoubleThree))
        });
        along.max_by_key(|shape| shape.kind)
    }

    /// Visits `owner`'s shape before the mark and after it, on each free cell of a line, nearest first.
    fn compare(
        &mut self,
        owner: Player,
        direction: Direction,
        mut visit: impl FnMut(Option<Shape>, Option<Shape>),
    ) {
        let rules = self.scanner.snapshot().rules;
        let reach = rules.win_length().get().min(MAX_REACH).cast_signed();
        for steps in (1..=reach).flat_map(|steps| [steps, -steps]) {
            let mut lines = self.scanner.lines_through(self.cell.step(direction, steps));
            if lines.is_free(direction, 0) {
                let before = Shape::on(&lines, owner);
                lines.add_mark(self.cell, self.player);
                visit(before, Shape::on(&lines, owner));
            }
        }
    }
}

//! What a move does on the board: the shape that it makes, and the one that it stops.

use core::fmt;

use super::shape::{Kind, Shape, Shapes};
use crate::cell::{Cell, Direction};
use crate::opponent::{CellLines, ThreatScanner};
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
    place: Place,
    names_cells: bool,
    /// What the move makes or, on another cell, what it lets its player make next.
    own: Option<Shape>,
    /// What another player could have made, and no longer can.
    stopped: Option<Shape>,
}

/// Where a move lies. This is given as the reason for a move that makes no shape and stops none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Centre,
    /// Next to a mark of this player, who moves next.
    Beside(Player),
    Elsewhere,
}

impl Reason {
    /// The reason for the mover's mark on the free `cell`.
    pub(super) fn new(scanner: &mut ThreatScanner<'_>, cell: Cell) -> Self {
        let snapshot = scanner.snapshot();
        let (player, rules) = (snapshot.mover, snapshot.rules);
        let (next, lines) = (rules.players().after(player), scanner.lines_through(cell));
        let rival = snapshot.in_turn().skip(1).find(|&rival| lines.wins(rival)).unwrap_or(next);
        let (mut own, mut stopped) = (Shape::of_move(&lines, player), Shape::on(&lines, rival));
        let block = lines.threats(player).next().filter(|_| next == Player::X);
        let place = match cell == rules.size().centre() {
            true if rules.size().get() % 2 == 1 => Place::Centre,
            _ if lines.touches(next) => Place::Beside(next),
            _ => Place::Elsewhere,
        };
        if let Some(four) = own.as_mut().filter(|shape| shape.kind < Kind::UnblockableFour)
            && block.is_some_and(|block| scanner.forbids_x(block, Some(cell)))
        {
            four.kind = Kind::UnblockableFour;
        }
        if kind(own).max(kind(stopped)) < Some(Kind::Win) {
            let mut nearby = Nearby { scanner, cell, player };
            own = own.or_else(|| nearby.prepared());
            let further = nearby.stopped(next).filter(|shape| Some(shape.kind) > kind(stopped));
            stopped = further.or(stopped);
        }
        // A small gain is not worth naming beside a large one.
        let made = kind(own.filter(|shape| shape.cell == cell));
        let win_length = rules.win_length().get();
        match kind(stopped) {
            _ if made == Some(Kind::Win) => stopped = None,
            Some(Kind::Win) => {}
            _ if made >= Some(Kind::UnblockableFour) => stopped = None,
            Some(Kind::Four) if win_length == 3 => stopped = None,
            Some(Kind::OpenThree | Kind::Four) => stopped = stopped.filter(|_| made.is_none()),
            Some(_) if made.is_none() => own = own.filter(|it| it.kind >= Kind::DoubleThree),
            _ => {}
        }
        Self { cell, player, win_length, place, names_cells: true, own, stopped }
    }

    /// The shapes that it names.
    pub const fn shapes(&self) -> Shapes {
        Shapes { played: (self.player, self.cell), shapes: [self.own, self.stopped, None] }
    }

    /// Displays as `, which` and the reason. If the move does nothing that has a name, it is empty.
    pub fn as_clause(&self) -> impl fmt::Display {
        let has_name = self.place != Place::Elsewhere || self.own.or(self.stopped).is_some();
        fmt::from_fn(move |f| if has_name { write!(f, ", which {self}") } else { Ok(()) })
    }

    /// The same reason with no cell named, for a hint that does not give the move away.
    /// `None` if the move does nothing that has a name.
    pub fn without_cells(self) -> Option<Self> {
        self.own.or(self.stopped).map(|_| Self { names_cells: false, ..self })
    }

    /// The reason for a move that wins on the centre of `lines`.
    pub(super) fn of_win(lines: &CellLines<'_>, player: Player) -> Self {
        let (cell, win_length) = (lines.centre(), lines.rules().win_length().get());
        let own = Shape::on(lines, player);
        Self {
            cell,
            player,
            win_length,
            place: Place::Elsewhere,
            names_cells: true,
            own,
            stopped: None,
        }
    }

    /// The shape that the move itself makes.
    pub(super) fn made(&self) -> Option<Shape> {
        self.own.filter(|shape| shape.cell == self.cell)
    }

    pub(super) fn blocks_win(&self) -> bool {
        kind(self.stopped) == Some(Kind::Win)
    }

    fn write_own(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Shape { cell, kind, .. }) = self.own else {
            return match self.place {
                Place::Centre => f.write_str("takes the centre"),
                Place::Beside(rival) => write!(f, "stays close to {rival}"),
                Place::Elsewhere => f.write_str("makes no threat"),
            };
        };
        let name = kind.name(self.win_length);
        match kind {
            Kind::Win => f.write_str("wins"),
            _ if cell == self.cell => write!(f, "makes {name}"),
            Kind::OpenThree => write!(f, "prepares {name}{}", self.location(cell)),
            _ => write!(f, "threatens {name}{}", self.location(cell)),
        }
    }

    fn write_stopped(&self, shape: Shape, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Shape { cell, player, kind, .. }, name) = (shape, shape.kind.name(self.win_length));
        match kind.made_from(self.win_length) {
            Some(threat) => write!(f, "blocks {player}'s {threat}"),
            None if kind == Kind::Win => write!(f, "blocks {player}"),
            None => write!(f, "stops {player} from making {name}{}", self.location(cell)),
        }
    }

    /// Such as ` at 2 3`. With two shapes to name, the sentence would get too long for that.
    fn location(&self, cell: Cell) -> impl fmt::Display {
        fmt::from_fn(move |f| match cell == self.cell {
            _ if !self.names_cells || self.own.and(self.stopped).is_some() => Ok(()),
            true => f.write_str(" there"),
            false => write!(f, " at {cell}"),
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(stopped) = self.stopped else { return self.write_own(f) };
        let is_urgent = stopped.kind >= Kind::DoubleThree;
        if !is_urgent && self.own.is_some() {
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

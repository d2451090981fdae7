//! What the four shapes that cross in a free cell are worth together.

use bytemuck::{Pod, Zeroable};

use super::shape::{self, SHAPES, Shape};

/// The shapes in the four directions, four bits each.
pub(super) type Crossing = u16;
pub(super) const CROSSINGS: usize = 1 << Crossing::BITS;

#[inline]
pub(super) fn shape_along(crossing: Crossing, direction: usize) -> Shape {
    (crossing >> (4 * direction) & 0xF) as Shape
}

#[inline]
pub(super) fn with_shape(crossing: Crossing, direction: usize, shape: Shape) -> Crossing {
    crossing & !(0xF << (4 * direction)) | Crossing::from(shape) << (4 * direction)
}

/// The most that a mark on the cell would force, weakest first.
pub(super) type Threat = u8;
/// No line can ever be completed through the cell.
pub(super) const USELESS: Threat = 0;
pub(super) const QUIET: Threat = 1;
pub(super) const OPEN_THREE: Threat = 2;
pub(super) const TWO_THREES: Threat = 3;
pub(super) const FOUR: Threat = 4;
pub(super) const FOUR_AND_THREE: Threat = 5;
/// An open four, or two fours.
pub(super) const FORK: Threat = 6;
pub(super) const WIN: Threat = 7;
pub(super) const THREATS: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Rating {
    /// What the cell adds to a player's prospects: with the move, and without it.
    pub(super) value: [i16; 2],
    /// How early the search tries it: as the mover's shapes, and as the other player's.
    pub(super) urgency: [u8; 2],
    pub(super) threat: Threat,
    padding: u8,
}

const VALUES: [[i16; SHAPES]; 2] =
    [[0, 0, 1, 2, 8, 10, 10, 30, 36, 30, 60, 0], [0, 0, 1, 2, 6, 8, 8, 20, 24, 24, 50, 0]];
/// Two shapes that cross are worth more than apart, by the product of these.
const SYNERGIES: [[i16; SHAPES]; 2] =
    [[0, 0, 0, 2, 6, 7, 7, 16, 17, 16, 16, 0], [0, 0, 0, 2, 5, 6, 6, 12, 13, 12, 12, 0]];
const URGENCIES: [[u8; SHAPES]; 2] =
    [[0, 0, 1, 3, 9, 11, 10, 26, 30, 22, 60, 60], [0, 0, 1, 2, 6, 8, 6, 16, 20, 12, 50, 60]];

/// Fills in the rating of every crossing that can occur.
pub(super) fn rate_all(ratings: &mut [Rating]) {
    for (crossing, rating) in (0..=Crossing::MAX).zip(ratings) {
        let shapes = [0, 1, 2, 3].map(|direction| shape_along(crossing, direction));
        if shapes.iter().all(|&shape| usize::from(shape) < SHAPES) {
            *rating = rate(shapes);
        }
    }
}

fn rate(mut shapes: [Shape; 4]) -> Rating {
    shapes.sort_unstable_by(|left, right| right.cmp(left));
    let [first, second, third, _] = shapes.map(usize::from);
    let synergy = |role: usize| {
        let factor = SYNERGIES[role];
        (factor[first] * (factor[second] + factor[third]) + factor[second] * factor[third]) / 4
    };
    let value = [0, 1].map(|role| {
        shapes.iter().map(|&shape| VALUES[role][usize::from(shape)]).sum::<i16>() + synergy(role)
    });
    let urgency = [0, 1].map(|role| {
        let alone: u8 = shapes.iter().map(|&shape| URGENCIES[role][usize::from(shape)]).sum();
        alone.saturating_add((synergy(role) / 2) as u8)
    });
    Rating { value, urgency, threat: threat(shapes), padding: 0 }
}

/// `shapes` are sorted, strongest first.
fn threat(shapes: [Shape; 4]) -> Threat {
    match (shapes[0], shapes[1]) {
        (shape::FIVE, _) => WIN,
        (shape::OPEN_FOUR, _) | (_, shape::FOUR) => FORK,
        (shape::FOUR, shape::OPEN_THREE..) => FOUR_AND_THREE,
        (shape::FOUR, _) => FOUR,
        (_, shape::OPEN_THREE..) => TWO_THREES,
        (shape::OPEN_THREE.., _) => OPEN_THREE,
        (shape::DEAD, _) => USELESS,
        _ => QUIET,
    }
}

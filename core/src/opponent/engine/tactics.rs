//! What the threats on the board prove.

use super::limits::{Budget, Stopped};
use super::position::Position;
use super::score::{DECIDED, Score, TIED, WON};
use super::shape::Shape;
use super::spot::{STEPS, Spot, SpotSet};
use super::threat::Threat;

/// The score of a win whose last mark is `plies` from here.
#[inline]
pub(super) fn won_in(position: &Position<'_>, plies: usize) -> Score {
    WON - (position.ply + plies) as Score
}

/// The exact score, if no search is needed to tell.
#[inline]
pub(super) fn settled(position: &Position<'_>) -> Option<Score> {
    let (mover, other) = (position.mover, position.mover.other());
    let other_has_no_four = || {
        [Threat::Four, Threat::FourAndThree, Threat::Fork]
            .iter()
            .all(|&four| !position.has(other, four))
    };
    let has_double_threat =
        || position.has(mover, Threat::FourAndThree) || position.has(mover, Threat::TwoThrees);
    match position.count(other, Threat::Win) {
        _ if position.has_strayed() => Some(TIED),
        _ if position.has(mover, Threat::Win) => Some(won_in(position, 1)),
        2.. => Some(-won_in(position, 2)),
        0 if position.has(mover, Threat::Fork) => Some(won_in(position, 3)),
        0 if has_double_threat() && other_has_no_four() => Some(won_in(position, 5)),
        _ => (position.free_count == 0).then_some(TIED),
    }
}

/// Whether either side could still complete a line.
pub(super) fn is_alive(position: &Position<'_>) -> bool {
    position.frame.spots().filter(|&spot| position.is_free(spot)).any(|spot| {
        [position.mover, position.mover.other()].into_iter().any(|side| {
            (0..4).any(|direction| position.pattern(side, spot, direction).is_at_least(Shape::One))
        })
    })
}

/// The moves that may stop all of the other side's forks. A fork is stopped only on its
/// own cell or on one where it would threaten to win. A four puts it off.
#[inline]
pub(super) fn defences(position: &Position<'_>) -> SpotSet {
    let (mover, other) = (position.mover, position.mover.other());
    let mut defences = position.fours(mover).clone();
    let stops = |spot: Spot, fork: Spot| {
        spot == fork
            || direction_between(position, spot, fork).is_some_and(|direction| {
                [spot, fork]
                    .iter()
                    .all(|&end| position.pattern(other, end, direction).is_at_least(Shape::Four))
            })
    };
    let fours = || position.fours(other).iter();
    let forks = || fours().filter(|&spot| position.threat(other, spot) == Threat::Fork);
    for spot in fours().filter(|&spot| forks().all(|fork| stops(spot, fork))) {
        defences.insert(spot);
    }
    defences
}

/// The direction of the line through two spots, if they are within reach of each other on one.
#[inline]
fn direction_between(position: &Position<'_>, first: Spot, second: Spot) -> Option<usize> {
    let (down, across) = first.distance(second);
    let (steps, offset) = (down.max(across) as u16, first.0.abs_diff(second.0));
    let is_in_line =
        steps <= position.patterns.reach && (down == 0 || across == 0 || down == across);
    STEPS.iter().position(|&step| is_in_line && step.cast_unsigned() * steps == offset)
}

/// The score and first move of a victory by continuous fours. Each four after the first builds on
/// the one before, `previous`, which keeps unrelated fours from being tried in every order.
pub(super) fn vcf(
    position: &mut Position<'_>,
    budget: &mut Budget<'_, '_>,
    previous: Option<Spot>,
) -> Result<Option<(Score, Spot)>, Stopped> {
    let (mover, other) = (position.mover, position.mover.other());
    let must_block = position.has(other, Threat::Win);
    let mut spot = Spot::NONE;
    while let Some(next) = position.fours(mover).next_after(spot) {
        spot = next;
        let is_playable = if must_block {
            position.threat(other, spot) == Threat::Win
        } else {
            can_follow_up(position, spot)
                && previous
                    .is_none_or(|previous| direction_between(position, previous, spot).is_some())
        };
        if !is_playable || position.is_too_deep() {
            continue;
        }
        budget.spend()?;
        position.play(spot);
        let win = match (settled(position), position.find(mover, Threat::Win)) {
            (None, Some(block)) => {
                position.play(block);
                let win = match settled(position) {
                    None => vcf(position, budget, Some(spot)).map(|win| Some(win?.0)),
                    score => Ok(score),
                };
                position.undo();
                win
            }
            (score, _) => Ok(score.map(|score| -score)),
        };
        position.undo();
        if let Some(score) = win?.filter(|&score| score > DECIDED) {
            return Ok(Some((score, spot)));
        }
    }
    Ok(None)
}

/// Whether the mover's four on `spot` would also make something to go on with.
#[inline]
fn can_follow_up(position: &Position<'_>, spot: Spot) -> bool {
    let is_strong = |&direction: &usize| {
        position.pattern(position.mover, spot, direction).is_at_least(Shape::Three)
    };
    (0..4).filter(is_strong).count() > 1 || position.threat(position.mover, spot) >= Threat::Fork
}

//! What the threats on the board prove.

use super::fouls::Fouls;
use super::limits::{Budget, Stopped};
use super::pattern::{Shape, Tally, Threat};
use super::position::{Position, Side};
use super::region::{STEPS, Square, SquareSet};
use super::score::{DECIDED, Score, TIED, WON};

/// The score of a win whose last mark is `plies` from here.
#[inline]
pub(super) fn won_in(position: &Position<'_>, plies: usize) -> Score {
    WON - (position.ply + plies) as Score
}

/// The exact score, if no search is needed to tell.
#[inline]
pub(super) fn static_result(position: &Position<'_>) -> Option<Score> {
    let (mover, other) = (position.mover, position.mover.other());
    match position.count(other, Threat::Win) {
        _ if position.is_past_edge_guard() => Some(TIED),
        _ if position.has(mover, Threat::Win) => Some(won_in(position, 1)),
        _ if let Some(fouls) = position.fouls() => static_result_in_renju(position, fouls),
        2.. => Some(-won_in(position, 2)),
        0 if position.has(mover, Threat::Fork) => Some(won_in(position, 3)),
        0 if has_unanswerable_double_threat(position) => Some(won_in(position, 5)),
        _ => (position.free_count == 0).then_some(TIED),
    }
}

/// The same, once it is known that the mover has no five. X's double threats prove nothing here, since
/// their next marks may be forbidden.
fn static_result_in_renju(position: &Position<'_>, fouls: &Fouls) -> Option<Score> {
    let (mover, other) = (position.mover, position.mover.other());
    match position.count(other, Threat::Win) {
        _ if position.move_count() == 0 => Some(TIED),
        2.. => Some(-won_in(position, 2)),
        1 => {
            let block = position.find(other, Threat::Win)?;
            (!position.allows(block)).then(|| -won_in(position, 2))
        }
        0 if mover == Side::O && position.may_leave_x_no_move() => None,
        0 if position.has(mover, Threat::Fork) => Some(won_in(position, 3)),
        // O's mark could turn one of X's forbidden fours into a legal one.
        0 if mover == Side::X || fouls.suspects != SquareSet::EMPTY => None,
        0 => has_unanswerable_double_threat(position).then(|| won_in(position, 5)),
    }
}

/// Whether the mover can make two threats at once, and the other side has no four to reply with.
#[inline]
fn has_unanswerable_double_threat(position: &Position<'_>) -> bool {
    let (mover, other) = (position.mover, position.mover.other());
    let fours = [Threat::Four, Threat::FourAndThree, Threat::Fork];
    (position.has(mover, Threat::FourAndThree) || position.has(mover, Threat::TwoThrees))
        && fours.iter().all(|&four| !position.has(other, four))
}

/// Whether either side could still complete a line.
pub(super) fn is_winnable(position: &Position<'_>) -> bool {
    position.region.squares().filter(|&square| position.is_free(square)).any(|square| {
        [position.mover, position.mover.other()].into_iter().any(|side| {
            (0..4)
                .any(|direction| position.pattern(side, square, direction).is_at_least(Shape::One))
        })
    })
}

/// The moves that may stop all of the other side's forks, and the mover's fours, which delay them.
/// A fork can be stopped only on its own cell or on a cell where it would threaten to win.
#[inline]
pub(super) fn defences(position: &Position<'_>) -> SquareSet {
    let (mover, other) = (position.mover, position.mover.other());
    let mut defences = position.fours(mover).clone();
    let stops = |square: Square, fork: Square| {
        square == fork
            || direction_between(position, square, fork).is_some_and(|direction| {
                [square, fork]
                    .iter()
                    .all(|&end| position.pattern(other, end, direction).is_at_least(Shape::Four))
            })
    };
    let fours = || position.fours(other).iter();
    let forks = || fours().filter(|&square| position.threat(other, square) == Threat::Fork);
    let stops_all = |&square: &Square| forks().all(|fork| stops(square, fork));
    fours().filter(stops_all).for_each(|square| defences.insert(square));
    let Some(fouls) = position.fouls() else { return defences };

    // A mark anywhere may make a false three real, and so forbid a fork that has two threes.
    let is_three = |fork, line| position.pattern(other, fork, line).tally() == Tally::OPEN_THREE;
    let has_two_threes = |fork| (0..4).filter(|&line| is_three(fork, line)).count() >= 2;
    let may_be_any_move = match mover {
        Side::X => position.may_leave_x_no_move(),
        Side::O => forks().any(has_two_threes),
    };
    if may_be_any_move {
        position.moves().for_each(|square| defences.insert(square));
    }
    if mover == Side::X {
        return defences.without(&fouls.forbidden);
    }
    fouls.forbidden.iter().filter(stops_all).for_each(|square| defences.insert(square));
    defences
}

/// The direction of the line through two squares, if they are within reach of each other on one.
#[inline]
fn direction_between(position: &Position<'_>, first: Square, second: Square) -> Option<usize> {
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
    previous: Option<Square>,
) -> Result<Option<(Score, Square)>, Stopped> {
    let (mover, other) = (position.mover, position.mover.other());
    let must_block = position.has(other, Threat::Win);
    let mut square = Square::NONE;
    while let Some(next) = position.fours(mover).next_after(square) {
        square = next;
        let is_playable = if must_block {
            position.threat(other, square) == Threat::Win
        } else {
            can_follow_up(position, square)
                && previous
                    .is_none_or(|previous| direction_between(position, previous, square).is_some())
                || may_be_unblockable(position, square)
        };
        if !is_playable || position.is_too_deep() {
            continue;
        }
        budget.count_node()?;
        position.play(square);
        let win = match (static_result(position), position.find(mover, Threat::Win)) {
            (None, Some(block)) => {
                position.play(block);
                let win = match static_result(position) {
                    None => vcf(position, budget, Some(square)).map(|win| Some(win?.0)),
                    score => Ok(score),
                };
                position.undo();
                win
            }
            (score, _) => Ok(score.map(|score| -score)),
        };
        position.undo();
        if let Some(score) = win?.filter(|&score| score > DECIDED) {
            return Ok(Some((score, square)));
        }
    }
    Ok(None)
}

/// Whether the mover's four on `square` would also make a second line of three or better, or a
/// fork.
#[inline]
fn can_follow_up(position: &Position<'_>, square: Square) -> bool {
    let is_strong = |&direction: &usize| {
        position.pattern(position.mover, square, direction).is_at_least(Shape::Three)
    };
    (0..4).filter(is_strong).count() > 1 || position.threat(position.mover, square) >= Threat::Fork
}

/// In renju, whether O's four on `square` is in line with a cell where X may not block it.
#[inline]
fn may_be_unblockable(position: &Position<'_>, square: Square) -> bool {
    let completes = |block: Square| {
        let direction = direction_between(position, square, block);
        direction.is_some_and(|it| position.pattern(Side::O, block, it).is_at_least(Shape::Four))
    };
    let forbidden = position.forbidden(position.mover.other());
    forbidden.is_some_and(|forbidden| forbidden.iter().any(completes))
}

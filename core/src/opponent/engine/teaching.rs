//! Says why a move is good, and what a move gave away. It claims only what is proven.

use super::lesson::{Advice, Harm, Mistake, Reason};
use super::limits::Limits;
use super::moves::Candidate;
use super::scene::{Frame, Scene};
use super::score::{ALL_BUT_WON, DECIDED, Score, WON};
use super::search::{Finding, SOLVABLE_CELLS, Searcher};
use super::spot::Spot;
use super::survey::Survey;
use super::threat::Threat;
use super::{Engine, is_duel};
use crate::cell::Cell;
use crate::seed::Seed;

/// For each of the two or three searches that judge a move.
const REVIEW_POSITIONS: u32 = 20_000;
/// The same where the game may be solved. No game has more than a few dozen such moves.
const ENDGAME_REVIEW_POSITIONS: u32 = 150_000;
/// Up to this size most positions can be solved, so a review gives no half-proven verdicts.
const SOLVED_SIDE: u16 = 5;

/// The move that is under review.
#[derive(Clone, Copy)]
pub(in crate::opponent) struct Reviewed {
    pub(in crate::opponent) cell: Cell,
    /// Tells its game from another whose review shares the engine.
    pub(in crate::opponent) game: Seed,
}

/// What a finding proves for the player to move. A count is of the winner's moves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    Win(u8),
    Tie,
    Loss(u8),
    None,
}

impl Proof {
    fn of(finding: Finding) -> Self {
        let moves = ((WON - finding.score.abs() + 1) / 2) as u8;
        match finding.score {
            score if score > DECIDED => Self::Win(moves),
            score if score < -DECIDED => Self::Loss(moves),
            _ if finding.is_exact => Self::Tie,
            _ => Self::None,
        }
    }
}

pub(in crate::opponent) fn explain(
    engine: &mut Engine<'_>,
    scene: &Scene<'_>,
    limits: &mut Limits<'_>,
) -> Advice {
    let rival = scene.rules.players().after(scene.mover);
    let Some((mut searcher, buffer)) = prover(engine, scene, limits) else {
        return explain_at_a_glance(engine, scene, limits);
    };
    let finding = prove(&mut searcher, u32::MAX, buffer);
    let position = &mut searcher.position;
    let other = position.mover.other();
    let reason = match Proof::of(finding) {
        Proof::Win(1) => Reason::Wins,
        Proof::Win(2) => Reason::Forks,
        Proof::Win(moves) => Reason::ForcesWin { moves },
        _ if position.threat(other, finding.best) == Threat::Win => Reason::Blocks(rival),
        Proof::Tie => Reason::HoldsTie,
        Proof::Loss(moves) => Reason::DelaysLoss { winner: rival, moves },
        Proof::None => {
            let faced_fork = position.has(other, Threat::Fork);
            position.play(finding.best);
            let is_stopped = faced_fork && !position.has(other, Threat::Fork);
            if is_stopped { Reason::StopsFork(rival) } else { Reason::Unproven }
        }
    };
    Advice::new(position.frame.cell_of(finding.best), reason)
}

/// Where no search is a proof, the lines through the cell still tell the plain reasons.
fn explain_at_a_glance(
    engine: &mut Engine<'_>,
    scene: &Scene<'_>,
    limits: &mut Limits<'_>,
) -> Advice {
    engine.forget();
    let cell = engine.think_about(scene, limits).cell;
    // `normal` never misses a win or a block, so if its move is neither, nobody has a threat.
    let plain = (scene.focus)();
    let players = scene.rules.players();
    let in_turn = core::iter::successors(Some(scene.mover), |&player| Some(players.after(player)));
    let star = engine.star(scene, plain);
    match in_turn.take(players.get().into()).find(|&player| star.wins(player)) {
        Some(player) if player == scene.mover => Advice::new(plain, Reason::Wins),
        Some(rival) => Advice::new(plain, Reason::Blocks(rival)),
        None if engine.star(scene, cell).forks(scene.mover) => Advice::new(cell, Reason::Forks),
        None => Advice::new(cell, Reason::Unproven),
    }
}

pub(in crate::opponent) fn review(
    engine: &mut Engine<'_>,
    scene: &Scene<'_>,
    limits: &mut Limits<'_>,
    played: Reviewed,
) -> Option<Mistake> {
    let Some((mut searcher, buffer)) = prover(engine, scene, limits) else {
        return review_at_a_glance(&mut engine.survey(scene, played), scene, played.cell);
    };
    let (frame, winner) = (searcher.position.frame, scene.rules.players().after(scene.mover));
    let played = frame.spot_of(played.cell)?;
    if searcher.position.threat(searcher.position.mover, played) == Threat::Win {
        return None;
    }
    let is_endgame = searcher.position.free_count <= SOLVABLE_CELLS;
    let positions = if is_endgame { ENDGAME_REVIEW_POSITIONS } else { REVIEW_POSITIONS };
    let before = prove(&mut searcher, positions, buffer);
    if before.best == played || before.score <= -ALL_BUT_WON {
        return None;
    }
    let reply = best_reply(&mut searcher, played, positions, buffer);
    let harm = match (Proof::of(before), Proof::of(reply)) {
        (_, Proof::Loss(_)) => return None,
        (Proof::Win(moves), Proof::Win(_) | Proof::Tie) => Harm::GaveAwayWin { moves },
        (Proof::Tie, Proof::Win(_)) => Harm::GaveAwayTie,
        _ if frame.side <= SOLVED_SIDE => return None,
        (Proof::Win(moves), _) if reply.score > -ALL_BUT_WON => Harm::MissedWin { moves },
        (_, Proof::Win(moves)) => {
            // The other move must stand up to the search that brought this one down.
            if best_reply(&mut searcher, before.best, positions, buffer).score >= ALL_BUT_WON {
                return None;
            }
            Harm::AllowedWin { winner, moves }
        }
        _ => return None,
    };
    Some(Mistake::new(frame.cell_of(before.best), harm))
}

/// Where no search is a proof, a review still finds a win or a block that was there to take.
fn review_at_a_glance(survey: &mut Survey<'_>, scene: &Scene<'_>, played: Cell) -> Option<Mistake> {
    let next = scene.rules.players().after(scene.mover);
    let star = survey.star(played);
    if star.wins(scene.mover) {
        return None;
    }
    let has_blocked = star.wins(next);
    if let Some(cell) = survey.winning_cell(scene.mover) {
        return Some(Mistake::new(cell, Harm::MissedWin { moves: 1 }));
    }
    let block = survey.winning_cell(next).filter(|_| !has_blocked)?;
    Some(Mistake::new(block, Harm::AllowedWin { winner: next, moves: 1 }))
}

/// What the other side finds after `spot`, with the score counted from there.
fn best_reply(
    searcher: &mut Searcher<'_, '_>,
    spot: Spot,
    positions: u32,
    buffer: &mut [Candidate],
) -> Finding {
    searcher.position.play(spot);
    let mut reply = prove(searcher, positions, buffer);
    searcher.position.undo();
    if reply.score.abs() > DECIDED {
        reply.score += Score::signum(reply.score);
    }
    reply
}

/// The best move, with a result that is exact or decided only if it holds on the whole board.
fn prove(searcher: &mut Searcher<'_, '_>, positions: u32, buffer: &mut [Candidate]) -> Finding {
    let found = searcher.find_best(positions, buffer);
    if searcher.position.frame.focus.is_none() {
        return found;
    }
    // A wary search takes a move to the frame's edge for a tie, so it can only confirm a result.
    if found.score.abs() > DECIDED {
        searcher.position.toggle_wariness();
        let checked = searcher.find_best(positions, buffer);
        searcher.position.toggle_wariness();
        if checked.score.abs() > DECIDED {
            return checked;
        }
    }
    Finding { score: found.score.clamp(-ALL_BUT_WON, ALL_BUT_WON), is_exact: false, ..found }
}

/// A searcher that can [`prove`] results, if there can be one.
fn prover<'a, 'b>(
    engine: &'a mut Engine<'_>,
    scene: &Scene<'_>,
    limits: &'a mut Limits<'b>,
) -> Option<(Searcher<'a, 'b>, &'a mut [Candidate])> {
    if !is_duel(scene.rules) || !Frame::new(scene).shows_all(scene) {
        return None;
    }
    // What is taught must not depend on what was asked before.
    engine.forget();
    Some(engine.searcher(scene, limits))
}

//! `review`: the mistakes of a game, a move at a time, and the one that did most to decide it.

use super::super::analysis::has_chances;
use super::super::prospect::Prospect;
use super::super::survey::Reviewed;
use super::mistake::Mistake;
use super::{Assessment, Coach, Line};
use crate::player::Player;

/// Of a longer game only the last so many are searched, so that its review takes no hours.
const SEARCHED_MOVES: usize = 400;
/// A move that costs this many points of its player's chances is listed.
const MISTAKE: i16 = 15;
/// A game may be lost by slips alone, and then the worst of them is listed too.
const SLIP: i16 = 3;
/// A long win is passed up only at this cost, since a search can miss that a slower one is still forced.
const PASSED_UP: i16 = 30;
/// With no more chances than this at the end, a player has as good as lost.
const LOST: i16 = 25;
/// Up to this size most games are ties, of which estimates know too little.
const SOLVED_SIDE: u16 = 5;

#[derive(Clone, Default)]
pub(super) struct Review {
    /// Of the positions before the move in hand, after it, and after the reply.
    assessments: [Option<Assessment>; 3],
    worst: Option<Worst>,
    has_listed: bool,
    /// What the latest step has to say.
    tip: Option<Option<usize>>,
    mistake: Option<Mistake>,
    is_over: bool,
}

/// The mistake that has done the most lasting harm so far.
#[derive(Clone, Copy)]
struct Worst {
    mistake: Mistake,
    /// Its cost, less what its player has won back at any time since.
    harm: i16,
}

impl Review {
    /// Judges the move at `index`, or sums up after the last.
    pub(super) fn step(&mut self, coach: &mut Coach<'_, '_, '_>, index: usize) -> Option<usize> {
        let (rules, _, count) = coach.game.heading();
        let first_searched = has_chances(rules).then(|| count.saturating_sub(SEARCHED_MOVES));
        self.tip = (index == 0 && first_searched != Some(0)).then_some(first_searched);
        let is_searched = first_searched.is_some_and(|first| index >= first);
        if is_searched && count > 0 {
            self.advance(coach, index);
        }
        if index == count {
            self.sum_up(rules.players().mover(count));
            return None;
        }
        let found = if is_searched { self.judge(coach, index) } else { glance(coach, index) };
        if let Some(mistake) = found.filter(|mistake| mistake.cost() >= self.worst_harm()) {
            self.worst = Some(Worst { mistake, harm: mistake.cost() });
        }
        self.mistake = found.filter(is_listed);
        self.has_listed |= self.mistake.is_some();
        Some(index + 1)
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let verdict = self.is_over.then(|| {
            self.worst.as_ref().map_or(Line::NoMistake, |worst| Line::TurningPoint(&worst.mistake))
        });
        let lines =
            [self.tip.map(Line::ProvenOnly), self.mistake.as_ref().map(Line::Mistake), verdict];
        lines.into_iter().flatten()
    }

    fn advance(&mut self, coach: &mut Coach<'_, '_, '_>, index: usize) {
        let (rules, _, count) = coach.game.heading();
        self.assessments = [self.assessments[1], self.assessments[2], None];
        for (moves, assessment) in (index..=count).zip(&mut self.assessments) {
            assessment.get_or_insert_with(|| coach.assess(moves, &[]));
        }
        // What a mistake kept has been weighed against the position just after it.
        if let Some(worst) = self.worst.filter(|worst| index > worst.mistake.index + 1) {
            let now = self.percent_of(worst.mistake.player, rules.players().mover(index));
            let harm = worst.harm.min(worst.mistake.had.percent() - now);
            self.worst = Some(Worst { harm, ..worst });
        }
    }

    fn judge(&self, coach: &mut Coach<'_, '_, '_>, index: usize) -> Option<Mistake> {
        let (rules, played) = (coach.game.heading().0, coach.game.move_at(index));
        let [before, after, later] = self.assessments;
        let (mut before, kept) = (before?, kept_by_move(after?.prospect, later));
        let least = self.worst_harm().clamp(SLIP, MISTAKE);
        // A search can be wrong about its own choice, and then the next best may have been better.
        if before.best == Some(played) && before.prospect.percent() - kept.percent() >= least {
            before = coach.assess(index, &[played]);
        }
        let (better, had) = (before.best.filter(|&best| best != played)?, before.prospect);
        let least = match (had, kept) {
            (Prospect::Unknown, _) | (_, Prospect::Unknown) => return None,
            (_, Prospect::About(_)) if rules.size().get() <= SOLVED_SIDE => return None,
            (Prospect::Win { moves: ..=2 }, _) | (_, Prospect::Loss { moves: ..=2 }) => SLIP,
            (Prospect::Win { .. }, Prospect::About(_)) => PASSED_UP,
            _ => least,
        };
        let [player, next] = [index, index + 1].map(|index| rules.players().mover(index));
        Some(Mistake { index, player, next, played, better, had, kept })
            .filter(|it| it.cost() >= least)
    }

    /// `mover` is whose turn it would be after the last move.
    fn sum_up(&mut self, mover: Player) {
        let slip = self.worst.map(|worst| worst.mistake).filter(|mistake| !is_listed(mistake));
        self.mistake =
            slip.filter(|slip| self.has_listed || self.percent_of(slip.player, mover) <= LOST);
        self.worst.take_if(|_| slip.is_some() && self.mistake.is_none());
        self.is_over = true;
    }

    fn worst_harm(&self) -> i16 {
        self.worst.map_or(0, |worst| worst.harm)
    }

    /// `player`'s chances in the position in hand, in which it is `mover`'s turn.
    fn percent_of(&self, player: Player, mover: Player) -> i16 {
        let prospect = self.assessments[0].map_or(Prospect::Unknown, |it| it.prospect);
        if player == mover { prospect } else { prospect.a_move_earlier() }.percent()
    }
}

fn is_listed(mistake: &Mistake) -> bool {
    mistake.cost() >= MISTAKE || mistake.is_plain()
}

/// What a move kept for its player: no more than the reply that it got left them.
fn kept_by_move(after: Prospect, later: Option<Assessment>) -> Prospect {
    let kept = after.a_move_earlier();
    match later.map(|later| later.prospect) {
        _ if kept.is_proven() => kept,
        Some(Prospect::Loss { moves }) => Prospect::Loss { moves: moves + 1 },
        Some(later @ (Prospect::About(_) | Prospect::Tie)) if later.percent() < kept.percent() => {
            later.unproven()
        }
        _ => kept,
    }
}

fn glance(Coach { engine, game, .. }: &mut Coach<'_, '_, '_>, index: usize) -> Option<Mistake> {
    let played = Reviewed { cell: game.move_at(index), game: game.fingerprint() };
    game.view_after(index, &|| played.cell, |scene| {
        Mistake::at_a_glance(&mut engine.survey(scene, played), scene, played.cell)
    })
}

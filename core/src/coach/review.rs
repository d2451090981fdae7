//! `review`: finds a game's mistakes a move at a time, and then names the turning point.

use super::analyser::{Analyser, Assessment};
use super::mistake::Mistake;
use crate::opponent::{Prospect, ScanProgress, has_estimates};
use crate::player::Player;

/// How many moves at the end of a game are searched. Earlier moves are only scanned for missed wins
/// and blocks, so that a very long game does not take hours.
const SEARCHED_MOVES: usize = 400;
/// A move that costs this many points of its player's chances is listed.
const MISTAKE: i16 = 15;
/// A move that costs this many points is an inaccuracy. If a game is lost by inaccuracies alone,
/// the worst of them is listed.
const INACCURACY: i16 = 3;
/// Missing a long forced win is listed only if it costs this much, because the search can overlook
/// that a slower win is still forced.
const MISSED_WIN: i16 = 30;
/// With no more chances than this at the end, a player has as good as lost.
const LOST: i16 = 25;
/// On boards up to this size only proven mistakes are listed. Most games there are ties, and
/// estimates are poor.
const SOLVED_SIDE: u16 = 5;

#[derive(Clone)]
pub(super) struct Review {
    stage: Stage,
    worst: Option<Worst>,
    has_listed: bool,
    /// The tip to show after the latest step, if any.
    pub(super) tip: Option<ProvenOnly>,
    /// The mistake to list after the latest step, if any.
    pub(super) mistake: Option<Mistake>,
    /// Whether the latest step was the last.
    pub(super) is_over: bool,
}

/// How moves are being judged. A review may go from scanning to searching, but never back.
#[derive(Clone)]
enum Stage {
    Scanning(ScanProgress),
    /// Holds the assessments before the current move, after it, and after the reply.
    Searching([Option<Assessment>; 3]),
}

/// The part of a game in which a review lists only proven mistakes.
#[derive(Clone, Copy)]
pub(super) enum ProvenOnly {
    WholeGame,
    UpToMove(usize),
}

/// The mistake that has done the most lasting harm so far.
#[derive(Clone, Copy)]
struct Worst {
    mistake: Mistake,
    /// Its cost, less what its player has won back at any time since.
    harm: i16,
}

impl Review {
    pub(super) fn new() -> Self {
        let stage = Stage::Scanning(ScanProgress::default());
        Self { stage, worst: None, has_listed: false, tip: None, mistake: None, is_over: false }
    }

    /// Judges the move at `index`, counting from 0, and returns the index for the next step. One
    /// more step after the last move finishes the review.
    pub(super) fn step(
        &mut self,
        analyser: &mut Analyser<'_, '_, '_>,
        index: usize,
    ) -> Option<usize> {
        let (rules, count) = (analyser.game.rules(), analyser.game.move_count());
        let first_searched = has_estimates(rules).then(|| count.saturating_sub(SEARCHED_MOVES));
        self.tip = (index == 0 && first_searched != Some(0))
            .then(|| first_searched.map_or(ProvenOnly::WholeGame, ProvenOnly::UpToMove));
        let is_searched = first_searched.is_some_and(|first| index >= first);
        if is_searched && count > 0 {
            self.advance(analyser, index);
        }
        if index == count {
            self.finish(rules.players().mover(count));
            return None;
        }
        let found = match &mut self.stage {
            Stage::Scanning(progress) => scan(analyser, progress, index),
            Stage::Searching(_) => self.judge(analyser, index),
        };
        if let Some(mistake) = found.filter(|mistake| mistake.cost() >= self.worst_harm()) {
            self.worst = Some(Worst { mistake, harm: mistake.cost() });
        }
        self.mistake = found.filter(is_listed);
        self.has_listed |= self.mistake.is_some();
        Some(index + 1)
    }

    /// Once the review is over, the mistake that did most to decide the game.
    pub(super) fn turning_point(&self) -> Option<&Mistake> {
        self.worst.as_ref().map(|worst| &worst.mistake)
    }

    fn assessments(&self) -> [Option<Assessment>; 3] {
        match self.stage {
            Stage::Scanning(_) => [None; 3],
            Stage::Searching(assessments) => assessments,
        }
    }

    /// Moves the assessments on to the move at `index`, and updates the worst mistake's harm.
    fn advance(&mut self, analyser: &mut Analyser<'_, '_, '_>, index: usize) {
        let (rules, count) = (analyser.game.rules(), analyser.game.move_count());
        let [_, after, later] = self.assessments();
        let mut assessments = [after, later, None];
        for (moves, assessment) in (index..=count).zip(&mut assessments) {
            assessment.get_or_insert_with(|| analyser.assess(moves, &[]));
        }
        self.stage = Stage::Searching(assessments);
        // A mistake's cost already counts the position just after it.
        if let Some(worst) = self.worst.filter(|worst| index > worst.mistake.index + 1) {
            let now = self.percent_of(worst.mistake.player, rules.players().mover(index));
            let harm = worst.harm.min(worst.mistake.if_better.percent() - now);
            self.worst = Some(Worst { harm, ..worst });
        }
    }

    fn judge(&self, analyser: &mut Analyser<'_, '_, '_>, index: usize) -> Option<Mistake> {
        let (rules, played) = (analyser.game.rules(), analyser.game.move_at(index));
        let [before, after, later] = self.assessments();
        let (mut before, if_played) = (before?, prospect_after_move(after?.prospect, later));
        let min_cost = self.worst_harm().clamp(INACCURACY, MISTAKE);
        // A search can be wrong about its own choice, and then the next best may have been better.
        if before.best == Some(played)
            && before.prospect.percent() - if_played.percent() >= min_cost
        {
            before = analyser.assess(index, &[played]);
        }
        let (better, if_better) = (before.best.filter(|&best| best != played)?, before.prospect);
        let min_cost = match (if_better, if_played) {
            (Prospect::Unknown, _) | (_, Prospect::Unknown) => return None,
            (_, Prospect::About(_)) if rules.size().get() <= SOLVED_SIDE => return None,
            (Prospect::Win { moves: ..=2 }, _) | (_, Prospect::Loss { moves: ..=2 }) => INACCURACY,
            (Prospect::Win { .. }, Prospect::About(_)) => MISSED_WIN,
            _ => min_cost,
        };
        let [player, next] = [index, index + 1].map(|index| rules.players().mover(index));
        Some(Mistake { index, player, next, played, better, if_better, if_played })
            .filter(|mistake| mistake.cost() >= min_cost)
    }

    /// Lists the worst inaccuracy if it mattered, and otherwise drops it. `mover` is whose turn it
    /// would be after the last move.
    fn finish(&mut self, mover: Player) {
        let inaccuracy =
            self.worst.map(|worst| worst.mistake).filter(|mistake| !is_listed(mistake));
        self.mistake = inaccuracy.filter(|inaccuracy| {
            self.has_listed || self.percent_of(inaccuracy.player, mover) <= LOST
        });
        self.worst.take_if(|_| inaccuracy.is_some() && self.mistake.is_none());
        self.is_over = true;
    }

    fn worst_harm(&self) -> i16 {
        self.worst.map_or(0, |worst| worst.harm)
    }

    /// `player`'s chances in the current position, in which it is `mover`'s turn.
    fn percent_of(&self, player: Player, mover: Player) -> i16 {
        let prospect = self.assessments()[0].map_or(Prospect::Unknown, |now| now.prospect);
        if player == mover { prospect } else { prospect.for_previous_mover() }.percent()
    }
}

fn is_listed(mistake: &Mistake) -> bool {
    mistake.cost() >= MISTAKE || mistake.is_tactical()
}

/// A player's prospect after their move. An estimate is lowered to their prospect after the actual
/// reply, if that is worse.
fn prospect_after_move(after: Prospect, later: Option<Assessment>) -> Prospect {
    let if_played = after.for_previous_mover();
    match later.map(|later| later.prospect) {
        _ if if_played.is_proven() => if_played,
        Some(Prospect::Loss { moves }) => Prospect::Loss { moves: moves + 1 },
        Some(later @ (Prospect::About(_) | Prospect::Tie))
            if later.percent() < if_played.percent() =>
        {
            later.unproven()
        }
        _ => if_played,
    }
}

/// Checks the move at `index` for a missed win or block.
fn scan(
    Analyser { engine, game, .. }: &mut Analyser<'_, '_, '_>,
    progress: &mut ScanProgress,
    index: usize,
) -> Option<Mistake> {
    let played = game.move_at(index);
    game.with_earlier_snapshot(index, played, |snapshot| {
        Mistake::missed_win_or_block(&mut engine.scanner(snapshot, progress), snapshot, played)
    })
}

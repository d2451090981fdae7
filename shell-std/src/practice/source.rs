//! Chooses each puzzle, and keeps the results in the store.

use std::collections::VecDeque;

use tictactoe_core::opponent::Engine;
use tictactoe_core::{Rules, Seed};

use super::generate::{Wanted, generate};
use super::puzzle::{Goal, MAX_DEPTH, Puzzle};
use crate::history::describe_rules;
use crate::session::fresh_seed;
use crate::store::{Mistakes, OwnMistake, Skills, Store};

/// After this many new puzzles that are solved unaided, the wins are one move longer.
const SOLVED_PER_DEPTH: u8 = 2;
/// One new puzzle in this many is a defence.
const DEFENCE_EVERY: u64 = 3;
/// The longest win that a new puzzle asks to be stopped.
const MAX_DEFENCE_DEPTH: u8 = 4;

/// Which puzzles are wanted.
#[derive(Clone, Copy)]
pub struct Config {
    /// The rules of new puzzles.
    pub rules: Rules,
    /// Whether the player's own mistakes under other rules are set too.
    pub takes_any_mistake: bool,
    /// Sets only new wins in this many moves.
    pub depth: Option<u8>,
    pub seed: Option<Seed>,
}

/// How the player did at a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Solved,
    SolvedWithHint,
    /// They made a wrong move, or asked for the solution.
    Failed,
    Skipped,
}

/// Where a puzzle is from.
pub enum Origin {
    Own(OwnMistake),
    New,
}

pub struct Source {
    store: Store,
    config: Config,
    /// The player's mistakes that have yet to be set in this run.
    mistakes: VecDeque<OwnMistake>,
    difficulty: u8,
    seed: Seed,
    new_count: u64,
    /// What has gone wrong with the store, in sentences without their full stops.
    pub warnings: Vec<String>,
}

impl Source {
    pub fn new(store: Store, config: Config) -> Self {
        let mut warnings = Vec::new();
        let kept =
            store.read_toml::<Mistakes>().map_err(|it| warnings.push(it)).unwrap_or_default();
        let skills =
            store.read_toml::<Skills>().map_err(|it| warnings.push(it)).unwrap_or_default();
        let is_wanted = |mistake: &OwnMistake| {
            config.depth.is_none() && (config.takes_any_mistake || mistake.rules == config.rules)
        };
        Self {
            mistakes: kept.mistakes.into_iter().filter(is_wanted).collect(),
            // With a seed, the puzzles must not depend on earlier practice.
            difficulty: config.seed.map_or(skills.of(config.rules).practice.difficulty, |_| 0),
            seed: config.seed.unwrap_or_else(fresh_seed),
            new_count: 0,
            store,
            config,
            warnings,
        }
    }

    /// The next puzzle. An error is a sentence without its full stop.
    pub fn next(&mut self, engine: &mut Engine<'_>) -> Result<(Puzzle, Origin), String> {
        while let Some(mistake) = self.mistakes.pop_front() {
            match mistake.game().and_then(|game| Puzzle::of_mistake(game, engine)) {
                Some(puzzle) => return Ok((puzzle, Origin::Own(mistake))),
                // A review lists its turning point even if that move was nearly as good as the best.
                None => self.change_mistakes(|kept| kept.remove(&mistake)),
            }
        }
        self.new_count += 1;
        let seed = Seed(self.seed.0.wrapping_mul(1_000_003).wrapping_add(self.new_count));
        let rules = self.config.rules;
        let puzzle = self.wanted().find_map(|wanted| generate(rules, wanted, seed, engine));
        puzzle.map(|puzzle| (puzzle, Origin::New)).ok_or_else(|| {
            let kind = self.config.depth.map_or("puzzle".into(), |it| format!("win in {it}"));
            format!("no {kind} was found for {}", describe_rules(rules))
        })
    }

    /// Counts a puzzle as it was first set.
    pub fn record(&mut self, puzzle: &Puzzle, origin: &Origin, grade: Grade) {
        let follows_player = self.config.depth.is_none();
        match (origin, grade) {
            (Origin::Own(mistake), _) => self.change_mistakes(|kept| {
                kept.remove(mistake);
                match grade {
                    Grade::Failed => kept.mistakes.insert(0, mistake.clone()),
                    Grade::Skipped => kept.mistakes.push(mistake.clone()),
                    Grade::Solved | Grade::SolvedWithHint => {}
                }
            }),
            (Origin::New, Grade::Solved) => {
                self.difficulty =
                    self.difficulty.saturating_add(1).min(SOLVED_PER_DEPTH * self.max_depth() - 1);
            }
            (Origin::New, Grade::Failed) => self.difficulty = self.difficulty.saturating_sub(1),
            (Origin::New, _) => {}
        }
        let difficulty = (follows_player && self.config.seed.is_none()).then_some(self.difficulty);
        let result = self.store.update_toml(|skills: &mut Skills| {
            let score = &mut skills.of_mut(puzzle.game.rules()).practice;
            if let (Origin::New, Some(difficulty)) = (origin, difficulty) {
                score.difficulty = difficulty;
            }
            score.tried = score.tried.saturating_add(1);
            if matches!(grade, Grade::Solved | Grade::SolvedWithHint) {
                score.solved = score.solved.saturating_add(1);
                if let Goal::Win(moves) = puzzle.goal {
                    score.longest_win = score.longest_win.max(moves);
                }
            }
        });
        self.warnings.extend(result.err());
    }

    /// The kind of the next new puzzle, and then easier kinds in case there is none.
    fn wanted(&self) -> impl Iterator<Item = Wanted> + use<> {
        let depth = (1 + self.difficulty / SOLVED_PER_DEPTH).min(self.max_depth());
        let (defence, wins) = match self.config.depth {
            Some(depth) => (None, depth..=depth),
            None => (self.new_count.is_multiple_of(DEFENCE_EVERY).then_some(depth), 1..=depth),
        };
        let defence = defence.map(|depth| Wanted::Defence(depth.min(MAX_DEFENCE_DEPTH)));
        defence.into_iter().chain(wins.rev().map(Wanted::Win))
    }

    /// A small board has no room for a long win.
    fn max_depth(&self) -> u8 {
        self.config.rules.size().get().min(MAX_DEPTH.into()) as u8
    }

    fn change_mistakes(&mut self, change: impl FnOnce(&mut Mistakes)) {
        self.warnings.extend(self.store.update_toml(change).err());
    }
}

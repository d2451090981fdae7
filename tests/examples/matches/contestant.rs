//! Who plays, and within what limits.

use std::error::Error;
use std::fs;
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tictactoe_core::opponent::tuning::{Weights, read_weights, with_weights};
use tictactoe_core::opponent::{Engine, Limits, Search, choose};
use tictactoe_core::{Cell, Dense, Game, Level, Rules};

use crate::gomocup::Program;

/// The time for a move of an external program that has no `ms=` option.
const DEFAULT_TIME: Duration = Duration::from_millis(850);

/// As written on the command line, such as `hard,positions=20000,kib=128`.
#[derive(Clone)]
pub struct Contestant {
    pub text: String,
    name: String,
    time: Option<Duration>,
    positions: Option<u32>,
    words: usize,
    weights: Option<Arc<Weights>>,
}

impl FromStr for Contestant {
    type Err = Box<dyn Error + Send + Sync>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.split(',').map(str::trim);
        let name = parts.next().unwrap_or_default().to_owned();
        let mut contestant = Self {
            text: text.to_owned(),
            name,
            time: None,
            positions: None,
            words: Search::AMPLE_WORDS,
            weights: None,
        };
        for part in parts {
            match part.split_once('=') {
                Some(("ms", value)) => {
                    contestant.time = Some(Duration::from_millis(value.parse()?))
                }
                Some(("positions", value)) => contestant.positions = Some(value.parse()?),
                Some(("kib", value)) => {
                    contestant.words = value.parse::<usize>()?.saturating_mul(128)
                }
                Some(("weights", path)) => {
                    contestant.weights = Some(Arc::new(read_weights(&fs::read(path)?)?))
                }
                _ => {
                    return Err(format!(
                        "\"{part}\" is none of ms=, positions=, kib= and weights="
                    )
                    .into());
                }
            }
        }
        if contestant.words < Engine::MIN_WORDS {
            return Err(format!("hard needs at least {} KiB", Engine::MIN_WORDS / 128).into());
        }
        Ok(contestant)
    }
}

/// A contestant in one seat of one game.
pub struct Player<'a> {
    contestant: &'a Contestant,
    backend: Backend<'a>,
}

enum Backend<'a> {
    BuiltIn(Level, Engine<'a>),
    External(Program),
}

impl<'a> Player<'a> {
    pub fn new(
        contestant: &'a Contestant,
        rules: Rules,
        memory: &'a mut Vec<u64>,
    ) -> Result<Self, Box<dyn Error>> {
        let backend = if let Ok(level) = contestant.name.parse() {
            *memory = vec![0; contestant.words];
            let engine = Engine::new(memory).ok_or("too little memory")?;
            Backend::BuiltIn(
                level,
                contestant
                    .weights
                    .iter()
                    .fold(engine, |engine, weights| with_weights(engine, weights)),
            )
        } else {
            let time = contestant.time.unwrap_or(DEFAULT_TIME);
            Backend::External(Program::start(&contestant.name, rules, time, contestant.positions)?)
        };
        Ok(Self { contestant, backend })
    }

    /// Its move, and how long that took.
    pub fn choose(&mut self, game: &Game<Dense>) -> Result<(Cell, Duration), Box<dyn Error>> {
        if let Backend::External(program) = &self.backend {
            program.wait_until_ready();
        }
        let (started, Contestant { time, positions, .. }) = (Instant::now(), self.contestant);
        let cell = match &mut self.backend {
            Backend::BuiltIn(level, engine) => {
                let mut is_late = || time.is_some_and(|time| started.elapsed() >= time);
                let by_default = if time.is_some() { u32::MAX } else { Limits::AMPLE_POSITIONS };
                let limits = Limits::positions(positions.unwrap_or(by_default)).until(&mut is_late);
                let cell = match level {
                    // `hard` reuses its earlier searches, as in a tournament. `10` does not.
                    Level::Hard if self.contestant.name == "hard" => {
                        engine.think(game, limits).map(|verdict| verdict.cell)
                    }
                    _ => choose(game, *level, &mut engine.search(limits)),
                };
                cell.ok_or("no move")?
            }
            Backend::External(program) => program.choose(game)?,
        };
        Ok((cell, started.elapsed()))
    }
}

//! Fits the engine's weights to its own games. See `tests/examples/README.md`.

mod fit;
mod gradient;
mod model;
#[path = "../matches/openings.rs"]
#[expect(dead_code, reason = "only random openings are needed here")]
mod openings;
mod self_play;
#[cfg(test)]
mod tests;
mod vectors;

use std::collections::btree_map::{BTreeMap, Entry};
use std::error::Error;
use std::fs;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use fit::Dataset;
use model::Model;
use self_play::Record;
use tictactoe_core::opponent::tuning::read_weights;

/// Each round plays games with the weights so far, and fits the weights to the newest games. The
/// first round, which has no weights, learns from games of `normal`.
#[derive(Parser)]
struct Arguments {
    /// Where the weights go after each round
    #[arg(long, default_value = "core/src/opponent/engine/weights.bin")]
    output: PathBuf,
    /// Holds each round's games and weights. A run goes on after the last round that it finds there
    #[arg(long, default_value = "target/train")]
    folder: PathBuf,
    /// The number of the last round, counting from 0
    #[arg(long, default_value_t = 16)]
    rounds: u32,
    /// Games in the first round. Each round has this many more than the one before
    #[arg(long, default_value_t = 500)]
    games: u32,
    /// Positions a move
    #[arg(long, default_value_t = 2_000)]
    positions: u32,
    /// Batches of 1,024 positions to learn from in the first round. This grows as the games do
    #[arg(long, default_value_t = 120)]
    steps: u32,
    /// Batches to learn from in the last round
    #[arg(long, default_value_t = 36_000)]
    last_steps: u32,
    /// Games at once; the default is one for each core. It does not change the result
    #[arg(long)]
    threads: Option<NonZero<usize>>,
}

fn main() -> Result<(), Box<dyn Error>> {
    train(&Arguments::parse())
}

fn train(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let threads = arguments.threads.map_or_else(std::thread::available_parallelism, Ok)?;
    fs::create_dir_all(&arguments.folder)?;
    let path = |round: u32, kind: &str| arguments.folder.join(format!("{round}.{kind}"));
    let mut datasets = BTreeMap::new();
    for round in (0..=arguments.rounds).filter(|&round| !path(round, "weights").exists()) {
        let started = Instant::now();
        let earlier =
            round.checked_sub(1).map(|last| fs::read(path(last, "weights"))).transpose()?;
        if !path(round, "games").exists() {
            let weights = earlier.as_deref().map(read_weights).transpose()?;
            let seeds = (0..arguments.games * (round + 1))
                .map(|game| u64::from(round) << 32 | u64::from(game))
                .collect::<Vec<_>>();
            let records =
                self_play::play_all(&seeds, weights.as_ref(), arguments.positions, threads);
            fs::write(path(round, "games"), postcard::to_allocvec(&records)?)?;
            println!("round {round}: played in {:.0?}", started.elapsed());
        }
        let is_last = round == arguments.rounds;
        let recent = round.div_ceil(if is_last { 3 } else { 2 })..=round;
        datasets.retain(|round, _| recent.contains(round));
        for round in recent {
            if let Entry::Vacant(entry) = datasets.entry(round) {
                let records: Vec<Record> = postcard::from_bytes(&fs::read(path(round, "games"))?)?;
                entry.insert(Dataset::of(&records));
            }
        }
        let mut model = earlier.as_deref().map_or_else(Model::random, Model::from_bytes);
        let steps = if is_last { arguments.last_steps } else { arguments.steps * (round + 1) };
        fit::fit(&mut model, &datasets.values().collect::<Vec<_>>(), steps);
        fs::write(path(round, "weights"), model.to_bytes())?;
        fs::write(&arguments.output, model.to_bytes())?;
        println!("round {round}: done in {:.0?}", started.elapsed());
    }
    Ok(())
}

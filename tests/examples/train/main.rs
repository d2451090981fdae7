//! Fits the engine's weights to its own games. See `tests/examples/README.md`.

mod fit;
mod model;
#[path = "../matches/openings.rs"]
#[expect(dead_code, reason = "only random openings are needed here")]
mod openings;
mod self_play;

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
    /// The number of the last round
    #[arg(long, default_value_t = 30)]
    rounds: u64,
    /// Games a round
    #[arg(long, default_value_t = 2_000)]
    games: u64,
    /// Positions a move
    #[arg(long, default_value_t = 2_000)]
    positions: u32,
    /// A fit uses the newer half of the rounds, and the last fit three quarters, but no more than this
    #[arg(long, default_value_t = 30)]
    window: u64,
    /// Batches of 512 positions to learn from in a round
    #[arg(long, default_value_t = 1_500)]
    steps: u32,
    /// The same for the last round
    #[arg(long, default_value_t = 20_000)]
    last_steps: u32,
    /// Games at once; the default is one for each core. It does not change the result
    #[arg(long)]
    threads: Option<NonZero<usize>>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let threads = arguments.threads.map_or_else(std::thread::available_parallelism, Ok)?;
    fs::create_dir_all(&arguments.folder)?;
    let path = |round: u64, kind: &str| arguments.folder.join(format!("{round}.{kind}"));
    let mut datasets = BTreeMap::new();
    for round in (0..=arguments.rounds).filter(|&round| !path(round, "weights").exists()) {
        let started = Instant::now();
        let earlier =
            round.checked_sub(1).map(|last| fs::read(path(last, "weights"))).transpose()?;
        if !path(round, "games").exists() {
            let weights = earlier.as_deref().map(read_weights).transpose()?;
            let seeds = (0..arguments.games).map(|game| round << 32 | game).collect::<Vec<_>>();
            let records =
                self_play::play_all(&seeds, weights.as_ref(), arguments.positions, threads);
            fs::write(path(round, "games"), postcard::to_allocvec(&records)?)?;
            println!("round {round}: played in {:.0?}", started.elapsed());
        }
        let is_last = round == arguments.rounds;
        let oldest = round.div_ceil(if is_last { 4 } else { 2 });
        let recent = (round + 1).saturating_sub(arguments.window).max(oldest)..=round;
        datasets.retain(|round, _| recent.contains(round));
        for round in recent {
            if let Entry::Vacant(entry) = datasets.entry(round) {
                let records: Vec<Record> = postcard::from_bytes(&fs::read(path(round, "games"))?)?;
                entry.insert(Dataset::of(&records));
            }
        }
        let mut model = earlier.as_deref().map_or_else(Model::random, Model::from_bytes);
        let steps = if is_last { arguments.last_steps } else { arguments.steps };
        fit::fit(&mut model, &datasets.values().collect::<Vec<_>>(), steps);
        fs::write(path(round, "weights"), model.to_bytes())?;
        fs::write(&arguments.output, model.to_bytes())?;
        println!("round {round}: done in {:.0?}", started.elapsed());
    }
    Ok(())
}

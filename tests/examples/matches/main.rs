//! Plays five in a row on 15 by 15 between two players, and prints the first one's score.

mod gomocup;

use std::error::Error;
use std::time::{Duration, Instant};

use clap::Parser;
use gomocup::Engine;
use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::{Cell, Dense, Game, Level, Outcome, Rules, Seed};

const OPENING_MARKS: usize = 4;

/// Each opening is four random marks at least two cells from the edge, played from both sides.
#[derive(Parser)]
struct Arguments {
    /// easy, normal, hard, or the path of a program that speaks the Gomocup protocol
    first: String,
    /// Likewise
    second: String,
    /// How many openings; there are twice as many games
    #[arg(long, default_value_t = 20)]
    openings: u64,
    /// Chooses the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Milliseconds a move for hard; the default is the desktop game's
    #[arg(long, default_value_t = 850)]
    hard_ms: u64,
    /// Milliseconds a move for a program
    #[arg(long, default_value_t = 200)]
    engine_ms: u64,
}

enum Contestant {
    Ours(Level, Duration),
    Theirs(Engine),
}

impl Contestant {
    fn new(name: &str, arguments: &Arguments) -> Result<Self, Box<dyn Error>> {
        Ok(match name.parse() {
            Ok(level) => Self::Ours(level, Duration::from_millis(arguments.hard_ms)),
            Err(_) => {
                Self::Theirs(Engine::start(name, Duration::from_millis(arguments.engine_ms))?)
            }
        })
    }

    fn choose(&mut self, game: &Game<Dense>, memory: &mut [u64]) -> Result<Cell, Box<dyn Error>> {
        match self {
            Self::Ours(level, limit) => {
                let deadline = Instant::now() + *limit;
                Ok(choose(
                    game,
                    *level,
                    &mut Search::new(memory, &mut || Instant::now() >= deadline),
                )
                .ok_or("no move")?)
            }
            Self::Theirs(engine) => engine.choose(game),
        }
    }
}

fn opening(seed: u64) -> Result<Game<Dense>, Box<dyn Error>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = Game::new(Rules::from_numbers(2, 15, 5)?);
    game.set_seed(Seed(seed));
    while game.move_count() < OPENING_MARKS {
        let cell = Cell::new(random.u16(3..=13), random.u16(3..=13));
        if game.is_free(cell) {
            game.play(cell)?;
        }
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let mut memory = vec![0; Search::AMPLE_WORDS];
    let (mut wins, mut ties, mut losses) = (0, 0, 0);
    let mut slowest = [Duration::ZERO; 2];
    for number in 0..2 * arguments.openings {
        let mut game = opening(arguments.seed << 32 | (number / 2))?;
        let mut contestants = [
            Contestant::new(&arguments.first, &arguments)?,
            Contestant::new(&arguments.second, &arguments)?,
        ];
        let first_plays = (number % 2) as usize;
        while !game.is_over() {
            let mover = usize::from(game.turn().index() != first_plays);
            let started = Instant::now();
            let cell = contestants[mover].choose(&game, &mut memory)?;
            slowest[mover] = slowest[mover].max(started.elapsed());
            game.play(cell)?;
        }
        let (count, result) = match game.outcome() {
            Some(Outcome::Win(player)) if player.index() == first_plays => (&mut wins, "won"),
            Some(Outcome::Win(_)) => (&mut losses, "lost"),
            _ => (&mut ties, "tied"),
        };
        *count += 1;
        println!(
            "game {}: {result} as {} in {} moves",
            number + 1,
            ["X", "O"][first_plays],
            game.move_count()
        );
    }
    let score = 100.0 * (f64::from(wins) + f64::from(ties) / 2.0) / f64::from(wins + ties + losses);
    println!("slowest moves: {:.0?} and {:.0?}", slowest[0], slowest[1]);
    println!(
        "{} against {}: {wins} won, {ties} tied, {losses} lost: {score:.1}%",
        arguments.first, arguments.second
    );
    Ok(())
}

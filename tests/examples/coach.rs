//! Measures the coach on 15 by 15 with five in a row. See `tests/examples/README.md`.

#[path = "matches/openings.rs"]
#[expect(dead_code, reason = "only random openings are needed here")]
mod openings;

use std::time::{Duration, Instant};

use clap::Parser;
use tictactoe_core::dialogue::{Dialogue, Event, Input, NoSaves, Options, Request, Status};
use tictactoe_core::opponent::{Engine, Limits, Prospect, Search, choose};
use tictactoe_core::{Dense, Game, Level, Outcome, Player, Seed};
use tictactoe_tests::games::rules;
use tictactoe_tests::shell::Transcript;

/// Neither the weights nor the curve of chances were fitted to games with seeds from this one up.
const FIRST_SEED: u64 = 3 << 62;
const SELF_PLAY_POSITIONS: u32 = 10_000;
/// One position in this many is judged. It is odd, so that both sides are.
const SAMPLED: usize = 5;

#[derive(Parser)]
enum Measure {
    /// The stated chances against the results of self-play, in each tenth of the range
    Chances { games: u64 },
    /// How often the review of a game that a level lost to one two higher has a turning point
    Reviews { games: usize },
}

fn main() {
    let mut memory = vec![0; Search::AMPLE_WORDS];
    let engine = &mut Engine::new(&mut memory).unwrap();
    match Measure::parse() {
        Measure::Chances { games } => chances(games, engine),
        Measure::Reviews { games } => reviews(games, engine),
    }
}

fn opening(number: u64, margin: i32, engine: &mut Engine<'_>) -> Game<Dense> {
    let rng = &mut fastrand::Rng::with_seed(FIRST_SEED + number);
    engine.forget();
    let mut game = openings::even(rules(2, 15, 5), rng, engine, 2_000, margin);
    game.set_seed(Seed(FIRST_SEED + number));
    game
}

fn chances(games: u64, engine: &mut Engine<'_>) {
    // For each tenth, what was stated for the mover and what they then scored.
    let mut tenths: [Vec<[f64; 2]>; 10] = Default::default();
    for number in 0..games {
        let (mut game, mut stated) = (opening(number, 350, engine), Vec::new());
        while let Some(verdict) = engine.think(&game, Limits::positions(SELF_PLAY_POSITIONS)) {
            if game.move_count() % SAMPLED == number as usize % SAMPLED
                && let Some(best) =
                    engine.analyse(&game, Limits::positions(Limits::REVIEW_POSITIONS)).next()
                && let Prospect::About(chances) = best.prospect
            {
                stated.push((game.turn(), chances.percent()));
            }
            game.play(verdict.cell).unwrap();
        }
        for (mover, percent) in stated {
            let scored = match game.outcome() {
                Some(Outcome::Win(winner)) => 100 * u8::from(winner == mover),
                _ => 50,
            };
            tenths[usize::from(percent / 10)].push([percent, scored].map(f64::from));
        }
    }
    for (tenth, samples) in tenths.iter().enumerate() {
        let mean = |part: usize| {
            samples.iter().map(|sample| sample[part]).sum::<f64>() / samples.len() as f64
        };
        let (from, count) = (10 * tenth, samples.len());
        println!("from {from}%: {count} positions, {:.1}% stated, {:.1}% scored", mean(0), mean(1));
    }
}

fn reviews(games: usize, engine: &mut Engine<'_>) {
    let (mut reviewed, mut named, mut losers_own) = (0, 0, 0);
    let (mut moves, mut time, mut slowest) = (0, Duration::ZERO, Duration::ZERO);
    for (number, levels) in (0..).zip(Level::ALL.windows(3).cycle()) {
        let mut game = opening(number, 150, engine);
        let (first, weaker) = (game.move_count(), [Player::X, Player::O][number as usize / 8 % 2]);
        while !game.is_over() {
            let level = levels[if game.turn() == weaker { 0 } else { 2 }];
            let search = &mut engine.search(Limits::positions(Limits::AMPLE_POSITIONS));
            game.play(choose(&game, level, search).unwrap()).unwrap();
        }
        if !matches!(game.outcome(), Some(Outcome::Win(winner)) if winner != weaker) {
            continue;
        }
        let started = Instant::now();
        let point = turning_point(&game, engine);
        slowest = slowest.max(started.elapsed() / game.move_count() as u32);
        (moves, time) = (moves + game.move_count() as u32, time + started.elapsed());
        named += usize::from(point.is_some());
        losers_own +=
            usize::from(point.is_some_and(|index| index >= first && index % 2 == weaker.index()));
        reviewed += 1;
        if reviewed == games {
            break;
        }
    }
    println!(
        "{named} of {games} name a turning point, and {losers_own} one of the loser's after the opening"
    );
    println!(
        "100 moves take {:.1?}, and {:.1?} at the slowest game's pace",
        100 * time / moves,
        100 * slowest
    );
}

/// The index of the move that `review` names as the turning point, counting from 0.
fn turning_point(game: &Game<Dense>, engine: &mut Engine<'_>) -> Option<usize> {
    let (mut dialogue, mut transcript, mut last) =
        (Dialogue::<Dense>::new(), Transcript::default(), None);
    dialogue.open_with(game.clone(), &Options::default(), &mut NoSaves);
    dialogue.submit(Input::Request(Request::Review), &mut NoSaves);
    while dialogue.status() == Status::Thinking {
        dialogue
            .compute(&mut engine.search(Limits::positions(Limits::AMPLE_POSITIONS)), &mut NoSaves);
        while let Some(event) = dialogue.push_line(&mut transcript, &mut NoSaves) {
            last = if let Event::Mistake { index } = event { Some(index) } else { last };
        }
    }
    last.filter(|_| transcript.text.contains("Turning point: "))
}

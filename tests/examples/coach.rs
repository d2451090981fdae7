//! Measures the coach, the puzzles and the level `auto` on 15 by 15 with five in a row. See `tests/examples/README.md`.

#[path = "matches/openings.rs"]
#[expect(dead_code, reason = "only random openings are needed here")]
mod openings;

use std::cmp::Ordering;
use std::mem;
use std::time::{Duration, Instant};

use clap::Parser;
use tictactoe::practice::{MAX_DEPTH, Wanted, generate};
use tictactoe::store::AutoLevel;
use tictactoe_core::coach::Coach;
use tictactoe_core::dialogue::{Dialogue, Event, Input, NoSaves, Options, Request, Status};
use tictactoe_core::opponent::{Engine, Limits, Prospect, Search, choose};
use tictactoe_core::{Dense, Game, Level, Outcome, Player, Seed};
use tictactoe_tests::games::rules;
use tictactoe_tests::shell::Transcript;

/// Neither the weights nor the curve of chances were fitted to games with seeds from this one up.
const FIRST_SEED: u64 = (3 << 62) + 2_000;
const SELF_PLAY_POSITIONS: u32 = 10_000;
/// One position in this many is judged. It is odd, so that both sides are.
const SAMPLED: usize = 5;

#[derive(Parser)]
enum Measure {
    /// The stated chances against the results of self-play, in each tenth of the range
    Chances { games: u64 },
    /// What the reviews say of games that a level lost to one two higher, and how long they take
    Reviews { games: usize },
    /// Whether a review faults a side that always played the move that `why` gave
    Following { games: u64 },
    /// How long a new puzzle of each kind takes to make
    Puzzles { each: u64 },
    /// The score of `auto` against levels 2 to 8, over the games that follow its first ten
    Auto { games: u64 },
}

fn main() {
    let mut memory = vec![0; Search::AMPLE_WORDS];
    let engine = &mut Engine::new(&mut memory).unwrap();
    match Measure::parse() {
        Measure::Chances { games } => chances(games, engine),
        Measure::Reviews { games } => reviews(games, engine),
        Measure::Following { games } => following(games, engine),
        Measure::Puzzles { each } => puzzles(each, engine),
        Measure::Auto { games } => auto(games, engine),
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
                && let Some((_, Prospect::About(chances))) = coach(engine).best_move(&game)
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
    let (mut reviewed, mut explained, mut mistakes, mut with_reply) = (0, 0, 0, 0);
    let (mut moves, mut time, mut slowest) = (0, Duration::ZERO, Duration::ZERO);
    for (number, levels) in (0..).zip(Level::ALL.windows(3).cycle()) {
        let weaker = [Player::X, Player::O][number as usize / 8 % 2];
        let mut game = opening(number, 150, engine);
        play_out(&mut game, engine, |player| levels[if player == weaker { 0 } else { 2 }]);
        if !matches!(game.outcome(), Some(Outcome::Win(winner)) if winner != weaker) {
            continue;
        }
        let started = Instant::now();
        let lines = review(&game, engine);
        slowest = slowest.max(started.elapsed() / game.move_count() as u32);
        (moves, time) = (moves + game.move_count() as u32, time + started.elapsed());

        let mut is_left_behind = |index: usize| {
            let after = coach(engine).best_move(&game.after_move(index + 1));
            let winners_chances = after.and_then(|(_, prospect)| prospect.chances());
            index % 2 == weaker.index() && winners_chances.is_some_and(|it| it.percent() >= 55)
        };
        explained += usize::from(matches!(
            lines[..],
            [.., (Event::Decided { .. }, _), (Event::TurningPoint { index }, _)] if is_left_behind(index)
        ));
        for (_, text) in lines.iter().filter(|(event, _)| matches!(event, Event::Mistake { .. })) {
            let replies = [" can make ", " can win at ", " can block at ", " can answer at "];
            mistakes += 1;
            with_reply += usize::from(replies.iter().any(|words| text.contains(words)));
        }
        reviewed += 1;
        if reviewed == games {
            break;
        }
    }
    println!(
        "{explained} of {games} say where the loser was left behind, and where it was decided"
    );
    println!("{with_reply} of {mistakes} mistakes give the punishing reply");
    println!(
        "100 moves take {:.1?}, and {:.1?} at the slowest game's pace",
        100 * time / moves,
        100 * slowest
    );
}

fn following(games: u64, engine: &mut Engine<'_>) {
    let mut faulted = 0;
    for number in 0..games {
        let (pupil, level) = (number as usize % 2, Level::ALL[5 + number as usize % 5]);
        let mut game = opening(number, 150, engine);
        let first = game.move_count();
        while let Some(cell) = if game.turn().index() == pupil {
            coach(engine).advise(&game).map(|advice| advice.suggestion().cell)
        } else {
            choose(&game, level, &mut engine.search(ample()))
        } {
            game.play(cell).unwrap();
        }
        // Another engine, so that nothing is left over from the advice.
        let lines = review(&game, &mut Engine::new(&mut vec![0; Search::AMPLE_WORDS]).unwrap());
        faulted += u64::from(lines.iter().any(|(event, _)| {
            matches!(*event, Event::Mistake { index, .. } if index >= first && index % 2 == pupil)
        }));
    }
    println!("in {} of {games} games, the review faults no move that why gave", games - faulted);
}

fn puzzles(each: u64, engine: &mut Engine<'_>) {
    for wanted in (1..=MAX_DEPTH).map(Wanted::Win).chain((1..=4).map(Wanted::Defence)) {
        let (mut times, mut marks) = (Vec::new(), Vec::new());
        for seed in 0..each {
            let started = Instant::now();
            let puzzle = generate(rules(2, 15, 5), wanted, Seed(seed), engine);
            times.push(started.elapsed());
            marks.extend(puzzle.map(|puzzle| puzzle.game.move_count()));
        }
        let mean = times.iter().sum::<Duration>() / each as u32;
        let (slowest, found) = (times.iter().max().unwrap(), marks.len());
        let marks = marks.iter().sum::<usize>() / found.max(1);
        println!(
            "{wanted:?}: {found} found, of {marks} marks, in {mean:.0?} each and {slowest:.0?} at most"
        );
    }
}

fn auto(games: u64, engine: &mut Engine<'_>) {
    const SETTLING_GAMES: u64 = 10;
    for &level in &Level::ALL[1..8] {
        let (mut auto, mut half_points) = (AutoLevel::default(), 0);
        for number in 0..SETTLING_GAMES + games {
            // As from the home screen, the board is empty and the other side starts.
            let mut game = Game::new(rules(2, 15, 5));
            game.set_seed(Seed(FIRST_SEED + number));
            let levels = [level, Level::Auto(Some(auto.strength))];
            play_out(&mut game, engine, |player| levels[player.index()]);
            let result = match game.outcome() {
                Some(Outcome::Win(Player::X)) => Ordering::Greater,
                Some(Outcome::Win(_)) => Ordering::Less,
                _ => Ordering::Equal,
            };
            half_points += if number < SETTLING_GAMES { 0 } else { (1 - result as i64) as u64 };
            auto = auto.after(result);
        }
        println!("against {level}: {}%, ending at {}", 50 * half_points / games, auto.strength);
    }
}

fn ample<'a>() -> Limits<'a> {
    Limits::positions(Limits::AMPLE_POSITIONS)
}

fn coach<'a>(engine: &'a mut Engine<'_>) -> Coach<'a> {
    Coach::new(engine, ample())
}

fn play_out(game: &mut Game<Dense>, engine: &mut Engine<'_>, level_of: impl Fn(Player) -> Level) {
    while let Some(cell) = choose(game, level_of(game.turn()), &mut engine.search(ample())) {
        game.play(cell).unwrap();
    }
}

/// The lines of the review, each with what it means.
fn review(game: &Game<Dense>, engine: &mut Engine<'_>) -> Vec<(Event, String)> {
    let (mut dialogue, mut transcript, mut lines) =
        (Dialogue::<Dense>::new(), Transcript::default(), Vec::new());
    dialogue.open_with(game.clone(), &Options::default(), &mut NoSaves);
    dialogue.submit(Input::Request(Request::Review), &mut NoSaves);
    while dialogue.status() == Status::Thinking {
        dialogue.compute(&mut engine.search(ample()), &mut NoSaves);
        while let Some(event) = dialogue.push_line(&mut transcript, &mut NoSaves) {
            lines.push((event, mem::take(&mut transcript.text)));
        }
    }
    lines.retain(|(event, _)| !matches!(event, Event::Asked(_)));
    lines
}

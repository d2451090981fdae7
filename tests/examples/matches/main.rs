//! Plays a match, and prints the first contestant's score. See `tests/examples/README.md`.

mod contestant;
mod gomocup;
mod openings;
mod statistics;

use std::error::Error;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use clap::Parser;
use contestant::{Contestant, Player};
use statistics::Standings;
use tictactoe_core::opponent::Engine;
use tictactoe_core::{Dense, Game, Outcome, Rules, Seed};
use tictactoe_tests::games::exact_if;

/// A random two-player opening is kept if a search of this many positions scores it within
/// [`OPENING_MARGIN`] of even.
const OPENING_POSITIONS: u32 = 2_000;
const OPENING_MARGIN: i32 = 150;

/// Each opening is played once with the first contestant in each seat, and the second in the rest.
#[derive(Parser)]
struct Arguments {
    /// A level, or the path of a program that speaks the Gomocup protocol; then any of
    /// ",ms=N" and ",positions=N" a move, and for hard ",kib=N" and ",weights=FILE"
    first: Contestant,
    /// The other contestant, written in the same way
    second: Contestant,
    /// How many random openings
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    openings: u32,
    /// Takes the openings from a file instead, one a line, as in "3 12, 5 8, 7 6"
    #[arg(long, conflicts_with = "openings")]
    file: Option<PathBuf>,
    /// Chooses the random openings, and seeds the games
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Stops once a sequential test tells a gain of this many Elo from none
    #[arg(long, value_name = "ELO")]
    test: Option<NonZero<u16>>,
    /// Games at once; the default is one for each core
    #[arg(long)]
    threads: Option<NonZero<usize>>,
    /// Seats; with more than two, random openings are empty boards
    #[arg(long, default_value_t = 2)]
    players: u8,
    /// Cells a side
    #[arg(long, default_value_t = 15)]
    size: u16,
    /// Marks in a row
    #[arg(long, default_value_t = 5)]
    win: u16,
    /// A longer run does not win
    #[arg(long)]
    exact: bool,
    /// Renju's rules
    #[arg(long, conflicts_with = "exact")]
    renju: bool,
}

/// One game, and the time that each contestant's moves took.
struct Report {
    result: statistics::GameResult,
    moves: usize,
    times: [Vec<Duration>; 2],
}

fn main() -> ExitCode {
    run(&Arguments::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let rules = Rules::from_numbers(arguments.players, arguments.size, arguments.win)?;
    let rules = exact_if(arguments.exact, rules.with_club_rules(arguments.renju, false)?);
    let listed = arguments.file.as_ref().map(|path| {
        let text = fs::read_to_string(path).map_err(Box::from);
        text.and_then(|text| openings::parse(rules, &text))
            .map_err(|error| format!("{}: {error}", path.display()))
    });
    let listed = listed.transpose()?;
    let count = listed.as_ref().map_or(arguments.openings as usize, Vec::len);
    let threads = arguments.threads.map_or_else(thread::available_parallelism, Ok)?;
    let (next, (sender, reports)) = (AtomicUsize::new(0), mpsc::channel());
    let play_next = || {
        let number = next.fetch_add(1, Ordering::Relaxed);
        (number < count).then(|| {
            let seed = u64::from(arguments.seed) << 32 | number as u64;
            let mut opening = listed
                .as_ref()
                .map_or_else(|| random_opening(rules, seed), |all| all[number].clone());
            opening.set_seed(Seed(seed));
            let games =
                (0..arguments.players.into()).map(|seat| play(arguments, opening.clone(), seat));
            (number + 1, games.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string()))
        })
    };
    thread::scope(|scope| {
        for sender in vec![sender; threads.get()] {
            scope.spawn(move || {
                std::iter::from_fn(play_next).try_for_each(|games| sender.send(games).ok())
            });
        }
        tally(arguments, reports)
    })
}

/// A game that cannot be finished ends the match, and is never scored as a win.
fn tally(
    arguments: &Arguments,
    reports: impl IntoIterator<Item = (usize, Result<Vec<Report>, String>)>,
) -> Result<(), Box<dyn Error>> {
    let (mut standings, mut times) = (Standings::default(), [Vec::new(), Vec::new()]);
    for (number, games) in reports {
        let games = games.map_err(|error| format!("opening {number}: {error}"))?;
        standings.add_opening(&games.iter().map(|game| game.result).collect::<Vec<_>>());
        let results: Vec<String> =
            games.iter().map(|game| format!("{:?} in {}", game.result, game.moves)).collect();
        println!("opening {number}: {}. So far {standings}", results.join(", "));
        for game in games {
            times.iter_mut().zip(game.times).for_each(|(all, more)| all.extend(more));
        }
        if let Some(elo) = arguments.test
            && let Some(is_stronger) = standings.is_stronger_by(elo.get().into())
        {
            println!(
                "the test {} a gain of {elo} Elo",
                if is_stronger { "accepts" } else { "rejects" }
            );
            break;
        }
    }
    for (contestant, times) in [&arguments.first, &arguments.second].into_iter().zip(times) {
        let mean = times.iter().sum::<Duration>() / times.len().max(1) as u32;
        let slowest = times.into_iter().max().unwrap_or_default();
        println!("{}: {mean:.1?} a move, {slowest:.1?} at most", contestant.text);
    }
    println!("{} against {}: {standings}", arguments.first.text, arguments.second.text);
    Ok(())
}

fn random_opening(rules: Rules, seed: u64) -> Game<Dense> {
    let (mut memory, mut rng) = (vec![0; Engine::MIN_WORDS], fastrand::Rng::with_seed(seed));
    match Engine::new(&mut memory).filter(|_| rules.players().get() == 2) {
        Some(mut engine) => {
            openings::even(rules, &mut rng, &mut engine, OPENING_POSITIONS, OPENING_MARGIN)
        }
        None => Game::new(rules),
    }
}

/// Plays `game` out, with the first contestant in `seat`.
fn play(
    arguments: &Arguments,
    mut game: Game<Dense>,
    seat: usize,
) -> Result<Report, Box<dyn Error>> {
    let mut memories = vec![Vec::new(); arguments.players.into()];
    let players = memories.iter_mut().enumerate().map(|(index, memory)| {
        Player::new(
            if index == seat { &arguments.first } else { &arguments.second },
            game.rules(),
            memory,
        )
    });
    let mut players = players.collect::<Result<Vec<_>, _>>()?;
    let mut times = [Vec::new(), Vec::new()];
    while !game.is_over() {
        let mover = game.turn();
        let (cell, time) = players[mover.index()].choose(&game)?;
        times[usize::from(mover.index() != seat)].push(time);
        game.play(cell).map_err(|error| format!("{mover} plays {cell}, but {error}"))?;
    }
    let result = match game.outcome() {
        Some(Outcome::Win(player)) if player.index() == seat => statistics::GameResult::Won,
        Some(Outcome::Win(_)) => statistics::GameResult::Lost,
        _ => statistics::GameResult::Tied,
    };
    Ok(Report { result, moves: game.move_count(), times })
}

#[test]
fn random_openings_have_at_least_two_marks() {
    let rules = Rules::from_numbers(2, 15, 5).unwrap();
    assert!((0..10).all(|seed| random_opening(rules, seed).move_count() > 1));
}

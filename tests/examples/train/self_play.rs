//! Games of the engine against itself.

use std::num::NonZero;

use tictactoe_core::opponent::tuning::{Weights, with_weights};
use tictactoe_core::opponent::{Engine, Limits, Search, choose};
use tictactoe_core::{Cell, Level, Seed};
use tictactoe_tests::games::{exact_if, rules};

use crate::openings;
use crate::record::{Record, Turn};

/// A game this long is all but tied, and has little more to teach.
const MOST_MOVES: usize = 90;
/// One move in this many is left to a weaker level, since a search must judge bad moves too.
const SLIP_ODDS: u32 = 12;
/// An opening that a short search finds more lopsided than this is drawn again.
const OPENING_MARGIN: i32 = 350;
const WON: i32 = 30_000;

/// A game for each seed. Without weights, `normal` plays.
pub fn play_all(
    seeds: &[u64],
    weights: Option<&Weights>,
    positions: u32,
    threads: NonZero<usize>,
) -> Vec<Record> {
    std::thread::scope(|scope| {
        let shares = seeds.chunks(seeds.len().div_ceil(threads.get()).max(1));
        let play_share = |seeds: &[u64]| -> Vec<Record> {
            seeds.iter().map(|&seed| play(seed, weights, positions)).collect()
        };
        let workers: Vec<_> = shares.map(|seeds| scope.spawn(move || play_share(seeds))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

fn play(seed: u64, weights: Option<&Weights>, positions: u32) -> Record {
    let mut random = fastrand::Rng::with_seed(seed);
    let (size, win_length, is_exact) = match random.u8(..50) {
        0 => (random.u16(5..=7), 4, false),
        1..4 => (15, 5, true),
        4..7 => (20, 5, false),
        _ => (15, 5, false),
    };
    let rules = exact_if(is_exact, rules(2, size, win_length));
    let mut memory = vec![0; 4 * Engine::MIN_WORDS];
    let mut engine =
        weights.map(|weights| with_weights(Engine::new(&mut memory).unwrap(), weights));
    let mut game = match &mut engine {
        Some(engine) if win_length == 5 => {
            openings::even(rules, &mut random, engine, 200, OPENING_MARGIN)
        }
        _ => openings::random(rules, &mut random),
    };
    game.set_seed(Seed(seed));
    let pair = |cell: Cell| (cell.row, cell.column);
    let mut turns: Vec<Turn> =
        game.moves().map(|cell| Turn { played: pair(cell), verdict: None }).collect();
    while !game.is_over() && game.move_count() < MOST_MOVES {
        let plain = |level| choose(&game, level, &mut Search::none()).unwrap();
        let verdict =
            engine.as_mut().and_then(|engine| engine.think(&game, Limits::positions(positions)));
        let (best, score) = verdict
            .map_or_else(|| (plain(Level::Normal), 0), |verdict| (verdict.cell, verdict.score));
        let played = match random.u32(..2 * SLIP_ODDS) {
            0 if verdict.is_some() => plain(Level::Easy),
            1 => plain(Level::Normal),
            _ => best,
        };
        game.play(played).unwrap();
        let has_won = game.winning_lines().next().is_some();
        turns.push(Turn {
            played: pair(played),
            verdict: Some((pair(best), if has_won { WON } else { score })),
        });
    }
    Record { size, win_length, is_exact, turns }
}

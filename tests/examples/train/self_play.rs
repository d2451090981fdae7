//! Games of the engine against itself.

use std::num::NonZero;

use serde::{Deserialize, Serialize};
use tictactoe_core::opponent::tuning::{Weights, with_weights};
use tictactoe_core::opponent::{Engine, Limits, Search, choose};
use tictactoe_core::{Cell, Level, Seed};
use tictactoe_tests::games::{exact_if, rules};

use crate::openings;

/// A game this long is all but tied, and has little more to teach.
const MAX_MOVES: usize = 90;
/// One move in this many is left to a weaker level, since a search must judge bad moves too.
const WEAK_MOVE_ODDS: u32 = 12;
/// An opening that a short search finds more lopsided than this is drawn again.
const OPENING_MARGIN: i32 = 350;
const WON: i32 = 30_000;

/// A game of self-play, as it is stored between rounds.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub size: u16,
    pub win_length: u16,
    pub is_exact: bool,
    pub turns: Vec<Turn>,
}

/// One move. Each cell is a row and a column.
#[derive(Serialize, Deserialize)]
pub struct Turn {
    pub played: (u16, u16),
    /// The move that the search chose, and its score. `None` for a move of the opening.
    pub verdict: Option<((u16, u16), i32)>,
}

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
    while !game.is_over() && game.move_count() < MAX_MOVES {
        let move_of = |level| choose(&game, level, &mut Search::none()).unwrap();
        let verdict =
            engine.as_mut().and_then(|engine| engine.think(&game, Limits::positions(positions)));
        let (best, score) = verdict
            .map_or_else(|| (move_of(Level::Normal), 0), |verdict| (verdict.cell, verdict.score));
        let played = match random.u32(..2 * WEAK_MOVE_ODDS) {
            0 if verdict.is_some() => move_of(Level::Easy),
            1 => move_of(Level::Normal),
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

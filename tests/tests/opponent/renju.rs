//! The levels, the engine and the coach under renju's rules.

use std::collections::HashMap;

use tictactoe_core::opponent::{Engine, Limits, Prospect, better_side};
use tictactoe_core::table::Choice;
use tictactoe_core::{Cell, Dense, Game, Level, Outcome, Player};
use tictactoe_tests::games::{cells, crowded, played, renju, rules, with_marks};

use crate::asking::{after, ask, why};
use crate::{choice, choice_within};

/// X may not play on 8 8, and O's mark on 5 5 makes a four that ends there.
const XS: &str = "8 6, 8 7, 6 8, 7 8, 3 3";
const OS: &str = "4 4, 6 6, 7 7";

fn has_win_in_one(game: &Game<Dense>) -> bool {
    let mut next = game.clone();
    game.legal_moves().any(|cell| {
        let outcome = next.play(cell);
        next.undo();
        outcome == Ok(Some(Outcome::Win(game.turn())))
    })
}

/// 1, 0 or -1: whether the mover wins, ties or loses, by trying every move.
fn value(game: &mut Game<Dense>, known: &mut HashMap<u64, i8>) -> i8 {
    if let Some(&value) = known.get(&game.position_key()) {
        return value;
    }
    let mut best = -1;
    for cell in Vec::from_iter(game.legal_moves()) {
        let outcome = game.play(cell).unwrap();
        best =
            best.max(outcome.map_or_else(|| -value(game, known), |it| (it != Outcome::Tie).into()));
        game.undo();
        if best == 1 {
            break;
        }
    }
    known.insert(game.position_key(), best);
    best
}

/// Whether the engine's moves win within so many `moves` against every reply, starting with `cell`.
fn wins_with(game: &Game<Dense>, cell: Cell, moves: u16, engine: &mut Engine<'_>) -> bool {
    let next = after(game, [cell]);
    if next.is_over() || moves == 1 {
        return next.outcome() == Some(Outcome::Win(game.turn()));
    }
    next.legal_moves().all(|reply| {
        let mut game = next.clone();
        game.play(reply) == Ok(None)
            && (has_win_in_one(&game) || {
                let cell = engine.think(&game, Limits::positions(5_000)).unwrap().cell;
                wins_with(&game, cell, moves - 1, engine)
            })
    })
}

#[test]
fn no_level_plays_a_forbidden_move_even_to_block_a_five() {
    let must_block = with_marks(XS, &format!("{OS}, 5 5"), Player::X);
    let crowds = (0..40).map(|seed| crowded(15, 8 + seed as usize % 16, seed));
    let mut tempted = 0;
    for game in crowds.chain([must_block]) {
        let freestyle = played::<Dense>(rules(2, 15, 5), game.moves());
        for level in Level::ALL {
            for polls in [1, 20] {
                assert!(game.is_legal(choice_within(&game, level, polls)), "{level}\n{game}");
            }
            tempted += usize::from(!game.is_legal(choice(&freestyle, level)));
        }
    }
    assert!(tempted > 50, "{tempted}");
}

#[test]
fn every_level_plays_whole_games_on_a_board_that_fills() {
    for (level, seed) in Level::ALL.into_iter().zip(0..) {
        let mut game = crowded(7, 6, seed);
        while !game.is_over() {
            game.play(choice(&game, level)).unwrap();
        }
    }
}

#[test]
fn the_engine_and_the_coach_know_that_o_wins_by_a_four_that_x_may_not_block() {
    let game = with_marks(XS, OS, Player::O);
    assert_eq!(choice(&game, Level::Hard), Cell::new(5, 5));
    let advice = why(&game);
    assert!(advice.starts_with("5 5: it makes a four that X may not block"), "{advice}");

    let judged = ask(&with_marks(XS, OS, Player::X), "why 8 8", "Invalid Position: ").concat();
    assert!(judged.contains("a double three"), "{judged}");
}

#[test]
fn proofs_on_nearly_full_boards_agree_with_brute_force() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let (mut engine, mut proven) = (Engine::new(&mut memory).unwrap(), [0; 3]);
    let games = (0..1_500).map(|seed| crowded(7, 20, seed));
    let has_foul = |game: &Game<Dense>| game.legal_move_count() as usize + game.move_count() < 49;
    for mut game in games.filter(has_foul).take(150) {
        let mut known = HashMap::new();
        while let Some(verdict) = engine.think(&game, Limits::positions(20_000)) {
            let claim = verdict.score.signum() as i8;
            if verdict.is_proven {
                assert_eq!(value(&mut game, &mut known), claim, "{verdict:?} in\n{game}");
                proven[(claim + 1) as usize] += 1;
            }
            game.play(game.random_move(game.position_key()).unwrap()).unwrap();
        }
    }
    assert!(proven.iter().all(|&count| count >= 30), "{proven:?}");
}

#[test]
fn proven_wins_on_open_boards_hold_against_every_reply() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let (mut engine, mut wins) = (Engine::new(&mut memory).unwrap(), [0; 2]);
    for seed in 0..120 {
        let mut game = crowded(9, 9 + seed as usize % 8, seed);
        if seed % 2 == 1 {
            game.undo();
        }
        for suggestion in Vec::from_iter(engine.analyse(&game, Limits::positions(3_000)).take(2)) {
            if let Prospect::Win { moves: moves @ 2..=3 } = suggestion.prospect {
                let holds = wins_with(&game, suggestion.cell, moves.into(), &mut engine);
                assert!(holds, "{suggestion:?} in\n{game}");
                wins[game.turn().index()] += 1;
            }
        }
    }
    assert!(wins.iter().all(|&count| count >= 10), "{wins:?}");
}

#[test]
fn with_a_search_the_computer_takes_the_side_that_is_ahead() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    for (marks, side) in [("8 8, 1 1, 8 9", Choice::X), ("1 1, 8 8, 15 15", Choice::O)] {
        let game = played::<Dense>(renju(15).swap2().unwrap(), cells(marks));
        assert_eq!(better_side(&game, &mut engine.search(Limits::positions(2_000))), side);
    }
}

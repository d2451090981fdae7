//! Boards small enough to check against exact results.

use std::collections::HashSet;

use tictactoe_core::opponent::{Engine, Search, choose};
use tictactoe_core::{Cell, Dense, Game, Level, Outcome, Player, Rules, Seed};
use tictactoe_tests::games::rules;
use tictactoe_tests::solver::Solver;

use crate::{choice, choice_within};

/// No limit on polls, so the search is limited only by the size of its memory.
const POLLS: u32 = u32::MAX;

/// Calls `visit` once for each unfinished position that can follow. `visit` returns the one move to
/// explore from there, or `None` to explore them all.
pub fn explore(
    game: &mut Game<Dense>,
    seen: &mut HashSet<String>,
    visit: &mut impl FnMut(&Game<Dense>) -> Option<Cell>,
) {
    if !game.is_over() && seen.insert(game.to_string()) {
        let only = visit(game);
        for cell in game.rules().size().cells().filter(|&cell| only.is_none_or(|only| only == cell))
        {
            if game.play(cell).is_ok() {
                explore(game, seen, visit);
                game.undo();
            }
        }
    }
}

/// `level`'s move, checked to keep a won position won and a tied one at least tied.
fn checked_choice(game: &Game<Dense>, level: Level, words: usize, solver: &mut Solver) -> Cell {
    let (mover, other) =
        if game.turn() == Player::X { (Player::X, Player::O) } else { (Player::O, Player::X) };
    let cell = choose(game, level, &mut Search::new(&mut vec![0; words], &mut || false)).unwrap();
    let mut next = game.clone();
    next.play(cell).unwrap();
    for player in [mover, other] {
        assert_eq!(
            solver.can_force_win(&next, player),
            solver.can_force_win(game, player),
            "{level} plays {cell} on\n{game}"
        );
    }
    cell
}

/// Plays `player`'s moves with `play`, against every reply in the first `breadth` moves of the
/// game, and after that against mostly sound ones.
fn play_against_replies(
    rules: Rules,
    player: Player,
    breadth: usize,
    mut play: impl FnMut(&Game<Dense>) -> Cell,
) {
    let mut random = fastrand::Rng::with_seed(1);
    explore(&mut Game::new(rules), &mut HashSet::new(), &mut |game| {
        if game.turn() == player {
            return Some(play(game));
        }
        let level = if random.u8(..4) == 0 { Level::Easy } else { Level::Normal };
        (game.move_count() >= breadth).then(|| choice(game, level))
    });
}

fn check_hard_never_errs(size: u16, win: u16, player: Player, breadth: usize, words: usize) {
    let mut solver = Solver::new(rules(2, size, win));
    play_against_replies(rules(2, size, win), player, breadth, |game| {
        checked_choice(game, Level::Hard, words, &mut solver)
    });
}

/// This board is too large for the solver, so the games are played out. O must never have a win in
/// one, and X must win by move 25.
fn check_hard_wins_6_by_6(breadth: usize) {
    play_against_replies(rules(2, 6, 4), Player::X, breadth, |game| {
        let (cell, mut next) = (choice_within(game, Level::Hard, POLLS), game.clone());
        if next.play(cell) == Ok(None) {
            assert_eq!(next.play(choice(&next, Level::Normal)), Ok(None), "{game}");
            assert!(game.move_count() < 24, "{game}");
        }
        cell
    });
}

#[test]
fn the_solver_gives_the_known_results() {
    for (size, win, x_wins) in [(3, 3, false), (4, 3, true), (4, 4, false), (5, 4, false)] {
        let game = Game::<Dense>::new(rules(2, size, win));
        let mut solver = Solver::new(game.rules());
        assert_eq!(
            [Player::X, Player::O].map(|player| solver.can_force_win(&game, player)),
            [x_wins, false]
        );
    }
}

#[test]
fn normal_plays_perfectly_in_every_classic_position() {
    for seed in 0..3 {
        let (mut game, mut solver, mut seen) =
            (Game::default(), Solver::new(Rules::CLASSIC), HashSet::new());
        game.set_seed(Seed(seed));
        explore(&mut game, &mut seen, &mut |game| {
            checked_choice(game, Level::Normal, 0, &mut solver);
            None
        });
        assert_eq!(seen.len(), 5_478 - 958);
    }
}

#[test]
fn easy_can_be_beaten_in_the_classic_game_whatever_its_seed() {
    for seed in 0..50 {
        let (mut game, mut is_beaten) = (Game::default(), false);
        game.set_seed(Seed(seed));
        explore(&mut game, &mut HashSet::new(), &mut |game| {
            let mut next = game.clone();
            is_beaten |=
                next.play(choice(game, Level::Normal)) == Ok(Some(Outcome::Win(Player::X)));
            (game.turn() == Player::O).then(|| choice(game, Level::Easy))
        });
        assert!(is_beaten, "seed {seed}");
    }
}

#[test]
fn hard_wins_4_by_4_with_three_against_every_reply() {
    check_hard_never_errs(4, 3, Player::X, usize::MAX, Engine::MIN_WORDS);
}

#[test]
fn hard_wins_6_by_6_with_four_after_every_first_reply() {
    check_hard_wins_6_by_6(2);
}

#[test]
fn hard_does_not_lose_4_by_4_or_5_by_5_with_four() {
    for (size, player) in [(4, Player::X), (4, Player::O), (5, Player::X), (5, Player::O)] {
        check_hard_never_errs(size, 4, player, 0, Engine::MIN_WORDS);
    }
}

#[test]
#[ignore = "takes minutes"]
fn long_hard_wins_6_by_6_against_every_reply() {
    check_hard_wins_6_by_6(usize::MAX);
}

#[test]
#[ignore = "takes minutes"]
fn long_hard_does_not_lose_after_any_first_two_replies() {
    for size in [5, 4] {
        check_hard_never_errs(size, 4, Player::O, 3, Search::AMPLE_WORDS / 8);
        check_hard_never_errs(size, 4, Player::X, 4, Search::AMPLE_WORDS / 8);
    }
}

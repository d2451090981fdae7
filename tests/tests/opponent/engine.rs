//! The engine's limits, proofs and repeatability.

use tictactoe_core::opponent::{Engine, Limits, Search, Verdict, choose};
use tictactoe_core::{Cell, Dense, Game, Level, Outcome, Player, Rules, Seed};
use tictactoe_tests::games::{cells, exact_if, played, rules, scattered};
use tictactoe_tests::solver::Solver;

fn think(game: &Game<Dense>, positions: u32) -> Verdict {
    let mut memory = vec![u64::MAX; Engine::MIN_WORDS];
    Engine::new(&mut memory).unwrap().think(game, Limits::positions(positions)).unwrap()
}

/// Plays `game` out, with one engine in `hard`'s seat and `normal` in the rest.
fn against_normal(mut game: Game<Dense>, hard: Player, positions: u32) -> Game<Dense> {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    while !game.is_over() {
        let level = if game.turn() == hard { Level::Hard } else { Level::Normal };
        game.play(choose(&game, level, &mut engine.search(Limits::positions(positions))).unwrap())
            .unwrap();
    }
    game
}

#[test]
fn minimum_memory_is_enough_for_any_rules_and_limits() {
    assert!(Engine::new(&mut vec![0; Engine::MIN_WORDS - 1]).is_none());
    let mut memory = vec![u64::MAX; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    for (players, size, win) in
        [(2, 999, 6), (2, 30, 3), (26, 999, 10), (2, 15, 5), (26, 30, 3), (2, 999, 999)]
    {
        for (is_exact, positions) in [(false, 0), (false, 1), (false, 3_000), (true, 3_000)] {
            let game = scattered(exact_if(is_exact, rules(players, size, win)), 15, 9, 1);
            let verdict = engine.think(&game, Limits::positions(positions)).unwrap();
            assert!(
                game.is_free(verdict.cell) && verdict.positions <= positions,
                "{verdict:?} in {game:?}"
            );
        }
    }
}

#[test]
fn should_stop_is_polled_every_sixteen_positions() {
    for players in [2, 3] {
        let game = played::<Dense>(rules(players, 15, 5), cells("8 8, 7 7, 3 9"));
        let (mut memory, mut polls) = (vec![0; Engine::MIN_WORDS], 0);
        let mut should_stop = || {
            polls += 1;
            polls == 20
        };
        let limits = Limits::positions(u32::MAX).until(&mut should_stop);
        let verdict = Engine::new(&mut memory).unwrap().think(&game, limits).unwrap();
        assert_eq!(verdict.positions, 20 * 16);
    }
}

#[test]
fn an_engine_builds_on_its_last_search_until_it_forgets() {
    let game = played::<Dense>(rules(2, 4, 4), cells("2 2, 3 3, 1 1"));
    let mut memory = vec![0; Search::AMPLE_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    let [first, second] =
        [(); 2].map(|()| engine.think(&game, Limits::positions(500_000)).unwrap());
    assert!(first.is_proven && second.is_proven && second.positions < first.positions / 2);
    engine.forget();
    assert_eq!(engine.think(&game, Limits::positions(500_000)), Some(first));
}

#[test]
fn hard_plays_the_same_moves_after_earlier_searches() {
    let mut memory = vec![0; Search::AMPLE_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    for (size, win, seed, opening) in [(5, 4, 1, "1 1"), (15, 5, 2, "8 8, 6 10")] {
        let mut search = engine.search(Limits::positions(3_000));
        let [first, again] = [(); 2].map(|()| {
            let mut game = played::<Dense>(rules(2, size, win), cells(opening));
            game.set_seed(Seed(seed));
            while let Some(cell) = choose(&game, Level::Hard, &mut search) {
                if game.play(cell).unwrap().is_none() && game.move_count() == 20 {
                    break;
                }
            }
            game
        });
        assert_eq!(first, again);
    }
}

#[test]
fn a_verdict_says_whether_its_score_is_known() {
    for (players, size, win, moves, positions, is_known) in [
        (2, 15, 5, "8 8, 7 7", 500, true),
        (2, 3, 3, "2 2, 1 1", 5_000, true),
        (2, 3, 3, "1 1, 2 1, 1 2, 2 2", 0, true),
        (2, 31, 5, "16 16, 15 15", 500, true),
        (3, 15, 5, "8 8, 7 7", 500, true),
        (3, 9, 3, "1 1, 5 5, 9 9, 1 2, 9 1, 7 2", 500, true),
        // No search is made.
        (2, 15, 5, "8 8, 7 7", 0, false),
        (3, 15, 5, "8 8, 7 7", 0, false),
        (2, 31, 5, "16 16", 500, false),
        (2, 15, 2, "8 8, 1 1", 500, false),
        (2, 15, 11, "8 8, 7 7", 500, false),
        (3, 9, 3, "1 1, 5 5, 9 9, 1 2", 500, false),
        // Some marks are outside the searched region.
        (2, 31, 5, "1 1, 31 31", 500, false),
        (3, 99, 5, "9 9, 90 90, 9 10", 500, false),
    ] {
        let game = played(rules(players, size, win), cells(moves));
        assert_eq!(think(&game, positions).is_score_known, is_known, "{game:?}");
    }
}

#[test]
fn proven_verdicts_agree_with_the_solver() {
    let mut proven = [0; 3];
    for (size, win, marks) in
        [(4, 3, 3), (4, 4, 5), (5, 4, 11), (6, 4, 20), (8, 5, 46), (8, 4, 48), (8, 6, 46)]
    {
        for is_exact in [false, true] {
            let rules = exact_if(is_exact, rules(2, size, win));
            let mut solver = Solver::new(rules);
            for seed in 0..25 {
                let game = quiet_position(rules, marks, seed);
                let verdict = think(&game, 20_000);
                if verdict.is_proven {
                    let next = played::<Dense>(rules, game.moves().chain([verdict.cell]));
                    let x_leads =
                        if game.turn() == Player::X { verdict.score } else { -verdict.score };
                    for game in [&game, &next] {
                        let truth =
                            [Player::X, Player::O].map(|player| solver.can_force_win(game, player));
                        assert_eq!(truth, [x_leads > 0, x_leads < 0], "{verdict:?} in\n{game}");
                    }
                    proven[(verdict.score.signum() + 1) as usize] += 1;
                }
            }
        }
    }
    assert!(proven.iter().all(|&count| count >= 10), "{proven:?}");
}

/// A position after up to `marks` moves by `normal` and `easy`. It has a win in one less often than
/// a random position.
pub fn quiet_position(rules: Rules, marks: usize, seed: u64) -> Game<Dense> {
    let mut game = scattered(rules, rules.size().get(), 2, seed);
    game.set_seed(Seed(seed));
    while game.move_count() < marks {
        let level = if game.move_count() + 3 < marks { Level::Normal } else { Level::Easy };
        if game.play(choose(&game, level, &mut Search::none()).unwrap()) != Ok(None) {
            game.undo();
            break;
        }
    }
    game
}

#[test]
fn six_in_a_row_is_not_taken_for_a_win_in_an_exact_game() {
    let moves = "8 3, 1 1, 8 4, 1 5, 8 5, 1 9, 8 7, 1 13, 8 8, 15 15";
    let free = think(&played(rules(2, 15, 5), cells(moves)), 2_000);
    assert_eq!((free.cell, free.score), (Cell::new(8, 6), 29_999));
    let exact = think(&played(rules(2, 15, 5).exact(), cells(moves)), 2_000);
    assert!(exact.cell != Cell::new(8, 6) && exact.score < 29_999);
}

#[test]
fn think_on_marks_takes_marks_in_any_order_and_number() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    let mut reply = |size, own: &str, others: &str| {
        let [own, others] = [own, others].map(|list| cells(list).collect::<Vec<_>>());
        let verdict =
            engine.think_on_marks(rules(2, size, 5), &own, &others, Limits::positions(500));
        verdict.map(|verdict| verdict.cell)
    };
    assert_eq!(reply(20, "", "20 17, 20 20, 20 18, 20 19"), Some(Cell::new(20, 16)));
    assert_eq!(
        reply(20, "1 4, 1 1, 1 2, 1 3, 9 9", "20 17, 20 20, 20 18, 20 19"),
        Some(Cell::new(1, 5))
    );
    assert_eq!(reply(99, "50 50", "50 51, 50 52, 50 53, 50 54"), Some(Cell::new(50, 55)));
    assert_eq!(reply(15, "", ""), Some(Cell::new(8, 8)));
}

#[test]
fn cached_results_are_not_reused_with_the_other_side_to_move() {
    let mut memory = vec![0; 4 * Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    let (rules, mut wins) = (rules(2, 7, 4), 0);
    for seed in 0..40 {
        let game = scattered(rules, 7, 4, seed);
        let fresh = think(&game, 20_000);
        let [own, others] = [0, 1].map(|first| Vec::from_iter(game.moves().skip(first).step_by(2)));
        engine.forget();
        // The first two searches reach the same marks as the last, but with the other side to move.
        let [.., verdict] = [&others[..1], &others[1..], &others].map(|others| {
            engine.think_on_marks(rules, &own, others, Limits::positions(100_000)).unwrap()
        });
        if fresh.is_proven && fresh.score > 0 {
            assert!(verdict.is_proven && verdict.score > 0, "{verdict:?} in\n{game}");
            wins += 1;
        }
    }
    assert!(wins >= 20, "{wins}");
}

#[test]
fn hard_with_minimum_memory_beats_normal_in_free_and_exact_games() {
    for (hard, is_exact) in
        [(Player::X, false), (Player::O, false), (Player::X, true), (Player::O, true)]
    {
        let opening = played(exact_if(is_exact, rules(2, 15, 5)), cells("3 3, 8 8, 12 7"));
        assert_eq!(against_normal(opening, hard, 5_000).outcome(), Some(Outcome::Win(hard)));
    }
}

#[test]
fn a_long_line_is_finished_against_scattered_marks() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    for (players, win) in [(2, 6), (2, 7), (2, 10), (3, 5), (3, 10), (2, 50)] {
        for seed in 0..2 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut game = Game::<Dense>::new(exact_if(seed == 1, rules(players, 999, win)));
            while !game.is_over() && game.move_count() < 2 * usize::from(win * u16::from(players)) {
                let _ = game.play(match game.turn() {
                    Player::O => engine.think(&game, Limits::positions(10_000)).unwrap().cell,
                    _ => Cell::new(random.u16(1..=999), random.u16(1..=999)),
                });
            }
            assert_eq!(game.outcome(), Some(Outcome::Win(Player::O)), "{game:?}");
        }
    }
}

#[test]
fn hard_beats_two_normals_from_most_seats() {
    let rules = rules(3, 15, 4);
    let wins = |&hard: &Player| {
        against_normal(Game::new(rules), hard, 60_000).outcome() == Some(Outcome::Win(hard))
    };
    assert!(rules.players().iter().filter(wins).count() >= 2);
}

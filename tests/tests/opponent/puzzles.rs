//! Puzzles and the search for threats, against a plain solver.

use tictactoe::practice::{Attempt, Goal, MAX_DEPTH, Puzzle, Wanted, generate};
use tictactoe_core::opponent::{Defence, Engine, Limits, Undecided};
use tictactoe_core::{Cell, Dense, Game, Outcome, Player, Rules, Seed};
use tictactoe_tests::games::{cells, exact_if, played, rules};
use tictactoe_tests::short_wins::ShortWins;

use crate::asking::after;
use crate::engine::quiet_position;

fn with_engine(test: impl FnOnce(&mut Engine<'_>)) {
    test(&mut Engine::new(&mut vec![0; 4 * Engine::MIN_WORDS]).unwrap());
}

fn limits<'a>() -> Limits<'a> {
    Limits::positions(u32::MAX)
}

/// Checks the puzzle's length and every first move, and then plays it to the end.
fn check_win(mut puzzle: Puzzle, engine: &mut Engine<'_>, random: &mut fastrand::Rng) {
    while let Goal::Win(depth) = puzzle.goal {
        let (game, mut solver) = (puzzle.game.clone(), ShortWins::new(&puzzle.game));
        let solutions = solver.winning_moves(Player::X, depth.into());
        assert!(!solutions.is_empty(), "{puzzle}\n{game}");
        assert_eq!(solver.winning_moves(Player::X, usize::from(depth) - 1), [], "{puzzle}\n{game}");
        for cell in game.legal_moves().filter(|cell| !solutions.contains(cell) && depth > 1) {
            let defence = engine.find_defence(&after(&game, [cell]), depth - 1, limits());
            assert!(!matches!(defence, Ok(Defence::Delays(_))), "{cell} for {puzzle}\n{game}");
        }
        for &cell in &solutions {
            let attempt = puzzle.clone().attempt(cell, engine);
            assert!(matches!(attempt, Ok(Attempt::Correct { .. })), "{cell} for {puzzle}\n{game}");
        }
        puzzle.attempt(*random.choice(&solutions).unwrap(), engine).unwrap();
        if puzzle.game.is_over() {
            return assert_eq!((depth, puzzle.game.outcome()), (1, Some(Outcome::Win(Player::X))));
        }
    }
}

/// Checks the threat, and the right move and a few others beside it.
fn check_defence(puzzle: &Puzzle, depth: u8, engine: &mut Engine<'_>) {
    let (game, mut solver) = (&puzzle.game, ShortWins::new(&puzzle.game));
    let threats = solver.winning_moves(Player::O, depth.into());
    assert!(!threats.is_empty() && solver.winning_moves(Player::X, 3).is_empty(), "{game}");
    let right = puzzle.right_move(engine).unwrap();
    for cell in [right, threats[0], game.legal_moves().next().unwrap()] {
        let is_lost = !ShortWins::new(&after(game, [cell])).winning_moves(Player::O, 3).is_empty();
        let is_accepted =
            matches!(puzzle.clone().attempt(cell, engine), Ok(Attempt::Correct { .. }));
        assert!(if is_accepted { !is_lost } else { cell != right }, "{cell} in\n{game}");
    }
}

/// One in five is a defence.
fn check_puzzles(rules: Rules, count: u64, engine: &mut Engine<'_>) {
    let random = &mut fastrand::Rng::with_seed(1);
    for seed in 0..count {
        let depth = 1 + (seed % 3) as u8;
        // X, who starts, never has to stop a longer win on 3 by 3.
        let threat = if rules == Rules::CLASSIC { depth.min(2) } else { depth };
        if seed % 5 == 4 {
            let puzzle = generate(rules, Wanted::Defence(threat), Seed(seed), engine).unwrap();
            check_defence(&puzzle, threat, engine);
        } else {
            check_win(
                generate(rules, Wanted::Win(depth), Seed(seed), engine).unwrap(),
                engine,
                random,
            );
        }
    }
}

#[test]
fn short_puzzles_agree_with_a_plain_solver() {
    with_engine(|engine| {
        check_puzzles(Rules::CLASSIC, 30, engine);
        check_puzzles(rules(2, 15, 5), 15, engine);
        check_puzzles(rules(2, 7, 4), 9, engine);
    });
}

#[test]
#[ignore = "takes minutes"]
fn long_a_thousand_puzzles_agree_with_a_plain_solver() {
    with_engine(|engine| check_puzzles(rules(2, 15, 5), 1_000, engine));
}

#[test]
fn the_shortest_win_by_threats_agrees_with_a_plain_solver_in_crowded_positions() {
    with_engine(|engine| {
        let mut lengths = [0; 4];
        for (size, win, marks) in [(4, 3, 3), (6, 4, 12), (8, 5, 24), (9, 6, 40)] {
            for seed in 0..40 {
                let game =
                    quiet_position(exact_if(seed % 2 == 1, rules(2, size, win)), marks, seed);
                for player in [Player::X, Player::O] {
                    let mut solver = ShortWins::new(&game);
                    let expected = (1..=3).find(|&it| !solver.winning_moves(player, it).is_empty());
                    let found = engine.find_win(&game, player, 3, limits()).unwrap();
                    assert_eq!(found.map(|win| win.moves.into()), expected, "{player} in {game:?}");
                    lengths[expected.unwrap_or(0)] += 1;
                }
            }
        }
        assert!([0, 2, 3].iter().all(|&length| lengths[length] >= 10), "{lengths:?}");
    });
}

#[test]
fn a_long_puzzle_is_won_in_just_its_number_of_moves_and_repeats_with_its_seed() {
    with_engine(|engine| {
        for depth in [5, MAX_DEPTH] {
            let [puzzle, again] = [(); 2]
                .map(|()| generate(rules(2, 15, 5), Wanted::Win(depth), Seed(1), engine).unwrap());
            assert_eq!((&puzzle.game, puzzle.goal), (&again.game, Goal::Win(depth)));
            let line = puzzle.solution(engine);
            assert_eq!(line.len(), 2 * usize::from(depth) - 1);
            assert_eq!(after(&puzzle.game, line).outcome(), Some(Outcome::Win(Player::X)));
        }
    });
}

#[test]
fn a_mistake_becomes_the_kind_of_puzzle_that_it_failed() {
    with_engine(|engine| {
        for (size, win, moves, goal) in [
            (3, 3, "1 1, 2 1, 1 2, 2 2, 3 3", Some(Goal::Win(1))),
            (3, 3, "1 1, 1 2", Some(Goal::Survive)),
            (3, 3, "1 1, 2 2", None),
            (15, 5, "8 8, 7 7, 8 9, 7 8, 8 10, 1 1", Some(Goal::Survive)),
            (15, 5, "8 8, 7 7, 8 9, 7 8, 8 10, 1 1, 15 15", Some(Goal::Win(2))),
            (15, 5, "8 8, 7 7, 1 1", Some(Goal::Improve)),
        ] {
            let game: Game<Dense> = played(rules(2, size, win), cells(moves));
            let puzzle = Puzzle::of_mistake(game, engine);
            assert_eq!(puzzle.as_ref().map(|puzzle| puzzle.goal), goal, "{moves}");
            assert!(puzzle.is_none_or(|puzzle| !puzzle.solution(engine).is_empty()), "{moves}");
        }
    });
}

#[test]
fn a_wrong_move_is_answered_and_changes_nothing() {
    with_engine(|engine| {
        let game = played(Rules::CLASSIC, cells("1 1, 1 2"));
        let mut puzzle = Puzzle { game: game.clone(), goal: Goal::Win(3) };
        let Ok(Attempt::Wrong { why, reply }) = puzzle.attempt(Cell::new(3, 3), engine) else {
            panic!()
        };
        assert_eq!(reply, Some(Cell::new(2, 2)));
        assert!(why.contains("O can answer at 2 2, which blocks X's two in a row"), "{why}");
        assert_eq!((puzzle.game, puzzle.goal), (game, Goal::Win(3)));
    });
}

#[test]
fn the_search_for_threats_says_when_it_cannot_tell() {
    with_engine(|engine| {
        let open: Game<Dense> = played(rules(2, 15, 5), cells("8 8, 7 7, 8 9, 7 8"));
        assert_eq!(engine.find_win(&open, Player::X, 8, Limits::positions(1)), Err(Undecided));
        for rules in [rules(3, 15, 5), rules(2, 31, 5), rules(2, 15, 7)] {
            assert_eq!(
                engine.find_win(&Game::<Dense>::new(rules), Player::X, 3, limits()),
                Err(Undecided)
            );
        }
    });
}

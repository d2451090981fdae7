//! Checks the claims of the coach and of `Engine::analyse` against exact results.

use std::collections::HashSet;

use tictactoe_core::opponent::{Engine, Limits, Prospect};
use tictactoe_core::{Cell, Dense, Game, Outcome, Player, Rules};
use tictactoe_tests::games::{exact_if, played, rules, scattered};
use tictactoe_tests::solver::Solver;

use crate::asking::{after, numbers, review, variation, why};
use crate::engine::quiet_position;
use crate::small_boards::explore;

fn rival(player: Player) -> Player {
    if player == Player::X { Player::O } else { Player::X }
}

/// 1, 0 or -1: whether `player` wins, ties or loses with best play.
fn value(game: &Game<Dense>, player: Player, solver: &mut Solver) -> i8 {
    i8::from(solver.can_force_win(game, player))
        - i8::from(solver.can_force_win(game, rival(player)))
}

/// Whether `player` can force a win in at most `moves` moves of their own, by brute force.
fn wins_within(game: &mut Game<Dense>, player: Player, moves: u16) -> bool {
    if game.is_over() || moves == 0 {
        return game.outcome() == Some(Outcome::Win(player));
    }
    let is_mover = game.turn() == player;
    let free: Vec<Cell> = game.rules().size().cells().filter(|&cell| game.is_free(cell)).collect();
    let mut results = free.into_iter().map(|cell| {
        game.play(cell).unwrap();
        let wins = wins_within(game, player, moves - u16::from(is_mover));
        game.undo();
        wins
    });
    if is_mover { results.any(|wins| wins) } else { results.all(|wins| wins) }
}

/// Checks each claim in the advice, and returns whether it makes one.
fn check_why(game: &Game<Dense>, solver: &mut Solver) -> bool {
    let (advice, mover) = (why(game), game.turn());
    let (numbers, context) = (numbers(&advice), format!("{advice} in\n{game}"));
    let cell = Cell::new(numbers[0], numbers[1]);
    let mut next = after(game, [cell]);
    let (winner, moves) = match advice.split_once(": it ").unwrap().1.split([' ', ',', '.']).next()
    {
        Some("wins") => (mover, 0),
        Some("forks") => (mover, 1),
        Some("forces") => (mover, numbers[2] - 1),
        Some("delays") => (rival(mover), numbers[2]),
        Some("holds") => {
            assert_eq!([game, &next].map(|game| value(game, mover, solver)), [0, 0], "{context}");
            return true;
        }
        Some("blocks") => {
            for other in game.rules().size().cells().filter(|&other| next.is_free(other)) {
                let mut unblocked = after(game, [other]);
                let is_lost = unblocked.is_over()
                    || unblocked.play(cell) == Ok(Some(Outcome::Win(rival(mover))));
                assert!(is_lost, "{context}");
            }
            return true;
        }
        _ => return false,
    };
    let line = Some(variation(game)).filter(|line| !line.is_empty()).unwrap_or(vec![cell]);
    assert_eq!(after(game, line).outcome(), Some(Outcome::Win(winner)), "{context}");
    assert!(solver.can_force_win(game, winner) && solver.can_force_win(&next, winner), "{context}");
    if moves <= 2 || game.rules() == Rules::CLASSIC {
        assert!(wins_within(&mut next, winner, moves), "{context}");
    }
    if game.rules() == Rules::CLASSIC {
        let sooner = if winner == mover { moves } else { moves - 1 };
        assert!(!wins_within(&mut game.clone(), winner, sooner), "{context}");
    }
    true
}

/// Checks each mistake from move `first` on, and returns their numbers.
fn check_review(game: &Game<Dense>, first: u16, solver: &mut Solver) -> Vec<u16> {
    let mut found = Vec::new();
    for line in review(game) {
        let (mistake, better_move) = line.split_once("): ").unwrap().1.split_once(". ").unwrap();
        let (number, [row, column]) =
            (numbers(&line)[0], [0, 1].map(|index| numbers(better_move)[index]));
        if number < first {
            continue;
        }
        let [before, actual] =
            [number - 1, number].map(|count| played(game.rules(), game.moves().take(count.into())));
        let better = after(&before, [Cell::new(row, column)]);
        let mut worth = |game: &Game<Dense>| value(game, before.turn(), solver);
        let [had, would, kept] = [&before, &better, &actual].map(&mut worth);
        let is_mistake_true = match mistake.split(' ').take(4).collect::<Vec<_>>()[..] {
            ["gave", "away", "a", "win"] => had == 1 && kept < 1,
            ["gave", "away", "a", "tie"] => [had, kept] == [0, -1],
            ["passed", ..] => had == 1,
            ["let", ..] => kept == -1,
            ["settled", ..] => kept == 0,
            _ => mistake.contains("about"),
        };
        let is_better_move_true = match better_move.split(' ').nth(4) {
            Some("won") => would == 1,
            Some("held") => would == 0,
            _ => better_move.contains("about") || better_move.ends_with("blocked it."),
        };
        assert!(is_mistake_true && is_better_move_true, "{line} in {game:?}");
        found.push(number);
    }
    found
}

#[test]
fn why_is_exact_in_every_classic_position() {
    let (mut solver, mut seen) = (Solver::new(Rules::CLASSIC), HashSet::new());
    explore(&mut Game::default(), &mut seen, &mut |game| {
        assert!(check_why(game, &mut solver), "{game}");
        None
    });
    assert_eq!(seen.len(), 5_478 - 958);
}

#[test]
fn review_lists_a_classic_move_exactly_when_it_is_a_mistake() {
    let mut solver = Solver::new(Rules::CLASSIC);
    explore(&mut Game::default(), &mut HashSet::new(), &mut |game| {
        for cell in game.rules().size().cells().filter(|&cell| game.is_free(cell)) {
            let next = after(game, [cell]);
            let is_mistake =
                value(&next, game.turn(), &mut solver) < value(game, game.turn(), &mut solver);
            let found = check_review(&next, next.move_count() as u16, &mut solver);
            assert_eq!(found.len(), usize::from(is_mistake), "{next:?}");
        }
        None
    });
}

#[test]
fn every_claim_on_small_boards_is_true() {
    let (mut claims, mut mistakes) = (0, 0);
    for (size, win, marks) in [(4, 3, 4), (4, 4, 7), (5, 4, 12), (6, 4, 21), (8, 5, 48)] {
        for is_exact in [false, true] {
            let rules = exact_if(is_exact, rules(2, size, win));
            let mut solver = Solver::new(rules);
            for seed in 0..12 {
                let game = quiet_position(rules, marks, seed);
                claims += usize::from(check_why(&game, &mut solver));
                if seed < 3 {
                    let careless = scattered(rules, size, marks + 2, seed);
                    mistakes += check_review(&careless, marks as u16 - 1, &mut solver).len();
                }
            }
        }
    }
    assert!(claims >= 80 && mistakes >= 5, "{claims} and {mistakes}");
}

#[test]
fn proven_suggestions_agree_with_the_solver() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let (mut engine, mut proofs) = (Engine::new(&mut memory).unwrap(), HashSet::new());
    for (size, win, marks) in [(3, 3, 2), (4, 3, 3), (4, 4, 7), (5, 4, 12), (6, 4, 21)] {
        let mut solver = Solver::new(rules(2, size, win));
        for seed in 0..8 {
            let game = quiet_position(rules(2, size, win), marks, seed);
            let moves: Vec<_> = engine.analyse(&game, Limits::positions(20_000)).collect();
            assert_eq!(
                HashSet::<Cell>::from_iter(moves.iter().map(|suggestion| suggestion.cell)).len(),
                moves.len()
            );
            for suggestion in moves.iter().filter(|suggestion| suggestion.prospect.is_proven()) {
                let (claimed, winner) = match suggestion.prospect {
                    Prospect::Win { .. } => (1, Some(game.turn())),
                    Prospect::Loss { .. } => (-1, Some(rival(game.turn()))),
                    _ => (0, None),
                };
                let worth = value(&after(&game, [suggestion.cell]), game.turn(), &mut solver);
                assert_eq!(worth, claimed, "{suggestion:?} in {game:?}");
                let end = after(&game, suggestion.line().iter().copied()).outcome();
                assert!(winner.is_none() || end == winner.map(Outcome::Win), "{suggestion:?}");
                proofs.insert(claimed);
            }
        }
    }
    assert_eq!(proofs.len(), 3);
}

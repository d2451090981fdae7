//! Checks the claims of the coach and of `Engine::analyse` against exact results.

use std::collections::HashSet;

use tictactoe_core::opponent::{Engine, Limits, Prospect};
use tictactoe_core::{Cell, Dense, Game, Outcome, Player, Rules};
use tictactoe_tests::games::{cells, exact_if, rules, scattered};
use tictactoe_tests::solver::Solver;

use crate::asking::{after, ask, ask_engine, first_cell, numbers};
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

/// What a sentence claims of the position after a move: 1 if its player wins, 0 for a tie, or -1. With a
/// win or a loss comes how many more of the winner's moves that takes.
fn claim_in(text: &str, player: Player) -> Option<(i8, u16)> {
    let moves = |phrase| text.split_once(phrase).map(|(_, rest)| numbers(rest)[0]);
    let winner =
        |phrase| text.split_once(phrase).map(|(start, _)| start.ends_with(player.symbol()));
    match (winner(" can win in "), moves("win in "), moves("wins in ")) {
        _ if text.contains("it wins.") || text.contains("which wins.") => Some((1, 0)),
        (Some(true), Some(moves), _) | (_, _, Some(moves)) => Some((1, moves - 1)),
        (_, Some(moves), _) => Some((-1, moves)),
        _ if text.contains(" can win at ") => Some((-1, 1)),
        _ if text.contains(" tie") => Some((0, 0)),
        _ => None,
    }
}

/// Checks what `text` claims of the mover's `cell`, and returns the claim.
fn check_claim(game: &Game<Dense>, cell: Cell, text: &str, solver: &mut Solver) -> Option<i8> {
    let (mover, mut next) = (game.turn(), after(game, [cell]));
    let (claim, moves) = claim_in(text, mover)?;
    assert_eq!(value(&next, mover, solver), claim, "{text} in\n{game}");
    if claim != 0 && (moves <= 2 || game.rules() == Rules::CLASSIC) {
        let winner = if claim == 1 { mover } else { rival(mover) };
        assert!(wins_within(&mut next, winner, moves), "{text} in\n{game}");
        let is_slower = moves == 0 || !wins_within(&mut next, winner, moves - 1);
        assert!(is_slower || game.rules() != Rules::CLASSIC, "{text} in\n{game}");
    }
    Some(claim)
}

/// Checks that the other player could win on `cell`, if the mover played anywhere else.
fn check_block(game: &Game<Dense>, cell: Cell, text: &str) {
    let loss = Ok(Some(Outcome::Win(rival(game.turn()))));
    for other in game.legal_moves().filter(|&other| other != cell) {
        let mut unblocked = after(game, [other]);
        assert!(unblocked.is_over() || unblocked.play(cell) == loss, "{text} in\n{game}");
    }
}

/// Checks each claim in the advice, and returns whether it makes one.
fn check_why(game: &Game<Dense>, solver: &mut Solver) -> bool {
    let lines = ask(game, "why", "");
    for other in lines.iter().filter(|line| line.starts_with("Or ")) {
        let claim = check_claim(game, first_cell(other), other, solver);
        assert!(claim.is_some() || other.contains("about"), "{other}");
    }
    let (advice, cell) = (&lines[0], first_cell(&lines[0]));
    if advice.contains(": it blocks ") && !advice.contains("'s open ") {
        check_block(game, cell, advice);
    }
    let Some(claim) = check_claim(game, cell, advice, solver) else {
        assert!(advice.contains("about"), "{advice}");
        return false;
    };
    assert_eq!(value(game, game.turn(), solver), claim, "{advice} in\n{game}");
    if claim != 0 {
        let line = lines[1].strip_prefix("Line: ").map(|line| cells(line.trim_end_matches('.')));
        let end = after(game, line.map_or(vec![cell], Vec::from_iter)).outcome();
        let winner = if claim == 1 { game.turn() } else { rival(game.turn()) };
        assert_eq!(end, Some(Outcome::Win(winner)), "{lines:?} in\n{game}");
    }
    true
}

/// Checks each mistake from move `first` on, and returns their numbers.
fn check_review(
    game: &Game<Dense>,
    first: u16,
    solver: &mut Solver,
    engine: &mut Engine<'_>,
) -> Vec<u16> {
    let mut found = Vec::new();
    for line in
        ask_engine(engine, game, "review", "Move ").iter().filter(|line| numbers(line)[0] >= first)
    {
        let (number, (mistake, better)) =
            (numbers(line)[0], line.split_once(" Better was ").unwrap());
        let before = game.after_move(usize::from(number) - 1);
        let played = game.moves().nth(before.move_count()).unwrap();
        for (cell, text) in [(played, mistake), (first_cell(better), better)] {
            let claim = check_claim(&before, cell, text, solver);
            let is_plain = played == cell && after(&before, [cell]).is_over();
            assert!(claim.is_some() || text.contains("about") || is_plain, "{line}");
        }
        let had_win = value(&before, before.turn(), solver) == 1;
        assert!(had_win || !mistake.contains("missed a win"), "{line} in {game:?}");
        found.push(number);
    }
    found
}

#[test]
fn why_judges_every_classic_move_exactly() {
    let mut solver = Solver::new(Rules::CLASSIC);
    explore(&mut Game::default(), &mut HashSet::new(), &mut |game| {
        // A third of them, by turns.
        for cell in game.legal_moves().skip(game.position_key() as usize % 3).step_by(3) {
            let line = ask(game, &format!("why {cell}"), &format!("At {cell}: ")).concat();
            let own = line.split(" With the best move").next().unwrap();
            assert!(check_claim(game, cell, own, &mut solver).is_some(), "{line} in\n{game}");
        }
        None
    });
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
    // With this much, the engine has a cache for the positions that the games share.
    let mut memory = vec![0; 2 * Engine::MIN_WORDS];
    let engine = &mut Engine::new(&mut memory).unwrap();
    let mut solver = Solver::new(Rules::CLASSIC);
    explore(&mut Game::default(), &mut HashSet::new(), &mut |game| {
        for cell in game.rules().size().cells().filter(|&cell| game.is_free(cell)) {
            let next = after(game, [cell]);
            let is_mistake =
                value(&next, game.turn(), &mut solver) < value(game, game.turn(), &mut solver);
            let found = check_review(&next, next.move_count() as u16, &mut solver, engine);
            assert_eq!(found.len(), usize::from(is_mistake), "{next:?}");
        }
        None
    });
}

#[test]
fn every_claim_on_small_boards_is_true() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let engine = &mut Engine::new(&mut memory).unwrap();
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
                    mistakes +=
                        check_review(&careless, marks as u16 - 1, &mut solver, engine).len();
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

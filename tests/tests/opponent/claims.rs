//! What `why` and `review` claim, against exact results.

use std::collections::HashSet;

use tictactoe_core::dialogue::{Dialogue, Input, NoSaves, Options, Status};
use tictactoe_core::opponent::{Engine, Limits};
use tictactoe_core::{Cell, Dense, Direction, Game, Outcome, Player, Rules, Seed};
use tictactoe_tests::games::{cells, exact_if, played, rules, scattered};
use tictactoe_tests::solver::Solver;
use tictactoe_tests::talk::Transcript;

use crate::engine::quiet_position;
use crate::small_boards::explore;

/// The lines of the reply to `command` that begin with `start`, without it.
fn ask(game: &Game<Dense>, command: &str, start: &str) -> Vec<String> {
    ask_of(&mut Engine::new(&mut vec![0; Engine::MIN_WORDS]).unwrap(), game, command, start)
}

fn ask_of(engine: &mut Engine<'_>, game: &Game<Dense>, command: &str, start: &str) -> Vec<String> {
    let (mut dialogue, mut output) = (Dialogue::<Dense>::new(), Transcript::default());
    dialogue.open_with(game.clone(), &Options::default(), &mut NoSaves);
    let mut status = dialogue.submit(Input::Line(command.as_bytes()), &mut NoSaves);
    while status == Status::Thinking {
        status = dialogue.compute(&mut engine.search(Limits::positions(20_000)), &mut NoSaves);
        dialogue.push(&mut output, &mut NoSaves);
    }
    output.text.lines().filter_map(|line| line.strip_prefix(start)).map(str::to_owned).collect()
}

fn why(game: &Game<Dense>) -> String {
    ask(game, "why", "Try ").concat()
}

fn review(game: &Game<Dense>) -> Vec<String> {
    ask(game, "review", "Move ")
}

fn numbers(text: &str) -> Vec<u16> {
    text.split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

fn rival(player: Player) -> Player {
    if player == Player::X { Player::O } else { Player::X }
}

fn after(game: &Game<Dense>, cell: Cell) -> Game<Dense> {
    played(game.rules(), game.moves().chain([cell]))
}

/// 1, 0 or -1: whether `player` wins, ties or loses with best play.
fn value(game: &Game<Dense>, player: Player, solver: &mut Solver) -> i8 {
    i8::from(solver.can_force_win(game, player))
        - i8::from(solver.can_force_win(game, rival(player)))
}

/// Whether `player` can force a win with no more than so many moves of their own, by brute force.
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
    let mut next = after(game, cell);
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
                let mut unblocked = after(game, other);
                let is_lost = unblocked.is_over()
                    || unblocked.play(cell) == Ok(Some(Outcome::Win(rival(mover))));
                assert!(is_lost, "{context}");
            }
            return true;
        }
        _ => return false,
    };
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
        let &[number, _, _, row, column, ..] = &numbers(&line)[..] else { panic!("{line}") };
        if number < first {
            continue;
        }
        let [before, actual] =
            [number - 1, number].map(|count| played(game.rules(), game.moves().take(count.into())));
        let mut worth = |game: &Game<Dense>| value(game, before.turn(), solver);
        let is_true = match line.split_once("): ").unwrap().1.split_once(". ").unwrap().0 {
            "gave away a win" => {
                worth(&after(&before, Cell::new(row, column))) == 1 && worth(&actual) < 1
            }
            "gave away a tie" => {
                [&before, &after(&before, Cell::new(row, column)), &actual].map(worth) == [0, 0, -1]
            }
            "passed up a sure win" => worth(&after(&before, Cell::new(row, column))) == 1,
            _ => worth(&actual) == -1,
        };
        assert!(is_true, "{line} in {game:?}");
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
fn review_finds_just_the_mistakes_among_all_classic_moves() {
    let mut solver = Solver::new(Rules::CLASSIC);
    explore(&mut Game::default(), &mut HashSet::new(), &mut |game| {
        for cell in game.rules().size().cells().filter(|&cell| game.is_free(cell)) {
            let next = after(game, cell);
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
fn large_boards_and_crowds_get_plain_reasons() {
    let three = "500 500, 495 495, 500 501, 495 499, 500 502";
    for (players, size, win, moves, reason) in [
        (2, 999, 5, format!("{three}, 497 507"), "it forks"),
        (2, 999, 5, format!("{three}, 1 1"), "it forks"),
        (2, 999, 5, three.to_owned(), "it stops X"),
        (2, 999, 5, format!("{three}, 500 499, 500 503"), "500 504: it blocks X"),
        (2, 999, 5, format!("{three}, 500 499, 500 503, 1 1"), "500 504: it wins"),
        (
            2,
            99,
            5,
            "48 48, 44 44, 48 49, 44 56, 49 50, 56 44, 50 50, 56 56".to_owned(),
            "a win in 3 moves",
        ),
        (2, 15, 5, "8 8, 7 7".to_owned(), "nothing is proven"),
        (3, 9, 3, "1 1, 5 5, 9 9, 1 2".to_owned(), "1 3: it blocks X"),
        (2, 9, 2, "1 1, 5 5".to_owned(), "it wins"),
    ] {
        let advice = why(&played(rules(players, size, win), cells(&moves)));
        assert!(advice.contains(reason), "{advice} after {moves}");
    }
}

#[test]
fn a_game_that_cannot_be_solved_still_has_its_blunders_shown() {
    let gomoku = review(&played(rules(2, 15, 5), cells("8 8, 7 7, 8 9, 7 8, 8 10, 1 1, 15 15")));
    let [.., allowed, missed] = &gomoku[..] else { panic!("{gomoku:?}") };
    assert!(allowed.starts_with("6 (O 1 1): let X force a win in 2 moves. 8 "), "{gomoku:?}");
    assert!(missed.starts_with("7 (X 15 15): passed up a sure win. 8 "), "{gomoku:?}");

    let crowd = review(&played(rules(3, 9, 3), cells("1 1, 5 5, 9 9, 1 2, 9 1, 7 2, 3 8")));
    let expected = [
        "6 (A 7 2): let X force a win in 1 move. 1 3 looks safer.",
        "7 (X 3 8): passed up a sure win. 1 3 would have won in 1 move.",
    ];
    assert_eq!(crowd, expected);
}

#[test]
fn why_and_review_say_the_same_each_time() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    let moves = || cells("8 8, 1 1, 8 9, 1 15, 8 10, 15 1, 8 11, 15 15, 8 12");
    let mut mistakes = 0;
    for seed in 0..4 {
        let [mut opening, mut game] =
            [3, 9].map(|count| played(rules(2, 15, 5), moves().take(count)));
        opening.set_seed(Seed(seed));
        game.set_seed(Seed(seed));
        let fresh = (why(&opening), review(&game));
        mistakes += fresh.1.len();
        for _ in 0..3 {
            let advice = ask_of(&mut engine, &opening, "why", "Try ").concat();
            assert_eq!((advice, ask_of(&mut engine, &game, "review", "Move ")), fresh);
        }
    }
    assert!(mistakes > 0);
}

#[test]
fn on_a_large_board_the_cells_that_are_named_lie_near_the_marks() {
    let is_near = |numbers: &[u16]| numbers.iter().all(|number| (15..=26).contains(number));
    for (size, moves) in [
        (40, "20 20, 20 21, 21 21"),
        (99, "20 20, 20 21, 21 21"),
        (40, "20 20, 17 24, 21 21, 24 17, 20 21"),
        (40, "20 20, 20 21, 21 21, 19 22, 22 22, 17 24, 23 23"),
    ] {
        let mut game = played::<Dense>(rules(2, size, 5), cells(moves));
        game.set_seed(Seed(1));
        let advice = why(&game);
        assert!(is_near(&numbers(&advice)[..2]), "{advice} after {moves}");
        for mistake in review(&game) {
            let better = numbers(mistake.split_once(". ").unwrap().1);
            assert!(is_near(&better[..2]), "{mistake} in {moves}");
        }
    }
}

#[test]
fn a_missed_win_is_found_wherever_it_lies_and_however_long_the_line() {
    let missed = |number: u16, played: &str, cell: &str| {
        format!("{number} (X {played}): passed up a sure win. {cell} would have won in 1 move.")
    };
    let corner = review(&played(rules(2, 31, 3), cells("1 1, 2 1, 1 2, 2 2, 31 31")));
    assert_eq!(corner.last(), Some(&missed(5, "31 31", "1 3")));

    for (size, win) in [(99, 20), (99, 50), (999, 999)] {
        let rows = (1..win).flat_map(|column| [Cell::new(1, column), Cell::new(3, column)]);
        let game = played(rules(2, size, win), rows.chain(cells("90 90")));
        assert_eq!(review(&game).last(), Some(&missed(2 * win - 1, "90 90", &format!("1 {win}"))));
    }
}

#[test]
fn a_review_of_scattered_marks_names_just_the_wins_and_blocks_that_were_missed() {
    // The last game has more marks than the least memory has slots for.
    for (players, size, win, moves, checked) in
        [(3, 40, 4, 500, 500), (2, 40, 3, 300, 250), (3, 300, 4, 14_500, 150)]
    {
        for is_exact in [false, true] {
            let game = scattered(exact_if(is_exact, rules(players, size, win)), size, moves, 1);
            let first = moves - checked + 1;
            let lines = review(&game);
            let found = lines
                .iter()
                .map(|line| (usize::from(numbers(line)[0]), line.contains("passed up a sure win")));
            let expected: Vec<_> =
                (first..=moves).filter_map(|number| Some((number, miss(&game, number)?))).collect();
            assert!(expected.len() >= 10, "{game:?}");
            assert_eq!(Vec::from_iter(found.filter(|&(number, _)| number >= first)), expected);
        }
    }
}

/// Whether the move with this number missed a win, or else a block. `None` if it missed neither.
fn miss(game: &Game<Dense>, number: usize) -> Option<bool> {
    let rules = game.rules();
    let before = played::<Dense>(rules, game.moves().take(number - 1));
    let wins = |player, cell: Cell| {
        let run = |direction, sign: i16| {
            let is_own =
                |&steps: &i16| before.owner(cell.step(direction, sign * steps)) == Some(player);
            (1..).take_while(is_own).count()
        };
        let length = usize::from(rules.win_length().get());
        let mut runs = Direction::ALL.into_iter().map(|way| run(way, -1) + 1 + run(way, 1));
        before.is_free(cell) && runs.any(|run| run == length || run > length && !rules.is_exact())
    };
    let can_win = |player| rules.size().cells().any(|cell| wins(player, cell));
    let next = rules.players().iter().cycle().nth(before.turn().index() + 1).unwrap();
    if can_win(before.turn()) {
        return Some(true);
    }
    (can_win(next) && !wins(next, game.moves().nth(number - 1).unwrap())).then_some(false)
}

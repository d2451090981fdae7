//! The coach in games that are too large to solve.

use tictactoe_core::dialogue::{Dialogue, Input, NoSaves, Options, Status};
use tictactoe_core::opponent::{Engine, Limits};
use tictactoe_core::{Cell, Dense, Direction, Game, Level, Outcome, Player, Seat, Seed};
use tictactoe_tests::games::{cells, exact_if, played, rules, scattered};
use tictactoe_tests::shell::Transcript;

use crate::asking::{
    after, ask, ask_engine, ask_with_interruptions, first_cell, numbers, review, turning_point,
    variation, why,
};
use crate::choice;

/// A whole game in which `levels` play X and O.
fn game_between(levels: [Level; 2], size: u16, win: u16, seed: u64) -> Game<Dense> {
    let mut game = Game::new(rules(2, size, win));
    game.set_seed(Seed(seed));
    while !game.is_over() {
        game.play(choice(&game, levels[game.turn().index()])).unwrap();
    }
    game
}

#[test]
fn the_turning_point_of_a_lost_game_is_a_listed_mistake_by_the_loser() {
    let games = [(15, 5), (15, 5), (40, 5), (999, 5), (9, 4)];
    for (seed, (size, win)) in (0..).zip(games) {
        let game = game_between([Level::Three, Level::Nine], size, win, seed);
        assert_eq!(game.outcome(), Some(Outcome::Win(Player::O)));
        let (point, mistakes) = (turning_point(&game).unwrap(), review(&game));
        let start = format!("{point} (X ");
        assert!(mistakes.iter().any(|line| line.starts_with(&start)), "{point}, {mistakes:?}");
    }
}

#[test]
fn a_review_is_in_order_and_says_where_the_loser_fell_behind_and_could_no_longer_escape() {
    for seed in 0..3 {
        let game = game_between([Level::Six, Level::Eight], 15, 5, seed);
        let Some(Outcome::Win(winner)) = game.outcome() else { panic!("{game}") };
        let lines = ask(&game, "review", "");
        let [mistakes @ .., decided, point, _question] = &lines[..] else { panic!("{lines:?}") };
        assert!(mistakes.is_sorted_by_key(|line| numbers(line)[0]), "{lines:?}");
        assert!(mistakes.iter().all(|line| line.contains(" can ")), "{lines:?}");

        let advice = |moves: u16| why(&game.after_move(moves.into()));
        let proof = format!("{winner} can win ");
        let (decided, point) = (numbers(&decided["Decided: move ".len()..])[0], numbers(point)[0]);
        assert!(
            advice(decided).contains(&proof) || advice(decided).contains("it wins"),
            "{lines:?}"
        );
        assert!(point <= decided && game.after_move(point.into()).turn() == winner, "{lines:?}");
        let percent = numbers(&advice(point)).pop().unwrap();
        assert!(advice(point).contains(&proof) || percent >= 55, "{}", advice(point));
    }
}

#[test]
fn a_review_never_faults_a_hint_and_its_better_move_is_the_one_that_why_gives() {
    // The opening `--moves h8i9i8j7`.
    let mut game: Game<Dense> = played(rules(2, 15, 5), cells("8 8, 7 9, 8 9, 9 10"));
    while !game.is_over() && game.move_count() < 30 {
        let hint = || first_cell(&ask(&game, "hint", "Try ").concat());
        let cell = if game.turn() == Player::X { hint() } else { choice(&game, Level::Normal) };
        assert!(game.turn() == Player::O || cell == first_cell(&why(&game)));
        game.play(cell).unwrap();
    }
    let mistakes = review(&game);
    assert!(!mistakes.is_empty());
    for line in mistakes {
        let number = usize::from(numbers(&line)[0]);
        assert!(number <= 4 || number % 2 == 0, "{line}");
        let better = first_cell(line.split_once("Better was ").unwrap().1);
        assert_eq!(better, first_cell(&why(&game.after_move(number - 1))), "{line}");
    }
}

#[test]
fn a_move_has_the_same_chances_wherever_the_coach_speaks_of_it() {
    let game: Game<Dense> = played(rules(2, 15, 5), cells("8 8, 7 7"));
    let percents =
        |line: &str| Vec::from_iter(line.split("about ").skip(1).map(|rest| numbers(rest)[0]));
    let [best, _, second, third, ..] = &ask(&game, "why", "")[..] else { panic!() };
    assert!(second.starts_with("Or ") && third.starts_with("Or "), "{second} {third}");
    assert!(percents(best) >= percents(second) && percents(second) >= percents(third));
    for line in [best, second, third] {
        let cell = line.split_once(':').unwrap().0.split_once(' ').unwrap().1;
        assert_eq!(percents(&ask(&game, &format!("why {cell}"), "At ")[0])[0], percents(line)[0]);
    }
    let idea = percents(&ask(&game, "why 1 1", "At 1 1: ").concat());
    assert_eq!(idea, percents(&review(&after(&game, cells("1 1"))).pop().unwrap()));
    assert_eq!(idea[1..], percents(best));
}

#[test]
fn a_second_review_and_the_chart_after_it_need_no_search() {
    let mut memory = vec![0; 2 * Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    let game = game_between([Level::Three, Level::Normal], 15, 5, 1);
    let mut run = |command: &str, stops: bool| {
        let (mut polls, mut dialogue) = (0, Dialogue::<Dense>::new());
        let mut output = Transcript::default();
        dialogue.open_with(game.clone(), &Options::default(), &mut NoSaves);
        dialogue.submit(Input::Line(command.as_bytes()), &mut NoSaves);
        while dialogue.status() == Status::Thinking {
            let mut count = || {
                polls += 1;
                stops
            };
            dialogue.compute(
                &mut engine.search(Limits::positions(5_000).until(&mut count)),
                &mut NoSaves,
            );
            dialogue.push(&mut output, &mut NoSaves);
        }
        (polls, output.text)
    };
    // What a search found when it was cut short must not be used again.
    let (_, hurried) = run("review", true);
    let (polls, first) = run("review", false);
    assert!(polls > 0 && first != hurried);
    assert_eq!(run("review", false), (0, first));
    assert_eq!(run("chart", false).0, 0);
}

#[test]
fn why_gives_playable_lines_and_a_forced_line_ends_in_the_win() {
    let game = game_between([Level::Nine, Level::Four], 15, 5, 1);
    let (mut estimates, mut wins) = (0, 0);
    for count in 2..game.move_count() - 1 {
        let position = played(game.rules(), game.moves().take(count));
        let (advice, line) = (why(&position), variation(&position));
        assert!(advice.starts_with(&format!("{}: ", line[0])), "{advice} {line:?}");
        let end = after(&position, line).outcome();
        if advice.contains(&format!("{} can win in", position.turn())) {
            assert_eq!(end, Some(Outcome::Win(position.turn())), "{advice}");
            wins += 1;
        }
        assert_eq!(advice.contains('%'), advice.contains("about"), "{advice}");
        estimates += usize::from(advice.contains('%'));
    }
    assert!(estimates > 0 && wins > 0, "{estimates} and {wins}");
}

#[test]
fn a_slower_forced_win_is_no_mistake() {
    // X has an open four, and makes another four before completing it.
    let moves = "8 6, 1 1, 8 7, 1 15, 8 8, 15 1, 8 9, 15 15, 3 3, 8 5, 8 10";
    for size in [15, 40] {
        let mistakes = review(&played(rules(2, size, 5), cells(moves)));
        assert!(!mistakes.is_empty() && mistakes.iter().all(|line| !line.starts_with("9 ")));
    }
}

#[test]
fn a_chart_fits_the_screen_however_long_the_game() {
    for moves in [0, 1, 9, 17, 23, 35, 69, 70, 1_500] {
        let chart = ask(&scattered(rules(2, 99, 10), 99, moves, 1), "chart", "");
        let chart = &chart[..chart.len() - 2];
        assert!(chart[0].starts_with("Chances for X") && chart.len() <= 16, "{chart:#?}");
        assert!(chart.iter().all(|line| line.is_ascii() && line.len() <= 79), "{chart:#?}");
    }
}

#[test]
fn a_chart_shows_who_was_ahead() {
    let game = played(rules(2, 3, 3), cells("1 1, 2 1, 3 2, 2 2, 3 3, 2 3"));
    let chart = ask(&game, "chart", "");
    assert_eq!(chart[1], "100% |        ####");
    assert_eq!(chart[6], " 50% |########----########--------");
    assert_eq!(chart[11], "  0% |                    ########");
    assert_eq!(chart[13], "      0   1   2   3   4   5   6");
}

#[test]
fn why_gives_a_reason_on_large_boards_and_with_three_players() {
    let three = "500 500, 495 495, 500 501, 495 499, 500 502";
    for (players, size, win, moves, reason) in [
        (2, 999, 5, format!("{three}, 497 507"), "it makes an open four"),
        (2, 999, 5, format!("{three}, 1 1"), "it makes an open four"),
        (2, 999, 5, three.to_owned(), "it blocks X's open three"),
        (2, 999, 5, format!("{three}, 500 499, 500 503"), "500 504: it blocks X"),
        (2, 999, 5, format!("{three}, 500 499, 500 503, 1 1"), "500 504: it wins"),
        (
            2,
            99,
            5,
            "48 48, 44 44, 48 49, 44 56, 49 50, 56 44, 50 50, 56 56".to_owned(),
            "X can win in 3 moves",
        ),
        (2, 15, 5, "8 8, 7 7".to_owned(), "X's chances are about "),
        (2, 19, 8, "8 8, 7 7".to_owned(), "X's chances are about "),
        (3, 15, 5, "8 8, 7 7".to_owned(), "Nothing is proven"),
        (3, 9, 3, "1 1, 5 5, 9 9, 1 2".to_owned(), "1 3: it blocks X"),
        (2, 9, 2, "1 1, 5 5".to_owned(), "it wins"),
    ] {
        let advice = why(&played(rules(players, size, win), cells(&moves)));
        assert!(advice.contains(reason), "{advice} after {moves}");
    }
}

#[test]
fn review_lists_blunders_in_a_game_too_large_to_solve() {
    let gomoku = review(&played(rules(2, 15, 5), cells("8 8, 7 7, 8 9, 7 8, 8 10, 1 1, 15 15")));
    let [.., allowed, missed] = &gomoku[..] else { panic!("{gomoku:?}") };
    let start = "6 (O 1 1): did not block X's open three. X can make an open four at 8 ";
    assert!(allowed.starts_with(start) && allowed.contains(", and win in 2 moves. "), "{gomoku:?}");
    assert!(missed.starts_with("7 (X 15 15): missed a win. "), "{gomoku:?}");
    let end = ", which makes an open four. With it, X can win in 2 moves, whatever O does.";
    assert!(missed.ends_with(end), "{gomoku:?}");

    let three_players = review(&played(rules(3, 9, 3), cells("1 1, 5 5, 9 9, 1 2, 9 1, 7 2, 3 8")));
    let expected = [
        "6 (A 7 2): did not block X's two in a row. X can win at 1 3. Better was 1 3, which blocks X's two in a row.",
        "7 (X 3 8): missed a win. Better was 1 3, which wins.",
    ];
    assert_eq!(three_players, expected);
}

#[test]
fn why_review_and_chart_say_the_same_each_time() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    let moves = || cells("8 8, 1 1, 8 9, 1 15, 8 10, 15 1, 8 11, 15 15, 8 12");
    for seed in 0..2 {
        let [mut opening, mut game] =
            [3, 9].map(|count| played(rules(2, 15, 5), moves().take(count)));
        opening.set_seed(Seed(seed));
        game.set_seed(Seed(seed));
        let questions = [(&opening, "why"), (&game, "review"), (&game, "why 3"), (&game, "chart")];
        let fresh = questions.map(|(game, command)| ask(game, command, ""));
        assert_eq!(fresh[0][..2], fresh[2][..2]);
        assert!(turning_point(&game).is_some_and(|number| number % 2 == 0), "{:?}", fresh[1]);
        for _ in 0..2 {
            engine.think(&opening, Limits::positions(5_000));
            let again = questions.map(|(game, command)| ask_engine(&mut engine, game, command, ""));
            assert_eq!(again, fresh);
        }
    }
}

/// One game for each way of advising: alpha-beta on a whole board and on part of one, Monte Carlo
/// tree search, and no search.
fn games_for_each_search() -> [Game<Dense>; 4] {
    [rules(2, 15, 5), rules(2, 99, 5), rules(2, 15, 7), rules(3, 20, 12)]
        .map(|rules| played(rules, cells("8 8, 7 9, 8 9, 9 10, 8 10")))
}

fn with_other_seed_and_seats(game: &Game<Dense>, seed: u64) -> Game<Dense> {
    let mut other = game.clone();
    other.set_seed(Seed(seed));
    other.set_seat(Player::X, Seat::Computer(Level::Easy)).unwrap();
    other
}

#[test]
fn why_review_and_chart_ignore_the_seed_and_the_seats() {
    for game in games_for_each_search() {
        for command in ["why 2", "why", "review", "chart"] {
            let expected = ask(&game, command, "");
            for seed in 1..3 {
                let answer = ask(&with_other_seed_and_seats(&game, seed), command, "");
                assert_eq!(answer, expected, "{command} with seed {seed} on {}", game.rules());
            }
        }
    }
}

#[test]
fn analyse_ignores_the_seed_the_seats_and_earlier_searches() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    for game in games_for_each_search() {
        let expected: Vec<_> = engine.analyse(&game, Limits::positions(2_000)).collect();
        for seed in 1..4 {
            let other = with_other_seed_and_seats(&game, seed);
            engine.think(&other, Limits::positions(2_000));
            let moves: Vec<_> = engine.analyse(&other, Limits::positions(2_000)).collect();
            assert_eq!(moves, expected, "seed {seed} on {}", game.rules());
        }
    }
}

#[test]
fn a_review_is_the_same_if_the_engine_searches_between_its_steps() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    let other_game = Game::<Dense>::default();
    let search_other_game = |engine: &mut Engine<'_>| {
        engine.think(&other_game, Limits::positions(1));
    };
    for (size, moves) in [(20, 200), (150, 2_500)] {
        let game = scattered(rules(3, size, 4), size, moves, 1);
        let interrupted =
            ask_with_interruptions(&mut engine, &game, "review", "Move ", search_other_game);
        assert!(!interrupted.is_empty());
        assert!(interrupted == review(&game), "on {}", game.rules());
    }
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
            let better = numbers(mistake.split_once("Better was ").unwrap().1);
            assert!(is_near(&better[..2]), "{mistake} in {moves}");
        }
    }
}

#[test]
fn a_missed_win_is_found_wherever_it_lies_and_however_long_the_line() {
    let assert_missed = |game: &Game<Dense>, cell: Cell| {
        let (line, played) = (review(game).pop().unwrap(), game.last_move().unwrap());
        assert!(line.starts_with(&format!("{} (X {played}): ", game.move_count())), "{line}");
        assert!(line.ends_with(&format!(". Better was {cell}, which wins.")), "{line}");
    };
    assert_missed(&played(rules(2, 31, 3), cells("1 1, 2 1, 1 2, 2 2, 31 31")), Cell::new(1, 3));

    for (size, win) in [(99, 20), (99, 50), (999, 999)] {
        let rows = (1..win).flat_map(|column| [Cell::new(1, column), Cell::new(3, column)]);
        let game = played(rules(2, size, win), rows.chain(cells("90 90")));
        assert_missed(&game, Cell::new(1, win));
    }
}

#[test]
fn review_without_estimates_lists_exactly_the_missed_wins_and_blocks() {
    // The last game has more marks than the scanner can index in the minimum memory.
    for (players, size, win, moves, checked) in
        [(3, 40, 4, 500, 500), (4, 40, 3, 300, 250), (3, 300, 4, 14_500, 150)]
    {
        for is_exact in [false, true] {
            let game = scattered(exact_if(is_exact, rules(players, size, win)), size, moves, 1);
            let first = moves - checked + 1;
            let lines = review(&game);
            let mut misses = 0;
            for number in first..=moves {
                let line = lines.iter().find(|line| line.starts_with(&format!("{number} (")));
                let found = line.map(|line| line.contains("missed a win"));
                let (wins, threats) = unused_wins(&game, number);
                // No one move blocks two threats.
                if wins > 0 || threats < 2 {
                    assert_eq!(found, (wins + threats > 0).then_some(wins > 0), "{number}");
                    misses += usize::from(found.is_some());
                }
            }
            assert!(misses >= 10, "{game:?}");
        }
    }
}

/// For the position before move `number`: how many cells would have won for the mover, and how many
/// for the next player. The second count is 0 if the move took one of those cells.
fn unused_wins(game: &Game<Dense>, number: usize) -> (usize, usize) {
    let rules = game.rules();
    let before = played::<Dense>(rules, game.moves().take(number - 1));
    let wins = |player, cell: Cell| {
        let run = |direction, sign: i16| {
            let is_own =
                |&steps: &i16| before.owner(cell.step(direction, sign * steps)) == Some(player);
            (1..).take_while(is_own).count()
        };
        let length = usize::from(rules.win_length().get());
        let mut runs =
            Direction::ALL.into_iter().map(|direction| run(direction, -1) + 1 + run(direction, 1));
        before.is_free(cell) && runs.any(|run| run == length || run > length && !rules.is_exact())
    };
    let count = |player| rules.size().cells().filter(|&cell| wins(player, cell)).count();
    let next = rules.players().iter().cycle().nth(before.turn().index() + 1).unwrap();
    let has_blocked = wins(next, game.moves().nth(number - 1).unwrap());
    (count(before.turn()), if has_blocked { 0 } else { count(next) })
}

use tictactoe_core::dialogue::{Ending, Input, Options, Seeding, Status};
use tictactoe_core::{Cell, Dense, Level, Player, Seed};

use crate::*;

fn start(set: impl FnOnce(&mut Options<'static>)) -> TestShell {
    let mut options = Options::default();
    set(&mut options);
    TestShell::<Dense>::start(&options)
}

#[test]
fn b_goes_back_one_question() {
    assert_eq!(
        TestShell::after("no, 2, 3").script("b, back, B, yes, b"),
        [SIZE, PLAYERS, RESUME, LOAD, RESUME].concat()
    );
}

#[test]
fn sizes_may_be_typed_as_squares() {
    for size in ["3", "3x3", "3 X 3", "3×3"] {
        assert_eq!(TestShell::after("n, 2").enter(size), WIN);
    }
    for (size, cause) in [
        ("3x4", "not square"),
        ("0", "out of range"),
        ("1000", "1 to 999"),
        ("3.0", "whole number"),
    ] {
        assert_error(&TestShell::after("n, 2").enter(size), cause, SIZE);
    }
}

#[test]
fn numbers_out_of_range_are_asked_again() {
    for players in ["0", "27", "258", "-2", "99999999999999999999999"] {
        assert_error(&TestShell::after("n").enter(players), "out of range", PLAYERS);
    }
    for win in ["0", "-3", "abc"] {
        assert_error(&TestShell::after("n, 2, 3").enter(win), "from 1 up", WIN);
    }
    assert_error(&TestShell::after("").enter("maybe"), "y or n", RESUME);
}

#[test]
fn rules_that_cannot_be_won_end_the_dialogue_with_one_line() {
    for (players, win, longest) in
        [(2, "4", 3), (2, "5000", 3), (2, "99999999999999999999999", 3), (5, "3", 2), (9, "2", 1)]
    {
        let mut shell = TestShell::after(&format!("n, {players}, 3"));
        assert_one_line(
            &shell.enter(win),
            "Error: winning is not possible",
            &format!("is {longest}."),
            "",
        );
        assert_eq!(shell.dialogue.status(), Status::Ended(Ending::NotWinnable));
    }
}

#[test]
fn a_game_opens_with_its_rules() {
    for (answers, line) in [
        ("n, 3, 3, 3", "Players: X, O, A. 3 in a row wins."),
        ("n, 8, 3, 2", "Players: X, O, A, B, C, D, E, F. 2 in a row wins."),
        ("n, 1, 1, 1", "Players: X, O (computer, normal). 1 in a row wins."),
    ] {
        assert!(
            TestShell::after("").script(answers).contains(&format!("{WIN}{line}\n\n")),
            "{answers}"
        );
    }
}

#[test]
fn a_large_board_gets_a_tip_unless_the_window_is_on() {
    assert_eq!(TestShell::after("n, 2").enter("19"), WIN);
    assert_one_line(&TestShell::after("n, 2").enter("20"), "Tip: ", "view", WIN);
    assert_eq!(
        TestShell::after("").script("view, n, view all, 2, view 5, 20, view"),
        [RESUME, PLAYERS, PLAYERS, SIZE, SIZE, WIN, WIN].concat()
    );
}

#[test]
fn options_answer_their_questions_once() {
    let mut shell = start(|options| options.size = "4".parse().ok());
    assert_eq!(shell.script("2, b, 1"), [PLAYERS, WIN, SIZE, WIN].concat());
    assert!(shell.script("1, 1 1, y, 2").ends_with(&[AGAIN, PLAYERS, SIZE].concat()));
}

#[test]
fn options_seat_the_computer() {
    let mut shell = start(|options| {
        options.computer = &[Player::X];
        options.level = Some(Level::Easy);
    });
    assert!(shell.script("n, 1, 3, 3").contains("Players: X (computer, easy), O. 3"));
    assert!(shell.script("new, y, 1, 3, 3").contains("Players: X, O (computer, easy). 3"));

    let mut shell = start(|options| options.computer = &[Player::X, Player::O]);
    shell.enter("n");
    assert_error(&shell.enter("2"), "person", PLAYERS);
    assert_eq!(shell.enter("3"), SIZE);
}

#[test]
fn a_rematch_has_another_seed_unless_it_is_fixed() {
    for (seeding, is_same) in [(Seeding::Varied(Seed(5)), false), (Seeding::Fixed(Seed(5)), true)] {
        let mut shell = start(|options| options.seeding = seeding);
        shell.script("n, 1, 3, 1, 1 1");
        assert_eq!(shell.dialogue.game().unwrap().seed(), Seed(5));
        assert!(
            shell
                .enter("rematch")
                .starts_with("Players: X, O (computer, normal). 1 in a row wins.\n")
        );
        assert_eq!(shell.dialogue.game().unwrap().seed() == Seed(5), is_same);
    }
}

#[test]
fn a_lone_player_who_chose_no_level_is_told_of_easy() {
    let tips = |said: String| said.lines().filter(|line| line.starts_with("Tip: ")).count();
    let mut shell = TestShell::after("n, 1, 3");
    assert!(shell.enter("1").ends_with(&format!("\"computer O easy\".\n{}", turn('X'))));
    assert!(!shell.script("1 1, r").contains("easy"));
    assert_eq!(tips(TestShell::after("").script(CLASSIC)), 0);
    assert_eq!(tips(start(|options| options.level = Some(Level::Normal)).script("n, 1, 3, 3")), 0);

    let mut shell = start(|options| options.computer = &[Player::X]);
    assert!(shell.script("n, 1, 3, 3").contains("\"computer X easy\""));
}

#[test]
fn an_exact_game_is_set_up_by_an_answer_or_an_option() {
    const RULES: &str = "Players: X, O. Exactly 3 in a row wins.\n";
    let mut shell = TestShell::after("n, 2, 5");
    assert_error(&shell.enter("exactly"), "not a whole number", WIN);
    assert!(shell.enter("Exactly  3").starts_with(RULES));
    assert!(shell.script("1 1, 5 1, 1 2, 5 2, 1 4, 3 5, 1 3").ends_with(&turn('O')));
    assert!(shell.enter("5 3").contains("O is the winner!"));
    assert!(shell.enter("r").starts_with(RULES));

    let mut shell = start(|options| options.exact = true);
    assert!(shell.script("n, 2, 5, 3").contains(RULES));
    assert!(shell.script("new, 2, 5, 3").contains(". 3 in a row wins."));
}

#[test]
fn a_game_and_its_moves_can_be_given_as_values() {
    let given = classic("1 1, 2 2");
    let mut shell = TestShell::after("");
    assert_error(
        &shell.submit(Input::Request(tictactoe_core::dialogue::Request::Table(
            tictactoe_core::table::Command::Play(Cell::new(1, 1)),
        ))),
        "at this question",
        RESUME,
    );

    let game = given.dialogue.game().unwrap().clone();
    shell.dialogue.open_with(game, &Options::default(), &mut shell.saves);
    shell.dialogue.push(&mut shell.output, &mut shell.saves);
    assert!(shell.take_output().ends_with(&(board(&given) + &turn('X'))));
    for cell in [Cell::new(3, 3), Cell::new(1, 1), Cell::new(0, 9)] {
        let mut typing = classic("1 1, 2 2, 3 3");
        typing.script(if cell.row == 3 { "undo" } else { "" });
        assert_eq!(
            shell.submit(Input::Request(tictactoe_core::dialogue::Request::Table(
                tictactoe_core::table::Command::Play(cell)
            ))),
            typing.enter(&cell.to_string())
        );
    }
}

use tictactoe_core::dialogue::{Input, Options};
use tictactoe_core::{Cell, Dense, Game, Sparse};

use crate::*;

const CODE: &str = include_str!("../../data/v1-crowd.txt");
/// A code with the right checksum, and the moves 1 1, 2 2, 3 3 and 2 2 again.
const IMPOSSIBLE: &str = "-----BEGIN TICTACTOE GAME-----\nRFKFIVABAMBQEAAAAACAABAIASU4T53E\n-----END TICTACTOE GAME-----";
/// The BEGIN line and the next.
const START: &str = CODE.split_at(31 + 65).0;

#[test]
fn code_prints_the_game_that_was_pasted() {
    let printed = Game::<Dense>::from_bytes(CODE.as_bytes()).unwrap().to_code().to_string();
    for answers in ["view", "view, y"] {
        let mut shell = TestShell::after(answers);
        assert!(
            shell.enter(&CODE.replace('\n', "\n\n").to_lowercase()).starts_with("Players: X, O, A")
        );
        assert_eq!(shell.enter("code"), format!("{printed}{}", turn('M')));
    }
}

#[test]
fn at_any_other_question_the_whole_block_gets_one_error() {
    for (mut shell, question) in every_question().skip(2) {
        let game = shell.dialogue.game().cloned();
        assert_error(&shell.enter(CODE), "cannot be used at this question", &question);
        assert_eq!(shell.dialogue.game(), game.as_ref());
    }
}

#[test]
fn damage_is_reported_once_at_the_end() {
    let (body, end) = CODE.split_at(CODE.find("-----END").unwrap());
    for damage in [
        Input::Line(b"AAAAAAAA"),
        Input::Line(b"2 2"),
        Input::Line(b"\xFF"),
        Input::TooLong { limit: 128 },
    ] {
        let mut shell = TestShell::after("");
        assert_eq!(
            shell.enter(START) + &shell.submit(damage) + &shell.enter(&body[START.len()..]),
            ""
        );
        assert_error(&shell.enter(end), "damaged", RESUME);
    }
}

#[test]
fn too_many_moves_for_the_device_gives_both_numbers() {
    let mut shell = TestShell::<Sparse<39>>::start(&Options::default());
    shell.take_output();
    assert_error(&shell.enter(CODE), "40 moves, and there is room for only 39", RESUME);
}

#[test]
fn a_paste_is_abandoned_with_one_error() {
    for input in
        [Input::Line(b"q"), Input::Line(b"B"), Input::Line(b"?"), Input::Cancel, Input::End]
    {
        let mut shell = TestShell::after("y");
        shell.enter(START);
        assert_error(
            &shell.submit(input),
            "abandoned",
            if input == Input::End { "" } else { LOAD },
        );
    }
}

#[test]
fn a_move_given_as_a_value_only_abandons_a_paste() {
    let mut shell = classic("");
    shell.enter(START);
    assert_error(
        &shell.submit(Input::Request(tictactoe_core::dialogue::Request::Table(
            tictactoe_core::table::Command::Play(Cell::new(1, 1)),
        ))),
        "abandoned",
        &turn('X'),
    );
    assert_eq!(move_count(&shell), 0);
}

#[test]
fn a_code_that_is_stopped_says_so() {
    let mut shell = classic("");
    shell.output.stop_after = Some(1);
    assert!(
        shell.enter("code").starts_with("-----BEGIN TICTACTOE GAME-----\nThe code was stopped")
    );
}

#[test]
fn a_new_begin_starts_again() {
    assert!(TestShell::after("view").enter(&format!("{START}{CODE}")).starts_with("Players: "));
}

#[test]
fn a_paste_is_read_by_the_same_rule_as_a_file() {
    let stamped: String = CODE.lines().map(|line| format!("12:00:01 {line}\n12:00:02\n")).collect();
    for text in [CODE.replace('\n', " "), format!("Ann: {}", CODE.replace('\n', " ")), stamped] {
        let mut shell = TestShell::after("view");
        shell.enter(&text);
        assert_eq!(
            shell.dialogue.game(),
            Game::from_bytes(CODE.as_bytes()).ok().as_ref(),
            "{text}"
        );
    }
}

#[test]
fn two_people_play_a_whole_game_by_sending_codes() {
    let mut shells = [classic(""), classic("")];
    for (index, cell) in X_WINS.split(", ").enumerate() {
        let [sender, receiver] = &mut shells;
        let shown = sender.enter(cell);
        assert_eq!(receiver.enter(&code(sender)), shown, "move {index}");
        shells.swap(0, 1);
    }
    for shell in &mut shells {
        assert_eq!(shell.enter("score"), format!("Score: X 1, O 0, ties 0.\n{AGAIN}"));
        assert_eq!(shell.enter(&code(shell)), board(shell) + AGAIN);
    }
}

#[test]
fn a_code_adds_its_moves_with_one_board_and_leaves_the_seats() {
    let (sender, mut shell) = (classic("1 1, 2 2, 3 3"), classic("1 1, 3 1, undo"));
    let said = shell.enter(&code(&sender));
    assert_eq!(said, format!("O plays 2 2.\nX plays 3 3.\n{}{}", board(&sender), turn('O')));
    assert_error(&shell.enter("redo"), "nothing to redo", &turn('O'));

    let mut shell = classic("computer o");
    assert!(shell.enter(&code(&sender)).contains(&format!("{}O plays", board(&sender))));
}

#[test]
fn any_other_code_leaves_the_game_whole_and_what_can_be_redone_too() {
    let longer = code(&classic("1 1, 2 2, 3 3, 1 2"));
    let damaged = longer.replace("\n-----END", "AAAAAAAA\n-----END");
    let too_long = code(&classic("1 1, 2 2, 3 3, 1 2, 3 2, 3 1, 1 3"));
    for (code, cause) in [
        (code(&TestShell::after("n, 2, 3, exactly 3, 1 1, 2 2, 3 3")), "other rules"),
        (code(&classic("1 1")), "fewer moves"),
        (code(&classic("1 1, 2 1, 3 3")), "move 2 differs"),
        (damaged, "damaged"),
        (longer.replace("-----END TICTACTOE GAME-----", "q"), "abandoned"),
        (too_long, "7 moves, and there is room for only 6"),
    ] {
        let mut shell = TestShell::<Sparse<6>>::start(&Options::default());
        shell.script("n, 2, 3, 3, 1 1, 2 2, 3 1");
        let game = shell.dialogue.game().cloned();
        shell.enter("undo");
        assert_error(&shell.enter(&code), cause, &turn('X'));
        shell.enter("redo");
        assert_eq!(shell.dialogue.game(), game.as_ref(), "{cause}");
    }
}

#[test]
fn a_whole_code_with_an_impossible_move_adds_none_of_its_moves() {
    let mut shell = classic("1 1, save one");
    assert_error(&shell.enter(IMPOSSIBLE), "move 4 could not have been played", &turn('O'));
    assert_eq!((move_count(&shell), shell.dialogue.unsaved_game()), (1, None));
    assert_error(&shell.enter("redo"), "nothing to redo", &turn('O'));
}

#[test]
fn an_impossible_move_leaves_the_moves_to_redo_as_they_were() {
    for redo in ["3 1", "3 1, 1 2", "2 2, 1 2, 2 1, 3 2"] {
        let mut shell = classic(&format!("1 1, {redo}, undo to 1"));
        let before = shell.table().clone();
        assert_error(&shell.enter(IMPOSSIBLE), "move 4 could not have been played", &turn('O'));
        assert_eq!(shell.table(), &before);
    }
}

#[test]
fn a_full_device_refuses_a_code_that_would_overwrite_the_moves_to_redo() {
    let whole = code(&classic("1 1, 2 2, 3 3, 1 2"));
    let damaged = whole.replace(
        "
-----END",
        "AAAAAAAA
-----END",
    );
    let mut shell = TestShell::<Sparse<4>>::start(&Options::default());
    shell.script("n, 2, 3, 3, 1 1, 3 1, undo");
    let before = shell.table().clone();
    for (code, cause) in
        [(&damaged, "damaged"), (&whole, "no room for it beside the moves to redo")]
    {
        assert_error(&shell.enter(code), cause, &turn('O'));
        assert_eq!(shell.table(), &before);
    }
    // This is what the error advises.
    shell.script("new, y, B");
    shell.enter(&whole);
    assert_eq!(code(&shell), whole);
}

#[test]
fn a_name_or_a_filename_that_looks_like_the_start_of_a_code_starts_no_paste() {
    let mut shell = classic("");
    assert!(shell.enter("save -----BEGIN TICTACTOE GAME-----").starts_with("Game saved to"));
    let said = shell.enter("name x -----BEGIN TICTACTOE GAME-----");
    assert!(said.starts_with("Players: -----BEGIN TICTACTOE GAME----- (X), O."), "{said}");
}

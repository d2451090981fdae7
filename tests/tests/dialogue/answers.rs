use tictactoe_core::dialogue::{Ending, Input, Status};

use crate::*;

#[test]
fn a_blank_line_asks_again_and_help_explains_first() {
    for (mut shell, question) in every_question() {
        for blank in ["", " \t ", "\u{FEFF}"] {
            assert_eq!(shell.enter(blank), question);
        }
        assert_eq!(shell.submit(Input::Cancel), question);
        let help = shell.enter("?");
        assert!(
            help.ends_with(&question) && help.len() > question.len() && !help.contains("Error"),
            "{help}"
        );
        assert!(help.lines().all(|line| line.len() < 80), "{help}");
        assert!(help.lines().count() <= 22, "{help}");
        assert_eq!(shell.enter(" HELP "), help);
    }
}

#[test]
fn a_line_that_is_not_text_or_too_long_gets_one_error() {
    for (mut shell, question) in every_question() {
        assert_error(&shell.submit(Input::Line(b"2 \xFF2")), "UTF-8", &question);
        assert_error(&shell.submit(Input::NotText), "UTF-8", &question);
        assert_error(&shell.submit(Input::TooLong { limit: 128 }), "128 bytes", &question);
    }
}

#[test]
fn lost_input_ends_a_paste_and_gets_one_error_with_no_question() {
    for (mut shell, question) in every_question() {
        shell.enter("-----BEGIN TICTACTOE GAME-----");
        assert_error(&shell.submit(Input::Lost), "some input was lost", "");
        assert_eq!(shell.enter(""), question);
    }
}

#[test]
fn quitting_means_what_each_question_says() {
    for word in ["q", "QUIT", " exit "] {
        let said: Vec<String> = every_question().map(|(mut shell, _)| shell.enter(word)).collect();
        assert_eq!(said[..5], [GOODNIGHT; 5]);
        assert_eq!(said[5..], [SAVE, GOODNIGHT, SAVE, &turn('O'), GOODNIGHT]);
    }
}

#[test]
fn the_end_of_input_counts_as_no_at_again_and_is_never_a_yes() {
    for (mut shell, question) in every_question() {
        let (said, ending) = if question == AGAIN {
            (GOODNIGHT, Ending::Goodnight)
        } else {
            ("", Ending::InputEnded)
        };
        assert_eq!(shell.submit(Input::End), said);
        assert_eq!(shell.dialogue.status(), Status::Ended(ending));
        assert_eq!(shell.dialogue.unsaved_game().is_some(), question == DISCARD);
        assert_eq!(shell.enter("y"), "");
    }
}

#[test]
fn a_move_may_be_typed_in_many_ways() {
    for text in [
        "2 3",
        " 2    3 ",
        "2\t3",
        "2\u{A0}3",
        "2,3",
        "2, 3",
        "2 ;3",
        "(2, 3)",
        "( 2 3 )",
        "02 03",
        "\u{FEFF}2 3",
        "２\u{3000}３",
        "２，３",
    ] {
        assert!(classic("").enter(text).starts_with("X plays 2 3.\n"), "{text}");
    }
}

#[test]
fn nothing_is_guessed_at_move() {
    for (text, cause) in [
        ("a", "not a move or a command"),
        ("a b", "not a move or a command"),
        ("erase g3", "no such command, and ? lists them"),
        ("23", "only one number"),
        ("b2", "not two whole numbers"),
        ("1 2 3", "more than two numbers"),
        ("1,5 2", "more than two numbers"),
        ("1.5 2", "not two whole numbers"),
        ("2,,3", "stray comma"),
        (",2 3", "stray comma"),
        ("2 3;", "stray comma"),
        ("- 3", "not two whole numbers"),
        ("undo 3", "undo to 12"),
        ("undo to", "missing a number"),
        ("undo to -1", "out of range"),
        ("show", "missing a number"),
        ("show last", "not a whole number"),
        ("swap", "not over"),
        ("99999999x 1", "not two whole numbers"),
        ("code now", "alone"),
        ("view wide", "not a whole number"),
        ("view 0", "out of range"),
        ("board 4 1", "off the board"),
        ("computer", "missing a symbol"),
        ("computer OA", "not a player's symbol"),
        ("computer O brutal", "not a level"),
        ("computer A", "3 or more players"),
        ("\x1b[2J\u{202E}", "\\u{1b}[2J\\u{202e}"),
    ] {
        assert_error(&classic("").enter(text), cause, &turn('X'));
    }
}

#[test]
fn whole_numbers_off_the_board_and_taken_cells_are_invalid_positions() {
    let mut shell = classic("2 2");
    for text in ["0 1", "-1 2", "4 1", "65537 1", "1 340282366920938463463374607431768211457"] {
        assert_one_line(&shell.enter(text), "Invalid Position: ", "1 to 3", &turn('O'));
    }
    assert_one_line(&shell.enter("2 2"), "Invalid Position: ", "taken by X", &turn('O'));
}

#[test]
fn a_long_answer_is_echoed_only_in_part() {
    assert!(classic("").enter(&"é".repeat(2_000)).len() < 300);
    for (length, shown) in [(32, "é".repeat(32)), (33, "é".repeat(32) + "...")] {
        assert_error(&classic("").enter(&"é".repeat(length)), &format!("\"{shown}\""), &turn('X'));
    }
}

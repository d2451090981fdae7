use tictactoe_core::dialogue::{Input, Options};
use tictactoe_core::{Cell, Sparse};

use crate::*;

const CODE: &str = include_str!("../../data/v1-crowd.txt");
/// The BEGIN line and the next.
const START: &str = CODE.split_at(31 + 65).0;

#[test]
fn code_prints_what_was_pasted() {
    for answers in ["view", "view, y"] {
        let mut talk = Talk::after(answers);
        assert!(
            talk.say(&CODE.replace('\n', "\n\n").to_lowercase()).starts_with("Players: X, O, A")
        );
        assert_eq!(talk.say("code"), format!("{CODE}{}", turn('M')));
    }
}

#[test]
fn at_any_other_question_the_whole_block_gets_one_error() {
    for (mut talk, question) in every_question().skip(2) {
        let game = talk.dialogue.game().cloned();
        assert_error(&talk.say(CODE), "cannot be used at this question", &question);
        assert_eq!(talk.dialogue.game(), game.as_ref());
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
        let mut talk = Talk::after("");
        assert_eq!(talk.say(START) + &talk.give(damage) + &talk.say(&body[START.len()..]), "");
        assert_error(&talk.say(end), "damaged", RESUME);
    }
}

#[test]
fn too_many_moves_for_the_device_gives_both_numbers() {
    let mut talk = Talk::<Sparse<39>>::start(&Options::default());
    talk.heard();
    assert_error(&talk.say(CODE), "40 moves, and there is room for only 39", RESUME);
}

#[test]
fn a_paste_is_abandoned_with_one_error() {
    for input in
        [Input::Line(b"q"), Input::Line(b"B"), Input::Line(b"?"), Input::Cancel, Input::End]
    {
        let mut talk = Talk::after("y");
        talk.say(START);
        assert_error(&talk.give(input), "abandoned", if input == Input::End { "" } else { LOAD });
    }
}

#[test]
fn a_move_given_as_a_value_only_abandons_a_paste() {
    let mut talk = classic("");
    talk.say(START);
    assert_error(&talk.give(Input::Move(Cell::new(1, 1))), "abandoned", &turn('X'));
    assert_eq!(move_count(&talk), 0);
}

#[test]
fn a_code_that_is_stopped_says_so() {
    let mut talk = classic("");
    talk.output.stop_after = Some(1);
    assert!(talk.say("code").starts_with("-----BEGIN TICTACTOE GAME-----\nThe code was stopped"));
}

#[test]
fn a_new_begin_starts_again() {
    assert!(Talk::after("view").say(&format!("{START}{CODE}")).starts_with("Players: "));
}

#[test]
fn a_paste_is_read_by_the_same_rule_as_a_file() {
    let stamped: String = CODE.lines().map(|line| format!("12:00:01 {line}\n12:00:02\n")).collect();
    for text in [CODE.replace('\n', " "), format!("Ann: {}", CODE.replace('\n', " ")), stamped] {
        let mut talk = Talk::after("view");
        talk.say(&text);
        assert_eq!(code(&talk), CODE, "{text}");
    }
}

#[test]
fn two_people_play_a_whole_game_by_sending_codes() {
    let mut talks = [classic(""), classic("")];
    for (index, cell) in X_WINS.split(", ").enumerate() {
        let [sender, receiver] = &mut talks;
        let shown = sender.say(cell);
        assert_eq!(receiver.say(&code(sender)), shown, "move {index}");
        talks.swap(0, 1);
    }
    for talk in &mut talks {
        assert_eq!(talk.say("score"), format!("Score: X 1, O 0, ties 0.\n{AGAIN}"));
        assert_eq!(talk.say(&code(talk)), board(talk) + AGAIN);
    }
}

#[test]
fn a_code_adds_its_moves_with_one_board_and_leaves_the_seats() {
    let (sender, mut talk) = (classic("1 1, 2 2, 3 3"), classic("1 1, 3 1, undo"));
    let said = talk.say(&code(&sender));
    assert_eq!(said, format!("O plays 2 2.\nX plays 3 3.\n{}{}", board(&sender), turn('O')));
    assert_error(&talk.say("redo"), "nothing to redo", &turn('O'));

    let mut talk = classic("computer o");
    assert!(talk.say(&code(&sender)).contains(&format!("{}O plays", board(&sender))));
}

#[test]
fn any_other_code_leaves_the_game_whole_and_what_can_be_redone_too() {
    let longer = code(&classic("1 1, 2 2, 3 3, 1 2"));
    let damaged = longer.replace("\n-----END", "AAAAAAAA\n-----END");
    let too_long = code(&classic("1 1, 2 2, 3 3, 1 2, 3 2, 3 1, 1 3"));
    for (code, cause) in [
        (code(&Talk::after("n, 2, 3, exactly 3, 1 1, 2 2, 3 3")), "other rules"),
        (code(&classic("1 1")), "fewer moves"),
        (code(&classic("1 1, 2 1, 3 3")), "move 2 differs"),
        (damaged, "damaged"),
        (longer.replace("-----END TICTACTOE GAME-----", "q"), "abandoned"),
        (too_long, "7 moves, and there is room for only 6"),
    ] {
        let mut talk = Talk::<Sparse<6>>::start(&Options::default());
        talk.script("n, 2, 3, 3, 1 1, 2 2, 3 1");
        let game = talk.dialogue.game().cloned();
        talk.say("undo");
        assert_error(&talk.say(&code), cause, &turn('X'));
        talk.say("redo");
        assert_eq!(talk.dialogue.game(), game.as_ref(), "{cause}");
    }
}

#[test]
fn a_whole_code_with_an_impossible_move_adds_none_of_its_moves() {
    // 1 1, 2 2, 3 3, and 2 2 again.
    let impossible = "-----BEGIN TICTACTOE GAME-----\nRFKFIVABAMBQEAAAAACAABAIASU4T53E\n-----END TICTACTOE GAME-----";
    let mut talk = classic("1 1, save one");
    assert_error(&talk.say(impossible), "move 4 could not have been played", &turn('O'));
    assert_eq!((move_count(&talk), talk.dialogue.unsaved_game()), (1, None));
    assert_error(&talk.say("redo"), "nothing to redo", &turn('O'));
}

#[test]
fn on_a_full_device_a_code_takes_the_room_of_what_could_be_redone() {
    let sender = classic("1 1, 2 2, 3 3, 1 2");
    let mut talk = Talk::<Sparse<4>>::start(&Options::default());
    talk.script("n, 2, 3, 3, 1 1, 3 1, undo");
    talk.say(&code(&sender));
    assert_eq!(code(&talk), code(&sender));
}

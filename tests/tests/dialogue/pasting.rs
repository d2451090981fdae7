use tictactoe_core::Sparse;
use tictactoe_core::dialogue::{Input, Options};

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
fn a_code_that_is_stopped_says_so() {
    let mut talk = classic("");
    talk.output.stop_after = Some(1);
    assert!(talk.say("code").starts_with("-----BEGIN TICTACTOE GAME-----\nThe code was stopped"));
}

#[test]
fn a_new_begin_starts_again() {
    assert!(Talk::after("view").say(&format!("{START}{CODE}")).starts_with("Players: "));
}

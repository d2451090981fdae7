//! Saving by name and deleting, and that nothing of the players' is lost by either.

use tictactoe_core::Dense;
use tictactoe_core::dialogue::{Dialogue, Input, NoSaves, Options, Question, Saves, Status};
use tictactoe_tests::talk::{Shelf, Transcript};

use crate::*;

const DELETE: &str = "Delete one? (y/n)\n";

fn resumed(name: &str, bytes: impl Into<Vec<u8>>) -> Talk {
    let mut talk = Talk::after("y");
    talk.shelf.0.push((name.into(), bytes.into()));
    talk.say(name);
    talk
}

#[test]
fn save_with_a_name_asks_for_none() {
    let mut talk = classic("1 1");
    assert_eq!(talk.say("SAVE  My Game "), format!("Game saved to My Game.\n{}", turn('O')));
    assert_eq!(talk.dialogue.unsaved_game(), None);
    assert_error(&talk.say("save broken"), "the shelf broke", &turn('O'));
    assert_error(&talk.say("save ''"), "no name", &turn('O'));
    talk.script("save 'one', save two");
    assert_error(&talk.say("save four"), "two, one, My Game", &turn('O'));
    assert_eq!(talk.script("save one, n"), [OVERWRITE, SAVE].concat());
}

#[test]
fn a_text_that_a_code_was_read_from_is_not_the_games_own() {
    let mut talk = resumed("one", format!("Notes\n{}", code(&classic("1 1"))));
    assert_eq!(talk.script("q, one"), [SAVE, OVERWRITE].concat());
}

#[test]
fn a_save_that_another_program_has_changed_is_not_replaced_unasked() {
    let saved = |moves| classic(&format!("{moves}, save one")).shelf.0.remove(0).1;
    let (first, other) = (saved("1 1"), saved("1 1, 2 2"));
    let as_text = code(&classic("1 1")).into_bytes();
    for replacement in [other, as_text, [&first[..], b"!"].concat(), Vec::new()] {
        let mut talk = resumed("one", first.clone());
        talk.shelf.0[0].1 = replacement;
        assert_eq!(talk.say("save one"), OVERWRITE);
    }
    let mut talk = resumed("one", first);
    assert!(!talk.script("3 3, save one, 1 2, save one").contains(OVERWRITE));
}

#[test]
fn delete_asks_first_and_returns_to_the_same_question() {
    let at_resume = || {
        let mut talk = classic("q, one");
        talk.restart(&Options::default());
        talk.heard();
        talk
    };
    let finished = classic(&format!("save one, {X_WINS}"));
    for (mut talk, question) in
        [(at_resume(), RESUME.into()), (classic("save one"), turn('X')), (finished, AGAIN.into())]
    {
        assert!(talk.say("delete").starts_with("Saved games, newest first:\n  1. one ("));
        for no in ["n", "q"] {
            assert_eq!(talk.script(&format!("delete one, {no}")), format!("{DELETE}{question}"));
        }
        assert_eq!(talk.say("Delete \"one\""), DELETE);
        assert_eq!(talk.dialogue.status(), Status::Asking(Question::Delete));
        assert_error(&talk.say("two"), "y or n", DELETE);
        assert!(talk.say("?").ends_with(&format!("keep it.\n{DELETE}")));
        assert_eq!(talk.say("y"), format!("Deleted one.\n{question}"));
        assert_error(&talk.say("delete one"), "no such save", &question);
    }
}

#[test]
fn only_a_blob_is_deleted_even_if_it_changes_during_the_question() {
    let mut talk = classic("save one, save two");
    let text = code(&talk).into_bytes();
    talk.say("delete one");
    talk.shelf.0[0].1 = text;
    assert_error(&talk.say("y"), "not a saved game", &turn('X'));
    assert_error(&talk.say("delete one"), "not a saved game", &turn('X'));

    talk.shelf.0[1].1.truncate(6);
    talk.script("delete two, y");
    assert_eq!(talk.shelf.0.len(), 1);
}

#[test]
fn a_game_whose_own_save_is_deleted_is_unsaved() {
    assert_eq!(classic("1 1, save two, save one, delete two, y").say("new"), PLAYERS);
    let mut talk = classic("1 1, save one, delete one, y");
    assert_eq!(talk.script("q, q"), [SAVE, DISCARD].concat());
}

#[test]
fn saves_that_cannot_delete_answer_with_an_error() {
    let (mut dialogue, mut output) = (Dialogue::<Dense>::new(), Transcript::default());
    dialogue.open(&Options::default(), &mut NoSaves);
    dialogue.answer(Input::Line(b"delete one"), &mut output, &mut NoSaves);
    assert_error(&output.text, "cannot be deleted here", RESUME);
}

#[test]
fn borrowed_saves_do_all_that_their_owner_does() {
    let answers = "n, 2, 3, 3, 1 1, save one, save two, save one, y, save 3, save 4, delete, \
        delete two, y, delete two, 2 2";
    let (mut owning, mut shelf) = (Talk::after(""), Shelf::default());
    let mut saves: &mut dyn Saves<Error = &'static str> = &mut shelf;
    let (mut dialogue, mut output) = (Dialogue::<Dense>::new(), Transcript::default());
    dialogue.open(&Options::default(), &mut saves);
    for answer in answers.split(", ") {
        dialogue.answer(Input::Line(answer.as_bytes()), &mut output, &mut saves);
    }
    dialogue.start(&Options::default(), &mut output, &mut saves);

    let said = owning.script(answers);
    owning.restart(&Options::default());
    assert_eq!(output.text, said + &owning.heard());
    assert!(output.text.ends_with(&format!("2 moves.\n{RESUME}")));

    let mut names = Vec::new();
    Saves::list(&mut saves, &mut |name| names.push(name.to_owned())).unwrap();
    assert_eq!(names, ["3", "one"]);
}

#[test]
fn a_game_is_saved_only_while_its_save_is_still_there() {
    let mishaps: [fn(&mut Talk); 2] = [
        |talk| talk.shelf.0.clear(),
        |talk| talk.shelf.0[0].1 = classic("save one").shelf.0[0].1.clone(),
    ];
    for mishap in mishaps {
        let after_mishap = || {
            let mut talk = classic("1 1, save one");
            assert!(!talk.dialogue.has_lost_save(&mut talk.shelf));
            mishap(&mut talk);
            assert!(talk.dialogue.has_lost_save(&mut talk.shelf));
            talk
        };
        assert!(after_mishap().script("q, q").ends_with(DISCARD));
        assert_eq!(after_mishap().say("new"), DISCARD);
        let mut talk = after_mishap();
        talk.give(tictactoe_core::dialogue::Input::End);
        assert_eq!(talk.dialogue.unsaved_game().unwrap().move_count(), 1);
    }
}

//! Saving by name and deleting, and that nothing of the players' is lost by either.

use tictactoe_core::Dense;
use tictactoe_core::dialogue::{Dialogue, NoSaves, Options, Question, Saves, Status};
use tictactoe_tests::shell::{MemorySaves, Transcript, answer, show_reply};

use crate::*;

const DELETE: &str = "Delete one? (y/n)\n";

fn resumed(name: &str, bytes: impl Into<Vec<u8>>) -> TestShell {
    let mut shell = TestShell::after("y");
    shell.saves.files.push((name.into(), bytes.into()));
    shell.enter(name);
    shell
}

#[test]
fn save_with_a_name_asks_for_none() {
    let mut shell = classic("1 1");
    assert_eq!(shell.enter("SAVE  My Game "), format!("Game saved to My Game.\n{}", turn('O')));
    assert_eq!(shell.dialogue.unsaved_game(), None);
    assert_error(&shell.enter("save broken"), "the disk broke", &turn('O'));
    assert_error(&shell.enter("save ''"), "no name", &turn('O'));
    shell.script("save 'one', save two");
    assert_error(&shell.enter("save four"), "two, one, My Game", &turn('O'));
    assert_eq!(shell.script("save one, n"), [OVERWRITE, SAVE].concat());
}

#[test]
fn a_text_that_a_code_was_read_from_is_not_the_games_own() {
    let mut shell = resumed("one", format!("Notes\n{}", code(&classic("1 1"))));
    assert_eq!(shell.script("q, one"), [SAVE, OVERWRITE].concat());
}

#[test]
fn a_save_that_another_program_has_changed_is_not_replaced_unasked() {
    let saved = |moves| classic(&format!("{moves}, save one")).saves.files.remove(0).1;
    let (first, other) = (saved("1 1"), saved("1 1, 2 2"));
    let as_text = code(&classic("1 1")).into_bytes();
    for replacement in [other, as_text, [&first[..], b"!"].concat(), Vec::new()] {
        let mut shell = resumed("one", first.clone());
        shell.saves.files[0].1 = replacement;
        assert_eq!(shell.enter("save one"), OVERWRITE);
    }
    let mut shell = resumed("one", first);
    assert!(!shell.script("3 3, save one, 1 2, save one").contains(OVERWRITE));
}

#[test]
fn delete_asks_first_and_returns_to_the_same_question() {
    let at_resume = || {
        let mut shell = classic("q, one");
        shell.restart(&Options::default());
        shell.take_output();
        shell
    };
    let finished = classic(&format!("save one, {X_WINS}"));
    for (mut shell, question) in
        [(at_resume(), RESUME.into()), (classic("save one"), turn('X')), (finished, AGAIN.into())]
    {
        assert!(shell.enter("delete").starts_with("Saved games, newest first:\n  1. one ("));
        for no in ["n", "q"] {
            assert_eq!(shell.script(&format!("delete one, {no}")), format!("{DELETE}{question}"));
        }
        assert_eq!(shell.enter("Delete \"one\""), DELETE);
        assert_eq!(shell.dialogue.status(), Status::Asking(Question::Delete));
        assert_error(&shell.enter("two"), "y or n", DELETE);
        assert!(shell.enter("?").ends_with(&format!("keep it.\n{DELETE}")));
        assert_eq!(shell.enter("y"), format!("Deleted one.\n{question}"));
        assert_error(&shell.enter("delete one"), "no such save", &question);
    }
}

#[test]
fn only_a_blob_is_deleted_even_if_it_changes_during_the_question() {
    let mut shell = classic("save one, save two");
    let text = code(&shell).into_bytes();
    shell.enter("delete one");
    shell.saves.files[0].1 = text;
    assert_error(&shell.enter("y"), "not a saved game", &turn('X'));
    assert_error(&shell.enter("delete one"), "not a saved game", &turn('X'));

    shell.saves.files[1].1.truncate(6);
    shell.script("delete two, y");
    assert_eq!(shell.saves.files.len(), 1);
}

#[test]
fn a_game_whose_own_save_is_deleted_is_unsaved() {
    assert_eq!(classic("1 1, save two, save one, delete two, y").enter("new"), PLAYERS);
    let mut shell = classic("1 1, save one, delete one, y");
    assert_eq!(shell.script("q, q"), [SAVE, DISCARD].concat());
}

#[test]
fn without_saves_delete_answers_with_an_error() {
    let (mut dialogue, mut output) = (Dialogue::<Dense>::new(), Transcript::default());
    dialogue.open(&Options::default(), &mut NoSaves);
    answer(&mut dialogue, "delete one", &mut output, &mut NoSaves);
    assert_error(&output.text, "no storage here", RESUME);
}

#[test]
fn borrowed_saves_do_all_that_their_owner_does() {
    let answers = "n, 2, 3, 3, 1 1, save one, save two, save one, y, save 3, save 4, delete, \
        delete two, y, delete two, 2 2";
    let (mut owning, mut owned) = (TestShell::after(""), MemorySaves::default());
    let mut saves = &mut owned;
    let (mut dialogue, mut output) = (Dialogue::<Dense>::new(), Transcript::default());
    dialogue.open(&Options::default(), &mut saves);
    for line in answers.split(", ") {
        answer(&mut dialogue, line, &mut output, &mut saves);
    }
    dialogue.open(&Options::default(), &mut saves);
    show_reply(&mut dialogue, &mut output, &mut saves);

    let said = owning.script(answers);
    owning.restart(&Options::default());
    assert_eq!(output.text, said + &owning.take_output());
    assert!(output.text.ends_with(&format!("2 moves.\n{RESUME}")));

    let mut names = Vec::new();
    Saves::list(&mut saves, &mut |name| names.push(name.to_owned())).unwrap();
    assert_eq!(names, ["3", "one"]);
}

#[test]
fn a_game_is_saved_only_while_its_save_is_still_there() {
    let mishaps: [fn(&mut TestShell); 2] = [
        |shell| shell.saves.files.clear(),
        |shell| shell.saves.files[0].1 = classic("save one").saves.files[0].1.clone(),
    ];
    for mishap in mishaps {
        let after_mishap = || {
            let mut shell = classic("1 1, save one");
            assert!(!shell.dialogue.has_lost_save(&mut shell.saves));
            mishap(&mut shell);
            assert!(shell.dialogue.has_lost_save(&mut shell.saves));
            shell
        };
        assert!(after_mishap().script("q, q").ends_with(DISCARD));
        assert_eq!(after_mishap().enter("new"), DISCARD);
        let mut shell = after_mishap();
        shell.submit(tictactoe_core::dialogue::Input::End);
        assert_eq!(shell.dialogue.unsaved_game().unwrap().move_count(), 1);
    }
}

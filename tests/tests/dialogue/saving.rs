use tictactoe_core::dialogue::{Ending, Options, Status};
use tictactoe_core::{Level, Player};

use crate::*;

#[test]
fn a_resumed_game_has_the_same_marks_turn_history_seats_and_seed() {
    let mut shell = TestShell::after("n, 3, 9, 4, computer a hard, 1 1, 9 9");
    let game = shell.dialogue.game().unwrap().clone();
    assert_eq!(shell.script("q, one"), format!("{SAVE}Game saved to one.\n{GOODNIGHT}"));
    shell.restart(&Options::default());
    let opening =
        format!("Players: X, O, A (computer, hard). 4 in a row wins.\n\n{game}\n{}", turn('X'));
    assert_eq!(shell.script("y, one"), format!("{RESUME}{LOAD}{opening}"));
    assert_eq!((shell.dialogue.game(), shell.dialogue.unsaved_game()), (Some(&game), None));
    assert!(shell.enter("undo").ends_with(&turn('O')));
}

#[test]
fn discard_is_asked_exactly_when_something_has_changed() {
    for (answers, has_changed) in [
        ("", false),
        ("view, hint, code, human x, 0 0", false),
        ("1 1", true),
        ("1 1, undo", true),
        ("computer o", true),
        ("1 1, save, one", false),
        ("1 1, save, one, undo", true),
        ("1 1, save, broken, b", true),
    ] {
        assert_eq!(
            classic(answers).enter("new"),
            if has_changed { DISCARD } else { PLAYERS },
            "{answers}"
        );
        assert!(
            classic(answers).script("q, q").ends_with(if has_changed {
                DISCARD
            } else {
                GOODNIGHT
            }),
            "{answers}"
        );
    }
    assert_eq!(
        classic("1 1").script("q, q, n, b, save, q, y"),
        [SAVE, DISCARD, SAVE, &turn('O'), SAVE, DISCARD, GOODNIGHT].concat()
    );
}

#[test]
fn an_answer_to_another_question_is_no_filename_unless_it_is_quoted() {
    for answer in ["y", "NO", "2 3", "(9,9)"] {
        assert_error(&classic("save").enter(answer), "quotes", SAVE);
    }
    for (typed, name) in [
        ("\"q\"", "q"),
        ("'2 3'", "2 3"),
        (" Café  crème ", "Café  crème"),
        ("it's", "it's"),
        ("a\tb", "a\\tb"),
    ] {
        assert_eq!(classic("save").enter(typed), format!("Game saved to {name}.\n{}", turn('X')));
    }
    assert_error(&classic("save").enter("\"\""), "no name", SAVE);
    assert_error(&classic("save").enter(&"n".repeat(33)), "32 bytes", SAVE);
}

#[test]
fn overwrite_is_asked_unless_the_name_is_this_games_own() {
    let mut shell = classic("save, one");
    assert_one_line(&shell.enter("save"), "Tip: ", "one", SAVE);
    assert!(shell.enter("one").starts_with("Game saved to one."));
    shell.script("new, 2, 3, 3");
    assert_eq!(shell.script("save, one, n, one"), [SAVE, OVERWRITE, SAVE, OVERWRITE].concat());
    assert_error(&shell.enter("b"), "y or n", OVERWRITE);
    assert!(shell.enter("y").starts_with("Game saved to one."));
}

#[test]
fn help_lists_the_saves_newest_first() {
    let mut shell = classic("save, one, save, two, save");
    shell.saves.files[0].1 = include_bytes!("../../data/v1-crowd.txt").into();
    shell.saves.files.insert(0, ("torn".into(), b"\x89TTT\x01".into()));
    let list = concat!(
        "  1. two (3 by 3, 2 players, 0 moves)\n",
        "  2. one (999 by 999, 26 players, 40 moves)\n",
        "  3. torn (unreadable)\n"
    );
    assert!(shell.enter("?").ends_with(&format!("{list}{SAVE}")));
    assert!(TestShell::after("y").enter("?").contains("no saved games"));
}

#[test]
fn a_failed_save_or_load_gives_the_cause_and_the_same_question() {
    let mut shell = classic("save, one, save, two, save, three, 1 1, q");
    assert_error(&shell.enter("broken"), "the disk broke", SAVE);
    assert_error(&shell.enter("four"), "three, two, one", SAVE);
    assert_eq!(move_count(&shell), 1);

    shell.saves.files[0].1.pop();
    shell.restart(&Options::default());
    shell.enter("y");
    assert_error(&shell.enter("one"), "cut short", LOAD);
    assert_error(&shell.enter("five"), "no such save", LOAD);
}

#[test]
fn options_resume_a_save_and_may_change_its_seats() {
    let mut shell = classic("save, one");
    let mut options = Options::default();
    (options.resume, options.computer, options.level) =
        (Some("one"), &[Player::O], Some(Level::Easy));
    shell.restart(&options);
    assert!(shell.take_output().starts_with("Players: X, O (computer, easy)."));
    assert!(shell.dialogue.unsaved_game().is_some());

    options.computer = &[Player::X, Player::O];
    shell.restart(&options);
    assert_error(&shell.take_output(), "person", "");

    options.resume = Some("two");
    shell.restart(&options);
    assert_error(&shell.take_output(), "no such save", "");
    assert_eq!(shell.dialogue.status(), Status::Ended(Ending::ResumeFailed));
}

#[test]
fn a_resumed_computer_keeps_its_level_unless_the_options_give_one() {
    let mut shell = classic("computer o hard, save, one");
    let mut options = Options::default();
    (options.resume, options.computer) = (Some("one"), &[Player::O]);
    shell.restart(&options);
    assert!(shell.take_output().starts_with("Players: X, O (computer, hard)."));

    (options.computer, options.level) = (&[], Some(Level::Easy));
    shell.restart(&options);
    assert!(shell.take_output().starts_with("Players: X, O (computer, easy)."));
}

#[test]
fn a_listed_name_that_is_too_long_to_type_is_shown_cut_short() {
    let mut shell = TestShell::after("y");
    shell.saves.files.push(("é".repeat(17), Vec::new()));
    assert!(shell.enter("?").contains(&format!("  1. {}... (unreadable)\n", "é".repeat(14))));
}

#[test]
fn a_finished_game_shows_its_board_and_result() {
    let mut shell = TestShell::after("y");
    shell.saves.files.push(("won".into(), include_bytes!("../../data/v1-won.ttt").into()));
    assert!(
        shell
            .enter("won")
            .ends_with(&format!("3     |   |\n\nX is the winner!\n{SWAP_TIP}{AGAIN}"))
    );
}

#[test]
fn a_filename_may_fill_its_room_but_not_pass_it() {
    let mut shell = classic("1 1");
    assert_error(&shell.enter(&format!("save {:a<33}", "")), "the limit is 32 bytes", &turn('O'));
    assert!(shell.enter(&format!("save {:a<32}", "")).starts_with("Game saved to aaa"));
}

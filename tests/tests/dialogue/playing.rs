use tictactoe_core::Sparse;
use tictactoe_core::dialogue::{Input, Options, Question, Status};

use crate::*;

fn window_note(said: &str) -> Option<&str> {
    said.lines().find_map(|line| line.strip_suffix(". Type \"view all\" for the whole board."))
}

#[test]
fn a_move_is_followed_by_the_board_and_the_next_turn() {
    let board = "\n    1   2   3\n1     |   |\n   ---+---+---\n2     |   | X\n   ---+---+---\n3     |   |\n\n";
    assert_eq!(classic("").enter("2 3"), format!("X plays 2 3.\n{board}{}", turn('O')));
    assert_eq!(classic("2 3").enter("board"), format!("{board}{}", turn('O')));
}

#[test]
fn a_game_ends_with_the_board_the_result_and_again() {
    assert!(
        classic("1 1, 2 1, 1 2, 2 2")
            .enter("1 3")
            .ends_with(&format!("|\n\nX is the winner!\n{SWAP_TIP}{AGAIN}"))
    );
    let mut shell = classic("1 1, 1 2, 1 3, 2 2, 2 1, 2 3, 3 2, 3 1");
    assert!(shell.enter("3 3").ends_with(&format!("X\n\nTie Game!\n{SWAP_TIP}{AGAIN}")));
    assert_error(&shell.enter("1 1"), "y, n or R", AGAIN);
    assert_eq!(shell.enter("y"), PLAYERS);
}

#[test]
fn the_window_follows_the_last_move_and_stays_on_the_board() {
    let mut shell = TestShell::after("view, n, 2, 999");
    for (answer, note) in [
        ("5", "Rows 496-504 and columns 496-504 of 999"),
        ("500 2", "Rows 496-504 and columns 1-9 of 999"),
        ("board 40 999", "Rows 36-44 and columns 991-999 of 999"),
        ("view 4", "Rows 498-501 and columns 1-4 of 999"),
        ("undo", "Rows 498-501 and columns 498-501 of 999"),
        ("new\ny\n2\n10\n3", "Rows 3-6 and columns 3-6 of 10"),
    ] {
        assert_eq!(window_note(&shell.enter(answer)), Some(note));
    }
    assert_eq!(window_note(&shell.enter("view 10")), None);
    assert_eq!(window_note(&shell.enter("view all")), None);
    assert_eq!(window_note(&shell.enter("board 10 10")), Some("Rows 2-10 and columns 2-10 of 10"));
    assert_eq!(window_note(&shell.enter("board")), None);
}

#[test]
fn a_board_that_is_stopped_gives_way_to_the_default_window() {
    let mut shell = TestShell::after("n, 2, 50, 5");
    shell.output.stop_after = Some(5);
    let said = shell.enter("1 1");
    assert_eq!(said.lines().count(), 5 + 1 + 18 + 2 + 2);
    assert_eq!(window_note(&said), Some("Rows 1-9 and columns 1-9 of 50"));
    assert!(window_note(&shell.enter("2 2")).is_some());
}

#[test]
fn undo_goes_back_to_the_last_turn_of_a_person() {
    let mut shell = TestShell::after("n, 4, 9, 5, 1 1, computer a, computer b easy, 9 9");
    assert_eq!(move_count(&shell), 4);
    assert!(shell.enter("undo").ends_with(&turn('O')));
    assert!(shell.enter("undo").ends_with(&turn('X')));
    assert_error(&shell.enter("undo"), "nothing to undo", &turn('X'));

    let mut shell = classic("computer x");
    assert_error(&shell.enter("undo"), "nothing to undo", &turn('O'));
    assert_eq!(move_count(&shell), 1);
}

#[test]
fn a_change_of_seats_states_the_rules_and_the_computer_plays_at_once() {
    let mut shell = classic("1 1, 2 2, 1 2");
    assert!(
        shell
            .enter("Computer o HARD")
            .starts_with("Players: X, O (computer, hard). 3 in a row wins.\nO plays 1 3.\n\n")
    );
    assert_error(&shell.enter("computer X"), "person", &turn('X'));
    assert_eq!(shell.enter("human O"), format!("Players: X, O. 3 in a row wins.\n{}", turn('X')));
}

#[test]
fn a_hint_changes_nothing() {
    let mut shell = classic("1 1, 2 2, 1 2");
    assert_eq!(shell.enter("hint"), format!("Try 1 3.\n{}", turn('O')));
    assert_eq!(move_count(&shell), 3);
}

#[test]
fn a_full_device_refuses_the_next_move_from_a_person_or_the_computer() {
    let mut shell = TestShell::<Sparse<3>>::start(&Options::default());
    shell.script("n, 2, 9, 5, 1 1, 9 9, computer o");
    let said = shell.enter("5 5");
    assert_error(said.rsplit("\n\n").next().unwrap(), "only 3 moves", &turn('O'));
    assert_error(&shell.enter("6 6"), "only 3 moves", &turn('O'));
    assert_eq!(shell.script("save, one"), format!("{SAVE}Game saved to one.\n{}", turn('O')));
    assert!(shell.enter("undo").ends_with(&turn('X')));
}

#[test]
fn the_computer_does_not_think_about_a_move_that_there_is_no_room_for() {
    let mut shell = TestShell::<Sparse<1>>::start(&Options::default());
    shell.script("n, 1, 9, 5");
    let status = shell.dialogue.submit(Input::Line(b"5 5"), &mut shell.saves);
    assert_eq!(status, Status::Asking(Question::Move));
}

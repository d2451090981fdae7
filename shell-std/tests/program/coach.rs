//! The coach in full screen: reviews, charts and trial lines.

use crate::fullscreen::{cell, click, start, wait_for_marks};
use crate::pty::{CTRL_G, CTRL_T, ESCAPE, F2, F3, F7, Pty};
use crate::sandbox::{CLASSIC, Sandbox};
use crate::shortcuts::X_WINS;

/// X makes an open three, and O does not block it.
pub const LOST_BY_O: &str = "--moves h8g9i8h9j8a15k8l8g8";

fn assert_board_is_whole(shown: &str) {
    let has_row =
        |row: u16| shown.lines().any(|line| line.trim_start().starts_with(&format!("{row:<3}")));
    assert!(
        (1..=15).all(has_row) && shown.contains("14 15") && !shown.contains("Rows "),
        "{shown}"
    );
}

fn start_finished(sandbox: &Sandbox) -> Pty {
    let mut pty = Pty::start(sandbox, &format!("--fullscreen {LOST_BY_O}"), &[]);
    pty.wait_for("is the winner!");
    pty
}

#[test]
fn a_review_and_a_chart_leave_the_whole_board_in_view() {
    let sandbox = Sandbox::new();
    let mut pty = start_finished(&sandbox);
    pty.send(F7);
    let shown =
        pty.wait_for_all(&["Move 6 (O 1 1):", "Decided: move", "Turning point", "next mistake"]);
    assert_board_is_whole(&shown);
    assert!(!shown.contains("Better was"), "{shown}");
    pty.send(&format!("[[[[[[{F2}"));
    assert_board_is_whole(&pty.wait_for_all(&["Try ", "Move 6 (O 1 1):", "move 3 of 9"]));
    pty.send(CTRL_G);
    assert_board_is_whole(&pty.wait_for_all(&["Chances for X", "100% |", "  0% |", "move 3 of 9"]));
}

#[test]
fn a_mistake_invites_a_better_move_before_the_answer_is_given() {
    let sandbox = Sandbox::new();
    let mut pty = start_finished(&sandbox);
    pty.send(F7);
    pty.wait_for("next mistake");
    pty.click_on("Move 6 (O 1 1):");
    let shown =
        pty.wait_for_all(&["Can you find a better move?", "Trial line after move 5: O to play"]);
    assert!(!shown.contains("Try 8"), "{shown}");
    click(&mut pty, 15, 15);
    pty.wait_for_all(&["Not that: ", "X can make an open four", "(X)(X)(X)", "X to play"]);
    pty.send(&format!("{F3}{F2}"));
    let shown =
        pty.wait_for_all(&["blocks X's open three", "In the game O played 1 1", "O to play"]);
    assert_board_is_whole(&shown);
    pty.send("\r");
    pty.wait_for_all(&["Correct. ", "Move 6 (O 1 1):"]);
}

#[test]
fn a_trial_line_never_changes_the_game_or_the_score_and_one_key_goes_back() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send(&format!("{X_WINS}[["));
    pty.wait_for("Looking back: move 3 of 5");
    click(&mut pty, 1, 3);
    pty.send("3 3\r3 3\r");
    pty.wait_for_all(&[
        "Invalid Position: 3 3 is taken by X.",
        "Trial line after move 3: O to play",
    ]);
    wait_for_marks(&mut pty, "XXO O.. ..X");
    pty.send(ESCAPE);
    pty.wait_for_all(&["Looking back: move 3 of 5", "X person              1"]);
    wait_for_marks(&mut pty, "XX. O.. ...");
    pty.send("}save game\r");
    pty.wait_for("Game saved");
    let table = sandbox.load_table("game");
    assert_eq!((table.game().move_count(), table.is_over(), table.undone().len()), (5, true, 0));
}

#[test]
fn a_game_in_play_has_trial_lines_too_in_which_the_computer_makes_no_move() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--players 1 --size 3 --win 3");
    pty.send(&format!("{CTRL_T}1 1\r1 2\r"));
    pty.wait_for_all(&["At 1 2: ", "Trial line after move 0: X to play"]);
    pty.send(ESCAPE);
    pty.wait_for("Player X's turn");
    wait_for_marks(&mut pty, "... ... ...");
}

#[test]
fn on_a_small_screen_a_review_is_text_whose_mistakes_can_be_clicked() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.resize(50, 20);
    pty.send(&format!("{X_WINS}{F7}"));
    pty.wait_for_all(&["was 2 2", "Turning point", "F5 rematch"]);
    pty.click_on("Move 2 (O 2 1)");
    pty.wait_for("Trial line after move 1");
}

#[test]
fn looking_back_shows_the_chances_and_why_numbers_its_line_on_the_board() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send("1 1\r2 1\r1 2\r");
    assert!(!pty.wait_for("X plays 1 2.").contains("force a win"));
    pty.send("[[");
    pty.wait_for_all(&["Looking back: move 1 of 3", "Best play is a tie"]);
    pty.send(&format!("]{F2}"));
    let shown =
        pty.wait_for_all(&["move 2 of 3", "X can force a win", "X can win in 3 moves", "Line: "]);
    let line = shown.split_once("Line: ").unwrap().1.split_once('.').unwrap().0;
    for (number, expected) in (1..).zip(tictactoe_tests::games::cells(line)) {
        let (x, y) = cell(&mut pty, expected.row, expected.column);
        assert_eq!(pty.screen().cell(y, x).unwrap().contents(), number.to_string(), "{shown}");
    }
    pty.send("[why\r");
    pty.wait_for_all(&["Looking back: move 1 of 3", "Try 2 2: it takes the centre"]);

    let mut pty = start(&sandbox, "--players 2 --size 15 --win 5");
    pty.send("8 8\r7 9\r9 7\r[");
    pty.wait_for_all(&["Looking back: move 2 of 3", "Chances for X: about "]);
}

#[test]
fn a_click_on_the_chart_shows_that_move() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send(&format!("{X_WINS}{CTRL_G}"));
    pty.wait_for("Chances for X");
    pty.click_on("3   4   5");
    pty.wait_for("Looking back: move 3 of 5");
}

//! The full screen's keys for hints, undo, looking back and the next game.

use crate::fullscreen::{cell, click, start, wait_for_marks};
use crate::pty::{ESCAPE, F2, F3, F4, F5, F6, LEFT, Pty, RIGHT};
use crate::sandbox::{CLASSIC, Sandbox, eventually};

pub const X_WINS: &str = "1 1\r2 1\r1 2\r2 2\r1 3\r";

#[test]
fn keys_step_through_a_game_in_play_and_leave_it_as_it_was() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send("1 1\r2 2\r3 3\r[");
    pty.wait_for_all(&["Looking back: move 2 of 3", "> 2. O 2 2"]);
    wait_for_marks(&mut pty, "X.. .O. ...");
    pty.send("[[[");
    pty.wait_for("Looking back: move 0 of 3");
    wait_for_marks(&mut pty, "... ... ...");
    pty.send("]");
    pty.wait_for("Looking back: move 1 of 3");
    wait_for_marks(&mut pty, "X.. ... ...");

    pty.send(ESCAPE);
    pty.wait_for("Player O's turn");
    wait_for_marks(&mut pty, "X.. .O. ..X");
    pty.send("show 1\r]]]save game\r");
    assert!(!pty.wait_for("Game saved").contains("Looking back"));
    assert_eq!(sandbox.load("game").move_count(), 3);
}

#[test]
fn undo_plays_on_from_a_position_of_a_finished_game() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send(&format!("{X_WINS}{LEFT}{LEFT}{LEFT}{RIGHT}"));
    pty.wait_for_all(&["Looking back: move 3 of 5", "X person              1"]);
    pty.send(F3);
    pty.wait_for_all(&["Took back O 2 2 and X 1 3.", "Player O's turn", "X person              0"]);
    click(&mut pty, 1, 3);
    wait_for_marks(&mut pty, "XXO O.. ...");
}

#[test]
fn undo_says_which_moves_it_took_back_and_redo_plays_them_again() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--players 1 --size 3 --win 3");
    pty.send(&format!("1 1\r{F3}"));
    pty.wait_for("Took back X 1 1 and O 2 2.");
    wait_for_marks(&mut pty, "... ... ...");
    pty.send(F4);
    wait_for_marks(&mut pty, "X.. .O. ...");

    let mut pty = start(&sandbox, CLASSIC);
    pty.send(&format!("{X_WINS}undo to 0\r"));
    pty.wait_for("Took back 5 moves, from X 1 1 on.");
}

#[test]
fn a_hint_moves_the_cursor_to_its_cell() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send(&format!("1 1\r3 1\r1 2\r{F2}"));
    pty.wait_for("Try 1 3.");
    let (x, y) = cell(&mut pty, 1, 3);
    eventually(|| {
        let corner = pty.screen().cell(y - 2, x - 5).unwrap().contents();
        (corner == "+").then_some(()).ok_or_else(|| pty.screen().contents())
    });
    pty.send("\r");
    pty.wait_for("O plays 1 3.");

    let mut pty = start(&sandbox, "--players 2 --size 99 --win 3");
    pty.send("1 1\r70 70\r1 2\rboard 99 99\rhint\r");
    pty.wait_for_all(&["Try 1 3.", "Rows 1-17, columns 1-25"]);
}

#[test]
fn rematch_swap_and_look_back_each_take_one_key_or_click() {
    let by_key: fn(&mut Pty, &str, &str) = |pty, key, _| pty.send(key);
    for choose in [by_key, |pty, _, label| pty.click_on(label)] {
        let sandbox = Sandbox::new();
        let mut pty = start(&sandbox, CLASSIC);
        pty.send(X_WINS);
        pty.wait_for("F5 rematch");
        choose(&mut pty, "[", "look back");
        pty.wait_for("Looking back: move 4 of 5");
        choose(&mut pty, "]", "forward");
        pty.wait_for("X is the winner!");
        choose(&mut pty, F5, "F5 rematch");
        pty.wait_for_all(&["Player X's turn", "X person              1"]);
        pty.send(X_WINS);
        pty.wait_for("X is the winner!");
        choose(&mut pty, F6, "F6 swap");
        pty.wait_for_all(&["Player X's turn", "O person              2"]);
    }
}

#[test]
fn shortcuts_are_off_while_a_filename_is_asked_for() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send(&format!("2 2\rq\r{F2}{F3}[1]\r"));
    assert_eq!((pty.status(), sandbox.load("[1]").move_count()), (Some(0), 1));
}

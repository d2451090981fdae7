//! The full screen with several people: names, resigning, many seats, and clicking on lists.

use crate::fullscreen::{start, start_at_first_question, wait_for_marks};
use crate::pty::{CTRL_N, ESCAPE, F1, F3, F8, F9, PAGE_DOWN};
use crate::sandbox::{CLASSIC, Sandbox};

#[test]
fn names_are_given_by_key_or_click_and_keep_the_panel_aligned() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send(&format!("{CTRL_N}a:b\r"));
    pty.wait_for_all(&["Error: ", "Name for X:", "> a:b"]);
    pty.send("\x7f\x7f\x7f龍龍龍龍龍龍龍龍\r");
    pty.wait_for("龍's turn (X)");
    pty.click_on("O person");
    pty.wait_for("Name for O:");
    pty.send("Zoe\u{308} with a long name\r");
    pty.wait_for("O Zoe\u{308} with a long n   0");

    let (ties, row) = pty.find("ties");
    for row in row - 2..=row {
        assert_eq!(pty.screen().cell(row, ties + 20).unwrap().contents(), "0");
    }
}

#[test]
fn keys_resign_and_tie_and_undo_takes_that_back() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, &format!("{CLASSIC} --names Mia,Tom"));
    pty.wait_for("Enter row and column");
    pty.send("1 1\r");
    pty.wait_for("Your move:");
    pty.send(F8);
    pty.wait_for_all(&["Tom (O) resigns.", "Mia (X) is the winner!", "X Mia                 1"]);
    pty.send(F3);
    pty.wait_for_all(&["Play goes on.", "Tom's turn (O)"]);
    wait_for_marks(&mut pty, "X.. ... ...");
    pty.send(F9);
    pty.wait_for_all(&["Tie agreed.", "Tie Game!", "ties                1"]);
}

#[test]
fn with_eight_players_the_seats_and_every_move_since_yours_are_shown() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--players 8 --size 30 --win 5 --computer OABCDEF");
    pty.send("15 15\r");
    let shown = pty.wait_for_all(&["F plays ", "> X person", "F computer, normal"]);
    assert_eq!(shown.matches(" plays ").count(), 8, "{shown}");
}

#[test]
fn help_lists_the_keys_with_the_commands_on_one_screen() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send(F1);
    pty.wait_for_all(&["place your mark", "swap", "F8 resign", "Home and End scroll."]);
}

#[test]
fn every_save_can_be_reached_and_a_click_opens_it() {
    for count in [14, 40] {
        let sandbox = Sandbox::new();
        let saves: String = (1..=count)
            .map(|number| format!("name x G{number}\nsave game-{number:02}\n"))
            .collect();
        sandbox.run(CLASSIC, saves + "q\nq\n");
        let mut pty = start_at_first_question(&sandbox);
        pty.send("y\r?\r");
        pty.wait_for(&format!("1. game-{count}"));
        pty.send(&PAGE_DOWN.repeat(2));
        pty.wait_for("game-01");
        pty.click_on("game-01");
        pty.wait_for("G1's turn (X)");
    }
}

#[test]
fn a_click_on_a_move_shows_that_position() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send("1 1\r2 2\r3 3\r");
    pty.wait_for("3. X 3 3");
    pty.click_on("2. O 2 2");
    pty.wait_for("Looking back: move 2 of 3");
    pty.send(ESCAPE);
    pty.wait_for("Player O's turn");

    // Too narrow for the panel.
    pty.resize(40, 24);
    pty.send("moves\r");
    pty.wait_until("the list alone", |shown| {
        shown.contains("\n1. X 1 1") && !shown.contains("person")
    });
    pty.click_on("1. X 1 1");
    pty.wait_for("Looking back: move 1 of 3");
}

#[test]
fn a_blank_line_in_a_paste_places_no_mark_even_if_it_comes_as_keys() {
    for (open, close) in [("\x1b[200~", "\x1b[201~"), ("", "")] {
        let sandbox = Sandbox::new();
        let mut pty = start(&sandbox, CLASSIC);
        pty.send(&format!("{open}\rscore\r\r\rsave game\r{close}"));
        pty.wait_for("Game saved");
        assert_eq!(sandbox.load("game").move_count(), 0);
    }
}

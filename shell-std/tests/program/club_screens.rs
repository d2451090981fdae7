//! Renju, swap2 and letters in full screen.

use crate::fullscreen::start;
use crate::home::{click_arrow, home};
use crate::pty::{ESCAPE, Pty};
use crate::sandbox::Sandbox;

/// The words of the board's row that has this label.
fn row<'a>(shown: &'a str, label: &str) -> Vec<&'a str> {
    let rows = shown.lines().map(|line| Vec::from_iter(line.split_whitespace().take(16)));
    rows.into_iter().find(|words| words.first() == Some(&label)).expect(shown)
}

#[test]
fn letters_name_every_cell_and_a_forbidden_one_is_marked() {
    let sandbox = Sandbox::new();
    let mut pty =
        Pty::start(&sandbox, "--fullscreen --renju --letters --moves f8a1g8c1h10e1h9", &[]);
    pty.wait_for("Player O's turn");
    pty.send("G1\r");
    let shown = pty.wait_for_all(&["O plays g1.", "8. O g1", "# not for X"]);
    let labels = |line: &str| String::from_iter(line.split_whitespace()).starts_with("abcdefgh");
    assert!(shown.lines().any(labels), "{shown}");
    assert_eq!(row(&shown, "8")[6..9], ["X", "X", "#"]);
    assert_eq!(row(&shown, "1")[1], "O");
    pty.send("h8\r");
    pty.wait_for_all(&["Invalid Position: ", "double three"]);
}

#[test]
fn the_home_screen_remembers_letters_and_numbers() {
    let sandbox = Sandbox::new();
    let mut pty = home(&sandbox);
    pty.click_on("Settings");
    click_arrow(&mut pty, "Name cells", ">");
    click_arrow(&mut pty, "Number the marks", ">");
    pty.wait_for("yes");
    pty.press(ESCAPE);
    pty.click_on("Quit");
    assert_eq!(pty.status(), Some(0));

    let mut pty = home(&sandbox);
    pty.click_on("Five in a row");
    pty.wait_for("Player X's turn");
    pty.send("a15\r");
    assert_eq!(row(&pty.wait_for_all(&["1. X a15", "2. O "]), "15")[1], "1");
}

#[test]
fn a_side_is_taken_with_a_click() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--swap2 --names Mia,Tom");
    pty.send("3 3\r8 8\r12 4\r");
    pty.wait_for("Which side do you take?");
    pty.click_on("take X");
    pty.wait_for("Tom takes X.");
}

#[test]
fn a_record_that_is_pasted_in_a_terminal_opens_by_itself() {
    let sandbox = Sandbox::new();
    for mut pty in [Pty::asking(&sandbox, ""), home(&sandbox)] {
        pty.type_in("\x1b[200~(;GM[4]RU[Renju]\r;B[hh];W[ig])\r\x1b[201~");
        pty.wait_for("Player X's turn");
    }
}

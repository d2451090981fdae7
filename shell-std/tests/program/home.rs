//! The home screen and its forms.

use std::fs;

use tictactoe_core::{Cell, Dense, Game, Rules};

use crate::fullscreen::{cell, click};
use crate::pty::{CTRL_C, CTRL_N, CTRL_Z, DOWN, ESCAPE, LEFT, Pty, RIGHT, UP};
use crate::sandbox::{CLASSIC, Sandbox};

const SETTINGS: &str = "state/tictactoe/settings.toml";
/// With `--seed 3`, these moves beat level 1.
pub const BEAT_EASY: &str = "2 2\r1 1\r3 3\r";

pub fn home(sandbox: &Sandbox) -> Pty {
    let mut pty = Pty::start(sandbox, "menu --seed 3", &[]);
    pty.wait_for_all(&["Quit", "Up, Down move"]);
    pty
}

/// Clicks the `arrow` in the row that has this `label`.
pub fn click_arrow(pty: &mut Pty, label: &str, arrow: &str) {
    let shown = pty.wait_for(label);
    let (line, row) = shown.lines().zip(0..).find(|(line, _)| line.contains(label)).unwrap();
    let start = line.find(label).unwrap();
    pty.click(((start + line[start..].find(arrow).unwrap()) as u16 + 1, row));
}

#[test]
fn two_presses_of_enter_make_a_first_move_against_the_easiest_level() {
    for arguments in ["menu", "--fullscreen", "--compact"] {
        let sandbox = Sandbox::new();
        let mut pty = Pty::start(&sandbox, arguments, &[]);
        assert!(!pty.wait_for("Quit").contains("Continue"));
        pty.press("\r");
        pty.wait_for("O (computer, auto). 3 in a row wins.");
        pty.press("\r");
        pty.wait_for("X plays 2 2.");
    }
}

#[test]
fn quit_says_goodnight_and_menu_needs_a_terminal() {
    let sandbox = Sandbox::new();
    let mut pty = home(&sandbox);
    pty.click_on("Quit");
    assert_eq!(pty.status(), Some(0));
    assert_eq!(pty.wait_for("Goodnight!").trim(), "Goodnight!");
    pty.assert_restored();
    let run = sandbox.run("menu", "");
    assert!(run.status == Some(2) && run.stderr.contains("needs a terminal"));
    let piped = sandbox.run(CLASSIC, "menu\n");
    assert!(piped.errors().len() == 1 && !piped.stdout.contains("Tip: "));
}

#[test]
fn menu_in_the_dialogue_goes_to_the_home_screen_or_brings_the_game_along() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::asking(&sandbox, "");
    assert!(pty.wait_for("resume").starts_with("Tip: type \"menu\""));
    pty.type_in("y\rmenu\r");
    pty.wait_for("cannot load menu");
    pty.type_in("b\r MENU\r");
    pty.wait_for("Five in a row");

    let mut pty = Pty::asking(&sandbox, CLASSIC);
    pty.type_in("1 1\rsave one\rmenu\r");
    pty.wait_for_all(&["Player O's turn", "1. X 1 1", "Esc menu"]);
    click(&mut pty, 2, 2);
    pty.wait_for("O plays 2 2.");
    // It is the same dialogue, which still knows its save.
    pty.send("save one\r");
    pty.wait_for("Game saved to one.");
    pty.send(CTRL_C);
    assert_eq!(pty.status(), Some(130));
    pty.assert_restored();
}

#[test]
fn after_menu_a_suspension_needs_one_fg() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::shell(&sandbox);
    pty.send("$T\n");
    pty.wait_for("resume");
    pty.type_in("menu\r");
    pty.wait_for("Five in a row");
    pty.send(CTRL_Z);
    pty.wait_for("Stopped");
    pty.assert_restored();
    pty.send("fg\n");
    pty.wait_for("Five in a row");
    pty.press("\r");
    pty.wait_for("Player X's turn");
}

#[test]
fn continue_comes_first_for_a_game_that_was_left_killed_or_saved_until_it_is_finished() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::asking(&sandbox, CLASSIC);
    pty.type_in("1 1\rq\rfriday\r");
    assert_eq!(pty.status(), Some(0));

    let mut pty = home(&sandbox);
    pty.wait_for_all(&["> Continue", "3x3, 3 in a row; X vs O"]);
    pty.send("\r");
    pty.wait_for("Player O's turn");
    pty.send("2 1\r");
    pty.wait_for("O plays 2 1.");
    pty.send("2 1\r");
    pty.wait_for("Invalid Position");
    pty.click_on("Esc menu");
    pty.click_on("Continue");
    pty.wait_for("2. O 2 1");
    pty.send("1 2\r");
    pty.wait_for("X plays 1 2.");
    pty.kill();

    let mut pty = home(&sandbox);
    pty.click_on("Continue");
    pty.wait_for("3. X 1 2");
    pty.send("2 2\r1 3\rmenu\r");
    assert!(!pty.wait_for("Five in a row").contains("Continue"));
    assert_eq!((sandbox.rescued(), sandbox.history()), (vec![], vec![5]));
    assert_eq!(sandbox.load("friday").move_count(), 1);
}

#[test]
fn two_wins_running_offer_the_next_level_and_it_is_remembered_with_the_name() {
    let sandbox = Sandbox::new();
    for is_offered in [false, true] {
        let mut pty = home(&sandbox);
        pty.press("1");
        pty.press("\r");
        pty.send(BEAT_EASY);
        let shown = pty.wait_for_all(&["is the winner!", "F5 rematch"]);
        assert_eq!(shown.contains("Press + to try level 2."), is_offered);
        if is_offered {
            pty.press("+");
            pty.wait_for("O (computer, level 2)");
            pty.send(&format!("{CTRL_N}Mia\r"));
            pty.wait_for("Mia's turn");
        }
        pty.send("menu\r");
        pty.wait_for("Quit");
    }
    let progress = sandbox.run("games --progress", "").stdout;
    assert_eq!(
        progress,
        "3x3, 3 in a row: highest level beaten 1\n  level 1: won 2, tied 0, lost 0\n"
    );

    let mut pty = home(&sandbox);
    pty.click_on("Tic-tac-toe");
    pty.wait_for("Players: Mia (X), O (computer, level 2).");
    let piped = sandbox.run("--players 1 --size 3 --win 3", "");
    assert!(piped.stdout.starts_with("Players: X, O (computer, normal)."));
}

#[test]
fn the_form_works_by_keys_explains_rules_that_cannot_be_won_and_is_remembered() {
    let sandbox = Sandbox::new();
    let mut pty = home(&sandbox);
    for key in [DOWN, DOWN, "\r", DOWN, "1", "2", DOWN, "13"] {
        pty.press(key);
    }
    pty.wait_for_all(&["12 by 12", "winning is not possible"]);
    for key in [UP, UP, "\r"] {
        pty.press(key);
    }
    pty.wait_for_all(&["Custom game", "would work is 12"]);
    for key in [DOWN, DOWN, "4", DOWN, RIGHT, DOWN, "3", DOWN, DOWN, "Zoe", DOWN, LEFT, DOWN, "zoe"]
    {
        pty.press(key);
    }
    pty.wait_for("two players cannot both be zoe");
    for key in ["y", DOWN, "7", "\x1b[H", "\r"] {
        pty.press(key);
    }
    let rules = "Players: Zoe (X), zoey (O), A (computer, level 7). Exactly 4 in a row wins.";
    pty.wait_for(rules);
    pty.kill();

    let mut pty = home(&sandbox);
    pty.click_on("Custom game");
    pty.click_on("Start");
    pty.wait_for(rules);
}

#[test]
fn the_form_works_by_the_mouse_alone_and_the_cursor_follows_the_pointer() {
    let sandbox = Sandbox::new();
    let mut pty = home(&sandbox);
    click_arrow(&mut pty, "Five in a row", " > ");
    pty.wait_for("level 1");
    pty.click_on("Play with friends");
    pty.click_on("Two at this keyboard");
    for (label, arrow, result) in
        [("Board", " >>", "13 by 13"), ("Board", " < ", "12 by 12"), ("In a row", " > ", " 4 ")]
    {
        click_arrow(&mut pty, label, arrow);
        pty.wait_for(result);
    }
    pty.click_on("Start");
    pty.wait_for("Players: X, O. 4 in a row wins.");
    let (x, y) = cell(&mut pty, 9, 4);
    pty.press(&format!("\x1b[<35;{};{}M", x + 1, y + 1));
    assert!(pty.screen().cell(y, x).unwrap().inverse());
    pty.press("\r");
    pty.wait_for("X plays 9 4.");
}

#[test]
fn a_pasted_code_opens_at_once_and_a_file_or_moves_by_name() {
    let sandbox = Sandbox::new();
    let mut game = Game::<Dense>::new(Rules::from_numbers(2, 7, 4).unwrap());
    game.play(Cell::new(6, 5)).unwrap();
    let code = game.to_code().to_string().replace('\n', "\r");
    for paste in [format!("\x1b[200~\r{code}\x1b[201~"), code.clone()] {
        let mut pty = home(&sandbox);
        pty.send(&paste);
        pty.wait_for_all(&["1. X 6 5", "Player O's turn"]);
    }
    let mut pty = home(&sandbox);
    pty.send("\x1b[200~hello\x1b[201~");
    pty.wait_for("Error: that paste");

    sandbox.write("my game.ttt", Vec::from_iter(game.to_bytes()));
    pty.click_on("Open a file");
    pty.wait_for("h8i9g7");
    pty.send("nothing\r");
    pty.wait_for_all(&["Open a file", "cannot load nothing: there is no such file"]);
    pty.send("\x15'my game'\r");
    pty.wait_for_all(&["1. X 6 5", "Player O's turn"]);
    pty.press(ESCAPE);
    pty.click_on("Open a file");
    pty.wait_for("h8i9g7");
    pty.send("h8 i9\r");
    pty.wait_for("2. O 7 9");
}

#[test]
fn damaged_or_unwritable_settings_are_reported_and_never_stop_a_game() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("state/tictactoe")).unwrap();
    let damaged = "name = \"Mia\"\ntic_tac_toe_level = 11\n";
    sandbox.write(SETTINGS, damaged);
    let mut pty = home(&sandbox);
    pty.wait_for("line 2 of settings.toml is damaged");
    pty.press(RIGHT);
    pty.press("\r");
    pty.wait_for("Players: X, O (computer, easy).");
    assert_eq!(fs::read_to_string(sandbox.path(&format!("{SETTINGS}.damaged"))).unwrap(), damaged);

    sandbox.write(SETTINGS, "\u{FEFF}name = \"Mia\"\r\nlater = true\r\n");
    let mut pty = home(&sandbox);
    pty.press("\r");
    pty.wait_for("Mia's turn");

    fs::remove_file(sandbox.path(SETTINGS)).unwrap();
    fs::create_dir(sandbox.path(SETTINGS)).unwrap();
    let mut pty = home(&sandbox);
    pty.wait_for("cannot read settings.toml");
    pty.press(RIGHT);
    pty.wait_for("cannot write settings.toml");
    pty.press("\r");
    pty.wait_for("O (computer, easy)");
}

#[test]
fn the_stored_settings_of_this_release_open() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("state/tictactoe")).unwrap();
    sandbox.write(SETTINGS, include_bytes!("../data/settings-v1.toml"));
    let mut pty = home(&sandbox);
    pty.wait_for_all(&["level 3", "level 6"]);
    pty.click_on("Custom game");
    pty.click_on("Start");
    pty.wait_for("Players: Mia (X), Tom (O), A (computer, level 4). Exactly 4 in a row wins.");
}

#[test]
fn every_page_works_at_every_size_down_to_the_smallest() {
    let sandbox = Sandbox::new();
    let mut pty = home(&sandbox);
    pty.press("\r");
    pty.send(&format!("{BEAT_EASY}menu\r"));
    pty.wait_for("Quit");
    let pages: [(&[&str], &str); 8] = [
        (&[], "Tic-tac-toe"),
        (&[DOWN, DOWN, "\r", DOWN, DOWN, DOWN, DOWN, "26", UP], "Exactly"),
        (&[ESCAPE, DOWN, "\r"], "Two at this"),
        (&[ESCAPE, DOWN, "\r"], "to play and"),
        (&[ESCAPE, UP, UP, UP, UP, "\r"], "Filter"),
        (&["\t"], "auto"),
        (&[ESCAPE, "\x1b[3~"], "Keep it"),
        (&[ESCAPE, ESCAPE, DOWN, "\r"], "File"),
    ];
    for (keys, text) in pages {
        keys.iter().for_each(|key| pty.press(key));
        for (columns, rows) in
            [(30, 12), (29, 12), (31, 22), (72, 13), (119, 34), (300, 90), (80, 24)]
        {
            pty.resize(columns, rows);
            pty.press("\x0c");
            pty.wait_for(if columns < 30 { "too small" } else { text });
        }
    }
}

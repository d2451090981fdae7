//! The full screen: playing on it, and its layout.

use tictactoe_tests::games::{rules, scattered};
use vt100::Color;

use crate::pty::{END, ESCAPE, PAGE_DOWN, Pty, RIGHT, UP};
use crate::sandbox::{CLASSIC, Sandbox, eventually};

const WHEEL_DOWN: &str = "\x1b[<65;9;9M";
const FIVE: &str = "--players 2 --size 15 --win 5";

pub fn start(sandbox: &Sandbox, arguments: &str) -> Pty {
    let mut pty = Pty::start(sandbox, &format!("--fullscreen {arguments}"), &[]);
    pty.wait_for("F1 help");
    pty
}

/// Starts in full screen, and goes back to the dialogue's first question.
pub fn start_at_first_question(sandbox: &Sandbox) -> Pty {
    let mut pty = start(sandbox, "--players 2");
    pty.send("b\rb\r");
    pty.wait_for("resume a saved game");
    pty.wait_until_still();
    pty
}

/// Waits for a 3 by 3 board with these marks, such as `X.. .O. ...`, however large they are drawn.
#[track_caller]
pub fn wait_for_marks(pty: &mut Pty, expected: &str) {
    eventually(|| {
        let reach = (cell(pty, 1, 2).0 - cell(pty, 1, 1).0) / 2;
        let mut mark = |row, column| {
            let (x, y) = cell(pty, row, column);
            let text = pty.screen().contents_between(y, x - reach, y, x + reach);
            text.chars().find(char::is_ascii_uppercase).unwrap_or('.')
        };
        let rows = [1, 2, 3].map(|row| String::from_iter([1, 2, 3].map(|it| mark(row, it))));
        (rows.join(" ") == expected).then_some(()).ok_or_else(|| pty.screen().contents())
    });
}

/// The screen position of the middle of a cell, on a board that shows row 1 and column 1.
pub fn cell(pty: &mut Pty, row: u16, column: u16) -> (u16, u16) {
    let is_header = |line: &str| line.split_whitespace().take(3).eq(["1", "2", "3"]);
    let shown = pty.wait_until("a board", |shown| shown.lines().any(is_header));
    let (header, top) = shown.lines().zip(0..).find(|(line, _)| is_header(line)).unwrap();
    let [first, second] = ['1', '2'].map(|label| header.find(label).unwrap() as u16);
    // A cell's width and the line beside it give its height and the line below it.
    let (width, height) =
        (second - first, if second - first == 3 { 1 } else { (second - first) / 2 });
    (first + (column - 1) * width, top + 1 + (row - 1) * height + (height - 1) / 2)
}

pub fn click(pty: &mut Pty, row: u16, column: u16) {
    let place = cell(pty, row, column);
    pty.click(place);
}

#[test]
fn mouse_arrows_and_typing_play_a_game_and_the_last_board_is_printed_on_exit() {
    let sandbox = Sandbox::new();
    let mut pty = start_at_first_question(&sandbox);
    pty.send("n\r2\r3\r3\r");
    pty.wait_for("Player X's turn");
    click(&mut pty, 1, 1);
    click(&mut pty, 1, 1);
    pty.wait_for_all(&["Invalid Position: ", "Player O's turn"]);

    // Clicks on a border or beyond the board do nothing.
    let (x, y) = cell(&mut pty, 1, 1);
    let ((right, _), (_, below)) = (cell(&mut pty, 1, 3), cell(&mut pty, 2, 1));
    let border = pty.find("+---").0;
    for place in [(border, y), (x, (y + below) / 2), (right + 9, y), (x, below)] {
        pty.click(place);
    }
    pty.send(&format!("{UP}{UP}{RIGHT}\r2 2\r"));
    pty.click((right, y));
    pty.wait_for("X is the winner!");
    click(&mut pty, 3, 3);
    pty.send("n\r");
    assert_eq!(pty.status(), Some(0));
    let board =
        "    1   2   3\n1   X | X | X\n   ---+---+---\n2   O | O |\n   ---+---+---\n3     |   |\n";
    assert_eq!(
        pty.wait_for("Goodnight!").trim_end(),
        format!("{board}X is the winner!\nGoodnight!")
    );
    pty.assert_restored();
}

#[test]
fn a_large_board_scrolls_and_follows_the_last_move() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--players 2 --size 999 --win 5");
    pty.wait_for("509\n 492 .");
    pty.send("\t");
    pty.wait_for("509\n 496 ");
    pty.send("999 1\r");
    assert!(pty.wait_for("999 X |").starts_with("     1   2 "));
    pty.send(&format!("board 1 1\r{PAGE_DOWN}{WHEEL_DOWN}{END}"));
    pty.wait_for("37  38\n 12 ");
    pty.click((13, 3));
    pty.wait_for_all(&["O plays 13 22.", "Rows 12-20, columns 20-38 of 999"]);
    pty.send("view 1\r");
    pty.wait_for_all(&["13 > O", "Rows 13-13, columns 22-22"]);
}

#[test]
fn compact_boards_fit_whole_with_their_numbers_and_take_clicks() {
    for (size, height) in [(15, 24), (20, 30)] {
        let sandbox = Sandbox::new();
        let mut pty = start(&sandbox, &format!("--compact --players 1 --size {size} --win 5"));
        pty.resize(80, height);
        let header: String = (1..=size).map(|column| format!("{column:^3}")).collect();
        let mut lines = vec![header.trim_end().to_owned()];
        lines.extend((1..=size).map(|row| format!("{row:<3}{}", " . ".repeat(size).trim_end())));
        let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
        pty.wait_for_all(&lines);

        let (x, y) = pty.find(lines[size]);
        pty.click((x + 3 * size as u16 + 1, y));
        pty.wait_for_all(&[&format!("X plays {size} {size}."), ".  X"]);
    }
}

#[test]
fn the_format_that_fits_is_picked_and_tab_switches() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, FIVE);
    pty.wait_for_all(&["1   .  .", "15  .  ."]);
    pty.send("\t");
    pty.wait_for_all(&["---+---", "Rows 4-12, columns 1-15 of 15. Tab shows the whole board."]);
    pty.send("\t");
    assert!(!pty.wait_for_all(&["1   .  .", "15  .  .", "Tab grid"]).contains("Rows"));
    // In a line, Tab is still white space.
    pty.send("3\t4\r\t");
    pty.wait_for_all(&["X plays 3 4.", "---+---"]);

    let mut pty = start(&sandbox, "--players 2 --size 30 --win 5");
    assert!(!pty.wait_for("of 30").contains("whole board"));
}

#[test]
fn a_small_board_fills_most_of_the_height_in_the_middle_of_the_screen() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    for (columns, rows) in [(80, 24), (200, 50)] {
        pty.resize(columns, rows);
        eventually(|| {
            let ((x, y), (_, top)) = (cell(&mut pty, 2, 2), cell(&mut pty, 1, 1));
            let is_placed = x.abs_diff(columns / 2) <= 12 && y.abs_diff(rows / 2) <= 5;
            (is_placed && 3 * (y - top) >= rows * 2 / 3)
                .then_some(())
                .ok_or_else(|| pty.screen().contents())
        });
    }
}

#[test]
fn the_panel_shows_seats_turn_score_and_moves_where_there_is_room() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--players 3 --size 5 --win 2");
    pty.send("1 1\r5 5\r5 1\r1 2\rr\r3 3\rcomputer a easy\r");
    let seats =
        ["  X person              1", "> O person              0", "  A computer, easy      0"];
    pty.wait_for_all(&[seats[0], seats[1], seats[2], "ties                0", "1. X 3 3"]);
    let places = [cell(&mut pty, 3, 3), pty.find("X person"), pty.find("O person")];
    let [mark, x, o] = places.map(|(x, y)| pty.screen().cell(y, x).unwrap().fgcolor());
    assert!(mark == x && ![x, Color::Default].contains(&o));

    pty.resize(40, 24);
    pty.wait_until("no panel", |shown| shown.contains("3 "));
    pty.send("1 1\r");
    pty.wait_until("no panel", |shown| shown.contains("A plays") && !shown.contains("person"));
}

#[test]
fn the_legend_has_only_the_keys_that_work() {
    let sandbox = Sandbox::new();
    let mut pty = start_at_first_question(&sandbox);
    let play = "Click or arrows+Enter to play  Esc menu  F2 hint";
    for (typed, legend) in [
        ("", "Type an answer, then Enter  F1 help  Esc menu"),
        ("n\r2\r3\r3\r", &format!("{play}  Tab compact  F1 help")),
        ("1 1", "Enter send  Esc clear"),
        ("\r", "Esc menu  F2 hint  F3 undo  [ look back  Tab compact  F1 help  F8 resign  F9 tie"),
        (
            "undo\r",
            "Esc menu  F2 hint  F4 redo  Tab compact  F1 help  Ctrl-T try moves  Ctrl-N name",
        ),
        ("save\r", "Type an answer, then Enter  F1 help  Esc menu"),
        (
            "b\r1 1\r2 1\r1 2\r2 2\r1 3\r",
            "F5 rematch  Esc menu  F6 swap  [ look back  F7 review  F3 undo  Tab compact",
        ),
        ("{", "] forward  Esc latest  Enter try moves  F2 why  F3 undo to here  Tab compact"),
    ] {
        pty.send(typed);
        pty.wait_for(&format!("\n{legend}\n"));
    }
}

#[test]
fn a_resize_redraws_the_screen_or_says_that_it_is_too_small() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, FIVE);
    pty.resize(20, 5);
    pty.wait_for("too small");
    pty.click((4, 1));
    pty.send("\r8 8\rsave\rprobe\r");
    eventually(|| sandbox.path("probe").metadata().map_err(|error| error.to_string()));
    pty.resize(100, 40);
    pty.wait_for_all(&[" 15    |", " 1     |"]);
    assert_eq!(sandbox.load("probe").move_count(), 1);
}

#[test]
fn help_and_the_computer_work_as_in_the_dialogue() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send("?\r");
    pty.wait_for("place your mark");
    pty.send("\r1 1\rcomputer o\r");
    pty.wait_for("O plays 2 2.");
    pty.send("undo\rq\rgame\r");
    pty.wait_for("Game saved to game.\nGoodnight!");
}

#[test]
fn a_long_code_can_be_pasted_read_and_copied_afterwards() {
    let (sandbox, code) =
        (Sandbox::new(), scattered(rules(2, 999, 5), 999, 400, 1).to_code().to_string());
    let mut pty = start_at_first_question(&sandbox);
    pty.send(&format!("\x1b[200~{}\x1b[201~code\r", code.replace('\n', "\r\n")));
    pty.wait_for("-----BEGIN TICTACTOE GAME-----\n");
    pty.send(PAGE_DOWN);
    pty.wait_for("-----END TICTACTOE GAME-----\n");
    pty.send(ESCAPE);
    pty.wait_for("Player X's turn");
    pty.send("q\rq\r");
    assert_eq!(pty.status(), Some(0));
    assert!(pty.wait_for("Goodnight!").contains(&code[code.len() - 60..]));
}

#[test]
fn a_long_paste_draws_only_one_frame() {
    let (sandbox, game) = (Sandbox::new(), scattered(rules(26, 999, 5), 999, 7_000, 1));
    let (mut pty, code) = (start_at_first_question(&sandbox), game.to_code().to_string());
    assert!(code.len() > 32_000);
    let frames_before = pty.frames().len();
    pty.send(&format!("\x1b[200~{code}\x1b[201~"));
    pty.wait_for("'s turn");
    assert_eq!(pty.frames().len(), frames_before + 1);
}

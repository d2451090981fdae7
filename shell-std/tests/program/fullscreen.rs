use tictactoe_tests::games::{rules, scattered};

use crate::pty::Pty;
use crate::sandbox::{CLASSIC, Sandbox, eventually};

const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";
const PAGE_DOWN: &str = "\x1b[6~";
const END: &str = "\x1b[F";
const WHEEL_DOWN: &str = "\x1b[<65;9;9M";

fn start(sandbox: &Sandbox, arguments: &str) -> Pty {
    let mut pty = Pty::start(sandbox, &format!("--fullscreen {arguments}"), &[]);
    pty.wait_for("?: help");
    pty
}

/// A click on the screen's nth row and column of cells.
fn click(row: u16, column: u16) -> String {
    let (x, y) = (4 * column + 1, 2 * row);
    format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
}

#[test]
fn a_game_is_played_by_mouse_arrows_and_typing_and_its_last_board_stays() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "");
    pty.send("n\r2\r3\r3\r");
    pty.wait_for("Player X's turn");
    pty.send(&(click(1, 1) + &click(1, 1)));
    assert!(pty.wait_for("Invalid Position: ").contains("Player O's turn"));

    // A border and a place beyond the board are no cells.
    pty.send(&format!("\x1b[<0;7;2M\x1b[<0;5;3M{}{}", click(1, 4), click(2, 1)));
    pty.send(&format!("{UP}{UP}{RIGHT}\r2 2\r{}", click(1, 3)));
    pty.wait_for("X is the winner!");
    pty.send(&(click(3, 3) + "n\r"));
    assert_eq!(pty.status(), Some(0));
    let board =
        "    1   2   3\n1   X | X | X\n   ---+---+---\n2   O | O |\n   ---+---+---\n3     |   |\n";
    assert_eq!(
        pty.wait_for("Goodnight!").trim_end(),
        format!("{board}X is the winner!\nGoodnight!")
    );
    pty.assert_given_back();
}

#[test]
fn a_large_board_scrolls_under_its_numbers_and_follows_the_last_move() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--players 26 --size 999 --win 5");
    pty.wait_for("509\n496 ");
    pty.send("999 1\r");
    assert!(pty.wait_for("999 X |").starts_with("    1   2 "));
    pty.send(&format!("board 1 1\r{PAGE_DOWN}{WHEEL_DOWN}{END}"));
    pty.wait_for("37  38\n12 ");
    pty.send(&click(2, 3));
    assert!(pty.wait_for("O plays 13 22.").contains("Rows 12-20, columns 20-38 of 999"));
    pty.send("view 1\r");
    pty.wait_for("   22\n13  O\n\n");
}

#[test]
fn it_follows_a_resize_and_says_when_there_is_no_room() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--players 2 --size 15 --win 5");
    pty.resize(20, 5);
    pty.wait_for("too small");
    pty.send(&click(1, 1));
    pty.send("8 8\rsave\rprobe\r");
    eventually(|| sandbox.path("probe").metadata().map_err(|error| error.to_string()));
    pty.resize(100, 40);
    assert!(pty.wait_for("\n15 ").contains("\n1  "));
    assert_eq!(sandbox.load("probe").move_count(), 1);
}

#[test]
fn help_and_the_computer_work_as_in_the_dialogue() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, CLASSIC);
    pty.send("?\r");
    assert!(pty.wait_for("suggest a move").contains("3     |   |"));
    pty.send("\r1 1\rcomputer o\r");
    pty.wait_for("O plays 2 2.");
    pty.send("undo\rq\rgame\r");
    pty.wait_for("Game saved to game.\nGoodnight!");
}

#[test]
fn a_long_code_can_be_pasted_read_and_copied_afterwards() {
    let (sandbox, code) =
        (Sandbox::new(), scattered(rules(2, 999, 5), 999, 400, 1).to_code().to_string());
    let mut pty = start(&sandbox, "");
    pty.send(&format!("\x1b[200~{}\x1b[201~code\r", code.replace('\n', "\r\n")));
    pty.wait_for("-----BEGIN TICTACTOE GAME-----\n");
    pty.send(PAGE_DOWN);
    pty.wait_for("-----END TICTACTOE GAME-----\n");
    pty.send("q\rq\r");
    assert_eq!(pty.status(), Some(0));
    assert!(pty.wait_for("Goodnight!").contains(&code[code.len() - 60..]));
}

#[test]
fn ctrl_c_is_answered_while_the_computer_thinks() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--players 1 --size 15 --win 5 --level hard");
    pty.send("8 8\r");
    pty.wait_for("X plays 8 8.");
    pty.send("\x03");
    assert_eq!((pty.status(), sandbox.rescued().len()), (Some(130), 1));
}

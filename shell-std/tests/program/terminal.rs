//! The line-by-line view on a terminal, and how both views end.

use std::fs::File;
use std::time::{Duration, SystemTime};

use rustix::process::Signal;
use tictactoe_tests::games::{rules, scattered};
use vt100::Color;

use crate::pty::Pty;
use crate::sandbox::{CLASSIC, Sandbox, eventually, signal};

/// The screen cells of the last board's marks at 1 1, 1 2 and 2 1.
fn marks(pty: &mut Pty) -> [vt100::Cell; 3] {
    let shown = pty.wait_for("1   X | X");
    let row = shown
        .lines()
        .collect::<Vec<_>>()
        .iter()
        .rposition(|line| line.starts_with("1   X | X"))
        .unwrap() as u16;
    [(row, 4), (row, 8), (row + 2, 4)]
        .map(|(row, column)| pty.screen().cell(row, column).unwrap().clone())
}

#[test]
fn players_the_last_move_and_the_winning_line_stand_out() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, CLASSIC, &[]);
    pty.type_in("1 1\r2 1\r1 2\r");
    pty.wait_for("2   O |   |\n   ---+---+---\n3     |   |\n\nPlayer O's");
    let [older, last, other] = marks(&mut pty);
    assert!(
        older.fgcolor() == last.fgcolor()
            && ![other.fgcolor(), Color::Default].contains(&last.fgcolor())
    );
    assert!(last.underline() && !older.underline());

    pty.type_in("2 2\r1 3\r");
    pty.wait_for("X is the winner!");
    assert_eq!(marks(&mut pty).map(|cell| cell.inverse()), [true, true, false]);
}

#[test]
fn colour_can_be_turned_off() {
    for (flag, environment) in
        [("--color never", &[][..]), ("", &[("NO_COLOR", "1")]), ("", &[("TERM", "dumb")])]
    {
        let sandbox = Sandbox::new();
        let mut pty = Pty::start(&sandbox, &format!("{CLASSIC} {flag}"), environment);
        pty.wait_for("Player X's turn");
        pty.send("1 1\r2 1\r1 2\r");
        assert!(
            marks(&mut pty)
                .iter()
                .all(|cell| cell.fgcolor() == Color::Default && !cell.underline() && !cell.bold())
        );
    }
}

#[test]
fn lines_can_be_edited_recalled_and_completed() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, "q\nfriday night\n");
    let mut pty = Pty::start(&sandbox, "", &[]);
    pty.type_in("y\r");
    pty.wait_for("Enter the filename");
    pty.type_in("fr\t\r");
    pty.wait_for("Player X's turn");
    pty.type_in("23\x1b[D \r");
    pty.wait_for("X plays 2 3.");
    pty.type_in("\x1b[A\x7f1\r");
    pty.wait_for("O plays 2 1.");
    pty.type_in("3\t3\r");
    pty.wait_for("X plays 3 3.");
}

#[test]
fn a_long_code_can_be_pasted() {
    let (sandbox, game) = (Sandbox::new(), scattered(rules(26, 999, 5), 999, 2_000, 1));
    let mut pty = Pty::start(&sandbox, "--view 3", &[]);
    pty.wait_for("resume");
    for line in game.to_code().to_string().lines().chain(["q", "pasted"]) {
        pty.send(&format!("{line}\r"));
        pty.screen();
    }
    assert_eq!((pty.status(), sandbox.load("pasted")), (Some(0), game));
}

#[test]
fn a_terminal_with_no_line_editing_gets_plain_lines() {
    for term in ["emacs", "cons25"] {
        let sandbox = Sandbox::new();
        let mut pty = Pty::start(&sandbox, CLASSIC, &[("TERM", term)]);
        pty.wait_for("Player X's turn");
        pty.send("2 2\r");
        pty.wait_for("X plays 2 2.");
    }
}

#[test]
fn a_line_that_a_plain_terminal_has_cut_short_is_refused() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, CLASSIC, &[("TERM", "dumb")]);
    pty.wait_for("Player X's turn");
    pty.send(&format!("{:<4200}7\r", "2 2"));
    pty.wait_for("too long");
}

/// Both views rescue the game and restore the terminal, however they are stopped.
#[test]
fn every_way_of_stopping_rescues_the_game() {
    type Stop = fn(&mut Pty);
    let stops: [(Stop, i32); 4] = [
        (|pty| pty.type_in("1\x03"), 130),
        (|pty| pty.type_in("\x04"), 1),
        (|pty| signal(&pty.child, Signal::INT), 130),
        (|pty| signal(&pty.child, Signal::TERM), 143),
    ];
    for view in ["", "--fullscreen"] {
        let start = |sandbox| {
            let mut pty = Pty::start(sandbox, &format!("{CLASSIC} {view}"), &[]);
            pty.type_in("2 2\r");
            pty.wait_for("Player O's turn");
            pty.type_in("");
            pty
        };
        let sandboxes = [(); 5].map(|()| Sandbox::new());
        for ((stop, status), sandbox) in stops.iter().zip(&sandboxes) {
            let mut pty = start(sandbox);
            stop(&mut pty);
            assert_eq!((pty.status(), sandbox.rescued()), (Some(*status), vec![1]), "{view}");
            assert!(pty.wait_for("--resume").contains("2     | X |"));
            pty.assert_restored();
        }
        let mut pty = start(&sandboxes[4]);
        pty.close();
        assert!(matches!(pty.status(), Some(1 | 129)) && sandboxes[4].rescued() == [1], "{view}");
    }
}

#[test]
fn a_stalled_terminal_does_not_block_the_rescue_or_the_exit() {
    for view in ["", "--fullscreen"] {
        let sandbox = Sandbox::new();
        let mut pty = Pty::asking(&sandbox, &format!("{CLASSIC} {view}"));
        pty.type_in("2 2\r");
        eventually(|| (sandbox.rescued() == [1]).then_some(()).ok_or("no move".into()));
        pty.stop_reading();
        pty.send("?\r");
        signal(&pty.child, Signal::TERM);
        assert_eq!((pty.status(), sandbox.rescued()), (Some(143), vec![1]), "{view}");
        assert!(!pty.is_raw());
    }
}

#[test]
fn a_terminal_that_reports_a_huge_size_still_works() {
    for view in ["", "--fullscreen"] {
        let sandbox = Sandbox::new();
        let mut pty = Pty::asking(&sandbox, &format!("{CLASSIC} {view}"));
        pty.claim_size(u16::MAX, u16::MAX);
        pty.type_in("2 2\rsave game\r");
        eventually(|| sandbox.path("game").metadata().map_err(|_| pty.screen().contents()));
        pty.send("q\rq\r");
        assert_eq!((pty.status(), sandbox.load("game").move_count()), (Some(0), 1), "{view}");
    }
}

#[test]
fn a_list_says_when_each_game_was_saved_or_rescued() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, "2 2\nsave friday\n1 1\n");
    let friday = File::options().write(true).open(sandbox.path("friday")).unwrap();
    friday.set_modified(SystemTime::now() - Duration::from_hours(73)).unwrap();
    let mut pty = Pty::asking(&sandbox, "");
    pty.type_in("y\r?\r");
    let shown = pty.wait_for("\n  2. friday (3 by 3, 2 players, 1 move, saved 3 days ago)\n");
    assert!(shown.contains(" (3 by 3, 2 players, 2 moves, rescued "), "{shown}");
}

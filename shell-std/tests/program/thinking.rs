//! While the computer thinks.

use std::fs;
use std::process::Child;

use rustix::process::Signal;
use tictactoe_tests::games::{rules, scattered};

use crate::pty::{CTRL_C, Pty};
use crate::rescue;
use crate::sandbox::{CLASSIC, Run, Sandbox, eventually, signal};

const HARD: &str = "--players 2 --size 15 --win 5 --seed 1";
/// A quiet position, in which the search finds no reason to end early.
const OPENING: &str = "8 8\n7 7\n8 10\n9 7\n5 9\ncomputer o hard\n";
/// In ticks of 10 ms. A whole search takes about fifty, and ending takes one or two.
const MOST_TICKS: u64 = 12;

/// The process's state, and how long it has had a processor. Unlike the time on a clock, that
/// does not grow when the machine is busy.
fn inspect(child: &Child) -> (char, u64) {
    let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    let fields: Vec<&str> = stat.rsplit_once(") ").unwrap().1.split(' ').collect();
    (fields[0].parse().unwrap(), fields[11].parse().unwrap())
}

fn ticks_once(child: &Child, wanted: char) -> u64 {
    eventually(|| match inspect(child) {
        (state, ticks) if state == wanted => Ok(ticks),
        other => Err(format!("{other:?}")),
    })
}

/// Holds the program still while it is interrupted, and checks that it then does little but end.
#[track_caller]
fn assert_ends_at_once(child: &Child, interrupt: impl FnOnce()) {
    signal(child, Signal::STOP);
    let before = ticks_once(child, 'T');
    interrupt();
    signal(child, Signal::CONT);
    let spent = ticks_once(child, 'Z') - before;
    assert!(spent <= MOST_TICKS, "it thought on for {spent} ticks");
}

#[test]
fn a_signal_ends_a_search_and_rescues_the_game() {
    for (number, status) in [(Signal::INT, 130), (Signal::HUP, 129), (Signal::TERM, 143)] {
        let sandbox = Sandbox::new();
        let (mut child, _output) =
            rescue::start(&sandbox, HARD, OPENING, "Players: X, O (computer");
        let _input = child.stdin.take();
        assert_ends_at_once(&child, || signal(&child, number));
        assert_eq!((Run::of(child).status, sandbox.rescued().len()), (Some(status), 1));
    }
}

#[test]
fn ctrl_c_ends_a_search_in_both_views() {
    for view in ["", "--compact"] {
        let sandbox = Sandbox::new();
        let mut pty = Pty::asking(&sandbox, &format!("{HARD} {view}"));
        pty.type_in(&OPENING.replace('\n', "\r"));
        pty.wait_for("(computer, hard)");
        assert_ends_at_once(&pty.child, || pty.send(CTRL_C));
        assert_eq!((pty.status(), sandbox.rescued().len()), (Some(130), 1));
    }
}

#[test]
fn the_screen_says_so_and_takes_no_click_but_keeps_what_is_typed() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::asking(&sandbox, &format!("{HARD} --compact"));

    let (column, row) = pty.find(" 1  2  3 ");
    // One write, so that the click is there before the search can end.
    let click = format!("\x1b[<0;{};{}M", column + 2, row + 2);
    pty.send(&format!("{}{click}\r15 1", OPENING.replace('\n', "\r")));
    pty.wait_for_all(&["O plays ", "> 15 1\n"]);

    let thinking = pty.frames().into_iter().find(|frame| frame.contains("O is thinking..."));
    let thinking = thinking.expect("a frame that says so");
    assert!(!thinking.contains("Click") && !thinking.contains("Enter row"), "{thinking}");
    pty.send("\r");
    pty.wait_for("7. X 15 1\n");
}

#[test]
fn a_review_shows_its_progress_on_a_terminal_and_ctrl_c_stops_only_the_review() {
    let sandbox = Sandbox::new();
    sandbox.write("long", Vec::from_iter(scattered(rules(2, 99, 10), 99, 400, 1).to_bytes()));
    for view in ["--view 3", "--compact"] {
        let mut pty = Pty::asking(&sandbox, &format!("--resume long {view}"));
        pty.type_in("review\r");
        pty.wait_for(" of 400 moves done.");
        pty.send(CTRL_C);
        assert!(!pty.wait_for_all(&["stopped", "? for help:"]).contains("Reviewing"));
        pty.type_in(CTRL_C);
        assert_eq!(pty.status(), Some(130));
    }
}

#[test]
fn a_piped_review_has_no_progress_in_it() {
    let run = Sandbox::new().run(CLASSIC, "2 2\nreview\n");
    assert!(run.stdout.contains("for help:\nNo mistake found.\nPlayer O's"), "{}", run.stdout);
}

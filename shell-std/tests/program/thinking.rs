//! While the computer thinks.

use std::io::BufRead;
use std::process::Child;
use std::time::Duration;
use std::{fs, thread};

use rustix::process::Signal;
use tictactoe_tests::games::{rules, scattered};

use crate::pty::{CTRL_C, Pty};
use crate::rescue;
use crate::sandbox::{CLASSIC, Run, Sandbox, eventually, signal};

const HARD: &str = "--players 2 --size 15 --win 5 --seed 1";
/// A quiet position, in which the search finds no reason to end early.
const OPENING: &str = "8 8\n7 7\n8 10\n9 7\n5 9\ncomputer o hard\n";
/// In ticks of 10 ms. A whole search takes about fifty, and ending takes one or two.
const MAX_TICKS: u64 = 12;

/// The process's state, and the CPU time that it has used. Unlike the time on a clock, that
/// does not grow when the machine is busy.
fn state_and_ticks(child: &Child) -> (char, u64) {
    let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    let fields: Vec<&str> = stat.rsplit_once(") ").unwrap().1.split(' ').collect();
    (fields[0].parse().unwrap(), fields[11].parse().unwrap())
}

fn ticks_in_state(child: &Child, wanted: char) -> u64 {
    eventually(|| match state_and_ticks(child) {
        (state, ticks) if state == wanted => Ok(ticks),
        other => Err(format!("{other:?}")),
    })
}

/// Pauses the program, calls `interrupt`, and checks that the program then ends with little work.
#[track_caller]
fn assert_ends_at_once(child: &Child, interrupt: impl FnOnce()) {
    signal(child, Signal::STOP);
    let before = ticks_in_state(child, 'T');
    interrupt();
    signal(child, Signal::CONT);
    let spent = ticks_in_state(child, 'Z') - before;
    assert!(spent <= MAX_TICKS, "it thought on for {spent} ticks");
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

/// A search that is paused for longer than the time limit behaves like one on a slow machine.
#[test]
fn with_a_seed_a_paused_search_finds_the_same_move() {
    // Here a search that is cut short finds another move than a whole one.
    let opening = "3 8\n5 8\n6 6\n7 10\n9 9\ncomputer o hard\n";
    let computer_move = |pauses: usize| {
        let sandbox = Sandbox::new();
        let (mut child, output) = rescue::start(&sandbox, HARD, opening, "Players: X, O (computer");
        // The first pause may come just before the search starts.
        for _ in 0..pauses {
            signal(&child, Signal::STOP);
            thread::sleep(Duration::from_millis(1100));
            signal(&child, Signal::CONT);
            thread::sleep(Duration::from_millis(20));
        }
        let line = output.lines().map(Result::unwrap).find(|line| line.starts_with("O plays"));
        child.kill().and_then(|()| child.wait()).unwrap();
        line.unwrap()
    };
    assert_eq!(computer_move(2), computer_move(0));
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
fn the_full_screen_says_thinking_drops_clicks_and_keeps_typing() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::asking(&sandbox, &format!("{HARD} --compact"));

    let (column, row) = pty.find(" 1  2  3 ");
    // One write, so that the click is there before the search can end.
    let click = format!("\x1b[<0;{};{}M", column + 2, row + 2);
    pty.send(&format!("{}{click}\r15 1", OPENING.replace('\n', "\r")));
    pty.wait_for_all(&["O plays ", "> 15 1\n"]);

    let thinking = pty.frames().into_iter().find(|frame| frame.contains("O is thinking..."));
    let thinking = thinking.expect("a frame that says 'thinking'");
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

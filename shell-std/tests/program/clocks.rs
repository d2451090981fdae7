//! Clocks in the real program. The rules are tested on a simulated clock, in `tictactoe-tests`.

use crate::history::listed;
use crate::home::home;
use crate::pty::Pty;
use crate::sandbox::{CLASSIC, Sandbox};

#[test]
fn a_clock_runs_out_while_nobody_types_and_the_history_says_so() {
    for view in ["", "--fullscreen"] {
        let sandbox = Sandbox::new();
        let mut pty = Pty::start(&sandbox, &format!("{CLASSIC} --clock 0.005+0 {view}"), &[]);
        pty.wait_for("Clock: 0.005+0.");
        pty.type_in("2 2\r");
        pty.wait_for_all(&["O is out of time.", "X is the winner!"]);
        pty.type_in("n\r");
        assert_eq!(pty.status(), Some(0));
        let expected = "1. 3x3, 3 in a row, clock 0.005+0; X vs O; X won on time; 1 move";
        assert_eq!(listed(&sandbox), [expected]);
    }
}

#[test]
fn a_clock_from_the_home_screen_counts_down() {
    let sandbox = Sandbox::new();
    let mut pty = home(&sandbox);
    for label in ["Play with friends", "Two at this keyboard", "Clock"] {
        pty.click_on(label);
    }
    pty.wait_for("as in 5+3");
    pty.send("9+");
    pty.click_on("Start");
    pty.wait_for("the clock is not a time");
    pty.click_on("Clock");
    pty.send("30");
    pty.click_on("Start");
    pty.wait_for("Clock: 9+30.");
    pty.send("2 2\r");
    pty.wait_for_all(&["9:30", " 8:"]);
}

#[test]
fn a_wrong_clock_is_a_wrong_flag() {
    let run = Sandbox::new().run("--clock 5:00", "");
    assert!(run.status == Some(2) && run.stderr.contains("as in 5+3"), "{}", run.stderr);
}

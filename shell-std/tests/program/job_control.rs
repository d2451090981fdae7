//! Ctrl-Z, `fg`, `bg` and `kill`, under a real shell.

use rustix::process::{Pid, Signal, kill_process};

use crate::pty::{CTRL_C, CTRL_Z, LEFT, Pty};
use crate::sandbox::{CLASSIC, Sandbox, eventually};

const VIEWS: [&str; 2] = ["", "--fullscreen"];

/// Starts the program as a job of a shell. It ends when the shell's terminal is closed.
fn start_job(sandbox: &Sandbox, arguments: &str) -> (Pty, Pid) {
    let mut pty = Pty::shell(sandbox);
    pty.send(&format!("sh -c 'echo $$ >pid; exec \"$T\" {arguments}'\r"));
    pty.wait_for("Player X's turn");
    let pid = std::fs::read_to_string(sandbox.path("pid")).unwrap();
    (pty, Pid::from_raw(pid.trim().parse().unwrap()).unwrap())
}

/// Waits for the shell's prompt, checks that it can be used, and clears the screen.
#[track_caller]
fn use_shell(pty: &mut Pty) {
    pty.wait_until("the prompt", |shown| shown.trim_end().ends_with("sh>"));
    pty.send("printf '\\033[2J\\033[Hclean'; read line\r");
    pty.wait_until("a clean screen", |shown| shown.trim_end() == "clean");
    pty.assert_restored();
    pty.send("\r");
    pty.wait_for("sh>");
}

#[test]
fn a_half_typed_line_can_be_edited_after_every_suspension() {
    for view in VIEWS {
        let sandbox = Sandbox::new();
        let (mut pty, pid) = start_job(&sandbox, &format!("--players 9 --size 8 --win 5 {view}"));
        for row in 1..=8 {
            pty.type_in(&format!("{row}7"));
            pty.wait_for(&format!("{row}7\n"));
            if row % 2 == 0 {
                pty.send(CTRL_Z)
            } else {
                kill_process(pid, Signal::TSTP).unwrap()
            }
            use_shell(&mut pty);
            pty.send("fg\r");
            let question =
                if view.is_empty() || row == 1 { "? for help:\n" } else { "Your move:\n" };
            pty.wait_for_all(&[question, &format!("{row}7\n")]);
            assert!(pty.is_raw() && pty.screen().alternate_screen() != view.is_empty());
            // Unless raw mode is back on, the arrow key would arrive as text.
            pty.send(&if view.is_empty() { format!("{LEFT} \r") } else { "\x7f 7\r".into() });
            pty.wait_for(&format!(" plays {row} 7."));
        }
    }
}

#[test]
fn a_script_that_ran_the_program_is_suspended_with_it() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::shell(&sandbox);
    pty.send(&format!("sh -c '\"$T\" --fullscreen {CLASSIC}; echo status $?'\r"));
    pty.wait_for("Player X's turn");
    pty.send(CTRL_Z);
    use_shell(&mut pty);
    pty.send("fg\r");
    pty.wait_for("Player X's turn");
    pty.send(CTRL_C);
    pty.wait_for("status 130");
}

#[test]
fn a_suspended_game_that_is_killed_is_rescued_and_leaves_the_shell_alone() {
    for view in VIEWS {
        let sandbox = Sandbox::new();
        let (mut pty, pid) = start_job(&sandbox, &format!("{CLASSIC} {view}"));
        pty.type_in("2 2\r");
        pty.wait_for("Player O's turn");
        pty.send(CTRL_Z);
        use_shell(&mut pty);
        kill_process(pid, Signal::TERM).and_then(|()| kill_process(pid, Signal::CONT)).unwrap();
        pty.wait_for("--resume");
        eventually(|| (sandbox.rescued() == [1]).then_some(()).ok_or(view.into()));
        pty.send("\r");
        use_shell(&mut pty);
    }
}

#[test]
fn ctrl_z_is_ignored_when_no_shell_could_resume_the_program() {
    for view in VIEWS {
        let sandbox = Sandbox::new();
        let mut pty = Pty::asking(&sandbox, &format!("{CLASSIC} {view}"));
        pty.type_in(&format!("{CTRL_Z}2 2\r"));
        pty.wait_for("X plays 2 2.");
    }
}

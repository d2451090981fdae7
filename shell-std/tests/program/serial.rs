//! `tictactoe serial`, on pseudo-terminals.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};

use rustix::process::Signal;
use serial2::SerialPort;
use tictactoe_core::{Dense, Game};

use crate::remote::Remote;
use crate::sandbox::{PROGRAM, Run, Sandbox, signal};
use crate::tour::{on_the_desktop, tour};

struct Server(Option<Child>, String);

impl Server {
    fn start(sandbox: &Sandbox) -> Self {
        Self::start_as(sandbox.launcher(PROGRAM))
    }

    fn start_as(mut program: Command) -> Self {
        let mut child = program.args(["serial", "--pty", "--saves", "games"]).spawn().unwrap();
        let path = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self(Some(child), path)
    }

    fn attach(&self) -> Remote<SerialPort> {
        Remote(SerialPort::open(&self.1, 115_200).unwrap())
    }

    fn stop(mut self) -> Run {
        let child = self.0.take().unwrap();
        signal(&child, Signal::TERM);
        Run::of(child)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

#[test]
fn the_same_answers_give_the_same_lines_as_on_the_desktop() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let mut remote = server.attach();
    assert_eq!(remote.read_question() + &remote.say(&tour()), on_the_desktop(&tour()));
    assert!(remote.say("n").starts_with("Goodnight!\nWould you like to resume"));
}

#[test]
fn a_terminal_may_come_back_and_a_signal_rescues_the_game() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let mut remote = server.attach();
    remote.read_question();
    remote.say("n\n2\n3\n3\n2 2");
    drop(remote);
    assert!(server.attach().say("\n1 1").contains("Player O's turn"));
    assert_eq!((server.stop().status, sandbox.rescued()), (Some(143), vec![2]));
}

#[test]
fn a_board_that_nobody_reads_stops_for_ctrl_c_or_a_signal() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let mut remote = server.attach();
    remote.send("n\r2\r999\r5\r");
    remote.read_until(|line| line.starts_with("1  "));
    remote.send("\x03");
    assert!(remote.read_question().contains("Rows 496-504"));
    remote.send("1 1\rview all\r");
    remote.read_until(|line| line.starts_with("10 "));
    assert_eq!((server.stop().status, sandbox.rescued()), (Some(143), vec![1]));
}

#[test]
fn names_stay_in_the_folder_and_only_saved_games_are_replaced() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    sandbox.run("", "n\n2\n3\n3\nq\noutside\n");
    sandbox.write("games/notes", "mine");
    std::os::unix::fs::symlink("../outside", sandbox.path("games/link")).unwrap();

    let mut remote = server.attach();
    remote.read_question();
    let names = "../outside\n~/outside\n/outside\n..\nlink\nnotes";
    assert_eq!(
        remote
            .say(&format!("y\n?\n{names}\nb\nn\n2\n3\n3\n2 2\nsave\n{names}\ninside"))
            .matches("Error: ")
            .count(),
        12
    );
    assert_eq!(fs::read(sandbox.path("games/notes")).unwrap(), b"mine");
    assert_eq!(
        [sandbox.load("outside").move_count(), sandbox.load("games/inside").move_count()],
        [0, 1]
    );
}

#[test]
fn a_missing_busy_or_unplugged_port_gets_a_clear_error() {
    let sandbox = Sandbox::new();
    let fails = |run: Run, cause: &str| {
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{}", run.stderr)
    };
    sandbox.write("file", "");
    fails(sandbox.run("serial missing", ""), "no such port");
    fails(sandbox.run("serial file", ""), "cannot be used as a serial port");

    let (near, _far) = SerialPort::pair().unwrap();
    let arguments = format!(
        "serial {} --baud 9600",
        rustix::pty::ptsname(&near, Vec::new()).unwrap().to_str().unwrap()
    );
    let child = sandbox.command(&arguments).spawn().unwrap();
    let mut remote = Remote(near);
    remote.read_question();
    remote.say("n\n2\n3\n3\n2 2");
    fails(sandbox.run(&arguments, ""), "busy");
    drop(remote);
    fails(Run::of(child), "lost the port");
    assert_eq!(sandbox.rescued(), [1]);
}

#[test]
fn notes_with_a_code_in_them_are_listed_and_load_but_never_change() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let notes = format!("{}Buy milk.\n", Game::<Dense>::default().to_code());
    sandbox.write("games/notes", &notes);
    let mut remote = server.attach();
    remote.read_question();
    assert!(remote.say("y\n?").contains("\n  1. notes (3 by 3, 2 players, 0 moves)\n"));
    let replies = remote.say("notes\n2 2\nsave notes\ndelete notes\nsave game\ndelete game\ny");
    assert!(
        replies.matches("Error: ").count() == 2 && replies.contains("Deleted game."),
        "{replies}"
    );
    assert_eq!(sandbox.names("games"), ["notes"]);
    assert_eq!(fs::read_to_string(sandbox.path("games/notes")).unwrap(), notes);
}

#[test]
fn a_game_outlasts_a_kill() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let mut remote = server.attach();
    remote.read_question();
    remote.say("n\n1\n3\n3\n1 1");
    drop(server);

    let server = Server::start(&sandbox);
    let mut remote = server.attach();
    let opening = remote.read_question();
    assert!(opening.starts_with("Tip: ") && opening.contains("2 moves"), "{opening}");
    assert!(remote.say("continue\nmoves").contains("1. X 1 1\n2. O 2 2\n"));
    let next_opening = remote.say("q\ngame");
    assert!(next_opening.contains("Goodnight!\nWould you like") && sandbox.rescued().is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let sandbox = Sandbox::new();
    let mut nohup = sandbox.launcher("nohup");
    nohup.arg(PROGRAM);
    let server = Server::start_as(nohup);
    let mut remote = server.attach();
    remote.read_question();
    signal(server.0.as_ref().unwrap(), Signal::HUP);
    assert!(remote.say("n\n2\n3\n3\n2 2").contains("X plays 2 2."));
    assert_eq!(server.stop().status, Some(143));
}

/// A pseudo-terminal has no framing errors. So once the test has seen that the port would mark
/// them, it turns the marking off and sends a mark of its own.
#[cfg(target_os = "linux")]
#[test]
fn a_framing_error_on_a_port_is_reported_as_a_loss() {
    use rustix::termios::{self, ControlModes, InputModes, OptionalActions};

    let sandbox = Sandbox::new();
    let (near, far) = SerialPort::pair().unwrap();
    let path = rustix::pty::ptsname(&near, Vec::new()).unwrap().into_string().unwrap();
    let _server = Server(Some(sandbox.command(&format!("serial {path}")).spawn().unwrap()), path);
    let mut remote = Remote(near);
    remote.read_question();
    remote.say("n\n2\n20\n5");

    let mut mode = termios::tcgetattr(&far).unwrap();
    let (marking, hiding) =
        (InputModes::INPCK | InputModes::PARMRK, InputModes::IGNPAR | InputModes::IGNBRK);
    assert_eq!(mode.input_modes & (marking | hiding), marking);
    assert!(mode.control_modes.contains(ControlModes::CLOCAL | ControlModes::CREAD));
    mode.input_modes -= InputModes::PARMRK;
    termios::tcsetattr(&far, OptionalActions::Now, &mode).unwrap();

    remote.send(b"1\xFF\x002 3\r\r4 4\r");
    let shown = remote.read_until(|line| line.contains(" plays "));
    assert!(shown.matches("Error: ").count() == 1 && shown.ends_with("X plays 4 4.\n"), "{shown}");
}

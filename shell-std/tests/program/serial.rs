//! `tictactoe serial`, on pseudo-terminals.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;

use rustix::process::Signal;
use serial2::SerialPort;

use crate::remote::Remote;
use crate::sandbox::{Run, Sandbox, signal};
use crate::tour::{on_the_desktop, tour};

struct Server(Option<Child>, String);

impl Server {
    fn start(sandbox: &Sandbox) -> Self {
        let mut child = sandbox.command("serial --pty --saves games").spawn().unwrap();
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

//! A `host` or `join` that is played through pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::sandbox::{PATIENCE, Sandbox};

pub struct Bot {
    pub child: Child,
    lines: Receiver<String>,
    /// What has been read so far.
    pub log: String,
}

impl Bot {
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::of(sandbox.command(arguments))
    }

    pub fn of(mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (output, (sender, lines)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines, log: String::new() }
    }

    /// A host on loopback, and its invitation.
    pub fn host(sandbox: &Sandbox, arguments: &str) -> (Self, String) {
        let mut host = Self::start(sandbox, &format!("host --listen 127.0.0.1:0 {arguments}"));
        let invitation = host.invitation();
        (host, invitation)
    }

    /// A guest who has been let in.
    #[track_caller]
    pub fn join(sandbox: &Sandbox, invitation: &str, arguments: &str) -> Self {
        let mut guest = Self::start(sandbox, &format!("join {invitation} {arguments}"));
        guest.expect("You ");
        guest
    }

    #[track_caller]
    pub fn invitation(&mut self) -> String {
        self.expect("To join: tictactoe join ").rsplit(' ').next().unwrap().into()
    }

    pub fn send(&mut self, line: &str) {
        self.child.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// Reads up to the next line that starts with `text`, and returns it.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        self.expect_where(|line| line.starts_with(text))
    }

    /// Reads up to the next line that `is_wanted`, and returns it.
    #[track_caller]
    pub fn expect_where(&mut self, is_wanted: impl Fn(&str) -> bool) -> String {
        loop {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("the expected line is not in:\n{}", self.log)
            };
            self.log += &format!("{line}\n");
            if is_wanted(&line) {
                return line;
            }
        }
    }

    pub fn status(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

/// Dropping it kills the program.
impl Drop for Bot {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

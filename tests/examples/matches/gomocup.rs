//! Another program as an opponent, over the Gomocup protocol.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use tictactoe_core::{Cell, Dense, Game, Rules};

/// How long past its time a program may take before it counts as hung.
const GRACE: Duration = Duration::from_secs(10);
/// Some programs drop a command that comes sooner than this after their own move.
const PAUSE: Duration = Duration::from_millis(20);

/// A running program, which plays one game.
pub struct Program {
    process: Child,
    commands: ChildStdin,
    replies: Receiver<String>,
    time: Duration,
    last_moved: Option<Instant>,
}

impl Program {
    pub fn start(
        path: &str,
        rules: Rules,
        time: Duration,
        positions: Option<u32>,
    ) -> Result<Self, Box<dyn Error>> {
        if rules.players().get() != 2 || rules.win_length().get() != 5 {
            return Err(format!("{path} can only play five in a row for two").into());
        }
        let process = Command::new(path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut process = process.map_err(|error| format!("cannot start {path}: {error}"))?;
        let commands = process.stdin.take().ok_or("no input")?;
        let lines = BufReader::new(process.stdout.take().ok_or("no output")?).split(b'\n');
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
        let mut program = Self { process, commands, replies, time, last_moved: None };
        writeln!(program.commands, "START {}", rules.size().get())?;
        let reply = program.reply()?;
        if reply != "OK" {
            return Err(format!("{path} answers START with: {reply}").into());
        }
        let rule = if rules.is_renju() { 4 } else { u8::from(rules.is_exact()) };
        writeln!(program.commands, "INFO rule {rule}")?;
        writeln!(program.commands, "INFO timeout_match 0\nINFO timeout_turn {}", time.as_millis())?;
        if let Some(positions) = positions {
            writeln!(program.commands, "INFO max_node {positions}")?;
        }
        Ok(program)
    }

    /// Waits until the program is ready for a command.
    pub fn wait_until_ready(&self) {
        thread::sleep(
            self.last_moved.map_or(Duration::ZERO, |moved| PAUSE.saturating_sub(moved.elapsed())),
        );
    }

    pub fn choose(&mut self, game: &Game<Dense>) -> Result<Cell, Box<dyn Error>> {
        let point = |cell: Cell| format!("{},{}", cell.column - 1, cell.row - 1);
        match game.last_move() {
            None => writeln!(self.commands, "BEGIN")?,
            Some(last) if self.last_moved.is_some() => {
                writeln!(self.commands, "TURN {}", point(last))?
            }
            Some(_) => {
                writeln!(self.commands, "BOARD")?;
                for cell in game.moves() {
                    let holder = if game.owner(cell) == Some(game.turn()) { 1 } else { 2 };
                    writeln!(self.commands, "{},{holder}", point(cell))?;
                }
                writeln!(self.commands, "DONE")?;
            }
        }
        let reply = self.reply()?;
        self.last_moved = Some(Instant::now());
        let number = |text: &str| text.trim().parse::<u16>().ok()?.checked_add(1);
        let cell = reply.split_once(',').and_then(|(x, y)| Some(Cell::new(number(y)?, number(x)?)));
        Ok(cell.ok_or_else(|| format!("not a move: {reply}"))?)
    }

    fn reply(&mut self) -> Result<String, Box<dyn Error>> {
        let deadline = Instant::now() + self.time + GRACE;
        let mut last_error = String::new();
        loop {
            let line =
                self.replies.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let line = line.map_err(|error| match error {
                RecvTimeoutError::Timeout => {
                    format!("the program did not answer in time{last_error}")
                }
                RecvTimeoutError::Disconnected => format!("the program has stopped{last_error}"),
            })?;
            match line.split_whitespace().next() {
                None | Some("MESSAGE" | "DEBUG") => {}
                Some("ERROR") => last_error = format!(", after: {}", line.trim()),
                Some(_) => return Ok(line.trim().to_owned()),
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.wait_until_ready();
        let _ = writeln!(self.commands, "END");
        // Its output closes as it ends. The protocol gives it a second.
        let deadline = Instant::now() + Duration::from_secs(1);
        while Instant::now() < deadline
            && self.replies.recv_timeout(deadline - Instant::now()).is_ok()
        {}
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

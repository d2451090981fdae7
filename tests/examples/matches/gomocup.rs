//! Another program as an opponent, over the Gomocup protocol.

use std::error::Error;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use tictactoe_core::{Cell, Dense, Game};

/// One game's worth of an engine.
pub struct Engine {
    process: Child,
    commands: ChildStdin,
    replies: Lines<BufReader<ChildStdout>>,
    knows_position: bool,
}

impl Engine {
    pub fn start(program: &str, time_per_move: Duration) -> Result<Self, Box<dyn Error>> {
        let process = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut process = process.map_err(|error| format!("cannot start {program}: {error}"))?;
        let commands = process.stdin.take().ok_or("no input")?;
        let replies = BufReader::new(process.stdout.take().ok_or("no output")?).lines();
        let mut engine = Self { process, commands, replies, knows_position: false };
        writeln!(engine.commands, "START 15")?;
        engine.reply()?;
        writeln!(engine.commands, "INFO rule 0\nINFO timeout_turn {}", time_per_move.as_millis())?;
        Ok(engine)
    }

    pub fn choose(&mut self, game: &Game<Dense>) -> Result<Cell, Box<dyn Error>> {
        let point = |cell: Cell| format!("{},{}", cell.column - 1, cell.row - 1);
        if let Some(last) = game.last_move().filter(|_| self.knows_position) {
            writeln!(self.commands, "TURN {}", point(last))?;
        } else {
            writeln!(self.commands, "BOARD")?;
            for cell in game.moves() {
                writeln!(
                    self.commands,
                    "{},{}",
                    point(cell),
                    if game.owner(cell) == Some(game.turn()) { 1 } else { 2 }
                )?;
            }
            writeln!(self.commands, "DONE")?;
            self.knows_position = true;
        }
        let reply = self.reply()?;
        let (x, y) = reply.trim().split_once(',').ok_or_else(|| format!("not a move: {reply}"))?;
        Ok(Cell::new(y.parse::<u16>()? + 1, x.parse::<u16>()? + 1))
    }

    fn reply(&mut self) -> Result<String, Box<dyn Error>> {
        loop {
            let line = self.replies.next().ok_or("the engine has stopped")??;
            if !line.starts_with("MESSAGE") && !line.starts_with("DEBUG") {
                return Ok(line);
            }
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

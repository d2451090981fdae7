//! `tictactoe brain`: plays for a tournament manager, by the Gomocup protocol.

use std::env;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use tictactoe_core::Rules;
use tictactoe_core::opponent::{Engine, Limits};

use super::budget::Budget;
use super::five_in_a_row;
use super::marks::Stones;
use super::protocol::{self, Incoming, Refusal, Request, Rule, Setting, Side};

const ABOUT: &str = concat!("name=\"tictactoe\", version=\"", env!("CARGO_PKG_VERSION"), "\"");

/// Whether the program is named as managers want it, since some pass no arguments.
pub fn is_called_for() -> bool {
    let program = env::args_os().next().unwrap_or_default();
    let name = Path::new(&program).file_name().unwrap_or_default();
    name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-")
}

/// Plays until `END` or the end of input. Nothing goes to standard error, which some managers
/// take for replies.
pub fn play() -> io::Result<()> {
    let mut brain =
        Brain { marks: None, new_marks: None, rule: Rule::FiveOrMore, budget: Budget::new() };
    let mut input = io::stdin().lock();
    loop {
        let words = brain.budget.engine_words();
        let mut memory = vec![0; words];
        let mut engine = Engine::new(&mut memory).ok_or(io::ErrorKind::OutOfMemory)?;
        while brain.budget.engine_words() == words {
            match Incoming::read(&mut input)? {
                None | Some(Incoming::End) => return Ok(()),
                Some(Incoming::Info(setting)) => brain.set(setting),
                Some(Incoming::Text(line)) => match brain.take(line, &mut engine) {
                    Ok(None) => {}
                    Ok(Some(reply)) => writeln!(io::stdout(), "{reply}")?,
                    Err(refusal) => writeln!(io::stdout(), "{refusal}")?,
                },
            }
        }
    }
}

struct Brain {
    /// There are none before `START`.
    marks: Option<Stones>,
    /// From `BOARD` to `DONE`, with the first fault, so that it is answered once.
    new_marks: Option<Result<Stones, Refusal>>,
    rule: Rule,
    budget: Budget,
}

impl Brain {
    /// The reply, if the line gets one. After a refusal the board is as it was.
    fn take(
        &mut self,
        line: Result<String, Refusal>,
        engine: &mut Engine<'_>,
    ) -> Result<Option<String>, Refusal> {
        let is_done = line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("DONE"));
        Ok(match self.new_marks.take() {
            None => self.obey(Request::parse(&line?)?, engine)?,
            Some(marks) if is_done => Some(self.choose(marks?, engine)?),
            Some(marks) => {
                self.new_marks = Some(marks.and_then(|mut marks| {
                    let (cell, side) = protocol::mark(&line?)?;
                    marks.add(cell, side).map(|()| marks)
                }));
                None
            }
        })
    }

    fn obey(
        &mut self,
        request: Request,
        engine: &mut Engine<'_>,
    ) -> Result<Option<String>, Refusal> {
        let marks = self.marks.as_mut().ok_or(Refusal::NotStarted);
        match request {
            Request::Start { size } => self.begin_game(five_in_a_row(size).or(Err(Refusal::Size))?),
            Request::Restart => {
                let rules = marks?.rules;
                self.begin_game(rules);
            }
            Request::TakeBack(cell) => marks?.remove(cell)?,
            Request::Begin => {
                let marks =
                    Some(marks?.clone()).filter(Stones::is_empty).ok_or(Refusal::NotEmpty)?;
                return self.choose(marks, engine).map(Some);
            }
            Request::Turn(cell) => {
                let mut marks = marks?.clone();
                marks.add(cell, Side::Other)?;
                return self.choose(marks, engine).map(Some);
            }
            Request::Board => {
                self.new_marks = Some(marks.map(|marks| Stones::none(marks.rules)));
                return Ok(None);
            }
            Request::About => return Ok(Some(ABOUT.into())),
        }
        Ok(Some("OK".into()))
    }

    fn begin_game(&mut self, rules: Rules) {
        self.marks = Some(Stones::none(rules));
        self.budget.begin_game();
    }

    fn set(&mut self, setting: Setting) {
        match setting {
            Setting::TurnTime(time) => self.budget.turn = time,
            Setting::MatchTime(limit) => self.budget.set_match_time(limit),
            Setting::TimeLeft(time) => self.budget.set_time_left(time),
            Setting::MemoryBytes(limit) => self.budget.memory_bytes = limit,
            Setting::Rule(rule) => self.rule = rule,
        }
    }

    /// Makes `marks` the board, with a move added. `INFO` gets no reply, so it is here that a
    /// rule is refused.
    fn choose(&mut self, mut marks: Stones, engine: &mut Engine<'_>) -> Result<String, Refusal> {
        let rules = match self.rule {
            Rule::FiveOrMore => marks.rules,
            Rule::ExactlyFive => marks.rules.exact(),
            Rule::Other(bits) => return Err(Refusal::Rule(bits)),
        };
        let (started, time) = (Instant::now(), self.budget.thinking_time());
        let mut is_late = || started.elapsed() >= time;
        let limits = Limits::positions(u32::MAX).until(&mut is_late);
        let verdict = engine.think_on_marks(rules, &marks.own, &marks.others, limits);
        // Of a large board the engine sees only a part, which may be full.
        let cell = verdict
            .map(|verdict| verdict.cell)
            .or_else(|| marks.first_free())
            .ok_or(Refusal::Full)?;
        marks.add(cell, Side::Own)?;
        self.marks = Some(marks);
        self.budget.spend(started.elapsed());
        Ok(protocol::point(cell))
    }
}

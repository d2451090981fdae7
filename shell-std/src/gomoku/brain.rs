//! `tictactoe brain`: plays for a tournament manager, by the Gomocup protocol.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, iter, thread};

use tictactoe_core::Rules;
use tictactoe_core::opponent::{Engine, Limits};

use super::budget::Budget;
use super::five_in_a_row;
use super::marks::Stones;
use super::protocol::{self, Incoming, Refusal, Request, Rule, Setting, Side};

const MESSAGES_AHEAD: usize = 64;
const READER_STACK_BYTES: usize = 128 << 10;
/// What must still be free once the engine has its memory: 4 MiB.
const SPARE_WORDS: usize = 1 << 19;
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
    let mut brain = Brain::new(listen()?);
    let mut next = brain.next_turn()?;
    while next.is_some() {
        // Only now are the limits known. What the memory takes to make counts against the clock.
        let words = brain.budget.engine_words();
        let mut memory = allocate(words);
        let mut engine = Engine::new(&mut memory).ok_or(io::ErrorKind::OutOfMemory)?;
        while let Some(turn) = next.take_if(|_| brain.budget.is_served_by(words)) {
            say(brain.choose(turn, &mut engine))?;
            next = brain.next_turn()?;
        }
    }
    Ok(())
}

/// Reads on a thread of its own, so that a search can hear the manager.
fn listen() -> io::Result<Receiver<io::Result<Incoming>>> {
    let (sender, messages) = mpsc::sync_channel(MESSAGES_AHEAD);
    thread::Builder::new().stack_size(READER_STACK_BYTES).spawn(move || {
        let mut input = io::stdin().lock();
        iter::from_fn(|| Incoming::read(&mut input).transpose())
            .try_for_each(|message| sender.send(message).ok())
    })?;
    Ok(messages)
}

/// So many words, or fewer if the system has a limit that the manager did not tell of.
fn allocate(mut words: usize) -> Vec<u64> {
    let mut memory = Vec::new();
    while words > Engine::MIN_WORDS && memory.try_reserve_exact(words + SPARE_WORDS).is_err() {
        words = (words / 2).max(Engine::MIN_WORDS);
    }
    memory.resize(words, 0);
    memory.shrink_to_fit();
    memory
}

fn say(reply: Result<String, Refusal>) -> io::Result<()> {
    writeln!(io::stdout(), "{}", reply.unwrap_or_else(|refusal| refusal.to_string()))
}

/// A request for a move.
struct Turn {
    marks: Stones,
    started: Instant,
}

/// What a line calls for.
enum Duty {
    Wait,
    Say(&'static str),
    Move(Stones),
}

struct Brain {
    messages: Receiver<io::Result<Incoming>>,
    /// One that came during a search, and waits for its end.
    held: Option<io::Result<Incoming>>,
    /// There are none before `START`.
    marks: Option<Stones>,
    /// From `BOARD` to `DONE`, with the first fault, so that it is answered once.
    new_marks: Option<Result<Stones, Refusal>>,
    rule: Rule,
    budget: Budget,
}

impl Brain {
    fn new(messages: Receiver<io::Result<Incoming>>) -> Self {
        let (rule, budget) = (Rule::FiveOrMore, Budget::new());
        Self { messages, held: None, marks: None, new_marks: None, rule, budget }
    }

    /// Answers lines until one asks for a move. `None` at the end.
    fn next_turn(&mut self) -> io::Result<Option<Turn>> {
        loop {
            match self.held.take().or_else(|| self.messages.recv().ok()).transpose()? {
                None | Some(Incoming::End) => return Ok(None),
                Some(Incoming::Info(setting)) => self.set(setting),
                Some(Incoming::Text(line)) => match self.take(line) {
                    Ok(Duty::Wait) => {}
                    Ok(Duty::Say(reply)) => say(Ok(reply.into()))?,
                    Ok(Duty::Move(marks)) => {
                        return Ok(Some(Turn { marks, started: Instant::now() }));
                    }
                    Err(refusal) => say(Err(refusal))?,
                },
            }
        }
    }

    /// After a refusal the board is as it was.
    fn take(&mut self, line: Result<String, Refusal>) -> Result<Duty, Refusal> {
        let is_done = line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("DONE"));
        match self.new_marks.take() {
            None => self.obey(Request::parse(&line?)?),
            Some(marks) if is_done => marks.map(Duty::Move),
            Some(marks) => {
                self.new_marks = Some(marks.and_then(|mut marks| {
                    let (cell, side) = protocol::mark(&line?)?;
                    marks.add(cell, side).map(|()| marks)
                }));
                Ok(Duty::Wait)
            }
        }
    }

    fn obey(&mut self, request: Request) -> Result<Duty, Refusal> {
        let marks = self.marks.as_mut().ok_or(Refusal::NotStarted);
        match request {
            Request::Start { size } => self.begin_game(five_in_a_row(size).or(Err(Refusal::Size))?),
            Request::Restart => {
                let rules = marks?.rules;
                self.begin_game(rules);
            }
            Request::TakeBack(cell) => marks?.remove(cell)?,
            Request::Begin => {
                let marks = Some(marks?.clone()).filter(Stones::is_empty);
                return marks.map(Duty::Move).ok_or(Refusal::NotEmpty);
            }
            Request::Turn(cell) => {
                let mut marks = marks?.clone();
                marks.add(cell, Side::Other)?;
                return Ok(Duty::Move(marks));
            }
            Request::Board => {
                self.new_marks = Some(marks.map(|marks| Stones::none(marks.rules)));
                return Ok(Duty::Wait);
            }
            Request::About => return Ok(Duty::Say(ABOUT)),
        }
        Ok(Duty::Say("OK"))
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

    /// Makes the turn's marks the board, with a move added. `INFO` gets no reply, so it is here
    /// that a rule is refused.
    fn choose(&mut self, turn: Turn, engine: &mut Engine<'_>) -> Result<String, Refusal> {
        let Turn { mut marks, started } = turn;
        let rules = match self.rule {
            Rule::FiveOrMore => marks.rules,
            Rule::ExactlyFive => marks.rules.exact(),
            Rule::Other(bits) => return Err(Refusal::Rule(bits)),
        };
        let mut time = self.budget.thinking_time();
        let mut is_late = || {
            time = time.min(self.heed_manager());
            started.elapsed() >= time
        };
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

    /// Hears what has come during a search, up to the next request. Returns the time now allowed.
    fn heed_manager(&mut self) -> Duration {
        match self.held.take().or_else(|| self.messages.try_recv().ok()) {
            Some(Ok(Incoming::Info(setting))) => self.set(setting),
            other => self.held = other,
        }
        if matches!(self.held, Some(Ok(Incoming::End))) {
            Duration::ZERO
        } else {
            self.budget.thinking_time()
        }
    }
}

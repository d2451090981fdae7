//! `tictactoe brain`: plays for a tournament manager, by the Gomocup protocol.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, iter, thread};

use tictactoe_core::Rules;
use tictactoe_core::opponent::{Engine, Limits};

use super::budget::Budget;
use super::position::Position;
use super::protocol::{self, Message, ProtocolError, Request, Setting, Side};
use super::rule::Rule;
use super::{five_in_a_row, swap2};
use crate::session::fresh_seed;

const MESSAGE_QUEUE_LENGTH: usize = 64;
const READER_STACK_BYTES: usize = 128 << 10;
/// The memory that must still be free after the engine's is allocated: 4 MiB.
const SPARE_WORDS: usize = 1 << 19;
const ABOUT: &str = concat!("name=\"tictactoe\", version=\"", env!("CARGO_PKG_VERSION"), "\"");

/// Whether the program's file name starts with `pbrain-`. Managers look for that name, and some
/// cannot pass arguments.
pub fn has_brain_filename() -> bool {
    let program = env::args_os().next().unwrap_or_default();
    let name = Path::new(&program).file_name().unwrap_or_default();
    name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-")
}

/// Plays until `END` or the end of input. Nothing goes to standard error, which some managers
/// read as replies.
pub fn play() -> io::Result<()> {
    let mut brain = Brain::new(spawn_reader()?);
    let mut next = brain.next_turn()?;
    while next.is_some() {
        // The limits are not known before the first turn, so allocation counts as thinking time.
        let words = brain.budget.engine_words();
        let mut memory = allocate(words);
        let mut engine = Engine::new(&mut memory).ok_or(io::ErrorKind::OutOfMemory)?;
        while let Some(turn) = next.take_if(|_| brain.budget.is_good_engine_size(words)) {
            send_reply(brain.choose_move(turn, &mut engine))?;
            next = brain.next_turn()?;
        }
    }
    Ok(())
}

/// Reads standard input on its own thread, so that `INFO` and `END` can arrive during a search.
fn spawn_reader() -> io::Result<Receiver<io::Result<Message>>> {
    let (sender, messages) = mpsc::sync_channel(MESSAGE_QUEUE_LENGTH);
    thread::Builder::new().stack_size(READER_STACK_BYTES).spawn(move || {
        let mut input = io::stdin().lock();
        iter::from_fn(|| Message::read(&mut input).transpose())
            .try_for_each(|message| sender.send(message).ok())
    })?;
    Ok(messages)
}

/// Allocates `words` zeroed words, or fewer if the system does not allow that many.
fn allocate(mut words: usize) -> Vec<u64> {
    let mut memory = Vec::new();
    while words > Engine::MIN_WORDS && memory.try_reserve_exact(words + SPARE_WORDS).is_err() {
        words = (words / 2).max(Engine::MIN_WORDS);
    }
    memory.resize(words, 0);
    memory.shrink_to_fit();
    memory
}

fn send_reply(reply: Result<String, ProtocolError>) -> io::Result<()> {
    writeln!(io::stdout(), "{}", reply.unwrap_or_else(|error| error.to_string()))
}

/// A request for a move.
struct Turn {
    question: Question,
    started: Instant,
}

/// What the manager wants a move for.
enum Question {
    Move(Position),
    /// The marks of a swap2 opening are `own` here, in their order, since no side has been taken.
    Opening(Position),
}

/// What to do after a line from the manager.
enum Action {
    Wait,
    Reply(&'static str),
    Think(Question),
}

struct Brain {
    messages: Receiver<io::Result<Message>>,
    /// A message that arrived during a search, to be handled after it.
    pending: Option<io::Result<Message>>,
    /// `None` before `START`.
    position: Option<Position>,
    /// The position being read up to `DONE`. After a bad line it holds that error,
    /// which becomes the one reply to `DONE`.
    partial_position: Option<Result<Question, ProtocolError>>,
    rule: Result<Rule, i64>,
    budget: Budget,
}

impl Brain {
    fn new(messages: Receiver<io::Result<Message>>) -> Self {
        let (rule, budget) = (Ok(Rule::Freestyle), Budget::new());
        Self { messages, pending: None, position: None, partial_position: None, rule, budget }
    }

    /// Answers lines until one asks for a move. Returns `None` at `END` or the end of input.
    fn next_turn(&mut self) -> io::Result<Option<Turn>> {
        loop {
            match self.pending.take().or_else(|| self.messages.recv().ok()).transpose()? {
                None | Some(Message::End) => return Ok(None),
                Some(Message::Info(setting)) => self.apply_setting(setting),
                Some(Message::Text(line)) => match self.handle_line(line) {
                    Ok(Action::Wait) => {}
                    Ok(Action::Reply(reply)) => send_reply(Ok(reply.into()))?,
                    Ok(Action::Think(question)) => {
                        return Ok(Some(Turn { question, started: Instant::now() }));
                    }
                    Err(error) => send_reply(Err(error))?,
                },
            }
        }
    }

    /// An error leaves the position unchanged.
    fn handle_line(
        &mut self,
        line: Result<String, ProtocolError>,
    ) -> Result<Action, ProtocolError> {
        let is_done = line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("DONE"));
        match self.partial_position.take() {
            None => self.handle_request(Request::parse(&line?)?),
            Some(question) if is_done => question.map(Action::Think),
            Some(question) => {
                self.partial_position = Some(question.and_then(|mut question| {
                    let (position, (cell, side)) = match &mut question {
                        Question::Move(position) => (position, protocol::parse_mark(&line?)?),
                        Question::Opening(it) => (it, (protocol::parse_cell(&line?)?, Side::Own)),
                    };
                    position.add(cell, side).map(|()| question)
                }));
                Ok(Action::Wait)
            }
        }
    }

    fn handle_request(&mut self, request: Request) -> Result<Action, ProtocolError> {
        let position = self.position.as_mut().ok_or(ProtocolError::NotStarted);
        match request {
            Request::Start { size } => {
                self.begin_game(five_in_a_row(size).or(Err(ProtocolError::SizeOutOfRange))?)
            }
            Request::Restart => {
                let rules = position?.rules;
                self.begin_game(rules);
            }
            Request::TakeBack(cell) => position?.remove(cell)?,
            Request::Begin => {
                let position = Some(position?.clone()).filter(Position::is_empty);
                return position
                    .map(Question::Move)
                    .map(Action::Think)
                    .ok_or(ProtocolError::NotEmpty);
            }
            Request::Turn(cell) => {
                let mut position = position?.clone();
                position.add(cell, Side::Opponent)?;
                return Ok(Action::Think(Question::Move(position)));
            }
            Request::Board | Request::Swap2Board => {
                let kind =
                    if let Request::Board = request { Question::Move } else { Question::Opening };
                self.partial_position = Some(position.map(|it| kind(Position::new(it.rules))));
                return Ok(Action::Wait);
            }
            Request::About => return Ok(Action::Reply(ABOUT)),
        }
        Ok(Action::Reply("OK"))
    }

    fn begin_game(&mut self, rules: Rules) {
        self.position = Some(Position::new(rules));
        self.budget.begin_game();
    }

    fn apply_setting(&mut self, setting: Setting) {
        match setting {
            Setting::TurnTime(time) => self.budget.turn = time,
            Setting::MatchTime(limit) => self.budget.set_match_time(limit),
            Setting::TimeLeft(time) => self.budget.set_time_left(time),
            Setting::MemoryBytes(limit) => self.budget.memory_bytes = limit,
            Setting::Rule(rule) => self.rule = rule,
        }
    }

    /// Chooses a move and stores the position with that move added. An unsupported rule is
    /// refused here, because `INFO` gets no reply.
    fn choose_move(
        &mut self,
        turn: Turn,
        engine: &mut Engine<'_>,
    ) -> Result<String, ProtocolError> {
        let Turn { question, started } = turn;
        let rule = self.rule.map_err(ProtocolError::UnsupportedRule)?;
        let mut time = self.budget.thinking_time();
        let mut is_time_up = || {
            time = time.min(self.poll_manager());
            started.elapsed() >= time
        };
        let limits = Limits::positions(u32::MAX).until(&mut is_time_up);
        let (reply, position) = match question {
            Question::Move(mut position) => {
                let rules = rule.applied_to(position.rules, false);
                let verdict =
                    engine.think_on_marks(rules, &position.own, &position.opponent, limits);
                // The engine sees only part of a large board, and that part may be full.
                let cell = verdict.map(|verdict| verdict.cell).or_else(|| position.first_free());
                let cell = cell.ok_or(ProtocolError::Full)?;
                position.add(cell, Side::Own)?;
                (protocol::format_cell(cell), position)
            }
            Question::Opening(marks) => {
                let (rules, search) =
                    (rule.applied_to(marks.rules, true), &mut engine.search(limits));
                let (reply, mut position) = swap2::answer(rules, &marks.own, fresh_seed(), search)?;
                position.rules = marks.rules;
                (reply, position)
            }
        };
        self.position = Some(position);
        self.budget.spend(started.elapsed());
        Ok(reply)
    }

    /// Applies a setting that arrived during the search, or keeps a request for later. Returns the
    /// thinking time now allowed.
    fn poll_manager(&mut self) -> Duration {
        match self.pending.take().or_else(|| self.messages.try_recv().ok()) {
            Some(Ok(Message::Info(setting))) => self.apply_setting(setting),
            other => self.pending = other,
        }
        if matches!(self.pending, Some(Ok(Message::End))) {
            Duration::ZERO
        } else {
            self.budget.thinking_time()
        }
    }
}

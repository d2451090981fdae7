//! `tictactoe practice`: the conversation about puzzles. Both views show what it says.
//!
//! | Module | Job |
//! |---|---|
//! | `puzzle` | What a puzzle asks for, and whether a move does that |
//! | `generate` | Making new puzzles |
//! | `source` | Choosing the next one, and storing the results |

mod generate;
mod puzzle;
mod source;

use std::mem;

use tictactoe_core::coach::Shapes;
use tictactoe_core::dialogue::Request;
use tictactoe_core::opponent::{Engine, Search};
use tictactoe_core::shell_support::{Escaped, parse_request};
use tictactoe_core::table::Command;
use tictactoe_core::{Cell, Style};

use crate::screen::invalid_position;
use crate::store::Store;
pub use generate::{Wanted, generate};
pub use puzzle::{Attempt, Goal, MAX_DEPTH, Puzzle};
use puzzle::{coach, opponent};
pub use source::Config;
use source::{Grade, Origin, Source};

/// How much of an answer an error quotes.
const MAX_QUOTED_CHARACTERS: usize = 30;
const HELP: [&str; 5] = [
    "  2 3          play row 2, column 3",
    "  hint         get a nudge; ask again for a stronger one",
    "  why          see the solution",
    "  skip         go to the next puzzle",
    "  Q            quit; your progress is kept",
];

/// What a player can do at a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Play(Cell),
    Hint,
    Solution,
    Skip,
    Board,
    Help,
    Quit,
    /// A blank line.
    Nothing,
}

impl Answer {
    /// An error is the line to show.
    pub fn parse(line: &str) -> Result<Self, String> {
        let quoted = String::from_iter(line.trim().chars().take(MAX_QUOTED_CHARACTERS));
        let refuse =
            |cause: &dyn std::fmt::Display| format!("Error: \"{}\" is {cause}.", Escaped(&quoted));
        if line.trim().eq_ignore_ascii_case("skip") {
            return Ok(Self::Skip);
        }
        Ok(match parse_request(line).map_err(|error| refuse(&error))? {
            None => Self::Nothing,
            Some(Request::Table(Command::Play(cell))) => Self::Play(cell),
            Some(Request::Hint) => Self::Hint,
            Some(Request::Why(None)) => Self::Solution,
            Some(Request::Board(None)) => Self::Board,
            Some(Request::Help) => Self::Help,
            Some(Request::Quit) => Self::Quit,
            Some(_) => return Err(refuse(&"not for puzzles; type a move, hint, why, skip or Q")),
        })
    }
}

/// What there is to show after an answer, in the order of these fields.
#[derive(Default)]
pub struct Reply {
    pub lines: Vec<(Style, String)>,
    /// The moves that the lines speak of, starting from the puzzle's position.
    pub moves: Vec<Cell>,
    pub shapes: Option<Shapes>,
    pub draws_board: bool,
    pub next: Next,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Next {
    /// The puzzle goes on.
    #[default]
    Ask,
    /// It has been solved. Say so, and go on to another.
    Solved,
    Skip,
    Quit,
}

impl Reply {
    fn of(style: Style, line: String) -> Self {
        Self { lines: vec![(style, line)], ..Self::default() }
    }

    fn then(next: Next) -> Self {
        Self { next, ..Self::default() }
    }
}

pub struct Practice {
    source: Source,
    memory: Vec<u64>,
    current: Option<Current>,
    tried: u32,
    solved: u32,
}

/// The puzzle that is being solved.
struct Current {
    /// As it was set.
    first: Puzzle,
    puzzle: Puzzle,
    origin: Origin,
    /// How many hints there have been for this move, and whether there was any before it.
    hints: u8,
    has_had_hint: bool,
    /// Whether its result has been counted. That happens at the first failure.
    is_counted: bool,
}

impl Practice {
    pub fn new(store: Store, config: Config) -> Self {
        let source = Source::new(store, config);
        Self { source, memory: vec![0; Search::AMPLE_WORDS], current: None, tried: 0, solved: 0 }
    }

    /// Sets the next puzzle. An error is a sentence without its full stop.
    pub fn next_puzzle(&mut self) -> Result<Reply, String> {
        let (puzzle, origin) = self.source.next(&mut engine(&mut self.memory))?;
        let mut reply = Reply { draws_board: true, ..Reply::default() };
        if let Origin::Own(_) = origin {
            let number = puzzle.game.move_count() + 1;
            let tip = format!("Tip: this is move {number} of a game that you reviewed.");
            reply.lines.push((Style::Note, tip));
        }
        let first = puzzle.clone();
        self.current = Some(Current {
            first,
            puzzle,
            origin,
            hints: 0,
            has_had_hint: false,
            is_counted: false,
        });
        Ok(self.with_warnings(reply))
    }

    /// The puzzle as it stands.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.current.as_ref().map(|current| &current.puzzle)
    }

    pub fn answer(&mut self, answer: Answer) -> Reply {
        let Some(current) = &mut self.current else { return Reply::then(Next::Quit) };
        let engine = &mut engine(&mut self.memory);
        let (reply, grade) = match answer {
            Answer::Play(cell) => current.play(cell, engine),
            Answer::Hint => (current.hint(engine).unwrap_or_default(), None),
            Answer::Solution => (current.solution(engine).unwrap_or_default(), Some(Grade::Failed)),
            Answer::Skip => (Reply::then(Next::Skip), Some(Grade::Skipped)),
            Answer::Board => (Reply { draws_board: true, ..Reply::default() }, None),
            Answer::Help => {
                let lines = [explain(&current.puzzle)].into_iter().chain(HELP.map(String::from));
                (
                    Reply {
                        lines: lines.map(|it| (Style::Plain, it)).collect(),
                        ..Reply::default()
                    },
                    None,
                )
            }
            Answer::Quit => (Reply::then(Next::Quit), None),
            Answer::Nothing => (Reply::default(), None),
        };
        if let Some(grade) = grade.filter(|_| !mem::replace(&mut current.is_counted, true)) {
            self.source.record(&current.first, &current.origin, grade);
            self.tried += 1;
        }
        self.solved += u32::from(reply.next == Next::Solved);
        self.with_warnings(reply)
    }

    /// How many puzzles have been solved in this run, at any attempt, and how many have been tried.
    pub const fn score(&self) -> (u32, u32) {
        (self.solved, self.tried)
    }

    /// Such as `You solved 3 of 5 puzzles.`
    pub fn summary(&self) -> String {
        let plural = if self.tried == 1 { "" } else { "s" };
        format!("You solved {} of {} puzzle{plural}.", self.solved, self.tried)
    }

    fn with_warnings(&mut self, mut reply: Reply) -> Reply {
        let tips = self.source.warnings.drain(..).map(|it| (Style::Note, format!("Tip: {it}.")));
        reply.lines.splice(..0, tips);
        reply
    }
}

impl Current {
    fn play(&mut self, cell: Cell, engine: &mut Engine<'_>) -> (Reply, Option<Grade>) {
        let other = opponent(&self.puzzle.game);
        match self.puzzle.attempt(cell, engine) {
            Err(cause) => (Reply::of(Style::Error, invalid_position(cell, cause)), None),
            Ok(Attempt::Wrong { why, reply }) => {
                let moves = [cell].into_iter().chain(reply).collect();
                let reply = Reply::of(Style::Plain, format!("Not that: {why}"));
                (Reply { moves, ..reply }, Some(Grade::Failed))
            }
            Ok(Attempt::Correct { reply: toughest, is_solved }) => {
                self.hints = 0;
                let mut reply =
                    Reply { draws_board: true, ..Reply::of(Style::Status, "Correct.".into()) };
                reply
                    .lines
                    .extend(toughest.map(|it| (Style::Plain, format!("{other} plays {it}."))));
                reply.next = if is_solved { Next::Solved } else { Next::Ask };
                let grade = if self.has_had_hint { Grade::SolvedWithHint } else { Grade::Solved };
                (reply, is_solved.then_some(grade))
            }
        }
    }

    /// The first hint says what the move does, and the next says where to look.
    fn hint(&mut self, engine: &mut Engine<'_>) -> Option<Reply> {
        let cell = self.puzzle.right_move(engine)?;
        let reason = coach(engine).reason(&self.puzzle.game, cell)?.without_cells();
        (self.hints, self.has_had_hint) = (self.hints.saturating_add(1), true);
        let line = match reason.filter(|_| self.hints == 1 && self.puzzle.goal != Goal::Win(1)) {
            Some(reason) => format!("Look for a move that {reason}."),
            None => format!("Look in row {}.", cell.row),
        };
        Some(Reply::of(Style::Plain, line))
    }

    fn solution(&self, engine: &mut Engine<'_>) -> Option<Reply> {
        let moves = self.puzzle.solution(engine);
        let (&cell, later) = moves.split_first()?;
        let reason = coach(engine).reason(&self.puzzle.game, cell)?;
        let mut reply = Reply::of(Style::Plain, format!("Try {cell}: it {reason}."));
        if !later.is_empty() {
            let cells = Vec::from_iter(moves.iter().map(Cell::to_string));
            reply.lines.push((Style::Plain, format!("Line: {}.", cells.join(", "))));
        }
        Some(Reply { moves, shapes: Some(reason.shapes()), ..reply })
    }
}

/// What the puzzle asks for, in a line that a beginner can follow.
pub fn explain(puzzle: &Puzzle) -> String {
    let (player, other) = (puzzle.game.turn(), opponent(&puzzle.game));
    match puzzle.goal {
        Goal::Win(1) => format!("Find the move that completes a line for {player}."),
        Goal::Win(moves) => {
            format!("Win in {moves} moves. Each must make a threat that {other} has to answer.")
        }
        Goal::Survive => format!("{other} threatens to win. Find a move that stops that."),
        Goal::Improve => "Find the best move, or one that is nearly as good.".into(),
    }
}

fn engine(memory: &mut [u64]) -> Engine<'_> {
    Engine::new(memory).expect("the desktop's memory is ample")
}

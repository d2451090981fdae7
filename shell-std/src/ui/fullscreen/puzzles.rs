//! Puzzles, in full screen.

use std::borrow::Cow;
use std::mem;

use ratatui::layout::{Position, Rect, Size};
use tictactoe_core::Style;

use super::actions::{Action, Shortcut};
use super::legend::{self, LegendEntry, button, note, shortcut};
use super::message::Message;
use super::output::SHORT_MOVE_PROMPT;
use super::panel::row_start;
use super::scene::Scene;
use super::text::StyledLine;
use super::view::{Phase, View};
use super::viewport::BoardStyle;
use crate::practice::{Answer, Next, Practice, Reply, explain};
use crate::screen::MAX_LINE_BYTES;
use crate::ui::palette::player_style;

// F6 swaps sides in a game, and F7 reviews it. In a puzzle they do these instead.
const SKIP: Shortcut = Shortcut::Swap;
const SOLUTION: Shortcut = Shortcut::Review;

/// How the player leaves the puzzles.
pub enum Leaving {
    /// To the home screen, with these words.
    Home(String),
    Quit,
}

pub struct PuzzleScreen {
    pub view: View,
    pub practice: Practice,
    next: Next,
}

impl PuzzleScreen {
    pub fn new(practice: Practice, style: BoardStyle) -> Self {
        Self { view: View::new(style), practice, next: Next::Skip }
    }

    /// Whether the next thing to do is [`Self::set_puzzle`], which may take a moment.
    pub fn needs_puzzle(&self) -> bool {
        self.next == Next::Skip
    }

    pub fn set_puzzle(&mut self) -> Option<Leaving> {
        match self.practice.next_puzzle() {
            Ok(reply) => self.show(reply),
            Err(cause) => return Some(Leaving::Home(format!("Error: {cause}."))),
        }
        let puzzle = self.practice.puzzle()?;
        self.view.output.add_message(Style::Note, &explain(puzzle));
        None
    }

    pub fn arrange(&mut self, screen: Size) {
        self.view.screen = screen;
        self.view.lay_out(self.practice.puzzle().map(|puzzle| &puzzle.game));
    }

    pub fn scene(&self) -> Scene<'_> {
        let puzzle = self.practice.puzzle();
        let (phase, status) = match (self.next, puzzle) {
            (Next::Ask, Some(puzzle)) => {
                let style = player_style(puzzle.game.turn());
                (Phase::Playing, StyledLine::default().with(style, puzzle.to_string()))
            }
            (Next::Solved, _) => (Phase::Over, StyledLine::new(Style::Status, "Solved.")),
            _ => (Phase::Thinking, StyledLine::new(Style::Status, "Making a puzzle...")),
        };
        let (solved, tried) = self.practice.score();
        let panel = [
            row_start(false).with(anstyle::Style::new().bold(), "Practice"),
            row_start(false).with(anstyle::Style::new(), format!("Solved {solved} of {tried}")),
        ];
        let position = puzzle.map(|puzzle| Cow::Borrowed(&puzzle.game));
        Scene { phase, position, panel: panel.into(), status, request: None, legend: self.legend() }
    }

    pub fn act(&mut self, action: Action) -> Option<Leaving> {
        let typed = &mut self.view.typed;
        let answer = match action {
            Action::Key('\t') if typed.is_empty() => {
                return self.act(Action::Shortcut(Shortcut::SwitchFormat));
            }
            Action::Key(key) | Action::Pasted(key) if typed.len() < MAX_LINE_BYTES => {
                typed.push(key);
                return None;
            }
            Action::Erase => return typed.pop().and(None),
            Action::ClearLine | Action::Escape if !typed.is_empty() => {
                typed.clear();
                return None;
            }
            Action::Enter | Action::EndLine if typed.trim().eq_ignore_ascii_case("menu") => {
                return self.go_home();
            }
            Action::Enter | Action::EndLine if !typed.is_empty() => {
                Answer::parse(&self.view.output.notation.translate(&mem::take(typed)))
            }
            Action::Enter | Action::Escape if self.view.board_area().is_none() => {
                Ok(Answer::Nothing)
            }
            Action::Enter => Ok(Answer::Play(self.view.viewport.cursor())),
            Action::Escape => return self.go_home(),
            Action::EndInput => Ok(Answer::Quit),
            Action::Click(position) => return self.click(position),
            Action::Hover(position) => {
                self.view.viewport.point_at(self.view.cell_at(position)?);
                return None;
            }
            Action::Move(movement) => {
                self.view.move_by(movement);
                return None;
            }
            Action::Shortcut(Shortcut::SwitchFormat) => {
                self.view.viewport.switch_format();
                return None;
            }
            Action::Shortcut(Shortcut::Help) => Ok(Answer::Help),
            Action::Shortcut(Shortcut::Hint) => Ok(Answer::Hint),
            Action::Shortcut(SOLUTION) => Ok(Answer::Solution),
            Action::Shortcut(SKIP) => Ok(Answer::Skip),
            _ => return None,
        };
        self.answer(answer)
    }

    fn click(&mut self, position: Position) -> Option<Leaving> {
        if let Some((_, entry)) = self.legend().iter().find(|(area, _)| area.contains(position)) {
            return self.act(entry.action?);
        }
        let cell = self.view.cell_at(position)?;
        self.view.viewport.point_at(cell);
        self.answer(Ok(Answer::Play(cell)))
    }

    /// The solved position stays on the screen until the next answer of any kind.
    fn answer(&mut self, answer: Result<Answer, String>) -> Option<Leaving> {
        match answer {
            Ok(Answer::Quit) => return Some(Leaving::Quit),
            _ if self.next == Next::Solved => {
                self.show(Reply { next: Next::Skip, ..Reply::default() })
            }
            Ok(answer) => {
                let reply = self.practice.answer(answer);
                self.show(reply);
            }
            Err(error) => {
                self.show(Reply { lines: vec![(Style::Error, error)], ..Reply::default() })
            }
        }
        None
    }

    fn show(&mut self, reply: Reply) {
        let output = &mut self.view.output;
        output.clear_messages();
        self.practice.puzzle().inspect(|it| output.set_board_size(it.game.rules().size()));
        for (style, line) in &reply.lines {
            // An error may quote what was typed.
            if line.starts_with("Error: ") {
                output.add_message(*style, line)
            } else {
                output.add_with_cells(*style, line)
            }
        }
        let last_move = self.practice.puzzle().and_then(|puzzle| puzzle.game.last_move());
        output.focus = reply.moves.first().copied().or(last_move.filter(|_| reply.draws_board));
        (output.suggested_line, output.shapes, self.next) = (reply.moves, reply.shapes, reply.next);
        let question = if self.next == Next::Solved {
            "Enter sets the next puzzle:"
        } else {
            SHORT_MOVE_PROMPT
        };
        output.question = Some(Message::new(Style::Question, question));
    }

    fn go_home(&self) -> Option<Leaving> {
        let has_tried = self.practice.score().1 > 0;
        Some(Leaving::Home(if has_tried { self.practice.summary() } else { String::new() }))
    }

    fn legend(&self) -> Vec<(Rect, LegendEntry)> {
        let is_asking = self.next == Next::Ask;
        let entries = vec![
            (self.next == Next::Solved, button("Enter", "next puzzle", Action::Enter)),
            (is_asking, shortcut("F2", "hint", Shortcut::Hint)),
            (is_asking, shortcut("F7", "solution", SOLUTION)),
            (is_asking, shortcut("F6", "skip", SKIP)),
            (true, button("Esc", "menu", Action::Escape)),
            (is_asking, note("Click or arrows+Enter", "to play")),
        ];
        legend::place(entries, self.view.layout.map(|layout| layout.legend).unwrap_or_default())
    }
}

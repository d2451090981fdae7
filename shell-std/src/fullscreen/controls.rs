//! Carries out what the players do. Whatever concerns the game becomes an answer to the
//! dialogue, just as if it had been typed.

use std::mem;

use ratatui::layout::Position;
use tictactoe_core::dialogue::{Input, Question, Status};
use tictactoe_core::{Cell, Style};

use super::actions::{Action, Motion, Shortcut};
use super::legend;
use super::page::Message;
use super::view::{Phase, View};
use crate::driver::{Driver, MAX_LINE_BYTES, input_from};

/// An undo of more moves than this is summed up.
const MOVES_NAMED: usize = 4;

pub struct Controls<'a> {
    pub view: &'a mut View,
    pub driver: &'a mut Driver,
}

impl Controls<'_> {
    pub fn act(&mut self, action: Action) {
        let (phase, is_typing) =
            (self.view.phase(self.driver.dialogue()), !self.view.typed.is_empty());
        match (action, phase) {
            (Action::Key(key), _) => match Shortcut::for_key(key) {
                Some(shortcut) if !is_typing && self.is_about_game() => self.shortcut(shortcut),
                _ => return self.type_in(key),
            },
            (Action::Pasted(character), _) => return self.type_in(character),
            (Action::Erase, _) => drop(self.view.typed.pop()),
            (Action::Enter | Action::EndLine, _) if is_typing => {
                let line = mem::take(&mut self.view.typed);
                self.answer(input_from(line.as_bytes()));
            }
            (Action::Escape, Phase::LookingBack(_)) if !is_typing => {
                self.shortcut(Shortcut::ShowLatest)
            }
            (Action::Enter, Phase::LookingBack(_)) => self.shortcut(Shortcut::PlayOnFromHere),
            (Action::Enter, Phase::Playing) if !self.view.page.has_long_message() => {
                self.place(self.view.viewport.cursor());
            }
            (Action::Enter | Action::Escape, _) => {
                self.view.typed.clear();
                self.view.page.take_messages();
            }
            (Action::EndInput, _) if !is_typing => self.answer(Input::End),
            (Action::Click(position), _) => self.click(position, phase),
            // With no cursor to move, left and right go through time.
            (Action::Move(Motion::Cursor(0, right)), Phase::Over | Phase::LookingBack(_)) => {
                self.shortcut(if right < 0 { Shortcut::StepBack } else { Shortcut::StepForward });
            }
            (Action::Move(Motion::Cursor(down, 0)), Phase::Over | Phase::LookingBack(_)) => {
                self.view.shift(Motion::Scroll(down, 0));
            }
            (Action::Move(motion), _) => self.view.shift(motion),
            (Action::Shortcut(shortcut), _) => self.shortcut(shortcut),
            _ => {}
        }
        self.view.arrange(self.driver.dialogue());
    }

    /// One character past the limit is kept, so that the line is refused, not cut.
    fn type_in(&mut self, character: char) {
        if self.view.typed.len() <= MAX_LINE_BYTES {
            self.view.typed.push(character);
        }
    }

    fn click(&mut self, position: Position, phase: Phase) {
        let Some(layout) = self.view.layout else { return };
        let entries = legend::placed(self.view, self.driver, layout.legend);
        let entry = entries.iter().find(|(area, _)| area.contains(position));
        match (entry.and_then(|(_, entry)| entry.action), self.view.cell_at(position), phase) {
            (Some(action), ..) => self.act(action),
            (_, Some(cell), Phase::Playing) => self.place(cell),
            (_, Some(_), Phase::LookingBack(_)) => {
                self.view.page.take_messages();
                self.say(
                    Style::Note,
                    "This is an earlier position. Enter plays on from it.".into(),
                );
            }
            _ => {}
        }
    }

    fn shortcut(&mut self, shortcut: Shortcut) {
        let dialogue = self.driver.dialogue();
        let (is_over, earlier) =
            (dialogue.status() == Status::Asking(Question::Again), self.view.page.earlier);
        let latest = self.driver.move_count();
        let on_show = earlier.unwrap_or(latest);
        match shortcut {
            Shortcut::Help => self.command("?"),
            // Anywhere else, a command would be taken for a filename.
            _ if !self.is_about_game() => {}
            Shortcut::Hint => self.command("hint"),
            Shortcut::Undo => self.command("undo"),
            Shortcut::Redo => self.command("redo"),
            Shortcut::Review => self.command("review"),
            Shortcut::Rematch if is_over => self.command("rematch"),
            Shortcut::Swap if is_over => self.command("swap"),
            Shortcut::StepBack if on_show > 0 => self.show(on_show - 1),
            Shortcut::ShowFirst if on_show > 0 => self.show(0),
            Shortcut::StepForward if on_show < latest => self.show(on_show + 1),
            Shortcut::ShowLatest if on_show < latest => self.show(latest),
            Shortcut::PlayOnFromHere => self.command(&format!("undo to {on_show}")),
            Shortcut::SwitchFormat => self.view.viewport.format = self.view.viewport.format.other(),
            _ => {}
        }
    }

    /// A review stays on the screen, so that its moves can be looked up one by one.
    fn show(&mut self, moves: usize) {
        let review = (self.view.page.holds_review && self.view.stage().is_some())
            .then(|| self.view.page.take_messages());
        self.command(&format!("show {moves}"));
        if let Some(review) = review {
            (self.view.page.messages, self.view.page.holds_review) = (review, true);
        }
    }

    fn place(&mut self, cell: Cell) {
        self.view.viewport.point_at(cell);
        self.answer(Input::Move(cell));
    }

    fn command(&mut self, text: &str) {
        self.answer(Input::Line(text.as_bytes()));
    }

    fn answer(&mut self, input: Input<'_>) {
        // Only these can end the dialogue.
        if input == Input::End || self.driver.dialogue().status() != Status::Asking(Question::Move)
        {
            self.view.keep_picture(self.driver.dialogue());
        }
        let (page, moves_before) = (&mut self.view.page, self.driver.move_count());
        page.take_messages();
        page.earlier = None;
        self.driver.submit(input, page);

        let moves = self.driver.move_count();
        page.earlier.take_if(|earlier| *earlier == moves);
        page.holds_review = self.driver.review_progress().is_some();
        if let Some(text) = self.taken_back(moves_before.saturating_sub(moves)) {
            self.say(Style::Plain, text);
        }
    }

    /// Names the `count` moves that the game has lost, if they were undone. The line-by-line
    /// dialogue has no need to: there the board before is still in sight.
    fn taken_back(&self, count: usize) -> Option<String> {
        let dialogue = self.driver.dialogue();
        let game = dialogue.game()?;
        let players = game.rules().players();
        let moves = dialogue.undone().zip(game.move_count()..).take(count.min(MOVES_NAMED));
        let names: Vec<_> =
            moves.map(|(cell, index)| format!("{} {cell}", players.mover(index))).collect();
        let (last, others) = names.split_last()?;
        Some(match count {
            1 => format!("Took back {last}."),
            ..=MOVES_NAMED => format!("Took back {} and {last}.", others.join(", ")),
            _ => format!("Took back {count} moves, from {} on.", names[0]),
        })
    }

    fn say(&mut self, style: Style, text: String) {
        self.view.page.messages.push(Message { style, text });
    }

    fn is_about_game(&self) -> bool {
        matches!(self.driver.dialogue().status(), Status::Asking(Question::Move | Question::Again))
    }
}

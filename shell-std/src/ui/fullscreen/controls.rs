//! Carries out what the players do. Whatever concerns the game becomes a request to the dialogue.

use std::mem;

use ratatui::layout::Position;
use tictactoe_core::dialogue::{Input, Question, Request, Status};
use tictactoe_core::table::{Command, Name};
use tictactoe_core::{Cell, Player, Style};

use super::actions::{Action, Motion, Shortcut};
use super::events::MAX_PASTE_MIB;
use super::legend;
use super::view::{Phase, View};
use crate::screen::MAX_LINE_BYTES;
use crate::session::{Session, input_from};

/// What the board, the status, the question, the input and the legend need beside a review.
const LINES_BESIDE_REVIEW: u16 = 18;

pub struct Controls<'a> {
    pub view: &'a mut View,
    pub session: &'a mut Session,
}

impl Controls<'_> {
    pub fn act(&mut self, action: Action) {
        let phase = self.view.phase(self.session.dialogue());
        let is_typing = !self.view.typed.is_empty() || self.view.naming.is_some();
        match (action, phase) {
            (Action::Key(key), _) => match Shortcut::for_key(key) {
                Some(shortcut) if !is_typing && self.is_about_game() => self.shortcut(shortcut),
                _ => return self.type_in(key),
            },
            (Action::Pasted(character), _) => return self.type_in(character),
            (Action::OverlongPaste, _) => {
                let error = format!("Error: a paste may have {MAX_PASTE_MIB} MiB at most.");
                self.view.page.clear_messages();
                self.view.page.say(Style::Error, error);
            }
            (Action::Erase, _) => drop(self.view.typed.pop()),
            (Action::Enter | Action::EndLine, _) if is_typing => {
                let line = mem::take(&mut self.view.typed);
                match self.view.naming.take() {
                    Some(player) => self.name(player, &line),
                    None => self.answer(input_from(line.as_bytes())),
                }
            }
            (Action::Escape, Phase::LookingBack(_)) if !is_typing => {
                self.shortcut(Shortcut::ShowLatest)
            }
            (Action::Enter, Phase::LookingBack(_)) => self.shortcut(Shortcut::PlayOnFromHere),
            (Action::Enter, Phase::Playing) if !self.view.page.has_long_message() => {
                self.place(self.view.viewport.cursor());
            }
            (Action::Enter | Action::Escape, _) => {
                self.view.naming = None;
                self.view.typed.clear();
                self.view.page.clear_messages();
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
        self.view.arrange(self.session.dialogue());
    }

    /// One character past the limit is kept, so that the line is refused, not cut.
    fn type_in(&mut self, character: char) {
        if self.view.typed.len() <= MAX_LINE_BYTES {
            self.view.typed.push(character);
        }
    }

    fn click(&mut self, position: Position, phase: Phase) {
        let Some(layout) = self.view.layout else { return };
        let entries = legend::placed(self.view, self.session, layout.legend);
        let entry = entries.iter().find(|(area, _)| area.contains(position));
        let shortcut =
            || self.view.shortcut_at(position, self.session.dialogue()).map(Action::Shortcut);
        let action = entry.and_then(|(_, entry)| entry.action).or_else(shortcut);
        match (action, self.view.cell_at(position), phase) {
            (Some(action), ..) => self.act(action),
            (_, Some(cell), Phase::Playing) => self.place(cell),
            (_, Some(_), Phase::LookingBack(_)) => {
                self.view.page.clear_messages();
                self.view.page.say(
                    Style::Note,
                    "This is an earlier position. Enter plays on from it.".into(),
                );
            }
            _ => {}
        }
    }

    fn shortcut(&mut self, shortcut: Shortcut) {
        let dialogue = self.session.dialogue();
        let (is_over, earlier) =
            (dialogue.status() == Status::Asking(Question::Again), self.view.page.earlier);
        let latest = self.session.move_count();
        let on_show = earlier.unwrap_or(latest);
        match shortcut {
            Shortcut::Help => self.request(Request::Help),
            Shortcut::Pick(index) if !self.is_about_game() => self.request(Request::Pick(index)),
            _ if !self.is_about_game() => {}
            Shortcut::Resign => self.command(Command::Resign),
            Shortcut::Tie => self.command(Command::Tie),
            Shortcut::Name(player) => self.ask_name(player),
            Shortcut::NameNext => {
                if let Some(game) = dialogue.game() {
                    let next = self.view.naming.map(|player| game.rules().players().after(player));
                    self.ask_name(next.unwrap_or(game.turn()));
                }
            }
            Shortcut::Show(moves) => self.show(moves),
            Shortcut::Hint if earlier.is_none() => self.request(Request::Hint),
            Shortcut::Hint | Shortcut::Why => self.request(Request::Why(None)),
            Shortcut::Chart => self.request(Request::Chart),
            Shortcut::Undo => self.command(Command::Undo),
            Shortcut::Redo => self.command(Command::Redo),
            Shortcut::Review => self.request(Request::Review),
            Shortcut::Rematch if is_over => self.command(Command::Rematch),
            Shortcut::Swap if is_over => self.command(Command::Swap),
            Shortcut::StepBack if on_show > 0 => self.show(on_show - 1),
            Shortcut::ShowFirst if on_show > 0 => self.show(0),
            Shortcut::StepForward if on_show < latest => self.show(on_show + 1),
            Shortcut::ShowLatest if on_show < latest => self.show(latest),
            Shortcut::PlayOnFromHere => self.command(Command::UndoTo(on_show)),
            Shortcut::SwitchFormat => self.view.viewport.format = self.view.viewport.format.other(),
            _ => {}
        }
    }

    fn show(&mut self, moves: usize) {
        self.request(Request::Show(moves));
    }

    fn ask_name(&mut self, player: Player) {
        let name = self.session.dialogue().table().and_then(|table| table.name(player));
        (self.view.naming, self.view.typed) =
            (Some(player), name.map(Name::to_string).unwrap_or_default());
    }

    /// An empty line takes the name away.
    fn name(&mut self, player: Player, text: &str) {
        match (!text.trim().is_empty()).then(|| text.parse()).transpose() {
            Ok(name) => self.command(Command::Name(player, name)),
            Err(error) => {
                self.view.page.clear_messages();
                self.view.page.say(Style::Error, format!("Error: that is {error}."));
                (self.view.naming, self.view.typed) = (Some(player), text.into());
            }
        }
    }

    fn place(&mut self, cell: Cell) {
        self.view.viewport.point_at(cell);
        self.command(Command::Play(cell));
    }

    fn command(&mut self, command: Command) {
        self.request(Request::Table(command));
    }

    fn request(&mut self, request: Request<'_>) {
        self.answer(Input::Request(request));
    }

    fn answer(&mut self, input: Input<'_>) {
        // Only these can end the dialogue.
        if input == Input::End || self.session.status().question() != Some(Question::Move) {
            self.view.keep_picture(self.session.dialogue());
        }
        if self.view.naming.take().is_some() {
            self.view.typed.clear();
        }
        let page = &mut self.view.page;
        let (review, earlier) = (mem::take(&mut page.review), page.earlier.take());
        page.clear_messages();
        self.session.set_position_shown(earlier);
        self.session.submit(input, page);
        if self.session.dialogue().is_coaching() && self.session.review_progress().is_none() {
            page.earlier = earlier;
        }
        let is_look = page.earlier.is_some();
        page.earlier.take_if(|earlier| *earlier == self.session.move_count());
        // A review or a chart stays on the screen, so that its moves can be looked up one by one.
        if is_look {
            page.restore_review(
                review,
                self.view.screen.height.saturating_sub(LINES_BESIDE_REVIEW).max(1).into(),
            );
        }
    }

    fn is_about_game(&self) -> bool {
        self.session.status().question().is_some_and(Question::takes_commands)
    }
}

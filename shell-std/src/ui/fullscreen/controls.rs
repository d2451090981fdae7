//! Carries out what the players do. Whatever concerns the game becomes a request to the dialogue.

use std::mem;

use ratatui::layout::Position;
use tictactoe_core::dialogue::{Input, Question, Request};
use tictactoe_core::shell_support::parse_request;
use tictactoe_core::table::Command;
use tictactoe_core::{Cell, Level, Player, Style};

use super::actions::{Action, Movement, Shortcut};
use super::legend;
use super::queue::MAX_PASTE_MIB;
use super::study::Study;
use super::trial::Trial;
use super::view::{Phase, View};
use crate::screen::MAX_LINE_BYTES;
use crate::session::{Session, input_from};
use crate::ui::asks_for_menu;

pub struct Controls<'a> {
    pub view: &'a mut View,
    pub session: &'a mut Session,
    /// What the action has asked of the full screen itself.
    pub request: Option<ScreenRequest>,
}

pub enum ScreenRequest {
    Menu,
    /// Put this text on the clipboard.
    Copy(String),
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
            (Action::PasteTooLong, _) => {
                let error = format!("Error: a paste may have {MAX_PASTE_MIB} MiB at most.");
                self.view.output.clear_messages();
                self.view.output.add_message(Style::Error, &error);
            }
            (Action::Erase, _) => drop(self.view.typed.pop()),
            (Action::Enter | Action::EndLine, _) if is_typing => {
                let mut line = mem::take(&mut self.view.typed);
                if self.view.naming.is_none() && self.is_about_game() {
                    line = self.view.output.notation.translate(&line);
                }
                match self.view.naming.take() {
                    Some(player) => self.set_name(player, &line),
                    None if asks_for_menu(Input::Line(line.as_bytes()), self.session.status()) => {
                        self.shortcut(Shortcut::Menu);
                    }
                    None => match (parse_request(&line), phase) {
                        (Ok(Some(request)), Phase::LookingBack(_) | Phase::Trying) => {
                            self.request(request);
                        }
                        _ => self.submit(input_from(line.as_bytes())),
                    },
                }
            }
            (Action::Escape, Phase::Trying) if !is_typing => {
                self.view.trial = None;
                self.view.output.clear_messages();
            }
            (Action::Escape, Phase::LookingBack(_)) if !is_typing => {
                self.shortcut(Shortcut::ShowLatest)
            }
            (Action::Escape, _) if phase != Phase::Reading && self.view.is_clear() => {
                self.shortcut(Shortcut::Menu)
            }
            (Action::Enter, Phase::LookingBack(_)) => self.shortcut(Shortcut::Try),
            (Action::Enter, Phase::Trying) => self.place(self.view.viewport.cursor()),
            (Action::Enter, Phase::Playing) if !self.view.output.has_long_message() => {
                self.place(self.view.viewport.cursor());
            }
            (Action::Enter | Action::Escape | Action::ClearLine, _) => {
                if action == Action::Escape && !is_typing && !self.view.output.has_long_message() {
                    self.view.output.study = None;
                }
                self.view.naming = None;
                self.view.typed.clear();
                self.view.output.clear_messages();
            }
            (Action::EndInput, _) if !is_typing => self.submit(Input::End),
            (Action::Click(position), _) => self.click(position, phase),
            (Action::Hover(position), Phase::Playing | Phase::Trying) => {
                if let Some(cell) = self.view.cell_at(position) {
                    self.view.viewport.point_at(cell);
                }
            }
            // There is no cursor here, so left and right step through the moves.
            (Action::Move(Movement::Cursor(0, right)), Phase::Over | Phase::LookingBack(_)) => {
                self.shortcut(if right < 0 { Shortcut::StepBack } else { Shortcut::StepForward });
            }
            (Action::Move(Movement::Cursor(down, 0)), Phase::Over | Phase::LookingBack(_)) => {
                self.view.move_by(Movement::Scroll(down, 0));
            }
            (Action::Move(movement), _) => self.view.move_by(movement),
            (Action::Shortcut(shortcut), _) => self.shortcut(shortcut),
            _ => {}
        }
        self.view.arrange(self.session);
    }

    /// One character past the limit is kept, so that the line is refused, not cut.
    fn type_in(&mut self, character: char) {
        if self.view.typed.len() <= MAX_LINE_BYTES {
            self.view.typed.push(character);
        }
    }

    fn click(&mut self, position: Position, phase: Phase) {
        let Some(layout) = self.view.layout else { return };
        if let Some([_, line]) =
            self.view.invitation.as_ref().filter(|_| layout.invitation.contains(position))
        {
            self.request = Some(ScreenRequest::Copy(line.clone()));
            let note = "Copied, if this terminal allows it. If not, hold Shift and select it.";
            self.view.output.clear_messages();
            return self.view.output.add_message(Style::Note, note);
        }
        let entries = legend::arrange(self.view, self.session);
        let entry = entries.iter().find(|(area, _)| area.contains(position));
        let shortcut = || self.view.shortcut_at(position, self.session).map(Action::Shortcut);
        let action = entry.and_then(|(_, entry)| entry.action).or_else(shortcut);
        match (action, self.view.cell_at(position), phase) {
            (Some(action), ..) => self.act(action),
            (_, Some(cell), Phase::Playing | Phase::LookingBack(_) | Phase::Trying) => {
                self.place(cell);
            }
            _ => {}
        }
    }

    fn shortcut(&mut self, shortcut: Shortcut) {
        let dialogue = self.session.dialogue();
        let (is_over, earlier) = (
            dialogue.status().question() == Some(Question::Again),
            self.view.output.earlier_position,
        );
        let request = self.session.company().and_then(|company| company.request.as_ref());
        let latest = self.session.move_count();
        let moves_shown = earlier.unwrap_or(latest);
        match shortcut {
            Shortcut::Menu => self.request = Some(ScreenRequest::Menu),
            Shortcut::Help => self.request(Request::Help),
            Shortcut::Pick(index) if !self.is_about_game() => self.request(Request::Pick(index)),
            _ if !self.is_about_game() => {}
            Shortcut::Agree if let Some(answer) = request.and_then(|it| it.answer.clone()) => {
                self.submit(Input::Line(answer.as_bytes()));
            }
            Shortcut::Decline if request.is_some() && !dialogue.is_watching() => {
                self.submit(Input::Line(b"no"));
            }
            Shortcut::Talk if self.session.is_online() => self.submit(Input::Line(b"talk")),
            Shortcut::Name(_) | Shortcut::NameNext if dialogue.is_watching() => {}
            Shortcut::Resign => self.command(Command::Resign),
            Shortcut::Choose(choice) => self.command(Command::Choose(choice)),
            Shortcut::Tie => self.command(Command::Tie),
            Shortcut::Name(player) => self.ask_name(player),
            Shortcut::NameNext => {
                if let Some(game) = dialogue.game() {
                    let next = self.view.naming.map(|player| game.rules().players().after(player));
                    self.ask_name(next.unwrap_or(game.turn()));
                }
            }
            Shortcut::Show(moves) => self.show(moves),
            Shortcut::Hint if earlier.is_none() && self.view.trial.is_none() => {
                self.request(Request::Hint)
            }
            Shortcut::Hint | Shortcut::Why => self.request(Request::Why(None)),
            Shortcut::Chart => self.request(Request::Chart),
            Shortcut::Undo if earlier.is_some() && self.view.trial.is_none() => {
                self.command(Command::UndoTo(moves_shown));
            }
            Shortcut::Undo => self.command(Command::Undo),
            Shortcut::Redo => self.command(Command::Redo),
            Shortcut::Review => match self.next_mistake() {
                Some(index) => self.retry(index),
                None => self.request(Request::Review),
            },
            Shortcut::Retry(index) => self.retry(index),
            Shortcut::Rematch if is_over => self.command(Command::Rematch),
            Shortcut::Swap if is_over => self.command(Command::Swap),
            Shortcut::StepBack if moves_shown > 0 => self.show(moves_shown - 1),
            Shortcut::ShowFirst if moves_shown > 0 => self.show(0),
            Shortcut::StepForward if moves_shown < latest => self.show(moves_shown + 1),
            Shortcut::ShowLatest if moves_shown < latest => self.show(latest),
            Shortcut::Try if self.view.trial.is_none() => {
                self.view.trial = dialogue.game().map(|game| Trial::new(game, moves_shown));
                self.view.output.clear_messages();
            }
            Shortcut::SwitchFormat => self.view.viewport.switch_format(),
            Shortcut::NextLevel if let Some(level) = self.view.next_level => {
                let mut result = Ok(());
                match level {
                    Level::Auto(Some(strength)) => {
                        result = self.session.set_auto_strength(strength)
                    }
                    _ => self.command(Command::Level(level)),
                }
                self.command(Command::Rematch);
                if let Err(cause) = result {
                    self.view.output.add_message(Style::Error, &format!("Error: {cause}."));
                }
            }
            _ => {}
        }
    }

    fn show(&mut self, moves: usize) {
        self.request(Request::Show(moves));
    }

    /// The index of the review's next mistake, going round. The players' own come before any others.
    fn next_mistake(&self) -> Option<usize> {
        let (dialogue, view) = (self.session.dialogue(), &*self.view);
        let players = dialogue.game()?.rules().players();
        let first =
            view.output.earlier_position.map_or(0, |it| it + usize::from(view.trial.is_some()));
        let indices = view.study()?.mistakes().iter().map(|&(index, _)| index);
        indices.min_by_key(|&index| (!dialogue.is_own_seat(players.mover(index)), index < first))
    }

    /// Shows the board before the mistake at `index`, for the players to find a better move.
    fn retry(&mut self, index: usize) {
        self.show(index);
        let View { output, trial, .. } = &mut *self.view;
        let mistakes = output.study.as_ref().map(Study::mistakes).unwrap_or_default();
        if let Some(&(_, fault)) = mistakes.iter().find(|&&(other, _)| other == index)
            && let Some(game) = self.session.dialogue().game()
        {
            *trial = Trial::of_mistake(game, index, fault, output);
        }
    }

    fn ask_name(&mut self, player: Player) {
        let name = self.session.dialogue().table().and_then(|table| table.name(player));
        (self.view.naming, self.view.typed) = (Some(player), name.unwrap_or_default().into());
    }

    /// Sets the name of `player`. Empty text removes it.
    fn set_name(&mut self, player: Player, text: &str) {
        match (!text.trim().is_empty()).then(|| text.parse()).transpose() {
            Ok(name) => self.command(Command::Name(player, name)),
            Err(error) => {
                self.view.output.clear_messages();
                self.view.output.add_message(Style::Error, &format!("Error: that is {error}."));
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

    /// A move on an earlier position starts a trial line. While there is one, it takes the requests that
    /// are about a position, and any other request ends it.
    fn request(&mut self, request: Request<'_>) {
        if let Request::Table(Command::Play(_)) = request
            && self.view.output.earlier_position.is_some()
        {
            self.shortcut(Shortcut::Try);
        }
        let View { trial: Some(trial), output, .. } = &mut *self.view else {
            return self.submit(Input::Request(request));
        };
        output.clear_messages();
        match (request, self.session.coach()) {
            (Request::Table(Command::Play(cell)), coach) => trial.play(cell, coach, output),
            (Request::Table(Command::Undo), _) if trial.has_moves() => _ = trial.game.undo(),
            (Request::Table(Command::Undo), _) => {}
            (Request::Hint | Request::Why(None), Some(coach)) => trial.advise(coach, output),
            (Request::Judge(cell), Some(coach)) => trial.judge(cell, coach, output),
            _ => self.submit(Input::Request(request)),
        }
    }

    fn submit(&mut self, input: Input<'_>) {
        // This input may end the dialogue, which then has no game left to draw.
        if input == Input::End || self.session.status().question() != Some(Question::Move) {
            self.view.remember_board(self.session.dialogue());
        }
        if self.view.naming.take().is_some() {
            self.view.typed.clear();
        }
        let View { output, trial, .. } = &mut *self.view;
        let earlier = output.earlier_position.take();
        output.clear_messages();
        self.session.set_position_shown(earlier);
        self.session.submit(input, output);
        // The position stays on the screen while the coach thinks, and after a slip of the keys.
        let is_refused = output.is_error();
        if self.session.dialogue().is_coaching() || is_refused {
            output.earlier_position = earlier;
        }
        if self.session.review_progress().is_some() {
            output.study = None;
        }
        trial.take_if(|_| !is_refused);
        output.earlier_position.take_if(|earlier| *earlier == self.session.move_count());
    }

    fn is_about_game(&self) -> bool {
        self.session.status().question().is_some_and(Question::takes_commands)
    }
}

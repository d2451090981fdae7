//! The home screen, and the pages that it leads to. This file turns keys and clicks into changes.

mod buttons;
mod form;
mod games;
mod launch;
mod render;
mod render_games;
mod rows;
mod settings;
mod state;

use std::mem;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};
use tictactoe_core::Dense;
use tictactoe_core::table::Table;

use super::actions::{Action, Movement, Shortcut};
use super::theme::Theme;
use super::viewport::BoardStyle;
use crate::gomoku::import;
use crate::screen::MAX_LINE_BYTES;
use crate::store::Store;
pub use buttons::Choice;
use buttons::{Pressed, has_invitation};
use render::{Frame, Target};
use rows::{Button, Value, rows};
use settings::Settings;
use state::{MenuState, Page, TextField, Unfinished};

const END_OF_CODE: &str = "END TICTACTOE GAME-----";
/// How many rows Page Up and Page Down move.
const PAGE_ROWS: isize = 10;

pub struct Menu {
    state: MenuState,
    /// The settings as their file has them.
    saved: Settings,
    /// The keys that have come in a row outside a text field. They may be a number, or a paste that
    /// the terminal has not marked as one.
    keys: String,
}

impl Menu {
    /// Opens the home screen. A network game may be `in_play` behind it.
    pub fn new(store: &Store, in_play: Option<&Table<Dense>>) -> Self {
        let settings = store.read_toml::<Settings>();
        let mut state = MenuState::new(store.clone(), settings.clone().unwrap_or_default());
        state.notice = settings.err().map(|cause| format!("Error: {cause}."));
        state.unfinished = in_play.map(|table| (Unfinished::InPlay, table.clone()));
        state.find_unfinished();
        Self { saved: state.settings.clone(), state, keys: String::new() }
    }

    /// Says why the game that was in play, or that was chosen, has ended.
    pub fn report_ending(&mut self, words: String) {
        self.state.unfinished = None;
        self.state.find_unfinished();
        self.report(words);
    }

    /// How the settings want boards drawn.
    pub const fn board_style(&self) -> BoardStyle {
        let Settings { letters, numbers, .. } = self.state.settings;
        BoardStyle { wants_compact: None, has_letters: letters, has_numbers: numbers }
    }

    pub fn report(&mut self, words: String) {
        self.state.notice = Some(words).filter(|words| !words.is_empty());
    }

    /// Reads some more of the list of games, and returns whether there was any left.
    pub fn load_more(&mut self) -> bool {
        let is_loading = self.state.games.is_loading()
            && matches!(self.state.page, Page::Games | Page::Progress);
        if is_loading {
            self.state.games.load_more();
        }
        is_loading
    }

    /// The frame, and where typing would appear in it.
    pub fn render(&mut self, screen: Size, theme: Theme) -> (Buffer, Option<Position>) {
        if self.state.page == Page::Games {
            self.state.games.update_preview(&self.state.store);
        }
        let Frame { buffer, caret, .. } = self.frame(screen, theme);
        (buffer, caret)
    }

    pub fn act(&mut self, action: Action, screen: Size, theme: Theme) -> Option<Choice> {
        let pressed = match action {
            Action::Click(position) | Action::Hover(position) => {
                let target = self.frame(screen, theme).target_at(position)?;
                self.point_at(target, action == Action::Click(position))
            }
            action => self.take_key(action),
        };
        if !matches!(action, Action::Key(_) | Action::Erase | Action::Hover(_)) {
            self.save_settings();
        }
        self.finish(pressed)
    }

    /// A code, an invitation or a record of several lines opens at once. Other text goes into the selected field.
    pub fn paste(&mut self, text: &str) -> Option<Choice> {
        self.state.notice = None;
        let is_record =
            text.trim().contains(['\n', '\r']) && import::is_importable(text.as_bytes());
        let is_whole =
            has_invitation(text) || text.to_ascii_uppercase().contains(END_OF_CODE) || is_record;
        if !is_whole && (self.text_field().is_some() || self.state.page == Page::Games) {
            let line = text.trim().lines().next().unwrap_or_default();
            line.chars()
                .take(MAX_LINE_BYTES)
                .for_each(|character| self.edit(|text| text.push(character)));
            return None;
        }
        self.save_settings();
        let opened = self.state.open_text(text);
        self.finish(opened.map(|launch| Some(launch.into())))
    }

    fn finish(&mut self, pressed: Pressed) -> Option<Choice> {
        pressed.unwrap_or_else(|cause| {
            self.state.notice = Some(format!("Error: {cause}."));
            None
        })
    }

    fn frame(&self, screen: Size, theme: Theme) -> Frame {
        let mut frame = Frame::new(screen, theme);
        match self.state.page {
            Page::Games => render_games::list(&mut frame, &self.state),
            Page::Progress => render_games::progress(&mut frame, &self.state),
            _ => render::page(&mut frame, &self.state),
        }
        frame
    }

    fn point_at(&mut self, target: Target, is_click: bool) -> Pressed {
        if is_click {
            (self.state.notice, self.keys) = (None, String::new());
        }
        match target {
            Target::Row(index) | Target::Step(index, _) => self.state.selected = index,
            _ => {}
        }
        match target {
            _ if !is_click => {}
            // A click on a text field only selects it.
            Target::Row(_) if self.text_field().is_some() => {}
            Target::Row(index) => {
                return rows(&self.state)[index].button.map_or(Ok(None), |it| self.state.press(it));
            }
            Target::Step(_, by) => self.step(by),
            Target::Game(index) if index == self.state.games.selected => {
                return self.take_key(Action::Enter);
            }
            Target::Game(index) => self.state.games.selected = index,
            Target::Key(action) => return self.take_key(action),
        }
        Ok(None)
    }

    fn take_key(&mut self, action: Action) -> Pressed {
        let keys = mem::take(&mut self.keys);
        self.state.notice = None;
        let has_filter = !self.state.games.filter().is_empty();
        match (action, self.state.page) {
            (Action::Key('\t'), Page::Games) => {
                return self.state.press(Button::Open(Page::Progress));
            }
            (Action::Key('\t'), Page::Progress) => self.state.go_back(),
            (Action::Key('\t'), _) => self.select_by(1, true),
            (Action::Key(key), _) => return self.type_key(keys, key),
            // The end of a line in a paste, or Enter straight after another key.
            (Action::EndLine, _) if keys.contains("---") => self.keys = keys + "\n",
            (Action::Erase, _) => self.edit(|text| _ = text.pop()),
            (Action::ClearLine, _) => self.edit(String::clear),
            (Action::Escape, Page::Games) if has_filter => self.edit(String::clear),
            (Action::Escape, Page::Home) => self.state.selected = rows(&self.state).len() - 1,
            (Action::Escape, _) => self.state.go_back(),
            (Action::EndInput, _) => return Ok(Some(Choice::Quit)),
            (Action::Enter | Action::EndLine, Page::Games) => {
                return self.state.open_selected_game("");
            }
            (Action::Shortcut(Shortcut::Review), Page::Games) => {
                return self.state.open_selected_game("review");
            }
            (Action::Shortcut(Shortcut::Export), Page::Games) => {
                return self.state.press(Button::Open(Page::Export));
            }
            (Action::Delete, Page::Games) => return self.state.press(Button::Open(Page::Delete)),
            (Action::Enter | Action::EndLine, _) => {
                match rows(&self.state).get(self.state.selected).and_then(|row| row.button) {
                    Some(button) => return self.state.press(button),
                    None => self.select_by(1, true),
                }
            }
            (Action::Move(Movement::Cursor(0, right)), _) => self.step(right as isize),
            (Action::Move(Movement::Cursor(down, _)), _) => self.select_by(down as isize, true),
            (Action::Move(Movement::Scroll(down, _)), _) => self.select_by(down as isize, false),
            (Action::Move(Movement::Pages(0, end)), _) => {
                self.select_by(end as isize * (isize::MAX / 2), false)
            }
            (Action::Move(Movement::Pages(down, _)), _) => {
                self.select_by(down as isize * PAGE_ROWS, false)
            }
            _ => {}
        }
        Ok(None)
    }

    /// `keys` are those that came just before `key`.
    fn type_key(&mut self, mut keys: String, key: char) -> Pressed {
        if self.text_field().is_some() || self.state.page == Page::Games {
            self.edit(|text| text.push(key));
            return Ok(None);
        }
        keys.push(key);
        let last_word = keys.rsplit(char::is_whitespace).next().unwrap_or_default();
        if keys.ends_with(END_OF_CODE) || !keys.contains("---") && has_invitation(last_word) {
            return self.state.open_text(&keys).map(|launch| Some(launch.into()));
        }
        if let (Some(Value::Stepper(stepper)), Ok(number)) = (self.value(), keys.parse()) {
            self.state.set_number(stepper, number);
        }
        self.keys = keys;
        Ok(None)
    }

    /// Changes the selected text field, or the filter of the list of games.
    fn edit(&mut self, change: impl FnOnce(&mut String)) {
        let field = self.text_field();
        let mut text =
            field.map_or(self.state.games.filter(), |field| self.state.text(field)).to_owned();
        change(&mut text);
        text.retain(|character| !character.is_control());
        match field {
            _ if text.len() > MAX_LINE_BYTES => {}
            Some(field) => *self.state.text_mut(field) = text,
            None if self.state.page == Page::Games => self.state.games.set_filter(text),
            None => {}
        }
    }

    fn step(&mut self, by: isize) {
        if let Some(Value::Stepper(stepper)) = self.value() {
            self.state.step(stepper, by);
        }
    }

    fn select_by(&mut self, down: isize, wraps: bool) {
        let count = match self.state.page {
            Page::Games => return self.state.games.select_by(down),
            Page::Progress => render_games::progress_line_count(&self.state).max(1),
            _ => rows(&self.state).len(),
        } as isize;
        let index = self.state.selected as isize + down;
        let wraps = wraps && self.state.page != Page::Progress;
        self.state.selected =
            if wraps { index.rem_euclid(count) } else { index.clamp(0, count - 1) } as usize;
    }

    fn value(&self) -> Option<Value> {
        rows(&self.state).get(self.state.selected)?.value
    }

    fn text_field(&self) -> Option<TextField> {
        if let Some(Value::Text(field)) = self.value() { Some(field) } else { None }
    }

    /// A failure is reported, and the menu works on without the file.
    fn save_settings(&mut self) {
        if self.state.settings != self.saved {
            self.saved = self.state.settings.clone();
            if let Err(cause) = self.state.store.write_toml(&self.saved) {
                self.state.notice = Some(format!("Error: {cause}."));
            }
        }
    }
}

/// Has the home screen remember the name and the level of a game against the computer. An error is a
/// sentence without its full stop.
pub fn remember(store: &Store, table: &Table<Dense>) -> Result<(), String> {
    let before: Settings = store.read_toml()?;
    let mut settings = before.clone();
    settings.remember(table);
    if settings == before { Ok(()) } else { store.write_toml(&settings) }
}

//! Standard output, in large writes, with or without colour.

use std::io::{self, Write};
use std::mem;
use std::ops::ControlFlow;

use anstyle::Style as Look;
use crossterm::cursor::MoveToColumn;
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};
use tictactoe_core::{Output, Style};

use super::draft::Draft;
use crate::exit::Exit;
use crate::io_thread::IoThread;
use crate::screen::Screen;
use crate::ui::palette;

const BUFFER_BYTES: usize = 64 * 1024;

pub struct Printer {
    thread: IoThread,
    buffer: Vec<u8>,
    /// The look in force, or `None` without colour.
    look: Option<Look>,
    /// Once this is an error, nothing more is written.
    health: Result<(), Exit>,
    /// The latest line that asked something.
    question: String,
    is_at_line_start: bool,
    shows_passing: bool,
    draft: Draft,
}

impl Printer {
    pub fn new(thread: IoThread, color: bool) -> Self {
        Self {
            thread,
            buffer: Vec::new(),
            look: color.then(Look::new),
            health: Ok(()),
            question: String::new(),
            is_at_line_start: true,
            shows_passing: false,
            draft: Draft::default(),
        }
    }

    pub fn draft(&self) -> Draft {
        self.draft.clone()
    }

    pub fn question(&self) -> &str {
        &self.question
    }

    /// Shows `text` on a terminal's last line, where it is no part of the dialogue.
    pub fn show_passing(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
        self.shows_passing = true;
    }

    pub fn erase_passing(&mut self) {
        if mem::take(&mut self.shows_passing) {
            let _ = queue!(self.buffer, MoveToColumn(0), Clear(ClearType::CurrentLine));
        }
    }

    pub fn check(&self) -> Result<(), Exit> {
        self.health.clone()
    }

    pub fn flush(&mut self) -> Result<(), Exit> {
        let bytes = mem::take(&mut self.buffer);
        if self.health.is_ok() && !bytes.is_empty() {
            let bytes = self.draft.under(bytes);
            let write = move || {
                io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()).map(|()| bytes)
            };
            let written = self.thread.run(write).map_err(Exit::cannot_write);
            self.health = written.map(|bytes| self.buffer = bytes);
            self.buffer.clear();
        }
        self.check()
    }

    fn change_look(&mut self, look: Look) {
        if let Some(current) = self.look.as_mut().filter(|current| **current != look) {
            // Writing to memory cannot fail.
            let _ = current
                .write_reset_to(&mut self.buffer)
                .and_then(|()| look.write_to(&mut self.buffer));
            *current = look;
        }
    }
}

impl Screen for Printer {}

impl Output for Printer {
    fn write(&mut self, style: Style, text: &str) {
        if mem::take(&mut self.is_at_line_start) {
            self.question.clear();
        }
        if style == Style::Question {
            self.question += text;
        }
        if self.look.is_none() {
            return self.buffer.extend_from_slice(text.as_bytes());
        }
        palette::paint(style, text, |look, text| {
            self.change_look(look);
            self.buffer.extend_from_slice(text.as_bytes());
        });
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        self.change_look(Look::new());
        self.buffer.push(b'\n');
        self.is_at_line_start = true;
        let is_well = if self.buffer.len() >= BUFFER_BYTES {
            self.flush().is_ok() && !self.thread.is_interrupted()
        } else {
            self.health.is_ok()
        };
        if is_well { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

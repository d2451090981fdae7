//! Standard output, in large writes, with or without colour.

use std::io::{self, IsTerminal, Write};
use std::mem;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use crossterm::cursor::{MoveToColumn, MoveUp, RestorePosition, SavePosition};
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use textwrap::WordSplitter;
use textwrap::core::display_width;
use tictactoe_core::{Output, Style};

use crate::exit::Exit;
use crate::io_thread::IoThread;
use crate::screen::Screen;
use crate::ui::{BELL, palette};

const BUFFER_BYTES: usize = 64 * 1024;

pub struct Printer {
    thread: IoThread,
    buffer: Vec<u8>,
    /// The style that the terminal is set to, or `None` without colour.
    style: Option<anstyle::Style>,
    /// The result of the last write. After an error, nothing more is written.
    write_result: Result<(), Exit>,
    /// The text of the last line if it was a question, and otherwise empty.
    prompt: String,
    is_at_line_start: bool,
    /// An error or a tip for a terminal. It is held back until it is whole, and then wrapped.
    long_line: Option<(Style, String)>,
    shows_progress: bool,
    typed_line: TypedLine,
}

impl Printer {
    pub fn new(thread: IoThread, color: bool) -> Self {
        Self {
            thread,
            buffer: Vec::new(),
            style: color.then(anstyle::Style::new),
            write_result: Ok(()),
            prompt: String::new(),
            is_at_line_start: true,
            long_line: None,
            shows_progress: false,
            typed_line: TypedLine::default(),
        }
    }

    pub fn typed_line(&self) -> TypedLine {
        self.typed_line.clone()
    }

    pub fn prompt(&self) -> &str {
        &self.prompt
    }

    /// Shows `text` on a terminal's last line, until [`erase_progress`](Self::erase_progress).
    pub fn show_progress(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
        self.shows_progress = true;
    }

    pub fn erase_progress(&mut self) {
        if mem::take(&mut self.shows_progress) {
            let _ = queue!(self.buffer, MoveToColumn(0), Clear(ClearType::CurrentLine));
        }
    }

    /// Returns the error if a write has failed.
    pub fn check(&self) -> Result<(), Exit> {
        self.write_result.clone()
    }

    pub fn flush(&mut self) -> Result<(), Exit> {
        let bytes = mem::take(&mut self.buffer);
        if self.write_result.is_ok() && !bytes.is_empty() {
            let bytes = self.typed_line.redraw_below(bytes);
            let write = move || {
                io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()).map(|()| bytes)
            };
            let written = self.thread.run(write).map_err(Exit::cannot_write);
            self.write_result = written.map(|bytes| self.buffer = bytes);
            self.buffer.clear();
        }
        self.check()
    }

    fn set_style(&mut self, style: anstyle::Style) {
        if let Some(current) = self.style.as_mut().filter(|current| **current != style) {
            // Writing to memory cannot fail.
            let _ = current
                .write_reset_to(&mut self.buffer)
                .and_then(|()| style.write_to(&mut self.buffer));
            *current = style;
        }
    }
}

impl Screen for Printer {
    fn ring_bell(&mut self) {
        if io::stdout().is_terminal() {
            self.buffer.push(BELL);
        }
    }
}

impl Output for Printer {
    fn write(&mut self, style: Style, text: &str) {
        if mem::take(&mut self.is_at_line_start) {
            self.prompt.clear();
            let may_be_long = matches!(style, Style::Error | Style::Note);
            self.long_line =
                (may_be_long && io::stdout().is_terminal()).then(|| (style, String::new()));
        }
        if let Some((_, line)) = &mut self.long_line {
            return line.push_str(text);
        }
        if style == Style::Question {
            self.prompt += text;
        }
        if self.style.is_none() {
            return self.buffer.extend_from_slice(text.as_bytes());
        }
        palette::paint(style, text, |style, text| {
            self.set_style(style);
            self.buffer.extend_from_slice(text.as_bytes());
        });
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        if let Some((style, line)) = self.long_line.take() {
            // A long word, such as a path, stays whole so that it can be copied.
            let options = textwrap::Options::new(terminal_width()).break_words(false);
            self.write(
                style,
                &textwrap::fill(&line, options.word_splitter(WordSplitter::NoHyphenation)),
            );
        }
        self.set_style(anstyle::Style::new());
        self.buffer.push(b'\n');
        self.is_at_line_start = true;
        let should_continue = if self.buffer.len() >= BUFFER_BYTES {
            self.flush().is_ok() && !self.thread.is_interrupted()
        } else {
            self.write_result.is_ok()
        };
        if should_continue { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// A serial console may report a width of 0.
fn terminal_width() -> usize {
    terminal::size()
        .ok()
        .filter(|&(columns, _)| columns > 0)
        .map_or(80, |(columns, _)| columns.into())
}

/// The half-typed line in the editor, as the text before the cursor and the text after it. In a
/// network game output can come at any time, and the printer moves this line below it.
///
/// rustyline's `ExternalPrinter` cannot do that job. It holds a message back while keys are coming
/// in, and if they end the line, later output overtakes that message.
#[derive(Clone, Default)]
pub struct TypedLine(Arc<Mutex<(String, String)>>);

impl TypedLine {
    pub fn set(&self, line: &str, cursor: usize) {
        let (before, after) = line.split_at_checked(cursor).unwrap_or((line, ""));
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = (before.into(), after.into());
    }

    /// Returns bytes that erase the typed line, print `lines`, and draw the typed line again.
    fn redraw_below(&self, lines: Vec<u8>) -> Vec<u8> {
        let (before, after) = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        if before.is_empty() && after.is_empty() {
            return lines;
        }
        let columns = terminal_width();
        let (width, mut bytes) = (display_width(&before), Vec::new());
        // Writing to memory cannot fail.
        if width >= columns {
            let _ = queue!(bytes, MoveUp((width / columns) as u16));
        }
        let _ = queue!(bytes, MoveToColumn(0), Clear(ClearType::FromCursorDown));
        bytes.extend(lines);
        // After a full row, a terminal keeps the cursor there, but the editor expects it on the next.
        let wrap = if width > 0 && width % columns == 0 { "\n" } else { "" };
        let _ =
            queue!(bytes, Print(before), Print(wrap), SavePosition, Print(after), RestorePosition);
        bytes
    }
}

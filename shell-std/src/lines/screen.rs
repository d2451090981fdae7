//! Standard output, in large writes, with or without colour.

use std::io::{self, Write};
use std::mem;
use std::ops::ControlFlow;

use anstyle::Style as Look;
use tictactoe_core::{Output, Style};

use super::errand::Errands;
use crate::exit::Exit;
use crate::palette;

const BUFFER_BYTES: usize = 64 * 1024;

pub struct Screen<'a> {
    errands: &'a Errands,
    buffer: Vec<u8>,
    /// The look in force, or `None` without colour.
    look: Option<Look>,
    /// Once this is an error, nothing more is written.
    health: Result<(), Exit>,
}

impl<'a> Screen<'a> {
    pub fn new(errands: &'a Errands, color: bool) -> Self {
        Self { errands, buffer: Vec::new(), look: color.then(Look::new), health: Ok(()) }
    }

    pub fn check(&self) -> Result<(), Exit> {
        self.health.clone()
    }

    pub fn flush(&mut self) -> Result<(), Exit> {
        let bytes = mem::take(&mut self.buffer);
        if self.health.is_ok() && !bytes.is_empty() {
            let write = move || {
                io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()).map(|()| bytes)
            };
            let written =
                self.errands.run(write).and_then(|written| written.map_err(Exit::cannot_write));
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

impl Output for Screen<'_> {
    fn write(&mut self, style: Style, text: &str) {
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
        let is_well = if self.buffer.len() >= BUFFER_BYTES {
            self.flush().is_ok()
        } else {
            self.health.is_ok()
        };
        if is_well { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

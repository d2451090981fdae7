//! Answers from a pipe, a file or a plain terminal, in bounded memory however long a line is.

use std::io::{self, IsTerminal, Read};
use std::mem;

use tictactoe_core::dialogue::{Input, Question};

use super::errand::Errands;
use super::screen::Screen;
use super::{Answers, input_from};
use crate::MAX_LINE_BYTES;
use crate::exit::Exit;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
/// Linux's terminal driver silently cuts a line at one byte more than this.
const TERMINAL_LINE_BYTES: usize = 4094;

pub struct PipedInput<'a> {
    errands: &'a Errands,
    chunk: io::Cursor<Vec<u8>>,
    line: Vec<u8>,
    /// An LF now belongs to the line end before it.
    is_after_return: bool,
    has_ended: bool,
}

impl<'a> PipedInput<'a> {
    pub fn new(errands: &'a Errands) -> Self {
        Self {
            errands,
            chunk: io::Cursor::default(),
            line: Vec::new(),
            is_after_return: false,
            has_ended: false,
        }
    }

    /// Takes bytes from the chunk, and returns whether they ended the line.
    fn extend_line(&mut self) -> bool {
        let mut rest = &self.chunk.get_ref()[self.chunk.position() as usize..];
        if !rest.is_empty() && mem::take(&mut self.is_after_return) {
            rest = rest.strip_prefix(b"\n").unwrap_or(rest);
        }
        let end = rest.iter().position(|&byte| byte == b'\n' || byte == b'\r');
        let (text, rest) = rest.split_at(end.unwrap_or(rest.len()));
        // Enough is kept to tell that a line is too long.
        let room = (MAX_LINE_BYTES + BYTE_ORDER_MARK.len() + 1).saturating_sub(self.line.len());
        self.line.extend_from_slice(&text[..text.len().min(room)]);
        self.is_after_return |= rest.first() == Some(&b'\r');
        let position = self.chunk.get_ref().len() - rest.len().saturating_sub(1);
        self.chunk.set_position(position as u64);
        end.is_some()
    }
}

impl Answers for PipedInput<'_> {
    fn next(&mut self, _: Question, screen: &mut Screen<'_>) -> Result<Input<'_>, Exit> {
        self.line.clear();
        while !self.has_ended && !self.extend_line() {
            screen.flush()?;
            let chunk = self.errands.run(read_chunk)?.map_err(Exit::cannot_read)?;
            self.has_ended = chunk.is_empty();
            self.chunk = io::Cursor::new(chunk);
        }
        let line = self.line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.line);
        Ok(if self.has_ended && line.is_empty() {
            Input::End
        } else if line.len() > TERMINAL_LINE_BYTES && io::stdin().is_terminal() {
            Input::TooLong { limit: TERMINAL_LINE_BYTES }
        } else {
            input_from(line)
        })
    }
}

/// What one read gives; nothing at the end of input.
fn read_chunk() -> io::Result<Vec<u8>> {
    let mut chunk = vec![0; 64 * 1024];
    loop {
        match io::stdin().read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            count => {
                chunk.truncate(count?);
                return Ok(chunk);
            }
        }
    }
}

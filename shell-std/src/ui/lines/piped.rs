//! Input from a pipe, a file or a terminal with no line editing. A line of any length takes
//! bounded memory.

use std::io::{self, BufRead, IsTerminal, Read};
use std::{iter, mem};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tictactoe_core::dialogue::{Input, Question};

use super::input::{InputSource, OwnedInput};
use crate::exit::Exit;
use crate::screen::MAX_LINE_BYTES;

/// Linux's terminal driver silently cuts a line at one byte more than this.
const MAX_TERMINAL_LINE_BYTES: usize = 4094;
const CHUNK_BYTES: usize = 16 * 1024;

#[derive(Default)]
pub struct PipedInput {
    /// It is opened by the first read, since opening waits for the first byte.
    text: Option<Box<dyn Read + Send>>,
    /// The unfinished line. One byte past the limit is kept, to show that it is too long.
    line: Vec<u8>,
    /// Whether the last byte was a CR, so that an LF now would be part of the same line end.
    is_after_cr: bool,
}

impl PipedInput {
    /// Reads once, and returns the lines that this has completed. LF, CR and CR LF all end a line.
    fn read_chunk(&mut self) -> io::Result<Vec<OwnedInput>> {
        let text = match &mut self.text {
            Some(text) => text,
            None => self.text.insert(open_stdin()?),
        };
        let mut chunk = [0; CHUNK_BYTES];
        let count = text.read(&mut chunk)?;
        let is_terminal = io::stdin().is_terminal();
        let finish = |line: &mut Vec<u8>| match mem::take(line) {
            line if is_terminal && line.len() > MAX_TERMINAL_LINE_BYTES => {
                OwnedInput::Other(Input::TooLong { limit: MAX_TERMINAL_LINE_BYTES })
            }
            line => OwnedInput::Line(line),
        };

        let mut inputs = Vec::new();
        for &byte in &chunk[..count] {
            let was_after_cr = mem::replace(&mut self.is_after_cr, byte == b'\r');
            match byte {
                b'\n' if was_after_cr => {}
                b'\n' | b'\r' => inputs.push(finish(&mut self.line)),
                _ if self.line.len() <= MAX_LINE_BYTES => self.line.push(byte),
                _ => {}
            }
        }
        if count == 0 {
            if !self.line.is_empty() {
                inputs.push(finish(&mut self.line));
            }
            inputs.push(OwnedInput::Other(Input::End));
        }
        Ok(inputs)
    }
}

impl InputSource for PipedInput {
    fn read(&mut self, _: Question, _: &str) -> Result<Vec<OwnedInput>, Exit> {
        loop {
            let inputs = self.read_chunk().map_err(Exit::cannot_read)?;
            if !inputs.is_empty() {
                return Ok(inputs);
            }
        }
    }
}

/// The lines of standard input, for a question outside the dialogue.
pub fn answers() -> impl Iterator<Item = String> {
    let mut input = PipedInput::default();
    iter::from_fn(move || input.read_chunk().ok()).flatten().map_while(|input| match input {
        OwnedInput::Line(line) => Some(String::from_utf8_lossy(&line).into_owned()),
        OwnedInput::Other(_) => None,
    })
}

/// Standard input without its byte order mark, and decoded if that mark says UTF-16. Any other
/// bytes are passed on as they are, for the dialogue to refuse if they are not UTF-8.
fn open_stdin() -> io::Result<Box<dyn Read + Send>> {
    Ok(match io::stdin().lock().fill_buf()? {
        [] => Box::new(io::empty()),
        // The decoder waits for three bytes before it returns any, which would hold up a first
        // answer such as "n\n". No byte order mark has an ASCII byte, so here it is not needed.
        start if start.iter().take(2).any(u8::is_ascii) => Box::new(io::stdin()),
        _ => Box::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin()),
        ),
    })
}

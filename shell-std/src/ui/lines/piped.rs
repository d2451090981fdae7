//! Answers from a pipe, a file or a plain terminal, in bounded memory however long a line is.

use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::mem;

use encoding_rs::{Decoder, UTF_8};
use tictactoe_core::dialogue::{Input, Question};

use super::Answers;
use crate::exit::Exit;
use crate::io_thread::IoThread;
use crate::screen::MAX_LINE_BYTES;
use crate::session::input_from;

/// Linux's terminal session silently cuts a line at one byte more than this.
const TERMINAL_LINE_BYTES: usize = 4094;
const CHUNK_BYTES: usize = 64 * 1024;

pub struct PipedInput {
    text: BufReader<StandardInput>,
    line: Vec<u8>,
}

impl PipedInput {
    pub fn new(thread: IoThread) -> Self {
        let input = StandardInput {
            thread,
            decoder: Some(UTF_8.new_decoder()),
            decoded: Cursor::default(),
            is_after_return: false,
        };
        Self { text: BufReader::with_capacity(CHUNK_BYTES, input), line: Vec::new() }
    }

    /// Keeps enough of the line to tell that it is too long. False at the end of input.
    fn read_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        let mut start = self.text.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        let count = start.read_until(b'\n', &mut self.line)?;
        if self.line.pop_if(|last| *last == b'\n').is_none() {
            self.text.skip_until(b'\n')?;
        }
        Ok(count > 0)
    }
}

impl Answers for PipedInput {
    fn is_ready(&self) -> bool {
        self.text.buffer().contains(&b'\n')
    }

    fn next(&mut self, _: Question, _: &str) -> Result<Input<'_>, Exit> {
        Ok(if !self.read_line().map_err(Exit::cannot_read)? {
            Input::End
        } else if self.line.len() > TERMINAL_LINE_BYTES && io::stdin().is_terminal() {
            Input::TooLong { limit: TERMINAL_LINE_BYTES }
        } else if str::from_utf8(&self.line).is_ok_and(|line| line.contains('\u{FFFD}')) {
            Input::NotText
        } else {
            input_from(&self.line)
        })
    }
}

/// Standard input as UTF-8, with LF for every kind of line end.
struct StandardInput {
    thread: IoThread,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    decoded: Cursor<String>,
    /// An LF now belongs to the line end before it.
    is_after_return: bool,
}

impl Read for StandardInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = self.thread.run(read_chunk)?;
            let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
            let mut text = String::with_capacity(room);
            let _ = decoder.decode_to_string(&bytes, &mut text, bytes.is_empty());
            if bytes.is_empty() {
                self.decoder = None;
            }
            if !text.is_empty() {
                let was_after_return =
                    mem::replace(&mut self.is_after_return, text.ends_with('\r'));
                let text = text.strip_prefix('\n').filter(|_| was_after_return).unwrap_or(&text);
                self.decoded = Cursor::new(text.replace("\r\n", "\n").replace('\r', "\n"));
            }
        }
        self.decoded.read(buffer)
    }
}

/// What one read gives; nothing at the end of input.
fn read_chunk() -> io::Result<Vec<u8>> {
    let mut chunk = vec![0; CHUNK_BYTES];
    let count = io::stdin().read(&mut chunk)?;
    chunk.truncate(count);
    Ok(chunk)
}

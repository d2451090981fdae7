//! A serial port that plays back a script.

use std::collections::VecDeque;

use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};

/// A step of a port's script.
#[derive(Clone, Debug)]
pub enum Event {
    /// These bytes are there to read. One read never goes past their end.
    Bytes(Vec<u8>),
    /// A read fails.
    Error(ErrorKind),
    /// Nothing more arrives until this many more bytes are written, or the reader blocks.
    AfterOutput(usize),
}

impl Event {
    /// Nothing more arrives until the reader blocks, as when a person waits for the question.
    pub const PAUSE: Self = Self::AfterOutput(usize::MAX);

    /// [`Event::Bytes`] from text or bytes.
    pub fn typed(bytes: impl AsRef<[u8]>) -> Self {
        Self::Bytes(bytes.as_ref().to_vec())
    }
}

/// A port whose input ends when its script does.
pub struct MockPort {
    script: VecDeque<Event>,
    unflushed: Vec<u8>,
    /// What was written and then flushed.
    pub output: Vec<u8>,
    /// Writes fail once this many bytes have been written.
    pub breaks_after: usize,
}

impl MockPort {
    /// A port that will play back `script`.
    pub fn new(script: impl IntoIterator<Item = Event>) -> Self {
        let script = script
            .into_iter()
            .filter(|event| !matches!(event, Event::Bytes(bytes) if bytes.is_empty()));
        Self {
            script: script.collect(),
            unflushed: Vec::new(),
            output: Vec::new(),
            breaks_after: usize::MAX,
        }
    }

    /// How many bytes have been written, flushed or not.
    pub fn bytes_written(&self) -> usize {
        self.output.len() + self.unflushed.len()
    }

    /// Ends a wait for output, and returns whether there was one.
    pub fn end_pause(&mut self) -> bool {
        self.script.pop_front_if(|event| matches!(event, Event::AfterOutput(_))).is_some()
    }

    /// Whether all that was written has been flushed.
    pub fn is_flushed(&self) -> bool {
        self.unflushed.is_empty()
    }
}

impl ErrorType for MockPort {
    type Error = ErrorKind;
}

impl ReadReady for MockPort {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(!matches!(self.script.front(), Some(Event::AfterOutput(1..))))
    }
}

impl Read for MockPort {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        loop {
            match self.script.pop_front() {
                None => return Ok(0),
                Some(Event::Error(kind)) => return Err(kind),
                Some(Event::AfterOutput(0)) => return Err(ErrorKind::TimedOut),
                Some(Event::AfterOutput(_)) => {
                    assert!(self.is_flushed(), "waited for input with output unsent")
                }
                Some(Event::Bytes(bytes)) => {
                    let (taken, rest) = bytes.split_at(bytes.len().min(buffer.len()));
                    buffer[..taken.len()].copy_from_slice(taken);
                    if !rest.is_empty() {
                        self.script.push_front(Event::typed(rest));
                    }
                    return Ok(taken.len());
                }
            }
        }
    }
}

impl Write for MockPort {
    /// Takes one byte, which is all that the trait promises.
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        if self.bytes_written() >= self.breaks_after {
            return Err(ErrorKind::BrokenPipe);
        }
        if let Some(Event::AfterOutput(count)) = self.script.front_mut() {
            *count = count.saturating_sub(1);
        }
        self.unflushed.push(bytes[0]);
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.output.append(&mut self.unflushed);
        Ok(())
    }
}

/// The lines that a terminal shows after `output`, for a terminal that knows only backspace.
pub fn as_shown(output: &[u8]) -> String {
    let mut shown = String::new();
    for character in
        String::from_utf8_lossy(output).replace("\r\n", "\n").replace("\x08 \x08", "\x08").chars()
    {
        if character == '\x08' {
            shown.pop();
        } else {
            shown.push(character);
        }
    }
    shown
}

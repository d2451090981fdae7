//! Finds a game code in text: a note, a chat, a terminal log or a paste. `FORMATS.md` gives
//! the rule.

use heapless::Vec;

use super::base32;
use super::code::{BEGIN, CodeReader, END};
use super::decode::Sink;
use super::error::LoadError;
use super::format::Checksum;
use super::format::Summary;

/// Room for a line of a code, and for the end of a prefix before it.
const LINE_BYTES: usize = 128;
/// When a line outgrows the buffer, this many bytes are moved out of its front.
const FRONT_BYTES: usize = 32;
const ESCAPE: u8 = 0x1B;

/// Where the text stands in relation to its latest code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScanState {
    Before,
    Inside,
    After,
}

#[derive(Clone)]
enum Escape {
    None,
    Started,
    InControlSequence,
}

/// Reads the last code in a text: in a log, that is the game as it stood last.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Scanner {
    escape: Escape,
    state: ScanState,
    is_first_line: bool,
    prefix: Option<Prefix>,
    /// The start of the current line, if it has outgrown `line`.
    front: Prefix,
    code: CodeReader,
    line: Vec<u8, LINE_BYTES>,
}

impl Scanner {
    pub(crate) const fn new() -> Self {
        Self {
            line: Vec::new(),
            escape: Escape::None,
            state: ScanState::Before,
            prefix: None,
            front: Prefix::NONE,
            is_first_line: false,
            code: CodeReader::new(),
        }
    }

    /// Waits for another code.
    pub(crate) fn restart(&mut self) {
        self.state = ScanState::Before;
    }

    pub(crate) fn state(&self) -> ScanState {
        self.state
    }

    pub(crate) fn push(&mut self, bytes: &[u8], sink: Sink<'_>) {
        for &byte in bytes {
            match (&self.escape, byte) {
                (_, b'\r' | b'\n') => self.end_line(sink),
                (_, 0 | 0x80..) => {}
                (_, ESCAPE) => self.escape = Escape::Started,
                (Escape::None, _) => self.keep(byte.to_ascii_uppercase(), sink),
                (Escape::Started, b'[' | b'(') => self.escape = Escape::InControlSequence,
                (Escape::InControlSequence, ..b'@') => {}
                (Escape::Started | Escape::InControlSequence, _) => self.escape = Escape::None,
            }
        }
    }

    pub(crate) fn end_line(&mut self, sink: Sink<'_>) {
        if self.state == ScanState::Inside {
            let code_in = |prefix: Prefix| prefix.code_in(self.front, &self.line);
            self.code.push(self.prefix.map_or(&self.line, code_in), sink);
        }
        self.line.clear();
        self.front = Prefix::NONE;
        self.escape = Escape::None;
        self.is_first_line = false;
    }

    /// Notes that a line could not be read.
    pub(crate) fn mark_damaged(&mut self) {
        self.code.mark_damaged();
    }

    pub(crate) fn finish(&self) -> Result<(Summary, Checksum), LoadError> {
        match self.state {
            ScanState::Before => Err(LoadError::NotASave),
            ScanState::Inside => Err(LoadError::CutShort),
            ScanState::After => self.code.finish(),
        }
    }

    fn keep(&mut self, byte: u8, sink: Sink<'_>) {
        if self.line.is_full() {
            // A long line has a long prefix, or is a code whose lines were joined.
            let front = &self.line[..FRONT_BYTES];
            let is_prefix = self.prefix.is_some()
                && !self.is_first_line
                && front.iter().any(|&byte| base32::value(byte).is_none());
            if self.state == ScanState::Inside && !is_prefix {
                self.code.push(front, sink);
            }
            self.front = self.front.and(front);
            (FRONT_BYTES..LINE_BYTES).for_each(|at| self.line[at - FRONT_BYTES] = self.line[at]);
            self.line.truncate(LINE_BYTES - FRONT_BYTES);
        }
        // There is room, after the above.
        let _ = self.line.push(byte);
        if byte != b'-' {
            return;
        }
        if let Some(before) = self.line.strip_suffix(BEGIN.as_bytes()) {
            self.prefix = Some(self.front.and(before)).filter(|prefix| prefix.shape != 0);
            (self.state, self.is_first_line) = (ScanState::Inside, true);
            self.code = CodeReader::new();
            self.line.clear();
        } else if self.state == ScanState::Inside && self.line.ends_with(END.as_bytes()) {
            self.line.truncate(self.line.len() - END.len());
            self.prefix.take_if(|_| self.is_first_line);
            self.end_line(sink);
            self.state = ScanState::After;
        }
    }
}

/// What a logger or a chat puts before each line, such as `12:00:01 ` or `>`.
#[derive(Clone, Copy)]
struct Prefix {
    /// A hash of its text that ignores white space and the values of numbers.
    shape: u32,
    width: usize,
    ends_in_number: bool,
}

impl Prefix {
    const NONE: Self = Self { shape: 0, width: 0, ends_in_number: false };
    /// The width of `12:00`. A line of a code could match a shorter prefix by chance.
    const DISTINCT_WIDTH: usize = 5;

    /// This prefix, with `text` added to its end.
    fn and(mut self, text: &[u8]) -> Self {
        for &byte in text {
            let is_digit = byte.is_ascii_digit();
            if !(byte.is_ascii_whitespace() || is_digit && self.ends_in_number) {
                let byte = if is_digit { b'0' } else { byte };
                self.shape = self.shape.wrapping_mul(131).wrapping_add(byte.into());
            }
            self.ends_in_number = is_digit;
        }
        Self { width: self.width.saturating_add(text.len()), ..self }
    }

    /// The code in a line that starts with `front`, and ends with `line`.
    fn code_in(self, front: Self, line: &[u8]) -> &[u8] {
        let is_prefix = |text| front.and(text).shape == self.shape;
        let rest = match line.split_at_checked(self.width.wrapping_sub(front.width)) {
            _ if is_prefix(line) => &[],
            // The code may follow the prefix without a space, so the width says where to cut.
            Some((start, rest)) if self.width >= Self::DISTINCT_WIDTH && is_prefix(start) => rest,
            _ => line,
        };
        rest.trim_ascii().rsplit(|byte| !byte.is_ascii_alphanumeric()).next().unwrap_or_default()
    }
}

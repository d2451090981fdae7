//! Finds a game code in a text file, such as a note or a terminal log.

use heapless::Vec;

use super::code::{BEGIN, CodeReader, END};
use super::error::LoadError;
use crate::board::Storage;
use crate::game::Game;

/// Room for a line of a code with a time stamp or quotation marks before it.
const LINE_BYTES: usize = 128;
const ESCAPE: u8 = 0x1B;

/// Relative to the latest code.
enum Place {
    Before,
    /// `prefixed` if something stood before BEGIN, as it then may on every line.
    Inside {
        prefixed: bool,
    },
    After,
}

enum Escape {
    None,
    Started,
    InControlSequence,
}

/// Reads the last code in a text: in a log, that is the game as it stood last.
pub(super) struct TextFile {
    line: Vec<u8, LINE_BYTES>,
    escape: Escape,
    place: Place,
    code: CodeReader,
}

impl TextFile {
    pub(super) const fn new() -> Self {
        Self {
            line: Vec::new(),
            escape: Escape::None,
            place: Place::Before,
            code: CodeReader::new(),
        }
    }

    pub(super) fn push<S: Storage>(&mut self, bytes: &[u8], game: &mut Game<S>) {
        for &byte in bytes {
            match (&self.escape, byte) {
                (_, b'\r' | b'\n') => self.end_line(game),
                // A code is ASCII. Skipping the rest skips byte order marks and reads UTF-16.
                (_, 0 | 0x80..) => {}
                (_, ESCAPE) => self.escape = Escape::Started,
                (Escape::Started, b'[' | b'(') => self.escape = Escape::InControlSequence,
                (Escape::InControlSequence, ..b'@') => {}
                (Escape::Started | Escape::InControlSequence, _) => self.escape = Escape::None,
                (Escape::None, _) => self.keep(byte, game),
            }
        }
    }

    pub(super) fn finish<S: Storage>(&mut self, game: &mut Game<S>) -> Result<(), LoadError> {
        self.end_line(game);
        match self.place {
            Place::Before => Err(LoadError::NotASave),
            Place::Inside { .. } => Err(LoadError::CutShort),
            Place::After => self.code.finish(game),
        }
    }

    fn keep<S: Storage>(&mut self, byte: u8, game: &mut Game<S>) {
        if self.line.is_full() {
            // A long line is a code whose lines were joined, or else no part of one. Its end
            // stays, since a marker may have begun there.
            let start = self.line.drain(..LINE_BYTES - BEGIN.len());
            if let Place::Inside { .. } = self.place {
                self.code.push(start.as_slice(), game);
            }
        }
        self.line.extend([byte.to_ascii_uppercase()]);
        if let Some(before) = self.line.strip_suffix(BEGIN.as_bytes()) {
            self.place = Place::Inside { prefixed: !before.trim_ascii().is_empty() };
            self.code = CodeReader::new();
            self.line.clear();
        } else if self.line.ends_with(END.as_bytes()) && matches!(self.place, Place::Inside { .. })
        {
            self.line.truncate(self.line.len() - END.len());
            self.end_line(game);
            self.place = Place::After;
        }
    }

    fn end_line<S: Storage>(&mut self, game: &mut Game<S>) {
        if let Place::Inside { prefixed } = self.place {
            let line = self.line.trim_ascii();
            let last_word =
                line.rsplit(|byte| !byte.is_ascii_alphanumeric()).next().unwrap_or_default();
            self.code.push(if prefixed { last_word } else { line }, game);
        }
        self.line.clear();
        self.escape = Escape::None;
    }
}

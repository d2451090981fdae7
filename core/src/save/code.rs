//! A blob as lines of base32, to be copied from one terminal and pasted into another.

use core::{fmt, iter};

use data_encoding::BASE32_NOPAD;
use heapless::Vec;

use super::decode::{Decoder, Sink};
use super::encode::Encoder;
use super::error::LoadError;
use super::format::Checksum;
use super::summary::Summary;
use crate::board::Storage;
use crate::draw::ascii;
use crate::game::Game;

pub(super) const BEGIN: &str = "-----BEGIN TICTACTOE GAME-----";
pub(super) const END: &str = "-----END TICTACTOE GAME-----";

const LINE_BYTES: usize = 40;
const LINE_CHARACTERS: usize = 64;

impl<S: Storage> Game<S> {
    /// The blob of [`to_bytes`](Self::to_bytes) as lines of text, each ended by `\n`.
    /// See [`save`](crate::save).
    pub fn to_code(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let mut writer = CodeWriter::new();
            writeln!(f, "{}", writer.line())?;
            while !writer.is_at_end() {
                writer.advance(self);
                writeln!(f, "{}", writer.line())?;
            }
            Ok(())
        })
    }
}

/// Goes through a game's code a line at a time.
pub(crate) struct CodeWriter {
    encoder: Encoder,
    line: CodeLine,
}

enum CodeLine {
    Begin,
    Body(Vec<u8, LINE_CHARACTERS>),
    End,
}

impl CodeWriter {
    pub(crate) const fn new() -> Self {
        Self { encoder: Encoder::new(), line: CodeLine::Begin }
    }

    pub(crate) fn line(&self) -> &str {
        match &self.line {
            CodeLine::Begin => BEGIN,
            CodeLine::Body(characters) => ascii(characters),
            CodeLine::End => END,
        }
    }

    pub(crate) fn is_at_end(&self) -> bool {
        matches!(self.line, CodeLine::End)
    }

    pub(crate) fn advance<S: Storage>(&mut self, game: &Game<S>) {
        let bytes: Vec<u8, LINE_BYTES> =
            iter::from_fn(|| self.encoder.next(game)).take(LINE_BYTES).collect();
        let mut characters = Vec::from_array([0; LINE_CHARACTERS]);
        characters.truncate(BASE32_NOPAD.encode_len(bytes.len()));
        BASE32_NOPAD.encode_mut(&bytes, &mut characters);
        self.line = if bytes.is_empty() { CodeLine::End } else { CodeLine::Body(characters) };
    }
}

/// Reads the capitals between BEGIN and END, however they were wrapped. It keeps its first error
/// for the end, so that a damaged paste is answered once.
pub(super) struct CodeReader {
    decoder: Decoder,
    characters: Vec<u8, LINE_CHARACTERS>,
    status: Result<(), LoadError>,
}

impl CodeReader {
    pub(super) const fn new() -> Self {
        Self { decoder: Decoder::new(), characters: Vec::new(), status: Ok(()) }
    }

    pub(super) fn push(&mut self, text: &[u8], sink: Sink<'_>) {
        for &character in text.iter().filter(|character| !character.is_ascii_whitespace()) {
            if self.characters.is_full() {
                self.decode(sink);
            }
            // There is room, after the above.
            let _ = self.characters.push(character);
        }
    }

    /// Notes that a line could not be read.
    pub(super) fn spoil(&mut self) {
        self.status = self.status.and(Err(LoadError::Damaged));
    }

    pub(super) fn finish(&mut self, sink: Sink<'_>) -> Result<(Summary, Checksum), LoadError> {
        self.decode(sink);
        self.status.and_then(|()| self.decoder.finish())
    }

    fn decode(&mut self, sink: Sink<'_>) {
        self.status = self.status.and_then(|()| {
            let length =
                BASE32_NOPAD.decode_len(self.characters.len()).map_err(|_| LoadError::Damaged)?;
            let bytes = &mut [0; LINE_BYTES][..length];
            BASE32_NOPAD.decode_mut(&self.characters, bytes).map_err(|_| LoadError::Damaged)?;
            // The BEGIN line has said that this is a game, so a wrong magic number is damage.
            let pushed = bytes.iter().try_for_each(|&byte| self.decoder.push(byte, sink));
            pushed.map_err(|error| match error {
                LoadError::NotASave => LoadError::Damaged,
                other => other,
            })
        });
        self.characters.clear();
    }
}

//! A blob as lines of base32, to be copied from one terminal and pasted into another.

use core::fmt;

use heapless::Vec;

use super::base32::{self, Bits, DIGIT_BITS};
use super::decode::{Decoder, Sink};
use super::encode::{Contents, Encoder};
use super::error::LoadError;
use super::format::Checksum;
use super::format::Summary;
use crate::board::Storage;
use crate::padding::ascii;

pub(super) const BEGIN: &str = "-----BEGIN TICTACTOE GAME-----";
pub(super) const END: &str = "-----END TICTACTOE GAME-----";

/// Just 40 bytes, so that each line stands alone.
const LINE_CHARACTERS: usize = 64;

/// Goes through a game's code a line at a time.
#[derive(Clone)]
pub(crate) struct CodeWriter {
    encoder: Encoder,
    line: CodeLine,
}

#[derive(Clone)]
enum CodeLine {
    Begin,
    Body(Vec<u8, LINE_CHARACTERS>),
    End,
}

impl CodeWriter {
    pub(crate) const fn new() -> Self {
        Self { encoder: Encoder::new(), line: CodeLine::Begin }
    }

    /// The whole code, each line ended by `\n`.
    pub(crate) fn text<S: Storage>(contents: Contents<'_, S>) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let mut writer = Self::new();
            writeln!(f, "{}", writer.line())?;
            while !writer.is_at_end() {
                writer.advance(&contents);
                writeln!(f, "{}", writer.line())?;
            }
            Ok(())
        })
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

    pub(crate) fn advance<S: Storage>(&mut self, contents: &Contents<'_, S>) {
        let (mut characters, mut bits) = (Vec::new(), Bits::NONE);
        while !characters.is_full() {
            if let Some(value) = bits.pop(DIGIT_BITS) {
                // There is room, as checked above.
                let _ = characters.push(base32::digit(value));
            } else if let Some(byte) = self.encoder.next(contents) {
                bits.push(byte, 8);
            } else if !bits.pad() {
                break;
            }
        }
        self.line = if characters.is_empty() { CodeLine::End } else { CodeLine::Body(characters) };
    }
}

/// Reads the capitals between BEGIN and END, however they were wrapped. It keeps its first error
/// for the end, so that a damaged paste is answered once.
#[derive(Clone)]
pub(super) struct CodeReader {
    decoder: Decoder,
    bits: Bits,
    status: Result<(), LoadError>,
}

impl CodeReader {
    pub(super) const fn new() -> Self {
        Self { decoder: Decoder::new(), bits: Bits::NONE, status: Ok(()) }
    }

    pub(super) fn push(&mut self, text: &[u8], sink: Sink<'_>) {
        for &character in text {
            if let Some(value) = base32::value(character) {
                self.bits.push(value, DIGIT_BITS);
            } else if !character.is_ascii_whitespace() {
                self.mark_damaged();
            }
            if let (Some(byte), Ok(())) = (self.bits.pop(8), &self.status) {
                self.status = self.decoder.push(byte, sink);
            }
        }
    }

    /// Notes that a line could not be read.
    pub(super) fn mark_damaged(&mut self) {
        if self.status.is_ok() {
            self.status = Err(LoadError::Damaged);
        }
    }

    pub(super) fn finish(&self) -> Result<(Summary, Checksum), LoadError> {
        match self.status {
            Ok(()) if self.bits.is_padding() => self.decoder.finish(),
            // The BEGIN line has said that this is a game, so a wrong magic number is damage.
            Ok(()) | Err(LoadError::NotASave) => Err(LoadError::Damaged),
            Err(error) => Err(error),
        }
    }
}

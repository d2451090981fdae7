//! A blob as lines of base32, to be copied from one terminal and pasted into another.

use core::fmt;
use core::ops::ControlFlow;

use data_encoding::BASE32_NOPAD;
use heapless::Vec;

use super::decode::Decoder;
use super::error::LoadError;
use crate::board::Storage;
use crate::draw::{Output, Style, ascii, display};
use crate::game::Game;

pub(crate) const BEGIN: &str = "-----BEGIN TICTACTOE GAME-----";
pub(crate) const END: &str = "-----END TICTACTOE GAME-----";

const LINE_BYTES: usize = 40;
const LINE_CHARACTERS: usize = 64;

impl<S: Storage> Game<S> {
    /// The blob of [`to_bytes`](Self::to_bytes) as lines of text, each ended by `\n`.
    /// See [`save`](crate::save).
    pub fn to_code(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            display(f, |output| {
                let _ = write(&mut self.to_bytes(), output);
            })
        })
    }
}

pub(crate) fn write(
    blob: &mut dyn Iterator<Item = u8>,
    output: &mut dyn Output,
) -> ControlFlow<()> {
    let mut write_line = |text: &str| {
        output.write(Style::Code, text);
        output.end_line()
    };
    write_line(BEGIN)?;
    loop {
        let bytes: Vec<u8, LINE_BYTES> = blob.take(LINE_BYTES).collect();
        if bytes.is_empty() {
            return write_line(END);
        }
        let text = &mut [0; LINE_CHARACTERS][..BASE32_NOPAD.encode_len(bytes.len())];
        BASE32_NOPAD.encode_mut(&bytes, text);
        write_line(ascii(text))?;
    }
}

/// Reads the text between BEGIN and END, in any case and however it was wrapped. It keeps its
/// first error for the end, so that a damaged paste is answered once.
pub(crate) struct CodeReader {
    decoder: Decoder,
    characters: Vec<u8, LINE_CHARACTERS>,
    status: Result<(), LoadError>,
}

impl CodeReader {
    pub(crate) const fn new() -> Self {
        Self { decoder: Decoder::new(), characters: Vec::new(), status: Ok(()) }
    }

    pub(crate) fn push<S: Storage>(&mut self, text: &[u8], game: &mut Game<S>) {
        for character in text.iter().filter(|character| !character.is_ascii_whitespace()) {
            if self.characters.is_full() {
                self.decode(game);
            }
            self.characters.extend([character.to_ascii_uppercase()]);
        }
    }

    /// Notes that a line could not be read.
    pub(crate) fn spoil(&mut self) {
        self.status = self.status.and(Err(LoadError::Damaged));
    }

    pub(crate) fn finish<S: Storage>(&mut self, game: &mut Game<S>) -> Result<(), LoadError> {
        self.decode(game);
        self.status.and_then(|()| self.decoder.finish(game))
    }

    fn decode<S: Storage>(&mut self, game: &mut Game<S>) {
        self.status = self.status.and_then(|()| {
            let length =
                BASE32_NOPAD.decode_len(self.characters.len()).map_err(|_| LoadError::Damaged)?;
            let bytes = &mut [0; LINE_BYTES][..length];
            BASE32_NOPAD.decode_mut(&self.characters, bytes).map_err(|_| LoadError::Damaged)?;
            // The BEGIN line has said that this is a game, so a wrong magic number is damage.
            self.decoder.push(bytes, game).map_err(|error| match error {
                LoadError::NotASave => LoadError::Damaged,
                other => other,
            })
        });
        self.characters.clear();
    }
}

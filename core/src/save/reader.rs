//! Reads a save in either of its forms: a blob, or text with a code in it.

use super::decode::{Decoder, Sink};
use super::error::LoadError;
use super::format::Summary;
use super::format::{Checksum, MAGIC};
use super::scanner::Scanner;
use crate::features::HAS_CODES;

/// Passes on the parts of a blob, or of the codes in a text.
pub(crate) struct Reader(Form);

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it on")]
enum Form {
    NoBytes,
    Blob(Decoder),
    Text(Scanner),
    Failed(LoadError),
}

/// What a whole save turned out to be.
#[derive(Clone, Copy)]
pub(crate) struct Loaded {
    pub(crate) summary: Summary,
    /// A blob's checksum. It is `None` for a text, which may hold much besides the game.
    pub(crate) checksum: Option<Checksum>,
}

impl Reader {
    pub(crate) const fn new() -> Self {
        Self(Form::NoBytes)
    }

    /// An error is final.
    pub(crate) fn push(&mut self, bytes: &[u8], sink: Sink<'_>) -> Result<(), LoadError> {
        if let (Form::NoBytes, Some(&first)) = (&self.0, bytes.first()) {
            self.choose_form(first);
        }
        match &mut self.0 {
            Form::Blob(decoder) => {
                let pushed = bytes.iter().try_for_each(|&byte| decoder.push(byte, sink));
                return pushed.inspect_err(|&error| self.0 = Form::Failed(error));
            }
            Form::Text(scanner) if HAS_CODES => scanner.push(bytes, sink),
            Form::Failed(error) => return Err(*error),
            Form::Text(_) | Form::NoBytes => {}
        }
        Ok(())
    }

    #[inline(never)] // So that its large temporaries are off the stack while the parts are used.
    fn choose_form(&mut self, first_byte: u8) {
        self.0 = match first_byte == MAGIC[0] {
            true => Form::Blob(Decoder::new()),
            false if HAS_CODES => Form::Text(Scanner::new()),
            false => Form::Failed(LoadError::NeedsCodes),
        };
    }

    /// A blob's rules and number of moves, as soon as those have been read.
    pub(crate) fn header(&self) -> Option<Summary> {
        if let Form::Blob(decoder) = &self.0 { decoder.header() } else { None }
    }

    pub(crate) fn finish(&self) -> Result<Loaded, LoadError> {
        match &self.0 {
            Form::Blob(decoder) => decoder
                .finish()
                .map(|(summary, checksum)| Loaded { summary, checksum: Some(checksum) }),
            Form::Text(scanner) if HAS_CODES => {
                scanner.finish().map(|(summary, _)| Loaded { summary, checksum: None })
            }
            Form::Failed(error) => Err(*error),
            Form::Text(_) | Form::NoBytes => Err(LoadError::Empty),
        }
    }
}

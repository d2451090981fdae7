//! Appends one record to a journal.

use embedded_storage::nor_flash::NorFlash;

use super::ring::{Position, Ring, access_bytes, page_header_bytes};
use super::word::{WORD, Word};
use crate::flash::chip::{BLANK, BLOCK, Chip};
use crate::flash::error::{AccessError, AccessResult};

pub(super) struct RecordWriter<'a, 'r, F> {
    ring: &'a mut Ring<'r, F>,
    /// Where `words` will go.
    head: &'a mut Position,
    /// The oldest page that must stay.
    kept_page: Option<u32>,
    /// Where the record starts, once any of it is written.
    pub(super) start: Option<Position>,
    /// Buffered, since some flash takes as long to write one word as a block.
    words: [[u8; WORD]; BLOCK / WORD],
    count: usize,
}

impl<'a, 'r, F: NorFlash> RecordWriter<'a, 'r, F> {
    pub(super) fn new(
        ring: &'a mut Ring<'r, F>,
        head: &'a mut Position,
        kept_page: Option<u32>,
    ) -> Self {
        Self { ring, head, kept_page, start: None, words: [[BLANK; WORD]; BLOCK / WORD], count: 0 }
    }

    pub(super) fn push(&mut self, word: Word) -> AccessResult<(), F> {
        if self.head.offset == Chip::<F>::PAGE {
            self.next_page()?;
        }
        self.words[self.count] = word.encode();
        self.count += 1;
        let end = self.head.offset as usize + self.count * WORD;
        if word.kind.ends_record() || end.is_multiple_of(BLOCK) {
            // A power cut can leave a word that looks blank and refuses a write. If a game's first
            // block lands on one, the game starts on the next page.
            if let Err(error) = self.flush() {
                if self.start.is_some() || word.kind.is_change() || self.next_page().is_err() {
                    return Err(error);
                }
                self.flush()?;
            }
        }
        Ok(())
    }

    /// If the write fails, the rest of its page is left unused.
    fn flush(&mut self) -> AccessResult<(), F> {
        let (position, length) =
            (*self.head, ((self.count * WORD) as u32).next_multiple_of(access_bytes::<F>()));
        self.head.offset = Chip::<F>::PAGE;
        self.ring.write(position, &self.words.as_flattened()[..length as usize])?;
        self.head.offset = position.offset + length;
        self.start.get_or_insert(position);
        (self.words, self.count) = ([[BLANK; WORD]; BLOCK / WORD], 0);
        Ok(())
    }

    /// Goes on to the next page that still erases.
    fn next_page(&mut self) -> AccessResult<(), F> {
        let previous = self.head.page;
        let kept = self.kept_page.or(self.start.map(|start| start.page)).unwrap_or(previous);
        let mut failure = AccessError::JournalFull;
        for page in previous + 1..kept + self.ring.extent.pages {
            match self.ring.open(page, previous) {
                Ok(()) => {
                    *self.head = Position { page, offset: page_header_bytes::<F>() };
                    return Ok(());
                }
                Err(error) => failure = error,
            }
            // The page did not erase and has words of an interrupted record, which would be read as
            // part of this one.
            if self.ring.page_before(page)?.is_some() {
                self.head.page = page;
                break;
            }
        }
        Err(failure)
    }
}

//! Appends one record to a journal.

use embedded_storage::nor_flash::NorFlash;

use super::ring::{Place, Ring, header_bytes, unit};
use super::word::{WORD, Word};
use crate::flash::chip::{BLANK, BLOCK, Chip, Outcome};
use crate::flash::error::Fault;

pub(super) struct Writer<'a, 'r, F> {
    ring: &'a mut Ring<'r, F>,
    /// Where `words` will go.
    head: &'a mut Place,
    /// The oldest page that must stay.
    kept_page: Option<u32>,
    /// Where the record starts, once any of it is written.
    pub(super) start: Option<Place>,
    /// Gathered, since some flash takes as long for one word as for a block.
    words: [[u8; WORD]; BLOCK / WORD],
    count: usize,
}

impl<'a, 'r, F: NorFlash> Writer<'a, 'r, F> {
    pub(super) fn new(
        ring: &'a mut Ring<'r, F>,
        head: &'a mut Place,
        kept_page: Option<u32>,
    ) -> Self {
        Self { ring, head, kept_page, start: None, words: [[BLANK; WORD]; BLOCK / WORD], count: 0 }
    }

    pub(super) fn push(&mut self, word: Word) -> Outcome<(), F> {
        if self.head.offset == Chip::<F>::PAGE {
            self.turn_page()?;
        }
        self.words[self.count] = word.encode();
        self.count += 1;
        let end = self.head.offset as usize + self.count * WORD;
        if word.kind.ends_record() || end.is_multiple_of(BLOCK) {
            // A cut can leave a word that looks blank and takes no write. A game may start past it.
            if let Err(error) = self.flush() {
                if self.start.is_some() || word.kind.is_change() || self.turn_page().is_err() {
                    return Err(error);
                }
                self.flush()?;
            }
        }
        Ok(())
    }

    /// If the write fails, the rest of its page is given up.
    fn flush(&mut self) -> Outcome<(), F> {
        let (place, length) =
            (*self.head, ((self.count * WORD) as u32).next_multiple_of(unit::<F>()));
        self.head.offset = Chip::<F>::PAGE;
        self.ring.write(place, &self.words.as_flattened()[..length as usize])?;
        self.head.offset = place.offset + length;
        self.start.get_or_insert(place);
        (self.words, self.count) = ([[BLANK; WORD]; BLOCK / WORD], 0);
        Ok(())
    }

    /// Goes on to the next page that still erases.
    fn turn_page(&mut self) -> Outcome<(), F> {
        let left = self.head.page;
        let kept = self.kept_page.or(self.start.map(|start| start.page)).unwrap_or(left);
        let mut failure = Fault::JournalFull;
        for page in left + 1..kept + self.ring.extent.pages {
            match self.ring.open(page, left) {
                Ok(()) => {
                    *self.head = Place { page, offset: header_bytes::<F>() };
                    return Ok(());
                }
                Err(error) => failure = error,
            }
            // It is left from a record that was cut short, and would be read as part of this one.
            if self.ring.page_before(page)?.is_some() {
                self.head.page = page;
                break;
            }
        }
        Err(failure)
    }
}

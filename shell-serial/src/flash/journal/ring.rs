//! A range of flash as a ring of numbered pages. Each new page overwrites the oldest.

use embedded_storage::nor_flash::NorFlash;

use super::word::{Kind, WORD, Word};
use crate::flash::chip::{BLANK, BLOCK, Chip};
use crate::flash::error::{AccessError, AccessResult};

/// `TJ`, and the version.
const MAGIC: Word = Word { kind: Kind::PageHeader, bytes: *b"TJ\x01" };

/// The fewest bytes that are read or written at once.
pub(super) const fn access_bytes<F: NorFlash>() -> u32 {
    let larger = if F::READ_SIZE > F::WRITE_SIZE { F::READ_SIZE } else { F::WRITE_SIZE };
    larger.next_multiple_of(WORD) as u32
}

/// A page's header has the magic, the page's number, and the number of the page written before it.
pub(in crate::flash) const fn page_header_bytes<F: NorFlash>() -> u32 {
    (3 * WORD as u32).next_multiple_of(access_bytes::<F>())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    /// Counts from 1, and never wraps around.
    pub(super) page: u32,
    pub(super) offset: u32,
}

/// What the flash has at a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stored {
    Word(Word),
    Blank,
    Torn,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub(super) start: u32,
    pub(super) pages: u32,
}

pub(super) struct Ring<'a, F> {
    pub(super) chip: &'a mut Chip<F>,
    pub(super) extent: Extent,
}

impl<F: NorFlash> Ring<'_, F> {
    pub(super) fn read(&mut self, position: Position) -> AccessResult<Stored, F> {
        let (address, within) = (self.address(position), position.offset % access_bytes::<F>());
        let bytes = &mut [0; BLOCK][..access_bytes::<F>() as usize];
        if !self.chip.read_unless_torn(address - within, bytes)? {
            return Ok(Stored::Torn);
        }
        let words = &bytes.as_chunks().0[within as usize / WORD..];
        let is_blank = |stored: &[u8; WORD]| *stored == [BLANK; WORD];
        Ok(match Word::decode(words[0]) {
            // The padding after a record is blank. If it is not, the word is noise.
            Some(word) if !word.kind.ends_record() || words[1..].iter().all(is_blank) => {
                Stored::Word(word)
            }
            _ if is_blank(&words[0]) => Stored::Blank,
            _ => Stored::Torn,
        })
    }

    pub(super) fn write(&mut self, position: Position, bytes: &[u8]) -> AccessResult<(), F> {
        self.chip.write(self.address(position), bytes)
    }

    /// The highest number that a page has, or 0.
    pub(super) fn newest_page(&mut self) -> AccessResult<u32, F> {
        let mut newest = 0;
        for page in 0..self.extent.pages {
            if let Some((number, _)) = self.header(page)?
                && number % self.extent.pages == page
            {
                newest = newest.max(number);
            }
        }
        Ok(newest)
    }

    /// The page that was written before `page`, or `None` if `page` is not there.
    pub(super) fn page_before(&mut self, page: u32) -> AccessResult<Option<u32>, F> {
        Ok(self.header(page)?.and_then(|(number, before)| (number == page).then_some(before)))
    }

    /// Erases `page`, and gives it its header.
    pub(super) fn open(&mut self, page: u32, before: u32) -> AccessResult<(), F> {
        if page > Word::MAX_NUMBER {
            return Err(AccessError::Worn);
        }
        let (start, mut header) = (Position { page, offset: 0 }, [[BLANK; WORD]; BLOCK / WORD]);
        header[0] = MAGIC.encode();
        header[1] = Word::header(page).encode();
        header[2] = Word::header(before).encode();
        self.chip.erase(self.address(start))?;
        self.write(start, &header.as_flattened()[..page_header_bytes::<F>() as usize])
    }

    /// The two page numbers in the header at the address of `page`.
    fn header(&mut self, page: u32) -> AccessResult<Option<(u32, u32)>, F> {
        let mut numbers = [0; 3];
        for (index, number) in (0..).zip(&mut numbers) {
            match self.read(Position { page, offset: index * WORD as u32 })? {
                Stored::Word(word) if word.kind == Kind::PageHeader => *number = word.number(),
                _ => return Ok(None),
            }
        }
        let [magic, number, before] = numbers;
        Ok((magic == MAGIC.number()).then_some((number, before)))
    }

    fn address(&self, position: Position) -> u32 {
        self.extent.start + position.page % self.extent.pages * Chip::<F>::PAGE + position.offset
    }
}

/// Reads a journal's words in the order in which they were written.
pub(super) struct Cursor {
    /// Just after the word that was read last.
    pub(super) position: Position,
    pub(super) last_page: u32,
}

impl Cursor {
    /// The next word and its position. A page that is missing reads as one torn word, unless it was
    /// skipped when the journal was written.
    pub(super) fn next<F: NorFlash>(
        &mut self,
        ring: &mut Ring<'_, F>,
    ) -> AccessResult<Option<(Position, Stored)>, F> {
        let previous = self.position.page;
        while self.position.offset == Chip::<F>::PAGE {
            if self.position.page >= self.last_page {
                return Ok(None);
            }
            self.position.page += 1;
            if let Some(before) = ring.page_before(self.position.page)? {
                self.position.offset = page_header_bytes::<F>();
                if before != previous {
                    return Ok(Some((self.position, Stored::Torn)));
                }
            }
        }
        let (position, stored) = (self.position, ring.read(self.position)?);
        self.position.offset += WORD as u32;
        if matches!(stored, Stored::Word(word) if word.kind.ends_record()) {
            self.position.offset = self.position.offset.next_multiple_of(access_bytes::<F>());
        }
        Ok(Some((position, stored)))
    }
}

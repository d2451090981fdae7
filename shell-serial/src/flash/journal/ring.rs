//! A range of flash as an endless run of numbered pages, of which the latest are still there.

use embedded_storage::nor_flash::NorFlash;

use super::word::{Kind, WORD, Word};
use crate::flash::chip::{BLANK, BLOCK, Chip, Outcome};
use crate::flash::error::Fault;

/// `TJ`, and the version.
const MAGIC: Word = Word { kind: Kind::PageHeader, bytes: *b"TJ\x01" };

/// The least that is read or written at once.
pub(super) const fn unit<F: NorFlash>() -> u32 {
    let larger = if F::READ_SIZE > F::WRITE_SIZE { F::READ_SIZE } else { F::WRITE_SIZE };
    larger.next_multiple_of(WORD) as u32
}

/// The magic, the page's number, and that of the page that was written before it.
pub(super) const fn header_bytes<F: NorFlash>() -> u32 {
    (3 * WORD as u32).next_multiple_of(unit::<F>())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    /// Counts from 1, and never goes round.
    pub(super) page: u32,
    pub(super) offset: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    Word(Word),
    Blank,
    Torn,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) start: u32,
    pub(super) pages: u32,
}

pub(super) struct Ring<'a, F> {
    pub(super) chip: &'a mut Chip<F>,
    pub(super) extent: Extent,
}

impl<F: NorFlash> Ring<'_, F> {
    pub(super) fn read(&mut self, place: Place) -> Outcome<Found, F> {
        let (address, within) = (self.address(place), place.offset % unit::<F>());
        let bytes = &mut [0; BLOCK][..unit::<F>() as usize];
        if !self.chip.read_unless_torn(address - within, bytes)? {
            return Ok(Found::Torn);
        }
        let words = &bytes.as_chunks().0[within as usize / WORD..];
        let is_blank = |stored: &[u8; WORD]| *stored == [BLANK; WORD];
        Ok(match Word::decode(words[0]) {
            // A record is padded with blanks, and noise is not.
            Some(word) if !word.kind.ends_record() || words[1..].iter().all(is_blank) => {
                Found::Word(word)
            }
            _ if is_blank(&words[0]) => Found::Blank,
            _ => Found::Torn,
        })
    }

    pub(super) fn write(&mut self, place: Place, bytes: &[u8]) -> Outcome<(), F> {
        self.chip.write(self.address(place), bytes)
    }

    /// The highest number that a page has, or 0.
    pub(super) fn newest_page(&mut self) -> Outcome<u32, F> {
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
    pub(super) fn page_before(&mut self, page: u32) -> Outcome<Option<u32>, F> {
        Ok(self.header(page)?.and_then(|(number, before)| (number == page).then_some(before)))
    }

    /// Erases `page`, and gives it its header.
    pub(super) fn open(&mut self, page: u32, before: u32) -> Outcome<(), F> {
        if page > Word::MAX_NUMBER {
            return Err(Fault::Worn);
        }
        let (start, mut header) = (Place { page, offset: 0 }, [[BLANK; WORD]; BLOCK / WORD]);
        header[0] = MAGIC.encode();
        header[1] = Word::header(page).encode();
        header[2] = Word::header(before).encode();
        self.chip.erase(self.address(start))?;
        self.write(start, &header.as_flattened()[..header_bytes::<F>() as usize])
    }

    /// The two numbers in the header that stands where `page` belongs.
    fn header(&mut self, page: u32) -> Outcome<Option<(u32, u32)>, F> {
        let mut numbers = [0; 3];
        for (index, number) in (0..).zip(&mut numbers) {
            match self.read(Place { page, offset: index * WORD as u32 })? {
                Found::Word(word) if word.kind == Kind::PageHeader => *number = word.number(),
                _ => return Ok(None),
            }
        }
        let [magic, number, before] = numbers;
        Ok((magic == MAGIC.number()).then_some((number, before)))
    }

    fn address(&self, place: Place) -> u32 {
        self.extent.start + place.page % self.extent.pages * Chip::<F>::PAGE + place.offset
    }
}

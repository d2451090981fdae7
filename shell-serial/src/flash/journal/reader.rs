//! Reads a journal's words in the order in which they were written.

use embedded_storage::nor_flash::NorFlash;

use super::ring::{Found, Place, Ring, header_bytes, unit};
use super::word::WORD;
use crate::flash::chip::{Chip, Outcome};

pub(super) struct Reader {
    /// Just past what was read last.
    pub(super) place: Place,
    pub(super) last_page: u32,
}

impl Reader {
    /// The next word and its place. A page that is missing reads as one torn word, unless it was
    /// passed over when the journal was written.
    pub(super) fn next<F: NorFlash>(
        &mut self,
        ring: &mut Ring<'_, F>,
    ) -> Outcome<Option<(Place, Found)>, F> {
        let left = self.place.page;
        while self.place.offset == Chip::<F>::PAGE {
            if self.place.page >= self.last_page {
                return Ok(None);
            }
            self.place.page += 1;
            if let Some(before) = ring.page_before(self.place.page)? {
                self.place.offset = header_bytes::<F>();
                if before != left {
                    return Ok(Some((self.place, Found::Torn)));
                }
            }
        }
        let (place, found) = (self.place, ring.read(self.place)?);
        self.place.offset += WORD as u32;
        if matches!(found, Found::Word(word) if word.kind.ends_record()) {
            self.place.offset = self.place.offset.next_multiple_of(unit::<F>());
        }
        Ok(Some((place, found)))
    }
}

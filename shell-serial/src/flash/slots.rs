//! A range of flash as equal slots, each of which is written whole or not at all.

use core::ops::Range;

use embedded_storage::nor_flash::NorFlash;

use super::chip::{BLOCK, Chip, Outcome};
use super::error::LayoutError;
use super::header::{BLOB_OFFSET, COMMIT, COMMIT_OFFSET, Contents, Header};
use super::slot_bytes_for;

/// The offset in the flash at which a slot starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot(u32);

#[derive(Debug)]
pub(super) struct Slots<F> {
    pub(super) chip: Chip<F>,
    slot_bytes: u32,
    count: u32,
}

impl<F: NorFlash> Slots<F> {
    pub(super) fn new(flash: F, range: Range<u32>, slot_bytes: u32) -> Result<Self, LayoutError> {
        let chip = Chip { flash, range };
        let length = chip.measure(&chip.range)?;
        if !slot_bytes.is_multiple_of(Chip::<F>::PAGE) {
            return Err(LayoutError::NotAligned);
        }
        if slot_bytes < slot_bytes_for::<F>(0) {
            return Err(LayoutError::SlotTooSmall);
        }
        match length / slot_bytes {
            ..2 => Err(LayoutError::TooFewSlots),
            count => Ok(Self { chip, slot_bytes, count }),
        }
    }

    /// Every slot once, round the range, starting with the one that follows `last`.
    pub(super) fn after(&self, last: Option<Slot>) -> impl Iterator<Item = Slot> + use<F> {
        let (start, slot_bytes) = (self.chip.range.start, self.slot_bytes);
        let end = start + self.count * slot_bytes;
        let mut offset = last.map_or(end - slot_bytes, |slot| slot.0);
        (0..self.count).map(move |_| {
            offset = if offset + slot_bytes == end { start } else { offset + slot_bytes };
            Slot(offset)
        })
    }

    /// How many bytes a slot has for a blob.
    pub(super) fn room(&self) -> u32 {
        self.slot_bytes - BLOB_OFFSET
    }

    /// Reads the slot's `header`, and says whether it counts.
    pub(super) fn contents(&mut self, slot: Slot, header: &mut Header) -> Outcome<Contents, F> {
        let (first, second) = header.0.split_at_mut(BLOCK);
        let is_whole = self.chip.read_unless_torn(slot.0 + COMMIT_OFFSET, first)?
            && *first == COMMIT
            && self.chip.read_unless_torn(slot.0, first)?
            && self.chip.read_unless_torn(slot.0 + BLOCK as u32, second)?;
        Ok(if is_whole { header.contents() } else { Contents::Nothing })
    }

    /// Reads the block that starts `at` bytes into the blob.
    pub(super) fn read(&mut self, slot: Slot, at: u32, block: &mut [u8; BLOCK]) -> Outcome<(), F> {
        self.chip.read(slot.0 + BLOB_OFFSET + at, block)
    }

    /// Erases the pages up to the end of the commit block, which leaves the slot empty.
    pub(super) fn clear(&mut self, slot: Slot) -> Outcome<(), F> {
        (0..BLOB_OFFSET.div_ceil(Chip::<F>::PAGE))
            .try_for_each(|page| self.chip.erase(slot.0 + page * Chip::<F>::PAGE))
    }

    /// Adds a block to a cleared slot. Later pages are erased only as the blob reaches them,
    /// since an erase may stall the processor.
    pub(super) fn append(&mut self, slot: Slot, at: u32, block: &[u8; BLOCK]) -> Outcome<(), F> {
        let offset = slot.0 + BLOB_OFFSET + at;
        if offset.is_multiple_of(Chip::<F>::PAGE) {
            self.chip.erase(offset)?;
        }
        self.chip.write(offset, block)
    }

    pub(super) fn commit(&mut self, slot: Slot, header: &Header) -> Outcome<(), F> {
        self.chip.write(slot.0, &header.0[..BLOCK])?;
        self.chip.write(slot.0 + BLOCK as u32, &header.0[BLOCK..])?;
        self.chip.write(slot.0 + COMMIT_OFFSET, &COMMIT)
    }
}

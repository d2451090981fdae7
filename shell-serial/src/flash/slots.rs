//! A range of flash as equal slots, each of which is written whole or not at all.

use core::mem;
use core::ops::Range;

use embedded_storage::nor_flash::NorFlash;

use super::chip::{BLANK, BLOCK, Chip};
use super::error::{AccessResult, LayoutError};
use super::header::{BLOB_OFFSET, COMMIT, COMMIT_OFFSET, Header, SlotKind};
use super::size::slot_bytes_for;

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
        let length = chip.check_range(&chip.range)?;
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

    /// Every slot once, starting after `last` and wrapping around.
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

    /// Reads the slot's `header` up to the end of its name, without checking it. Returns false if
    /// the slot is certainly empty.
    pub(super) fn peek(&mut self, slot: Slot, header: &mut Header) -> AccessResult<bool, F> {
        Ok(self.chip.read_unless_torn(slot.0, &mut header.0[..BLOCK])?
            && header.has_magic()
            && (!header.has_long_name()
                || self.chip.read_unless_torn(slot.0 + BLOCK as u32, &mut header.0[BLOCK..])?))
    }

    /// Reads and checks the slot's `header`.
    pub(super) fn read_header(
        &mut self,
        slot: Slot,
        header: &mut Header,
    ) -> AccessResult<SlotKind, F> {
        let (first, second) = header.0.split_at_mut(BLOCK);
        let is_whole = self.chip.read_unless_torn(slot.0 + COMMIT_OFFSET, first)?
            && *first == COMMIT
            && self.chip.read_unless_torn(slot.0, first)?
            && self.chip.read_unless_torn(slot.0 + BLOCK as u32, second)?;
        Ok(if is_whole { header.kind() } else { SlotKind::Empty })
    }

    /// Reads the block that starts `at` bytes into the blob.
    pub(super) fn read(
        &mut self,
        slot: Slot,
        at: u32,
        block: &mut [u8; BLOCK],
    ) -> AccessResult<(), F> {
        self.chip.read(slot.0 + BLOB_OFFSET + at, block)
    }

    /// Erases the pages up to the end of the commit block, which leaves the slot empty.
    pub(super) fn clear(&mut self, slot: Slot) -> AccessResult<(), F> {
        (0..BLOB_OFFSET.div_ceil(Chip::<F>::PAGE))
            .try_for_each(|page| self.chip.erase(slot.0 + page * Chip::<F>::PAGE))
    }

    /// Adds a block to a cleared slot. Later pages are erased only as the blob reaches them,
    /// since an erase may stall the processor.
    fn append(&mut self, slot: Slot, at: u32, block: &[u8; BLOCK]) -> AccessResult<(), F> {
        let offset = slot.0 + BLOB_OFFSET + at;
        if offset.is_multiple_of(Chip::<F>::PAGE) {
            self.chip.erase(offset)?;
        }
        self.chip.write(offset, block)
    }

    fn commit(&mut self, slot: Slot, header: &Header) -> AccessResult<(), F> {
        self.chip.write(slot.0, &header.0[..BLOCK])?;
        self.chip.write(slot.0 + BLOCK as u32, &header.0[BLOCK..])?;
        self.chip.write(slot.0 + COMMIT_OFFSET, &COMMIT)
    }
}

/// A save that is being written. Its blob can be read only once, so if a slot turns out to be worn,
/// the bytes that are already in that slot are copied to the next one.
pub(super) struct PendingSave<'a> {
    header: Header,
    /// How many bytes are written and checked, and the slot that has them.
    length: u32,
    source: Option<Slot>,
    /// The bytes to write next, and how many there are.
    block: [u8; BLOCK],
    count: u32,
    rest: &'a mut dyn Iterator<Item = u8>,
}

impl<'a> PendingSave<'a> {
    pub(super) fn new(header: Header, blob: &'a mut dyn Iterator<Item = u8>) -> Self {
        Self { header, length: 0, source: None, block: [0; BLOCK], count: 0, rest: blob }
    }

    /// Returns whether the blob fits. After a failure it can be tried on another slot.
    pub(super) fn write<F: NorFlash>(
        &mut self,
        slots: &mut Slots<F>,
        slot: Slot,
    ) -> AccessResult<bool, F> {
        slots.clear(slot)?;
        let (mut copied, mut block) = (0, [0; BLOCK]);
        while let Some(source) = self.source
            && copied < self.length
        {
            slots.read(source, copied, &mut block)?;
            slots.append(slot, copied, &block)?;
            copied += BLOCK as u32;
        }
        self.source = Some(slot);
        while self.fill_block() {
            if self.length == slots.room() {
                return Ok(false);
            }
            slots.append(slot, self.length, &self.block)?;
            self.length += mem::take(&mut self.count);
        }
        self.header.finish(self.length);
        slots.commit(slot, &self.header).map(|()| true)
    }

    /// Returns whether any bytes are left to write.
    fn fill_block(&mut self) -> bool {
        if self.count == 0 {
            for byte in &mut self.block {
                *byte = self.rest.next().inspect(|_| self.count += 1).unwrap_or(BLANK);
            }
        }
        self.count > 0
    }
}

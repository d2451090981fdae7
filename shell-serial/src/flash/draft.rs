//! A save on its way into a slot.

use core::mem;

use embedded_storage::nor_flash::NorFlash;

use super::chip::{BLANK, BLOCK, Outcome};
use super::header::Header;
use super::slots::{Slot, Slots};

/// A blob can be read only once, so when a slot turns out to be worn, the next one gets what
/// went before from that slot.
pub(super) struct Draft<'a> {
    header: Header,
    /// How many bytes are written and checked, and the slot that has them.
    length: u32,
    holder: Option<Slot>,
    /// The bytes that are due next, and how many there are.
    block: [u8; BLOCK],
    count: u32,
    rest: &'a mut dyn Iterator<Item = u8>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(header: Header, blob: &'a mut dyn Iterator<Item = u8>) -> Self {
        Self { header, length: 0, holder: None, block: [0; BLOCK], count: 0, rest: blob }
    }

    /// Returns whether the blob fits. After a failure it can be tried on another slot.
    pub(super) fn write<F: NorFlash>(
        &mut self,
        slots: &mut Slots<F>,
        slot: Slot,
    ) -> Outcome<bool, F> {
        slots.clear(slot)?;
        let (mut copied, mut block) = (0, [0; BLOCK]);
        while let Some(holder) = self.holder
            && copied < self.length
        {
            slots.read(holder, copied, &mut block)?;
            slots.append(slot, copied, &block)?;
            copied += BLOCK as u32;
        }
        self.holder = Some(slot);
        while self.fill_block() {
            if self.length == slots.room() {
                return Ok(false);
            }
            slots.append(slot, self.length, &self.block)?;
            self.length += mem::take(&mut self.count);
        }
        self.header.seal(self.length);
        slots.commit(slot, &self.header).map(|()| true)
    }

    /// Returns whether any bytes are due.
    fn fill_block(&mut self) -> bool {
        if self.count == 0 {
            for place in &mut self.block {
                *place = self.rest.next().inspect(|_| self.count += 1).unwrap_or(BLANK);
            }
        }
        self.count > 0
    }
}

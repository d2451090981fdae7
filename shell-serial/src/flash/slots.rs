//! A range of flash as equal slots, each of which is written whole or not at all.

use core::ops::{ControlFlow, Range};

use embedded_storage::nor_flash::NorFlash;

use super::error::{FlashError, LayoutError};
use super::header::{
    BLOB_OFFSET, BLOCK, COMMIT, COMMIT_OFFSET, CRC, Contents, HEADER_BYTES, Header,
};
use super::slot_bytes_for;

/// The offset in the flash at which a slot starts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot(u32);

pub(super) struct Slots<F> {
    pub(super) flash: F,
    start: u32,
    slot_bytes: u32,
    count: u32,
}

impl<F: NorFlash> Slots<F> {
    pub(super) fn new(flash: F, range: Range<u32>, slot_bytes: u32) -> Result<Self, LayoutError> {
        const {
            assert!(
                BLOCK.is_multiple_of(F::READ_SIZE)
                    && BLOCK.is_multiple_of(F::WRITE_SIZE)
                    && F::ERASE_SIZE.is_multiple_of(BLOCK),
                "the flash's read and write sizes must divide 32, and 32 its erase size"
            );
        }
        let page = F::ERASE_SIZE as u32;
        if range.start > range.end || u64::from(range.end) > flash.capacity() as u64 {
            return Err(LayoutError::OutOfBounds);
        }
        if !range.start.is_multiple_of(page) || !slot_bytes.is_multiple_of(page) {
            return Err(LayoutError::NotAligned);
        }
        if slot_bytes < slot_bytes_for::<F>(0) {
            return Err(LayoutError::SlotTooSmall);
        }
        match (range.end - range.start) / slot_bytes {
            ..2 => Err(LayoutError::TooFewSlots),
            count => Ok(Self { flash, start: range.start, slot_bytes, count }),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Slot> + use<F> {
        let (start, slot_bytes) = (self.start, self.slot_bytes);
        (0..self.count).map(move |index| Slot(start + index * slot_bytes))
    }

    pub(super) fn contents(&mut self, slot: Slot) -> Result<Contents, FlashError<F::Error>> {
        let (mut header, mut commit) = ([0; HEADER_BYTES], [0; BLOCK]);
        self.flash.read(slot.0 + COMMIT_OFFSET, &mut commit).map_err(FlashError::Driver)?;
        if commit != COMMIT {
            return Ok(Contents::Nothing);
        }
        self.flash.read(slot.0, &mut header).map_err(FlashError::Driver)?;
        Ok(Header::decode(&header))
    }

    pub(super) fn read_blob(
        &mut self,
        slot: Slot,
        length: u32,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), FlashError<F::Error>> {
        let length = length.min(self.room());
        let mut block = [0; BLOCK];
        for done in (0..length).step_by(BLOCK) {
            self.flash.read(slot.0 + BLOB_OFFSET + done, &mut block).map_err(FlashError::Driver)?;
            if take(&block[..(length - done).min(BLOCK as u32) as usize]).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Writes the blob, checks it, and only then writes the header and commits.
    pub(super) fn write(
        &mut self,
        slot: Slot,
        mut header: Header,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), FlashError<F::Error>> {
        let checksum;
        (header.blob_length, checksum) = self.write_blob(slot, blob)?;
        let mut read_back = CRC.digest();
        self.read_blob(slot, header.blob_length, &mut |bytes| {
            read_back.update(bytes);
            ControlFlow::Continue(())
        })?;
        if read_back.finalize() != checksum {
            return Err(FlashError::Worn);
        }
        self.flash.write(slot.0, &header.encode()).map_err(FlashError::Driver)?;
        self.flash.write(slot.0 + COMMIT_OFFSET, &COMMIT).map_err(FlashError::Driver)?;
        if self.contents(slot)? == Contents::Save(header) { Ok(()) } else { Err(FlashError::Worn) }
    }

    /// Returns the blob's length and checksum. Pages are erased only as the blob reaches them,
    /// since an erase may stall the processor.
    fn write_blob(
        &mut self,
        slot: Slot,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(u32, u32), FlashError<F::Error>> {
        let (mut length, mut erased, mut digest) = (0, 0, CRC.digest());
        loop {
            let mut block = [0xFF; BLOCK];
            let filled =
                block.iter_mut().zip(&mut *blob).map(|(place, byte)| *place = byte).count();
            if filled > 0 && length == self.room() {
                return Err(FlashError::TooLarge { room: self.room() });
            }
            while erased < BLOB_OFFSET + length + filled as u32 {
                let page = slot.0 + erased;
                self.flash.erase(page, page + F::ERASE_SIZE as u32).map_err(FlashError::Driver)?;
                erased += F::ERASE_SIZE as u32;
            }
            if filled == 0 {
                return Ok((length, digest.finalize()));
            }
            self.flash.write(slot.0 + BLOB_OFFSET + length, &block).map_err(FlashError::Driver)?;
            digest.update(&block[..filled]);
            length += filled as u32;
        }
    }

    fn room(&self) -> u32 {
        self.slot_bytes - BLOB_OFFSET
    }
}

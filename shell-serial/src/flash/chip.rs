//! All calls to the flash driver. Buffers are aligned, and each write and erase is read back.

use core::ops::Range;

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use embedded_storage::nor_flash::NorFlash;

use super::error::{AccessError, AccessResult, LayoutError};

/// The most that is read or written at once. The layouts suit any flash whose read and write
/// sizes divide it.
pub(super) const BLOCK: usize = 32;
pub(super) const BLANK: u8 = 0xFF;
pub(super) static CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// Drivers that use DMA need their buffers in RAM, and on a word boundary.
#[repr(align(4))]
struct Buffer([u8; BLOCK]);

#[derive(Debug)]
pub(super) struct Chip<F> {
    pub(super) flash: F,
    /// The range of the saves, or of the journal if there are no saves.
    pub(super) range: Range<u32>,
}

impl<F: NorFlash> Chip<F> {
    pub(super) const PAGE: u32 = {
        assert!(
            BLOCK.is_multiple_of(F::READ_SIZE)
                && BLOCK.is_multiple_of(F::WRITE_SIZE)
                && F::ERASE_SIZE.is_multiple_of(BLOCK),
            "the flash's read and write sizes must divide 32, and 32 its erase size"
        );
        F::ERASE_SIZE as u32
    };

    /// Checks that `range` lies within the flash and starts on a page, and returns its length.
    pub(super) fn check_range(&self, range: &Range<u32>) -> Result<u32, LayoutError> {
        if range.start > range.end || u64::from(range.end) > self.flash.capacity() as u64 {
            Err(LayoutError::OutOfBounds)
        } else if !range.start.is_multiple_of(Self::PAGE) {
            Err(LayoutError::NotAligned)
        } else {
            Ok(range.end - range.start)
        }
    }

    /// Reads up to a block.
    pub(super) fn read(&mut self, offset: u32, bytes: &mut [u8]) -> AccessResult<(), F> {
        let buffer = &mut Buffer([0; BLOCK]);
        let buffer = &mut buffer.0[..bytes.len()];
        self.flash.read(offset, buffer).map_err(AccessError::Driver)?;
        bytes.copy_from_slice(buffer);
        Ok(())
    }

    /// Returns false for bytes that a power cut has torn, which flash with ECC refuses to read.
    /// Torn bytes get erased later, so a failing driver must not be mistaken for them: they count
    /// as torn only if the read fails twice, and the start of some page can be read in between.
    pub(super) fn read_unless_torn(
        &mut self,
        offset: u32,
        bytes: &mut [u8],
    ) -> AccessResult<bool, F> {
        let Err(error) = self.read(offset, bytes) else { return Ok(true) };
        let mut page = self.range.start;
        while self.read(page, &mut [0; BLOCK][..F::READ_SIZE]).is_err() {
            page += Self::PAGE;
            if self.range.end - page < Self::PAGE {
                return Err(error);
            }
        }
        Ok(self.read(offset, bytes).is_ok())
    }

    /// Writes up to a block, and checks it.
    pub(super) fn write(&mut self, offset: u32, bytes: &[u8]) -> AccessResult<(), F> {
        let buffer = &mut Buffer([0; BLOCK]);
        let buffer = &mut buffer.0[..bytes.len()];
        buffer.copy_from_slice(bytes);
        self.flash.write(offset, buffer).map_err(AccessError::Driver)?;
        self.verify(offset, bytes)
    }

    /// Erases a page, and checks it.
    pub(super) fn erase(&mut self, page: u32) -> AccessResult<(), F> {
        self.flash.erase(page, page + Self::PAGE).map_err(AccessError::Driver)?;
        (0..Self::PAGE / BLOCK as u32)
            .try_for_each(|block| self.verify(page + block * BLOCK as u32, &[BLANK; BLOCK]))
    }

    fn verify(&mut self, offset: u32, bytes: &[u8]) -> AccessResult<(), F> {
        let found = &mut [0; BLOCK][..bytes.len()];
        self.read(offset, found)?;
        if found == bytes { Ok(()) } else { Err(AccessError::Worn) }
    }
}

//! The chip's own flash, through its non-volatile memory controller.

use core::ops::Range;
use core::ptr;

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use nrf51_pac::NVMC;

// Stored games are found at these addresses, so they never change. `memory.x` keeps the program out.
const FIRST_ADDRESS: u32 = 0x2_6000;
/// The `buttons` example has a journal of its own, so it never opens the serial firmware's game.
pub const BUTTONS_JOURNAL: Range<u32> = 0..0x2_8000 - FIRST_ADDRESS;
pub const JOURNAL: Range<u32> = BUTTONS_JOURNAL.end..0x3_0000 - FIRST_ADDRESS;
pub const SAVES: Range<u32> = JOURNAL.end..0x4_0000 - FIRST_ADDRESS;
pub const SLOT_BYTES: u32 = 4 * 1024;

/// The part of the flash that holds the journals and the saves. Offsets count from its start.
pub struct Flash {
    controller: NVMC,
    prepare_to_erase: fn(),
}

impl Flash {
    pub fn new(controller: NVMC) -> Self {
        Self { controller, prepare_to_erase: || () }
    }

    /// Calls `prepare` before each erase, which stops the processor for 21 ms.
    pub fn before_erasing(self, prepare: fn()) -> Self {
        Self { prepare_to_erase: prepare, ..self }
    }

    fn wait(&self) {
        while self.controller.ready.read().ready().is_busy() {}
    }

    fn protect(&self) {
        self.controller.config.write(|config| config.wen().ren());
        self.wait();
    }
}

fn pointer<T>(offset: u32) -> *mut T {
    ptr::with_exposed_provenance_mut((FIRST_ADDRESS + offset) as usize)
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        for (byte, offset) in bytes.iter_mut().zip(offset..) {
            // SAFETY: the range was checked, and flash is always readable.
            *byte = unsafe { pointer::<u8>(offset).read_volatile() };
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        SAVES.end as usize
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        (self.prepare_to_erase)();
        self.controller.config.write(|config| config.wen().een());
        self.wait();
        for page in (from..to).step_by(Self::ERASE_SIZE) {
            // SAFETY: the page was checked to lie past the program, where no code or data lives.
            self.controller
                .erasepage()
                .write(|address| unsafe { address.bits(FIRST_ADDRESS + page) });
            self.wait();
        }
        self.protect();
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        self.controller.config.write(|config| config.wen().wen());
        self.wait();
        for (word, offset) in bytes.as_chunks().0.iter().zip((offset..).step_by(Self::WRITE_SIZE)) {
            // SAFETY: the word was checked to be aligned, and to lie past the program.
            unsafe { pointer::<u32>(offset).write_volatile(u32::from_le_bytes(*word)) };
            self.wait();
        }
        self.protect();
        Ok(())
    }
}

//! The two drivers that the shell needs, for QEMU's LM3S811. Replace these for your own chip.

use cortex_m_semihosting::{nr::open, syscall};
use embedded_io::{ErrorKind, Read, ReadReady, Write};
use embedded_storage::nor_flash::{self, NorFlash, NorFlashErrorKind, ReadNorFlash};

/// No interrupt is enabled. Without this, cortex-m-rt would spend 1 KiB on vectors for them. A
/// peripheral access crate would provide it.
#[unsafe(link_section = ".vector_table.interrupts")]
#[unsafe(no_mangle)]
static __INTERRUPTS: [usize; 1] = [0];

/// UART0, polled. QEMU needs no clock, pins or baud rate to be set, but a real chip does.
pub struct Uart(());

impl Uart {
    const DATA: *mut u32 = 0x4000_C000 as _;
    const FLAGS: *mut u32 = 0x4000_C018 as _;
    const CONTROL: *mut u32 = 0x4000_C030 as _;

    const ENABLE: u32 = 0x301;
    const NOTHING_RECEIVED: u32 = 1 << 4;
    const NO_ROOM_TO_SEND: u32 = 1 << 5;

    pub fn new() -> Self {
        // SAFETY: this is the UART's control register.
        unsafe { Self::CONTROL.write_volatile(Self::ENABLE) };
        Self(())
    }

    fn has(&self, flag: u32) -> bool {
        // SAFETY: this is the UART's flag register.
        unsafe { Self::FLAGS.read_volatile() & flag != 0 }
    }
}

impl embedded_io::ErrorType for Uart {
    type Error = ErrorKind;
}

impl ReadReady for Uart {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(!self.has(Self::NOTHING_RECEIVED))
    }
}

impl Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let Some(byte) = buffer.first_mut() else { return Ok(0) };
        while self.has(Self::NOTHING_RECEIVED) {}
        // SAFETY: this is the UART's data register.
        let data = unsafe { Self::DATA.read_volatile() };
        // The bits above the byte report an overrun, a break or a framing error.
        *byte = u8::try_from(data).or(Err(ErrorKind::InvalidData))?;
        Ok(1)
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let Some(&byte) = bytes.first() else { return Ok(0) };
        while self.has(Self::NO_ROOM_TO_SEND) {}
        // SAFETY: this is the UART's data register.
        unsafe { Self::DATA.write_volatile(byte.into()) };
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

/// Stands in for the last 6 KiB of flash, which QEMU cannot write. It is the file `flash.bin` on the
/// computer that runs QEMU, reached by semihosting.
pub struct Flash {
    file: usize,
}

impl Flash {
    pub const BYTES: u32 = 6 * 1024;

    pub fn new() -> Self {
        let name = c"flash.bin";
        // SAFETY: the name ends in a NUL, and has this length.
        let open = |mode| unsafe { syscall!(OPEN, name.as_ptr(), mode, name.count_bytes()) };
        match open(open::RW_BINARY) {
            usize::MAX => Self { file: open(open::RW_TRUNC_BINARY) },
            file => Self { file },
        }
    }

    fn seek(&mut self, offset: u32) -> Result<(), NorFlashErrorKind> {
        // SAFETY: it takes no pointer.
        check(unsafe { syscall!(SEEK, self.file, offset) })
    }
}

fn check(status: usize) -> Result<(), NorFlashErrorKind> {
    if status == 0 { Ok(()) } else { Err(NorFlashErrorKind::Other) }
}

impl nor_flash::ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), NorFlashErrorKind> {
        self.seek(offset)?;
        // Whatever lies past the end of the file reads as zeros. The flash needs no formatting.
        bytes.fill(0);
        // SAFETY: the pointer and the length are those of `bytes`.
        unsafe { syscall!(READ, self.file, bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }

    fn capacity(&self) -> usize {
        Self::BYTES as usize
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), NorFlashErrorKind> {
        (from / 4..to / 4).try_for_each(|word| self.write(4 * word, &[0xFF; 4]))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), NorFlashErrorKind> {
        self.seek(offset)?;
        // SAFETY: the pointer and the length are those of `bytes`.
        check(unsafe { syscall!(WRITE, self.file, bytes.as_ptr(), bytes.len()) })
    }
}

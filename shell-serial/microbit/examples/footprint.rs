//! The shell with saves and a journal, on drivers that have almost no code. It is built
//! to be measured, not to be run: `bash .ci/size`.

#![no_std]
#![no_main]

use core::hint::black_box;

use embedded_io::{ErrorKind, Read, ReadReady, Write};
use embedded_storage::nor_flash::{self, NorFlash, NorFlashErrorKind, ReadNorFlash};
use nrf51_pac as _;
use tictactoe_core::Sparse;
use tictactoe_core::dialogue::Options;
use tictactoe_serial::{Console, FlashSaves, Shell};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SHELL: Shell<Sparse<225>> = Shell::new();

    let saves = FlashSaves::new(Opaque, 0..0x1000, 0x400)
        .and_then(|saves| saves.with_journal(0x1000..0x2000))
        .expect("the ranges are whole pages");
    let mut console = Console::new(Opaque).with_saves(saves);
    loop {
        let _ = black_box(SHELL.run(&mut console, &black_box(Options::default())));
    }
}

/// A port and a flash that the compiler cannot see through, so that it removes none of the shell.
struct Opaque;

impl embedded_io::ErrorType for Opaque {
    type Error = ErrorKind;
}

impl ReadReady for Opaque {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        black_box(Ok(true))
    }
}

impl Read for Opaque {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        black_box(Ok(black_box(buffer).len()))
    }
}

impl Write for Opaque {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        black_box(Ok(black_box(bytes).len()))
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        black_box(Ok(()))
    }
}

impl nor_flash::ErrorType for Opaque {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Opaque {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), NorFlashErrorKind> {
        black_box((Ok(()), offset, bytes)).0
    }

    fn capacity(&self) -> usize {
        0x2000
    }
}

impl NorFlash for Opaque {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 0x400;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), NorFlashErrorKind> {
        black_box((Ok(()), from, to)).0
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), NorFlashErrorKind> {
        black_box((Ok(()), offset, bytes)).0
    }
}

#[panic_handler]
fn reset(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}

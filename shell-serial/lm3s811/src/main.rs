#![no_std]
#![no_main]

mod board; // the chip's UART and flash

use board::{Flash, Uart};
use tictactoe_core::{Sparse, dialogue::Options};
use tictactoe_serial::{Console, FlashSaves, Shell, journal_bytes_for, slot_bytes_for};

const MOVES: usize = 225; // the most in one game, on a board of any size
const SLOT: u32 = slot_bytes_for::<Flash>(MOVES);
const SAVES_END: u32 = 2 * SLOT; // one save and a spare
const JOURNAL_END: u32 = SAVES_END + journal_bytes_for::<Flash>(MOVES);
const _: () = assert!(JOURNAL_END <= Flash::BYTES);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SHELL: Shell<Sparse<MOVES>> = Shell::new(); // `entry` makes this safe to use

    let saves = FlashSaves::new(Flash::new(), 0..SAVES_END, SLOT)
        .and_then(|saves| saves.with_journal(SAVES_END..JOURNAL_END))
        .expect("the sizes were checked above");
    let mut console = Console::new(Uart::new()).with_saves(saves);
    loop {
        _ = SHELL.run(&mut console, &Options::default());
    }
}

#[panic_handler]
fn reset(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}

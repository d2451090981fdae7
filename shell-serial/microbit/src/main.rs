//! Tic-tac-toe on the BBC micro:bit v1: the serial shell, wired to the board.

#![no_std]
#![no_main]

mod receiver;
mod uart;

use cortex_m::peripheral::SCB;
use nrf51_pac::{CLOCK, Peripherals};
use tictactoe_core::Sparse;
use tictactoe_core::dialogue::{Options, Seeding};
use tictactoe_microbit::flash::{Flash, JOURNAL, SAVES, SLOT_BYTES};
use tictactoe_microbit::random::random_seed;
use tictactoe_serial::{Console, FlashSaves, Shell};
use tictactoe_serial::{EXTRA_MOVES_FOR_NAMES, journal_bytes_for, slot_bytes_for};

use uart::Uart;

const MOVES: usize = 1_000;
const _: () = assert!(slot_bytes_for::<Flash>(MOVES) <= SLOT_BYTES);
const _: () = assert!(
    journal_bytes_for::<Flash>(MOVES + EXTRA_MOVES_FOR_NAMES) <= JOURNAL.end - JOURNAL.start
);

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a safe `&'static mut`.
    static mut SHELL: Shell<Sparse<MOVES>> = Shell::new();

    let chip = Peripherals::take().expect("main runs once");
    start_crystal(&chip.CLOCK);
    // A paste would overrun the UART during an erase.
    let flash = Flash::new(chip.NVMC).before_erasing(uart::wait_for_quiet);
    let saves = FlashSaves::new(flash, SAVES, SLOT_BYTES)
        .and_then(|saves| saves.with_journal(JOURNAL))
        .expect("the ranges are whole pages");
    let mut console = Console::new(Uart::new(chip.UART0, &chip.GPIO)).with_saves(saves);
    loop {
        let mut options = Options::default();
        options.seeding = Seeding::Varied(random_seed(&chip.RNG));
        let mut result = SHELL.run(&mut console, &options).map(drop);
        // Keep the game in play, even if the port gives nothing but errors.
        while result.is_err() {
            result = SHELL.finish(&mut console).map(drop);
        }
    }
}

/// The internal oscillator is not accurate enough for a UART.
fn start_crystal(clock: &CLOCK) {
    clock.events_hfclkstarted.reset();
    // SAFETY: 1 triggers a task.
    clock.tasks_hfclkstart.write(|task| unsafe { task.bits(1) });
    while clock.events_hfclkstarted.read().bits() == 0 {}
}

#[panic_handler]
fn reset(_: &core::panic::PanicInfo<'_>) -> ! {
    SCB::sys_reset()
}

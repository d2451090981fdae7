//! Tic-tac-toe on the BBC micro:bit v1: the serial shell, wired to the board.

#![no_std]
#![no_main]

mod flash;
mod receiver;
mod uart;

use cortex_m::peripheral::SCB;
use nrf51_pac::{CLOCK, Peripherals, RNG};
use tictactoe_core::dialogue::{Options, Seeding};
use tictactoe_core::{Seed, Sparse};
use tictactoe_serial::{Console, FlashSaves, Shell, journal_bytes_for, slot_bytes_for};

use flash::{Flash, JOURNAL, SAVES, SLOT_BYTES};
use uart::Uart;

const MOVES: usize = 1_000;
const _: () = assert!(slot_bytes_for::<Flash>(MOVES) <= SLOT_BYTES);
const _: () = assert!(journal_bytes_for::<Flash>(MOVES) <= JOURNAL.end - JOURNAL.start);

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a safe `&'static mut`.
    static mut SHELL: Shell<Sparse<MOVES>> = Shell::new();

    let chip = Peripherals::take().expect("main runs once");
    start_crystal(&chip.CLOCK);
    let saves = FlashSaves::new(Flash::new(chip.NVMC), SAVES, SLOT_BYTES)
        .and_then(|saves| saves.with_journal(JOURNAL))
        .expect("the ranges are whole pages");
    let mut console = Console::new(Uart::new(chip.UART0, &chip.GPIO)).with_saves(saves);
    loop {
        let mut options = Options::default();
        options.seeding = Seeding::Varied(random_seed(&chip.RNG));
        let mut outcome = SHELL.run(&mut console, &options).map(drop);
        // A line that gives nothing but errors is no reason to drop the game in play.
        while outcome.is_err() {
            outcome = SHELL.finish(&mut console).map(drop);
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

fn random_seed(generator: &RNG) -> Seed {
    generator.config.write(|config| config.dercen().enabled());
    // SAFETY: 1 triggers a task.
    generator.tasks_start.write(|task| unsafe { task.bits(1) });
    let bytes = core::array::from_fn(|_| {
        generator.events_valrdy.reset();
        while generator.events_valrdy.read().bits() == 0 {}
        generator.value.read().value().bits()
    });
    // SAFETY: 1 triggers a task.
    generator.tasks_stop.write(|task| unsafe { task.bits(1) });
    Seed(u64::from_le_bytes(bytes))
}

#[panic_handler]
fn reset(_: &core::panic::PanicInfo<'_>) -> ! {
    SCB::sys_reset()
}

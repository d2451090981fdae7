//! Tic-tac-toe on the Raspberry Pi Pico: the async shell, wired to USB and the flash.

#![no_std]
#![no_main]

mod usb;

use core::ops::Range;
use core::pin::pin;
use core::time::Duration;

use embassy_executor::{InterruptExecutor, Spawner};
use embassy_rp::clocks::RoscRng;
use embassy_rp::flash::{Blocking, Flash};
use embassy_rp::gpio::{Level, Output};
use embassy_rp::interrupt;
use embassy_rp::peripherals::FLASH;
use embassy_time::{Instant, Timer};
use static_cell::ConstStaticCell;
use tictactoe_core::dialogue::{Options, Seeding};
use tictactoe_core::{Seed, Sparse};
use tictactoe_serial::{AsyncPort, AsyncShell, Console, FlashSaves, listen};
use tictactoe_serial::{EXTRA_MOVES_FOR_NAMES, journal_bytes_for, slot_bytes_for};

const MOVES: usize = 10_000;
const SEARCH_WORDS: usize = 128 * 1024 / size_of::<u64>();
const THINKING_TIME: Duration = Duration::from_millis(1_500);

// Stored games are found by these three values, so they never change. `memory.x` keeps the program
// out.
const SAVES: Range<u32> = 0x10_0000..0x1C_0000;
const SLOT_BYTES: u32 = 32 * 1024;
const JOURNAL: Range<u32> = 0x1C_0000..0x20_0000;

type PicoFlash = Flash<'static, FLASH, Blocking, 0x20_0000>;
const _: () = assert!(slot_bytes_for::<PicoFlash>(MOVES + EXTRA_MOVES_FOR_NAMES) <= SLOT_BYTES);
const _: () = assert!(
    journal_bytes_for::<PicoFlash>(MOVES + EXTRA_MOVES_FOR_NAMES) <= JOURNAL.end - JOURNAL.start
);

static SHELL: ConstStaticCell<AsyncShell<Sparse<MOVES>>> = ConstStaticCell::new(AsyncShell::new());
static MEMORY: ConstStaticCell<[u64; SEARCH_WORDS]> = ConstStaticCell::new([0; SEARCH_WORDS]);

/// The shell lets other tasks run except while the computer thinks. Tasks that cannot
/// wait that long go here, and interrupt it.
static URGENT: InterruptExecutor = InterruptExecutor::new();

#[interrupt]
unsafe fn SWI_IRQ_0() {
    // SAFETY: this is the interrupt that the executor was started with.
    unsafe { URGENT.on_interrupt() }
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let chip = embassy_rp::init(Default::default());
    let led = Output::new(chip.PIN_25, Level::Low);
    URGENT.start(interrupt::SWI_IRQ_0).spawn(blink(led).expect("it is spawned once"));

    let (mut flash, mut id) = (PicoFlash::new_blocking(chip.FLASH), [0; 8]);
    flash.blocking_unique_id(&mut id).expect("this is the first core");
    let (reader, writer) = usb::start(chip.USB, id, spawner);
    let listener = pin!(listen(reader));
    let saves = FlashSaves::new(flash, SAVES, SLOT_BYTES)
        .and_then(|saves| saves.with_journal(JOURNAL))
        .expect("the ranges are whole pages");
    let mut clock = || Duration::from_micros(Instant::now().as_micros());
    let mut console = Console::new(AsyncPort::new(listener, writer)).with_saves(saves).with_search(
        MEMORY.take(),
        &mut clock,
        THINKING_TIME,
    );

    let shell = SHELL.take();
    loop {
        let mut options = Options::default();
        options.seeding = Seeding::Varied(Seed(RoscRng.next_u64()));
        let mut result = shell.run(&mut console, &options).await;
        // Keep the game in play when the connection is lost.
        while result.is_err() {
            result = shell.finish(&mut console).await;
        }
    }
}

#[embassy_executor::task]
async fn blink(mut led: Output<'static>) {
    loop {
        led.toggle();
        Timer::after_millis(250).await;
    }
}

#[panic_handler]
fn reset(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}

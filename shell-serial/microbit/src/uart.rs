//! The UART behind the board's USB serial port. Its interrupt handler moves bytes between the
//! chip and two lock-free rings, cheaply enough to echo a paste as fast as it arrives.

use core::cell::Cell;
use core::sync::atomic::{AtomicBool, Ordering};

use cortex_m::interrupt::{Mutex, free};
use cortex_m::peripheral::NVIC;
use cortex_m::singleton;
use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};
use heapless::spsc::{Consumer, Producer, Queue};
use nrf51_pac::{GPIO, Interrupt, UART0, interrupt};

use crate::receiver::{Fifo, Received, Receiver};

const TX_PIN: usize = 24;
const RX_PIN: usize = 25;

/// A paste comes through USB in bursts, a millisecond or two apart. This is 5 ms or more.
const QUIET_CYCLES: u32 = 80_000;

/// Holds what is typed or pasted while the computer thinks.
type ReceiveRing = Queue<Received, 513>;
/// Holds a line of a pasted code, whose echo then goes out while that line is decoded.
type SendRing = Queue<u8, 129>;

/// `Uart::new` puts the handler's state here, and the first interrupt takes it.
static NEW_HANDLER: Mutex<Cell<Option<Handler>>> = Mutex::new(Cell::new(None));
static IS_SENDING: AtomicBool = AtomicBool::new(false);
/// Whether the handler has stopped listening because the ring is full.
static IS_PAUSED: AtomicBool = AtomicBool::new(false);
/// Set whenever the handler takes a byte.
static HAS_RECEIVED: AtomicBool = AtomicBool::new(false);

struct Handler {
    uart: UART0,
    receiver: Receiver<'static>,
    unsent: Consumer<'static, u8>,
}

#[interrupt]
fn UART0() {
    // `interrupt` turns this into a safe `&mut`.
    static mut HANDLER: Option<Handler> = None;

    if HANDLER.is_none() {
        *HANDLER = free(|section| NEW_HANDLER.borrow(section).take());
    }
    if let Some(handler) = HANDLER {
        handler.receive();
        handler.send();
    }
}

impl Fifo for UART0 {
    fn take_byte(&mut self) -> Option<u8> {
        (self.events_rxdrdy.read().bits() != 0).then(|| {
            HAS_RECEIVED.store(true, Ordering::Relaxed);
            // Cleared first, since reading RXD raises it again if the FIFO has more.
            self.events_rxdrdy.reset();
            self.rxd.read().rxd().bits()
        })
    }

    fn take_error(&mut self) -> bool {
        let has_error = self.events_error.read().bits() != 0;
        if has_error {
            self.events_error.reset();
            // Writing its own bits back clears them.
            self.errorsrc.modify(|_, sources| sources);
        }
        has_error
    }
}

impl Handler {
    fn receive(&mut self) {
        // Most calls are for output.
        if self.uart.events_rxdrdy.read().bits() | self.uart.events_error.read().bits() == 0
            && !IS_PAUSED.load(Ordering::Relaxed)
        {
            return;
        }
        let is_full = !self.receiver.drain(&mut self.uart);
        if is_full != IS_PAUSED.load(Ordering::Relaxed) {
            IS_PAUSED.store(is_full, Ordering::Relaxed);
            if is_full {
                self.uart.intenclr.write(|interrupts| interrupts.rxdrdy().clear().error().clear());
            } else {
                self.uart.intenset.write(|interrupts| interrupts.rxdrdy().set().error().set());
            }
        }
    }

    fn send(&mut self) {
        if IS_SENDING.load(Ordering::Relaxed) && self.uart.events_txdrdy.read().bits() == 0 {
            return;
        }
        self.uart.events_txdrdy.reset();
        let next = self.unsent.dequeue();
        IS_SENDING.store(next.is_some(), Ordering::Relaxed);
        if let Some(byte) = next {
            // SAFETY: any byte can be sent.
            self.uart.txd.write(|data| unsafe { data.txd().bits(byte) });
        }
    }
}

/// Returns once input has stopped coming, or the ring is full.
pub fn wait_for_quiet() {
    loop {
        HAS_RECEIVED.store(false, Ordering::Relaxed);
        cortex_m::asm::delay(QUIET_CYCLES);
        if !HAS_RECEIVED.load(Ordering::Relaxed) {
            return;
        }
    }
}

/// Runs the handler now. Code that waits for output calls this and never sleeps, since QEMU raises
/// TXDRDY without its interrupt when the host has held a byte up.
fn run_handler() {
    NVIC::pend(Interrupt::UART0);
    cortex_m::asm::isb();
}

/// 115,200 baud, 8 data bits, no parity, 1 stop bit, no flow control.
pub struct Uart {
    received: Consumer<'static, Received>,
    unsent: Producer<'static, u8>,
}

impl Uart {
    pub fn new(uart: UART0, pins: &GPIO) -> Self {
        pins.outset.write(|high| high.pin24().set());
        pins.pin_cnf[TX_PIN].write(|pin| pin.dir().output());
        pins.pin_cnf[RX_PIN].write(|pin| pin.dir().input().input().connect().pull().pullup());
        // SAFETY: both are numbers of pins.
        unsafe {
            uart.pseltxd.write(|pin| pin.bits(TX_PIN as u32));
            uart.pselrxd.write(|pin| pin.bits(RX_PIN as u32));
        }
        uart.baudrate.write(|rate| rate.baudrate().baud115200());
        // The chip wants its pins set before this; QEMU ignores whatever comes before it.
        uart.enable.write(|state| state.enable().enabled());
        uart.intenset.write(|interrupts| interrupts.rxdrdy().set().txdrdy().set().error().set());
        // SAFETY: 1 triggers a task.
        unsafe {
            uart.tasks_starttx.write(|task| task.bits(1));
            uart.tasks_startrx.write(|task| task.bits(1));
        }

        let incoming =
            singleton!(: ReceiveRing = Queue::new()).expect("there is one UART0").split();
        let outgoing = singleton!(: SendRing = Queue::new()).expect("there is one UART0").split();
        let handler = Handler { uart, receiver: Receiver::new(incoming.0), unsent: outgoing.1 };
        free(|section| NEW_HANDLER.borrow(section).set(Some(handler)));
        // SAFETY: no critical section relies on this interrupt's being masked in the NVIC.
        unsafe { NVIC::unmask(Interrupt::UART0) };
        Self { received: incoming.1, unsent: outgoing.0 }
    }
}

impl ErrorType for Uart {
    type Error = ErrorKind;
}

impl ReadReady for Uart {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(self.received.ready())
    }
}

impl Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        while !buffer.is_empty() && !self.received.ready() {
            // A masked interrupt still ends the sleep, so none slips in before it.
            free(|_| {
                if !self.received.ready() {
                    cortex_m::asm::wfi();
                }
            });
        }
        let mut count = 0;
        for place in buffer.iter_mut() {
            let Some(&Some(byte)) = self.received.peek() else { break };
            self.received.dequeue();
            *place = byte;
            count += 1;
        }
        // If the first item in the ring is not a byte, it marks a loss.
        let is_loss = count == 0 && !buffer.is_empty() && self.received.dequeue().is_some();
        if IS_PAUSED.load(Ordering::Relaxed) {
            run_handler();
        }
        if is_loss { Err(ErrorKind::InvalidData) } else { Ok(count) }
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let Some(&first) = bytes.first() else { return Ok(0) };
        while self.unsent.enqueue(first).is_err() {
            run_handler();
        }
        if !IS_SENDING.load(Ordering::Relaxed) {
            run_handler();
        }
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        while IS_SENDING.load(Ordering::Relaxed) {
            run_handler();
        }
        Ok(())
    }
}

//! The UART behind the board's USB serial port, with an interrupt-fed ring in each direction.

use core::cell::RefCell;

use cortex_m::interrupt::{Mutex, free};
use cortex_m::peripheral::NVIC;
use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};
use heapless::Deque;
use nrf51_pac::{GPIO, Interrupt, UART0, interrupt};

const TX_PIN: usize = 24;
const RX_PIN: usize = 25;

static DRIVER: Mutex<RefCell<Option<Driver>>> = Mutex::new(RefCell::new(None));

struct Driver {
    uart: UART0,
    /// `None` marks lost input. The ring holds what is typed while the computer thinks.
    received: Deque<Option<u8>, 256>,
    /// Holds a line of a pasted code, whose echo then goes out while that line is decoded.
    unsent: Deque<u8, 128>,
    is_sending: bool,
}

impl Driver {
    fn receive(&mut self) {
        while !self.received.is_full() {
            if self.uart.events_error.read().bits() != 0 {
                self.uart.events_error.reset();
                // Writing its own bits back clears them.
                self.uart.errorsrc.modify(|_, sources| sources);
                self.received.extend([None]);
            } else if self.uart.events_rxdrdy.read().bits() != 0 {
                // Cleared first, since reading RXD raises it again if the FIFO has more.
                self.uart.events_rxdrdy.reset();
                self.received.extend([Some(self.uart.rxd.read().rxd().bits())]);
            } else {
                return;
            }
        }
        // Input now waits in the FIFO. If that overruns, the chip says so when there is room.
        self.uart.intenclr.write(|interrupts| interrupts.rxdrdy().clear().error().clear());
    }

    fn take_received(&mut self) -> Option<Option<u8>> {
        self.uart.intenset.write(|interrupts| interrupts.rxdrdy().set().error().set());
        self.received.pop_front()
    }

    fn send(&mut self) {
        if self.uart.events_txdrdy.read().bits() != 0 {
            self.uart.events_txdrdy.reset();
            self.is_sending = false;
        }
        if !self.is_sending
            && let Some(byte) = self.unsent.pop_front()
        {
            self.is_sending = true;
            // SAFETY: any byte can be sent.
            self.uart.txd.write(|data| unsafe { data.txd().bits(byte) });
        }
    }
}

#[interrupt]
fn UART0() {
    free(|section| {
        if let Some(driver) = DRIVER.borrow(section).borrow_mut().as_mut() {
            driver.receive();
            driver.send();
        }
    });
}

/// Sleeps until `attempt` succeeds.
fn wait_for<T>(mut attempt: impl FnMut(&mut Driver) -> Option<T>) -> T {
    loop {
        let result = free(|section| {
            let result = DRIVER.borrow(section).borrow_mut().as_mut().and_then(&mut attempt);
            if result.is_none() {
                // A masked interrupt still ends the sleep, so none slips in before it.
                cortex_m::asm::wfi();
            }
            result
        });
        if let Some(result) = result {
            return result;
        }
    }
}

/// 115,200 baud, 8 data bits, no parity, 1 stop bit, no flow control.
pub struct Uart(());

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
        let driver =
            Driver { uart, received: Deque::new(), unsent: Deque::new(), is_sending: false };
        free(|section| *DRIVER.borrow(section).borrow_mut() = Some(driver));
        // SAFETY: no critical section relies on this interrupt's being masked in the NVIC.
        unsafe { NVIC::unmask(Interrupt::UART0) };
        Self(())
    }
}

impl ErrorType for Uart {
    type Error = ErrorKind;
}

impl ReadReady for Uart {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(wait_for(|driver| Some(!driver.received.is_empty())))
    }
}

impl Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        *first = wait_for(Driver::take_received).ok_or(ErrorKind::InvalidData)?;
        Ok(1)
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let Some(&first) = bytes.first() else { return Ok(0) };
        wait_for(|driver| driver.unsent.push_back(first).ok().map(|()| driver.send()));
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        wait_for(|driver| (!driver.is_sending).then_some(()));
        Ok(())
    }
}

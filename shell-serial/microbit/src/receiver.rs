//! What the interrupt handler does with the UART's input. It knows no register, so the tests run
//! it on the host, against a model of the FIFO that overruns as QEMU's never does.

use heapless::spsc::Producer;

/// A byte, or `None` where input was lost.
pub type Arrival = Option<u8>;

/// The chip's six bytes of input. More may arrive between any two calls.
pub trait Fifo {
    /// Removes the oldest byte.
    fn take_byte(&mut self) -> Option<u8>;
    /// Whether there has been an overrun or a framing error since the last call.
    fn take_error(&mut self) -> bool;
}

pub struct Receiver<'a> {
    ring: Producer<'a, Arrival>,
    /// Whether the last arrival was a loss, which makes another one no news.
    is_losing: bool,
}

impl<'a> Receiver<'a> {
    pub fn new(ring: Producer<'a, Arrival>) -> Self {
        Self { ring, is_losing: false }
    }

    /// Moves input to the ring, and returns false if that is full. Input then waits in the FIFO,
    /// and if that overruns, the error waits with it.
    pub fn empty(&mut self, fifo: &mut impl Fifo) -> bool {
        while self.ring.ready() {
            // The byte first: it can be trusted only if there was no error up to its reading.
            let mut arrival = fifo.take_byte();
            if fifo.take_error() {
                // Nothing says where among these the gap is. Passed on after the loss, they could
                // end the ignoring, and then be joined to bytes from beyond the gap.
                while fifo.take_byte().is_some() {}
                arrival = None;
            } else if arrival.is_none() {
                return true;
            }
            if arrival.is_some() || !self.is_losing {
                // There is room, as checked above.
                let _ = self.ring.enqueue(arrival);
            }
            self.is_losing = arrival.is_none();
        }
        false
    }
}

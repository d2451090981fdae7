//! What the interrupt handler does with the UART's input. It uses no registers, so the tests run
//! it on the host against a model of the FIFO. QEMU's FIFO never overruns.

use heapless::spsc::Producer;

/// A byte, or `None` where input was lost.
pub type Received = Option<u8>;

/// The chip's six bytes of input. More may arrive between any two calls.
pub trait Fifo {
    /// Removes the oldest byte.
    fn take_byte(&mut self) -> Option<u8>;
    /// Whether there has been an overrun or a framing error since the last call.
    fn take_error(&mut self) -> bool;
}

pub struct Receiver<'a> {
    ring: Producer<'a, Received>,
    /// Whether the last item in the ring marks a loss. If so, another loss needs no mark.
    is_after_loss: bool,
}

impl<'a> Receiver<'a> {
    pub fn new(ring: Producer<'a, Received>) -> Self {
        Self { ring, is_after_loss: false }
    }

    /// Moves input to the ring, and returns false if that is full. Input then waits in the FIFO,
    /// and if that overruns, the error waits with it.
    pub fn drain(&mut self, fifo: &mut impl Fifo) -> bool {
        while self.ring.ready() {
            // The byte is read first, since it is valid only if there was no error until then.
            let mut received = fifo.take_byte();
            if fifo.take_error() {
                // The gap may be anywhere among these bytes. If they were passed on, they could end
                // the shell's recovery from the loss, and then be joined to bytes after the gap.
                while fifo.take_byte().is_some() {}
                received = None;
            } else if received.is_none() {
                return true;
            }
            if received.is_some() || !self.is_after_loss {
                // There is room, as checked above.
                let _ = self.ring.enqueue(received);
            }
            self.is_after_loss = received.is_none();
        }
        false
    }
}

//! What has arrived and is not yet used, with each loss in its place.

use heapless::Deque;

use crate::keys::CTRL_C;

const TYPE_AHEAD_BYTES: usize = 512;

/// Neither byte occurs in UTF-8, so one can mark a loss while the other stands in for both.
const LOSS: u8 = 0xFF;
const NOT_TEXT: u8 = 0xFE;

/// An overflow is kept as a loss, a stand-in for the lost text, and the latest byte. From these
/// the shell can tell whether the next line end closes an empty line.
const OVERFLOW_BYTES: usize = 3;

pub(crate) enum Arrival {
    Byte(u8),
    Loss,
}

pub(crate) struct Inbox {
    bytes: Deque<u8, { TYPE_AHEAD_BYTES + OVERFLOW_BYTES }>,
    /// The length of `bytes`. It is needed for every byte sent, and the deque is slow to work it out.
    count: usize,
    /// How many of `bytes` are Ctrl-C.
    cancels: usize,
}

impl Inbox {
    pub(crate) const fn new() -> Self {
        Self { bytes: Deque::new(), count: 0, cancels: 0 }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// How many more arrivals fit without a loss.
    pub(crate) fn room(&self) -> usize {
        TYPE_AHEAD_BYTES.saturating_sub(self.count)
    }

    pub(crate) fn has_cancel(&self) -> bool {
        self.cancels > 0
    }

    pub(crate) fn push(&mut self, arrival: Arrival) {
        let byte = match arrival {
            Arrival::Byte(LOSS) => NOT_TEXT,
            Arrival::Byte(byte) => byte,
            Arrival::Loss => LOSS,
        };
        if self.room() == 0 {
            while self.count > TYPE_AHEAD_BYTES
                && let Some(byte) = self.bytes.pop_back()
            {
                self.count_out(byte);
            }
            self.keep(LOSS);
            self.keep(NOT_TEXT);
        }
        self.keep(byte);
    }

    pub(crate) fn pop(&mut self) -> Option<Arrival> {
        let byte = self.bytes.pop_front()?;
        self.count_out(byte);
        Some(if byte == LOSS { Arrival::Loss } else { Arrival::Byte(byte) })
    }

    /// Drops everything up to and including the last Ctrl-C.
    pub(crate) fn drop_cancelled(&mut self) {
        while self.has_cancel() {
            self.pop();
        }
    }

    fn keep(&mut self, byte: u8) {
        if self.bytes.push_back(byte).is_ok() {
            self.count += 1;
            self.cancels += usize::from(byte == CTRL_C);
        }
    }

    fn count_out(&mut self, byte: u8) {
        self.count -= 1;
        self.cancels -= usize::from(byte == CTRL_C);
    }
}

//! What has arrived and is not yet used, with each loss in its place.

use heapless::Deque;

use crate::keys::CTRL_C;

const TYPE_AHEAD_BYTES: usize = 512;
/// Of what overflows, only a Ctrl-C is kept, with a loss on either side.
const OVERFLOW_BYTES: usize = 3;

/// Neither byte occurs in UTF-8, so one can mark a loss while the other stands in for both.
const LOSS: u8 = 0xFF;
const NOT_TEXT: u8 = 0xFE;

#[derive(Clone, Copy)]
pub(crate) enum Arrival {
    Byte(u8),
    Loss,
    End,
}

pub(crate) struct Inbox {
    bytes: Deque<u8, { TYPE_AHEAD_BYTES + OVERFLOW_BYTES }>,
    /// The length of `bytes`. It is needed for every byte sent, and the deque is slow to work it out.
    count: usize,
    /// How many of `bytes` are Ctrl-C.
    cancels: usize,
    pub(crate) has_ended: bool,
}

impl Inbox {
    pub(crate) const fn new() -> Self {
        Self { bytes: Deque::new(), count: 0, cancels: 0, has_ended: false }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0 && !self.has_ended
    }

    /// How many more bytes fit without a loss.
    pub(crate) fn room(&self) -> usize {
        if self.has_ended { 0 } else { TYPE_AHEAD_BYTES.saturating_sub(self.count) }
    }

    pub(crate) fn has_cancel(&self) -> bool {
        self.cancels > 0
    }

    pub(crate) fn push(&mut self, arrival: Arrival) {
        let byte = match arrival {
            Arrival::End => return self.has_ended = true,
            Arrival::Byte(CTRL_C) if !self.has_cancel() => CTRL_C,
            Arrival::Byte(LOSS) if self.count < TYPE_AHEAD_BYTES => NOT_TEXT,
            Arrival::Byte(byte) if self.count < TYPE_AHEAD_BYTES => byte,
            _ if self.bytes.back() == Some(&LOSS) => return,
            _ => LOSS,
        };
        if self.bytes.push_back(byte).is_ok() {
            self.count += 1;
            self.cancels += usize::from(byte == CTRL_C);
        }
    }

    pub(crate) fn pop(&mut self) -> Option<Arrival> {
        let Some(byte) = self.bytes.pop_front() else {
            return self.has_ended.then_some(Arrival::End);
        };
        self.count -= 1;
        self.cancels -= usize::from(byte == CTRL_C);
        Some(if byte == LOSS { Arrival::Loss } else { Arrival::Byte(byte) })
    }

    /// Drops everything up to and including the last Ctrl-C.
    pub(crate) fn drop_cancelled(&mut self) {
        while self.has_cancel() {
            self.pop();
        }
    }
}

//! What has arrived and is not yet used, with each loss in its place.

use crate::keys::CTRL_C;

const TYPE_AHEAD_BYTES: usize = 512;
/// Of what overflows, only a Ctrl-C is kept, with a loss on either side.
const CAPACITY: usize = TYPE_AHEAD_BYTES + 3;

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
    /// A ring. Every pasted byte passes through it, and heapless's deque costs a Cortex-M0 more.
    bytes: [u8; CAPACITY],
    first: usize,
    count: usize,
    /// The byte that was pushed last.
    latest: u8,
    /// How many of `bytes` are Ctrl-C.
    cancels: usize,
    pub(crate) has_ended: bool,
}

impl Inbox {
    pub(crate) const fn new() -> Self {
        Self { bytes: [0; CAPACITY], first: 0, count: 0, latest: 0, cancels: 0, has_ended: false }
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

    pub(crate) fn push(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if self.count < TYPE_AHEAD_BYTES || byte == CTRL_C && !self.has_cancel() {
                self.keep(byte.min(NOT_TEXT));
            } else {
                self.push_loss();
            }
        }
    }

    pub(crate) fn push_loss(&mut self) {
        if self.count == 0 || self.latest != LOSS {
            self.keep(LOSS);
        }
    }

    #[inline(always)]
    fn keep(&mut self, byte: u8) {
        if self.count < CAPACITY {
            (self.bytes[wrapped(self.first + self.count)], self.latest) = (byte, byte);
            self.count += 1;
            self.cancels += usize::from(byte == CTRL_C);
        }
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Arrival> {
        if self.count == 0 {
            return self.has_ended.then_some(Arrival::End);
        }
        let byte = self.bytes[self.first];
        self.first = wrapped(self.first + 1);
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

fn wrapped(index: usize) -> usize {
    index.checked_sub(CAPACITY).unwrap_or(index)
}

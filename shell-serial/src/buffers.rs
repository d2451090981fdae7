//! The queues between the port and the dialogue.

pub(crate) const CTRL_C: u8 = 0x03;

const TYPE_AHEAD_BYTES: usize = 512;
/// Once the inbox is full, it still takes one Ctrl-C, with a loss before and after it.
const CAPACITY: usize = TYPE_AHEAD_BYTES + 3;

/// Neither byte occurs in UTF-8. So 0xFF can mark a loss, and a received 0xFF is stored as 0xFE.
const LOSS: u8 = 0xFF;
const NOT_TEXT: u8 = 0xFE;

#[derive(Clone, Copy)]
pub(crate) enum Received {
    Byte(u8),
    Loss,
    End,
}

/// Input that has not been used yet, with a mark wherever some was lost.
pub(crate) struct Inbox {
    /// A ring buffer. Every pasted byte passes through it, and heapless's `Deque` is slower on a
    /// Cortex-M0.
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
                self.store(byte.min(NOT_TEXT));
            } else {
                self.push_loss();
            }
        }
    }

    pub(crate) fn push_loss(&mut self) {
        if self.count == 0 || self.latest != LOSS {
            self.store(LOSS);
        }
    }

    #[inline(always)]
    fn store(&mut self, byte: u8) {
        if self.count < CAPACITY {
            (self.bytes[wrapped(self.first + self.count)], self.latest) = (byte, byte);
            self.count += 1;
            self.cancels += usize::from(byte == CTRL_C);
        }
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Received> {
        if self.count == 0 {
            return self.has_ended.then_some(Received::End);
        }
        let byte = self.bytes[self.first];
        self.first = wrapped(self.first + 1);
        self.count -= 1;
        self.cancels -= usize::from(byte == CTRL_C);
        Some(if byte == LOSS { Received::Loss } else { Received::Byte(byte) })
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

/// A full-speed USB packet.
pub(crate) const OUTBOX_BYTES: usize = 64;

/// Output that the driver has not taken yet.
pub(crate) struct Outbox {
    bytes: [u8; OUTBOX_BYTES],
    start: usize,
    end: usize,
}

impl Outbox {
    pub(crate) const fn new() -> Self {
        Self { bytes: [0; OUTBOX_BYTES], start: 0, end: 0 }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.start == self.end
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    #[inline]
    pub(crate) fn first(&self) -> Option<u8> {
        (!self.is_empty()).then(|| self.bytes[self.start])
    }

    /// Replaces the contents. `write` returns how much of the buffer it has filled.
    pub(crate) fn fill(&mut self, write: impl FnOnce(&mut [u8]) -> usize) {
        (self.start, self.end) = (0, write(&mut self.bytes));
    }

    pub(crate) fn clear(&mut self) {
        (self.start, self.end) = (0, 0);
    }

    /// Whether the echo of any key fits.
    pub(crate) fn has_room(&self) -> bool {
        self.end + b"^C\r\n".len() <= OUTBOX_BYTES
    }

    pub(crate) fn push(&mut self, byte: u8) {
        self.bytes[self.end] = byte;
        self.end += 1;
    }

    pub(crate) fn extend(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.push(byte));
    }

    pub(crate) fn remove(&mut self, count: usize) {
        if count < self.end - self.start {
            self.start += count;
        } else {
            self.clear();
        }
    }
}

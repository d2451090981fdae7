//! What is ready to be sent, and stays until it has been.

/// A full-speed USB packet.
pub(crate) const OUTBOX_BYTES: usize = 64;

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

    /// Takes the place of what was there. `write` returns how much of the buffer it has filled.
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

//! Base32 as in RFC 4648, without padding. A library's tables would cost a firmware 1.7 KiB.

/// Regroups a stream of bits.
#[derive(Clone, Copy)]
pub(super) struct Bits {
    /// The lowest `count` bits are waiting.
    value: u16,
    count: u8,
}

impl Bits {
    pub(super) const NONE: Self = Self { value: 0, count: 0 };

    /// Adds the `count` bits of `value`. There is room for eight if fewer than eight are waiting.
    pub(super) fn push(&mut self, value: u8, count: u8) {
        self.value = self.value << count | u16::from(value);
        self.count += count;
    }

    pub(super) fn pop(&mut self, count: u8) -> Option<u8> {
        self.count = self.count.checked_sub(count)?;
        let value = self.value >> self.count;
        self.value ^= value << self.count;
        Some(value as u8)
    }

    /// Fills up a last digit with zeros, and returns whether one had been begun.
    pub(super) fn pad(&mut self) -> bool {
        let is_begun = self.count > 0;
        self.push(0, DIGIT_BITS - self.count);
        is_begun
    }

    /// Whether what waits is no more than the zeros that fill up a last digit.
    pub(super) fn is_padding(self) -> bool {
        self.count < DIGIT_BITS && self.value == 0
    }
}

pub(super) const DIGIT_BITS: u8 = 5;

pub(super) fn digit(value: u8) -> u8 {
    if value < 26 { b'A' + value } else { b'2' + value - 26 }
}

pub(super) fn value(digit: u8) -> Option<u8> {
    match digit {
        b'A'..=b'Z' => Some(digit - b'A'),
        b'2'..=b'7' => Some(digit - b'2' + 26),
        _ => None,
    }
}

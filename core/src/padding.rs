//! Formatting with and without width and alignment.
//!
//! The usual `Display` of a number or a string honours a width, and one use of it links over 2 KiB of
//! code. So whatever a firmware prints goes through [`Unpadded`].

use core::fmt::{Arguments, Display, Formatter, Result, Write};

/// The longest text that is padded is that of the rules.
const MAX_PADDED_BYTES: usize = 56;

/// Writes `text` with the width and alignment that `f` asks for, though it has several pieces.
pub(crate) fn padded(f: &mut Formatter<'_>, text: Arguments<'_>) -> Result {
    let mut whole = heapless::String::<MAX_PADDED_BYTES>::new();
    whole.write_fmt(text)?;
    f.pad(&whole)
}

/// Displays as `T` does, but ignores any width.
#[derive(Clone, Copy)]
pub(crate) struct Unpadded<T>(pub(crate) T);

impl Display for Unpadded<&str> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.0)
    }
}

impl Display for Unpadded<u32> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let (mut digits, mut rest) = ([0; 10], self.0);
        let mut start = digits.len();
        while rest > 0 || start == digits.len() {
            start -= 1;
            digits[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        f.write_str(ascii(&digits[start..]))
    }
}

impl Display for Unpadded<u16> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Unpadded(u32::from(self.0)).fmt(f)
    }
}

impl Display for Unpadded<usize> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        // On a small chip the second arm is dead code.
        match u32::try_from(self.0) {
            Ok(number) => Unpadded(number).fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

/// Bytes that this crate made from ASCII alone, as text.
pub(crate) fn ascii(bytes: &[u8]) -> &str {
    debug_assert!(bytes.is_ascii());
    str::from_utf8(bytes).unwrap_or_default()
}

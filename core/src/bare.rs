//! Formatting for whatever a firmware prints.
//!
//! The usual `Display` of a number, a string or a cell honours width and alignment, and one use of
//! any of them links over 2 KiB to do that.

use core::fmt::{Display, Formatter, Result};

use crate::cell::Cell;
use crate::player::Player;

/// Displays as `T` does, but takes no notice of a width.
#[derive(Clone, Copy)]
pub(crate) struct Bare<T>(pub(crate) T);

impl Display for Bare<&str> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.0)
    }
}

impl Display for Bare<Player> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(ascii(&[Player::symbol_or_blank(Some(self.0))]))
    }
}

impl Display for Bare<Cell> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{} {}", Bare(self.0.row), Bare(self.0.column))
    }
}

impl Display for Bare<u32> {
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

impl Display for Bare<u16> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Bare(u32::from(self.0)).fmt(f)
    }
}

impl Display for Bare<usize> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        // On a small chip the second arm is dead code.
        match u32::try_from(self.0) {
            Ok(number) => Bare(number).fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

/// Bytes that this crate made from ASCII alone, as text.
pub(crate) fn ascii(bytes: &[u8]) -> &str {
    debug_assert!(bytes.is_ascii());
    str::from_utf8(bytes).unwrap_or_default()
}

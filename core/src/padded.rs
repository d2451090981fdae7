//! Lets a `Display` that writes several pieces honour width and alignment.

use core::fmt::{self, Write};

/// Room for the longest such text, which is that of the rules.
const MOST_BYTES: usize = 48;

pub(crate) fn padded(f: &mut fmt::Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    let mut whole = heapless::String::<MOST_BYTES>::new();
    whole.write_fmt(text)?;
    f.pad(&whole)
}

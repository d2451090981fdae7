//! Lets a `Display` that writes several pieces honour width and alignment.

use core::fmt::{self, Write};

/// The longest text that is padded is that of the rules.
const MAX_BYTES: usize = 48;

/// Writes `text` with the width and alignment that `f` asks for.
pub(crate) fn padded(f: &mut fmt::Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    let mut whole = heapless::String::<MAX_BYTES>::new();
    whole.write_fmt(text)?;
    f.pad(&whole)
}

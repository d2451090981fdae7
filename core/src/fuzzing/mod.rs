//! Valid values from a fuzzer's bytes, for fuzzing code that is built on this crate.

mod game;
mod input;
mod table;
mod values;

pub use game::arbitrary_game;
pub use table::{arbitrary_command, arbitrary_table};

use arbitrary::{Result, Unstructured};

/// True once in `odds` times, and false once the bytes have run out.
fn one_in(odds: u8, bytes: &mut Unstructured<'_>) -> Result<bool> {
    Ok(bytes.int_in_range(1..=odds)? == odds)
}

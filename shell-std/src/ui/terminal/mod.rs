//! The terminal that both views borrow from the shell.

#[cfg(unix)]
pub mod job_control;
mod lease;

use std::env;
use std::io::{self, IsTerminal};

pub use lease::{Lease, Mode};

/// The terminals on which the line editor does not work.
const PLAIN: [&str; 3] = ["dumb", "emacs", "cons25"];

/// Whether a person is at a terminal that understands escape sequences.
pub fn is_capable() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var_os("TERM")
            .is_none_or(|term| !PLAIN.iter().any(|plain| term.eq_ignore_ascii_case(plain)))
}

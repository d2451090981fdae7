//! How the program ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tictactoe_core::dialogue::Ending;

use crate::signals::Signal;

#[derive(Clone, Debug)]
pub enum Exit {
    Done,
    /// The dialogue has already said why.
    Refused,
    Failed(String),
    Interrupted(Signal),
}

impl Exit {
    pub fn failed(what: impl Display, cause: impl Display) -> Self {
        Self::Failed(format!("{what}: {cause}"))
    }

    pub fn cannot_write(cause: io::Error) -> Self {
        Self::failed("cannot write to standard output", cause)
    }

    pub fn cannot_read(cause: impl Display) -> Self {
        Self::failed("cannot read standard input", cause)
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Done => ExitCode::SUCCESS,
            Self::Refused => ExitCode::FAILURE,
            Self::Failed(message) => {
                tell(format!("tictactoe: {message}"));
                ExitCode::FAILURE
            }
            Self::Interrupted(signal) => signal.exit_code(),
        }
    }
}

impl From<Ending> for Exit {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Goodnight => Self::Done,
            Ending::InputEnded => Self::Failed("the input ended before the game did".into()),
            _ => Self::Refused,
        }
    }
}

/// Writes a line to standard error. That may be a closed terminal or a full pipe, and neither
/// may keep the program from ending.
pub fn tell(line: String) {
    let (done, finished) = mpsc::channel();
    let write = move || done.send(io::stderr().write_all((line + "\n").as_bytes()));
    if thread::Builder::new().spawn(write).is_ok() {
        let _ = finished.recv_timeout(Duration::from_secs(2));
    }
}

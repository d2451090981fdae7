//! How the program ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use tictactoe_core::dialogue::Ending;

use crate::io_thread::{self, IoThread};
use crate::signals::{Signal, Signals};
use crate::store::{ExitKind, Rescued};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    Done,
    /// The dialogue has already said why.
    Refused,
    InputEnded,
    Failed(String),
    Interrupted(Signal),
}

impl Exit {
    pub fn failed(what: impl Display, cause: impl Display) -> Self {
        Self::Failed(format!("{what}: {cause}"))
    }

    pub fn cannot_start(cause: impl Display) -> Self {
        Self::failed("cannot start", cause)
    }

    pub fn cannot_write(cause: io::Error) -> Self {
        Self::failed("cannot write to standard output", cause)
    }

    pub fn cannot_read(cause: impl Display) -> Self {
        Self::failed("cannot read standard input", cause)
    }

    pub fn terminal_is_gone() -> Self {
        Self::Failed("the terminal is gone".into())
    }

    /// A signal makes any waiting call fail. If one has come, it is the real cause.
    pub fn or_signal(self, signals: &Signals) -> Self {
        match (&self, signals.check()) {
            (Self::Failed(_) | Self::InputEnded, Err(signal)) => signal.into(),
            _ => self,
        }
    }

    pub fn kind(&self) -> ExitKind {
        match self {
            Self::Interrupted(Signal::CTRL_C) | Self::Done | Self::Refused | Self::InputEnded => {
                ExitKind::Voluntary
            }
            Self::Interrupted(_) | Self::Failed(_) => ExitKind::Forced,
        }
    }

    pub fn report(self) -> ExitCode {
        print_to_stderr(self.error_message());
        self.code()
    }

    /// Reports the exit, and says how to go on with a game that was `rescued`.
    pub fn report_with(self, rescued: Option<Rescued>, signals: &Signals) -> ExitCode {
        let Some(rescued) = rescued else { return self.report() };
        let text = format!("{}{rescued}", self.error_message());
        match rescued {
            Rescued::ToFile(_) | Rescued::Hosted => print_to_stderr(text),
            // This text is all that is left of the game, so only another signal cuts it short.
            Rescued::AsCode { .. } => {
                signals.reset();
                let write = move || io::stderr().write_all(text.as_bytes());
                let _ = IoThread::start(signals).and_then(|thread| thread.run(write));
            }
        }
        self.code()
    }

    fn error_message(&self) -> String {
        match self {
            Self::InputEnded => "tictactoe: the input ended before the game did\n".into(),
            Self::Failed(message) => format!("tictactoe: {message}\n"),
            Self::Done | Self::Refused | Self::Interrupted(_) => String::new(),
        }
    }

    fn code(&self) -> ExitCode {
        match self {
            Self::Done => ExitCode::SUCCESS,
            Self::Refused | Self::InputEnded | Self::Failed(_) => ExitCode::FAILURE,
            Self::Interrupted(signal) => signal.exit_code(),
        }
    }
}

impl From<Ending> for Exit {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Goodnight => Self::Done,
            Ending::InputEnded => Self::InputEnded,
            _ => Self::Refused,
        }
    }
}

impl From<Signal> for Exit {
    fn from(signal: Signal) -> Self {
        Self::Interrupted(signal)
    }
}

/// Standard error may be a closed terminal or a full pipe, and neither may keep the program
/// from ending.
fn print_to_stderr(text: String) {
    if !text.is_empty() {
        io_thread::write_with_timeout(move || io::stderr().write_all(text.as_bytes()));
    }
}

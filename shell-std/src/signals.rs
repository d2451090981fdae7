//! Signals become a flag, and whatever could block waits where the flag is watched.

use std::ffi::c_int;
use std::io;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use signal_hook::consts::signal;

use crate::exit::Exit;

/// The longest that a signal goes unnoticed.
pub const WATCH_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug)]
pub struct Signal(c_int);

impl Signal {
    /// Also for the key itself, which sends no signal while the terminal is raw.
    pub const CTRL_C: Self = Self(signal::SIGINT);

    /// What a shell reports for a program that this signal killed.
    pub fn exit_code(self) -> ExitCode {
        ExitCode::from(128 + self.0 as u8)
    }
}

/// Holds the number of the latest signal to stop, or 0.
#[derive(Clone)]
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn watch() -> Result<Self, Exit> {
        Self::register().map_err(|error| Exit::failed("cannot watch for signals", error))
    }

    pub fn check(&self) -> Result<(), Exit> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            number => Err(Exit::Interrupted(Signal(number as c_int))),
        }
    }

    /// Waits for another thread's message, unless a signal comes first.
    pub fn wait_for<T>(&self, messages: &Receiver<T>) -> Result<T, Exit> {
        loop {
            let message = messages.recv_timeout(WATCH_INTERVAL);
            self.check()?;
            match message {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Exit::Failed("the terminal is gone".into()));
                }
            }
        }
    }

    fn register() -> io::Result<Self> {
        #[cfg(unix)]
        const STOPPING: &[c_int] =
            &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
        #[cfg(not(unix))]
        const STOPPING: &[c_int] = &[signal::SIGINT, signal::SIGTERM];

        let latest = Arc::default();
        for &number in STOPPING {
            signal_hook::flag::register_usize(number, Arc::clone(&latest), number as usize)?;
        }
        // Once this is caught, a save past the file size limit fails instead of killing.
        #[cfg(unix)]
        signal_hook::flag::register(signal::SIGXFSZ, Arc::default())?;
        Ok(Self(latest))
    }
}

//! Signals that ask the program to stop. A handler only sets a flag, which every wait checks.

use std::ffi::c_int;
use std::io;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use signal_hook::consts::signal;

/// The longest that a signal goes unnoticed.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal(c_int);

impl Signal {
    pub const CTRL_C: Self = Self(signal::SIGINT);

    /// What a shell reports for a program that this signal killed.
    pub fn exit_code(self) -> ExitCode {
        ExitCode::from(128 + self.0 as u8)
    }
}

/// The signals that have arrived. Clones share the same flags.
#[derive(Clone, Default)]
pub struct Signals {
    /// It has its own flag, since Ctrl-C may stop a review without ending the program.
    ctrl_c: Arc<AtomicBool>,
    /// The number of the latest other signal, or 0.
    terminating: Arc<AtomicUsize>,
}

impl Signals {
    #[cfg(unix)]
    pub fn watch() -> io::Result<Self> {
        use signal_hook::flag;

        let signals = Self::default();
        if !is_ignored(signal::SIGINT) {
            flag::register(signal::SIGINT, Arc::clone(&signals.ctrl_c))?;
        }
        let terminating = [signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
        for number in terminating.into_iter().filter(|&number| !is_ignored(number)) {
            flag::register_usize(number, Arc::clone(&signals.terminating), number as usize)?;
        }
        // Once this is caught, a save past the file size limit fails instead of killing.
        flag::register(signal::SIGXFSZ, Arc::default())?;
        Ok(signals)
    }

    /// Ctrl-Break and a closed window count as SIGBREAK, as they do in C.
    #[cfg(windows)]
    pub fn watch() -> io::Result<Self> {
        use std::task::{Context, Waker};

        use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

        let (mut ctrl_c, mut ctrl_break, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
        let signals = Self::default();
        let watched = signals.clone();
        std::thread::Builder::new().spawn(move || {
            let context = &mut Context::from_waker(Waker::noop());
            loop {
                if ctrl_c.poll_recv(context).is_ready() {
                    watched.press_ctrl_c();
                }
                if ctrl_break.poll_recv(context).is_ready() || close.poll_recv(context).is_ready() {
                    watched.terminating.store(signal::SIGBREAK as usize, Ordering::SeqCst);
                }
                std::thread::sleep(POLL_INTERVAL);
            }
        })?;
        Ok(signals)
    }

    /// Returns the signal as an error, if one has arrived.
    pub fn check(&self) -> Result<(), Signal> {
        match self.terminating.load(Ordering::SeqCst) {
            0 if self.ctrl_c.load(Ordering::SeqCst) => Err(Signal::CTRL_C),
            0 => Ok(()),
            number => Err(Signal(number as c_int)),
        }
    }

    /// Records Ctrl-C when it arrives as a key, as it does in full screen.
    pub fn press_ctrl_c(&self) {
        self.ctrl_c.store(true, Ordering::SeqCst);
    }

    /// Returns whether Ctrl-C was pressed, and clears that flag.
    pub fn take_ctrl_c(&self) -> bool {
        self.ctrl_c.swap(false, Ordering::SeqCst)
    }

    /// Clears the flags, so that only a new signal ends a wait.
    pub fn reset(&self) {
        self.take_ctrl_c();
        self.terminating.store(0, Ordering::SeqCst);
    }

    /// Waits for a message from another thread, until any `deadline`. A signal that comes first is
    /// the outer error.
    pub fn wait_for<T>(
        &self,
        messages: &Receiver<T>,
        deadline: Option<Instant>,
    ) -> Result<Result<T, RecvTimeoutError>, Signal> {
        loop {
            let left =
                deadline.map_or(Duration::MAX, |it| it.saturating_duration_since(Instant::now()));
            match messages.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok(message) => return Ok(Ok(message)),
                Err(RecvTimeoutError::Timeout) if left > POLL_INTERVAL => self.check()?,
                Err(error) => return self.check().map(|()| Err(error)),
            }
        }
    }
}

/// Whether the program was started with this signal ignored, as by `nohup`. Safe code can find
/// that out only on Linux. Elsewhere this returns false.
#[cfg(unix)]
pub fn is_ignored(number: c_int) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|mask| mask >> (number - 1) & 1 == 1)
}

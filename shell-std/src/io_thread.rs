//! A write can block for ever, so another thread makes it. The main thread stays free to notice a
//! signal and keep the game.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use crate::signals::Signals;

/// How long a stalled terminal or pipe may delay the end of the program.
const WRITE_TIMEOUT: Duration = Duration::from_secs(1);

type Job = Box<dyn FnOnce() + Send>;

/// A thread that runs blocking jobs, one at a time.
#[derive(Clone)]
pub struct IoThread {
    jobs: Sender<Job>,
    signals: Signals,
}

impl IoThread {
    pub fn start(signals: &Signals) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::Builder::new().spawn(move || queue.into_iter().for_each(|job| job()))?;
        Ok(Self { jobs, signals: signals.clone() })
    }

    /// Whether a signal has arrived.
    pub fn is_interrupted(&self) -> bool {
        self.signals.check().is_err()
    }

    /// Runs `job` and waits for its result. A signal ends the wait with an error.
    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let (result_sender, result) = mpsc::sync_channel(1);
        // If the thread has ended, `result_sender` is dropped and the wait below fails.
        let _ = self.jobs.send(Box::new(move || drop(result_sender.send(job()))));
        let result = self.signals.wait_for(&result, None).ok().and_then(Result::ok);
        result.unwrap_or_else(|| Err(io::ErrorKind::ConnectionAborted.into()))
    }
}

/// Makes a write that is not essential. It ignores errors, and stops waiting after a second.
pub fn write_with_timeout(write: impl FnOnce() -> io::Result<()> + Send + 'static) {
    let (result_sender, result) = mpsc::channel();
    if thread::Builder::new().spawn(move || result_sender.send(write())).is_ok() {
        let _ = result.recv_timeout(WRITE_TIMEOUT);
    }
}

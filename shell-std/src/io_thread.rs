//! Reads and writes can block for ever, so other threads do them. The main thread, which has
//! the game, stays free to notice a signal and rescue it.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use crate::signals::Signals;

/// How long a terminal or a pipe that takes nothing may hold up the end of the program.
const PATIENCE: Duration = Duration::from_secs(1);

type Job = Box<dyn FnOnce() + Send>;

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

    pub fn is_interrupted(&self) -> bool {
        self.signals.check().is_err()
    }

    /// Runs `job` and waits for its result. A signal ends the wait with an error.
    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let (report, result) = mpsc::sync_channel(1);
        // If the thread is gone, so is `report`, and the wait says so.
        let _ = self.jobs.send(Box::new(move || drop(report.send(job()))));
        let result = self.signals.wait_for(&result).ok().flatten();
        result.unwrap_or_else(|| Err(io::ErrorKind::ConnectionAborted.into()))
    }
}

/// Makes a write that the program can do without, and waits only briefly for it.
pub fn attempt(write: impl FnOnce() -> io::Result<()> + Send + 'static) {
    let (report, result) = mpsc::channel();
    if thread::Builder::new().spawn(move || report.send(write())).is_ok() {
        let _ = result.recv_timeout(PATIENCE);
    }
}

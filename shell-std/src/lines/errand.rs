//! Reads and writes can block for ever, so another thread does them. The main thread, which
//! has the game, stays free to notice a signal and rescue it.

use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::exit::Exit;
use crate::signals::Signals;

type Errand = Box<dyn FnOnce() + Send>;

pub struct Errands {
    queue: Sender<Errand>,
    signals: Signals,
}

impl Errands {
    pub fn new(signals: Signals) -> Result<Self, Exit> {
        let (queue, errands) = mpsc::channel::<Errand>();
        let runner =
            thread::Builder::new().spawn(move || errands.into_iter().for_each(|errand| errand()));
        runner
            .map(|_| Self { queue, signals })
            .map_err(|error| Exit::failed("cannot start a thread", error))
    }

    /// Runs `errand` and waits for its result, unless a signal comes first.
    pub fn run<T: Send + 'static>(
        &self,
        errand: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Exit> {
        let (report, result) = mpsc::sync_channel(1);
        // If the thread is gone, so is `report`, and the wait says so.
        let _ = self.queue.send(Box::new(move || drop(report.send(errand()))));
        self.signals.wait_for(&result)
    }
}

//! Reads the players' input on its own thread, so that the main thread can wait for a line, the
//! network and a signal at the same time.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use tictactoe_core::dialogue::{Input, Question};

use crate::exit::Exit;
use crate::session::input_from;
use crate::signals::Signals;

/// An [`Input`] that owns its line, and so can be sent to another thread.
pub enum OwnedInput {
    Line(Vec<u8>),
    Other(Input<'static>),
}

impl OwnedInput {
    pub fn as_input(&self) -> Input<'_> {
        match self {
            Self::Line(bytes) => input_from(bytes),
            Self::Other(input) => *input,
        }
    }
}

/// The line editor, or a pipe.
pub trait InputSource: Send + 'static {
    /// Waits for the answer to `question`, which was asked with the text `prompt`. Returns that
    /// answer, followed by any further lines that have already arrived.
    fn read(&mut self, question: Question, prompt: &str) -> Result<Vec<OwnedInput>, Exit>;
}

enum Wakeup {
    Input(Result<Vec<OwnedInput>, Exit>),
    Network,
}

/// The thread reads only on request, so the editor never echoes a line before its question.
pub struct InputThread {
    requests: Sender<(Question, String)>,
    wakeups: Receiver<Wakeup>,
    waker: Sender<Wakeup>,
    is_reading: bool,
    /// Input that has been read and not yet taken.
    pending: VecDeque<OwnedInput>,
}

impl InputThread {
    pub fn start(mut source: impl InputSource) -> Result<Self, Exit> {
        let (requests, request_receiver) = mpsc::channel::<(Question, String)>();
        let (sender, wakeups) = mpsc::channel();
        let waker = sender.clone();
        let read = move || {
            for (question, prompt) in request_receiver {
                let _ = sender.send(Wakeup::Input(source.read(question, &prompt)));
            }
        };
        thread::Builder::new().spawn(read).map_err(Exit::cannot_start)?;
        Ok(Self { requests, wakeups, waker, is_reading: false, pending: VecDeque::new() })
    }

    /// A function that ends a [`wait`](Self::wait), for when a network message arrives.
    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let waker = self.waker.clone();
        move || drop(waker.send(Wakeup::Network))
    }

    /// The next input, if it has been read already.
    pub fn take(&mut self) -> Option<OwnedInput> {
        self.pending.pop_front()
    }

    /// Makes `input` the next to be taken again.
    pub fn put_back(&mut self, input: OwnedInput) {
        self.pending.push_front(input);
    }

    /// Starts to read an answer to `question`, unless one is being read.
    pub fn request(&mut self, question: Question, prompt: &str) {
        if !self.is_reading {
            self.is_reading = self.requests.send((question, prompt.into())).is_ok();
        }
    }

    /// Waits for the next input.
    pub fn read(
        &mut self,
        question: Question,
        prompt: &str,
        signals: &Signals,
    ) -> Result<OwnedInput, Exit> {
        loop {
            signals.check()?;
            if let Some(input) = self.take() {
                return Ok(input);
            }
            self.request(question, prompt);
            self.wait(signals, None)?;
        }
    }

    /// Waits until input has been read, a network message has arrived or any `timeout` is over. A
    /// signal is an error.
    pub fn wait(&mut self, signals: &Signals, timeout: Option<Duration>) -> Result<(), Exit> {
        match signals.wait_for(&self.wakeups, timeout.map(|it| Instant::now() + it))? {
            Ok(Wakeup::Input(inputs)) => {
                self.is_reading = false;
                self.pending.extend(inputs?);
            }
            Ok(Wakeup::Network) | Err(RecvTimeoutError::Timeout) => {}
            Err(_) => return Err(Exit::cannot_read("the reader has stopped")),
        }
        Ok(())
    }
}

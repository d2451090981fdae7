//! The terminal's events, read on a thread of their own: once a terminal has hung up, a read
//! may never return, and the game must still be rescued.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::actions::{Action, actions_for};
use crate::exit::Exit;
use crate::signals::{Signal, Signals};

pub struct Events {
    arriving: Receiver<Action>,
    /// What arrived while the computer was thinking.
    waiting: VecDeque<Action>,
    signals: Signals,
}

impl Events {
    pub fn start(signals: Signals) -> Result<Self, Exit> {
        let (sender, arriving) = mpsc::channel();
        let read = move || {
            let events = std::iter::from_fn(|| crossterm::event::read().ok());
            events.flat_map(actions_for).try_for_each(|action| sender.send(action))
        };
        thread::Builder::new().spawn(read).map_err(Exit::cannot_read)?;
        Ok(Self { arriving, waiting: VecDeque::new(), signals })
    }

    pub fn next(&mut self) -> Result<Action, Exit> {
        self.waiting.pop_front().map_or_else(|| self.signals.wait_for(&self.arriving), Ok)
    }

    /// Fails after Ctrl-C or a signal. Typing is kept for later. Pointing is not, since the
    /// board and the cursor are about to move.
    pub fn check(&mut self) -> Result<(), Exit> {
        self.waiting.extend(self.arriving.try_iter().filter_map(|action| match action {
            Action::Click(_) | Action::Move(_) => None,
            Action::Enter => Some(Action::EndLine),
            typing => Some(typing),
        }));
        if self.waiting.contains(&Action::Interrupt) {
            Err(Exit::Interrupted(Signal::CTRL_C))
        } else {
            self.signals.check()
        }
    }
}

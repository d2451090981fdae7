//! The terminal's events, read on a thread of their own: once a terminal has hung up, a read
//! may never return, and the game must still be rescued.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use super::actions::{Action, actions_for};
use crate::exit::Exit;
use crate::signals::Signals;

/// Nobody presses two keys this close together.
const BURST_GAP: Duration = Duration::from_millis(1);

pub struct Events {
    sender: Sender<Vec<Action>>,
    arriving: Receiver<Vec<Action>>,
    waiting: VecDeque<Action>,
    signals: Signals,
}

impl Events {
    pub fn new(signals: &Signals) -> Self {
        let (sender, arriving) = mpsc::channel();
        Self { sender, arriving, waiting: VecDeque::new(), signals: signals.clone() }
    }

    /// Nothing arrives but what is sent to one of these, as by [`read_terminal`].
    pub fn waker(&self) -> Sender<Vec<Action>> {
        self.sender.clone()
    }

    /// The next action, if one has arrived.
    pub fn take(&mut self) -> Option<Action> {
        if self.waiting.is_empty() {
            self.waiting.extend(self.arriving.try_iter().flatten());
        }
        self.waiting.pop_front()
    }

    /// Waits until something has arrived.
    pub fn wait(&mut self) -> Result<(), Exit> {
        self.waiting.extend(self.signals.wait_for(&self.arriving)?.unwrap_or(vec![Action::Gone]));
        Ok(())
    }

    /// Sorts what arrived while the computer was thinking. Typing is kept for later. Pointing is
    /// not, since the board and the cursor have moved.
    pub fn drop_pointing(&mut self) {
        self.waiting.extend(self.arriving.try_iter().flatten());
        self.waiting.retain(|action| !matches!(action, Action::Click(_) | Action::Move(_)));
        for enter in self.waiting.iter_mut().filter(|action| **action == Action::Enter) {
            *enter = Action::EndLine;
        }
    }
}

/// Ctrl-C and Ctrl-Z take effect at once, as they would on an ordinary terminal.
pub fn read_terminal(actions: Sender<Vec<Action>>, signals: Signals) -> io::Result<()> {
    let read = move || {
        // What came in the same burst just before this.
        let mut before = None;
        while let Ok(event) = crossterm::event::read() {
            let mut arrived = actions_for(event);
            let has_more = crossterm::event::poll(BURST_GAP).unwrap_or(false);
            // Some terminals pass a paste on as keys. Its blank lines must place no mark.
            let is_in_text = before
                .map_or(has_more, |before| matches!(before, Action::Key(_) | Action::EndLine));
            if is_in_text && arrived == [Action::Enter] {
                arrived = vec![Action::EndLine];
            }
            before = arrived.last().copied().or(before).filter(|_| has_more);
            match arrived[..] {
                [] => continue,
                [Action::Interrupt] => signals.press_ctrl_c(),
                #[cfg(unix)]
                [Action::Suspend] => crate::terminal::job_control::suspend(),
                _ => {}
            }
            actions.send(arrived)?;
        }
        actions.send(vec![Action::Gone])
    };
    thread::Builder::new().spawn(read).map(drop)
}

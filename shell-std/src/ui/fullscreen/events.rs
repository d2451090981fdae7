//! The terminal's events, read on a thread of their own: once a terminal has hung up, a read
//! may never return, and the game must still be rescued.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use crossterm::event::Event;

use super::actions::{Action, action_for};
use crate::exit::Exit;
use crate::signals::Signals;

/// The longest code has under 5.
pub const MAX_PASTE_MIB: usize = 8;
/// Nobody presses two keys this close together.
const BURST_GAP: Duration = Duration::from_millis(1);

pub enum Arrival {
    Action(Action),
    /// It stays text, which takes far less room than an action for each character.
    Paste {
        text: String,
        taken: usize,
    },
    News,
}

pub struct Events {
    sender: Sender<Arrival>,
    arriving: Receiver<Arrival>,
    waiting: VecDeque<Arrival>,
    signals: Signals,
}

impl Events {
    pub fn new(signals: &Signals) -> Self {
        let (sender, arriving) = mpsc::channel();
        Self { sender, arriving, waiting: VecDeque::new(), signals: signals.clone() }
    }

    /// Nothing arrives but what is sent to one of these, as by [`read_terminal`].
    pub fn waker(&self) -> Sender<Arrival> {
        self.sender.clone()
    }

    /// The next action, if one has arrived.
    pub fn take(&mut self) -> Option<Action> {
        loop {
            match self.waiting.pop_front().or_else(|| self.arriving.try_recv().ok())? {
                Arrival::Action(action) => return Some(action),
                Arrival::Paste { text, taken } => {
                    let Some(next) = text[taken..].chars().next() else { continue };
                    self.waiting
                        .push_front(Arrival::Paste { text, taken: taken + next.len_utf8() });
                    let ends_line = matches!(next, '\r' | '\n');
                    return Some(if ends_line { Action::EndLine } else { Action::Pasted(next) });
                }
                Arrival::News => {}
            }
        }
    }

    /// Waits until something has arrived.
    pub fn wait(&mut self) -> Result<(), Exit> {
        let arrival = self.signals.wait_for(&self.arriving)?;
        self.waiting.push_back(arrival.unwrap_or(Arrival::Action(Action::Gone)));
        Ok(())
    }

    /// Sorts what arrived while the computer was thinking. Typing is kept for later. Pointing is
    /// not, since the board and the cursor have moved.
    pub fn drop_pointing(&mut self) {
        self.waiting.extend(self.arriving.try_iter());
        self.waiting.retain_mut(|arrival| {
            if let Arrival::Action(enter @ Action::Enter) = arrival {
                *enter = Action::EndLine;
            }
            !matches!(arrival, Arrival::Action(Action::Click(_) | Action::Move(_)))
        });
    }
}

/// Ctrl-C and Ctrl-Z take effect at once, as they would on an ordinary terminal.
pub fn read_terminal(arrivals: Sender<Arrival>, signals: Signals) -> io::Result<()> {
    let read = move || {
        // What came in the same burst just before this.
        let mut before = None;
        while let Ok(event) = crossterm::event::read() {
            let mut action = match event {
                Event::Paste(text) if text.len() > MAX_PASTE_MIB << 20 => {
                    Some(Action::OverlongPaste)
                }
                Event::Paste(text) => {
                    arrivals.send(Arrival::Paste { text, taken: 0 })?;
                    None
                }
                event => action_for(event),
            };
            let has_more = crossterm::event::poll(BURST_GAP).unwrap_or(false);
            // Some terminals pass a paste on as keys. Its blank lines must place no mark.
            let is_in_text = before
                .map_or(has_more, |before| matches!(before, Action::Key(_) | Action::EndLine));
            if is_in_text && action == Some(Action::Enter) {
                action = Some(Action::EndLine);
            }
            before = action.or(before).filter(|_| has_more);
            match action {
                Some(Action::Interrupt) => signals.press_ctrl_c(),
                #[cfg(unix)]
                Some(Action::Suspend) => crate::ui::terminal::job_control::suspend(),
                _ => {}
            }
            action.into_iter().try_for_each(|action| arrivals.send(Arrival::Action(action)))?;
        }
        arrivals.send(Arrival::Action(Action::Gone))
    };
    thread::Builder::new().spawn(read).map(drop)
}

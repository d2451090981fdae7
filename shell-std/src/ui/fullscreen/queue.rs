//! The queue of the players' actions. The terminal is read on its own thread, because after a
//! hang-up a read may never return, and the game must still be kept.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm::event::Event;

use super::actions::{Action, action_for};
use crate::exit::Exit;
use crate::signals::Signals;

/// The longest game code is under 5 MiB.
pub const MAX_PASTE_MIB: usize = 8;
/// Keys that come this close together were pasted, not typed.
const BURST_GAP: Duration = Duration::from_millis(1);

pub enum QueueItem {
    Action(Action),
    /// Kept as text, which takes far less memory than an action for each character.
    Paste {
        text: String,
        /// How many bytes of `text` have been taken.
        taken: usize,
    },
    /// A network message has arrived. This only ends a wait.
    Network,
}

pub struct ActionQueue {
    sender: Sender<QueueItem>,
    receiver: Receiver<QueueItem>,
    pending: VecDeque<QueueItem>,
    signals: Signals,
}

impl ActionQueue {
    pub fn new(signals: &Signals) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver, pending: VecDeque::new(), signals: signals.clone() }
    }

    /// For adding to the queue from another thread, as [`read_terminal`] does.
    pub fn sender(&self) -> Sender<QueueItem> {
        self.sender.clone()
    }

    /// The next action, if one has arrived.
    pub fn take(&mut self) -> Option<Action> {
        loop {
            match self.pending.pop_front().or_else(|| self.receiver.try_recv().ok())? {
                QueueItem::Action(action) => return Some(action),
                QueueItem::Paste { text, taken } => {
                    let Some(next) = text[taken..].chars().next() else { continue };
                    self.pending
                        .push_front(QueueItem::Paste { text, taken: taken + next.len_utf8() });
                    let ends_line = matches!(next, '\r' | '\n');
                    return Some(if ends_line { Action::EndLine } else { Action::Pasted(next) });
                }
                QueueItem::Network => {}
            }
        }
    }

    /// The rest of the paste that the last action came from, if it came from one.
    pub fn take_rest_of_paste(&mut self) -> String {
        match self.pending.pop_front_if(|item| matches!(item, QueueItem::Paste { taken: 1.., .. }))
        {
            Some(QueueItem::Paste { mut text, taken }) => text.split_off(taken),
            _ => String::new(),
        }
    }

    /// Waits until something new has arrived, or any `timeout` is over.
    pub fn wait(&mut self, timeout: Option<Duration>) -> Result<(), Exit> {
        match self.signals.wait_for(&self.receiver, timeout.map(|it| Instant::now() + it))? {
            Ok(item) => self.pending.push_back(item),
            Err(RecvTimeoutError::Timeout) => {}
            Err(_) => self.pending.push_back(QueueItem::Action(Action::TerminalGone)),
        }
        Ok(())
    }

    /// Drops the clicks and cursor keys that came while the computer was thinking, since they were
    /// aimed at the old board. Typing is kept, but Enter will not place a mark.
    pub fn drop_clicks_and_movements(&mut self) {
        self.pending.extend(self.receiver.try_iter());
        self.pending.retain_mut(|item| {
            if let QueueItem::Action(enter @ Action::Enter) = item {
                *enter = Action::EndLine;
            }
            !matches!(item, QueueItem::Action(Action::Click(_) | Action::Move(_)))
        });
    }
}

/// Starts a thread that sends the terminal's events to the queue. Ctrl-C and Ctrl-Z take effect at
/// once, as they would outside raw mode.
pub fn read_terminal(sender: Sender<QueueItem>, signals: Signals) -> io::Result<()> {
    // crossterm starts to watch for resizes at its first poll. That must come before the first
    // frame, or a resize just after that frame would be missed.
    let _ = crossterm::event::poll(Duration::ZERO);
    let read = move || {
        // The previous action, if it came in the same burst of keys.
        let mut previous = None;
        while let Ok(event) = crossterm::event::read() {
            let mut action = match event {
                Event::Paste(text) if text.len() > MAX_PASTE_MIB << 20 => {
                    Some(Action::PasteTooLong)
                }
                Event::Paste(text) => {
                    sender.send(QueueItem::Paste { text, taken: 0 })?;
                    None
                }
                event => action_for(event),
            };
            if let Some(hover @ Action::Hover(_)) = action {
                sender.send(QueueItem::Action(hover))?;
                continue;
            }
            let has_more = crossterm::event::poll(BURST_GAP).unwrap_or(false);
            // Some terminals pass a paste on as keys. Its blank lines must place no mark.
            let is_in_text = previous
                .map_or(has_more, |previous| matches!(previous, Action::Key(_) | Action::EndLine));
            if is_in_text && action == Some(Action::Enter) {
                action = Some(Action::EndLine);
            }
            previous = action.or(previous).filter(|_| has_more);
            match action {
                Some(Action::Interrupt) => signals.press_ctrl_c(),
                #[cfg(unix)]
                Some(Action::Suspend) => crate::ui::terminal::job_control::suspend(),
                _ => {}
            }
            action.into_iter().try_for_each(|action| sender.send(QueueItem::Action(action)))?;
        }
        sender.send(QueueItem::Action(Action::TerminalGone))
    };
    thread::Builder::new().spawn(read).map(drop)
}

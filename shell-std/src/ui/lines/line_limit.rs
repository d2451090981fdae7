//! Stops the editor from taking a line without end, which it would draw again at every row.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustyline::{Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers};

use crate::screen::MAX_LINE_BYTES;

#[derive(Clone, Default)]
pub struct LineLimit(Arc<AtomicBool>);

impl LineLimit {
    /// Whether any of the line just read was dropped, so that it must be refused.
    pub fn take_overflow(&self) -> bool {
        self.0.swap(false, Ordering::SeqCst)
    }
}

impl ConditionalEventHandler for LineLimit {
    fn handle(&self, event: &Event, _: u16, _: bool, context: &EventContext) -> Option<Cmd> {
        if context.line().is_empty() {
            self.take_overflow();
        }
        match event.get(0)? {
            // The editor would gather all of it. Each pasted line is an answer, as if typed.
            KeyEvent(KeyCode::BracketedPasteStart, _) => Some(Cmd::Noop),
            KeyEvent(KeyCode::Char(_) | KeyCode::Tab, Modifiers::NONE)
                if context.line().len() > MAX_LINE_BYTES =>
            {
                self.0.store(true, Ordering::SeqCst);
                Some(Cmd::Noop)
            }
            _ => None,
        }
    }
}

//! Where the dialogue's replies are shown.

use std::sync::Arc;

use tictactoe_core::dialogue::{Event, Saves};
use tictactoe_core::{Cell, Dense, MoveError, Output, Style};

/// The longest answer, and so the longest filename.
pub const MAX_LINE_BYTES: usize = 4096;

/// The dialogue as the desktop uses it.
pub type Dialogue = tictactoe_core::dialogue::Dialogue<Dense, MAX_LINE_BYTES>;

/// Called from another thread, to end a view's wait when something has come over the network.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// The line-by-line printer or the full screen. Each line is written to it as to any [`Output`],
/// and then `on_event` says what that line means.
pub trait Screen: Output {
    fn on_event(&mut self, _event: Event, _dialogue: &Dialogue) {}

    /// Calls the player back to the terminal.
    fn ring_bell(&mut self) {}
}

/// A dialogue, with what it needs to show a reply.
pub struct Context<'a, V> {
    pub dialogue: &'a mut Dialogue,
    pub saves: &'a mut V,
    pub screen: &'a mut dyn Screen,
}

impl<V: Saves> Context<'_, V> {
    /// Shows the next line of the reply and returns what it means, or `None` at the reply's end.
    pub fn show_line(&mut self) -> Option<Event> {
        let event = self.dialogue.push_line(self.screen, self.saves)?;
        self.screen.on_event(event.clone(), self.dialogue);
        Some(event)
    }

    /// Shows a line that does not come from the dialogue.
    pub fn print(&mut self, style: Style, text: &str) {
        self.screen.write(style, text);
        let _ = self.screen.end_line();
        let event = if style == Style::Error { Event::Error } else { Event::Message };
        self.screen.on_event(event, self.dialogue);
    }

    pub fn print_tip(&mut self, tip: &str) {
        self.print(Style::Note, &format!("Tip: {tip}."));
    }
}

/// The line for a move that a board outside the dialogue has refused.
pub fn invalid_position(cell: Cell, cause: MoveError) -> String {
    match cause {
        MoveError::Taken(owner) => format!("Invalid Position: {cell} is taken by {owner}."),
        _ => format!("Invalid Position: {cause}."),
    }
}

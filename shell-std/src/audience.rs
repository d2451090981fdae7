//! The dialogue's end of a view.

use tictactoe_core::dialogue::{Event, Saves};
use tictactoe_core::{Dense, Output, Style};

/// The longest answer, and so the longest filename.
pub const MAX_LINE_BYTES: usize = 4096;

pub type Dialogue = tictactoe_core::dialogue::Dialogue<Dense, MAX_LINE_BYTES>;

/// It is written each line, and then told what that line means.
pub trait Audience: Output {
    fn hear(&mut self, _: Event, _: &Dialogue) {}
}

/// A dialogue, with all that it takes to give a reply.
pub struct Desk<'a, V> {
    pub dialogue: &'a mut Dialogue,
    pub saves: &'a mut V,
    pub audience: &'a mut dyn Audience,
}

impl<V: Saves> Desk<'_, V> {
    /// Passes on the next line of the reply, and returns what it told.
    pub fn tell_line(&mut self) -> Option<Event> {
        let event = self.dialogue.push_line(self.audience, self.saves)?;
        self.audience.hear(event, self.dialogue);
        Some(event)
    }

    pub fn tell_until_prompt(&mut self) {
        while !self.dialogue.has_only_question_left() && self.tell_line().is_some() {}
    }

    /// Adds a line of the shell's own.
    pub fn say(&mut self, event: Event, style: Style, text: &str) {
        self.audience.write(style, text);
        let _ = self.audience.end_line();
        self.audience.hear(event, self.dialogue);
    }

    pub fn tip(&mut self, tip: &str) {
        self.say(Event::Remark, Style::Note, &format!("Tip: {tip}."));
    }

    pub fn refuse(&mut self, cause: &str) {
        self.say(Event::Error, Style::Error, &format!("Error: {cause}."));
    }
}

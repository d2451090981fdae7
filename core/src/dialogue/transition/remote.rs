//! A table whose changes are decided elsewhere. The dialogue only tells of them.

use super::Transition;
use crate::board::Storage;
use crate::dialogue::reply::Section;
use crate::dialogue::saves::Saves;
use crate::dialogue::state::{State, Task};
use crate::table::{Change, Event, Refusal, Table};

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(in crate::dialogue) fn adopt(&mut self, table: Table<S>) {
        let before = self.talk.state;
        (*self.table, self.talk.owes_window_tip) = (table, true);
        if self.talk.has_game {
            self.say(Section::Event(Event::Opened));
            self.state_rules_and_go_on(true);
        } else {
            self.tell(Event::Opened);
            self.talk.has_unsaved_changes = true;
        }
        self.wait_for_others(before);
    }

    pub(in crate::dialogue) fn follow(&mut self, change: Change) -> Result<(), Refusal> {
        let (before, event) = (self.talk.state, self.table.apply(change)?);
        self.tell(event);
        self.wait_for_others(before);
        Ok(())
    }

    /// A question about a save stays open, and the computer moves elsewhere.
    fn wait_for_others(&mut self, before: State) {
        self.talk.state = match (before, self.talk.state) {
            (State::Save(_) | State::Overwrite(_) | State::DiscardToQuit(_) | State::Delete, _) => {
                before
            }
            (_, State::Thinking(Task::Play)) => State::Move,
            (_, after) => after,
        };
    }
}

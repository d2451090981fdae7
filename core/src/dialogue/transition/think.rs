//! The computer's work: the one kind of transition that may take long.

use super::{Answered, Transition};
use crate::board::Storage;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::reply::Section;
use crate::dialogue::saves::Saves;
use crate::dialogue::state::{State, Task};
use crate::opponent::{self, Search};
use crate::seat::Level;

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(in crate::dialogue) fn think(&mut self, search: &mut Search<'_>) -> Answered {
        let State::Thinking(task) = self.talk.state else { return Ok(()) };
        // Whatever goes wrong, it must not leave the shell thinking for ever.
        self.go_back();
        match task {
            Task::Play => {
                // Only now is it known what the shell lends.
                let is_limited =
                    self.table.computer_to_move() == Some(Level::Hard) && !search.is_lent();
                self.command(self.table.think(search).ok_or(Complaint::GameOver)?)?;
                if is_limited {
                    self.tip_of_hard();
                }
            }
            Task::StopReview => self.say(Section::ReviewStopped),
            _ if !search.is_lent() => return Err(Complaint::NoSearch),
            Task::Explain => {
                let advice = opponent::explain(self.table.game(), search);
                self.say(Section::Advice(advice.ok_or(Complaint::GameOver)?));
            }
            // One move at a time, so that a shell can show how far it has come, and stop it.
            Task::Review { done, mut has_found } if done < self.table.game().move_count() => {
                if let Some(mistake) = opponent::review_move(self.table.game(), done, search) {
                    self.say(Section::Mistake(done, mistake));
                    has_found = true;
                }
                self.talk.state = State::Thinking(Task::Review { done: done + 1, has_found });
            }
            Task::Review { has_found: true, .. } => {}
            Task::Review { has_found: false, .. } => self.say(Section::NoMistake),
        }
        Ok(())
    }
}

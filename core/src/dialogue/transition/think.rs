//! The computer's work: the one kind of transition that may take long.

use super::{Answered, Transition};
use crate::board::Storage;
use crate::coach;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::reply::Section;
use crate::dialogue::saves::Saves;
use crate::dialogue::state::{State, Task};
use crate::opponent::Search;

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(in crate::dialogue) fn think(&mut self, search: &mut Search<'_>) -> Answered {
        let State::Thinking(task) = self.talk.state else { return Ok(()) };
        // Whatever goes wrong, it must not leave the shell thinking for ever.
        self.go_back();
        match task {
            Task::Play => {
                let level = self.table.computer_to_move();
                self.command(self.table.think(search).ok_or(Complaint::GameOver)?)?;
                // Only now is it known what the shell lends.
                if let Some(level) = level.filter(|_| !search.is_lent()) {
                    self.tip_of_no_search(level);
                }
            }
            Task::StopReview => self.say(Section::ReviewStopped),
            _ if !search.is_lent() => return Err(Complaint::NoSearch),
            // One move at a time, so that a shell can show how far it has come, and stop it.
            Task::Teach(subject, moves) => {
                let (game, lesson) = (self.table.game_to_study(), &mut self.talk.lesson);
                if let Some(next) = coach::step(game, subject, moves, lesson, search) {
                    self.talk.state = State::Thinking(Task::Teach(subject, next));
                }
                self.say(Section::Lesson);
            }
        }
        Ok(())
    }
}

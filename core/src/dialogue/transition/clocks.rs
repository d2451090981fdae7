//! In a timed game: lets time pass, and says when somebody has run out.

use core::time::Duration;

use super::{InputResult, Transition};
use crate::board::Storage;
use crate::dialogue::reply::Section;
use crate::dialogue::saves::Saves;
use crate::player::Player;
use crate::table::Change;

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    /// Gives the table the clock that the options ask for. Returns whether that changed it.
    pub(super) fn set_clocks(&mut self) -> bool {
        let wanted = self.conversation.settings.clock;
        let is_new = wanted.is_some() && wanted != self.table.time_control();
        if is_new {
            self.table.set_time_control(wanted);
        }
        is_new
    }

    pub(in crate::dialogue) fn pass_time(&mut self, elapsed: Duration) -> InputResult {
        // In a network game, only the host's table can tell that a clock has run out.
        if self.table.pass_time(elapsed)
            && !self.conversation.is_remote()
            && let Ok(event) = self.table.apply(Change::OutOfTime)
        {
            self.announce(event);
        } else {
            self.skips_question = true;
        }
        Ok(())
    }

    /// Says what becomes of a game that goes on, after `player` has run out of time.
    pub(super) fn play_on_after_time_out(&mut self, player: Player) {
        if self.table.out_of_time() == Some(player) {
            self.say(Section::Note("Tip: no other person is left, so the clocks have stopped."));
        } else {
            self.say(Section::Rules);
        }
    }
}

//! Gives the level `auto` its strength.

use super::Transition;
use crate::board::Storage;
use crate::dialogue::reply::Section;
use crate::dialogue::saves::Saves;
use crate::table::Event;

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    /// Asks the shell for the strength of each `auto` seat that has none, and after a rematch for that
    /// of every one. A seat then keeps its strength to the end of the game.
    pub(super) fn set_auto_strengths(&mut self) {
        if !self.conversation.has_game || self.table.is_over() {
            return;
        }
        let is_rematch =
            |section: &Section| matches!(section, Section::Event(Event::Rematched { .. }));
        let is_new_game = self.conversation.reply.iter().any(is_rematch);
        let (rules, mut seats) = (self.table.game().rules(), *self.table.game().seats());
        seats.change_strengths(|strength| match strength {
            Some(_) if !is_new_game => strength,
            _ => self.saves.auto_strength(rules).or(strength),
        });
        self.table.change_seats(seats);
    }
}

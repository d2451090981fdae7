//! In the opening swap2: takes the choice of a side, and says what has come of it.

use super::Transition;
use crate::board::Storage;
use crate::club::swap2::FIRST_MARKS;
use crate::dialogue::reply::{Section, WhichBoard};
use crate::dialogue::saves::Saves;
use crate::dialogue::status::Question;
use crate::table::{Choice, Event, Table};

impl Question {
    /// The question for the player whose turn it is.
    pub(in crate::dialogue) fn for_turn(table: &Table<impl Storage>) -> Self {
        match table.choices() {
            [] => Self::Move,
            [.., Choice::MoreMarks] => Self::SideOrMarks,
            _ => Self::Side,
        }
    }
}

/// Whether `event`, which has just happened, may have given the players other symbols.
pub(super) fn may_change_sides(event: Event, table: &Table<impl Storage>) -> bool {
    match event {
        Event::Chose(..) => !table.is_in_opening(),
        Event::TakenBack { to, .. } => table.is_in_opening() && to >= FIRST_MARKS,
        _ => false,
    }
}

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    /// The choice that `text` is, if one is due.
    pub(super) fn choice_in(&self, text: &str) -> Option<Choice> {
        let choice = Choice::ALL.into_iter().find(|it| it.letter().eq_ignore_ascii_case(text));
        choice.filter(|_| !self.table.choices().is_empty())
    }

    /// For a choice, or for an undo into the opening.
    pub(super) fn announce_opening(&mut self, event: Event) {
        if may_change_sides(event, self.table) {
            self.say(Section::Rules);
        }
        if let Event::TakenBack { .. } = event {
            self.say(Section::Board(WhichBoard::Latest));
        }
    }

    pub(super) fn tip_of_opening(&mut self) {
        if self.table.is_in_opening() && self.table.game().move_count() < FIRST_MARKS {
            let tip = "Tip: the first player places X, O and X. Then the second takes a side.";
            self.say(Section::Note(tip));
        }
    }
}

//! From *players* to the first board, and *again*.

use super::command::Unusable;
use super::complaint::Complaint;
use super::exchange::{Exchange, Next};
use super::options::{FirstGame, Party};
use super::parse::{Keyword, ParseError};
use super::state::State;
use super::{Ending, Saves};
use crate::board::Storage;
use crate::draw::Style;
use crate::rules::{BoardSize, Rules, WinLength};
use crate::seat::Seats;

/// The widest board that fits 80 columns.
const LARGEST_WITHOUT_TIP: u16 = 19;

impl<S: Storage, V: Saves, const NAME_BYTES: usize> Exchange<'_, S, V, NAME_BYTES> {
    /// Each step here skips its question if the options have answered it, and only once, so
    /// that `B` reaches the question itself.
    pub(super) fn go_to_players(&mut self) -> Next<'static, V> {
        self.dialogue.has_unsaved_changes = false;
        match self.dialogue.plan.first_game.players.take() {
            Some(party) => self.set_players(party),
            None => Ok(State::Players),
        }
    }

    pub(super) fn set_players(&mut self, party: Party) -> Next<'static, V> {
        let seats = self.dialogue.plan.seats_for(party).map_err(Complaint::SeatOptions)?;
        Ok(match self.dialogue.plan.first_game.size.take() {
            Some(size) => self.set_size(seats, size),
            None => State::Size(seats),
        })
    }

    pub(super) fn set_size(&mut self, seats: Seats, size: BoardSize) -> State {
        if size.get() > LARGEST_WITHOUT_TIP && self.dialogue.window.is_none() {
            self.printer.line(
                Style::Note,
                "Tip: type \"view\" to see only the cells round the last move of this large board.",
            );
        }
        match self.dialogue.plan.first_game.win.take() {
            Some(win) => self.set_win(seats, size, win),
            None => State::Win(seats, size),
        }
    }

    pub(super) fn set_win(&mut self, seats: Seats, size: BoardSize, win: WinLength) -> State {
        match Rules::new(seats.count(), size, win) {
            Ok(rules) => {
                self.dialogue.game.restart(rules);
                self.dialogue.game.set_seats(seats);
                self.open_new_game()
            }
            Err(error) => {
                self.complain(&Complaint::Rules(error));
                State::Ended(Ending::NotWinnable)
            }
        }
    }

    pub(super) fn take_again<'t>(&mut self, text: &'t str) -> Next<'t, V> {
        match Keyword::parse(text) {
            Some(Keyword::Yes) => self.go_to_players(),
            Some(Keyword::No) => Ok(self.goodnight()),
            Some(Keyword::Rematch) => {
                self.dialogue.game.clear();
                Ok(self.open_new_game())
            }
            _ => {
                Err(Unusable(text, ParseError::new("not one of the choices", "type y, n or R"))
                    .into())
            }
        }
    }

    /// `name` is that of the save that it came from, or empty.
    pub(super) fn open_loaded_game(&mut self, name: &str) -> Next<'static, V> {
        let stored = *self.dialogue.game.seats();
        let seats = self.dialogue.plan.first_game.adjust(stored).map_err(Complaint::SeatOptions)?;
        self.dialogue.game.set_seats(seats);
        self.dialogue.has_unsaved_changes = seats != stored;
        Ok(self.open_game(name))
    }

    fn open_new_game(&mut self) -> State {
        self.dialogue.game.set_seed(self.dialogue.plan.next_seed());
        self.dialogue.has_unsaved_changes = false;
        self.open_game("")
    }

    fn open_game(&mut self, name: &str) -> State {
        self.dialogue.name.clear();
        // Its length was checked before the load.
        let _ = self.dialogue.name.push_str(name);
        self.dialogue.plan.first_game = FirstGame::NONE;
        self.state_rules();
        self.show_board_and_go_on()
    }
}

//! From *players* to the first board, and the other ways in which a game opens.

use super::{Answered, Transition};
use crate::board::Storage;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::options::{Options, Party, Winning};
use crate::dialogue::reply::{Section, Tip};
use crate::dialogue::saves::{Purpose, Saves};
use crate::dialogue::state::State;
use crate::dialogue::status::Ending;
use crate::game::Game;
use crate::rules::{BoardSize, PlayerCount, Rules};
use crate::save::LoadError;
use crate::table::{Change, Event};

/// The widest board that fits 80 columns.
const LARGEST_WITHOUT_TIP: u16 = 19;

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(in crate::dialogue) fn open(&mut self, options: &Options<'_>) -> Answered {
        self.talk.state = State::Ended(Ending::ResumeFailed);
        if let Some(name) = options.resume {
            self.load(name)
        } else if options.continues {
            self.interrupted_game()
        } else if options.players.is_some() || options.size.is_some() || options.win.is_some() {
            self.new_game()
        } else {
            self.talk.state = State::Resume;
            if self.recall(Purpose::Describe).is_ok() {
                self.say(Section::Tip(Tip::Continue));
            }
            Ok(())
        }
    }

    pub(in crate::dialogue) fn open_with(&mut self, game: Game<S>) -> Answered {
        self.talk.state = State::Ended(Ending::ResumeFailed);
        *self.table.vacate() = game;
        self.loaded_game(Change::Opened)
    }

    /// Each step here skips its question if the options have answered it, and only once, so that
    /// `B` reaches the question itself.
    pub(super) fn new_game(&mut self) -> Answered {
        self.close();
        self.talk.state = State::Players;
        self.talk.settings.first_game.players.take().map_or(Ok(()), |party| self.players(party))
    }

    pub(super) fn players(&mut self, party: Party) -> Answered {
        check_room::<S>(party.seats(), BoardSize::MIN)?;
        self.talk.settings.seats_for(party).map_err(Complaint::SeatOptions)?;
        self.talk.state = State::Size(party);
        self.talk.settings.first_game.size.take().map_or(Ok(()), |size| self.size(party, size))
    }

    pub(super) fn size(&mut self, party: Party, size: BoardSize) -> Answered {
        check_room::<S>(party.seats(), size)?;
        if size.get() > LARGEST_WITHOUT_TIP && self.talk.settings.window.is_none() {
            self.say(Section::Tip(Tip::Window));
        }
        self.talk.state = State::Win(party, size);
        let Some(length) = self.talk.settings.first_game.win.take() else { return Ok(()) };
        self.win(party, size, Winning { length, is_exact: false })
    }

    pub(super) fn win(&mut self, party: Party, size: BoardSize, winning: Winning) -> Answered {
        let settings = &mut self.talk.settings;
        let seats = settings.seats_for(party).map_err(Complaint::SeatOptions)?;
        self.talk.state = State::Ended(Ending::NotWinnable);
        let rules = Rules::new(seats.count(), size, winning.length).map_err(Complaint::Rules)?;
        let game = self.table.vacate();
        game.restart(if winning.is_exact || settings.first_game.is_exact {
            rules.exact()
        } else {
            rules
        });
        game.set_seats(seats);
        game.set_seed(settings.next_seed());
        self.table.announce(Some(Change::Opened));
        self.tell(Event::Opened);
        if party == Party::Solo && self.talk.settings.level.is_none() {
            self.say(Section::Tip(Tip::Easy));
        }
        Ok(())
    }

    pub(super) fn interrupted_game(&mut self) -> Answered {
        self.recall(Purpose::Continue)?;
        self.loaded_game(Change::Continued)?;
        self.talk.has_unsaved_changes = true;
        Ok(())
    }

    /// Opens the game that was loaded into the table. `opening` is what the journal hears.
    pub(super) fn loaded_game(&mut self, opening: Change) -> Answered {
        let game = self.table.game();
        check_room::<S>(game.rules().players(), game.rules().size())?;
        let seats =
            self.talk.settings.first_game.adjust(*game.seats()).map_err(Complaint::SeatOptions)?;
        let is_changed = seats != *game.seats();
        self.table.reseat(seats);
        self.table.announce(Some(opening));
        self.tell(Event::Opened);
        self.talk.has_unsaved_changes = is_changed;
        Ok(())
    }

    pub(super) fn close(&mut self) {
        if self.talk.has_game {
            self.table.announce(Some(Change::Closed));
        }
        (self.talk.has_game, self.talk.has_unsaved_changes) = (false, false);
    }

    /// Loads the newest interrupted game into the table, without opening it.
    fn recall(&mut self, purpose: Purpose) -> Answered {
        let mut read = Ok(());
        let loaded = self.table.recall(|take| read = self.saves.recall(purpose, take));
        self.table.announce(None);
        read.map_err(|cause| self.because(&cause, Complaint::CannotRecall))?;
        loaded.map_err(|error| match error {
            LoadError::Empty => Complaint::NothingToContinue,
            _ => Complaint::CannotContinue(error),
        })
    }
}

fn check_room<S: Storage>(players: PlayerCount, size: BoardSize) -> Answered {
    S::ROOM.map_or(Ok(()), |room| room.check(players, size)).map_err(Complaint::of_move)
}

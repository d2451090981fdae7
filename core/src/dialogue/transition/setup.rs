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
use crate::outcome::MoveError;
use crate::rules::{BoardSize, PlayerCount, Rules};
use crate::save::LoadError;
use crate::table::{Change, Event, Table};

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
        *self.table = Table::new(game);
        self.table.announce(None);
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
        self.check_room(party.seats(), BoardSize::MIN)?;
        self.talk
            .settings
            .seats_for(party)
            .map_err(|cause| self.talk.because(&cause, Complaint::Options))?;
        self.talk.state = State::Size(party);
        self.talk.settings.first_game.size.take().map_or(Ok(()), |size| self.size(party, size))
    }

    pub(super) fn size(&mut self, party: Party, size: BoardSize) -> Answered {
        self.check_room(party.seats(), size)?;
        self.talk.state = State::Win(party, size);
        let Some(length) = self.talk.settings.first_game.win.take() else {
            self.tip_of_window(size);
            return Ok(());
        };
        self.win(party, size, Winning { length, is_exact: false })
    }

    pub(super) fn win(&mut self, party: Party, size: BoardSize, winning: Winning) -> Answered {
        let seats = self
            .talk
            .settings
            .seats_for(party)
            .map_err(|cause| self.talk.because(&cause, Complaint::Options))?;
        self.talk.state = State::Ended(Ending::NotWinnable);
        let rules = Rules::new(seats.count(), size, winning.length)
            .map_err(|cause| self.talk.because(&cause, Complaint::Plain))?;
        let settings = &mut self.talk.settings;
        let is_exact = winning.is_exact || settings.first_game.is_exact;
        self.table.restart(|game| {
            game.restart(if is_exact { rules.exact() } else { rules });
            game.set_seats(seats);
            game.set_seed(settings.next_seed());
        });
        self.begin_series(Change::Opened);
        if party == Party::Solo && self.talk.settings.level.is_none() {
            self.say(Section::Tip(Tip::Easy));
        }
        Ok(())
    }

    pub(super) fn interrupted_game(&mut self) -> Answered {
        if !self.recall(Purpose::Continue)? {
            self.say(Section::Tip(Tip::Damage));
        }
        self.loaded_game(Change::Continued)?;
        self.talk.has_unsaved_changes = true;
        Ok(())
    }

    /// Opens the game that was loaded into the table. `opening` is what the journal hears.
    pub(super) fn loaded_game(&mut self, opening: Change) -> Answered {
        let rules = self.table.game().rules();
        self.check_room(rules.players(), rules.size())?;
        let game = self.table.game();
        let seats = self
            .talk
            .settings
            .first_game
            .adjust(*game.seats())
            .map_err(|cause| self.talk.because(&cause, Complaint::Options))?;
        let is_changed = seats != *game.seats();
        self.table.reseat(seats);
        self.talk.has_unsaved_changes = self.begin_series(opening) || is_changed;
        Ok(())
    }

    pub(super) fn tip_of_window(&mut self, size: BoardSize) {
        if size.get() > LARGEST_WITHOUT_TIP && self.talk.settings.window.is_none() {
            self.say(Section::Tip(Tip::Window));
        }
    }

    /// Returns whether the options have given it names.
    fn begin_series(&mut self, opening: Change) -> bool {
        let names = self.talk.settings.first_game.names;
        if !names.is_empty() {
            self.table.name_all(names);
        }
        self.table.announce(Some(opening));
        self.tell(Event::Opened);
        self.talk.owes_window_tip = true;
        !names.is_empty()
    }

    pub(super) fn close(&mut self) {
        if self.talk.has_game {
            self.table.announce(Some(Change::Closed));
        }
        (self.talk.has_game, self.talk.has_unsaved_changes) = (false, false);
    }

    /// Loads the newest interrupted game into the table, without opening it. Returns whether all of
    /// its changes were there.
    fn recall(&mut self, purpose: Purpose) -> Result<bool, Complaint> {
        let mut read = Ok(());
        let loaded = self.table.recall_some(|take| read = self.saves.recall(purpose, take));
        self.table.announce(None);
        read.map_err(|cause| self.talk.because(&cause, Complaint::CannotContinue))?;
        match loaded {
            Err(LoadError::Empty) => Err(Complaint::NothingToContinue),
            // Going on with less would lose moves that a larger storage could still have.
            Ok(Err(
                error @ LoadError::IllegalMove { cause: MoveError::StorageFull { .. }, .. },
            ))
            | Err(error) => Err(self.talk.because(&error, Complaint::CannotContinue)),
            Ok(changed) => Ok(changed.is_ok()),
        }
    }

    fn check_room(&mut self, players: PlayerCount, size: BoardSize) -> Answered {
        let checked = S::SIZE_LIMIT.map_or(Ok(()), |room| room.check(players, size));
        checked.map_err(|cause| self.talk.because(&cause, Complaint::Plain))
    }
}

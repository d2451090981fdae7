//! How a game starts: from the questions, from a save, or from the journal.

use super::{InputResult, Transition};
use crate::board::Storage;
use crate::dialogue::error::InputError;
use crate::dialogue::options::{Options, PlayerSetup, WinRule};
use crate::dialogue::reply::{Section, Tip};
use crate::dialogue::saves::Saves;
use crate::dialogue::state::{GameStart, State};
use crate::dialogue::status::Ending;
use crate::features::HAS_LEVELS;
use crate::game::Game;
use crate::rules::{BoardSize, PlayerCount, Rules};
use crate::seat::{SeatError, Seats};
use crate::table::{Journal, Purpose, RestoreError, Restored, Table, Unwritten};

/// The widest board that fits 80 columns.
const LARGEST_WITHOUT_TIP: u16 = 19;

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(in crate::dialogue) fn open(&mut self, options: &Options<'_>) -> InputResult {
        let has_rules =
            options.players.is_some() || options.size.is_some() || options.win.is_some();
        let asks_to_resume = options.resume.is_none() && !options.continues && !has_rules;
        self.look_for_interrupted_game(asks_to_resume);
        if asks_to_resume {
            return Ok(());
        }
        self.conversation.state = State::Ended(Ending::ResumeFailed);
        match options.resume {
            Some(name) => self.load(name),
            None if options.continues => self.continue_game(),
            None => self.new_game(),
        }
    }

    pub(in crate::dialogue) fn open_with(&mut self, game: Game<S>) -> InputResult {
        self.look_for_interrupted_game(false);
        self.conversation.state = State::Ended(Ending::ResumeFailed);
        *self.table = Table::new(game);
        self.table.set_unwritten(Unwritten::Nothing);
        self.start_loaded_game(GameStart::default())
    }

    /// Notes whether a new game would overwrite an interrupted one, and may offer that one in a tip.
    fn look_for_interrupted_game(&mut self, offers_it: bool) {
        let holds_one_game = self.saves.journal().holds_one_game();
        if offers_it || holds_one_game {
            let restored = self.restore(Purpose::Describe);
            // A game that is too large for this firmware would be lost too.
            let is_too_large = matches!(restored, Err(RestoreError::Load(_)));
            let has_move = is_too_large || self.table.move_at(0).is_some();
            self.conversation.would_replace_game = holds_one_game && has_move;
            if offers_it && matches!(restored, Ok(Restored::Whole | Restored::UpToDamage)) {
                self.say(Section::Tip(Tip::Continue));
            }
        }
    }

    /// Each step skips its question if the options have answered it. It does so only once, so that
    /// `B` can reach the question.
    pub(super) fn new_game(&mut self) -> InputResult {
        self.close_game(Unwritten::Closed);
        self.ask(State::Players);
        let players = self.conversation.settings.first_game.players.take();
        players.map_or(Ok(()), |players| self.take_players(players))
    }

    pub(super) fn take_players(&mut self, players: PlayerSetup) -> InputResult {
        self.check_room(players.count(), BoardSize::MIN)?;
        self.accept_seats(self.conversation.settings.seats_for(players))?;
        self.ask(State::Size(players));
        let size = self.conversation.settings.first_game.size.take();
        size.map_or(Ok(()), |size| self.take_size(players, size))
    }

    pub(super) fn take_size(&mut self, players: PlayerSetup, size: BoardSize) -> InputResult {
        self.check_room(players.count(), size)?;
        self.ask(State::Win(players, size));
        let Some(length) = self.conversation.settings.first_game.win.take() else {
            self.tip_of_window(size);
            return Ok(());
        };
        self.take_win(players, size, WinRule::at_least(length))
    }

    pub(super) fn take_win(
        &mut self,
        players: PlayerSetup,
        size: BoardSize,
        win: WinRule,
    ) -> InputResult {
        let seats = self.accept_seats(self.conversation.settings.seats_for(players))?;
        let rules = Rules::new(seats.count(), size, win.length);
        #[cfg(feature = "club")]
        let rules = {
            let first = &self.conversation.settings.first_game;
            let (is_renju, is_swap2) = (win.is_renju || first.is_renju, first.is_swap2);
            match rules.and_then(|rules| rules.with_club_rules(is_renju, is_swap2)) {
                // Such a game could be won, so another answer is asked for.
                Err(cause @ crate::RulesError::NotFiveInARow) => return Err(self.error(&cause)),
                rules => rules,
            }
        };
        self.conversation.state = State::Ended(Ending::NotWinnable);
        let rules = rules.map_err(|cause| self.error(&cause))?;
        let settings = &mut self.conversation.settings;
        let is_exact = win.is_exact || settings.first_game.is_exact;
        self.table.restart(|game| {
            game.restart(if is_exact { rules.exact() } else { rules });
            game.set_seats(seats);
            game.set_seed(settings.next_seed());
        });
        let tells_of_easy_level =
            HAS_LEVELS && players == PlayerSetup::AgainstComputer && settings.level.is_none();
        self.start_game(GameStart { tells_of_easy_level, ..GameStart::default() });
        Ok(())
    }

    pub(super) fn continue_game(&mut self) -> InputResult {
        match self.restore(Purpose::Continue) {
            Ok(Restored::Whole) => {}
            Ok(Restored::UpToDamage) => self.say(Section::Tip(Tip::JournalDamaged)),
            Ok(Restored::Nothing) => return Err(InputError::NothingToContinue),
            Err(_) => return Err(InputError::CannotContinue),
        }
        let start =
            GameStart { is_continued: true, has_unsaved_changes: true, ..GameStart::default() };
        self.start_loaded_game(start)
    }

    /// Starts the game that was loaded into the table, with the seats that the options ask for.
    pub(super) fn start_loaded_game(&mut self, mut start: GameStart) -> InputResult {
        let (rules, loaded_seats) = (self.table.game().rules(), *self.table.game().seats());
        self.check_room(rules.players(), rules.size())?;
        let first_game = &self.conversation.settings.first_game;
        let has_new_names = !first_game.names.is_empty();
        let seats = self.accept_seats(first_game.adjust(loaded_seats))?;
        self.table.set_seats(seats);
        start.has_unsaved_changes |= has_new_names || seats != loaded_seats;
        self.start_game(start);
        Ok(())
    }

    fn start_game(&mut self, start: GameStart) {
        if self.conversation.would_replace_game && !start.is_continued {
            self.ask(State::Replace(start));
        } else {
            self.begin_series(start);
        }
    }

    pub(super) fn begin_series(&mut self, start: GameStart) {
        let settings = &self.conversation.settings;
        if !settings.first_game.names.is_empty() {
            self.table.set_names(settings.first_game.names);
        }
        self.table.set_rematch_seed(settings.fixed_seed());
        #[cfg(feature = "clocks")]
        let is_changed = self.set_clocks() && self.table.move_at(0).is_some();
        let unwritten = if start.is_continued { Unwritten::Continued } else { Unwritten::NewGame };
        self.table.set_unwritten(unwritten);

        self.say(Section::GameOpened);
        self.begin_game();
        self.set_own_save(start.own_save);
        self.conversation.has_unsaved_changes = start.has_unsaved_changes;
        #[cfg(feature = "clocks")]
        if is_changed {
            self.conversation.has_unsaved_changes = true;
        }
        (self.conversation.would_replace_game, self.conversation.owes_window_tip) = (false, true);
        if start.tells_of_easy_level {
            self.say(Section::Tip(Tip::Easy));
        }
    }

    pub(super) fn tip_of_window(&mut self, size: BoardSize) {
        if size.get() > LARGEST_WITHOUT_TIP && self.conversation.settings.window.is_none() {
            self.say(Section::Tip(Tip::Window));
        }
    }

    /// Loads the interrupted game into the table, without putting it in play. The cause of an error
    /// is kept as the detail.
    fn restore(&mut self, purpose: Purpose) -> Result<Restored, RestoreError<()>> {
        let restored = self.table.restore(&mut self.saves.journal(), purpose);
        self.table.set_unwritten(Unwritten::Nothing);
        restored.map_err(|error| {
            self.conversation.detail.set(&error);
            match error {
                RestoreError::Journal(_) => RestoreError::Journal(()),
                RestoreError::Load(cause) => RestoreError::Load(cause),
            }
        })
    }

    fn accept_seats(&mut self, seats: Result<Seats, SeatError>) -> Result<Seats, InputError> {
        seats.map_err(|cause| self.conversation.with_detail(&cause, InputError::Options))
    }

    fn check_room(&mut self, players: PlayerCount, size: BoardSize) -> InputResult {
        let checked = S::SIZE_LIMIT.map_or(Ok(()), |limit| limit.check(players, size));
        checked.map_err(|cause| self.error(&cause))
    }
}

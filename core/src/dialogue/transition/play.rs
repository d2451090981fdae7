//! During a game: carries out commands and the computer's work, and says what has happened.

use super::{InputResult, Transition};
use crate::board::Storage;
use crate::coach::{self, Topic};
use crate::dialogue::commands::Request;
use crate::dialogue::error::InputError;
use crate::dialogue::remote::Role;
use crate::dialogue::reply::{Section, Tip, WhichBoard};
use crate::dialogue::saves::Saves;
use crate::dialogue::state::{AfterSave, State, Task};
#[cfg(feature = "club")]
use crate::dialogue::status::Question;
use crate::features::{HAS_LEVELS, HAS_LISTS};
use crate::opponent::{self, Search};
use crate::outcome::{MoveError, Outcome};
use crate::padding::Unpadded;
use crate::rules::Rules;
use crate::seat::{Level, Seat};
use crate::table::{Command, CommandError, Event};

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    /// Does what a command asks for, whether it was typed or came from a key.
    pub(super) fn execute(&mut self, request: Request<'_>) -> InputResult {
        let state = self.conversation.state;
        let is_allowed_here = match request {
            Request::Help | Request::Pick(_) => true,
            Request::View(_) => state.takes_commands() || state.is_setting_up(),
            Request::Delete(_) => state.takes_commands() || matches!(state, State::Resume),
            _ => state.takes_commands(),
        };
        if !is_allowed_here {
            return Err(InputError::WrongQuestion);
        }
        if let Some(feature) = request.missing_feature() {
            return Err(self.missing_feature(feature));
        }
        #[cfg(feature = "remote")]
        self.check_permission(&request)?;

        let (game, role) =
            (self.table.game(), self.conversation.remote().map(|remote| remote.role));
        let position_shown = self.conversation.position_shown;
        match request {
            Request::Table(command) => self.submit(command)?,
            Request::Help => self.help(),
            Request::Hint => self.advise(Topic::Hint, None)?,
            Request::Why(moves) => self.advise(Topic::Why, moves.or(position_shown))?,
            Request::Judge(cell) => {
                self.conversation.cell_to_judge = cell;
                self.advise(Topic::Judge, position_shown)?;
            }
            Request::Review => self.start_coach(Topic::Review, 0),
            Request::Chart => self.start_coach(Topic::Chart, 0),
            Request::Score => self.say(Section::Score),
            Request::Moves => self.say(Section::Moves),
            Request::Code => self.say(Section::Code),
            Request::Show(moves) if moves > game.move_count() => {
                return Err(InputError::NoSuchMove);
            }
            Request::Show(moves) => {
                self.say(Section::EarlierHeading(moves));
                self.say(Section::Board(WhichBoard::After(moves)));
            }
            Request::Board(Some(centre)) if !game.rules().size().contains(centre) => {
                return Err(self.off_board(InputError::CentreOffBoard));
            }
            Request::Board(centre) => {
                self.say(Section::Board(centre.map_or(WhichBoard::Latest, WhichBoard::Around)));
            }
            Request::View(window) => {
                self.conversation.settings.window = window;
                if state.takes_commands() {
                    self.say(Section::Board(WhichBoard::Latest));
                }
            }
            Request::Save(None) => self.ask_filename(AfterSave::PlayOn),
            Request::Save(Some(name)) => self.save_as(name, AfterSave::PlayOn)?,
            Request::Delete(name) => self.ask_to_delete(name)?,
            Request::Pick(index) => self.pick(index)?,
            #[cfg(feature = "remote")]
            Request::New if role.is_some() => self.ask_for_new_game()?,
            Request::New if self.conversation.is_unsaved(self.saves) => {
                self.ask(State::DiscardForNewGame);
            }
            Request::New => self.new_game()?,
            Request::Quit if role == Some(Role::Guest) => self.goodnight(),
            Request::Quit => self.ask_filename(AfterSave::Quit),
            #[cfg(feature = "remote")]
            Request::Network(request) => self.execute_network_request(request)?,
        }
        Ok(())
    }

    /// Does one step of the computer's work. It is the only transition that may take long.
    pub(in crate::dialogue) fn compute(&mut self, search: &mut Search<'_>) -> InputResult {
        // A host plays the computer's moves whichever question is open.
        let mut task = Task::Play;
        if let State::Thinking(current) = self.conversation.state {
            task = current;
            // An error must not leave the shell thinking for ever.
            self.return_to_game();
        }
        match task {
            Task::Play => {
                let level = self.table.computer_to_move();
                self.submit(self.table.think(search).ok_or(InputError::GameOver)?)?;
                // Only now is it known whether the shell has memory for a search.
                if let Some(level) = level.filter(|_| !search.has_engine()) {
                    self.tip_of_no_search(level);
                }
            }
            Task::StopReview => self.say(Section::Note("The review was stopped.")),
            Task::Coach(Topic::Hint, _) if !search.has_engine() => {
                let cell = opponent::choose(self.table.game(), Level::Normal, search);
                self.say(Section::Hint(cell.ok_or(InputError::GameOver)?));
            }
            Task::Coach(..) if !search.has_engine() => return Err(InputError::NoSearch),
            // One position at a time, so that a shell can show progress and stop it.
            Task::Coach(topic, moves) => {
                let (game, report) = (self.table.game_to_study(), &mut self.conversation.report);
                let cell = self.conversation.cell_to_judge;
                if let Some(next) = coach::step(game, (topic, cell), moves, report, search) {
                    self.start_coach(topic, next);
                }
                self.say(Section::Report);
            }
        }
        Ok(())
    }

    /// Asks the coach about the latest position, or the one after so many moves.
    fn advise(&mut self, topic: Topic, after_moves: Option<usize>) -> InputResult {
        let played = self.table.game().move_count();
        match after_moves {
            None if self.table.is_over() => return Err(InputError::GameOver),
            Some(moves) if moves > played => return Err(InputError::NoSuchMove),
            Some(moves) if moves == played && self.table.game().is_over() => {
                return Err(InputError::GameOver);
            }
            _ => self.start_coach(topic, after_moves.unwrap_or(played)),
        }
        Ok(())
    }

    fn start_coach(&mut self, topic: Topic, moves: usize) {
        self.conversation.state = State::Thinking(Task::Coach(topic, moves));
    }

    fn help(&mut self) {
        if let Some(question) = self.conversation.state.status().question() {
            #[cfg(feature = "club")]
            let question =
                if question == Question::Move { Question::for_turn(self.table) } else { question };
            self.say(Section::Help(question));
        }
        if HAS_LISTS && matches!(self.conversation.state, State::Load | State::Save(_)) {
            self.list_saves();
        }
    }

    /// Passes `command` to the table, which may be on a host.
    fn submit(&mut self, command: Command) -> InputResult {
        #[cfg(feature = "remote")]
        if self.conversation.is_remote() {
            return self.send_command(command);
        }
        // Setting a seat to what it is already must not count as an unsaved change.
        if matches!(command, Command::Seat(player, seat) if self.table.game().seat(player) == Some(seat))
        {
            self.show_rules();
            return Ok(());
        }
        let event = self.table.submit(command).map_err(|error| self.explain(error, command))?;
        self.announce(event);
        if matches!(command, Command::UndoTo(asked) if asked > self.table.game().move_count()) {
            self.say(Section::Tip(Tip::FurtherBack));
        }
        Ok(())
    }

    /// The table's `error`, with what the players need to put it right.
    pub(super) fn explain(&mut self, error: CommandError, command: Command) -> InputError {
        match (error, command) {
            (CommandError::Move(MoveError::OffBoard), _) => self.off_board(InputError::OffBoard),
            (CommandError::Move(MoveError::Taken(owner)), Command::Play(cell)) => {
                let cause = format_args!("{} is taken by {}", Unpadded(cell), Unpadded(owner));
                self.conversation.with_detail(&cause, InputError::Taken)
            }
            #[cfg(feature = "club")]
            (CommandError::Move(MoveError::Forbidden(foul)), Command::Play(cell)) => {
                let cause = format_args!("{} makes {foul}", Unpadded(cell));
                self.conversation.with_detail(&cause, InputError::Forbidden)
            }
            (CommandError::Move(MoveError::StorageFull { .. }), _) => InputError::StorageFull,
            (CommandError::Move(MoveError::GameOver), _) => InputError::GameOver,
            (CommandError::GameNotOver, _) => InputError::GameNotOver,
            (CommandError::NoSuchMove, _) => InputError::NoSuchMove,
            _ => self.error(&error),
        }
    }

    fn off_board(&mut self, error: InputError) -> InputError {
        self.conversation.with_detail(&Unpadded(self.table.game().rules().size().get()), error)
    }

    /// Says what has happened at the table, and goes on to whoever plays next.
    pub(super) fn announce(&mut self, event: Event) {
        self.say(Section::Event(event));
        self.conversation.has_unsaved_changes = true;
        match event {
            Event::Rematched { .. } => return self.begin_game(),
            Event::Seated(..) | Event::LevelSet(_) | Event::Named(_) => return self.show_rules(),
            Event::Played { from, .. } | Event::Redone { from, .. } => {
                if let Event::Played { .. } = event {
                    self.say(Section::Plays(from));
                }
                self.say(Section::Board(WhichBoard::Latest));
                if self.table.has_died_since(from) && !self.table.is_over() {
                    self.say(Section::Tip(Tip::Dead));
                }
            }
            #[cfg(feature = "club")]
            Event::Chose(..) => self.announce_opening(event),
            #[cfg(feature = "club")]
            Event::TakenBack { .. } if self.table.is_in_opening() => self.announce_opening(event),
            Event::TakenBack { .. } => self.say(Section::Board(WhichBoard::Latest)),
            Event::Resigned(_) | Event::Tied => {}
            #[cfg(feature = "clocks")]
            Event::OutOfTime(_) if self.table.is_over() => {}
            #[cfg(feature = "clocks")]
            Event::OutOfTime(player) => self.play_on_after_time_out(player),
        }
        self.show_outcome();
        self.tip_of_next_level();
        self.next_turn();
    }

    /// Puts the table's game in play, as one that has no save and no unsaved changes.
    pub(super) fn begin_game(&mut self) {
        let conversation = &mut *self.conversation;
        (conversation.has_game, conversation.has_unsaved_changes) = (true, false);
        conversation.own_checksum = None;
        conversation.recent_results = [conversation.recent_results[1], 0];
        conversation.settings.begin_game();
        self.show_rules_and_board();
    }

    pub(super) fn show_rules_and_board(&mut self) {
        self.say(Section::Rules);
        self.say(Section::Board(WhichBoard::Latest));
        self.show_outcome();
        if self.table.is_over() && !self.table.game().is_over() {
            self.say(Section::Tip(Tip::Agreed));
        }
        #[cfg(feature = "club")]
        self.tip_of_opening();
        self.next_turn();
        self.tip_of_rules_without_search();
    }

    /// Shows the game, if there is one, and leaves the question as it is.
    pub(in crate::dialogue) fn show_game_again(&mut self) {
        if self.conversation.has_game {
            self.say(Section::Rules);
            self.say(Section::Board(WhichBoard::Latest));
            if self.table.is_over() {
                self.say(Section::Outcome);
            }
        }
    }

    pub(super) fn show_rules(&mut self) {
        self.say(Section::Rules);
        self.next_turn();
        self.tip_of_rules_without_search();
    }

    fn show_outcome(&mut self) {
        if self.table.is_over() {
            self.say(Section::Outcome);
            if !self.table.is_rematch() {
                self.say(Section::Tip(Tip::Swap));
            }
        }
    }

    fn next_turn(&mut self) {
        self.return_to_game();
        if self.table.computer_to_move().is_none() || self.conversation.is_remote() {
            return;
        }
        if self.table.game().is_at_capacity() {
            self.say(Section::Error(InputError::StorageFull));
        } else {
            self.conversation.state = State::Thinking(Task::Play);
        }
    }

    fn tip_of_rules_without_search(&mut self) {
        let game = self.table.game();
        let level = game.seats().levels().find(|&level| can_fall_back(level));
        if let Some(level) = level.filter(|_| !HAS_LEVELS || !opponent::hard_searches(game.rules()))
        {
            self.tip_of_no_search(level);
        }
    }

    /// The classic game is played perfectly without a search, and so gets no tip.
    fn tip_of_no_search(&mut self, level: Level) {
        if can_fall_back(level)
            && (!HAS_LEVELS || self.table.game().rules() != Rules::CLASSIC)
            && self.conversation.settings.take_no_search_tip()
        {
            self.say(Section::Tip(Tip::NoSearch(level)));
        }
    }

    /// When a lone person has won or lost two games running, suggests the next level up or down.
    fn tip_of_next_level(&mut self) {
        let (mut people, mut has_won, mut computer) = (0, false, None);
        let outcome = self.table.outcome();
        for (player, seat) in self.table.game().seats().iter() {
            match seat {
                Seat::Person => {
                    people += 1;
                    has_won |= outcome == Some(Outcome::Win(player));
                }
                Seat::Computer(level) => computer = computer.or(Some(level)),
            }
        }
        let result = match outcome {
            Some(Outcome::Win(_)) if people == 1 && has_won => 1,
            Some(Outcome::Win(_)) if people == 1 => -1,
            _ => 0,
        };
        self.conversation.recent_results[1] = result;
        if HAS_LEVELS
            && result != 0
            && result == self.conversation.recent_results[0]
            && let Some(level) = computer.filter(|level| !level.is_auto())
            && let Some(next) = Level::numbered(level.number().wrapping_add_signed(result).into())
        {
            self.say(Section::Tip(Tip::NextLevel(next)));
        }
    }
}

/// Whether `level` may have to play as a lower one: for want of a search, or of the feature `levels`.
fn can_fall_back(level: Level) -> bool {
    if HAS_LEVELS { level.searches() } else { level != Level::Easy }
}

//! *move* and *again*: passes commands to the table, and says what it answers.

use super::{Answered, Transition};
use crate::board::Storage;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::reply::{Section, Shot, Tip};
use crate::dialogue::request::Request;
use crate::dialogue::saves::Saves;
use crate::dialogue::state::{AfterSave, State, Task};
use crate::dialogue::status::Status;
use crate::opponent::{self, Search};
use crate::outcome::MoveError;
use crate::rules::Rules;
use crate::seat::{Level, Seat};
use crate::table::{Change, Command, Event, Refusal};

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(super) fn obey(&mut self, request: Request<'_>) -> Answered {
        let (game, state) = (self.table.game(), self.talk.state);
        let is_about_game = matches!(state, State::Move | State::Again);
        match request {
            Request::Help => self.help(),
            Request::View(window) if is_about_game || state.is_setting_up() => {
                self.talk.settings.window = window;
                if is_about_game {
                    self.say(Section::Board(Shot::Latest));
                }
            }
            Request::Delete(name) if is_about_game || matches!(state, State::Resume) => {
                self.ask_to_delete(name)?;
            }
            Request::View(_) | Request::Delete(_) => return Err(Complaint::Misplaced),
            _ if !is_about_game => return Err(Complaint::Misplaced),
            Request::Table(command) => self.command(command)?,
            Request::Save(None) => self.ask_filename(AfterSave::PlayOn),
            Request::Save(Some(name)) => self.save_as(name, AfterSave::PlayOn)?,
            Request::New if self.talk.has_unsaved_changes => {
                self.talk.state = State::DiscardForNewGame;
            }
            Request::New => self.new_game()?,
            Request::Hint | Request::Why if self.table.is_over() => {
                return Err(Complaint::GAME_OVER);
            }
            Request::Hint => {
                let cell = opponent::choose(game, Level::Normal, &mut Search::none());
                self.say(Section::Hint(cell.ok_or(Complaint::GAME_OVER)?));
            }
            Request::Why => self.talk.state = State::Thinking(Task::Explain),
            Request::Review => {
                self.talk.state = State::Thinking(Task::Review { done: 0, has_found: false });
            }
            Request::Code => self.say(Section::Code),
            Request::Score => self.say(Section::Score),
            Request::Moves => self.say(Section::Moves),
            Request::Show(moves) if moves > game.move_count() => {
                return Err(Complaint::NoSuchMove { moves: game.move_count() });
            }
            Request::Show(moves) => {
                self.say(Section::Earlier(moves));
                self.say(Section::Board(Shot::After(moves)));
            }
            Request::Board(Some(centre)) if !game.rules().size().contains(centre) => {
                return Err(Complaint::CentreOffBoard(game.rules().size()));
            }
            Request::Board(centre) => {
                self.say(Section::Board(centre.map_or(Shot::Latest, Shot::Around)))
            }
        }
        Ok(())
    }

    pub(super) fn command(&mut self, command: Command) -> Answered {
        let changed = self.table.decide(command).and_then(|mut change| match &mut change {
            // That is no unsaved change.
            Change::Seated(player, seat) if self.table.game().seat(*player) == Some(*seat) => {
                Ok(None)
            }
            Change::Rematched { seed, .. } if self.table.is_over() => {
                *seed = self.talk.settings.next_seed();
                self.table.apply(change).map(Some)
            }
            _ => self.table.apply(change).map(Some),
        });
        let game = self.table.game();
        match (changed, command) {
            (Ok(Some(event)), _) => self.tell(event),
            (Ok(None), _) => self.state_rules_and_go_on(false),
            (Err(Refusal::Move(MoveError::OffBoard)), _) => {
                return Err(Complaint::OffBoard(game.rules().size()));
            }
            (Err(Refusal::Move(MoveError::Taken(owner))), Command::Play(cell)) => {
                return Err(Complaint::Taken(cell, owner));
            }
            (Err(Refusal::NoSuchMove), _) => {
                return Err(Complaint::NoSuchMove { moves: game.move_count() });
            }
            (Err(refusal), _) => return Err(Complaint::Refused(refusal)),
        }
        Ok(())
    }

    /// Says what has happened at the table, and goes on to whoever plays next.
    pub(super) fn tell(&mut self, event: Event) {
        self.say(Section::Event(event));
        self.talk.has_unsaved_changes = event != Event::Opened;
        match event {
            Event::Opened => {
                (self.talk.has_game, self.talk.own_blob) = (true, None);
                self.talk.settings.begin_game();
                return self.state_rules_and_go_on(true);
            }
            Event::Seated(_) => return self.state_rules_and_go_on(false),
            Event::Played { from, .. } => self.say(Section::Plays(from)),
            Event::Redone { .. } | Event::TakenBack { .. } => {}
        }
        self.show_board();
        self.go_on();
    }

    /// The classic game needs no search to be played perfectly, and so gets no tip.
    pub(super) fn tip_of_hard(&mut self) {
        if self.table.game().rules() != Rules::CLASSIC && self.talk.settings.may_tell_of_hard() {
            self.say(Section::Tip(Tip::Hard));
        }
    }

    fn state_rules_and_go_on(&mut self, shows_board: bool) {
        self.say(Section::Rules);
        if shows_board {
            self.show_board();
        }
        self.go_on();
        let game = self.table.game();
        let has_hard = game.seats().iter().any(|(_, seat)| seat == Seat::Computer(Level::Hard));
        if has_hard && !opponent::hard_searches(game.rules()) {
            self.tip_of_hard();
        }
    }

    fn show_board(&mut self) {
        self.say(Section::Board(Shot::Latest));
        if self.table.is_over() {
            self.say(Section::Outcome);
        }
    }

    fn go_on(&mut self) {
        self.go_back();
        match self.table.computer_to_move() {
            Some(_) if self.table.game().is_at_capacity() => {
                let full = MoveError::StorageFull { capacity: S::CAPACITY };
                self.say(Section::Error(Complaint::of_move(full)));
            }
            Some(_) => self.talk.state = State::Thinking(Task::Play),
            None => {}
        }
    }

    fn help(&mut self) {
        if let Status::Asking(question) = self.talk.state.status() {
            self.say(Section::Help(question));
        }
        if matches!(self.talk.state, State::Load | State::Save(_)) {
            self.say(Section::Saves);
        }
    }
}

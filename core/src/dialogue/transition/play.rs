//! *move* and *again*: passes commands to the table, and says what it answers.

use super::{Answered, Transition};
use crate::bare::Bare;
use crate::board::Storage;
use crate::coach::Topic;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::reply::{Section, Shot, Tip};
use crate::dialogue::request::Request;
use crate::dialogue::saves::Saves;
use crate::dialogue::state::{AfterSave, State, Task};
use crate::dialogue::status::Status;
use crate::opponent::{self, Search};
use crate::outcome::{MoveError, Outcome};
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
            Request::Pick(index) => self.pick(index)?,
            Request::View(_) | Request::Delete(_) => return Err(Complaint::Misplaced),
            _ if !is_about_game => return Err(Complaint::Misplaced),
            Request::Table(command) => self.command(command)?,
            Request::Save(None) => self.ask_filename(AfterSave::PlayOn),
            Request::Save(Some(name)) => self.save_as(name, AfterSave::PlayOn)?,
            Request::New if self.talk.is_unsaved(self.saves) => {
                self.talk.state = State::DiscardForNewGame;
            }
            Request::New => self.new_game()?,
            Request::Hint | Request::Why if self.table.is_over() => {
                return Err(Complaint::GameOver);
            }
            Request::Hint => {
                let cell = opponent::choose(game, Level::Normal, &mut Search::none());
                self.say(Section::Hint(cell.ok_or(Complaint::GameOver)?));
            }
            Request::Show(moves) | Request::WhyAfter(moves) if moves > game.move_count() => {
                return Err(Complaint::NoSuchMove);
            }
            Request::WhyAfter(moves) if moves == game.move_count() && game.is_over() => {
                return Err(Complaint::GameOver);
            }
            Request::Why => self.begin_lesson(Topic::Why, game.move_count()),
            Request::WhyAfter(moves) => self.begin_lesson(Topic::Why, moves),
            Request::Review => self.begin_lesson(Topic::Review, 0),
            Request::Chart => self.begin_lesson(Topic::Chart, 0),
            Request::Code => self.say(Section::Code),
            Request::Score => self.say(Section::Score),
            Request::Moves => self.say(Section::Moves),
            Request::Show(moves) => {
                self.say(Section::Earlier(moves));
                self.say(Section::Board(Shot::After(moves)));
            }
            Request::Board(Some(centre)) if !game.rules().size().contains(centre) => {
                return Err(self
                    .talk
                    .because(&Bare(game.rules().size().get()), Complaint::CentreOffBoard));
            }
            Request::Board(centre) => {
                self.say(Section::Board(centre.map_or(Shot::Latest, Shot::Around)))
            }
        }
        Ok(())
    }

    fn begin_lesson(&mut self, subject: Topic, moves: usize) {
        self.talk.state = State::Thinking(Task::Teach(subject, moves));
    }

    pub(super) fn command(&mut self, command: Command) -> Answered {
        let mut change = self.table.decide(command).map_err(|it| self.complaint(it, command))?;
        // Setting what is set already is no unsaved change.
        let is_idle = match &mut change {
            Change::Seated(player, seat) => self.table.game().seat(*player) == Some(*seat),
            Change::Rematched { seed, .. } if self.table.is_over() => {
                *seed = self.talk.settings.rematch_seed();
                false
            }
            _ => false,
        };
        if is_idle {
            self.state_rules_and_go_on(false);
            return Ok(());
        }
        let event = self.table.apply(change).map_err(|it| self.complaint(it, command))?;
        self.tell(event);
        if matches!(command, Command::UndoTo(asked) if asked > self.table.game().move_count()) {
            self.say(Section::Tip(Tip::FurtherBack));
        }
        Ok(())
    }

    /// Says what has happened at the table, and goes on to whoever plays next.
    pub(super) fn tell(&mut self, event: Event) {
        self.say(Section::Event(event));
        self.talk.has_unsaved_changes = !matches!(event, Event::Opened);
        match event {
            Event::Opened => {
                (self.talk.has_game, self.talk.own_blob) = (true, None);
                self.talk.settings.begin_game();
                self.talk.run = [self.talk.run[1], 0];
                return self.state_rules_and_go_on(true);
            }
            Event::Seated(_) | Event::Named(_) => return self.state_rules_and_go_on(false),
            Event::Played { from, .. } | Event::Redone { from, .. } => {
                if let Event::Played { .. } = event {
                    self.say(Section::Plays(from));
                }
                self.say(Section::Board(Shot::Latest));
                if self.table.has_died_since(from) && !self.table.is_over() {
                    self.say(Section::Tip(Tip::Dead));
                }
            }
            Event::TakenBack { .. } => self.say(Section::Board(Shot::Latest)),
            Event::Resigned(_) | Event::Tied => {}
        }
        self.tell_outcome();
        self.tip_of_next_level();
        self.go_on();
    }

    /// The classic game needs no search to be played perfectly, and so gets no tip.
    pub(super) fn tip_of_no_search(&mut self, level: Level) {
        if level.searches()
            && self.table.game().rules() != Rules::CLASSIC
            && self.talk.settings.may_tell_of_no_search()
        {
            self.say(Section::Tip(Tip::NoSearch(level)));
        }
    }

    fn tip_of_next_level(&mut self) {
        let (mut people, mut result, mut computer) = (0, -1, None);
        let outcome = self.table.outcome();
        for (player, seat) in self.table.game().seats().iter() {
            match seat {
                Seat::Person if outcome == Some(Outcome::Win(player)) => {
                    (people, result) = (people + 1, 1)
                }
                Seat::Person => people += 1,
                Seat::Computer(level) => computer = computer.or(Some((player, level))),
            }
        }
        let result =
            if people == 1 && matches!(outcome, Some(Outcome::Win(_))) { result } else { 0 };
        self.talk.run[1] = result;
        if let Some((player, level)) =
            computer.filter(|_| result != 0 && result == self.talk.run[0])
            && let Some(next) = Level::numbered(level.number().wrapping_add_signed(result).into())
        {
            self.say(Section::Tip(Tip::NextLevel(player, next)));
        }
    }

    pub(super) fn state_rules_and_go_on(&mut self, shows_board: bool) {
        self.say(Section::Rules);
        if shows_board {
            self.say(Section::Board(Shot::Latest));
            self.tell_outcome();
            if self.table.is_over() && !self.table.game().is_over() {
                self.say(Section::Tip(Tip::Agreed));
            }
        }
        self.go_on();
        let game = self.table.game();
        let searcher = game.seats().levels().find(|level| level.searches());
        if let Some(level) = searcher.filter(|_| !opponent::hard_searches(game.rules())) {
            self.tip_of_no_search(level);
        }
    }

    fn tell_outcome(&mut self) {
        if self.table.is_over() {
            self.say(Section::Outcome);
            if !self.table.is_rematch() {
                self.say(Section::Tip(Tip::Swap));
            }
        }
    }

    /// `refusal`, with what the players need to put it right.
    fn complaint(&mut self, refusal: Refusal, command: Command) -> Complaint {
        match (refusal, command) {
            (Refusal::Move(MoveError::OffBoard), _) => self
                .talk
                .because(&Bare(self.table.game().rules().size().get()), Complaint::OffBoard),
            (Refusal::Move(MoveError::Taken(owner)), Command::Play(cell)) => self.talk.because(
                &format_args!("{} is taken by {}", Bare(cell), Bare(owner)),
                Complaint::Taken,
            ),
            (Refusal::Move(MoveError::StorageFull { .. }), _) => Complaint::StorageFull,
            (Refusal::Move(MoveError::GameOver), _) => Complaint::GameOver,
            (Refusal::GameNotOver, _) => Complaint::GameNotOver,
            (Refusal::NoSuchMove, _) => Complaint::NoSuchMove,
            _ => self.talk.because(&refusal, Complaint::Plain),
        }
    }

    fn go_on(&mut self) {
        self.go_back();
        match self.table.computer_to_move() {
            Some(_) if self.table.game().is_at_capacity() => {
                self.say(Section::Error(Complaint::StorageFull));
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
            self.list_saves();
        }
    }
}

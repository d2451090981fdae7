//! From an input to the next state and a reply. This file does what holds at every question, and
//! passes the rest on.

#[cfg(feature = "auto-level")]
mod auto_level;
#[cfg(feature = "clocks")]
mod clocks;
mod files;
#[cfg(feature = "remote")]
mod new_rules;
#[cfg(feature = "club")]
mod opening;
mod paste;
mod play;
#[cfg(feature = "remote")]
mod remote;
mod setup;

use core::fmt::Display;
use core::mem;

use super::commands::{self, Request, Row, Scope};
use super::error::InputError;
use super::event::Input;
use super::parse::{self, Keyword};
use super::parse_error::{BadInput, ParseError, Problem, Remedy};
use super::reply::{Section, Tip};
use super::saves::Saves;
use super::state::{Conversation, State};
use super::status::{Ending, Status};
use crate::board::Storage;
use crate::cell::Cell;
use crate::features::{HAS_CODES, HAS_LISTS};
use crate::padding::Unpadded;
use crate::table::{Command, Table, Unwritten};

/// All that one step of the dialogue works with.
pub(super) struct Transition<'a, S, V, const N: usize> {
    pub(super) table: &'a mut Table<S>,
    pub(super) conversation: &'a mut Conversation<N>,
    pub(super) saves: &'a mut V,
    /// Whether the reply ends without the question, since no new answer is expected.
    pub(super) skips_question: bool,
}

/// After an error, the same question is asked again.
pub(super) type InputResult = Result<(), InputError>;

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(super) fn take_input(&mut self, input: Input<'_>) -> InputResult {
        let line = match input {
            Input::Line(bytes) => {
                str::from_utf8(bytes).map(parse::trim).or(Err(InputError::NotText))
            }
            Input::NotText => Err(InputError::NotText),
            Input::TooLong { limit } => {
                Err(self.conversation.with_detail(&Unpadded(limit), InputError::TooLong))
            }
            _ => return self.take_other_input(input),
        };
        match line {
            _ if HAS_CODES => self.take_pasted(line.ok()).unwrap_or_else(|| self.answer(line?)),
            Ok(text) if text.starts_with("-----") => Err(self.missing_feature("codes")),
            _ => self.answer(line?),
        }
    }

    /// Shows any error, writes the journal, and ends the reply with the next question.
    pub(super) fn finish(&mut self, result: InputResult) {
        if let Err(error) = result {
            self.say(Section::Error(error));
        }
        // In a network game the host's program keeps the real table.
        if !self.conversation.is_remote() {
            #[cfg(feature = "auto-level")]
            self.set_auto_strengths();
            self.update_journal();
        }
        match self.conversation.status(self.table) {
            Status::Ended(Ending::Goodnight) => self.say(Section::Text("Goodnight!")),
            _ if self.skips_question => {}
            Status::Asking(question) => {
                if matches!(self.conversation.state, State::Move) {
                    if mem::take(&mut self.conversation.owes_window_tip) {
                        self.tip_of_window(self.table.game().rules().size());
                    }
                    #[cfg(feature = "clocks")]
                    self.say(Section::TimeLeft);
                    self.say(Section::Turn);
                }
                self.say(Section::Question(question));
            }
            #[cfg(feature = "remote")]
            status => self.say_what_is_awaited(status),
            #[cfg(not(feature = "remote"))]
            _ => {}
        }
    }

    /// The players are told of the first failure only.
    fn update_journal(&mut self) {
        let written = self.table.update_journal(&mut self.saves.journal());
        if let Err(cause) = written
            && !mem::replace(&mut self.conversation.has_journal_failed, true)
        {
            self.conversation.detail.set(&cause);
            let _ = self.conversation.reply.push(Section::Tip(Tip::JournalFailed));
        }
    }

    /// Adds `section` to the reply.
    #[inline(never)] // It has many callers.
    fn say(&mut self, section: Section) {
        let added = self.conversation.reply.push(section);
        debug_assert!(added.is_ok(), "a reply has room for all that one transition says");
    }

    /// An error whose whole message is `cause`.
    fn error(&mut self, cause: &dyn Display) -> InputError {
        self.conversation.with_detail(cause, InputError::Other)
    }

    fn missing_feature(&mut self, name: &str) -> InputError {
        self.conversation.with_detail(&Unpadded(name), InputError::MissingFeature)
    }

    /// Input that is not a line. It ends any paste.
    fn take_other_input(&mut self, input: Input<'_>) -> InputResult {
        let ends_paste = HAS_CODES && self.abandon_paste();
        match (input, self.conversation.state) {
            (Input::Lost, _) => {
                self.skips_question = true;
                return Err(InputError::InputLost);
            }
            (Input::End, State::Again) => self.goodnight(),
            (Input::End, _) => {
                // This notices a save that has gone, so that the shell can rescue the game.
                self.conversation.is_unsaved(self.saves);
                self.conversation.state = State::Ended(Ending::InputEnded);
            }
            (Input::Request(request), _) if !ends_paste => self.execute(request)?,
            _ => {}
        }
        if ends_paste { Err(InputError::AbandonedPaste) } else { Ok(()) }
    }

    /// A trimmed line that is not part of a pasted code.
    fn answer(&mut self, text: &str) -> InputResult {
        let (state, keyword) = (self.conversation.state, Keyword::parse(text));
        let is_remote = self.conversation.is_remote();
        let row = Row::find(text, is_remote);
        let needs_no_game = row.is_some_and(|row| row.scope == Scope::GameAndSetup);
        match (state, keyword) {
            _ if text.is_empty() => {}
            (_, Some(Keyword::Help)) => self.execute(Request::Help)?,
            #[cfg(feature = "remote")]
            _ if is_remote && state.is_setting_up() => self.take_new_rule(text)?,
            #[cfg(feature = "remote")]
            (State::Move | State::Again, Some(Keyword::No)) if self.has_request_to_answer() => {
                self.execute_network_request(super::NetworkRequest::Decline)?;
            }
            #[cfg(feature = "club")]
            (State::Move, _) if let Some(choice) = self.choice_in(text) => {
                self.execute(Request::Table(Command::Choose(choice)))?;
            }
            (State::Move, Some(Keyword::Quit)) => self.execute(Request::Quit)?,
            (State::Again, Some(Keyword::Yes)) if is_remote => {
                self.execute(Request::Table(Command::Rematch))?;
            }
            (State::Again, Some(Keyword::Yes)) => self.new_game()?,
            (State::Save(after), _) => self.take_filename(text, after)?,
            (
                State::Overwrite(_)
                | State::DiscardToQuit(_)
                | State::DiscardForNewGame
                | State::Delete
                | State::Replace(_),
                _,
            ) => {
                let is_yes = self.accept(is_yes(text))?;
                self.confirm(is_yes)?;
            }
            (_, Some(Keyword::Quit)) | (State::Again, Some(Keyword::No)) => self.goodnight(),
            (State::Load | State::Players, Some(Keyword::Back)) => self.ask(State::Resume),
            (State::Size(_), Some(Keyword::Back)) => self.ask(State::Players),
            (State::Win(players, _), Some(Keyword::Back)) => self.ask(State::Size(players)),
            (State::Load, _) => self.load(parse::unquote(text))?,
            _ if self.conversation.has_game || needs_no_game => {
                let request = self.parse_request(text, row)?;
                self.execute(request)?;
            }
            (State::Players, _) => {
                let players = self.accept(parse::value(text))?;
                self.take_players(players)?;
            }
            (State::Size(players), _) => {
                let size = self.accept(parse::value(text))?;
                self.take_size(players, size)?;
            }
            (State::Win(players, size), _) => {
                let win = self.accept(parse::value(text))?;
                self.take_win(players, size, win)?;
            }
            (_, Some(Keyword::Continue)) => self.continue_game()?,
            _ if self.accept(is_yes(text))? => self.ask(State::Load),
            _ => self.new_game()?,
        }
        Ok(())
    }

    /// A move such as `h8` is not taken, but its error gives the row and column to type.
    #[inline(never)] // So that its temporaries are off the stack while the request is carried out.
    fn parse_request<'t>(
        &mut self,
        text: &'t str,
        row: Option<&Row>,
    ) -> Result<Request<'t>, InputError> {
        self.accept(commands::parse(text, row)).map_err(|error| {
            Cell::from_gomoku(text, self.table.game().rules().size()).map_or(error, |cell| {
                self.conversation.with_detail(&Unpadded(cell), InputError::GomokuNotation)
            })
        })
    }

    /// An answer to one of the questions that take only yes or no.
    fn confirm(&mut self, is_yes: bool) -> InputResult {
        match (self.conversation.state, is_yes) {
            (State::Overwrite(after), true) => {
                self.ask(State::Save(after));
                self.write(after)?;
            }
            (State::DiscardToQuit(_), true) => {
                self.close_game(Unwritten::Discarded);
                self.goodnight();
            }
            (State::DiscardForNewGame, true) => {
                self.close_game(Unwritten::Discarded);
                self.new_game()?;
            }
            (State::Delete, true) if HAS_LISTS => self.delete()?,
            (State::Replace(start), true) => self.begin_series(start),
            (State::Overwrite(after) | State::DiscardToQuit(after), false) => {
                self.ask(State::Save(after));
            }
            _ => self.return_to_game(),
        }
        Ok(())
    }

    fn ask(&mut self, state: State) {
        self.conversation.state = state;
    }

    /// Asks for a move, or whether to play again. With no game, it asks the first question.
    fn return_to_game(&mut self) {
        self.ask(match self.conversation.has_game {
            false => State::Resume,
            true if self.table.is_over() => State::Again,
            true => State::Move,
        });
    }

    fn goodnight(&mut self) {
        self.close_game(Unwritten::Closed);
        self.conversation.state = State::Ended(Ending::Goodnight);
    }

    /// Ends the game in play, if there is one. `how` is `Closed` or `Discarded`.
    fn close_game(&mut self, how: Unwritten) {
        if mem::take(&mut self.conversation.has_game) {
            self.table.set_unwritten(how);
            #[cfg(feature = "remote")]
            if self.conversation.is_remote() {
                self.leave(how == Unwritten::Discarded);
            }
        }
        self.conversation.has_unsaved_changes = false;
    }

    /// The parsed value, or an error that quotes the text.
    fn accept<T>(&mut self, parsed: Result<T, BadInput<'_>>) -> Result<T, InputError> {
        parsed.map_err(|BadInput(text, error)| {
            self.conversation.detail.set_excerpt(text);
            InputError::Parse(error)
        })
    }
}

/// Where `Q` has not already ended the dialogue, it counts as no.
fn is_yes(text: &str) -> Result<bool, BadInput<'_>> {
    match Keyword::parse(text) {
        Some(Keyword::Yes) => Ok(true),
        Some(Keyword::No | Keyword::Quit) => Ok(false),
        _ => Err(BadInput(text, ParseError(Problem::NotYesOrNo, Remedy::YesOrNo))),
    }
}

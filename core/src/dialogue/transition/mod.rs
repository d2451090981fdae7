//! From an answer to the next state and a reply. This file does what holds at every question, and
//! passes the rest on.

mod files;
mod paste;
mod play;
mod remote;
mod setup;
mod think;

pub(super) use paste::Paste;

use core::mem;

use super::complaint::Complaint;
use super::conversation::Conversation;
use super::input::Input;
use super::parse::{self, Keyword};
use super::parse_error::{ParseError, Problem, Remedy};
use super::reply::{Section, Tip};
use super::request::{self, Request, Unusable};
use super::saves::Saves;
use super::state::{AfterSave, State};
use super::status::{Ending, Status};
use crate::bare::Bare;
use crate::board::Storage;
use crate::table::{Command, Table};

pub(super) struct Transition<'a, S, V, const N: usize> {
    pub(super) table: &'a mut Table<S>,
    pub(super) talk: &'a mut Conversation<N>,
    pub(super) saves: &'a mut V,
    /// The question is not asked again, since no answer to it is expected yet.
    pub(super) is_quiet: bool,
}

/// What was wrong with an answer, if anything. The same question is then asked again.
pub(super) type Answered = Result<(), Complaint>;

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(super) fn receive(&mut self, input: Input<'_>) -> Answered {
        let line = match input {
            Input::Line(bytes) => {
                str::from_utf8(bytes).map(parse::trim).or(Err(Complaint::NotText))
            }
            Input::NotText => Err(Complaint::NotText),
            Input::TooLong { limit } => Err(self.talk.because(&Bare(limit), Complaint::TooLong)),
            _ => return self.receive_other(input),
        };
        self.take_pasted(line.ok()).unwrap_or_else(|| self.answer(line?))
    }

    /// Tells the journal what has changed, and the players if that fails for the first time.
    pub(super) fn record(&mut self) {
        if let Err(cause) = self.table.record(|changes, blob| self.saves.record(changes, blob))
            && !self.talk.has_journal_failed
        {
            self.talk.has_journal_failed = true;
            self.talk.detail.set(&cause);
            self.say(Section::Tip(Tip::Journal));
        }
    }

    /// Ends the reply with the question, if there is one.
    pub(super) fn ask(&mut self) {
        match self.talk.state.status() {
            Status::Asking(question) if !self.is_quiet => {
                if matches!(self.talk.state, State::Move) {
                    if mem::take(&mut self.talk.owes_window_tip) {
                        self.tip_of_window(self.table.game().rules().size());
                    }
                    self.say(Section::Turn);
                }
                self.say(Section::Question(question));
            }
            Status::Ended(Ending::Goodnight) => self.say(Section::Goodnight),
            _ => {}
        }
    }

    #[inline(never)] // It has many callers.
    pub(super) fn say(&mut self, section: Section) {
        let said = self.talk.reply.push(section);
        debug_assert!(said.is_ok(), "a reply has room for all that one transition says");
    }

    /// Input that is no line, and so ends any paste.
    fn receive_other(&mut self, input: Input<'_>) -> Answered {
        let ends_paste = self.talk.paste.abandon();
        match (input, self.talk.state) {
            (Input::Lost, _) => {
                self.is_quiet = true;
                return Err(Complaint::InputLost);
            }
            (Input::End, State::Again) => self.goodnight(),
            (Input::End, _) => {
                // The table outlasts the end only if it is in need of a rescue.
                self.talk.is_unsaved(self.saves);
                self.talk.state = State::Ended(Ending::InputEnded);
            }
            (Input::Move(cell), _) if !ends_paste => {
                self.obey(Request::Table(Command::Play(cell)))?
            }
            (Input::Request(request), _) if !ends_paste => self.obey(request)?,
            _ => {}
        }
        if ends_paste { Err(Complaint::AbandonedPaste) } else { Ok(()) }
    }

    fn answer(&mut self, text: &str) -> Answered {
        let (state, keyword) = (self.talk.state, Keyword::parse(text));
        match (state, keyword) {
            _ if text.is_empty() => {}
            (_, Some(Keyword::Help)) => self.obey(Request::Help)?,
            (State::Move, Some(Keyword::Quit)) => self.ask_filename(AfterSave::Quit),
            (State::Again, Some(Keyword::Yes)) => self.new_game()?,
            (State::Save(after), _) => self.take_filename(text, after)?,
            (
                State::Overwrite(_)
                | State::DiscardToQuit(_)
                | State::DiscardForNewGame
                | State::Delete,
                _,
            ) => {
                let is_yes = self.accept(is_yes(text))?;
                self.confirm(is_yes)?;
            }
            (_, Some(Keyword::Quit)) | (State::Again, Some(Keyword::No)) => self.goodnight(),
            (State::Load | State::Players, Some(Keyword::Back)) => self.talk.state = State::Resume,
            (State::Size(_), Some(Keyword::Back)) => self.talk.state = State::Players,
            (State::Win(party, _), Some(Keyword::Back)) => self.talk.state = State::Size(party),
            (State::Load, _) => self.load(parse::unquote(text))?,
            _ if self.talk.has_game || Request::needs_no_game(text) => {
                let request = self.accept(Request::read(text)).map_err(|complaint| {
                    let cell = parse::gomoku_cell(text, self.table.game().rules().size());
                    cell.map_or(complaint, |cell| {
                        self.talk.because(&Bare(cell), Complaint::Notation)
                    })
                })?;
                self.obey(request)?;
            }
            (State::Players, _) => {
                let party = self.accept(request::value(text))?;
                self.players(party)?;
            }
            (State::Size(party), _) => {
                let size = self.accept(request::value(text))?;
                self.size(party, size)?;
            }
            (State::Win(party, size), _) => {
                let winning = self.accept(request::value(text))?;
                self.win(party, size, winning)?;
            }
            (_, Some(Keyword::Continue)) => self.interrupted_game()?,
            _ if self.accept(is_yes(text))? => self.talk.state = State::Load,
            _ => self.new_game()?,
        }
        Ok(())
    }

    fn confirm(&mut self, is_yes: bool) -> Answered {
        match (self.talk.state, is_yes) {
            (State::Overwrite(after), true) => {
                self.talk.state = State::Save(after);
                self.write(after)?;
            }
            (State::DiscardToQuit(_), true) => self.goodnight(),
            (State::DiscardForNewGame, true) => self.new_game()?,
            (State::Delete, true) => self.delete()?,
            (State::Overwrite(after) | State::DiscardToQuit(after), false) => {
                self.talk.state = State::Save(after);
            }
            _ => self.go_back(),
        }
        Ok(())
    }

    /// To the game, or to the first question if there is none.
    fn go_back(&mut self) {
        self.talk.state = match self.talk.has_game {
            false => State::Resume,
            true if self.table.is_over() => State::Again,
            true => State::Move,
        };
    }

    fn goodnight(&mut self) {
        self.close();
        self.talk.state = State::Ended(Ending::Goodnight);
    }

    /// What was parsed, or the complaint that quotes the answer.
    fn accept<T>(&mut self, parsed: Result<T, Unusable<'_>>) -> Result<T, Complaint> {
        parsed.map_err(|Unusable(text, error)| {
            self.talk.detail.set_excerpt(text);
            Complaint::Unusable(error)
        })
    }
}

/// Where `Q` has not already ended the dialogue, it counts as no.
fn is_yes(text: &str) -> Result<bool, Unusable<'_>> {
    match Keyword::parse(text) {
        Some(Keyword::Yes) => Ok(true),
        Some(Keyword::No | Keyword::Quit) => Ok(false),
        _ => Err(Unusable(text, ParseError(Problem::NotYesOrNo, Remedy::YesOrNo))),
    }
}

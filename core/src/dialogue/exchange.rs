//! One call into the dialogue: what holds at every question, and which code takes the answer.

use super::command::{self, Unusable};
use super::complaint::Complaint;
use super::options::{Options, Plan};
use super::parse::{self, Keyword, ParseError};
use super::printer::{Escaped, Printer};
use super::state::State;
use super::{Dialogue, Ending, Input, Question, Saves, Status};
use crate::board::Storage;
use crate::draw::{Output, Style};
use crate::rules::WinLength;

/// The dialogue, together with what the shell lent it for this call.
pub(super) struct Exchange<'a, S, V, const NAME_BYTES: usize> {
    pub(super) dialogue: &'a mut Dialogue<S, NAME_BYTES>,
    pub(super) printer: Printer<'a>,
    pub(super) saves: &'a mut V,
}

/// Where an answer leads, or what was wrong with it.
pub(super) type Next<'t, V> = Result<State, Complaint<'t, <V as Saves>::Error>>;

impl<'a, S: Storage, V: Saves, const NAME_BYTES: usize> Exchange<'a, S, V, NAME_BYTES> {
    pub(super) fn new(
        dialogue: &'a mut Dialogue<S, NAME_BYTES>,
        output: &'a mut dyn Output,
        saves: &'a mut V,
    ) -> Self {
        Self { dialogue, printer: Printer(output), saves }
    }

    pub(super) fn start(&mut self, options: &Options<'_>) {
        self.dialogue.plan = Plan::new(options);
        self.dialogue.window = options.view;
        self.dialogue.paste = None;
        self.dialogue.has_unsaved_changes = false;
        let (next, after_failure) = if let Some(name) = options.resume {
            (self.load(name), State::Ended(Ending::ResumeFailed))
        } else if options.players.is_some() || options.size.is_some() || options.win.is_some() {
            (self.go_to_players(), State::Players)
        } else {
            (Ok(State::Resume), State::Resume)
        };
        self.dialogue.state = after_failure;
        self.settle(next);
    }

    pub(super) fn receive(&mut self, input: Input<'_>) {
        let Status::Asking(question) = self.dialogue.status() else { return };
        let line = match input {
            Input::Line(bytes) => {
                str::from_utf8(bytes).map(parse::trim).map_err(|_| Complaint::NotText)
            }
            Input::TooLong { limit } => Err(Complaint::TooLong { limit }),
            Input::Cancel => {
                self.abandon_paste();
                Ok("")
            }
            Input::Lost => {
                self.dialogue.paste = None;
                return self.complain(&Complaint::InputLost);
            }
            Input::End => {
                self.abandon_paste();
                let next = if question == Question::Again {
                    self.goodnight()
                } else {
                    State::Ended(Ending::InputEnded)
                };
                return self.settle(Ok(next));
            }
        };
        let text = line.as_ref().ok().copied();
        if self.is_part_of_paste(text) {
            if let Some(next) = self.take_pasted(text) {
                self.settle(next);
            }
        } else {
            let next = line.and_then(|text| self.take_answer(question, text));
            self.settle(next);
        }
    }

    /// Moves on, or complains and stays. Either way, asks whatever is now to be asked.
    pub(super) fn settle(&mut self, next: Next<'_, V>) {
        match next {
            Ok(state) => self.dialogue.state = state,
            Err(complaint) => self.complain(&complaint),
        }
        if let Status::Asking(question) = self.dialogue.status() {
            self.ask(question);
        }
    }

    pub(super) fn complain(&mut self, complaint: &Complaint<'_, V::Error>) {
        self.printer.line(Style::Error, complaint);
    }

    pub(super) fn goodnight(&mut self) -> State {
        self.dialogue.has_unsaved_changes = false;
        self.printer.line(Style::Plain, "Goodnight!");
        State::Ended(Ending::Goodnight)
    }

    fn take_answer<'t>(&mut self, question: Question, text: &'t str) -> Next<'t, V> {
        let state = self.dialogue.state;
        let keyword = Keyword::parse(text);
        let sets_up = matches!(
            question,
            Question::Resume | Question::Players | Question::Size | Question::Win
        );
        if text.is_empty() {
            return Ok(state);
        }
        if keyword == Some(Keyword::Help) {
            return self.help(question).map(|()| state);
        }
        if keyword == Some(Keyword::Quit) && (!state.has_game() || question == Question::Again) {
            return Ok(self.goodnight());
        }
        if sets_up && let Some(window) = command::view(text) {
            self.dialogue.window = window?;
            return Ok(state);
        }
        let goes_back = keyword == Some(Keyword::Back);
        match state {
            State::Resume if is_yes(text)? => Ok(State::Load),
            State::Resume => self.go_to_players(),
            State::Load | State::Players if goes_back => Ok(State::Resume),
            State::Size(_) if goes_back => Ok(State::Players),
            State::Win(seats, _) if goes_back => Ok(State::Size(seats)),
            State::Load => self.load(parse::unquote(text).unwrap_or(text)),
            State::Players => self.set_players(command::value(text)?),
            State::Size(seats) => Ok(self.set_size(seats, command::value(text)?)),
            State::Win(seats, size) => Ok(self.set_win(seats, size, command::value(text)?)),
            State::Move => self.take_move(text),
            State::Save(after) => self.take_save_name(text, after),
            State::Overwrite(after) if is_yes(text)? => Ok(self.save(after)),
            State::DiscardToQuit(_) if is_yes(text)? => Ok(self.goodnight()),
            State::Overwrite(after) | State::DiscardToQuit(after) => Ok(State::Save(after)),
            State::DiscardForNewGame if is_yes(text)? => self.go_to_players(),
            State::DiscardForNewGame => Ok(State::Move),
            State::Again => self.take_again(text),
            State::Thinking | State::Ended(_) => Ok(state),
        }
    }

    fn ask(&mut self, question: Question) {
        match question {
            Question::Move => self
                .printer
                .line(Style::Status, format_args!("Player {}'s turn", self.dialogue.game.turn())),
            Question::Overwrite => self
                .printer
                .span(Style::Question, format_args!("{}", Escaped(&self.dialogue.proposed_name))),
            _ => {}
        }
        self.printer.line(Style::Question, question.text());
    }

    fn help(&mut self, question: Question) -> Result<(), Complaint<'static, V::Error>> {
        for line in question.help() {
            self.printer.line(Style::Plain, line);
        }
        if let State::Win(seats, size) = self.dialogue.state {
            let longest = WinLength::longest(seats.count(), size).get();
            self.printer.line(
                Style::Plain,
                format_args!("With these players and this board, it can be at most {longest}."),
            );
        }
        if matches!(question, Question::Load | Question::Save) { self.list_saves() } else { Ok(()) }
    }
}

/// Where `Q` has not already ended the dialogue, it counts as no.
fn is_yes(text: &str) -> Result<bool, Unusable<'_>> {
    match Keyword::parse(text) {
        Some(Keyword::Yes) => Ok(true),
        Some(Keyword::No | Keyword::Quit) => Ok(false),
        _ => Err(Unusable(text, ParseError::new("not a yes or a no", "type y or n"))),
    }
}

//! From an answer to a reply. This file does what holds at every question, and passes the rest on.
//! Each of the others calls only those after it: `think`, `paste`, `play`, `files`, `setup`, `turn`.

mod context;
mod files;
mod paste;
mod play;
mod setup;
mod think;
mod turn;

pub(super) use context::Context;
pub(super) use paste::Paste;
pub(super) use play::kept_by_undo;
pub(super) use think::think;

use super::command::{self, Command, Unusable};
use super::complaint::Complaint;
use super::input::Input;
use super::options::Options;
use super::parse::{self, Keyword};
use super::parse_error::{ParseError, Problem, Remedy};
use super::reply::{Reply, Section};
use super::saves::Saves;
use super::session::Origin;
use super::state::State;
use super::status::Ending;
use crate::board::Storage;
use crate::game::Game;
use context::Answered;

const RESUME_FAILED: State = State::Ended(Ending::ResumeFailed);

pub(super) fn open(cx: &mut Context<'_, impl Storage, impl Saves>, options: &Options<'_>) -> Reply {
    if let Some(name) = options.resume {
        settle(files::load(cx, name), RESUME_FAILED)
    } else if options.continues {
        settle(setup::interrupted_game(cx), RESUME_FAILED)
    } else if options.players.is_some() || options.size.is_some() || options.win.is_some() {
        settle(setup::new_game(cx), State::Players)
    } else {
        setup::welcome(cx)
    }
}

pub(super) fn open_with<S: Storage>(cx: &mut Context<'_, S, impl Saves>, game: Game<S>) -> Reply {
    if let Some(vacancy) = cx.session.vacancy() {
        *vacancy = game;
    }
    settle(setup::loaded_game(cx, Origin::Elsewhere), RESUME_FAILED)
}

/// `state` is one that asks a question.
pub(super) fn receive(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    paste: &mut Paste,
    state: State,
    input: Input<'_>,
) -> Reply {
    let line = match input {
        Input::Line(bytes) => str::from_utf8(bytes).map(parse::trim).or(Err(Complaint::NotText)),
        Input::NotText => Err(Complaint::NotText),
        Input::TooLong { limit } => Err(Complaint::TooLong { limit }),
        _ => return interruption(cx, paste.abandon(), state, input),
    };
    let answered = paste.take(cx, state, line.ok());
    settle(answered.unwrap_or_else(|| answer(cx, state, line?)), state)
}

/// Input that is no line, and so ends any paste.
fn interruption(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    ends_paste: bool,
    state: State,
    input: Input<'_>,
) -> Reply {
    let answered = match (input, state) {
        // An answer would be ignored, so the question waits for the empty line.
        (Input::Lost, _) => return Reply::silent(state).complaining(Complaint::InputLost),
        (Input::End, State::Again) => turn::goodnight(cx.session),
        (Input::End, _) => Ok(Reply::to(State::Ended(Ending::InputEnded))),
        (Input::Move(cell), State::Move | State::Again) if !ends_paste => {
            play::play(cx.session, cell)
        }
        (Input::Move(_), _) => Err(Complaint::MisplacedMove),
        _ => Ok(Reply::to(state)),
    };
    let reply = settle(answered, state);
    if ends_paste { reply.complaining(Complaint::AbandonedPaste) } else { reply }
}

fn settle(answered: Answered, after_failure: State) -> Reply {
    answered.unwrap_or_else(|complaint| Reply::to(after_failure).complaining(complaint))
}

fn answer(cx: &mut Context<'_, impl Storage, impl Saves>, state: State, text: &str) -> Answered {
    let keyword = Keyword::parse(text);
    if text.is_empty() {
        return Ok(Reply::to(state));
    }
    if keyword == Some(Keyword::Help) {
        let lists_saves = matches!(state, State::Load | State::Save(_));
        return Ok(Reply::to(state).with(Section::Help).with_if(lists_saves, Section::Saves));
    }
    match state {
        State::Move | State::Again => play::answer(cx, text),
        State::Save(after) => files::take_name(cx, text, after),
        State::Overwrite(_)
        | State::DiscardToQuit(_)
        | State::DiscardForNewGame
        | State::Delete => {
            let is_yes = cx.accept(is_yes(text))?;
            confirm(cx, state, is_yes)
        }
        _ => answer_before_the_game(cx, state, text),
    }
}

fn confirm(cx: &mut Context<'_, impl Storage, impl Saves>, state: State, is_yes: bool) -> Answered {
    match (state, is_yes) {
        (State::Overwrite(after), true) => files::write(cx, after, State::Save(after)),
        (State::DiscardToQuit(_), true) => turn::goodnight(cx.session),
        (State::DiscardForNewGame, true) => setup::new_game(cx),
        (State::Delete, true) => Ok(files::delete(cx)),
        (State::Overwrite(after) | State::DiscardToQuit(after), false) => {
            Ok(Reply::to(State::Save(after)))
        }
        _ => Ok(turn::back(cx.session)),
    }
}

fn answer_before_the_game(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    state: State,
    text: &str,
) -> Answered {
    match (state, Keyword::parse(text), Command::parse_before_the_game(text)) {
        (_, Some(Keyword::Quit), _) => turn::goodnight(cx.session),
        (State::Load | State::Players, Some(Keyword::Back), _) => Ok(Reply::to(State::Resume)),
        (State::Size(_), Some(Keyword::Back), _) => Ok(Reply::to(State::Players)),
        (State::Win(party, _), Some(Keyword::Back), _) => Ok(Reply::to(State::Size(party))),
        (State::Load, ..) => files::load(cx, parse::unquote(text)),
        (_, _, Some(Err(unusable))) => cx.accept(Err(unusable)),
        (_, _, Some(Ok(Command::View(window)))) => {
            cx.settings.window = window;
            Ok(Reply::to(state))
        }
        (State::Players, ..) => {
            let party = cx.accept(command::value(text))?;
            setup::players(cx, party)
        }
        (State::Size(party), ..) => {
            let size = cx.accept(command::value(text))?;
            setup::size(cx, party, size)
        }
        (State::Win(party, size), ..) => {
            let winning = cx.accept(command::value(text))?;
            setup::win(cx, party, size, winning)
        }
        (_, _, Some(Ok(Command::Delete(name)))) => files::ask_to_delete(cx, name),
        (_, Some(Keyword::Continue), _) => setup::interrupted_game(cx),
        _ if cx.accept(is_yes(text))? => Ok(Reply::to(State::Load)),
        _ => setup::new_game(cx),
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

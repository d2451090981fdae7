//! Where the game itself leads next. Every other transition ends in one of these.

use super::context::Answered;
use crate::board::Storage;
use crate::dialogue::options::Settings;
use crate::dialogue::reply::{Reply, Section};
use crate::dialogue::session::{Edit, Session};
use crate::dialogue::state::{State, Task};
use crate::dialogue::status::Ending;
use crate::game::Game;
use crate::opponent;
use crate::rules::Rules;
use crate::seat::{Level, Seat};

/// Back to the game, or to the first question if there is none, with nothing changed.
pub(super) fn back<S: Storage>(session: &Session<S>) -> Reply {
    Reply::to(match session.is_open() {
        false => State::Resume,
        true if session.game().is_over() => State::Again,
        true => State::Move,
    })
}

/// On to whoever plays next.
pub(super) fn next<S: Storage>(session: &Session<S>) -> Reply {
    match computer_to_move(session.game()) {
        Some(_) if session.game().is_at_capacity() => back(session).with(Section::Full),
        Some(_) => Reply::to(State::Thinking(Task::Play)),
        None => back(session),
    }
}

/// The board, and then the result or whoever plays next.
pub(super) fn board<S: Storage>(session: &Session<S>) -> Reply {
    next(session).with(Section::Board).with_if(session.game().is_over(), Section::Outcome)
}

/// Adds the rules and seats, and a tip if `hard` has a seat but cannot search such a game.
pub(super) fn stating_rules<S: Storage>(
    game: &Game<S>,
    settings: &mut Settings,
    reply: Reply,
) -> Reply {
    let has_hard = game.seats().iter().any(|(_, seat)| seat == Seat::Computer(Level::Hard));
    let is_limited = has_hard && !opponent::hard_searches(game.rules());
    tip_of_hard(game, settings, is_limited, reply.with(Section::Rules))
}

/// The classic game needs no search to be played perfectly, and so gets no tip.
pub(super) fn tip_of_hard<S: Storage>(
    game: &Game<S>,
    settings: &mut Settings,
    is_limited: bool,
    reply: Reply,
) -> Reply {
    let is_due = is_limited && game.rules() != Rules::CLASSIC && settings.may_tell_of_hard();
    reply.with_if(is_due, Section::HardTip)
}

pub(super) fn goodnight<S: Storage>(session: &mut Session<S>) -> Answered {
    session.apply(Edit::Close)?;
    Ok(Reply::to(State::Ended(Ending::Goodnight)).with(Section::Goodnight))
}

pub(super) fn computer_to_move<S: Storage>(game: &Game<S>) -> Option<Level> {
    match game.seat(game.turn())? {
        Seat::Computer(level) if !game.is_over() => Some(level),
        _ => None,
    }
}

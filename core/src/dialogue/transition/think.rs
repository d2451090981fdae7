//! The computer's work: the one kind of transition that may take long.

use super::context::Answered;
use super::{play, turn};
use crate::board::Storage;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::options::Settings;
use crate::dialogue::reply::{Message, Reply};
use crate::dialogue::session::Session;
use crate::dialogue::state::{State, Task};
use crate::opponent::{self, Search};
use crate::seat::Level;

pub(in crate::dialogue) fn think<S: Storage>(
    session: &mut Session<S>,
    settings: &mut Settings,
    task: Task,
    search: &mut Search<'_>,
) -> Reply {
    let answered = match task {
        Task::Play => choose(session, settings, search),
        Task::StopReview => Ok(turn::back(session).saying(Message::ReviewStopped)),
        _ if !search.is_lent() => Err(Complaint::NoSearch),
        Task::Explain => match opponent::explain(session.game(), search) {
            Some(advice) => Ok(turn::back(session).saying(Message::Advice(advice))),
            None => Err(Complaint::GameOver),
        },
        Task::Review { done, has_found } => Ok(review(session, done, has_found, search)),
    };
    // Whatever went wrong, it must not leave the shell thinking for ever.
    answered.unwrap_or_else(|complaint| turn::back(session).complaining(complaint))
}

fn choose<S: Storage>(
    session: &mut Session<S>,
    settings: &mut Settings,
    search: &mut Search<'_>,
) -> Answered {
    let level = turn::computer_to_move(session.game());
    let cell = level.and_then(|level| opponent::choose(session.game(), level, search));
    let reply = play::play(session, cell.ok_or(Complaint::GameOver)?)?;
    // Only now is it known what the shell lends.
    let is_limited = level == Some(Level::Hard) && !search.is_lent();
    Ok(turn::tip_of_hard(session.game(), settings, is_limited, reply))
}

/// One move at a time, so that a shell can show how far it has come, and stop it.
fn review<S: Storage>(
    session: &Session<S>,
    done: usize,
    has_found: bool,
    search: &mut Search<'_>,
) -> Reply {
    if done == session.game().move_count() {
        let reply = turn::back(session);
        return if has_found { reply } else { reply.saying(Message::NoMistake) };
    }
    let mistake = opponent::review_move(session.game(), done, search);
    let next = Task::Review { done: done + 1, has_found: has_found || mistake.is_some() };
    let reply = Reply::to(State::Thinking(next));
    mistake.map_or(reply, |mistake| reply.saying(Message::Mistake(done, mistake)))
}

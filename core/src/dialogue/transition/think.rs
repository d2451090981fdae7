//! The computer's work: the one kind of transition that may take long.

use super::context::Answered;
use super::{play, turn};
use crate::board::Storage;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::options::Settings;
use crate::dialogue::reply::Reply;
use crate::dialogue::session::Session;
use crate::dialogue::state::Task;
use crate::opponent::{self, Search};

pub(in crate::dialogue) fn think<S: Storage>(
    session: &mut Session<S>,
    settings: &mut Settings,
    task: Task,
    search: &mut Search<'_>,
) -> Reply {
    let _ = settings;
    let answered = match task {
        Task::Play => choose(session, search),
    };
    // Whatever went wrong, it must not leave the shell thinking for ever.
    answered.unwrap_or_else(|complaint| turn::back(session).complaining(complaint))
}

fn choose<S: Storage>(session: &mut Session<S>, search: &mut Search<'_>) -> Answered {
    let level = turn::computer_to_move(session.game());
    let cell = level.and_then(|level| opponent::choose(session.game(), level, search));
    play::play(session, cell.ok_or(Complaint::GameOver)?)
}

//! What a transition may use, and what it returns.

use core::fmt::Display;

use crate::dialogue::command::Unusable;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::notes::Notes;
use crate::dialogue::options::Settings;
use crate::dialogue::reply::Reply;
use crate::dialogue::session::Session;

pub(in crate::dialogue) struct Context<'a, S, V> {
    pub(in crate::dialogue) session: &'a mut Session<S>,
    pub(in crate::dialogue) settings: &'a mut Settings,
    pub(in crate::dialogue) notes: &'a mut Notes,
    pub(in crate::dialogue) saves: &'a mut V,
}

/// The reply to an answer, or what was wrong with it. The same question is then asked again.
pub(super) type Answered = Result<Reply, Complaint>;

impl<S, V> Context<'_, S, V> {
    /// `complaint`, with a shell's error noted as its cause.
    pub(super) fn because(&mut self, cause: &dyn Display, complaint: Complaint) -> Complaint {
        self.notes.set_detail(cause);
        complaint
    }

    /// What was parsed, or the complaint that quotes the answer.
    pub(super) fn accept<T>(&mut self, parsed: Result<T, Unusable<'_>>) -> Result<T, Complaint> {
        parsed.map_err(|Unusable(text, error)| {
            self.notes.set_excerpt(text);
            Complaint::Unusable(error)
        })
    }
}

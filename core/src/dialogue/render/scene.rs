//! What the renderer reads, and how far each piece gets.

use crate::dialogue::notes::Notes;
use crate::dialogue::options::Settings;
use crate::dialogue::session::Session;

/// Nothing that a reply shows can change while it is under way, since the next transition drops it.
pub(in crate::dialogue) struct Scene<'a, S, V> {
    pub(in crate::dialogue) session: &'a Session<S>,
    pub(in crate::dialogue) settings: &'a mut Settings,
    pub(in crate::dialogue) notes: &'a mut Notes,
    pub(in crate::dialogue) saves: &'a mut V,
}

/// Which piece of a section is next.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) line: usize,
    pub(super) piece: usize,
}

/// What a piece came to. The renderer writes the line ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wrote {
    PartOfLine,
    Line,
    /// A line after which the rest of the section can be left out.
    StoppableLine,
    LastLine,
    /// The section turns out to be over.
    Nothing,
}

impl Wrote {
    pub(super) fn line_or_last(is_last: bool) -> Self {
        if is_last { Self::LastLine } else { Self::Line }
    }
}

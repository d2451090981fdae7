//! What the dialogue tells a shell of itself.

use super::question::Question;
#[cfg(doc)]
use super::{Dialogue, Options};

/// What the dialogue needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Status {
    /// A line for this question: call [`Dialogue::submit`] or [`Dialogue::answer`].
    Asking(Question),
    /// Work from the computer: call [`Dialogue::compute`] or [`Dialogue::think`].
    Thinking,
    /// Nothing: it is over, until the dialogue is opened again.
    Ended(Ending),
}

/// Why a dialogue ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Ending {
    /// The players quit.
    Goodnight,
    /// The rules that they chose cannot be won.
    NotWinnable,
    /// The game that the [`Options`] named did not load.
    ResumeFailed,
    /// The input ended first. [`Dialogue::unsaved_game`] may have a game to rescue.
    InputEnded,
}

//! What each line of a reply means, for a shell that does more than print it.

use super::question::Question;
use crate::table;

/// What a line of a reply tells. See [`Dialogue::push_line`](super::Dialogue::push_line).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// This has happened at the table. Only a resignation and a tie have a line.
    Table(table::Event),
    /// The move that has so many before it, which has just been made.
    Played(usize),
    /// That move, in the list of moves.
    Listed(usize),
    /// What was wrong with that move, in a review.
    Reviewed(usize),
    /// The answer to `why`, for the position after so many moves.
    Advised(usize),
    /// A line of a chart.
    Chart,
    /// The save at this index of the list.
    Save(usize),
    /// A line of a board, or the whole of one that the output shows in its own way.
    Board,
    /// The line of a game code that has so many before it.
    Code(usize),
    /// Whose turn it is, or how the game ended.
    Standing,
    /// The question.
    Asked(Question),
    /// Why the answer could not be used.
    Error,
    /// Anything else.
    Remark,
}

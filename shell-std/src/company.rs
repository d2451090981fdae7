//! The other people in a network game, as a view shows them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tictactoe_core::Player;
use tictactoe_core::table::Name;

/// Who is at the table, what they have said, and what they ask for.
#[derive(Clone, Default)]
pub struct Company {
    pub roster: Roster,
    /// The latest lines of talk, oldest first.
    pub talk: VecDeque<String>,
    pub request: Option<OpenRequest>,
}

/// The host sends this as it is, so `core/FORMATS.md` describes its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// In turn order.
    pub seats: Vec<Presence>,
    /// The name of each watcher who is here.
    pub watchers: Vec<Option<Name>>,
    pub is_locked: bool,
}

/// Where a seat's holder is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Presence {
    Here,
    Away,
    /// Nobody holds it.
    Free,
}

/// A request that waits for the players to agree.
#[derive(Clone)]
pub struct OpenRequest {
    /// Such as `Tom (O) asks for an undo.`
    pub sentence: String,
    /// What to type to agree. `None` for a watcher, and for whoever has agreed.
    pub answer: Option<String>,
}

impl Roster {
    pub fn presence(&self, player: Player) -> Option<Presence> {
        self.seats.get(player.index()).copied()
    }
}

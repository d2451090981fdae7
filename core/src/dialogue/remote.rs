//! The remote mode, in which the real table is on a host and the dialogue has a copy.
//!
//! The dialogue reads every line as usual. Whatever would change the table becomes an [`Outgoing`]
//! for the shell to send, and the shell passes the host's messages back as [`Incoming`].

#![cfg_attr(not(feature = "remote"), allow(dead_code, reason = "nothing turns the mode on"))]

use core::fmt::Display;
use core::time::Duration;

use super::commands::Permission;
use super::status::{Question, Status};
use crate::board::Storage;
use crate::player::Player;
use crate::rules::Rules;
use crate::seat::Seat;
use crate::table::{Change, Command, Table};

/// The longest text that `say` takes.
pub const MAX_CHAT_BYTES: usize = 200;

/// Whose terminal a dialogue is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The host's, which also plays the computer's seats.
    Host,
    /// A guest's, who may play or only watch.
    Guest,
}

/// What the dialogue wants sent to the host. Each but `Leave` must get an [`Incoming::Accepted`] or
/// an [`Incoming::Refused`], unless the connection breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outgoing {
    /// A command that the rules allow at the dialogue's copy of the table.
    Command(Command),
    /// The player asks for a new game, or agrees to one. The host then sends it again, with the rules.
    NewGame(Option<Rules>),
    /// The player declines the open request.
    Decline,
    /// Text for the others.
    Say(ChatText),
    /// The host takes this seat from whoever holds it.
    Free(Player),
    /// The host sends the watchers away.
    FreeWatchers,
    /// The host stops letting new people in, or with `false` lets them in again.
    Lock(bool),
    /// The player has quit.
    Leave {
        /// Whether they agreed to throw the game away.
        discards_game: bool,
    },
}

/// The text of a `say`. A firmware has no network games, and so sets no room aside for it.
pub type ChatText = heapless::String<{ if cfg!(feature = "remote") { MAX_CHAT_BYTES } else { 0 } }>;

/// What has come from the host, or has happened to the connection.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations, reason = "it holds values that only display")]
pub enum Incoming<'a> {
    /// The host has let this terminal in, or has begun a game with other rules.
    Welcome {
        /// The [bytes](Table::to_bytes) of its table.
        table: &'a [u8],
        /// The seats that this terminal holds. A watcher has none.
        seats: &'a [Player],
    },
    /// This terminal holds these seats from now on. It comes before the change that causes it.
    Seats(&'a [Player]),
    /// The host has changed its table. Any change but a name ends the open request.
    Changed {
        /// What it did.
        change: Change,
        /// The [time used](Table::time_used) at its table just before.
        time_used: Duration,
    },
    /// A request was made, agreed to, declined or withdrawn.
    Request(RequestState),
    /// The host has carried out the last [`Outgoing`], and sent its effects.
    Accepted,
    /// The host has refused the last [`Outgoing`], for this reason.
    Refused(&'a dyn Display),
    /// The connection has broken, and the shell is trying again.
    Disconnected,
    /// The host has ended the game.
    HostLeft,
    /// The game cannot be joined or go on. The shell says why.
    Failed,
}

/// Whether a request, such as for an undo, waits for the players to agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestState {
    /// There is none.
    Closed,
    /// There is one, which this terminal has not agreed to.
    Open,
    /// There is one, which this terminal has made or agreed to.
    Agreed,
}

/// This terminal's part in a network game.
#[derive(Clone)]
pub(super) struct Remote {
    pub(super) role: Role,
    pub(super) link: Link,
    pub(super) request: RequestState,
    /// A bit for the index of each seat that this terminal holds.
    seats: u32,
    pub(super) outgoing: Option<Outgoing>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    /// The host has yet to send its table for the first time.
    Connecting,
    Idle,
    AwaitingReply,
    Broken,
}

impl Remote {
    pub(super) const fn new(role: Role) -> Self {
        Self {
            role,
            link: Link::Connecting,
            request: RequestState::Closed,
            seats: 0,
            outgoing: None,
        }
    }

    pub(super) fn set_seats(&mut self, seats: &[Player]) {
        self.seats = seats.iter().fold(0, |bits, player| bits | 1 << player.index());
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = Player> {
        (0..).map_while(Player::from_index).filter(|&player| self.holds(player))
    }

    pub(super) const fn is_watching(&self) -> bool {
        self.seats == 0
    }

    pub(super) const fn is_connected(&self) -> bool {
        matches!(self.link, Link::Idle | Link::AwaitingReply)
    }

    /// Why this terminal may not use a command that has this `permission`, if it may not.
    pub(super) fn forbids(
        &self,
        permission: Permission,
        table: &Table<impl Storage>,
    ) -> Option<&'static str> {
        match permission {
            Permission::Advice if !self.allows_advice(table) => {
                Some("players get no advice until the game is over")
            }
            Permission::OwnSeat | Permission::Agreement if self.is_watching() => {
                Some("you are watching, and hold no seat")
            }
            Permission::Host if self.role != Role::Host => Some("only the host can do that"),
            Permission::HostAsks if self.role != Role::Host => {
                let is_answer = self.request != RequestState::Closed && !self.is_watching();
                (!is_answer).then_some("only the host can ask for a new game; R is a rematch")
            }
            _ => None,
        }
    }

    /// Whether a person at this terminal is to move.
    pub(super) fn is_own_turn(&self, table: &Table<impl Storage>) -> bool {
        let turn = table.turn();
        self.holds(turn) && table.game().seat(turn) == Some(Seat::Person)
    }

    /// Whether the engine may advise this terminal.
    pub(super) fn allows_advice(&self, table: &Table<impl Storage>) -> bool {
        self.is_watching() || table.is_over()
    }

    /// The dialogue's status, given the one that it would have in a local game.
    pub(super) fn status(&self, local: Status, table: &Table<impl Storage>) -> Status {
        let plays_computer = self.role == Role::Host && table.computer_to_move().is_some();
        match (local, self.link) {
            (Status::Ended(_) | Status::Thinking, _) => local,
            (_, Link::Connecting | Link::AwaitingReply) => Status::AwaitingReply,
            (_, Link::Idle) if plays_computer => Status::Thinking,
            (Status::Asking(Question::Move), Link::Broken) => Status::Disconnected,
            (Status::Asking(Question::Move), Link::Idle) if !self.is_own_turn(table) => {
                Status::Waiting(table.turn())
            }
            (Status::Asking(Question::Again), Link::Idle)
                if self.is_watching() || self.request == RequestState::Agreed =>
            {
                Status::WaitingForPlayers
            }
            _ => local,
        }
    }

    const fn holds(&self, player: Player) -> bool {
        self.seats >> player.index() & 1 == 1
    }
}

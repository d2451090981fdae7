//! The messages, as they are sent. `core/FORMATS.md` describes their bytes.
//!
//! Postcard numbers each enum's variants by their order, so add new ones at the end.

mod twins;

pub use twins::{Change, Command, Level, Rules, Seat};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tictactoe_core::Player;
use tictactoe_core::dialogue::MAX_CHAT_BYTES;
use tictactoe_core::table::Name;

use super::keys::PublicKey;
pub use crate::company::{Presence, Roster};

/// The version of the protocol. Programs of different versions cannot play together.
pub const VERSION: u8 = 2;
/// The most bytes of a table that one message holds.
pub const TABLE_PART_BYTES: usize = 32 * 1024;

/// How many changes the host has made to its table, in all its runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sequence(pub u64);

impl Sequence {
    pub const fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// How far a guest has followed the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// A number that is new each time that the host's program starts.
    pub run: u64,
    pub sequence: Sequence,
    /// The number of the latest [`Remark`].
    pub talk: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    /// In place of `Hello`. The host answers with [`ToGuest::SeatList`], and hangs up.
    ListSeats,
    /// The first message of a guest who wants to stay.
    Hello {
        seats: SeatRequest,
        name: Option<Name>,
        last_seen: Option<Progress>,
    },
    /// With the last change that the guest saw before it was typed.
    Command(Sequence, Command),
    Say(String),
    /// This and the next two are for the host's own terminal only.
    Free(Player),
    FreeWatchers,
    Lock(bool),
    /// Asks for a new game, or agrees to one. The host sends it again once it has the rules.
    NewGame(Option<Rules>),
    Decline,
}

/// The seats that a guest asks for. One who holds seats already always gets just those.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SeatRequest {
    Watch,
    /// These seats or, if the list is empty, any one.
    Play(Vec<Player>),
    /// The seats that the guest holds, and no others.
    Return,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGuest {
    /// The seats, and the people whom the host knows and who hold none.
    SeatList(Vec<SeatInfo>, Vec<(PublicKey, Standing)>),
    /// The next bytes of the host's table, as a save.
    TablePart(Vec<u8>),
    /// The table is complete, and the guest holds these seats. It comes again for a new game.
    Welcome(Progress, Vec<Player>),
    /// The host is about to hang up.
    Dismissed(DismissReason),
    /// The next change. It adds one to the sequence.
    Changed {
        change: Change,
        /// How long the player to move had thought by then, in a timed game.
        time_used_ms: u32,
    },
    /// Every message after `Hello` gets this or `Refused`, after whatever it caused.
    Accepted,
    Refused(RequestError),
    /// The guest holds these seats from now on.
    YourSeats(Vec<Player>),
    Notice(Notice),
    Roster(Roster),
}

/// What the host knows of someone who holds no seat. Hosted games store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standing {
    Watching,
    /// A new game had no seat for this player, who watches until one has.
    Waiting,
    /// The host has sent them away for good.
    Banned,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatInfo {
    pub player: Player,
    pub holder: Option<PublicKey>,
    pub name: Option<Name>,
    pub is_free: bool,
}

/// Something for a guest to read, which changes nothing at the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    /// Whoever holds these seats has come.
    Joined(Vec<Player>),
    Left(Vec<Player>),
    Said(Remark),
    Asked(Player, Request),
    Agreed(Player),
    /// The open request is dropped.
    Withdrawn,
    Freed(Player),
    /// The host cannot write to its disk, so a crash would lose the changes from here on.
    DiskFailed,
    DiskRecovered,
    /// The host has restarted from an earlier state than some guest had seen.
    ChangesLost,
    /// A watcher has come.
    Watching(Option<Name>),
    Declined(Player),
    WatchersFreed,
    Locked(bool),
}

/// One line of talk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    /// It counts from 1 in each run of the host's program.
    pub number: u64,
    /// The speaker's seat at the time. A watcher has none.
    pub player: Option<Player>,
    pub name: Option<Name>,
    pub text: String,
}

/// What the players are asked to agree to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Command(Command),
    /// It has no rules while the host is choosing them.
    NewGame(Option<Rules>),
}

/// Why a guest must go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum DismissReason {
    #[error("no seat is free; add --watch to look on")]
    NoSeat,
    #[error("seat {0} is taken")]
    SeatTaken(Player),
    #[error("this game has no seat {0}")]
    NoSuchSeat(Player),
    #[error("another player has that name")]
    NameTaken,
    #[error("the table is full; it takes 64 connections")]
    Full,
    #[error("the host has sent you away from this table")]
    Freed,
    #[error("you have joined again from elsewhere")]
    Replaced,
    #[error("the host has left")]
    HostLeft,
    #[error("the table is locked; ask the host to type \"unlock\"")]
    Locked,
}

/// Why the host refused a message.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum RequestError {
    /// A guest sends only what its own copy of the table allows. So if the host's table refuses it,
    /// the two differed.
    #[error("the game changed before that arrived; look, and type it again")]
    Outdated,
    #[error("you are watching, and hold no seat")]
    Watching,
    #[error("it is {0}'s turn")]
    OutOfTurn(Player),
    #[error("{0} is not your seat")]
    NotYours(Player),
    #[error(
        "{0} is away, so only \"computer {0}\" and \"human {0}\" can be agreed; \
         the host's \"free {0}\" gives the seat up"
    )]
    Away(Player),
    #[error("you have had no turn to undo")]
    NoTurnYet,
    #[error("say takes from 1 to {MAX_CHAT_BYTES} bytes of text")]
    ChatLength,
    #[error("only the host can do that")]
    NotHost,
    #[error("nobody holds {0}")]
    Vacant(Player),
    #[error("that request is no longer open")]
    NoRequest,
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message is made of lists of known length")
}

/// `None` unless `bytes` are exactly one message.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(message)
}

//! The messages, as they are sent. `core/FORMATS.md` describes their bytes.
//!
//! Postcard numbers each enum's variants by their order, so add new ones at the end. The core's
//! enums are never sent as they are: each has a twin here, which leaves the core free to change.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tictactoe_core::dialogue::MAX_CHAT_BYTES;
use tictactoe_core::table::{self, Name};
use tictactoe_core::{Cell, Player, Seed};

use super::keys::PublicKey;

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
    Free(Player),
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
    SeatList(Vec<SeatInfo>),
    /// The next bytes of the host's table, as a save.
    TablePart(Vec<u8>),
    /// The table is complete, and the guest holds these seats.
    Welcome(Progress, Vec<Player>),
    /// The host is about to hang up.
    Dismissed(DismissReason),
    /// The next change. It adds one to the sequence.
    Changed(Change),
    /// Every message after `Hello` gets this or `Refused`, after whatever it caused.
    Accepted,
    Refused(RequestError),
    /// The guest holds these seats from now on.
    YourSeats(Vec<Player>),
    Notice(Notice),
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
    /// Whoever holds these seats has come. A watcher holds none.
    Joined(Vec<Player>),
    Left(Vec<Player>),
    /// A watcher has no player.
    Said(Option<Player>, String),
    Asked(Player, Command),
    Agreed(Player),
    /// The open request is dropped.
    Withdrawn,
    Freed(Player),
    /// The host cannot write to its disk, so a crash would lose the changes from here on.
    DiskFailed,
    DiskRecovered,
    /// The host has restarted from an earlier state than some guest had seen.
    ChangesLost,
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
    #[error("the host has given your seat up")]
    Freed,
    #[error("you have joined again from elsewhere")]
    Replaced,
    #[error("the host has left")]
    HostLeft,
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
        "{0} is away; until they are back, only \"computer {0}\" and \"human {0}\" can be agreed"
    )]
    Away(Player),
    #[error("you have had no turn to undo")]
    NoTurnYet,
    #[error("say takes from 1 to {MAX_CHAT_BYTES} bytes of text")]
    ChatLength,
    #[error("only the host can free a seat")]
    NotHost,
    #[error("nobody holds {0}")]
    Vacant(Player),
}

/// A [`table::Command`], as it is sent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Play(Cell),
    Undo,
    UndoTo(usize),
    Redo,
    Seat(Player, Seat),
    Rematch,
    Swap,
    Name(Player, Option<Name>),
    Resign,
    Tie,
    Level(Level),
}

/// A [`table::Change`], as it is sent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Played(Cell),
    TakenBack { kept: usize },
    Redone { moves: usize },
    Seated(Player, Seat),
    Named(Player, Option<Name>),
    Resigned(Player),
    Tied,
    Rematched { seed: u64, swaps_seats: bool },
    LevelSet(Level),
}

/// A seat, which is sent as the byte that a save has for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Seat(pub tictactoe_core::Seat);

impl From<Seat> for u8 {
    fn from(Seat(seat): Seat) -> Self {
        seat.stored()
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        tictactoe_core::Seat::from_stored(number).map(Self).ok_or("there is no such seat")
    }
}

/// A level, which is sent as a computer's seat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Seat", try_from = "Seat")]
pub struct Level(pub tictactoe_core::Level);

impl From<Level> for Seat {
    fn from(Level(level): Level) -> Self {
        Self(tictactoe_core::Seat::Computer(level))
    }
}

impl TryFrom<Seat> for Level {
    type Error = &'static str;

    fn try_from(Seat(seat): Seat) -> Result<Self, Self::Error> {
        match seat {
            tictactoe_core::Seat::Computer(level) => Ok(Self(level)),
            tictactoe_core::Seat::Person => Err("there is no such level"),
        }
    }
}

impl From<table::Command> for Command {
    fn from(command: table::Command) -> Self {
        match command {
            table::Command::Play(cell) => Self::Play(cell),
            table::Command::Undo => Self::Undo,
            table::Command::UndoTo(moves) => Self::UndoTo(moves),
            table::Command::Redo => Self::Redo,
            table::Command::Seat(player, seat) => Self::Seat(player, Seat(seat)),
            table::Command::Rematch => Self::Rematch,
            table::Command::Swap => Self::Swap,
            table::Command::Name(player, name) => Self::Name(player, name),
            table::Command::Resign => Self::Resign,
            table::Command::Tie => Self::Tie,
            table::Command::Level(level) => Self::Level(Level(level)),
        }
    }
}

impl From<Command> for table::Command {
    fn from(command: Command) -> Self {
        match command {
            Command::Play(cell) => Self::Play(cell),
            Command::Undo => Self::Undo,
            Command::UndoTo(moves) => Self::UndoTo(moves),
            Command::Redo => Self::Redo,
            Command::Seat(player, Seat(seat)) => Self::Seat(player, seat),
            Command::Rematch => Self::Rematch,
            Command::Swap => Self::Swap,
            Command::Name(player, name) => Self::Name(player, name),
            Command::Resign => Self::Resign,
            Command::Tie => Self::Tie,
            Command::Level(Level(level)) => Self::Level(level),
        }
    }
}

impl From<table::Change> for Change {
    fn from(change: table::Change) -> Self {
        match change {
            table::Change::Played(cell) => Self::Played(cell),
            table::Change::TakenBack { kept } => Self::TakenBack { kept },
            table::Change::Redone { moves } => Self::Redone { moves },
            table::Change::Seated(player, seat) => Self::Seated(player, Seat(seat)),
            table::Change::Named(player, name) => Self::Named(player, name),
            table::Change::Resigned(player) => Self::Resigned(player),
            table::Change::Tied => Self::Tied,
            table::Change::LevelSet(level) => Self::LevelSet(Level(level)),
            table::Change::Rematched { seed, swaps_seats } => {
                Self::Rematched { seed: seed.0, swaps_seats }
            }
        }
    }
}

impl From<Change> for table::Change {
    fn from(change: Change) -> Self {
        match change {
            Change::Played(cell) => Self::Played(cell),
            Change::TakenBack { kept } => Self::TakenBack { kept },
            Change::Redone { moves } => Self::Redone { moves },
            Change::Seated(player, Seat(seat)) => Self::Seated(player, seat),
            Change::Named(player, name) => Self::Named(player, name),
            Change::Resigned(player) => Self::Resigned(player),
            Change::Tied => Self::Tied,
            Change::LevelSet(Level(level)) => Self::LevelSet(level),
            Change::Rematched { seed, swaps_seats } => {
                Self::Rematched { seed: Seed(seed), swaps_seats }
            }
        }
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message is made of lists of known length")
}

/// `None` unless `bytes` are exactly one message.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(message)
}

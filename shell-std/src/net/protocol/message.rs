//! The messages. Later releases must still speak them; `core/FORMATS.md` describes them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tictactoe_core::Player;
use tictactoe_core::table::{Change, Command, Name, Refusal};

pub const MAX_TALK_BYTES: usize = 200;
/// Of a table's blob, in one message.
pub const PIECE_BYTES: usize = 32 * 1024;

/// A public key, by which a guest is known again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(pub [u8; 32]);

/// How many changes the host has made since it started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Serial(pub u64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    /// The first message, and only the first.
    Hello(Wish, Option<Name>),
    /// With the last change that its sender saw.
    Command(Serial, Command),
    Say(String),
    Free(Player),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    Watch,
    /// These seats or, if there are none, those held already, or else the next free one.
    Play(Vec<Player>),
    /// Only the seats held already, after a broken link.
    Return,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGuest {
    /// The next bytes of the table's blob.
    Piece(Vec<u8>),
    /// The blob is whole, and the guest holds these seats.
    Welcome(Serial, Vec<Player>),
    /// The host is about to hang up.
    Dismissed(Dismissal),
    Changed(Change),
    /// Every message after `Hello` gets one of these two, once its effects have been sent.
    Done,
    Refused(Objection),
    /// With their seats. A watcher has none.
    Joined(Vec<Player>),
    Left(Vec<Player>),
    Said(Option<Player>, String),
    Asks(Player, Command),
    Agrees(Player),
    Freed(Player),
}

/// Why a guest must go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Dismissal {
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

/// Why a message changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Objection {
    #[error(transparent)]
    Table(#[from] Refusal),
    #[error("you are watching, and hold no seat")]
    Watching,
    #[error("it is {0}'s turn")]
    OutOfTurn(Player),
    #[error("{0} is not your seat")]
    NotYours(Player),
    #[error("the game changed before that arrived; look, and type it again")]
    Outdated,
    #[error("{0} is away; until they are back, only computer and human can be agreed")]
    Away(Player),
    #[error("you have had no turn to undo")]
    NoTurnYet,
    #[error("say takes from 1 to {MAX_TALK_BYTES} bytes of text")]
    Talk,
    #[error("only the host can free a seat")]
    NotHost,
    #[error("nobody holds {0}")]
    Vacant(Player),
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message is made of lists of known length")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes)
        .ok()
        .and_then(|(message, rest)| rest.is_empty().then_some(message))
}

//! A hosted game in the store: starting one, keeping it up to date, reopening it and ending it.

use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Player};

use super::seating::Visitor;
use super::{Host, Seating};
use crate::net::joining::SeatChoice;
use crate::net::keys::{KeyPair, PublicKey};
use crate::net::message::{self, DismissReason, Notice, SeatRequest, Sequence};
use crate::store::{FileError, HostedGame, Store};

/// What makes a reopened game the same game to its guests.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct HostIdentity {
    pub keys: KeyPair,
    /// The address that is listened on.
    pub listening: SocketAddr,
    /// The address in the invitation.
    pub address: SocketAddr,
}

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error(transparent)]
    Seat(#[from] DismissReason),
    #[error("cannot keep a hosted game in the state folder: {0}")]
    Write(FileError),
    #[error("cannot continue the hosted game: {0}")]
    Read(FileError),
    #[error("cannot continue the hosted game: it is damaged, or from a later release")]
    Damaged,
    #[error("there is no interrupted hosted game to continue")]
    NothingToContinue,
}

/// What the host chose to do with the game on quitting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    Keep,
    Discard,
}

/// What has become of a network game when the program stops.
pub enum Stopped {
    /// It could not be hosted or joined, so any game is still a local one.
    NeverStarted,
    /// It is over, or it is another host's, or nothing has happened in it.
    NothingToKeep,
    /// `host --continue` will reopen it.
    Kept,
    /// The store could not be written, so this table is not safe anywhere.
    NotKept(Box<Table<Dense>>),
}

/// The start of the host's data in the store. Stored games depend on its fields.
type FirstPart = (HostIdentity, Vec<Option<PublicKey>>);
/// What follows it, except in games that were hosted with version 1 of the protocol.
type SecondPart = (Sequence, Vec<Player>);
/// What follows that, unless the data ends there.
type ThirdPart = (bool, Vec<Visitor>);

fn encode(identity: HostIdentity, seating: &Seating, sequence: Sequence) -> Vec<u8> {
    let Seating { holders, stand_ins, visitors, is_locked } = seating;
    message::encode(&(identity, holders, sequence, stand_ins, is_locked, visitors))
}

fn decode(bytes: &[u8]) -> Option<(HostIdentity, Seating, Sequence)> {
    fn optional<T: DeserializeOwned + Default>(bytes: &[u8]) -> Option<(T, &[u8])> {
        if bytes.is_empty() {
            Some(Default::default())
        } else {
            postcard::take_from_bytes(bytes).ok()
        }
    }

    let ((identity, holders), rest) = postcard::take_from_bytes::<FirstPart>(bytes).ok()?;
    let ((sequence, stand_ins), rest) = optional::<SecondPart>(rest)?;
    let ((is_locked, visitors), _) = optional::<ThirdPart>(rest)?;
    Some((identity, Seating { holders, stand_ins, visitors, is_locked }, sequence))
}

impl Host {
    /// Hosts `table`, with the host's own player seated as `choice` asks.
    pub fn start(
        store: &Store,
        mut table: Table<Dense>,
        identity: HostIdentity,
        choice: &SeatChoice,
    ) -> Result<Self, HostError> {
        let (key, mut seating) = (identity.keys.public, Seating::default());
        let request = SeatRequest::Play(choice.seats.clone());
        let assignment = seating.assign(key, &request, choice.name, &table)?;
        assignment.seats.iter().for_each(|&player| seating.set(player, Some(key), &table));
        if let Some(naming) = assignment.naming {
            table.apply(naming).or(Err(DismissReason::NameTaken))?;
        }
        let sequence = Sequence::default();
        let file = store.start_hosting(&table, &encode(identity, &seating, sequence));
        Ok(Self::new(table, identity, seating, sequence, file.map_err(HostError::Write)?))
    }

    /// Reopens the newest interrupted hosted game. It also returns tips for the host to read.
    pub fn resume(store: &Store, choice: &SeatChoice) -> Result<(Self, Vec<String>), HostError> {
        let game = store.resume_hosting().map_err(HostError::Read)?;
        let game = game.ok_or(HostError::NothingToContinue)?;
        let (identity, seating, sequence) = decode(&game.host_data).ok_or(HostError::Damaged)?;
        let mut host = Self::new(game.table, identity, seating, sequence, game.game);
        // A host who has given up all seats gets one again only by asking for it.
        let request = match choice.seats.clone() {
            seats if seats.is_empty() => SeatRequest::Watch,
            seats => SeatRequest::Play(seats),
        };
        host.seat(identity.keys.public, &request, choice.name)?;
        Ok((host, game.tips))
    }

    fn new(
        table: Table<Dense>,
        identity: HostIdentity,
        seating: Seating,
        sequence: Sequence,
        file: HostedGame,
    ) -> Self {
        Self {
            table,
            identity,
            seating,
            file,
            is_disk_failing: false,
            run: RandomState::new().hash_one(()),
            sequence,
            sequence_at_start: sequence,
            has_lost_changes: false,
            position_changed_at: sequence,
            game_began_at: sequence,
            table_bytes: None,
            members: Default::default(),
            roster_sent: Default::default(),
            proposal: None,
            talk: Default::default(),
            rematch_seed: None,
            now: Default::default(),
            outbox: Vec::new(),
        }
    }

    /// Brings the store up to date. Everyone is told when that starts to fail, and when it works again.
    pub(super) fn write_to_store(&mut self) {
        let host_data = encode(self.identity, &self.seating, self.sequence);
        let has_failed = self.file.write(&mut self.table, &host_data).is_err();
        if has_failed != self.is_disk_failing {
            self.is_disk_failing = has_failed;
            self.notify_all(if has_failed { Notice::DiskFailed } else { Notice::DiskRecovered });
        }
    }

    /// Ends the game for good. Dismiss the guests first.
    pub fn close(self, departure: Departure) {
        match departure {
            Departure::Keep => self.file.close(&self.table),
            Departure::Discard => self.file.discard(),
        }
    }

    /// Leaves the game for `host --continue`, unless it has nothing to come back to: no guest holds
    /// a seat, and it is empty or `is_saved`.
    pub fn suspend(mut self, is_saved: bool) -> Stopped {
        let has_guest = self.seating.held().any(|(_, key)| key != self.identity.keys.public);
        let is_empty = self.table.move_at(0).is_none() && !self.table.is_rematch();
        if !has_guest && (is_empty || is_saved) {
            self.close(Departure::Keep);
            return Stopped::NothingToKeep;
        }
        self.file.rewrite_next_time();
        self.write_to_store();
        if self.is_disk_failing { Stopped::NotKept(self.table.into()) } else { Stopped::Kept }
    }
}

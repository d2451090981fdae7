//! The host's side of the protocol: the real table, and what each guest may do to it.

mod admission;
mod clock;
mod proposal;
mod seating;
mod storage;
mod talk;

pub use seating::Seating;
pub use storage::{Departure, HostError, HostIdentity, Stopped};

use std::collections::BTreeMap;
use std::mem;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tictactoe_core::dialogue::{Permission, Request};
use tictactoe_core::table::{Change, Command, Table};
use tictactoe_core::{Dense, Seat, Seed};

use super::keys::PublicKey;
use super::message::{
    DismissReason, Notice, Progress, RequestError, Roster, Sequence, TABLE_PART_BYTES, ToGuest,
    ToHost,
};
use crate::store::HostedGame;
use proposal::Proposal;
use talk::Talk;

/// A guest may send one message in each interval, and up to `BURST` at once. A move that is played
/// does not count, so that bots can play at full speed.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(50);
const BURST: u32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub u64);

/// What the host wants done on a connection.
#[derive(Clone, Debug)]
pub enum Transmit {
    Message(ToGuest),
    /// The table's bytes, which all who join share until it changes.
    Table(Arc<[u8]>),
    /// Closes the connection, once everything before this has been sent.
    HangUp,
}

impl Transmit {
    pub fn into_messages(self) -> impl Iterator<Item = ToGuest> {
        let (message, bytes) = match self {
            Self::Message(message) => (Some(message), Arc::default()),
            Self::Table(bytes) => (None, bytes),
            Self::HangUp => (None, Arc::default()),
        };
        let starts = (0..bytes.len()).step_by(TABLE_PART_BYTES);
        let part = move |start| bytes[start..bytes.len().min(start + TABLE_PART_BYTES)].to_vec();
        starts.map(part).map(ToGuest::TablePart).chain(message)
    }
}

pub struct Host {
    table: Table<Dense>,
    /// Its key is also that of the host's own terminal, which plays the computer's seats.
    identity: HostIdentity,
    seating: Seating,
    file: HostedGame,
    is_disk_failing: bool,
    /// Tells this run of the program from earlier ones.
    run: u64,
    sequence: Sequence,
    /// A guest who saw more than this in an earlier run has seen changes that were never stored.
    sequence_at_start: Sequence,
    has_lost_changes: bool,
    /// A command that was typed before this change is outdated.
    position_changed_at: Sequence,
    /// A resignation is outdated only if it was typed before this one.
    game_began_at: Sequence,
    table_bytes: Option<Arc<[u8]>>,
    /// The connections that have been let in.
    members: BTreeMap<ConnectionId, Member>,
    roster_sent: Roster,
    proposal: Option<Proposal>,
    talk: Talk,
    rematch_seed: Option<Seed>,
    /// The time up to which the clocks are right.
    now: Duration,
    outbox: Vec<(ConnectionId, Transmit)>,
}

struct Member {
    key: PublicKey,
    /// For the rate limit: when its messages so far would have been sent at one for each interval.
    paced_until: Duration,
}

impl Host {
    pub const fn identity(&self) -> HostIdentity {
        self.identity
    }

    pub const fn table(&self) -> &Table<Dense> {
        &self.table
    }

    pub const fn seating(&self) -> &Seating {
        &self.seating
    }

    pub const fn is_disk_failing(&self) -> bool {
        self.is_disk_failing
    }

    /// Sets the address that is listened on, and the one in the invitation.
    pub fn move_to(&mut self, listening: SocketAddr, address: SocketAddr) {
        self.identity = HostIdentity { listening, address, ..self.identity };
    }

    pub fn set_rematch_seed(&mut self, seed: Option<Seed>) {
        self.rematch_seed = seed;
        self.table.set_rematch_seed(seed);
    }

    /// Takes a message from a connection that has proved that it has the invitation and `key`.
    /// `None` is a heartbeat.
    pub fn receive(
        &mut self,
        connection: ConnectionId,
        key: PublicKey,
        message: Option<ToHost>,
        now: Duration,
    ) {
        // So a move that comes after its clock has run out is refused.
        self.advance_to(now);
        let mut is_played_move = false;
        let result = match (message, self.members.contains_key(&connection)) {
            (Some(ToHost::ListSeats), false) => {
                self.send(connection, self.seating.list(&self.table));
                return self.disconnect(connection);
            }
            (Some(ToHost::Hello { seats, name, last_seen }), false) => {
                if let Err(reason) = self.admit(connection, key, &seats, name, last_seen) {
                    self.dismiss(connection, reason);
                }
                return;
            }
            (Some(ToHost::ListSeats | ToHost::Hello { .. }), true) | (_, false) => {
                return self.disconnect(connection);
            }
            (Some(ToHost::Command(seen, command)), true) => {
                let command = Command::from(command);
                let result = self.execute(key, seen, command);
                is_played_move = result.is_ok() && matches!(command, Command::Play(_));
                Some(result)
            }
            (Some(ToHost::Say(text)), true) => Some(self.say(key, text)),
            (Some(ToHost::NewGame(rules)), true) => {
                Some(self.propose_new_game(key, rules.map(|rules| rules.0)))
            }
            (Some(ToHost::Decline), true) => Some(self.decline(key)),
            (Some(_), true) if key != self.own_key() => Some(Err(RequestError::NotHost)),
            (Some(ToHost::Free(player)), true) => Some(self.free(player)),
            (Some(ToHost::FreeWatchers), true) => {
                self.free_watchers();
                Some(Ok(()))
            }
            (Some(ToHost::Lock(is_locked)), true) => {
                self.lock(is_locked);
                Some(Ok(()))
            }
            (None, true) => None,
        };
        if let Some(result) = result {
            self.send(connection, result.map_or_else(ToGuest::Refused, |()| ToGuest::Accepted));
        }
        if !is_played_move
            && key != self.own_key()
            && let Some(member) = self.members.get_mut(&connection)
        {
            member.paced_until = member.paced_until.max(now) + MESSAGE_INTERVAL;
            if member.paced_until > now + BURST * MESSAGE_INTERVAL {
                self.disconnect(connection);
            }
        }
    }

    /// For a connection that has broken, or that has broken the rules. Its seats are kept.
    pub fn disconnect(&mut self, connection: ConnectionId) {
        self.outbox.push((connection, Transmit::HangUp));
        if let Some(member) = self.members.remove(&connection) {
            self.note_what_was_heard(member.key);
            let seats = self.seating.seats_of(member.key);
            if !seats.is_empty() {
                self.notify_all(Notice::Left(seats));
                self.withdraw_proposal();
            }
        }
    }

    /// Tells every guest that the game is over.
    pub fn dismiss_all(&mut self) {
        for (connection, _) in self.connections() {
            self.dismiss(connection, DismissReason::HostLeft);
        }
    }

    /// Writes the game to the store, and only then returns what is to be sent. So nobody is shown a
    /// change that a crash could lose, unless all are told that the disk has failed.
    pub fn take_transmits(&mut self) -> Vec<(ConnectionId, Transmit)> {
        self.write_to_store();
        self.send_roster();
        mem::take(&mut self.outbox)
    }

    fn execute(
        &mut self,
        key: PublicKey,
        seen: Sequence,
        command: Command,
    ) -> Result<(), RequestError> {
        let (seats, game) = (self.seating.seats_of(key), self.table.game());
        let (turn, is_person) =
            (self.table.turn(), |player| game.seat(player) == Some(Seat::Person));
        let is_own_turn =
            if is_person(turn) { seats.contains(&turn) } else { key == self.own_key() };
        let is_current = seen >= self.position_changed_at;
        if command.takes_turn() && is_own_turn && is_current {
            return self.change(self.table.decide(command).or(Err(RequestError::Outdated))?);
        }
        // Whoever holds several seats acts for the one to move, or else for the first that a person plays.
        let own_seat = seats.iter().copied().min_by_key(|&seat| (!is_person(seat), seat != turn));
        let own_seat = own_seat.ok_or(RequestError::Watching)?;
        match command {
            _ if Request::Table(command).permission() == Permission::Agreement && is_current => {
                self.propose(key, own_seat, command)
            }
            Command::Name(player, name) if seats.contains(&player) => {
                self.change(Change::Named(player, name))
            }
            Command::Name(player, _) => Err(RequestError::NotYours(player)),
            Command::Resign if seen >= self.game_began_at => {
                self.change(Change::Resigned(own_seat))
            }
            _ if command.takes_turn() && !is_own_turn => Err(RequestError::OutOfTurn(turn)),
            _ => Err(RequestError::Outdated),
        }
    }

    /// Applies `change`, and sends it to everyone.
    fn change(&mut self, change: Change) -> Result<(), RequestError> {
        let time_used_ms = self.table.time_used().as_millis() as u32;
        let had_swapped_sides = self.table.has_swapped_sides();
        self.table.apply(change).or(Err(RequestError::Outdated))?;
        (self.sequence, self.table_bytes) = (self.sequence.next(), None);
        if !matches!(change, Change::Named(..)) {
            self.position_changed_at = self.sequence;
            self.withdraw_proposal();
        }
        let mut has_new_seats = self.table.has_swapped_sides() != had_swapped_sides;
        if let Change::Rematched { swaps_seats, .. } = change {
            (self.game_began_at, has_new_seats) = (self.sequence, swaps_seats);
        }
        if has_new_seats {
            self.seating.rotate(self.table.game().rules().players());
            self.send_seats();
        }
        self.send_to_all(|_| ToGuest::Changed { change: change.into(), time_used_ms });
        Ok(())
    }

    /// Sends the whole table. The guest has had the talk up to the remark with the number `talk`.
    fn welcome(&mut self, connection: ConnectionId, key: PublicKey, talk: u64) {
        let bytes = self.table_bytes.get_or_insert_with(|| self.table.to_bytes().collect());
        self.outbox.push((connection, Transmit::Table(Arc::clone(bytes))));
        let progress = Progress { run: self.run, sequence: self.sequence, talk };
        self.send(connection, ToGuest::Welcome(progress, self.seating.seats_of(key)));
    }

    fn connections(&self) -> Vec<(ConnectionId, PublicKey)> {
        self.members.iter().map(|(&connection, member)| (connection, member.key)).collect()
    }

    const fn own_key(&self) -> PublicKey {
        self.identity.keys.public
    }

    fn connection_of(&self, key: PublicKey) -> Option<ConnectionId> {
        self.members.iter().find(|(_, member)| member.key == key).map(|(&connection, _)| connection)
    }

    fn is_here(&self, key: PublicKey) -> bool {
        self.connection_of(key).is_some()
    }

    fn dismiss(&mut self, connection: ConnectionId, reason: DismissReason) {
        if let Some(member) = self.members.remove(&connection) {
            self.note_what_was_heard(member.key);
        }
        self.send(connection, ToGuest::Dismissed(reason));
        self.outbox.push((connection, Transmit::HangUp));
    }

    fn send(&mut self, connection: ConnectionId, message: ToGuest) {
        self.outbox.push((connection, Transmit::Message(message)));
    }

    fn send_seats(&mut self) {
        let seating = self.seating.clone();
        self.send_to_all(|key| ToGuest::YourSeats(seating.seats_of(key)));
    }

    fn notify_all(&mut self, notice: Notice) {
        self.send_to_all(|_| ToGuest::Notice(notice.clone()));
    }

    fn send_to_all(&mut self, message_for: impl Fn(PublicKey) -> ToGuest) {
        for (&connection, member) in &self.members {
            self.outbox.push((connection, Transmit::Message(message_for(member.key))));
        }
    }
}

//! Who is let in and who is sent away, and the list of who is at the table.

use std::time::Duration;

use tictactoe_core::table::{Change, Name};
use tictactoe_core::{Player, Seat};

use super::{ConnectionId, Host, Member};
use crate::net::keys::PublicKey;
use crate::net::message::{
    DismissReason, Notice, Presence, Progress, RequestError, Roster, SeatRequest, Standing, ToGuest,
};

/// The host's own terminal is not counted. Whoever holds a seat is let back in even past this.
const MAX_GUESTS: usize = 64;

impl Host {
    pub(super) fn admit(
        &mut self,
        connection: ConnectionId,
        key: PublicKey,
        request: &SeatRequest,
        name: Option<Name>,
        last_seen: Option<Progress>,
    ) -> Result<(), DismissReason> {
        let (is_own, was_known) = (key == self.own_key(), self.seating.knows(key));
        let others =
            self.members.values().filter(|other| ![key, self.own_key()].contains(&other.key));
        if self.seating.standing(key) == Some(Standing::Banned) {
            return Err(DismissReason::Freed);
        } else if self.seating.is_locked && !was_known && !is_own {
            return Err(DismissReason::Locked);
        } else if others.count() >= MAX_GUESTS && self.seating.seats_of(key).is_empty() {
            return Err(DismissReason::Full);
        }
        let seats = self.seat(key, request, name)?;
        if let Some(earlier) = self.connection_of(key) {
            self.dismiss(earlier, DismissReason::Replaced);
            if !seats.is_empty() {
                self.withdraw_proposal();
            }
        }
        self.notify_all(match seats.is_empty() {
            true => Notice::Watching(self.seating.visitor(key).and_then(|visitor| visitor.name)),
            false => Notice::Joined(seats.clone()),
        });
        self.members.insert(connection, Member { key, paced_until: Duration::ZERO });

        // After a broken link only the guest knows what arrived.
        let heard = match last_seen.filter(|seen| seen.run == self.run) {
            Some(seen) => seen.talk,
            None if was_known => self.talk.heard_by(key),
            None => self.talk.count,
        };
        self.welcome(connection, key, heard);
        self.send(connection, ToGuest::Roster(self.roster()));
        let missed = self.talk.missed(heard, seats.is_empty()).into_iter().map(Notice::Said);
        let disk = self.is_disk_failing.then_some(Notice::DiskFailed);
        let request = self.proposal.as_ref().map(|proposal| proposal.notice());
        for notice in missed.chain(disk).chain(request) {
            self.send(connection, ToGuest::Notice(notice));
        }
        self.check_for_loss(connection, last_seen);
        Ok(())
    }

    /// Gives the guest with `key` their seats and name, and takes the seats back from the computer
    /// if it was only standing in.
    pub(super) fn seat(
        &mut self,
        key: PublicKey,
        request: &SeatRequest,
        name: Option<Name>,
    ) -> Result<Vec<Player>, DismissReason> {
        let assignment = self.seating.assign(key, request, name, &self.table)?;
        if let Some(naming) = assignment.naming {
            self.change(naming).or(Err(DismissReason::NameTaken))?;
        }
        for &player in &assignment.seats {
            self.seating.set(player, Some(key), &self.table);
            if self.seating.stand_ins.contains(&player) {
                self.seating.stand_ins.retain(|&other| other != player);
                // A person can always be given a seat.
                let _ = self.change(Change::Seated(player, Seat::Person));
            }
        }
        if assignment.seats.is_empty() && key != self.own_key() {
            let standing = self.seating.standing(key).unwrap_or(Standing::Watching);
            self.add_visitor(key, standing, name);
        }
        Ok(assignment.seats)
    }

    /// After a restart, only a guest can know of changes that never reached the disk. Everyone is
    /// told when the first such guest comes back, and so is whoever comes later.
    fn check_for_loss(&mut self, connection: ConnectionId, last_seen: Option<Progress>) {
        let saw_more =
            |seen: Progress| seen.run != self.run && seen.sequence > self.sequence_at_start;
        let was_here_in_this_run = last_seen.is_some_and(|seen| seen.run == self.run);
        if !self.has_lost_changes && last_seen.is_some_and(saw_more) {
            self.has_lost_changes = true;
            self.notify_all(Notice::ChangesLost);
        } else if self.has_lost_changes && !was_here_in_this_run {
            self.send(connection, ToGuest::Notice(Notice::ChangesLost));
        }
    }

    /// A guest loses all of their seats and is sent away for good. The host loses just this one.
    pub(super) fn free(&mut self, player: Player) -> Result<(), RequestError> {
        let holder = self.seating.holder(player).ok_or(RequestError::Vacant(player))?;
        let is_own = holder == self.own_key();
        self.withdraw_proposal();
        let seats = if is_own { vec![player] } else { self.seating.seats_of(holder) };
        if !is_own {
            self.ban(holder);
        }
        for seat in seats {
            self.seating.set(seat, None, &self.table);
            self.seating.stand_ins.retain(|&other| other != seat);
            if self.table.name(seat).is_some() {
                self.change(Change::Named(seat, None))?;
            }
            self.notify_all(Notice::Freed(seat));
        }
        self.send_seats();
        Ok(())
    }

    /// Those who are not here just now are sent away too.
    pub(super) fn free_watchers(&mut self) {
        let visitors = self.seating.visitors.iter().filter(|it| it.standing != Standing::Banned);
        for key in Vec::from_iter(visitors.map(|visitor| visitor.key)) {
            self.ban(key);
        }
        self.notify_all(Notice::WatchersFreed);
    }

    pub(super) fn lock(&mut self, is_locked: bool) {
        self.seating.is_locked = is_locked;
        self.notify_all(Notice::Locked(is_locked));
    }

    /// Tells everyone who is at the table, if that has changed.
    pub(super) fn send_roster(&mut self) {
        let roster = self.roster();
        if roster != self.roster_sent {
            self.send_to_all(|_| ToGuest::Roster(roster.clone()));
            self.roster_sent = roster;
        }
    }

    fn roster(&self) -> Roster {
        let presence = |player| match self.seating.holder(player) {
            Some(key) if self.is_here(key) => Presence::Here,
            Some(_) => Presence::Away,
            None => Presence::Free,
        };
        let watchers = self.members.values().filter(|it| !self.seating.is_holder(it.key));
        Roster {
            seats: self.table.game().rules().players().iter().map(presence).collect(),
            watchers: watchers.map(|it| self.seating.visitor(it.key)?.name).collect(),
            is_locked: self.seating.is_locked,
        }
    }

    fn ban(&mut self, key: PublicKey) {
        if let Some(connection) = self.connection_of(key) {
            self.dismiss(connection, DismissReason::Freed);
        }
        self.add_visitor(key, Standing::Banned, None);
    }

    fn add_visitor(&mut self, key: PublicKey, standing: Standing, name: Option<Name>) {
        self.seating.add_visitor(key, standing, name);
        let members = &self.members;
        self.seating.forget_visitors(|key| members.values().any(|member| member.key == key));
    }
}

//! The one true table, and what its guests may do to it.

mod consent;

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use tictactoe_core::table::{Change, Command, Name, Table};
use tictactoe_core::{Dense, Player, Seat};

use super::message::{
    Dismissal, Key, MAX_TALK_BYTES, Objection, PIECE_BYTES, Serial, ToGuest, ToHost, Wish,
};
pub use super::seating::Seating;
use consent::Motion;

/// Besides the host's own terminal. Whoever holds a seat is let back in even past this.
const MOST_GUESTS: usize = 64;
/// A guest may send one message in this time, and so many in a burst. A move that is played is free,
/// so that bots can play at full speed.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(50);
const BURST: u32 = 200;

/// One connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link(pub u64);

/// What is to be done with a link.
#[derive(Clone, Debug)]
pub enum Mail {
    Message(ToGuest),
    /// A table's blob, to be sent as pieces.
    Blob(Arc<[u8]>),
    /// After all that went before.
    HangUp,
}

impl Mail {
    pub fn into_messages(self) -> impl Iterator<Item = ToGuest> {
        let (message, blob) = match self {
            Self::Message(message) => (Some(message), Arc::default()),
            Self::Blob(blob) => (None, blob),
            Self::HangUp => (None, Arc::default()),
        };
        let starts = (0..blob.len()).step_by(PIECE_BYTES);
        starts
            .map(move |start| {
                ToGuest::Piece(blob[start..blob.len().min(start + PIECE_BYTES)].into())
            })
            .chain(message)
    }
}

pub struct Host {
    table: Table<Dense>,
    seating: Seating,
    /// That of the host's own terminal, which also plays for the computer.
    own_key: Key,
    serial: Serial,
    /// The latest change to the position. A command that was sent before it is outdated.
    settled: Serial,
    /// The same for a resignation, which holds at any time in the game that it was meant for.
    opened: Serial,
    /// The table's blob, until that changes.
    blob: Option<Arc<[u8]>>,
    members: BTreeMap<Link, Member>,
    motion: Option<Motion>,
    mail: Vec<(Link, Mail)>,
}

struct Member {
    key: Key,
    /// When it will have made up for all that it has sent.
    busy_until: Duration,
}

impl Host {
    pub fn new(table: Table<Dense>, seating: Seating, own_key: Key) -> Self {
        let (serial, members, mail) = (Serial(0), BTreeMap::new(), Vec::new());
        Self {
            table,
            seating,
            own_key,
            serial,
            settled: serial,
            opened: serial,
            blob: None,
            members,
            motion: None,
            mail,
        }
    }

    /// Takes a message from a link that has proved the invitation and its `key`, at the time `now`.
    /// It is `None` if it was only a sign of life.
    pub fn receive(&mut self, link: Link, key: Key, message: Option<ToHost>, now: Duration) {
        let answer = match (message, self.members.contains_key(&link)) {
            (Some(ToHost::Hello(wish, name)), false) => return self.greet(link, key, &wish, name),
            (Some(ToHost::Hello(..)), true) | (_, false) => return self.part(link),
            (Some(ToHost::Command(seen, command)), _) => match self.obey(key, seen, command) {
                Ok(()) if matches!(command, Command::Play(_)) => {
                    return self.send(link, ToGuest::Done);
                }
                answer => Some(answer),
            },
            (Some(ToHost::Say(text)), _) => Some(self.say(key, text)),
            (Some(ToHost::Free(player)), _) => Some(self.free(key, player)),
            (None, _) => None,
        };
        if let Some(answer) = answer {
            self.send(link, answer.map_or_else(ToGuest::Refused, |()| ToGuest::Done));
        }
        if let Some(member) = self.members.get_mut(&link).filter(|_| key != self.own_key) {
            member.busy_until = member.busy_until.max(now) + MESSAGE_INTERVAL;
            if member.busy_until > now + BURST * MESSAGE_INTERVAL {
                self.part(link);
            }
        }
    }

    /// For a link that has broken, or has broken the rules. Its seats are kept.
    pub fn part(&mut self, link: Link) {
        self.mail.push((link, Mail::HangUp));
        if let Some(member) = self.members.remove(&link) {
            let seats = self.seating.seats_of(member.key);
            if !seats.is_empty() {
                self.broadcast(&ToGuest::Left(seats));
                self.count_votes();
            }
        }
    }

    pub fn close(&mut self) {
        let links: Vec<Link> = self.members.keys().copied().collect();
        links.into_iter().for_each(|link| self.dismiss(link, Dismissal::HostLeft));
    }

    /// What is to be sent. `keep` is called first, to journal all that the mail tells of.
    pub fn take_mail(
        &mut self,
        keep: impl FnOnce(&mut Table<Dense>, &Seating),
    ) -> Vec<(Link, Mail)> {
        keep(&mut self.table, &self.seating);
        mem::take(&mut self.mail)
    }

    fn greet(&mut self, link: Link, key: Key, wish: &Wish, name: Option<Name>) {
        let seats = match self.admit(key, wish, name) {
            Ok(seats) => seats,
            Err(dismissal) => return self.dismiss(link, dismissal),
        };
        if let Some(earlier) = self.link_of(key) {
            self.dismiss(earlier, Dismissal::Replaced);
        }
        self.broadcast(&ToGuest::Joined(seats.clone()));
        self.members.insert(link, Member { key, busy_until: Duration::ZERO });
        let blob = self.blob.get_or_insert_with(|| self.table.to_bytes().collect());
        self.mail.push((link, Mail::Blob(Arc::clone(blob))));
        self.send(link, ToGuest::Welcome(self.serial, seats));
        if let Some(motion) = &self.motion {
            self.send(link, motion.announcement());
        }
    }

    fn admit(
        &mut self,
        key: Key,
        wish: &Wish,
        name: Option<Name>,
    ) -> Result<Vec<Player>, Dismissal> {
        let guests =
            self.members.values().filter(|member| ![key, self.own_key].contains(&member.key));
        if guests.count() >= MOST_GUESTS && self.seating.seats_of(key).is_empty() {
            return Err(Dismissal::Full);
        }
        let seats = self.seating.grant(key, wish, self.table.game())?;
        if let Some(&first) = seats
            .first()
            .filter(|&&first| name.is_some() && name.as_ref() != self.table.name(first))
        {
            self.change(Change::Named(first, name)).or(Err(Dismissal::NameTaken))?;
        }
        seats.iter().for_each(|&player| self.seating.set(player, Some(key), self.table.game()));
        Ok(seats)
    }

    fn obey(&mut self, key: Key, seen: Serial, command: Command) -> Result<(), Objection> {
        let (seats, game) = (self.seating.seats_of(key), self.table.game());
        let turn = game.turn();
        let is_own_turn = match game.seat(turn) {
            Some(Seat::Person) => seats.contains(&turn),
            _ => key == self.own_key,
        };
        let mut in_person =
            seats.iter().copied().filter(|&seat| game.seat(seat) == Some(Seat::Person));
        let speaker =
            Some(turn).filter(|turn| is_own_turn && seats.contains(turn)).or(in_person.next());
        match (command, speaker.or(seats.first().copied())) {
            (Command::Play(cell), _) if is_own_turn && seen >= self.settled => {
                self.change(Change::Played(cell))
            }
            (_, None) => Err(Objection::Watching),
            (Command::Name(player, name), _) if seats.contains(&player) => {
                self.change(Change::Named(player, name))
            }
            (Command::Name(player, _), _) => Err(Objection::NotYours(player)),
            (Command::Play(_), _) if !is_own_turn => Err(Objection::OutOfTurn(turn)),
            (Command::Resign, Some(seat)) if seen >= self.opened => {
                self.change(Change::Resigned(seat))
            }
            _ if seen < self.settled => Err(Objection::Outdated),
            (_, Some(seat)) => self.request(key, seat, command),
        }
    }

    fn say(&mut self, key: Key, text: String) -> Result<(), Objection> {
        if !(1..=MAX_TALK_BYTES).contains(&text.len()) {
            return Err(Objection::Talk);
        }
        self.broadcast(&ToGuest::Said(self.seating.seats_of(key).first().copied(), text));
        Ok(())
    }

    /// A guest loses all of their seats, and the host just this one.
    fn free(&mut self, key: Key, player: Player) -> Result<(), Objection> {
        if key != self.own_key {
            return Err(Objection::NotHost);
        }
        let holder = self.seating.holder(player).ok_or(Objection::Vacant(player))?;
        if let Some(link) = self.link_of(holder).filter(|_| holder != key) {
            self.dismiss(link, Dismissal::Freed);
        }
        for seat in if holder == key { vec![player] } else { self.seating.seats_of(holder) } {
            self.seating.set(seat, None, self.table.game());
            self.broadcast(&ToGuest::Freed(seat));
            if self.table.name(seat).is_some() {
                self.change(Change::Named(seat, None))?;
            }
        }
        self.motion = None;
        Ok(())
    }

    fn change(&mut self, change: Change) -> Result<(), Objection> {
        self.table.apply(change)?;
        (self.serial, self.blob) = (Serial(self.serial.0 + 1), None);
        if !matches!(change, Change::Named(..)) {
            (self.settled, self.motion) = (self.serial, None);
        }
        if let Change::Rematched { swaps_seats, .. } = change {
            self.opened = self.serial;
            if swaps_seats {
                self.seating.rotate();
            }
        }
        self.broadcast(&ToGuest::Changed(change));
        Ok(())
    }

    fn link_of(&self, key: Key) -> Option<Link> {
        self.members.iter().find(|(_, member)| member.key == key).map(|(&link, _)| link)
    }

    fn dismiss(&mut self, link: Link, dismissal: Dismissal) {
        self.members.remove(&link);
        self.send(link, ToGuest::Dismissed(dismissal));
        self.mail.push((link, Mail::HangUp));
    }

    fn send(&mut self, link: Link, message: ToGuest) {
        self.mail.push((link, Mail::Message(message)));
    }

    fn broadcast(&mut self, message: &ToGuest) {
        self.mail.extend(self.members.keys().map(|&link| (link, Mail::Message(message.clone()))));
    }
}

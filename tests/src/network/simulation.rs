//! A host, its disk, its guests and the connections between them. Every step checks what must hold.

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;
use tictactoe::net::SeatChoice;
use tictactoe::net::host::{ConnectionId, Host, HostIdentity, Seating, Transmit};
use tictactoe::net::joining::Credentials;
use tictactoe::net::keys::{KeyPair, PublicKey, Secret};
use tictactoe::net::message::{self, Change, Notice, Presence, Standing, ToGuest, ToHost};
use tictactoe::store::Store;
use tictactoe_core::dialogue::{Role, Status};
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Seat};

use super::Terminal;

/// How much happened in a run, so that a test can tell that it tried something.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Moves that the host played.
    pub moves: usize,
    /// Requests that all agreed to.
    pub agreements: usize,
    /// Messages that the host refused.
    pub refusals: usize,
    /// Times that a guest's table was compared with the host's.
    pub comparisons: usize,
    /// Times that the host was restarted from an older state than it had sent.
    pub losses: usize,
    /// Clocks that ran out.
    pub time_outs: usize,
    /// Games that `new` began.
    pub new_games: usize,
    /// Choices that were made in swap2.
    pub choices: usize,
}

/// What is on its way to a guest.
enum Delivery {
    Message(ToGuest),
    /// The guest's table must now be this one.
    Check(Box<Table<Dense>>),
    HangUp,
}

/// One running program.
struct Person {
    terminal: Terminal,
    /// The flags that it was started with.
    choice: SeatChoice,
    credentials: Option<Credentials>,
    connection: Option<ConnectionId>,
    is_welcomed: bool,
    incoming: VecDeque<Delivery>,
}

impl Person {
    fn new(index: usize, choice: SeatChoice) -> Self {
        Self {
            terminal: Terminal::new(if index == 0 { Role::Host } else { Role::Guest }),
            choice,
            credentials: None,
            connection: None,
            is_welcomed: false,
            incoming: VecDeque::new(),
        }
    }
}

/// Person 0 is at the host's own terminal. Each person has an account, and so a store, of their own.
pub struct Simulation {
    /// `None` only while it is being restarted.
    host: Option<Host>,
    /// The host's table and seating when its store was last up to date.
    stored: (Table<Dense>, Seating),
    people: Vec<Person>,
    /// How many connections and keys there have been.
    serial_number: u64,
    /// The number of the latest remark. One that is sent later with no higher number was missed.
    remarks: u64,
    now: Duration,
    folder: TempDir,
    /// What has happened so far.
    pub counts: Counts,
}

impl Simulation {
    /// A game in which everyone has joined without flags, and the last of the `people` watches.
    pub fn new(table: Table<Dense>, people: usize) -> Self {
        let choice = |index| SeatChoice { watches: index + 1 == people, ..SeatChoice::default() };
        Self::with_choices(table, (0..people).map(choice).collect())
    }

    /// A game in which each person has joined with these flags.
    pub fn with_choices(table: Table<Dense>, choices: Vec<SeatChoice>) -> Self {
        let (folder, address) = (TempDir::new().unwrap(), ([127, 0, 0, 1], 1).into());
        let identity = HostIdentity { keys: keys_of(0, 0), listening: address, address };
        let store = Store::unsynced(&folder.path().join("0"));
        let host = Host::start(&store, table, identity, &choices[0]).unwrap();
        let mut simulation = Self {
            stored: (host.table().clone(), host.seating().clone()),
            host: Some(host),
            people: (0..).zip(choices).map(|(index, choice)| Person::new(index, choice)).collect(),
            serial_number: 0,
            remarks: 0,
            now: Duration::ZERO,
            folder,
            counts: Counts::default(),
        };
        simulation.settle();
        simulation
    }

    /// The host.
    pub fn host(&mut self) -> &mut Host {
        self.host.as_mut().unwrap()
    }

    /// The host's table.
    pub fn table(&self) -> &Table<Dense> {
        self.host.as_ref().unwrap().table()
    }

    /// The person's terminal.
    pub fn terminal(&mut self, person: usize) -> &mut Terminal {
        &mut self.people[person].terminal
    }

    /// How long the host's program has been running.
    pub const fn now(&self) -> Duration {
        self.now
    }

    /// How many games the host's store has besides the one in play.
    pub fn games_in_hosts_history(&self) -> usize {
        fs::read_dir(self.folder_of(0).join("history")).map_or(0, Iterator::count)
    }

    /// Lets time pass, for the host and at every terminal.
    pub fn wait(&mut self, time: Duration) {
        for person in &mut self.people {
            assert_eq!(person.terminal.pass_time(time), "", "only the host's clock counts");
        }
        self.advance(time);
    }

    fn advance(&mut self, time: Duration) {
        self.now += time;
        let now = self.now;
        self.host().advance_to(now);
        self.counts.time_outs += usize::from(self.send_transmits() == Some(Change::OutOfTime));
    }

    /// The person who holds the seat to move.
    pub fn mover(&self) -> Option<usize> {
        let holder = self.host.as_ref()?.seating().holder(self.table().turn())?;
        Some(holder.0[0].into())
    }

    /// Types a line, and returns what that terminal shows at once.
    pub fn enter(&mut self, person: usize, line: &str) -> String {
        self.people[person].terminal.enter(line)
    }

    /// Sends a message that the program would never send.
    pub fn forge(&mut self, person: usize, message: ToHost) {
        self.people[person].terminal.outgoing.insert(0, message);
        self.deliver_to_host(person);
        self.restart(person);
    }

    /// Lets the person's next message arrive.
    pub fn deliver_to_host(&mut self, index: usize) {
        let Person {
            connection: Some(connection), credentials: Some(credentials), terminal, ..
        } = &mut self.people[index]
        else {
            return;
        };
        if terminal.outgoing.is_empty() {
            return;
        }
        let (connection, key) = (*connection, credentials.keys.public);
        let message = message::decode(&message::encode(&terminal.outgoing.remove(0)));
        self.advance(Duration::from_millis(100));
        let (game, moves) = (self.table().game(), self.table().game().move_count());
        let is_person = game.seat(self.table().turn()) == Some(Seat::Person);
        let may_move = if is_person { self.mover() == Some(index) } else { index == 0 };

        let (now, before) = (self.now, game.seed());
        self.host().receive(connection, key, message, now);
        self.counts.new_games += usize::from(self.table().game().seed().0 == before.0 + 1);
        match self.send_transmits() {
            Some(Change::Played(_)) => {
                assert!(may_move && self.table().game().move_count() == moves + 1);
                self.counts.moves += 1;
            }
            Some(Change::Chose(_)) => {
                assert!(may_move);
                self.counts.choices += 1;
            }
            Some(Change::Named(..) | Change::Resigned(_)) | None => {}
            Some(_) => self.counts.agreements += 1,
        }
    }

    /// Lets the next message for the person arrive, and returns what the terminal shows.
    pub fn deliver_to_guest(&mut self, index: usize) -> String {
        let person = &mut self.people[index];
        match person.incoming.pop_front() {
            Some(Delivery::Message(message)) => {
                person.is_welcomed |= matches!(message, ToGuest::Welcome(..));
                self.counts.refusals += usize::from(matches!(message, ToGuest::Refused(_)));
                person.credentials.as_mut().unwrap().observe(&message);
                let shown =
                    person.terminal.receive(message::decode(&message::encode(&message)).unwrap());
                assert!(!shown.contains("the rules do not allow"), "an honest host was doubted");
                return shown;
            }
            Some(Delivery::Check(table)) if person.is_welcomed && !person.terminal.has_ended() => {
                assert_same(person.terminal.dialogue.table().unwrap(), &table);
                self.counts.comparisons += 1;
            }
            Some(Delivery::HangUp) => self.cut(index),
            _ => {}
        }
        String::new()
    }

    /// Breaks the person's connection. Whatever is on its way is lost.
    pub fn cut(&mut self, person: usize) {
        if let Some(connection) = self.drop_connection(person) {
            self.host().disconnect(connection);
            self.send_transmits();
        }
    }

    /// Kills a program and starts it again with the same flags. The host does not notice that a
    /// killed guest has gone.
    pub fn restart(&mut self, person: usize) {
        if person == 0 {
            (0..self.people.len()).for_each(|person| _ = self.drop_connection(person));
            let killed = self.host.take().unwrap();
            self.counts.losses += usize::from(!is_same(killed.table(), &self.stored.0));
            drop(killed);
            (self.now, self.remarks) = (Duration::ZERO, 0);
            self.set_disk_working(true);
            let (host, tips) = Host::resume(&self.store_of(0), &SeatChoice::default()).unwrap();
            assert_same(host.table(), &self.stored.0);
            assert_eq!((host.seating(), tips), (&self.stored.1, Vec::new()));
            self.host = Some(host);
        }
        self.people[person] = Person::new(person, self.people[person].choice.clone());
    }

    /// Quits a guest's program, and starts it again with other flags.
    pub fn rejoin_with(&mut self, person: usize, choice: SeatChoice) {
        self.cut(person);
        self.people[person] = Person::new(person, choice);
    }

    /// Has a guest quit, and somebody with another account join with the same flags.
    pub fn replace(&mut self, person: usize) {
        self.rejoin_with(person, self.people[person].choice.clone());
        let _ = fs::remove_dir_all(self.folder_of(person));
    }

    /// Makes every write to the host's store fail, or work again.
    pub fn set_disk_working(&mut self, is_working: bool) {
        let (store, aside) = (self.folder.path().join("0"), self.folder.path().join("aside"));
        if is_working && aside.exists() {
            fs::remove_file(&store).and_then(|()| fs::rename(aside, store)).unwrap();
        } else if !is_working && !aside.exists() {
            fs::rename(&store, aside).and_then(|()| fs::write(store, "")).unwrap();
        }
    }

    /// Connects the person, unless they are connected or their program has ended.
    pub fn connect(&mut self, index: usize) {
        if self.people[index].connection.is_some() || self.people[index].terminal.has_ended() {
            return;
        }
        let credentials = self.people[index].credentials.take();
        let credentials = credentials.unwrap_or_else(|| self.first_credentials(index));
        self.serial_number += 1;
        let person = &mut self.people[index];
        person.connection = Some(ConnectionId(self.serial_number));
        person.terminal.outgoing = vec![credentials.hello()];
        person.credentials = Some(credentials);
    }

    /// Connects everybody, and lets all that is on its way arrive. Returns what each is shown.
    pub fn settle(&mut self) -> Vec<String> {
        (0..self.people.len()).for_each(|person| self.connect(person));
        self.deliver_all()
    }

    /// The same, but those who are away stay away.
    pub fn deliver_all(&mut self) -> Vec<String> {
        let mut shown = vec![String::new(); self.people.len()];
        let is_busy = |person: &Person| {
            person.connection.is_some()
                && !(person.terminal.outgoing.is_empty() && person.incoming.is_empty())
        };
        while self.people.iter().any(is_busy) {
            for (person, shown) in shown.iter_mut().enumerate() {
                self.deliver_to_host(person);
                *shown += &self.deliver_to_guest(person);
            }
        }
        let is_present =
            |person: &&Person| person.connection.is_some() && !person.terminal.has_ended();
        let (present, seating) = (
            Vec::from_iter(self.people.iter().filter(is_present)),
            self.host.as_ref().unwrap().seating(),
        );
        for Person { terminal, credentials, .. } in &present {
            let key = credentials.as_ref().unwrap().keys.public;
            assert_ne!(seating.standing(key), Some(Standing::Banned));
            let (company, first) = (terminal.company(), present[0].terminal.company());
            assert_eq!(company.roster, first.roster);
            assert_eq!(company.request.is_some(), first.request.is_some());
            for player in self.table().game().rules().players().iter() {
                let presence = company.roster.presence(player).unwrap();
                assert_eq!(presence == Presence::Free, seating.holder(player).is_none());
                assert!(presence == Presence::Here || seating.holder(player) != Some(key));
            }
            assert_ne!(
                terminal.dialogue.status(),
                Status::AwaitingReply,
                "a message got no answer"
            );
            assert_same(terminal.dialogue.table().unwrap(), self.table());
        }
        shown
    }

    fn folder_of(&self, person: usize) -> PathBuf {
        self.folder.path().join(person.to_string())
    }

    fn store_of(&self, person: usize) -> Store {
        Store::unsynced(&self.folder_of(person))
    }

    /// What a program that has just started connects with. A guest first asks for the seats.
    fn first_credentials(&mut self, index: usize) -> Credentials {
        self.serial_number += 1;
        let (keys, probe) = (keys_of(index, self.serial_number), ConnectionId(self.serial_number));
        if index == 0 {
            return Credentials::of(keys_of(0, 0));
        }
        self.host().receive(probe, keys.public, Some(ToHost::ListSeats), Duration::ZERO);
        let transmits = self.host().take_transmits();
        let Some((_, Transmit::Message(ToGuest::SeatList(seats, visitors)))) = transmits.first()
        else {
            panic!("no list of seats in {transmits:?}");
        };
        self.queue(&transmits);
        let secret = Secret::of(keys_of(0, 0).public);
        let choice = &self.people[index].choice;
        Credentials::choose(&self.store_of(index), secret, (seats, visitors), choice, keys).unwrap()
    }

    fn drop_connection(&mut self, person: usize) -> Option<ConnectionId> {
        let person = &mut self.people[person];
        person.terminal.disconnect();
        (person.incoming, person.is_welcomed) = Default::default();
        person.connection.take()
    }

    /// Returns the last change that was sent.
    fn send_transmits(&mut self) -> Option<Change> {
        let transmits = self.host().take_transmits();
        self.queue(&transmits);
        transmits.iter().rev().find_map(|(_, transmit)| match transmit {
            Transmit::Message(ToGuest::Changed { change, .. }) => Some(*change),
            _ => None,
        })
    }

    fn queue(&mut self, transmits: &[(ConnectionId, Transmit)]) {
        let host = self.host.as_ref().unwrap();
        if !host.is_disk_failing() {
            self.stored = (host.table().clone(), host.seating().clone());
        }
        for person in &mut self.people {
            let queued = person.incoming.len();
            for (_, transmit) in transmits.iter().filter(|(id, _)| Some(*id) == person.connection) {
                if let Transmit::Message(ToGuest::Notice(Notice::Said(remark))) = transmit
                    && remark.player.is_none()
                    && remark.number > self.remarks
                {
                    let key = person.credentials.as_ref().map(|it| it.keys.public);
                    let mut players = host.table().game().rules().players().iter();
                    let is_player = players.any(|player| host.seating().holder(player) == key);
                    assert!(!is_player || host.table().is_over(), "a player heard a watcher");
                }
                person.incoming.extend(transmit.clone().into_messages().map(Delivery::Message));
                person
                    .incoming
                    .extend(matches!(transmit, Transmit::HangUp).then_some(Delivery::HangUp));
            }
            if person.incoming.len() > queued {
                person.incoming.push_back(Delivery::Check(host.table().clone().into()));
            }
        }
        for (_, transmit) in transmits {
            if let Transmit::Message(ToGuest::Notice(Notice::Said(remark))) = transmit {
                self.remarks = self.remarks.max(remark.number);
            }
        }
    }
}

/// A made-up key pair, whose first byte says whose it is.
fn keys_of(person: usize, serial_number: u64) -> KeyPair {
    let mut key = [person as u8; 32];
    key[24..].copy_from_slice(&serial_number.to_le_bytes());
    KeyPair { private: key, public: PublicKey(key) }
}

/// A running clock may differ, since each table counts it down by itself between changes.
fn is_same(table: &Table<Dense>, expected: &Table<Dense>) -> bool {
    let mut table = table.clone();
    table.set_time_used(expected.time_used());
    table == *expected && table.to_bytes().eq(expected.to_bytes())
}

#[track_caller]
fn assert_same(table: &Table<Dense>, expected: &Table<Dense>) {
    assert!(is_same(table, expected), "{table:?}\n{expected:?}");
}

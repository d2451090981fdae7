//! A host, its disk, its guests and the links between them. Every step checks what must hold.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::time::Duration;

use tictactoe_core::opponent::Search;
use tictactoe_core::table::{Change, Table};
use tictactoe_core::{Dense, Seat};

use super::protocol::host::{Host, Link, Mail, Seating};
use super::protocol::message::{self, Key, ToGuest, ToHost, Wish};
use super::{Terminal, journal_format};

/// What a run came to, so that a test can tell that it tried something.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub moves: usize,
    pub agreements: usize,
    pub refusals: usize,
    pub comparisons: usize,
}

enum Arrival {
    Message(ToGuest),
    /// The guest's table must now be this one.
    Truth(Box<Table<Dense>>),
    HangUp,
}

struct Person {
    terminal: Terminal,
    link: Option<Link>,
    is_welcomed: bool,
    outgoing: VecDeque<ToHost>,
    incoming: VecDeque<Arrival>,
}

impl Person {
    fn new(is_host: bool) -> Self {
        let (outgoing, incoming) = Default::default();
        Self {
            terminal: Terminal::new(is_host),
            link: None,
            is_welcomed: false,
            outgoing,
            incoming,
        }
    }
}

/// Person 0 is at the host's own terminal, and the last one watches.
pub struct World {
    host: Host,
    journal: Vec<u8>,
    /// The host's table and seating when it last sent anything.
    truth: (Table<Dense>, Seating),
    people: Vec<Person>,
    links: u64,
    now: Duration,
    pub tally: Tally,
}

const fn key_of(person: usize) -> Key {
    Key([person as u8; 32])
}

impl World {
    pub fn new(table: Table<Dense>, people: usize) -> Self {
        let mut world = Self {
            host: Host::new(table.clone(), Seating::default(), key_of(0)),
            journal: opening(&table, &Seating::default()),
            truth: (table, Seating::default()),
            people: (0..people).map(|person| Person::new(person == 0)).collect(),
            links: 0,
            now: Duration::ZERO,
            tally: Tally::default(),
        };
        world.settle();
        world
    }

    pub fn table(&self) -> &Table<Dense> {
        &self.truth.0
    }

    /// Whoever holds the seat to move.
    pub fn mover(&self) -> Option<usize> {
        Some(self.truth.1.holder(self.table().game().turn())?.0[0].into())
    }

    /// Returns what the terminal shows at once. It reads no line while it waits for the host.
    pub fn type_in(&mut self, person: usize, line: &str) -> String {
        let Person { terminal, outgoing, .. } = &mut self.people[person];
        if terminal.has_ended()
            || !terminal.guest.has_been_welcomed()
            || terminal.guest.awaits_host()
        {
            return String::new();
        }
        let shown = terminal.type_in(line);
        outgoing.extend(terminal.guest.take_outbox());
        shown
    }

    /// A message that the program would never send.
    pub fn forge(&mut self, person: usize, message: ToHost) {
        self.people[person].outgoing.push_front(message);
        self.reach_host(person);
        self.restart(person);
    }

    pub fn reach_host(&mut self, person: usize) {
        let (Some(link), Some(message)) =
            (self.people[person].link, self.people[person].outgoing.pop_front())
        else {
            return;
        };
        let (game, mover) = (self.table().game(), self.mover());
        let may_move = if game.seat(game.turn()) == Some(Seat::Person) {
            mover == Some(person)
        } else {
            person == 0
        };
        self.now += Duration::from_millis(100);
        self.host.receive(
            link,
            key_of(person),
            message::decode(&message::encode(&message)),
            self.now,
        );
        self.post(may_move);
    }

    /// Returns what the terminal shows.
    pub fn reach_guest(&mut self, index: usize) -> String {
        let person = &mut self.people[index];
        let mut shown = String::new();
        match person.incoming.pop_front() {
            Some(Arrival::Message(message)) if !person.terminal.has_ended() => {
                person.is_welcomed |= matches!(message, ToGuest::Welcome(..));
                self.tally.refusals += usize::from(matches!(message, ToGuest::Refused(_)));
                shown = person.terminal.receive(message);
                assert!(!shown.contains("the rules do not allow"), "a true host was doubted");
            }
            Some(Arrival::Truth(table)) if person.is_welcomed && !person.terminal.has_ended() => {
                assert_same(person.terminal.dialogue.table().expect("it was welcomed"), &table);
                self.tally.comparisons += 1;
            }
            Some(Arrival::HangUp) => self.cut(index),
            _ => {}
        }
        let Person { terminal, outgoing, .. } = &mut self.people[index];
        let table =
            terminal.dialogue.table().filter(|table| terminal.guest.must_play_computer(table));
        if let Some(command) = table.and_then(|table| table.think(&mut Search::none())) {
            terminal.guest.play_computer(command);
            outgoing.extend(terminal.guest.take_outbox());
        }
        shown
    }

    /// Whatever is on its way is lost.
    pub fn cut(&mut self, person: usize) {
        if let Some(link) = self.lose_link(person) {
            self.host.part(link);
            self.post(false);
        }
    }

    /// Kills a program and starts it again. A killed guest's link lingers at the host.
    pub fn restart(&mut self, person: usize) {
        if person == 0 {
            (0..self.people.len()).for_each(|person| _ = self.lose_link(person));
            let table = journal_format::replay(&self.journal).expect("the journal is whole").table;
            let seating = journal_format::last_venue(&self.journal).and_then(message::decode);
            assert_same(&table, &self.truth.0);
            assert_eq!(seating.as_ref(), Some(&self.truth.1));
            self.host = Host::new(table, self.truth.1.clone(), key_of(0));
        }
        self.people[person] = Person::new(person == 0);
    }

    pub fn connect(&mut self, index: usize) {
        let wish =
            if index + 1 == self.people.len() { Wish::Watch } else { Wish::Play(Vec::new()) };
        let person = &mut self.people[index];
        if person.link.is_none() {
            self.links += 1;
            (person.link, person.outgoing) =
                (Some(Link(self.links)), [ToHost::Hello(wish, None)].into());
        }
    }

    /// Brings everybody back, and lets all that is on its way arrive. Returns what each is shown.
    pub fn settle(&mut self) -> Vec<String> {
        let (everybody, mut shown) = (0..self.people.len(), vec![String::new(); self.people.len()]);
        everybody.clone().for_each(|person| self.connect(person));
        let is_busy = |person: &Person| {
            person.link.is_some() && !(person.outgoing.is_empty() && person.incoming.is_empty())
        };
        while self.people.iter().any(is_busy) {
            for person in everybody.clone() {
                self.reach_host(person);
                shown[person] += &self.reach_guest(person);
            }
        }
        for person in self
            .people
            .iter()
            .filter(|person| person.link.is_some() && !person.terminal.has_ended())
        {
            assert!(!person.terminal.guest.awaits_host(), "a message got no answer");
            assert_same(person.terminal.dialogue.table().expect("it was welcomed"), self.table());
        }
        shown
    }

    fn lose_link(&mut self, person: usize) -> Option<Link> {
        let person = &mut self.people[person];
        person.terminal.lose_link();
        (person.outgoing, person.incoming, person.is_welcomed) = Default::default();
        person.link.take()
    }

    fn post(&mut self, may_move: bool) {
        let moves_before = self.table().game().move_count();
        let mail = self.host.take_mail(|table, seating| {
            let mut changes = Vec::new();
            let Ok(()) = table.record(|told, _| {
                changes.extend(told);
                Ok::<_, Infallible>(())
            });
            match journal_format::answer(&changes) {
                Some(answer) => self.journal.extend([answer, venue(seating)].concat()),
                None => self.journal = opening(table, seating),
            }
            self.truth = (table.clone(), seating.clone());
        });
        let mut changes = mail.iter().filter_map(|(_, mail)| {
            if let Mail::Message(ToGuest::Changed(it)) = mail { Some(it) } else { None }
        });
        match changes.next_back() {
            Some(Change::Played(_)) => {
                assert!(may_move && self.table().game().move_count() == moves_before + 1);
                self.tally.moves += 1;
            }
            Some(Change::Named(..) | Change::Resigned(_)) | None => {}
            Some(_) => self.tally.agreements += 1,
        }
        for person in &mut self.people {
            let waiting = person.incoming.len();
            for (_, mail) in mail.iter().filter(|(link, _)| Some(*link) == person.link) {
                person.incoming.extend(mail.clone().into_messages().map(Arrival::Message));
                person.incoming.extend(matches!(mail, Mail::HangUp).then_some(Arrival::HangUp));
            }
            if person.incoming.len() > waiting {
                person.incoming.push_back(Arrival::Truth(self.truth.0.clone().into()));
            }
        }
    }
}

fn venue(seating: &Seating) -> Vec<u8> {
    journal_format::venue(&message::encode(seating))
}

fn opening(table: &Table<Dense>, seating: &Seating) -> Vec<u8> {
    [journal_format::opening(table.to_bytes()), venue(seating)].concat()
}

#[track_caller]
fn assert_same(table: &Table<Dense>, truth: &Table<Dense>) {
    assert!(
        table.game() == truth.game() && table.undone().eq(truth.undone()),
        "{table:?}\n{truth:?}"
    );
    assert!(table.to_bytes().eq(truth.to_bytes()), "{table:?}\n{truth:?}");
}

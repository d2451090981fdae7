//! Who holds which seat, and who else is known at the table.

use serde::{Deserialize, Serialize};
use tictactoe_core::table::{Change, Command, Name, Table};
use tictactoe_core::{Dense, Player, PlayerCount, Seat};

use crate::net::keys::PublicKey;
use crate::net::message::{DismissReason, SeatInfo, SeatRequest, Standing, ToGuest};

/// Past this many, the visitors who came first are forgotten, and the banned ones last.
const MAX_VISITORS: usize = 500;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seating {
    /// The holder of each seat, in turn order. A seat stays theirs while the computer plays it.
    pub(super) holders: Vec<Option<PublicKey>>,
    /// The seats that the computer plays only until their holders come back.
    pub(super) stand_ins: Vec<Player>,
    pub(super) visitors: Vec<Visitor>,
    /// Whether only holders and visitors are let in.
    pub(super) is_locked: bool,
}

/// Someone who has been let in, and holds no seat. Stored games depend on its fields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Visitor {
    pub(super) key: PublicKey,
    pub(super) standing: Standing,
    pub(super) name: Option<Name>,
}

/// The seats that a guest is to get, and the change that gives the first of them the guest's name.
pub(super) struct Assignment {
    pub(super) seats: Vec<Player>,
    pub(super) naming: Option<Change>,
}

impl Seating {
    pub fn holder(&self, player: Player) -> Option<PublicKey> {
        *self.holders.get(player.index())?
    }

    /// Each seat that somebody holds, with its holder.
    pub(super) fn held(&self) -> impl Iterator<Item = (Player, PublicKey)> {
        let players = (0..).map_while(Player::from_index);
        players.zip(&self.holders).filter_map(|(player, holder)| Some((player, (*holder)?)))
    }

    pub(super) fn seats_of(&self, key: PublicKey) -> Vec<Player> {
        self.held().filter(|&(_, holder)| holder == key).map(|(player, _)| player).collect()
    }

    pub(super) fn is_holder(&self, key: PublicKey) -> bool {
        self.holders.contains(&Some(key))
    }

    pub(super) fn visitor(&self, key: PublicKey) -> Option<Visitor> {
        self.visitors.iter().find(|visitor| visitor.key == key).copied()
    }

    pub fn standing(&self, key: PublicKey) -> Option<Standing> {
        self.visitor(key).map(|visitor| visitor.standing)
    }

    pub(super) fn knows(&self, key: PublicKey) -> bool {
        self.is_holder(key) || self.visitor(key).is_some()
    }

    /// With no `name`, a visitor who is known already keeps theirs.
    pub(super) fn add_visitor(&mut self, key: PublicKey, standing: Standing, name: Option<Name>) {
        match self.visitors.iter_mut().find(|visitor| visitor.key == key) {
            Some(known) => *known = Visitor { key, standing, name: name.or(known.name) },
            None => self.visitors.push(Visitor { key, standing, name }),
        }
    }

    /// Keeps the list of visitors within its limit.
    pub(super) fn forget_visitors(&mut self, is_here: impl Fn(PublicKey) -> bool) {
        while self.visitors.len() > MAX_VISITORS
            && let Some(index) = (0..self.visitors.len())
                .min_by_key(|&it| (is_here(self.visitors[it].key), self.visitors[it].standing))
        {
            self.visitors.remove(index);
        }
    }

    pub(super) fn list(&self, table: &Table<Dense>) -> ToGuest {
        let info = |player| SeatInfo {
            player,
            holder: self.holder(player),
            name: table.name(player).and_then(Name::new),
            is_free: self.is_free(player, table),
        };
        ToGuest::SeatList(
            table.game().rules().players().iter().map(info).collect(),
            self.visitors.iter().map(|visitor| (visitor.key, visitor.standing)).collect(),
        )
    }

    /// Works out what the guest with `key` gets, without changing anything.
    pub(super) fn assign(
        &self,
        key: PublicKey,
        request: &SeatRequest,
        name: Option<Name>,
        table: &Table<Dense>,
    ) -> Result<Assignment, DismissReason> {
        let held = self.seats_of(key);
        let waiting = self.visitor(key).filter(|visitor| visitor.standing == Standing::Waiting);
        let is_back = !held.is_empty() || waiting.is_some();
        let name = name.or(waiting.and_then(|visitor| visitor.name));
        let seats = match request {
            _ if waiting.is_some() => self.free_seats(&[], name, table).unwrap_or_default(),
            _ if is_back => held,
            SeatRequest::Watch => Vec::new(),
            SeatRequest::Return => return Err(DismissReason::Freed),
            SeatRequest::Play(wanted) => self.free_seats(wanted, name, table)?,
        };
        let has_name = name.and_then(|name| table.player_named(&name));
        let naming = match (name, seats.first()) {
            (Some(_), Some(_)) if has_name.is_some_and(|player| seats.contains(&player)) => None,
            (Some(_), Some(&first)) => match table.decide(Command::Name(first, name)) {
                Ok(change) => Some(change),
                // A name that has been taken meanwhile must not keep anybody from their own seat.
                Err(_) if is_back => None,
                Err(_) => return Err(DismissReason::NameTaken),
            },
            _ => None,
        };
        Ok(Assignment { seats, naming })
    }

    pub(super) fn set(&mut self, player: Player, holder: Option<PublicKey>, table: &Table<Dense>) {
        self.holders.resize(table.game().rules().players().get().into(), None);
        self.holders[player.index()] = holder;
        self.visitors.retain(|visitor| Some(visitor.key) != holder);
    }

    /// Seats the players of the `old` table at the `new` one, and gives them their names there.
    ///
    /// They keep their symbols if all can. With too few seats, a second seat goes first, and then the
    /// last guest's. Whoever is left over waits, and gets a seat in the next new game that has one.
    pub(super) fn reseat(
        &mut self,
        old: &Table<Dense>,
        new: &mut Table<Dense>,
        host: PublicKey,
        here: &[PublicKey],
    ) {
        let count = usize::from(new.game().rules().players().get());
        let with_name = |(player, key)| (player, key, old.name(player).and_then(Name::new));
        let mut held = Vec::from_iter(self.held().map(with_name));
        while held.len() > count {
            let is_second = |&index: &usize| held[..index].iter().any(|it| it.1 == held[index].1);
            if let Some(index) = (0..held.len()).rfind(is_second) {
                held.remove(index);
            } else if let Some(index) = held.iter().rposition(|&(_, key, _)| key != host) {
                let (_, key, name) = held.remove(index);
                self.add_visitor(key, Standing::Waiting, name);
            }
        }
        let keeps_symbols = held.iter().all(|(player, ..)| player.index() < count);
        let mut waiting = self.visitors.clone();
        waiting.retain(|it| it.standing == Standing::Waiting && here.contains(&it.key));
        let (mut held, mut waiting) = (held.into_iter().peekable(), waiting.into_iter());

        (self.holders, self.stand_ins) = (vec![None; count], Vec::new());
        for seat in new.game().rules().players().iter() {
            let holder = held.next_if(|&(player, ..)| player == seat || !keeps_symbols);
            let holder = holder.map(|(_, key, name)| (key, name));
            if let Some((key, name)) = holder.or_else(|| waiting.next().map(|it| (it.key, it.name)))
            {
                self.set(seat, Some(key), new);
                // A player whose name has been taken meanwhile goes without.
                let _ = new.submit(Command::Name(seat, name));
            }
        }
    }

    /// Follows a swap: whoever had O has X, and so on round.
    pub(super) fn rotate(&mut self, players: PlayerCount) {
        self.stand_ins.iter_mut().for_each(|seat| *seat = players.before(*seat));
        if !self.holders.is_empty() {
            self.holders.rotate_left(1);
        }
    }

    /// The `wanted` seats, if all are free. If none is wanted: the free seat that has `name`
    /// already, as in a resumed series, or else the first free one.
    fn free_seats(
        &self,
        wanted: &[Player],
        name: Option<Name>,
        table: &Table<Dense>,
    ) -> Result<Vec<Player>, DismissReason> {
        let players = table.game().rules().players().iter();
        let is_free = |player: &Player| self.is_free(*player, table);
        match wanted.iter().find(|player| !is_free(player)) {
            Some(&player) if table.game().seat(player).is_some() => {
                Err(DismissReason::SeatTaken(player))
            }
            Some(&player) => Err(DismissReason::NoSuchSeat(player)),
            None if wanted.is_empty() => {
                let named = name.and_then(|name| table.player_named(&name));
                let seat = named.into_iter().chain(players).find(is_free);
                seat.map(|player| vec![player]).ok_or(DismissReason::NoSeat)
            }
            None => Ok(players.filter(|player| wanted.contains(player)).collect()),
        }
    }

    fn is_free(&self, player: Player, table: &Table<Dense>) -> bool {
        self.holder(player).is_none() && table.game().seat(player) == Some(Seat::Person)
    }
}

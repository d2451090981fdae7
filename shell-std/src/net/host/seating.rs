//! Who holds which seat.

use tictactoe_core::table::{Change, Command, Name, Table};
use tictactoe_core::{Dense, Player, Seat};

use crate::net::keys::PublicKey;
use crate::net::message::{DismissReason, SeatInfo, SeatRequest};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seating {
    /// The holder of each seat, in turn order. A seat stays theirs while the computer plays it.
    pub(super) holders: Vec<Option<PublicKey>>,
    /// The seats that the computer plays only until their holders come back.
    pub(super) stand_ins: Vec<Player>,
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

    pub(super) fn list(&self, table: &Table<Dense>) -> Vec<SeatInfo> {
        let info = |player| SeatInfo {
            player,
            holder: self.holder(player),
            name: table.name(player).and_then(Name::new),
            is_free: self.is_free(player, table),
        };
        table.game().rules().players().iter().map(info).collect()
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
        let is_back = !held.is_empty();
        let seats = match request {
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
    }

    /// Follows a swap: whoever had O has X, and so on round.
    pub(super) fn rotate(&mut self) {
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

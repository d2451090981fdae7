//! Who holds which seat.

use serde::{Deserialize, Serialize};
use tictactoe_core::{Dense, Game, Player, Seat};

use super::message::{Dismissal, Key, Wish};

/// The holder of each seat, in turn order. One that goes to the computer stays theirs, for when it
/// comes back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seating(Vec<Option<Key>>);

impl Seating {
    pub fn holder(&self, player: Player) -> Option<Key> {
        *self.0.get(player.index())?
    }

    pub fn seats_of(&self, key: Key) -> Vec<Player> {
        (0..)
            .map_while(Player::from_index)
            .filter(|&player| self.holder(player) == Some(key))
            .collect()
    }

    /// The seats that `key` would hold, if its wish were granted.
    pub fn grant(
        &self,
        key: Key,
        wish: &Wish,
        game: &Game<Dense>,
    ) -> Result<Vec<Player>, Dismissal> {
        let held = self.seats_of(key);
        let is_free = |&player: &Player| {
            self.holder(player).is_none() && game.seat(player) == Some(Seat::Person)
        };
        let mut players = game.rules().players().iter();
        match wish {
            Wish::Watch => Ok(held),
            Wish::Return if held.is_empty() => Err(Dismissal::Freed),
            Wish::Return => Ok(held),
            Wish::Play(wanted) if wanted.is_empty() && held.is_empty() => {
                players.find(is_free).map(|player| vec![player]).ok_or(Dismissal::NoSeat)
            }
            Wish::Play(wanted) => match wanted
                .iter()
                .find(|player| !held.contains(player) && !is_free(player))
            {
                Some(&player) if game.seat(player).is_some() => Err(Dismissal::SeatTaken(player)),
                Some(&player) => Err(Dismissal::NoSuchSeat(player)),
                None => Ok(players
                    .filter(|player| held.contains(player) || wanted.contains(player))
                    .collect()),
            },
        }
    }

    pub fn set(&mut self, player: Player, holder: Option<Key>, game: &Game<Dense>) {
        self.0.resize(game.rules().players().get().into(), None);
        self.0[player.index()] = holder;
    }

    /// Whoever had O has X, and so on round.
    pub fn rotate(&mut self) {
        let places = self.0.len().min(1);
        self.0.rotate_left(places);
    }
}

//! Requests, which are carried out once every connected player has made them.

use tictactoe_core::table::{Change, Command, Refusal};
use tictactoe_core::{MoveError, Player, Seat, SeatError};

use super::{Host, Key, Objection, ToGuest};

/// A request that waits for consent.
pub(super) struct Motion {
    asker: Player,
    command: Command,
    change: Change,
    agreed: Vec<Key>,
}

impl Motion {
    pub(super) const fn announcement(&self) -> ToGuest {
        ToGuest::Asks(self.asker, self.command)
    }
}

impl Host {
    pub(super) fn request(
        &mut self,
        key: Key,
        seat: Player,
        command: Command,
    ) -> Result<(), Objection> {
        if let (Some(player), false) = (self.absentee(), matches!(command, Command::Seat(..))) {
            return Err(Objection::Away(player));
        }
        let news = match self.motion.as_mut().filter(|motion| motion.command == command) {
            Some(motion) => {
                motion.agreed.retain(|&other| other != key);
                motion.agreed.push(key);
                ToGuest::Agrees(seat)
            }
            None => {
                let change = self.foresee(key, command)?;
                self.motion = Some(Motion { asker: seat, command, change, agreed: vec![key] });
                ToGuest::Asks(seat, command)
            }
        };
        if !self.count_votes() {
            self.broadcast(&news);
        }
        Ok(())
    }

    /// The change that `command` asks for, unless the table would refuse it once it is agreed.
    fn foresee(&self, key: Key, command: Command) -> Result<Change, Objection> {
        let (game, is_over) = (self.table.game(), self.table.outcome().is_some());
        let (players, is_person) =
            (game.rules().players(), |player| game.seat(player) == Some(Seat::Person));
        let refusal = match command {
            Command::Undo if self.table.outcome() == game.outcome() => {
                let is_own = |player| is_person(player) && self.seating.holder(player) == Some(key);
                let kept = (0..game.move_count()).rfind(|&moves| is_own(players.mover(moves)));
                return kept.map(|kept| Change::TakenBack { kept }).ok_or(Objection::NoTurnYet);
            }
            Command::Rematch | Command::Swap if !is_over => Refusal::GameNotOver,
            Command::Tie | Command::Redo if is_over => MoveError::GameOver.into(),
            Command::Seat(player, _) if !players.includes(player) => {
                SeatError::NoSuchPlayer(player).into()
            }
            Command::Seat(player, Seat::Computer(_))
                if !players.iter().any(|other| other != player && is_person(other)) =>
            {
                SeatError::NoPersonLeft.into()
            }
            _ => return Ok(self.table.decide(command)?),
        };
        Err(refusal.into())
    }

    /// Settles the motion if every connected player has agreed, and returns whether it is gone.
    pub(super) fn count_votes(&mut self) -> bool {
        let Some(motion) = self.motion.take() else { return true };
        let is_missing =
            |(_, key): (Player, Key)| self.link_of(key).is_some() && !motion.agreed.contains(&key);
        if self.absentee().is_some() && !matches!(motion.command, Command::Seat(..)) {
            return true;
        }
        if self.players().any(is_missing) {
            self.motion = Some(motion);
            return false;
        }
        let made = self.change(motion.change);
        debug_assert!(made.is_ok(), "it was foreseen, and whatever has changed since withdrew it");
        true
    }

    /// Each seat that a person holds, and who that is.
    fn players(&self) -> impl Iterator<Item = (Player, Key)> {
        let game = self.table.game();
        let people =
            game.rules().players().iter().filter(|&player| game.seat(player) == Some(Seat::Person));
        people.filter_map(|player| Some((player, self.seating.holder(player)?)))
    }

    fn absentee(&self) -> Option<Player> {
        self.players().find(|&(_, key)| self.link_of(key).is_none()).map(|(player, _)| player)
    }
}

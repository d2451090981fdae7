//! Commands such as `undo` and `tie`, which are carried out once every player has asked for them.

use tictactoe_core::table::{Change, Command};
use tictactoe_core::{Player, Seat};

use super::Host;
use crate::net::keys::PublicKey;
use crate::net::message::{Notice, RequestError};

/// A command that waits for the other players to agree.
pub(super) struct Proposal {
    asker: Player,
    command: Command,
    /// What it comes to. Any change to the position drops the proposal, so this stays valid.
    change: Change,
    agreed: Vec<PublicKey>,
}

impl Proposal {
    pub(super) fn notice(&self) -> Notice {
        Notice::Asked(self.asker, self.command.into())
    }
}

impl Host {
    /// Opens a proposal for the player with `key`, or adds their agreement to the open one.
    pub(super) fn propose(
        &mut self,
        key: PublicKey,
        seat: Player,
        command: Command,
    ) -> Result<(), RequestError> {
        self.check_absent_players(command)?;
        let (mut proposal, notice) = match self.proposal.take_if(|open| open.command == command) {
            Some(proposal) => (proposal, Notice::Agreed(seat)),
            None => {
                let change = self.decide_for(key, command)?;
                let proposal = Proposal { asker: seat, command, change, agreed: Vec::new() };
                let notice = proposal.notice();
                (proposal, notice)
            }
        };
        if !proposal.agreed.contains(&key) {
            proposal.agreed.push(key);
        }
        let has_yet_to_agree = |(_, key)| self.is_here(key) && !proposal.agreed.contains(&key);
        if self.seating.held().any(has_yet_to_agree) {
            self.proposal = Some(proposal);
            self.notify_all(notice);
            return Ok(());
        }
        self.change(proposal.change)?;
        if let Command::Seat(player, seat) = command {
            self.seating.stand_ins.retain(|&other| other != player);
            if seat != Seat::Person && self.is_away(player) {
                self.seating.stand_ins.push(player);
            }
        }
        Ok(())
    }

    /// Drops the open proposal, if there is one, and tells everyone.
    pub(super) fn withdraw_proposal(&mut self) {
        if self.proposal.take().is_some() {
            self.notify_all(Notice::Withdrawn);
        }
    }

    /// While a player is away, the others can only give that seat to the computer, and back.
    fn check_absent_players(&self, command: Command) -> Result<(), RequestError> {
        match (self.seating.held().find(|&(_, key)| !self.is_here(key)), command) {
            (None, _) => Ok(()),
            (_, Command::Seat(player, _)) if self.is_away(player) => Ok(()),
            (Some((player, _)), _) => Err(RequestError::Away(player)),
        }
    }

    fn is_away(&self, player: Player) -> bool {
        self.seating.holder(player).is_some_and(|key| !self.is_here(key))
    }

    /// As the table decides it, except that `undo` goes back to the asker's own last turn.
    fn decide_for(&self, key: PublicKey, mut command: Command) -> Result<Change, RequestError> {
        let game = self.table.game();
        let was_ended_by_players = self.table.outcome() != game.outcome();
        if command == Command::Undo && !was_ended_by_players {
            let was_own_turn = |&index: &usize| {
                let player = game.rules().players().mover(index);
                game.seat(player) == Some(Seat::Person) && self.seating.holder(player) == Some(key)
            };
            let kept = (0..game.move_count()).rfind(was_own_turn).ok_or(RequestError::NoTurnYet)?;
            command = Command::UndoTo(kept);
        }
        self.table.decide(command).or(Err(RequestError::Outdated))
    }
}

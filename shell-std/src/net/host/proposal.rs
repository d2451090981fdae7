//! Requests such as `undo`, `tie` and `new`, which are carried out once every player has agreed.

use tictactoe_core::table::{Change, Command, Table};
use tictactoe_core::{Game, Player, Rules, Seat, Seed};

use super::Host;
use crate::net::keys::PublicKey;
use crate::net::message::{Notice, Request, RequestError};

/// A request that waits for the other players to agree.
pub(super) struct Proposal {
    asker: Player,
    subject: Subject,
    agreed: Vec<PublicKey>,
}

#[derive(Clone, Copy)]
enum Subject {
    /// With what it comes to. Any change to the position drops the proposal, so that stays valid.
    Command(Command, Change),
    /// It has no rules until the host has chosen them.
    NewGame(Option<Rules>),
}

impl Proposal {
    pub(super) fn notice(&self) -> Notice {
        Notice::Asked(
            self.asker,
            match self.subject {
                Subject::Command(command, _) => Request::Command(command.into()),
                Subject::NewGame(rules) => Request::NewGame(rules.map(Into::into)),
            },
        )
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
        let concerns_absent = matches!(command, Command::Seat(player, _) if self.is_away(player));
        // While a player is away, the others can only give that seat to the computer, and back.
        if !concerns_absent {
            self.check_all_are_here()?;
        }
        let is_same =
            |it: &mut Proposal| matches!(it.subject, Subject::Command(open, _) if open == command);
        match self.proposal.take_if(is_same) {
            Some(proposal) => self.agree(proposal, key, Notice::Agreed(seat)),
            None => {
                let change = self.decide_for(key, command)?;
                self.open(key, seat, Subject::Command(command, change))
            }
        }
    }

    /// The same for `new`. Only the host can ask for it, and give its `rules`.
    pub(super) fn propose_new_game(
        &mut self,
        key: PublicKey,
        rules: Option<Rules>,
    ) -> Result<(), RequestError> {
        let is_host = key == self.own_key();
        let seat = *self.seating.seats_of(key).first().ok_or(RequestError::Watching)?;
        self.check_all_are_here()?;
        match self.proposal.take_if(|open| matches!(open.subject, Subject::NewGame(_))) {
            Some(open) if is_host => {
                let proposal = Proposal { subject: Subject::NewGame(rules), ..open };
                let notice = proposal.notice();
                self.agree(proposal, key, notice)
            }
            Some(open) => self.agree(open, key, Notice::Agreed(seat)),
            None if is_host => self.open(key, seat, Subject::NewGame(rules)),
            None => Err(RequestError::NoRequest),
        }
    }

    /// From whoever made the request, it only withdraws it.
    pub(super) fn decline(&mut self, key: PublicKey) -> Result<(), RequestError> {
        let seats = self.seating.seats_of(key);
        let seat = *seats.first().ok_or(RequestError::Watching)?;
        let asker = self.proposal.take().ok_or(RequestError::NoRequest)?.asker;
        self.notify_all(match seats.contains(&asker) {
            true => Notice::Withdrawn,
            false => Notice::Declined(seat),
        });
        Ok(())
    }

    /// Drops the open proposal, if there is one, and tells everyone.
    pub(super) fn withdraw_proposal(&mut self) {
        if self.proposal.take().is_some() {
            self.notify_all(Notice::Withdrawn);
        }
    }

    fn open(
        &mut self,
        key: PublicKey,
        asker: Player,
        subject: Subject,
    ) -> Result<(), RequestError> {
        self.withdraw_proposal();
        let proposal = Proposal { asker, subject, agreed: Vec::new() };
        let notice = proposal.notice();
        self.agree(proposal, key, notice)
    }

    /// Adds one player's agreement. If that is not enough, everyone gets the `notice`.
    fn agree(
        &mut self,
        mut proposal: Proposal,
        key: PublicKey,
        notice: Notice,
    ) -> Result<(), RequestError> {
        if !proposal.agreed.contains(&key) {
            proposal.agreed.push(key);
        }
        let has_yet_to_agree = |(_, key)| self.is_here(key) && !proposal.agreed.contains(&key);
        let is_waiting = self.seating.held().any(has_yet_to_agree);
        match (proposal.subject, is_waiting) {
            (Subject::Command(command, change), false) => self.carry_out(command, change)?,
            (Subject::NewGame(Some(rules)), false) => self.begin_new_game(rules),
            _ => {
                self.proposal = Some(proposal);
                self.notify_all(notice);
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command, change: Change) -> Result<(), RequestError> {
        self.change(change)?;
        if let Command::Seat(player, seat) = command {
            self.seating.stand_ins.retain(|&other| other != player);
            if seat != Seat::Person && self.is_away(player) {
                self.seating.stand_ins.push(player);
            }
        }
        Ok(())
    }

    /// Begins a new series, with the same people, names and clock. The old game goes to the history.
    fn begin_new_game(&mut self, rules: Rules) {
        let mut game = Game::new(rules);
        let next_seed = Seed(self.table.game().seed().0.wrapping_add(1));
        game.set_seed(self.rematch_seed.unwrap_or(next_seed));
        let mut table = Table::new(game);
        table.set_rematch_seed(self.rematch_seed);
        table.set_time_control(self.table.time_control());
        let here = Vec::from_iter(self.members.values().map(|member| member.key));
        self.seating.reseat(&self.table, &mut table, self.own_key(), &here);

        self.file.start_new_file();
        (self.table, self.table_bytes, self.sequence) = (table, None, self.sequence.next());
        (self.position_changed_at, self.game_began_at) = (self.sequence, self.sequence);
        for (connection, key) in self.connections() {
            self.welcome(connection, key, self.talk.count);
        }
    }

    fn check_all_are_here(&self) -> Result<(), RequestError> {
        let absent = self.seating.held().find(|&(_, key)| !self.is_here(key));
        absent.map_or(Ok(()), |(player, _)| Err(RequestError::Away(player)))
    }

    fn is_away(&self, player: Player) -> bool {
        self.seating.holder(player).is_some_and(|key| !self.is_here(key))
    }

    /// As the table decides it, except that `undo` goes back to the asker's own last turn.
    fn decide_for(&self, key: PublicKey, command: Command) -> Result<Change, RequestError> {
        let game = self.table.game();
        let was_ended_by_players = self.table.outcome() != game.outcome();
        if command == Command::Undo && !was_ended_by_players {
            let is_own = |player| {
                game.seat(player) == Some(Seat::Person) && self.seating.holder(player) == Some(key)
            };
            return self.table.last_turn_of(is_own).ok_or(RequestError::NoTurnYet);
        }
        self.table.decide(command).or(Err(RequestError::Outdated))
    }
}

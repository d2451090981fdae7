//! In a network game: checks what a player may do, and follows what the host has done.

#![cfg_attr(not(feature = "remote"), allow(dead_code, reason = "nothing turns the mode on"))]

use super::{InputResult, Transition};
use crate::board::Storage;
use crate::dialogue::commands::{Permission, Request};
use crate::dialogue::error::InputError;
use crate::dialogue::remote::{Incoming, Link, MAX_CHAT_BYTES, Outgoing, Remote, Role};
use crate::dialogue::reply::Section;
use crate::dialogue::saves::Saves;
use crate::dialogue::state::State;
use crate::dialogue::status::Ending;
use crate::table::{Change, Command, CommandError, Event};

const BROKEN_RULES: &str = "the host has sent something that the rules do not allow";

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    /// Refuses a request that this terminal may not make. The host checks again whatever it is sent.
    pub(super) fn check_permission(&mut self, request: &Request<'_>) -> InputResult {
        let Some(remote) = self.conversation.remote() else { return Ok(()) };
        let is_move = matches!(request, Request::Table(Command::Play(_)));
        let cause = match request.permission() {
            Permission::Advice if !remote.allows_advice(self.table) => {
                "players get no advice until the game is over"
            }
            Permission::OwnSeat | Permission::Agreement if remote.is_watching() => {
                "you are watching, and hold no seat"
            }
            _ if is_move && !self.table.is_over() && !remote.is_own_turn(self.table) => {
                let turn = self.table.game().turn();
                return Err(self.error(&format_args!("it is {turn}'s turn")));
            }
            Permission::Host if remote.role != Role::Host => "only the host can do that",
            Permission::Nobody => "a game over the network keeps its rules; R starts the next one",
            _ => return Ok(()),
        };
        Err(self.error(&cause))
    }

    /// Sends `command`, unless the copy of the table shows that it would be refused.
    pub(super) fn send_command(&mut self, command: Command) -> InputResult {
        let own_seat = self.conversation.remote().and_then(|remote| remote.seats().next());
        match (self.table.decide(command), own_seat) {
            (Ok(_), _) => self.send(Outgoing::Command(command)),
            // A player resigns for their own seat, whoever's turn it is.
            (Err(CommandError::NotTwoSeats(_)), Some(seat)) => {
                Err(self.error(&CommandError::NotTwoSeats(seat)))
            }
            // The usual words for this tell of `new`, which a network game does not have.
            (Err(error @ CommandError::GameNotOver), _) => Err(self.error(&error)),
            (Err(error), _) => Err(self.explain(error, command)),
        }
    }

    pub(super) fn send_chat(&mut self, text: &str) -> InputResult {
        match text.try_into() {
            Ok(chat) if !text.is_empty() => self.send(Outgoing::Say(chat)),
            _ => {
                Err(self.error(&format_args!("say takes from 1 to {MAX_CHAT_BYTES} bytes of text")))
            }
        }
    }

    pub(super) fn send(&mut self, outgoing: Outgoing) -> InputResult {
        match &mut self.conversation.remote {
            Some(remote) if remote.link == Link::Idle => {
                (remote.link, remote.outgoing) = (Link::AwaitingReply, Some(outgoing));
                Ok(())
            }
            _ => Err(self.error(&"there is no link to the host just now")),
        }
    }

    pub(in crate::dialogue) fn follow_host(&mut self, incoming: Incoming<'_>) -> InputResult {
        let Some(remote) = &mut self.conversation.remote else { return Ok(()) };
        match (incoming, remote.link) {
            (Incoming::Welcome { table, seats }, Link::Connecting | Link::Broken) => {
                remote.link = Link::Idle;
                remote.set_seats(seats);
                self.welcome(table)?;
            }
            (Incoming::Seats(seats), Link::Idle | Link::AwaitingReply) => {
                remote.set_seats(seats);
                self.skips_question = true;
            }
            (Incoming::Changed(change), Link::Idle | Link::AwaitingReply) => self.follow(change)?,
            (Incoming::Accepted, Link::AwaitingReply) => remote.link = Link::Idle,
            (Incoming::Refused(cause), Link::AwaitingReply) => {
                remote.link = Link::Idle;
                return Err(self.error(cause));
            }
            // What was under way is not sent again: the next welcome shows what came of it.
            (Incoming::Disconnected, Link::Idle | Link::AwaitingReply) => {
                remote.link = Link::Broken;
                self.say(Section::Note("Connection lost. Trying again; Q quits."));
            }
            (Incoming::Disconnected, Link::Connecting | Link::Broken) => self.skips_question = true,
            (Incoming::HostLeft, _) => {
                self.say(Section::Text("The host has left."));
                self.goodnight();
            }
            (Incoming::Failed(cause), _) => return Err(self.fail(cause)),
            _ => return Err(self.fail(&BROKEN_RULES)),
        }
        Ok(())
    }

    fn welcome(&mut self, table: &[u8]) -> InputResult {
        let state = self.conversation.state;
        if self.table.load(table).is_err() {
            (self.conversation.has_game, self.conversation.has_unsaved_changes) = (false, false);
            return Err(self.fail(&BROKEN_RULES));
        }
        // A terminal that has set the game up itself knows already whether it is saved.
        self.conversation.has_unsaved_changes |= !self.conversation.has_game;
        (self.conversation.has_game, self.conversation.owes_window_tip) = (true, false);
        self.conversation.settings.begin_game();
        self.say(Section::GameOpened);
        self.show_rules_and_board();
        self.tip_of_window(self.table.game().rules().size());
        self.say(Section::OwnSeats);
        if self.conversation.remote().is_some_and(|remote| remote.role == Role::Host) {
            self.say(Section::Invitation);
        }
        self.keep_question_about_save(state);
        Ok(())
    }

    fn follow(&mut self, change: Change) -> InputResult {
        let state = self.conversation.state;
        let event = self.table.apply(change).map_err(|_| self.fail(&BROKEN_RULES))?;
        self.announce(event);
        let is_player = self.conversation.remote().is_some_and(|remote| !remote.is_watching());
        match event {
            // A bot that was asked twice for one move would send two.
            Event::Named(_) => self.skips_question = true,
            Event::Rematched { swaps_seats: true } if is_player => self.say(Section::OwnSeats),
            _ => {}
        }
        self.keep_question_about_save(state);
        Ok(())
    }

    /// A question about a save stays open while the game goes on.
    fn keep_question_about_save(&mut self, before: State) {
        if let State::Save(_) | State::Overwrite(_) | State::DiscardToQuit(_) | State::Delete =
            before
        {
            self.conversation.state = before;
        }
    }

    fn fail(&mut self, cause: &dyn core::fmt::Display) -> InputError {
        self.conversation.state = State::Ended(Ending::NetworkFailed);
        self.error(cause)
    }

    /// Has the shell tell the host that this player has quit.
    pub(super) fn leave(&mut self, discards_game: bool) {
        if let Some(Remote { outgoing, .. }) = &mut self.conversation.remote {
            *outgoing = Some(Outgoing::Leave { discards_game });
        }
    }
}

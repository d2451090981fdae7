//! In a network game: checks what a player may do, and follows what the host has done.

use core::mem;
use core::time::Duration;

use super::{InputResult, Transition};
use crate::board::Storage;
use crate::dialogue::commands::{NetworkRequest, Request};
use crate::dialogue::error::InputError;
use crate::dialogue::remote::{Incoming, Link, MAX_CHAT_BYTES, Outgoing, Remote, RequestState};
use crate::dialogue::reply::{NetworkSection, Section};
use crate::dialogue::saves::Saves;
use crate::dialogue::state::State;
use crate::dialogue::status::{Ending, Status};
use crate::table::{Change, Command, CommandError, Event};

const BROKEN_RULES: &str = "the host has sent something that the rules do not allow";

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    /// Refuses a request that this terminal may not make. The host checks again whatever it is sent.
    pub(super) fn check_permission(&mut self, request: &Request<'_>) -> InputResult {
        let Some(remote) = self.conversation.remote() else { return Ok(()) };
        if let Some(cause) = remote.forbids(request.permission(), self.table) {
            return Err(self.error(&cause));
        }
        let is_move = matches!(request, Request::Table(command) if command.takes_turn());
        if is_move && !self.table.is_over() && !remote.is_own_turn(self.table) {
            let turn = self.table.turn();
            return Err(self.error(&format_args!("it is {turn}'s turn")));
        }
        Ok(())
    }

    pub(super) fn execute_network_request(&mut self, request: NetworkRequest<'_>) -> InputResult {
        match request {
            _ if !self.conversation.is_remote() => return Err(InputError::WrongQuestion),
            NetworkRequest::Say(text) => self.send_chat(text)?,
            NetworkRequest::Talk => self.say(Section::Network(NetworkSection::Talk)),
            NetworkRequest::Invite => self.say(Section::Network(NetworkSection::Invitation)),
            NetworkRequest::Decline => self.send(Outgoing::Decline)?,
            NetworkRequest::Free(player) => self.send(Outgoing::Free(player))?,
            NetworkRequest::FreeWatchers => self.send(Outgoing::FreeWatchers)?,
            NetworkRequest::Lock(is_locked) => self.send(Outgoing::Lock(is_locked))?,
        }
        Ok(())
    }

    /// Whether `no` would decline a request.
    pub(super) fn has_request_to_answer(&self) -> bool {
        let remote = self.conversation.remote().filter(|remote| !remote.is_watching());
        remote.is_some_and(|remote| remote.request != RequestState::Closed)
    }

    /// Ends a reply that has no question.
    pub(super) fn say_what_is_awaited(&mut self, status: Status) {
        let section = match status {
            Status::Waiting(player) => {
                self.say(Section::TimeLeft);
                NetworkSection::WaitingFor(player)
            }
            Status::WaitingForPlayers => NetworkSection::WaitingForPlayers,
            Status::Disconnected => NetworkSection::WaitingForHost,
            _ => return,
        };
        self.say(Section::Network(section));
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
            // The usual words for this tell of `new`, which is only for the host.
            (Err(error @ CommandError::GameNotOver), _) => Err(self.error(&error)),
            (Err(error), _) => Err(self.explain(error, command)),
        }
    }

    fn send_chat(&mut self, text: &str) -> InputResult {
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
            (Incoming::Welcome { table, seats }, link) => {
                let is_new_game = remote.is_connected();
                remote.link = if is_new_game { link } else { Link::Idle };
                remote.request = RequestState::Closed;
                remote.set_seats(seats);
                self.welcome(table, is_new_game)?;
            }
            (Incoming::Seats(seats), Link::Idle | Link::AwaitingReply) => {
                remote.set_seats(seats);
                self.skips_question = true;
            }
            (Incoming::Changed { change, time_used }, Link::Idle | Link::AwaitingReply) => {
                if !matches!(change, Change::Named(..)) {
                    remote.request = RequestState::Closed;
                }
                self.follow(change, time_used)?;
            }
            (Incoming::Request(state), Link::Idle | Link::AwaitingReply) => {
                let before = mem::replace(&mut remote.request, state);
                self.follow_request(before, state);
            }
            (Incoming::Accepted, Link::AwaitingReply) => remote.link = Link::Idle,
            (Incoming::Refused(cause), Link::AwaitingReply) => {
                remote.link = Link::Idle;
                if self.conversation.state.is_setting_up() {
                    self.return_to_game();
                }
                return Err(self.error(cause));
            }
            // What was under way is not sent again: the next welcome shows what came of it.
            (Incoming::Disconnected, Link::Idle | Link::AwaitingReply) => {
                (remote.link, remote.request) = (Link::Broken, RequestState::Closed);
                self.say(Section::Note("Connection lost. Trying again; Q quits."));
            }
            (Incoming::Disconnected, Link::Connecting | Link::Broken) => self.skips_question = true,
            (Incoming::HostLeft, _) => {
                self.say(Section::Text("The host has left."));
                self.goodnight();
            }
            (Incoming::Failed, _) => self.ask(State::Ended(Ending::NetworkFailed)),
            _ => return Err(self.broken_rules()),
        }
        Ok(())
    }

    fn welcome(&mut self, table: &[u8], is_new_game: bool) -> InputResult {
        let state = self.conversation.state;
        if self.table.load(table).is_err() {
            (self.conversation.has_game, self.conversation.has_unsaved_changes) = (false, false);
            return Err(self.broken_rules());
        }
        if is_new_game {
            (self.conversation.own_checksum, self.conversation.has_unsaved_changes) = (None, false);
        }
        // A terminal that has set the game up itself knows already whether it is saved.
        self.conversation.has_unsaved_changes |= !self.conversation.has_game;
        (self.conversation.has_game, self.conversation.owes_window_tip) = (true, false);
        self.conversation.settings.begin_game();
        self.say(Section::GameOpened);
        self.show_rules_and_board();
        self.tip_of_window(self.table.game().rules().size());
        self.say(Section::Network(NetworkSection::OwnSeats));
        self.say(Section::Network(NetworkSection::Welcomed));
        self.keep_question_about_save(state);
        Ok(())
    }

    fn follow(&mut self, change: Change, time_used: Duration) -> InputResult {
        let state = self.conversation.state;
        self.table.set_time_used(time_used);
        let event = self.table.apply(change).map_err(|_| self.broken_rules())?;
        self.announce(event);
        let is_player = self.conversation.remote().is_some_and(|remote| !remote.is_watching());
        match event {
            // A bot that was asked twice for one move would send two.
            Event::Named(_) => (self.conversation.state, self.skips_question) = (state, true),
            Event::Rematched { swaps_seats: true } if is_player => {
                self.say(Section::Network(NetworkSection::OwnSeats));
            }
            #[cfg(feature = "club")]
            _ if is_player && super::opening::may_change_sides(event, self.table) => {
                self.say(Section::Network(NetworkSection::OwnSeats));
            }
            _ => {}
        }
        self.keep_question_about_save(state);
        Ok(())
    }

    /// A question is asked again only if a request that has come to nothing had put it aside.
    fn follow_request(&mut self, before: RequestState, now: RequestState) {
        let state = self.conversation.state;
        let was_put_aside = before == RequestState::Agreed
            && (state.is_setting_up() || matches!(state, State::Again));
        if was_put_aside && now == RequestState::Closed {
            self.return_to_game();
        } else {
            self.skips_question = true;
        }
    }

    /// A question about a save stays open while the game goes on.
    fn keep_question_about_save(&mut self, before: State) {
        if let State::Save(_) | State::Overwrite(_) | State::DiscardToQuit(_) | State::Delete =
            before
        {
            self.conversation.state = before;
        }
    }

    fn broken_rules(&mut self) -> InputError {
        self.conversation.state = State::Ended(Ending::NetworkFailed);
        self.error(&BROKEN_RULES)
    }

    /// Has the shell tell the host that this player has quit.
    pub(super) fn leave(&mut self, discards_game: bool) {
        if let Some(Remote { outgoing, .. }) = &mut self.conversation.remote {
            *outgoing = Some(Outgoing::Leave { discards_game });
        }
    }
}

//! One terminal's side of the protocol. It passes the host's messages to the dialogue, and the
//! dialogue's requests to the host. The host's own terminal is a guest like any other.

use std::fmt::Display;
use std::mem;
use std::time::Duration;

use tictactoe_core::dialogue::{Event, Incoming, Outgoing, RequestState, Role, Saves, Status};
use tictactoe_core::shell_support::max_blob_bytes;
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Player, Style};

use super::host::Departure;
use super::message::{Change, DismissReason, Notice, Sequence, ToGuest, ToHost};
use super::notices;
use crate::company::{Company, OpenRequest};
use crate::screen::Context;

/// The largest table. A move's time takes less than two moves, and 64 KiB hold 26 names and a score.
const MAX_TABLE_BYTES: usize = 3 * max_blob_bytes(usize::MAX) as usize + 64 * 1024;
/// How many lines of talk are kept.
const MAX_TALK: usize = 1_000;
const BAD_MESSAGE: &str = "the host has sent something that the rules do not allow";

pub struct Guest {
    role: Role,
    /// The word to join with.
    invitation: String,
    /// The host's address and port, as the guests connect to it.
    address: String,
    seats: Vec<Player>,
    company: Company,
    /// The last change that the host has sent.
    seen: Sequence,
    /// As much of the host's table as has arrived.
    table_bytes: Vec<u8>,
    has_shown_address: bool,
    departure: Option<Departure>,
}

impl Guest {
    pub fn new(role: Role, invitation: &str, address: &str) -> Self {
        Self {
            role,
            invitation: invitation.into(),
            address: address.into(),
            seats: Vec::new(),
            company: Company::default(),
            seen: Sequence::default(),
            table_bytes: Vec::new(),
            has_shown_address: false,
            departure: None,
        }
    }

    /// How the player has quit, if they have.
    pub const fn departure(&self) -> Option<Departure> {
        self.departure
    }

    pub const fn company(&self) -> &Company {
        &self.company
    }

    /// The line with the address, and the line to join with.
    pub fn invitation_lines(&self) -> [String; 2] {
        [
            format!("Guests must be able to reach {}.", self.address),
            format!("To join: tictactoe join {}", self.invitation),
        ]
    }

    /// Shows the dialogue's reply, and returns the message for the host if there is one.
    pub fn show_reply(&mut self, context: &mut Context<'_, impl Saves>) -> Option<ToHost> {
        while let Some(event) = context.show_line() {
            for line in self.lines_for(&event) {
                context.print(Style::Plain, &line);
            }
        }
        Some(match context.dialogue.take_outgoing()? {
            Outgoing::Command(command) => ToHost::Command(self.seen, command.into()),
            Outgoing::NewGame(rules) => ToHost::NewGame(rules.map(Into::into)),
            Outgoing::Decline => ToHost::Decline,
            Outgoing::Say(text) => ToHost::Say(text.as_str().into()),
            Outgoing::Free(player) => ToHost::Free(player),
            Outgoing::FreeWatchers => ToHost::FreeWatchers,
            Outgoing::Lock(is_locked) => ToHost::Lock(is_locked),
            Outgoing::Leave { discards_game } => {
                self.departure =
                    Some(if discards_game { Departure::Discard } else { Departure::Keep });
                return None;
            }
        })
    }

    /// Takes a message from the host. Call [`show_reply`](Self::show_reply) next.
    pub fn receive(&mut self, message: ToGuest, context: &mut Context<'_, impl Saves>) {
        let table_bytes;
        let incoming = match &message {
            _ if matches!(context.dialogue.status(), Status::Ended(_)) => return,
            ToGuest::TablePart(part) if self.table_bytes.len() + part.len() <= MAX_TABLE_BYTES => {
                return self.table_bytes.extend(part);
            }
            ToGuest::Welcome(progress, seats) => {
                (self.seen, self.seats) = (progress.sequence, seats.clone());
                (table_bytes, self.company.request) = (mem::take(&mut self.table_bytes), None);
                Incoming::Welcome { table: &table_bytes, seats }
            }
            ToGuest::Dismissed(DismissReason::HostLeft) => Incoming::HostLeft,
            ToGuest::Dismissed(reason) => return fail(reason, context),
            &ToGuest::Changed { change, time_used_ms } => {
                self.seen = self.seen.next();
                self.company.request.take_if(|_| !matches!(change, Change::Named(..)));
                let time_used = Duration::from_millis(time_used_ms.into());
                Incoming::Changed { change: change.into(), time_used }
            }
            ToGuest::Accepted => Incoming::Accepted,
            ToGuest::Refused(error) => Incoming::Refused(error),
            ToGuest::YourSeats(seats) => {
                self.seats.clone_from(seats);
                Incoming::Seats(seats)
            }
            ToGuest::Roster(roster) => return self.company.roster.clone_from(roster),
            ToGuest::Notice(notice) => match self.show_notice(notice, context) {
                Some(state) => Incoming::Request(state),
                None => return,
            },
            ToGuest::TablePart(_) | ToGuest::SeatList(..) => return fail(&BAD_MESSAGE, context),
        };
        context.dialogue.receive(incoming);
    }

    /// For a connection that has broken. Call [`show_reply`](Self::show_reply) next.
    pub fn disconnect(&mut self, context: &mut Context<'_, impl Saves>) {
        (self.table_bytes, self.company.request) = (Vec::new(), None);
        context.dialogue.receive(Incoming::Disconnected);
    }

    /// The lines that the dialogue leaves to its shell.
    fn lines_for(&mut self, event: &Event) -> Vec<String> {
        match event {
            Event::Welcomed if mem::replace(&mut self.has_shown_address, true) => Vec::new(),
            Event::Welcomed if self.role == Role::Guest => {
                vec![format!("Connected to {}.", self.address)]
            }
            Event::Welcomed | Event::Invitation => self.invitation_lines().into(),
            Event::Talk if self.company.talk.is_empty() => vec!["Nothing has been said.".into()],
            Event::Talk => self.company.talk.clone().into(),
            _ => Vec::new(),
        }
    }

    /// Returns the state of the request, if the notice is about one.
    fn show_notice(
        &mut self,
        notice: &Notice,
        context: &mut Context<'_, impl Saves>,
    ) -> Option<RequestState> {
        let table = context.dialogue.table();
        let Some((style, line)) = table.and_then(|it| notices::words(notice, it, &self.seats))
        else {
            fail(&BAD_MESSAGE, context);
            return None;
        };
        let state = table.and_then(|table| self.follow_request(notice, table));
        context.print(style, &line);
        if let Notice::Said(_) = notice {
            let talk = &mut self.company.talk;
            talk.push_back(line);
            talk.drain(..talk.len().saturating_sub(MAX_TALK));
        }
        state
    }

    fn follow_request(&mut self, notice: &Notice, table: &Table<Dense>) -> Option<RequestState> {
        let open = &mut self.company.request;
        match *notice {
            Notice::Asked(player, request) => {
                // `new` is announced again with its rules, and an agreement to it still holds.
                let has_agreed = open.as_ref().is_some_and(|open| open.answer.is_none());
                let can_answer = !self.seats.is_empty() && !self.seats.contains(&player);
                let answer = (can_answer && !has_agreed).then(|| notices::agreement(request));
                let sentence = notices::asking(player, request, table)?;
                *open = Some(OpenRequest { sentence, answer });
            }
            Notice::Agreed(player) if self.seats.contains(&player) => open.as_mut()?.answer = None,
            Notice::Declined(_) | Notice::Withdrawn => *open = None,
            _ => return None,
        }
        Some(match open {
            None => RequestState::Closed,
            Some(OpenRequest { answer: None, .. }) if !self.seats.is_empty() => {
                RequestState::Agreed
            }
            Some(_) => RequestState::Open,
        })
    }
}

/// Ends the dialogue with an error.
pub fn fail(cause: &dyn Display, context: &mut Context<'_, impl Saves>) {
    context.print(Style::Error, &format!("Error: {cause}."));
    context.dialogue.receive(Incoming::Failed);
}

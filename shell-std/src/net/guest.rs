//! One terminal's side of the protocol. It passes the host's messages to the dialogue, and the
//! dialogue's requests to the host. The host's own terminal is a guest like any other.

use std::mem;

use tictactoe_core::dialogue::{Event, Incoming, MAX_CHAT_BYTES, Outgoing, Saves, Status};
use tictactoe_core::shell_support::{Escaped, max_blob_bytes};
use tictactoe_core::table::{Command, Table};
use tictactoe_core::{Dense, Player, Seat, Style};

use super::host::Departure;
use super::message::{Change, DismissReason, Notice, Sequence, ToGuest, ToHost};
use crate::screen::Context;

/// The largest table. 64 KiB are far more than 26 names and a score take.
const MAX_TABLE_BYTES: usize = max_blob_bytes(usize::MAX) as usize + 64 * 1024;
const BAD_MESSAGE: Incoming<'static> =
    Incoming::Failed(&"the host has sent something that the rules do not allow");

#[derive(Default)]
pub struct Guest {
    /// The word to join with.
    invitation: String,
    seats: Vec<Player>,
    /// The seats that other players have been seen to take.
    taken_seats: Vec<Player>,
    /// The last change that the host has sent.
    seen: Sequence,
    /// As much of the host's table as has arrived.
    table_bytes: Vec<u8>,
    departure: Option<Departure>,
}

impl Guest {
    pub fn new(invitation: &str) -> Self {
        Self { invitation: invitation.into(), ..Self::default() }
    }

    /// How the player has quit, if they have.
    pub const fn departure(&self) -> Option<Departure> {
        self.departure
    }

    pub fn invitation_line(&self) -> String {
        format!("To join: tictactoe join {}", self.invitation)
    }

    /// Whether a person's seat has not been seen to be taken.
    pub fn has_free_seat(&self, table: &Table<Dense>) -> bool {
        table.game().rules().players().iter().any(|player| {
            let is_taken = self.seats.contains(&player) || self.taken_seats.contains(&player);
            table.game().seat(player) == Some(Seat::Person) && !is_taken
        })
    }

    /// Shows the dialogue's reply, and returns the message for the host if there is one.
    pub fn show_reply(&mut self, context: &mut Context<'_, impl Saves>) -> Option<ToHost> {
        while let Some(event) = context.show_line() {
            if event == Event::Invitation {
                context.print(Style::Plain, &self.invitation_line());
            }
        }
        Some(match context.dialogue.take_outgoing()? {
            Outgoing::Command(command) => ToHost::Command(self.seen, command.into()),
            Outgoing::Say(text) => ToHost::Say(text.as_str().into()),
            Outgoing::Free(player) => ToHost::Free(player),
            Outgoing::Leave { discards_game } => {
                self.departure =
                    Some(if discards_game { Departure::Discard } else { Departure::Keep });
                return None;
            }
        })
    }

    /// Takes a message from the host. Call [`show_reply`](Self::show_reply) next.
    pub fn receive(&mut self, message: ToGuest, context: &mut Context<'_, impl Saves>) {
        self.note_taken_seats(&message, context.dialogue.table());
        let table_bytes;
        let incoming = match &message {
            _ if matches!(context.dialogue.status(), Status::Ended(_)) => return,
            ToGuest::TablePart(part) if self.table_bytes.len() + part.len() <= MAX_TABLE_BYTES => {
                return self.table_bytes.extend(part);
            }
            ToGuest::Welcome(progress, seats) => {
                (self.seen, self.seats) = (progress.sequence, seats.clone());
                table_bytes = mem::take(&mut self.table_bytes);
                Incoming::Welcome { table: &table_bytes, seats }
            }
            ToGuest::Dismissed(DismissReason::HostLeft) => Incoming::HostLeft,
            ToGuest::Dismissed(reason) => Incoming::Failed(reason),
            &ToGuest::Changed(change) => {
                self.seen = self.seen.next();
                Incoming::Changed(change.into())
            }
            ToGuest::Accepted => Incoming::Accepted,
            ToGuest::Refused(error) => Incoming::Refused(error),
            ToGuest::YourSeats(seats) => {
                self.seats.clone_from(seats);
                Incoming::Seats(seats)
            }
            ToGuest::Notice(notice) => {
                match context.dialogue.table().and_then(|table| self.words(notice, table)) {
                    Some((style, line)) => return context.print(style, &line),
                    None => BAD_MESSAGE,
                }
            }
            ToGuest::TablePart(_) | ToGuest::SeatList(_) => BAD_MESSAGE,
        };
        context.dialogue.receive(incoming);
    }

    /// For a connection that has broken. Call [`show_reply`](Self::show_reply) next.
    pub fn disconnect(&mut self, context: &mut Context<'_, impl Saves>) {
        self.table_bytes = Vec::new();
        context.dialogue.receive(Incoming::Disconnected);
    }

    fn note_taken_seats(&mut self, message: &ToGuest, table: Option<&Table<Dense>>) {
        match (message, table) {
            (ToGuest::Notice(Notice::Joined(seats)), _) => {
                self.taken_seats.retain(|seat| !seats.contains(seat));
                self.taken_seats.extend(seats);
            }
            (ToGuest::Notice(Notice::Freed(freed)), _) => {
                self.taken_seats.retain(|seat| seat != freed)
            }
            (ToGuest::Changed(Change::Rematched { swaps_seats: true, .. }), Some(table)) => {
                let players = table.game().rules().players();
                let moved =
                    players.iter().filter(|&it| self.taken_seats.contains(&players.after(it)));
                self.taken_seats = moved.collect();
            }
            _ => {}
        }
    }

    /// The line for a notice, or `None` if no honest host would send it.
    fn words(&self, notice: &Notice, table: &Table<Dense>) -> Option<(Style, String)> {
        let with_names = |players: &[Player]| {
            and_list(players.iter().map(|&player| match table.name(player) {
                Some(name) => format!("{name} ({player})"),
                None => player.to_string(),
            }))
        };
        let line = match notice {
            Notice::Joined(players) if players.is_empty() => "Someone is watching.".into(),
            Notice::Joined(players) => format!("{} joined.", with_names(players)),
            Notice::Left(players) => format!("{} left.", with_names(players)),
            Notice::Freed(player) => format!("Seat {player} is free."),
            Notice::Said(_, text) if text.len() > MAX_CHAT_BYTES => return None,
            Notice::Said(Some(player), text) => format!("{player} says: {}", Escaped(text)),
            Notice::Said(None, text) => format!("Someone watching says: {}", Escaped(text)),
            Notice::Asked(player, _) | Notice::Agreed(player) if self.seats.contains(player) => {
                "The others have yet to agree.".into()
            }
            &Notice::Asked(player, command) => {
                let command = Command::from(command);
                let request = format!("{player} asks for {}.", describe(command)?);
                if self.seats.is_empty() {
                    request
                } else {
                    format!("{request} Type \"{command}\" to agree.")
                }
            }
            Notice::Agreed(player) => format!("{player} agrees."),
            Notice::Withdrawn => "The request is withdrawn.".into(),
            Notice::DiskFailed => {
                "Tip: moves are no longer safe, since the host cannot write to its \
                disk; type \"save\" to keep a copy."
                    .into()
            }
            Notice::DiskRecovered => {
                "Tip: the host's disk works again, and all moves are safe.".into()
            }
            Notice::ChangesLost => "Tip: the last moves or changes are gone, since the host could \
                not write them to its disk; play goes on from the newest state that it kept."
                .into(),
        };
        let is_tip =
            matches!(notice, Notice::DiskFailed | Notice::DiskRecovered | Notice::ChangesLost);
        Some((if is_tip { Style::Note } else { Style::Plain }, line))
    }
}

/// What a request asks for, or `None` if the command needs no agreement.
fn describe(command: Command) -> Option<String> {
    Some(match command {
        Command::Undo => "an undo".into(),
        Command::UndoTo(moves) => format!("an undo to move {moves}"),
        Command::Redo => "a redo".into(),
        Command::Tie => "a tie".into(),
        Command::Rematch => "a rematch".into(),
        Command::Swap => "a rematch in which O starts".into(),
        Command::Seat(player, Seat::Person) => format!("a person to play {player}"),
        Command::Seat(player, Seat::Computer(_)) => format!("the computer to play {player}"),
        Command::Level(_) => format!("the computer to play at {command}"),
        Command::Play(_) | Command::Name(..) | Command::Resign => return None,
    })
}

/// Such as `X, O and A`.
fn and_list(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

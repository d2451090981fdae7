//! One terminal's side of a game over the network. Its dialogue holds the replica, and answers
//! whatever only looks. Whatever would change the table goes to the host.

use std::mem;

use tictactoe_core::dialogue::{Ending, Event, Input, Question, Request, Saves, Status};
use tictactoe_core::save::{looks_like_save, max_blob_bytes};
use tictactoe_core::table::{Change, Command, Table};
use tictactoe_core::{Dense, Player, Seat, Style};

use super::message::{Dismissal, MAX_TALK_BYTES, Objection, Serial, ToGuest, ToHost};
use super::words;
pub use super::words::HELP;
use crate::audience::{Desk, Dialogue};

/// Far more than 26 names and a score take.
const EXTRAS_BYTES: usize = 64 * 1024;

#[derive(Default)]
pub struct Guest {
    is_host: bool,
    /// The line that tells how to join.
    invitation: String,
    seats: Vec<Player>,
    is_welcomed: bool,
    /// The last change that the host has sent, or `None` while there is no link.
    seen: Option<Serial>,
    /// What has arrived of the table.
    blob: Vec<u8>,
    /// How many messages the host has yet to answer.
    unanswered: usize,
    /// Whether the players have been prompted since their last answer.
    has_prompted: bool,
    is_in_paste: bool,
    ending: Option<Ending>,
    outbox: Vec<ToHost>,
}

/// What a line is meant as, where that is not for the dialogue to answer.
enum Intent {
    Send(ToHost),
    Refuse(String),
    Invite,
    Leave,
}

impl Guest {
    pub fn new(is_host: bool, invitation: &str) -> Self {
        Self {
            is_host,
            invitation: format!("To join: tictactoe join {invitation}"),
            ..Self::default()
        }
    }

    pub fn take_outbox(&mut self) -> Vec<ToHost> {
        mem::take(&mut self.outbox)
    }

    /// How it has ended for this terminal, if the dialogue does not know.
    pub const fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub const fn has_been_welcomed(&self) -> bool {
        self.is_welcomed
    }

    /// If so, the next answer had better wait, since it may be meant for what follows.
    pub const fn awaits_host(&self) -> bool {
        self.unanswered > 0
    }

    pub fn must_play_computer(&self, table: &Table<Dense>) -> bool {
        self.is_host
            && self.seen.is_some()
            && !self.awaits_host()
            && table.computer_to_move().is_some()
    }

    pub fn play_computer(&mut self, command: Command) {
        self.send(ToHost::Command(self.seen.unwrap_or_default(), command));
    }

    pub fn submit(&mut self, input: Input<'_>, desk: &mut Desk<'_, impl Saves>) {
        let line = if let Input::Line(bytes) = input {
            str::from_utf8(bytes).unwrap_or_default()
        } else {
            ""
        };
        let line = line
            .trim_matches(|character: char| character.is_whitespace() || character == '\u{FEFF}');
        self.has_prompted = false;
        // A code gets one error, at its start. None of it may reach the replica.
        self.is_in_paste &= !matches!(input, Input::End | Input::Request(_));
        if self.is_in_paste || looks_like_save(line.as_bytes()) {
            if !self.is_in_paste {
                desk.refuse("a code cannot be used in a game over the network");
            }
            let is_last = line.to_ascii_uppercase().contains("END TICTACTOE")
                || is_any(line, &["q", "b", "?"]);
            self.is_in_paste = !is_last;
            if is_last {
                self.prompt(desk);
            }
            return;
        }
        match self.intent(input, line, desk.dialogue) {
            Some(Intent::Send(message)) if self.seen.is_some() => return self.send(message),
            Some(Intent::Send(_)) => desk.refuse("there is no link to the host just now"),
            Some(Intent::Refuse(cause)) => desk.refuse(&cause),
            Some(Intent::Invite) => desk.say(Event::Remark, Style::Plain, &self.invitation),
            Some(Intent::Leave) => return self.leave(desk),
            None => _ = desk.dialogue.submit(input, desk.saves),
        }
        self.prompt(desk);
    }

    /// Shows the rest of the dialogue's reply, and then asks, or says who is waited for.
    pub fn prompt(&mut self, desk: &mut Desk<'_, impl Saves>) {
        desk.tell_until_prompt();
        self.has_prompted = true;
        // This leaves a reply of just the question.
        desk.dialogue.submit(Input::Cancel, desk.saves);
        match (desk.dialogue.status(), desk.dialogue.table()) {
            (Status::Asking(Question::Move), Some(table))
                if self.seen.is_none() || !self.is_to_move(table) =>
            {
                let awaited =
                    self.seen.map_or("the host".into(), |_| table.game().turn().to_string());
                desk.say(Event::Standing, Style::Status, &format!("Waiting for {awaited}."));
                desk.audience.hear(Event::Asked(Question::Move), desk.dialogue);
            }
            (Status::Asking(_), _) => while desk.tell_line().is_some() {},
            _ => {}
        }
    }

    pub fn receive(&mut self, message: ToGuest, desk: &mut Desk<'_, impl Saves>) {
        let is_linked = self.seen.is_some();
        match (message, desk.dialogue.table()) {
            _ if self.ending.is_some() => {}
            (ToGuest::Dismissed(Dismissal::HostLeft), _) => {
                desk.say(Event::Remark, Style::Plain, "The host has left.");
                self.leave(desk);
            }
            (ToGuest::Dismissed(dismissal), _) => self.fail(&dismissal.to_string(), desk),
            (ToGuest::Piece(piece), _) if !is_linked && self.has_room_for(&piece) => {
                self.blob.extend(piece)
            }
            (ToGuest::Welcome(serial, seats), _) if !is_linked => self.welcome(serial, seats, desk),
            (ToGuest::Changed(change), _) if is_linked => self.change(change, desk),
            (ToGuest::Done, _) if self.awaits_host() => self.note_answer(desk),
            (ToGuest::Refused(objection), _) if self.awaits_host() => {
                desk.refuse(&objection.to_string());
                self.has_prompted = false;
                self.note_answer(desk);
            }
            (ToGuest::Said(_, text), _) if text.len() > MAX_TALK_BYTES => self.distrust(desk),
            (message, Some(table)) if is_linked => {
                let notice = words::notice(&message, &self.seats, table);
                self.seats.retain(|&seat| message != ToGuest::Freed(seat));
                match notice {
                    Some(notice) => desk.say(Event::Remark, Style::Plain, &notice),
                    None => self.distrust(desk),
                }
            }
            _ => self.distrust(desk),
        }
    }

    /// What was under way is not sent again: the next welcome shows what came of it.
    pub fn lose_link(&mut self, desk: &mut Desk<'_, impl Saves>) {
        (self.blob, self.unanswered, self.outbox) = Default::default();
        if self.seen.take().is_some() && self.ending.is_none() {
            desk.say(Event::Remark, Style::Note, "Connection lost. Trying again; Q quits.");
            self.prompt(desk);
        }
    }

    pub fn fail(&mut self, cause: &str, desk: &mut Desk<'_, impl Saves>) {
        desk.refuse(cause);
        self.ending = Some(Ending::ResumeFailed);
    }

    fn intent(&self, input: Input<'_>, line: &str, dialogue: &Dialogue) -> Option<Intent> {
        let Status::Asking(question @ (Question::Move | Question::Again)) = dialogue.status()
        else {
            return None;
        };
        let (table, is_over) = (dialogue.table()?, question == Question::Again);
        let refuse = |cause: &str| Some(Intent::Refuse(cause.into()));
        let (word, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let request = match input {
            Input::Request(request) => request,
            Input::Move(cell) => Request::Table(Command::Play(cell)),
            _ if is_over && is_any(line, &["y", "yes"]) => Request::Table(Command::Rematch),
            _ if !self.is_host && is_any(line, &["q", "quit", "exit"]) => {
                return Some(Intent::Leave);
            }
            _ if is_any(line, &["invite"]) => return Some(Intent::Invite),
            _ if is_any(word, &["say"]) && rest.len() > MAX_TALK_BYTES => {
                return refuse(&Objection::Talk.to_string());
            }
            _ if is_any(word, &["say"]) => return Some(Intent::Send(ToHost::Say(rest.into()))),
            _ if is_any(word, &["free"]) => {
                return rest
                    .parse()
                    .map_or(refuse("free takes a symbol, as in free O"), |player| {
                        Some(Intent::Send(ToHost::Free(player)))
                    });
            }
            _ => Request::parse(line)?,
        };
        match request {
            Request::New => {
                refuse("a game over the network keeps its rules; R starts the next one")
            }
            Request::Hint
            | Request::Why
            | Request::WhyAfter(_)
            | Request::Review
            | Request::Chart
                if !is_over && !self.seats.is_empty() =>
            {
                refuse("players get no advice until the game is over")
            }
            Request::Table(_) if self.seats.is_empty() => refuse(&Objection::Watching.to_string()),
            Request::Table(Command::Play(_)) if !is_over && !self.is_to_move(table) => {
                refuse(&Objection::OutOfTurn(table.game().turn()).to_string())
            }
            // The dialogue refuses these, in its own words.
            Request::Table(Command::Play(cell)) if is_over || !table.game().is_free(cell) => None,
            Request::Table(command) => {
                Some(Intent::Send(ToHost::Command(self.seen.unwrap_or_default(), command)))
            }
            _ => None,
        }
    }

    fn welcome(&mut self, serial: Serial, seats: Vec<Player>, desk: &mut Desk<'_, impl Saves>) {
        if desk.dialogue.table().is_some() {
            // A table can be very large, so the old one goes first.
            desk.dialogue.adopt(Table::default());
        }
        let Ok(table) = Table::from_bytes(&mem::take(&mut self.blob)) else {
            return self.distrust(desk);
        };
        self.seats =
            table.game().rules().players().iter().filter(|player| seats.contains(player)).collect();
        (self.seen, self.is_welcomed) = (Some(serial), true);
        desk.dialogue.adopt(table);
        desk.tell_until_prompt();
        desk.say(Event::Remark, Style::Plain, &words::own_seats(&self.seats));
        if self.is_host {
            desk.say(Event::Remark, Style::Plain, &self.invitation);
        }
        self.prompt(desk);
    }

    fn change(&mut self, change: Change, desk: &mut Desk<'_, impl Saves>) {
        if desk.dialogue.apply(change).is_err() {
            return self.distrust(desk);
        }
        self.seen = self.seen.map(|seen| Serial(seen.0.wrapping_add(1)));
        desk.tell_until_prompt();
        match (change, desk.dialogue.game()) {
            // A bot that was asked twice for one move would send two.
            (Change::Named(..), _) => return,
            (Change::Rematched { swaps_seats: true, .. }, Some(game)) if !self.seats.is_empty() => {
                self.seats =
                    self.seats.iter().map(|&seat| game.rules().players().before(seat)).collect();
                self.seats.sort();
                desk.say(Event::Remark, Style::Plain, &words::own_seats(&self.seats));
            }
            _ => {}
        }
        self.prompt(desk);
    }

    fn note_answer(&mut self, desk: &mut Desk<'_, impl Saves>) {
        self.unanswered -= 1;
        if !self.has_prompted {
            self.prompt(desk);
        }
    }

    fn leave(&mut self, desk: &mut Desk<'_, impl Saves>) {
        desk.say(Event::Remark, Style::Plain, "Goodnight!");
        self.ending = Some(Ending::Goodnight);
    }

    fn distrust(&mut self, desk: &mut Desk<'_, impl Saves>) {
        self.fail("the host has sent something that the rules do not allow", desk);
    }

    fn send(&mut self, message: ToHost) {
        self.unanswered += 1;
        self.outbox.push(message);
    }

    fn is_to_move(&self, table: &Table<Dense>) -> bool {
        let game = table.game();
        self.seats.contains(&game.turn()) && game.seat(game.turn()) == Some(Seat::Person)
    }

    fn has_room_for(&self, piece: &[u8]) -> bool {
        self.blob.len() + piece.len() <= max_blob_bytes(usize::MAX) as usize + EXTRAS_BYTES
    }
}

fn is_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

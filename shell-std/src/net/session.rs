//! This terminal's part in a game, between the driver and the network's threads.

use std::sync::mpsc::Sender;

use tictactoe_core::Style;
use tictactoe_core::dialogue::{Ending, Event, Input};
use tictactoe_core::table::Command;

use super::keyring::GuestKey;
use super::newsdesk::{Inbox, News};
use super::protocol::guest::Guest;
use super::protocol::message::{Dismissal, ToGuest, ToHost};
use super::server::Server;
use crate::audience::{Desk, Dialogue};
use crate::remote::{Need, Remote};
use crate::store::Files;

pub struct Session {
    pub guest: Guest,
    pub inbox: Inbox,
    pub role: Role,
}

pub enum Role {
    Host {
        server: Server,
        is_kept: bool,
        is_new: bool,
    },
    Guest {
        link: Option<Sender<ToHost>>,
        key: Option<GuestKey>,
    },
    /// It could not start.
    Nobody,
}

impl Session {
    fn was_refused(&self) -> bool {
        self.guest.ending() == Some(Ending::ResumeFailed)
    }

    /// Sends what the guest has to say.
    fn flush(&mut self) {
        for message in self.guest.take_outbox() {
            match &self.role {
                Role::Host { server, .. } => server.send(message),
                // If the link is gone, news of that is on its way.
                Role::Guest { link: Some(link), .. } => _ = link.send(message),
                _ => {}
            }
        }
    }
}

impl Remote for Session {
    fn need(&self, dialogue: &Dialogue) -> Need {
        match (self.guest.ending(), dialogue.status().into()) {
            (Some(ending), _) => Need::Ended(ending),
            _ if !self.guest.has_been_welcomed() => Need::News,
            (_, Need::Answer(_)) if self.guest.awaits_host() => Need::News,
            (_, Need::Answer(_))
                if dialogue.table().is_some_and(|table| self.guest.must_play_computer(table)) =>
            {
                Need::Work
            }
            (_, need) => need,
        }
    }

    fn submit(&mut self, input: Input<'_>, desk: &mut Desk<'_, Files>) {
        self.guest.submit(input, desk);
        self.flush();
    }

    fn play_computer(&mut self, command: Command) {
        self.guest.play_computer(command);
        self.flush();
    }

    fn tell(&mut self, desk: &mut Desk<'_, Files>) {
        self.guest.prompt(desk);
    }

    fn take_news(&mut self, desk: &mut Desk<'_, Files>) -> bool {
        let Some(news) = self.inbox.take() else { return false };
        match (news, &mut self.role) {
            (News::Message(message), Role::Guest { key, .. }) => {
                match message {
                    ToGuest::Welcome(..) => key.iter_mut().for_each(|key| key.is_used = true),
                    ToGuest::Dismissed(Dismissal::HostLeft | Dismissal::Freed) => {
                        key.take().into_iter().for_each(GuestKey::remove)
                    }
                    _ => {}
                }
                self.guest.receive(message, desk);
            }
            (News::Message(message), _) => self.guest.receive(message, desk),
            (News::Connected(sender), Role::Guest { link, .. }) => *link = Some(sender),
            (News::Lost, _) => self.guest.lose_link(desk),
            (News::Failed(cause), _) => self.guest.fail(&cause, desk),
            (News::Unkept(tip), Role::Host { is_kept, .. }) => {
                *is_kept = false;
                desk.say(Event::Remark, Style::Note, &tip);
            }
            (News::Connected(_) | News::Unkept(_), _) => {}
        }
        true
    }

    fn is_kept(&self) -> bool {
        match self.role {
            Role::Host { is_kept, is_new, .. } => is_kept && !(is_new && self.was_refused()),
            Role::Guest { .. } => true,
            Role::Nobody => false,
        }
    }

    fn stop(self: Box<Self>, has_quit: bool) -> Option<&'static str> {
        let was_refused = self.was_refused();
        match self.role {
            Role::Host { server, is_new, .. } if has_quit || was_refused && is_new => {
                server.close()
            }
            Role::Host { .. } => {
                return Some("The table is kept. To open it again:\n  tictactoe host --continue\n");
            }
            Role::Guest { key: Some(key), .. } if !key.is_used && was_refused => key.remove(),
            _ => {}
        }
        None
    }
}

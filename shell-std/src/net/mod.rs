//! `tictactoe host` and `tictactoe join`: one game, played from several computers.
//!
//! The host's table is the real one. Every terminal, the host's own included, runs the ordinary
//! dialogue on a copy: it sends commands, and is sent the changes that they make.
//!
//! [`host`], [`guest`], [`joining`] and [`message`] are the protocol. They use no socket and read no
//! clock, so tests can run whole games through them. The other modules add sockets, threads and
//! encryption.

mod address;
mod channel;
mod client;
pub mod guest;
pub mod host;
mod invitation;
pub mod joining;
pub mod keys;
mod listen;
pub mod message;
mod notices;
mod server;

pub use host::Stopped;
pub use invitation::InvitationError;
pub use joining::SeatChoice;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use tictactoe_core::dialogue::{Options, Role, Status};
use tictactoe_core::table::{Change, Table};
use tictactoe_core::{Dense, Seat, Seed, Style};

use crate::company::{Company, Presence};
use crate::screen::{Context, Waker};
use crate::store::{Files, JoinedGame, Store};
use client::{Client, ClientEvent};
use guest::Guest;
use host::{Host, HostIdentity};
use invitation::Invitation;
use keys::Secret;
use listen::Listeners;
use message::{ToGuest, ToHost};
use server::{Server, ServerEvent};

/// After a wait this long, a bell tells a player that it is their turn.
const LONG_WAIT: Duration = Duration::from_secs(10);
/// A guest with this many messages still to show reads no more from the host.
const MAX_UNREAD_MESSAGES: usize = 64;

/// The invitation in `text`, which may be the whole line that a host's program prints.
pub fn find_invitation(text: &str) -> Option<&str> {
    text.split(|it: char| !it.is_ascii_alphanumeric())
        .find(|word| word.parse::<Invitation>().is_ok())
}

pub enum Config {
    Host(HostConfig),
    Join(JoinConfig),
}

pub struct HostConfig {
    /// `ADDRESS:PORT`. By default, any free port of every interface.
    pub listen: Option<String>,
    pub seat: SeatChoice,
    /// Whether to reopen the newest interrupted hosted game.
    pub continues: bool,
    /// The seed for every rematch.
    pub seed: Option<Seed>,
}

pub struct JoinConfig {
    /// With `None`, the player must be asked for it.
    pub invitation: Option<String>,
    /// `HOST:PORT`, in place of the invitation's address.
    pub address: Option<String>,
    pub seat: SeatChoice,
}

/// This program's part in a network game.
pub struct Network {
    store: Store,
    wake: Waker,
    /// What to start, until it has been started.
    config: Option<Config>,
    guest: Guest,
    connection: Option<Connection>,
    /// A guest's own copy of the game, for their history.
    copy: Option<JoinedGame>,
    /// Since when this terminal has been waiting for the others.
    waiting_since: Option<Instant>,
    /// A guest's thread stops reconnecting once this is dropped.
    alive: Arc<()>,
}

enum Connection {
    /// To this program's own table.
    Host(Server, Receiver<ServerEvent>),
    /// The sender is that of the latest TCP connection.
    Guest(Option<Sender<ToHost>>, Receiver<ClientEvent>),
}

impl Network {
    /// `wake` is called whenever there is something to [`poll`](Self::poll).
    pub fn new(config: Config, store: Store, wake: Waker) -> Self {
        let guest = Guest::new(Role::Guest, "", "");
        Self {
            store,
            wake,
            config: Some(config),
            guest,
            connection: None,
            copy: None,
            waiting_since: None,
            alive: Arc::default(),
        }
    }

    /// The dialogue's options for a network game.
    pub fn adjust<'a>(&self, mut options: Options<'a>) -> Options<'a> {
        // `host --continue` is for a hosted game, which the dialogue does not load itself.
        options.continues = false;
        options
    }

    /// Whether the dialogue must first ask its questions, to set up the game that is to be hosted.
    pub fn sets_game_up(&self) -> bool {
        matches!(self.config, Some(Config::Host(HostConfig { continues: false, .. })))
    }

    /// The place for the invitation, if the player has yet to give it.
    pub fn missing_invitation(&mut self) -> Option<&mut Option<String>> {
        let Some(Config::Join(JoinConfig { invitation, .. })) = &mut self.config else {
            return None;
        };
        Some(invitation).filter(|invitation| invitation.is_none())
    }

    pub const fn company(&self) -> &Company {
        self.guest.company()
    }

    /// Shows the dialogue's reply and sends what it has for the host. The first time that there is a
    /// game to host or join, it connects.
    pub fn show_reply(&mut self, context: &mut Context<'_, Files>) {
        if (!self.sets_game_up() || context.dialogue.table().is_some())
            && let Some(config) = self.config.take()
        {
            let started = match config {
                Config::Host(config) => self.host(config, context),
                Config::Join(config) => self.join(config, context),
            };
            match started {
                Ok(connection) => self.connection = Some(connection),
                Err(cause) => guest::fail(&cause, context),
            }
        }
        if let Some(message) = self.guest.show_reply(context) {
            match &self.connection {
                Some(Connection::Host(server, _)) => server.send(message),
                // If the connection has broken, an event that says so is on its way.
                Some(Connection::Guest(Some(sender), _)) => _ = sender.send(message),
                _ => {}
            }
        }
        self.ring_after_long_wait(context);
    }

    fn ring_after_long_wait(&mut self, context: &mut Context<'_, Files>) {
        match context.dialogue.status() {
            Status::Waiting(_) | Status::WaitingForPlayers | Status::Disconnected => {
                self.waiting_since.get_or_insert_with(Instant::now);
            }
            Status::Asking(question) if question.takes_commands() => {
                let waited = self.waiting_since.take().map(|since| since.elapsed());
                if waited >= Some(LONG_WAIT) {
                    context.screen.ring_bell();
                }
            }
            _ => {}
        }
    }

    /// Shows all that has arrived, and returns whether anything had. While the coach is at work,
    /// nothing is taken.
    pub fn poll(&mut self, context: &mut Context<'_, Files>) -> bool {
        let mut has_news = false;
        while !context.dialogue.is_coaching() && self.take_event(context).is_some() {
            has_news = true;
        }
        has_news
    }

    /// For a host, the lines that say how to join, while a newcomer could take a seat.
    pub fn open_invitation(&self, table: &Table<Dense>) -> Option<[String; 2]> {
        let (roster, game) = (&self.company().roster, table.game());
        let is_free = |player| {
            roster.presence(player) == Some(Presence::Free)
                && game.seat(player) == Some(Seat::Person)
        };
        let is_open = !roster.is_locked && game.rules().players().iter().any(is_free);
        let is_host = matches!(self.connection, Some(Connection::Host(..)));
        (is_host && is_open).then(|| self.guest.invitation_lines())
    }

    /// Ends this program's part. `is_saved` says whether a save holds the game as it stands.
    pub fn stop(self, is_saved: bool) -> Stopped {
        match (self.connection, self.guest.departure()) {
            (Some(Connection::Host(server, _)), Some(departure)) => server.close(departure),
            (Some(Connection::Host(server, _)), None) => server.suspend(is_saved),
            (Some(Connection::Guest(..)), _) => Stopped::NothingToKeep,
            (None, _) => Stopped::NeverStarted,
        }
    }

    fn take_event(&mut self, context: &mut Context<'_, Files>) -> Option<()> {
        let message: Option<ToGuest> = match self.connection.as_mut()? {
            Connection::Host(_, events) => match events.try_recv().ok()? {
                ServerEvent::Message(message) => Some(message),
                ServerEvent::WrongVersion(error) => {
                    context.print(Style::Error, &format!("Error: {error}."));
                    None
                }
            },
            Connection::Guest(sender, events) => match events.try_recv().ok()? {
                ClientEvent::Message(message) => Some(message),
                ClientEvent::Connected(new) => {
                    *sender = Some(new);
                    None
                }
                ClientEvent::Disconnected => {
                    self.guest.disconnect(context);
                    None
                }
                ClientEvent::Failed(cause) => {
                    guest::fail(&cause, context);
                    None
                }
            },
        };
        if let Some(message) = message {
            let change = match message {
                ToGuest::Changed { change, .. } => Some(Some(change.into())),
                ToGuest::Welcome(..) => Some(None),
                _ => None,
            };
            self.guest.receive(message, context);
            if let Some(change) = change {
                self.update_copy(change, context);
            }
        }
        self.show_reply(context);
        Some(())
    }

    /// After a failure the guest is told, and the game is no longer copied.
    fn update_copy(&mut self, change: Option<Change>, context: &mut Context<'_, Files>) {
        if let Some((copy, table)) = self.copy.as_mut().zip(context.dialogue.table())
            && let Err(cause) = copy.write(table, change)
        {
            self.copy = None;
            context.print_tip(&format!("this game cannot be kept in your history: {cause}"));
        }
    }

    fn host(
        &mut self,
        config: HostConfig,
        context: &mut Context<'_, Files>,
    ) -> Result<Connection, String> {
        let table = context.dialogue.table().cloned();
        context.dialogue.connect(Role::Host);
        let listen = |address: Option<&str>| {
            Listeners::open(address).map_err(|cause| {
                format!("cannot listen on {}: {cause}", address.unwrap_or("any port"))
            })
        };
        let (mut host, listeners) = if let Some(table) = table {
            let listeners = listen(config.listen.as_deref())?;
            let keys =
                channel::generate_keys().map_err(|cause| format!("cannot start: {cause}"))?;
            let identity =
                HostIdentity { keys, listening: listeners.local, address: listeners.address() };
            let host = Host::start(&self.store, table, identity, &config.seat);
            (host.map_err(|error| error.to_string())?, listeners)
        } else {
            let resumed = Host::resume(&self.store, &config.seat);
            let (mut host, tips) = resumed.map_err(|error| error.to_string())?;
            tips.iter().for_each(|tip| context.print_tip(tip));
            let as_before = host.identity().listening.to_string();
            let listeners = listen(Some(config.listen.as_ref().unwrap_or(&as_before)))?;
            // This computer may be on another network by now.
            host.move_to(listeners.local, listeners.address());
            (host, listeners)
        };
        context.saves.hand_over_to_host();
        host.set_rematch_seed(config.seed);

        let HostIdentity { keys, address, .. } = host.identity();
        let invitation = Invitation { address, secret: Secret::of(keys.public) };
        self.guest = Guest::new(Role::Host, &invitation.to_string(), &address.to_string());
        // This queue has no limit, so that a stalled terminal cannot hold up the guests' game.
        let ((sender, events), wake) = (mpsc::channel(), Arc::clone(&self.wake));
        let post = move |event| {
            let _ = sender.send(event);
            wake();
        };
        let server = Server::start(host, listeners.sockets, post);
        Ok(Connection::Host(server.map_err(|cause| format!("cannot start: {cause}"))?, events))
    }

    fn join(
        &mut self,
        config: JoinConfig,
        context: &mut Context<'_, Files>,
    ) -> Result<Connection, String> {
        context.dialogue.connect(Role::Guest);
        let invitation = config.invitation.unwrap_or_default();
        let invitation = find_invitation(&invitation).unwrap_or_default().parse::<Invitation>();
        let invitation = invitation.map_err(|error| error.to_string())?;
        let address = config.address.unwrap_or(invitation.address.to_string());
        self.guest = Guest::new(Role::Guest, &invitation.to_string(), &address);
        if !config.seat.watches && context.saves.is_terminal() {
            let table_key = invitation.secret.derive("history");
            self.copy = Some(JoinedGame::new(self.store.clone(), &table_key));
        }
        let (sender, events) = mpsc::sync_channel(MAX_UNREAD_MESSAGES);
        let wake = Arc::clone(&self.wake);
        let client = Client {
            address,
            secret: invitation.secret,
            store: self.store.clone(),
            post: Box::new(move |event| sender.send(event).map(|()| wake()).is_ok()),
            terminal: Arc::downgrade(&self.alive),
        };
        client.start(config.seat).map_err(|cause| format!("cannot start: {cause}"))?;
        Ok(Connection::Guest(None, events))
    }
}

//! `tictactoe host` and `tictactoe join`: one table, played from several computers.

mod arguments;
mod caller;
mod channel;
mod invitation;
mod keyring;
mod ledger;
mod listen;
mod newsdesk;
mod protocol;
mod server;
mod session;

pub use arguments::{HostArguments, JoinArguments};

use std::thread;

use tictactoe_core::Dense;
use tictactoe_core::table::Table;

use crate::audience::Desk;
use crate::remote::{Plan, Remote, Wake};
use crate::store::Files;
use caller::Caller;
use channel::Identity;
use invitation::{Invitation, Secret};
use keyring::GuestKey;
use ledger::{Ledger, Venue};
use listen::Listening;
use newsdesk::{News, Newsdesk};
use protocol::guest::Guest;
use protocol::host::{Host, Seating};
use server::Server;
use session::{Role, Session};

/// What the command line asks for.
pub enum Part {
    /// Once the dialogue has set a game up.
    Host(HostArguments),
    /// The newest hosted game that was interrupted.
    Reopen(HostArguments),
    Join(JoinArguments),
}

impl Part {
    pub fn host(arguments: &HostArguments, continues: bool) -> Self {
        if continues { Self::Reopen(arguments.clone()) } else { Self::Host(arguments.clone()) }
    }
}

impl Plan for Part {
    fn needs_game(&self) -> bool {
        matches!(self, Self::Host(_))
    }

    fn help(&self) -> &'static [&'static str] {
        protocol::guest::HELP
    }

    fn start(self: Box<Self>, wake: Wake, desk: &mut Desk<'_, Files>) -> Box<dyn Remote> {
        let (news, inbox) = newsdesk::open(wake);
        let started = match (*self, desk.dialogue.table()) {
            (Self::Join(arguments), _) => join(&arguments, news),
            (Self::Host(arguments), Some(table)) => host(&arguments, table.clone(), news),
            (Self::Host(arguments) | Self::Reopen(arguments), _) => reopen(&arguments, news, desk),
        };
        let (guest, role) =
            started.inspect(|_| desk.saves.keeper.relieve()).unwrap_or_else(|cause| {
                let mut guest = Guest::default();
                guest.fail(&cause, desk);
                (guest, Role::Nobody)
            });
        Box::new(Session { guest, inbox, role })
    }
}

fn host(
    arguments: &HostArguments,
    table: Table<Dense>,
    news: Newsdesk,
) -> Result<(Guest, Role), String> {
    let listening = listen(arguments.listen.as_deref())?;
    let cannot_keep = |cause: &dyn std::fmt::Display| {
        format!("cannot keep a hosted game in the state folder: {cause}")
    };
    let identity = Identity::generate().map_err(|cause| cannot_keep(&cause))?;
    let venue = Venue {
        identity,
        listening: listening.local,
        address: listening.address(),
        seating: Seating::default(),
    };
    let ledger = Ledger::start(venue, &table).map_err(|cause| cannot_keep(&cause))?;
    serve(arguments, true, ledger, table, listening, news)
}

fn reopen(
    arguments: &HostArguments,
    news: Newsdesk,
    desk: &mut Desk<'_, Files>,
) -> Result<(Guest, Role), String> {
    let (mut ledger, replayed) =
        Ledger::reopen().ok_or("there is no interrupted hosted game to continue")?;
    if replayed.is_damaged {
        desk.tip("the journal was damaged, so the last changes may be missing");
    }
    let venue = &mut ledger.venue;
    let listening = listen(Some(&arguments.listen.clone().unwrap_or(venue.listening.to_string())))?;
    if arguments.listen.is_some() {
        (venue.listening, venue.address) = (listening.local, listening.address());
    }
    serve(arguments, false, ledger, replayed.table, listening, news)
}

fn listen(address: Option<&str>) -> Result<Listening, String> {
    Listening::open(address)
        .map_err(|cause| format!("cannot listen on {}: {cause}", address.unwrap_or("any port")))
}

fn serve(
    arguments: &HostArguments,
    is_new: bool,
    ledger: Ledger,
    table: Table<Dense>,
    listening: Listening,
    news: Newsdesk,
) -> Result<(Guest, Role), String> {
    let venue = ledger.venue.clone();
    let key = venue.identity.public;
    let invitation = Invitation { address: venue.address, secret: Secret::of(key) };
    let host = Host::new(table, venue.seating, key);
    let server = Server::start(host, arguments.hello(!is_new), ledger, listening.listeners, news)
        .map_err(|cause| format!("cannot start: {cause}"))?;
    Ok((Guest::new(true, &invitation.to_string()), Role::Host { server, is_kept: true, is_new }))
}

fn join(arguments: &JoinArguments, news: Newsdesk) -> Result<(Guest, Role), String> {
    let invitation: Invitation =
        arguments.invitation.parse().map_err(|error| format!("{error}"))?;
    let key =
        (!arguments.watch).then(|| GuestKey::take(invitation.secret, &arguments.seat.to_string()));
    let key = key
        .transpose()
        .map_err(|cause| format!("cannot keep a key in the state folder: {cause}"))?;
    let start = || {
        let caller = Caller {
            address: arguments.address.clone().unwrap_or(invitation.address.to_string()),
            secret: invitation.secret,
            identity: key.as_ref().map_or_else(Identity::generate, |key| Ok(key.identity))?,
            wish: arguments.wish(),
            name: arguments.seat.name,
            news,
        };
        thread::Builder::new().spawn(|| caller.run())
    };
    start().map_err(|cause| format!("cannot start: {cause}"))?;
    Ok((Guest::new(false, &invitation.to_string()), Role::Guest { link: None, key }))
}

//! A hosted game on disk: a journal, with the host's key, its address and who holds which seat.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use tictactoe_core::Dense;
use tictactoe_core::table::Table;

use super::channel::Identity;
use super::protocol::host::Seating;
use super::protocol::message;
use super::{News, Newsdesk};
use crate::store::claim::Claim;
use crate::store::disk::DiskError;
use crate::store::journal::Journal;
use crate::store::journal_format::{self as format, Replayed};
use crate::store::state;

const PREFIX: &str = "tictactoe-host-";
const KEPT: usize = 20;

/// What it takes to open the same table again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Venue {
    pub identity: Identity,
    /// What is listened on, and what the invitation says.
    pub listening: SocketAddr,
    pub address: SocketAddr,
    pub seating: Seating,
}

pub struct Ledger {
    pub venue: Venue,
    journal: Journal,
    has_failed: bool,
}

impl Ledger {
    pub fn start(venue: Venue, table: &Table<Dense>) -> Result<Self, DiskError> {
        state::claims(PREFIX).into_iter().skip(KEPT - 1).for_each(Claim::remove);
        let journal = Journal::start(PREFIX, &opening(&venue, table))?;
        Ok(Self { venue, journal, has_failed: false })
    }

    /// The newest hosted game that no program has open.
    pub fn reopen() -> Option<(Self, Replayed)> {
        state::claims(PREFIX).into_iter().find_map(|claim| {
            let bytes = claim.read().ok()?;
            let venue = message::decode(format::last_venue(&bytes)?)?;
            let ledger = Self { venue, journal: Journal::reopen(claim), has_failed: false };
            Some((ledger, format::replay(&bytes)?))
        })
    }

    /// Brings the file up to date. The host is told if that fails, once, and play goes on.
    pub fn keep(&mut self, table: &mut Table<Dense>, seating: &Seating, news: &Newsdesk) {
        let mut changes = Vec::new();
        let Ok(()) = table.record(|told, _| {
            changes.extend(told);
            Ok::<_, std::convert::Infallible>(())
        });
        let is_reseated = self.venue.seating != *seating;
        if changes.is_empty() && !is_reseated {
            return;
        }
        self.venue.seating = seating.clone();
        let record = match changes[..] {
            [] => Some(format::venue(&message::encode(&self.venue))),
            _ => format::answer(&changes),
        };
        if let Err(cause) = self.journal.keep(record, || opening(&self.venue, table))
            && !std::mem::replace(&mut self.has_failed, true)
        {
            let tip = "Tip: save often, since this game cannot be kept for \"host --continue\"";
            news.post(News::Unkept(format!("{tip}: {cause}.")));
        }
    }

    pub fn remove(self) {
        self.journal.remove();
    }
}

fn opening(venue: &Venue, table: &Table<Dense>) -> Vec<u8> {
    [format::opening(table.to_bytes()), format::venue(&message::encode(venue))].concat()
}

//! A hosted game on disk: a journal, with the host's key, its address and who holds which seat.

use std::io::Write;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use tictactoe_core::Dense;
use tictactoe_core::table::{Change, Table};

use super::channel::Identity;
use super::protocol::host::Seating;
use super::protocol::message;
use super::{News, Newsdesk};
use crate::storage::disk::DiskError;
use crate::storage::state::{self, Claim};
use crate::storage::{SPARE_BYTES, journal_format as format};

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
    venue: Venue,
    claim: Claim,
    /// How many more bytes are worth adding. After a failure it is 0, which makes a new file due.
    room: usize,
    has_failed: bool,
}

impl Ledger {
    pub fn start(venue: Venue, table: &Table<Dense>) -> Result<Self, DiskError> {
        state::claims(PREFIX).into_iter().skip(KEPT - 1).for_each(Claim::remove);
        let claim = Claim::create(PREFIX, &opening(&venue, table.to_bytes()))?;
        Ok(Self { venue, claim, room: SPARE_BYTES, has_failed: false })
    }

    /// The newest hosted game that no program has open.
    pub fn reopen() -> Option<(Self, Venue, Table<Dense>)> {
        state::claims(PREFIX).into_iter().find_map(|claim| {
            let bytes = claim.read().ok()?;
            let (table, venue) =
                (format::replay(&bytes)?, message::decode::<Venue>(format::last_venue(&bytes)?)?);
            Some((Self { venue: venue.clone(), claim, room: 0, has_failed: false }, venue, table))
        })
    }

    pub const fn identity(&self) -> Identity {
        self.venue.identity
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
        let written = match changes.first() {
            Some(Change::Opened | Change::Continued) => self.rewrite(table),
            _ if self.room == 0 => self.rewrite(table),
            Some(_) => self.append(&format::answer(&changes)),
            None => self.append(&format::venue(&message::encode(&self.venue))),
        };
        if let Err(cause) = written {
            self.room = 0;
            if !std::mem::replace(&mut self.has_failed, true) {
                news.post(News::Unkept(format!("Tip: save often, since this game cannot be kept for \"host --continue\": {cause}.")));
            }
        }
    }

    pub fn remove(self) {
        self.claim.remove();
    }

    fn append(&mut self, record: &[u8]) -> Result<(), DiskError> {
        self.room = self.room.saturating_sub(record.len());
        self.claim.file.write_all(record)?;
        Ok(self.claim.file.sync_data()?)
    }

    fn rewrite(&mut self, table: &Table<Dense>) -> Result<(), DiskError> {
        let bytes = opening(&self.venue, table.to_bytes());
        self.claim.replace(&bytes)?;
        self.room = bytes.len().max(SPARE_BYTES);
        Ok(())
    }
}

fn opening(venue: &Venue, blob: impl Iterator<Item = u8>) -> Vec<u8> {
    [format::opening(&Vec::from_iter(blob)), format::venue(&message::encode(venue))].concat()
}

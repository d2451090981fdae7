//! Hosted games, and guests' keys.

use std::path::{Path, PathBuf};

use tictactoe_core::table::{Entry, Journal, Purpose, Table, Update};
use tictactoe_core::{Dense, Storage};

use super::claim::Claim;
use super::disk::{self, FileError};
use super::{journal, journal_format as format, state};

const HOST_PREFIX: &str = "tictactoe-host-";
const KEY_PREFIX: &str = "tictactoe-guest-";

#[derive(Clone)]
pub struct Store;

pub struct HostedGame {
    file: journal::Journal,
    host_data: Vec<u8>,
}

pub struct ResumedGame {
    pub game: HostedGame,
    pub table: Table<Dense>,
    pub host_data: Vec<u8>,
    pub tips: Vec<String>,
}

pub struct GuestKey {
    pub label: String,
    pub bytes: Vec<u8>,
    path: PathBuf,
}

pub struct KeyLock(Claim);

impl Store {
    pub fn of_user() -> Self {
        Self
    }

    pub fn unsynced(_: &Path) -> Self {
        Self
    }

    pub fn start_hosting(
        &self,
        table: &Table<Dense>,
        host_data: &[u8],
    ) -> Result<HostedGame, FileError> {
        let file = journal::Journal::start(HOST_PREFIX, &opening(table, host_data))?;
        Ok(HostedGame { file, host_data: host_data.into() })
    }

    pub fn resume_hosting(&self) -> Result<Option<ResumedGame>, FileError> {
        Ok(state::claims(HOST_PREFIX).into_iter().find_map(|claim| {
            let bytes = claim.read().ok()?;
            let (host_data, replayed) =
                (format::last_venue(&bytes)?.to_vec(), format::replay(&bytes)?);
            let tip = replayed
                .is_damaged
                .then(|| "the journal was damaged, so the last changes may be missing".into());
            let game =
                HostedGame { file: journal::Journal::reopen(claim), host_data: host_data.clone() };
            Some(ResumedGame { game, table: replayed.table, host_data, tips: Vec::from_iter(tip) })
        }))
    }

    pub fn guest_keys(&self) -> Vec<GuestKey> {
        let folder = state::folder().unwrap_or_default();
        let key = |path: PathBuf| {
            let label =
                path.file_name()?.to_str()?.strip_prefix(KEY_PREFIX)?.split('-').next()?.into();
            Some(GuestKey { label, bytes: std::fs::read(&path).ok()?, path })
        };
        disk::files_in(&folder, KEY_PREFIX).filter_map(key).collect()
    }

    pub fn add_guest_key(&self, label: &str, bytes: &[u8]) -> Result<KeyLock, FileError> {
        state::create(&format!("{KEY_PREFIX}{label}-"), bytes).map(KeyLock)
    }
}

impl GuestKey {
    pub fn lock(&self) -> Option<KeyLock> {
        Claim::take(&self.path).ok()?.map(KeyLock)
    }
}

impl KeyLock {
    pub fn remove(self) {
        self.0.remove();
    }
}

impl HostedGame {
    pub fn write(&mut self, table: &mut Table<Dense>, host_data: &[u8]) -> Result<(), FileError> {
        let mut pending = Pending(Some(Vec::new()));
        let Ok(()) = table.update_journal(&mut pending);
        if pending.0.as_ref().is_some_and(Vec::is_empty) && self.host_data == host_data {
            return Ok(());
        }
        self.host_data.clear();
        let record = pending.0.map(|answer| [answer, format::venue(host_data)].concat());
        self.file
            .keep(record, || opening(table, host_data))
            .map(|()| self.host_data.extend(host_data))
    }

    pub fn close(self, _: &Table<Dense>) {
        self.discard();
    }

    pub fn discard(self) {
        self.file.remove();
    }
}

/// The record for an update, if it has one.
struct Pending(Option<Vec<u8>>);

impl Journal for Pending {
    type Error = std::convert::Infallible;

    fn write(&mut self, update: Update<'_>, _: &Table<impl Storage>) -> Result<(), Self::Error> {
        self.0 = format::answer(update);
        Ok(())
    }

    fn read(&mut self, _: Purpose, _: &mut dyn FnMut(Entry<'_>)) -> Result<(), Self::Error> {
        Ok(())
    }
}

fn opening(table: &Table<Dense>, host_data: &[u8]) -> Vec<u8> {
    [format::opening(table.to_bytes()), format::venue(host_data)].concat()
}

pub fn load_table(path: &Path) -> Result<Table<Dense>, Box<dyn std::error::Error>> {
    Ok(Table::from_bytes(&disk::contents_of(path)?)?)
}

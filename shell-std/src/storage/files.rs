//! The desktop's saves: any path that the player types.

use std::env;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf, is_separator};

use tictactoe_core::dialogue::{Saves, WriteError};

use super::disk::{self, DiskError};
use super::rescue;

/// As many as the system itself would follow.
const MAX_LINKS: usize = 40;

/// More would swamp the player's own saves.
const RESCUES_LISTED: usize = 5;

pub struct Files;

/// The path that a typed name means: `~/` is the home folder.
pub fn path_of(name: &str) -> PathBuf {
    let in_home =
        name.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
    match (in_home, env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest.trim_start_matches(is_separator)),
        _ => name.into(),
    }
}

/// Saving replaces a file, and should replace the one that a link points to, not the link.
fn follow_links(mut path: PathBuf) -> PathBuf {
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    path
}

impl Saves for Files {
    type Error = DiskError;

    fn exists(&mut self, name: &str) -> Result<bool, DiskError> {
        if name.ends_with(is_separator) {
            return Err(DiskError::IsFolder);
        }
        Ok(disk::regular_file(path_of(name).metadata())?.is_some())
    }

    /// The saves in the working folder, and the latest rescued games.
    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), DiskError> {
        let mut saves = disk::saves_in(Path::new("."), |_| true)?;
        let mut rescued: Vec<_> =
            rescue::folders().flat_map(|folder| rescue::rescued_in(&folder)).collect();
        rescued.sort();
        saves.extend(rescued.into_iter().rev().take(RESCUES_LISTED));
        for path in disk::newest_first(saves) {
            if let Some(name) = path.strip_prefix(".").unwrap_or(&path).to_str() {
                found(name);
            }
        }
        Ok(())
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), DiskError> {
        disk::read(&path_of(name), take)
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<DiskError>> {
        Ok(disk::write(&follow_links(path_of(name)), blob)?)
    }
}

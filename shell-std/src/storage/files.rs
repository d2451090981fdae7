//! The desktop's saves: any path that the player types.

use std::env;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf, is_separator};

use tictactoe_core::dialogue::{Change, DeleteError, Entry, Purpose, Saves, WriteError};

use super::disk::{self, DiskError};
use super::journal;
use super::keeper::{Keeper, Source};
use super::listing::{self, Listed, Listing};
use super::rescue::Rescue;

/// As many as the system itself would follow.
const MAX_LINKS: usize = 40;

/// More would swamp the player's own saves.
const RESCUES_LISTED: usize = 5;

pub struct Files {
    pub keeper: Keeper,
    /// A path from the command line that is not text, and so has no name but [`name_of`]'s.
    odd_path: Option<PathBuf>,
    listing: Listing,
}

impl Files {
    /// `resume` is the path that the program was started with.
    pub fn new(resume: Option<&Path>) -> Self {
        let answers = if io::stdin().is_terminal() { Source::Person } else { Source::Pipe };
        Self {
            keeper: Keeper::new(answers),
            odd_path: resume.filter(|path| path.to_str().is_none()).map(Path::to_owned),
            listing: Listing::default(),
        }
    }

    /// Notes that the game in play came from `name`. If that is a rescue, the journal takes over.
    pub fn resumed(&self, name: &str) {
        if let Some(rescue) = Rescue::at(&self.path(name)).filter(|_| self.keeper.has_journal()) {
            rescue.mark_resumed();
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.odd_path.clone().filter(|path| name_of(path) == name).unwrap_or_else(|| path_of(name))
    }
}

/// What the dialogue calls `path`. Bytes that are not text are spelled out, as in `caf\xe9`.
pub fn name_of(path: &Path) -> String {
    let spelled_out = || path.as_os_str().as_encoded_bytes().escape_ascii().to_string();
    path.to_str().map_or_else(spelled_out, str::to_owned)
}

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

/// The saves in the working folder, and the latest rescued games.
fn saves_at_hand() -> Result<Listing, DiskError> {
    // A game that cannot be rescued now is only missing from the list.
    let _ = journal::rescue_abandoned();
    let rescues = Rescue::all().into_iter().filter_map(|rescue| {
        let in_home = env::home_dir().and_then(|home| {
            rescue.path.strip_prefix(home).ok().map(|rest| Path::new("~").join(rest))
        });
        let name = in_home.unwrap_or(rescue.path).into_os_string().into_string().ok()?;
        Some(Listed { name, time: rescue.modified, event: "rescued" })
    });
    let mut saves = listing::saves_in(Path::new("."), |_| true)?;
    saves.extend(rescues.take(RESCUES_LISTED));
    Ok(Listing::newest_first(saves))
}

impl Saves for Files {
    type Error = DiskError;

    fn exists(&mut self, name: &str) -> Result<bool, DiskError> {
        if name.ends_with(is_separator) {
            return Err(DiskError::IsFolder);
        }
        Ok(disk::regular_file(self.path(name).metadata())?.is_some())
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), DiskError> {
        saves_at_hand().map(|listing| listing.names().for_each(found))
    }

    fn listed(&mut self, index: usize, found: &mut dyn FnMut(&str, &str)) -> Result<(), DiskError> {
        if index == 0 {
            self.listing = saves_at_hand()?;
        }
        if let Some(save) = self.listing.get(index) {
            // Piped output is the same from one run to the next, and the same as a device's.
            found(
                &save.name,
                &if io::stdout().is_terminal() { save.when() } else { String::new() },
            );
        }
        Ok(())
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), DiskError> {
        disk::read(&self.path(name), take)
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<DiskError>> {
        Ok(disk::write(&follow_links(self.path(name)), blob)?)
    }

    fn can_delete(&self) -> bool {
        true
    }

    fn delete(&mut self, name: &str) -> Result<(), DeleteError<DiskError>> {
        Ok(disk::delete(&self.path(name))?)
    }

    fn record(
        &mut self,
        changes: &mut dyn Iterator<Item = Change>,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), DiskError> {
        self.keeper.record(&Vec::from_iter(changes), blob)
    }

    fn recall(
        &mut self,
        purpose: Purpose,
        take: &mut dyn FnMut(Entry<'_>),
    ) -> Result<(), DiskError> {
        self.keeper.recall(purpose, take)
    }
}

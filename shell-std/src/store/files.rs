//! The desktop's saves: any path that the player types, or for a serial line one folder.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf, is_separator};
use std::{env, fs};

use tictactoe_core::Dense;
use tictactoe_core::dialogue::{Change, DeleteError, Dialogue, Entry, Purpose, Saves, WriteError};
use tictactoe_core::save::is_blob;
use tictactoe_serial::PlainName;

use super::claim::Draft;
use super::disk::{self, DiskError};
use super::keeper::{Keeper, Leaving, Source};
use super::listing::{self, Listed};
use super::rescue::{Rescue, Rescued};
use super::{interrupted, windows_name};

/// As many as the system itself would follow.
const MAX_LINKS: usize = 40;

/// More would swamp the player's own saves.
const RESCUES_LISTED: usize = 5;

/// More than it takes to tell a blob from a text.
const START_BYTES: u64 = 64;

pub struct Files {
    pub keeper: Keeper,
    reach: Reach,
    /// The dialogue takes the list an entry at a time, so it is made only for the first.
    listing: Vec<Listed>,
}

enum Reach {
    /// With any path from the command line that is not text, and so has no name but [`name_of`]'s.
    Anywhere(Option<PathBuf>),
    /// Whoever types on a serial line is not the owner of this machine's files, so names stay in
    /// this folder, links are not followed, and only saved games are replaced.
    Folder(PathBuf),
}

impl Files {
    /// `resume` is the path that the program was started with.
    pub fn anywhere(resume: Option<&Path>) -> Self {
        Draft::clear_abandoned(Path::new("."));
        let answers = if io::stdin().is_terminal() { Source::Person } else { Source::Pipe };
        let odd_path = resume.filter(|path| path.to_str().is_none()).map(Path::to_owned);
        Self { keeper: Keeper::new(answers), reach: Reach::Anywhere(odd_path), listing: Vec::new() }
    }

    /// Makes the folder if it is missing.
    pub fn within(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Draft::clear_abandoned(folder);
        let reach = Reach::Folder(folder.to_owned());
        Ok(Self { keeper: Keeper::new(Source::Person), reach, listing: Vec::new() })
    }

    /// Notes that the game in play came from `name`. If that is a rescue, the journal takes over.
    pub fn resumed(&self, name: &str) {
        let path = self.path(name).ok().filter(|_| self.keeper.has_journal());
        path.and_then(|path| Rescue::at(&path)).inspect(Rescue::mark_resumed);
    }

    /// For when the program stops.
    pub fn stop<const N: usize>(
        &mut self,
        dialogue: &Dialogue<Dense, N>,
        leaving: Leaving,
    ) -> Option<Rescued> {
        let has_lost_save = dialogue.unsaved_game().is_none() && dialogue.has_lost_save(self);
        self.keeper.stop(dialogue, leaving, has_lost_save)
    }

    fn path(&self, name: &str) -> Result<PathBuf, DiskError> {
        if cfg!(windows) {
            windows_name::check(Path::new(name))?;
        }
        match &self.reach {
            Reach::Anywhere(Some(path)) if name_of(path) == name => Ok(path.clone()),
            Reach::Anywhere(_) => {
                let rescue = Rescue::called(name).filter(|_| !Path::new(name).exists());
                Ok(rescue.map_or_else(|| path_of(name), |rescue| rescue.path))
            }
            Reach::Folder(folder) => {
                let path = folder.join(PlainName::new(name)?.as_str());
                disk::regular_file(path.symlink_metadata()).map(|_| path)
            }
        }
    }

    /// A text with a code in it loads, but may hold much else, so a serial line never changes one.
    fn path_to_change(&self, name: &str) -> Result<PathBuf, DiskError> {
        let (path, is_guarded) = (self.path(name)?, matches!(self.reach, Reach::Folder(_)));
        if is_guarded && path.exists() && !disk::start_passes(&path, START_BYTES, is_blob) {
            return Err(DiskError::NotASave);
        }
        Ok(path)
    }

    /// Newest first.
    fn saves_at_hand(&self) -> Result<Vec<Listed>, DiskError> {
        let mut saves = match &self.reach {
            Reach::Anywhere(_) => listing::saves_in(Path::new("."), |_| true)?,
            Reach::Folder(folder) => listing::saves_in(folder, |name| self.path(name).is_ok())?,
        };
        if let Reach::Anywhere(_) = self.reach {
            saves.extend(rescues().take(RESCUES_LISTED));
        }
        saves.sort_by(|a, b| b.time.cmp(&a.time).then(a.name.cmp(&b.name)));
        Ok(saves)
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

fn rescues() -> impl Iterator<Item = Listed> {
    interrupted::rescue_abandoned();
    let listed = |rescue: Rescue| Listed {
        name: rescue.short_name,
        time: rescue.modified,
        event: "rescued",
    };
    Rescue::all().into_iter().map(listed)
}

impl Saves for Files {
    type Error = DiskError;

    fn exists(&mut self, name: &str) -> Result<bool, DiskError> {
        let path = self.path_to_change(name)?;
        if name.ends_with(is_separator) {
            return Err(DiskError::IsFolder);
        }
        Ok(disk::regular_file(path.metadata())?.is_some())
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), DiskError> {
        self.saves_at_hand().map(|saves| saves.iter().for_each(|save| found(&save.name)))
    }

    fn listed(&mut self, index: usize, found: &mut dyn FnMut(&str, &str)) -> Result<(), DiskError> {
        if index == 0 {
            self.listing = self.saves_at_hand()?;
        }
        if let Some(save) = self.listing.get(index) {
            // Piped output is the same from one run to the next, and the same as a device's.
            let tells_age = matches!(self.reach, Reach::Anywhere(_)) && io::stdout().is_terminal();
            found(&save.name, &if tells_age { save.when() } else { String::new() });
        }
        Ok(())
    }

    /// The list is kept, so its numbers hold whatever has been saved since.
    fn meant_by(
        &mut self,
        text: &str,
        index: Option<usize>,
        found: &mut dyn FnMut(&str),
    ) -> Result<(), DiskError> {
        let index = index.or_else(|| text.parse::<usize>().ok()?.checked_sub(1));
        let with_extension = format!("{text}.ttt");
        if let Some(save) = index.and_then(|index| self.listing.get(index)) {
            found(&save.name);
        } else if self.path(&with_extension).is_ok_and(|path| path.is_file()) {
            found(&with_extension);
        }
        Ok(())
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), DiskError> {
        disk::read(&self.path(name)?, take)
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<DiskError>> {
        Ok(disk::write(&follow_links(self.path_to_change(name)?), blob)?)
    }

    fn can_delete(&self) -> bool {
        true
    }

    fn delete(&mut self, name: &str) -> Result<(), DeleteError<DiskError>> {
        Ok(disk::delete(&self.path_to_change(name)?)?)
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

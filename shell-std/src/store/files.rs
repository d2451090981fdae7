//! The desktop's saves: any path that the player types, or for a serial line one folder.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf, is_separator};
use std::{env, fs};

use tictactoe_core::Dense;
use tictactoe_core::dialogue::{DeleteError, Dialogue, SaveInfo, Saves, WriteError};
use tictactoe_core::shell_support::is_blob;
use tictactoe_core::table::{Journal, Table};
use tictactoe_serial::PlainName;

use super::claim::Draft;
use super::disk::{self, FileError};
use super::keeper::{ExitKind, Keeper, Source};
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
    keeper: Keeper,
    reach: Reach,
    /// The dialogue takes the list an entry at a time, so it is made only for the first.
    listing: Option<Vec<Listed>>,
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
    pub fn anywhere(_: super::Store, resume: Option<&Path>) -> Self {
        Draft::clear_abandoned(Path::new("."));
        let answers = if io::stdin().is_terminal() { Source::Person } else { Source::Pipe };
        let odd_path = resume.filter(|path| path.to_str().is_none()).map(Path::to_owned);
        Self { keeper: Keeper::new(answers), reach: Reach::Anywhere(odd_path), listing: None }
    }

    /// Makes the folder if it is missing.
    pub fn within(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Draft::clear_abandoned(folder);
        let reach = Reach::Folder(folder.to_owned());
        Ok(Self { keeper: Keeper::new(Source::Person), reach, listing: None })
    }

    /// Notes that the game in play came from `name`. If that is a rescue, the journal takes over.
    pub fn resumed(&self, name: &str) {
        let path = self.path(name).ok().filter(|_| self.keeper.has_journal());
        path.and_then(|path| Rescue::at(&path)).inspect(Rescue::mark_resumed);
    }

    pub fn take_tips(&mut self) -> Vec<String> {
        Vec::from_iter(
            self.keeper
                .passed_over
                .take()
                .map(|cause| format!("this is an older game, since {cause}")),
        )
    }

    pub fn hand_over_to_host(&mut self) {
        self.keeper.relieve();
    }

    pub fn rescue(&mut self, table: &Table<Dense>) -> Rescued {
        self.keeper.rescue(table)
    }

    /// For when the program stops.
    pub fn stop<const N: usize>(
        &mut self,
        dialogue: &Dialogue<Dense, N>,
        leaving: ExitKind,
    ) -> Option<Rescued> {
        let has_lost_save = dialogue.unsaved_game().is_none() && dialogue.has_lost_save(self);
        self.keeper.stop(dialogue, leaving, has_lost_save)
    }

    fn path(&self, name: &str) -> Result<PathBuf, FileError> {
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
    fn path_to_change(&self, name: &str) -> Result<PathBuf, FileError> {
        let (path, is_guarded) = (self.path(name)?, matches!(self.reach, Reach::Folder(_)));
        if is_guarded && path.exists() && !disk::start_passes(&path, START_BYTES, is_blob) {
            return Err(FileError::NotASave);
        }
        Ok(path)
    }

    /// Newest first.
    fn saves_at_hand(&self) -> Result<Vec<Listed>, FileError> {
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
    type Error = FileError;

    fn exists(&mut self, name: &str) -> Result<bool, FileError> {
        let path = self.path_to_change(name)?;
        if name.ends_with(is_separator) {
            return Err(FileError::IsFolder);
        }
        Ok(disk::regular_file(path.metadata())?.is_some())
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        if self.listing.is_none() {
            self.listing = Some(self.saves_at_hand()?);
        }
        self.listing.iter().flatten().for_each(|save| found(&save.name));
        Ok(())
    }

    fn refresh_list(&mut self) {
        self.listing = None;
    }

    fn look_up(&mut self, name: &str, found: &mut dyn FnMut(SaveInfo<'_>)) {
        let with_extension = format!("{name}.ttt");
        if let Some(save) = self.listing.iter().flatten().find(|save| save.name == name) {
            // Piped output is the same from one run to the next, and the same as a device's.
            let tells_age = matches!(self.reach, Reach::Anywhere(_)) && io::stdout().is_terminal();
            found(SaveInfo {
                name,
                remark: &if tells_age { save.when() } else { String::new() },
                is_import: false,
            });
        } else if self.path(&with_extension).is_ok_and(|path| path.is_file()) {
            found(SaveInfo { name: &with_extension, remark: "", is_import: false });
        }
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), FileError> {
        disk::read(&self.path(name)?, take)
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<FileError>> {
        Ok(disk::write(&follow_links(self.path_to_change(name)?), blob)?)
    }

    fn delete(&mut self, name: &str) -> Result<(), DeleteError<FileError>> {
        Ok(disk::delete(&self.path_to_change(name)?)?)
    }

    fn journal(&mut self) -> impl Journal {
        &mut self.keeper
    }
}

//! The dialogue's [`Saves`] on the desktop: any path that a player types, or one folder for a
//! serial line.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf, is_separator};
use std::{env, fs, mem};

use tictactoe_core::dialogue::{DeleteError, Dialogue, SaveInfo, Saves, WriteError};
use tictactoe_core::shell_support::is_blob;
use tictactoe_core::table::{Journal, Table};
use tictactoe_core::{Dense, Rules, Strength};
use tictactoe_serial::PlainName;

use super::autosave::{Autosave, ExitKind, InputSource, LastRead};
use super::entry::{GameId, StoreEntry};
use super::error::FileError;
use super::folders::Store;
use super::history::History;
use super::listing::{self, ListedGame, SHORT_NAME_PREFIX};
use super::locked_file::TempFile;
use super::rescued::Rescued;
use super::save_file::{self, START_BYTES, SaveFile};
use super::skill::Skills;
use super::windows_name;
use crate::gomoku::rule::Assumptions;

/// The same limit as Linux has.
const MAX_LINKS: usize = 40;

/// The saves that a dialogue can reach, and the autosave of its game.
pub struct Files {
    /// What the flags say about any record that is loaded.
    pub assumptions: Assumptions,
    autosave: Autosave,
    scope: Scope,
    /// The list as the players last saw it. It is made when it is first needed.
    listing: Option<Vec<ListedGame>>,
}

enum Scope {
    Anywhere {
        /// A `--resume` path that is not Unicode, which the dialogue knows only by [`name_of`].
        non_unicode_path: Option<PathBuf>,
    },
    /// Whoever types on a serial line does not own this machine's files. So names stay in this
    /// folder, links are not followed, and only saved games are replaced.
    Folder(PathBuf),
}

/// What a name refers to.
enum Target {
    File(PathBuf),
    Stored(StoreEntry),
}

impl Files {
    /// For a terminal or a pipe. `resume` is the path that the program was started with.
    pub fn anywhere(store: Store, resume: Option<&Path>) -> Self {
        TempFile::remove_abandoned(Path::new("."));
        let is_terminal = io::stdin().is_terminal();
        let source = if is_terminal { InputSource::Terminal } else { InputSource::Pipe };
        let non_unicode_path = resume.filter(|path| path.to_str().is_none()).map(Path::to_owned);
        let scope = Scope::Anywhere { non_unicode_path };
        Self {
            autosave: Autosave::new(store, source),
            scope,
            listing: None,
            assumptions: Assumptions::default(),
        }
    }

    /// For a serial line, whose saves are all in `folder`. It is made if it is missing.
    pub fn within(store: Store, folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        TempFile::remove_abandoned(folder);
        let autosave = Autosave::new(store, InputSource::SerialLine);
        Ok(Self {
            autosave,
            scope: Scope::Folder(folder.to_owned()),
            listing: None,
            assumptions: Assumptions::default(),
        })
    }

    /// What to tell the players before the dialogue's reply. Each is a sentence without `Tip: ` and
    /// without its full stop.
    pub fn take_tips(&mut self) -> Vec<String> {
        mem::take(&mut self.autosave.tips)
    }

    /// Drops the local copy of the game in play and writes no more, since a
    /// [`HostedGame`](super::HostedGame) now keeps it.
    pub fn hand_over_to_host(&mut self) {
        self.autosave.hand_over_to_host();
    }

    /// Call this as the program ends. If the game has unsaved changes, it says where they are kept.
    pub fn stop<const N: usize>(
        &mut self,
        dialogue: &Dialogue<Dense, N>,
        exit: ExitKind,
    ) -> Option<Rescued> {
        let has_lost_save = dialogue.unsaved_game().is_none() && dialogue.has_lost_save(self);
        self.autosave.stop(dialogue, exit, has_lost_save)
    }

    /// Puts the game away, for another to start. It says where an unsaved game is kept.
    pub fn leave<const N: usize>(&mut self, dialogue: &Dialogue<Dense, N>) -> Option<Rescued> {
        let has_lost_save = dialogue.unsaved_game().is_none() && dialogue.has_lost_save(self);
        self.autosave.leave(dialogue, has_lost_save)
    }

    /// Keeps local games again, once a hosted game has been left.
    pub const fn take_back_from_host(&mut self) {
        self.autosave.take_back_from_host();
    }

    /// The store that keeps the games.
    pub const fn store(&self) -> &Store {
        &self.autosave.store
    }

    /// Whether people are playing, and not a script.
    pub fn is_terminal(&self) -> bool {
        self.autosave.source == InputSource::Terminal
    }

    /// The stored games other than the one in play.
    pub fn other_games(&self) -> History {
        self.store().history().without(self.autosave.own_id())
    }

    /// Keeps `table` as the interrupted local game, in place of calling [`stop`](Self::stop).
    pub fn rescue(&mut self, table: &Table<Dense>) -> Rescued {
        self.autosave.rescue(table)
    }

    fn target(&self, name: &str) -> Result<Target, FileError> {
        if cfg!(windows) {
            windows_name::check(Path::new(name))?;
        }
        let path = match &self.scope {
            Scope::Anywhere { non_unicode_path: Some(path) } if name_of(path) == name => {
                path.clone()
            }
            Scope::Anywhere { .. } => path_of(name),
            Scope::Folder(folder) => {
                let path = folder.join(PlainName::new(name)?.as_str());
                return save_file::regular_file(path.symlink_metadata())
                    .map(|_| Target::File(path));
            }
        };
        let entry =
            self.entry_by_short_name(name).or_else(|| self.autosave.store.find_by_path(&path));
        Ok(entry.map_or(Target::File(path), Target::Stored))
    }

    fn entry_by_short_name(&self, name: &str) -> Option<StoreEntry> {
        let id = GameId::parse(name.strip_prefix(SHORT_NAME_PREFIX)?)?;
        if Path::new(name).exists() {
            return None;
        }
        let listed = self.listed(name).and_then(|game| game.entry.clone());
        listed.filter(|entry| entry.path.exists()).or_else(|| self.autosave.store.find(id))
    }

    /// A text with a code in it loads, but may hold much else, so a serial line never changes one.
    fn target_to_change(&self, name: &str) -> Result<Target, FileError> {
        match (self.target(name)?, &self.scope) {
            (Target::File(path), Scope::Folder(_))
                if path.exists() && !save_file::start_passes(&path, START_BYTES, is_blob) =>
            {
                Err(FileError::NotASave)
            }
            (target, _) => Ok(target),
        }
    }

    fn listed(&self, name: &str) -> Option<&ListedGame> {
        self.listing.as_ref()?.iter().find(|game| game.name == name)
    }

    /// Newest first.
    fn make_listing(&self) -> Result<Vec<ListedGame>, FileError> {
        let mut games = match &self.scope {
            Scope::Anywhere { .. } => {
                let mut games = listing::rescued_games(&self.autosave.store);
                games.extend(listing::saves_in(Path::new("."), |_| true)?);
                games
            }
            Scope::Folder(folder) => listing::saves_in(folder, |name| self.target(name).is_ok())?,
        };
        games.sort_by(|a, b| b.time.cmp(&a.time).then(a.name.cmp(&b.name)));
        Ok(games)
    }
}

impl Saves for Files {
    type Error = FileError;

    fn exists(&mut self, name: &str) -> Result<bool, FileError> {
        match self.target_to_change(name)? {
            _ if name.ends_with(is_separator) => Err(FileError::IsFolder),
            Target::File(path) => Ok(save_file::regular_file(path.metadata())?.is_some()),
            Target::Stored(_) => Ok(true),
        }
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        // The dialogue reads each game that it lists, and none of those is being loaded.
        self.autosave.last_read = None;
        if self.listing.is_none() {
            self.listing = Some(self.make_listing()?);
        }
        self.listing.iter().flatten().for_each(|game| found(&game.name));
        Ok(())
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), FileError> {
        self.autosave.last_read = None;
        let (path, entry) = match self.target(name)? {
            Target::File(path) => (path, None),
            Target::Stored(entry) => (entry.path.clone(), Some(entry)),
        };
        let mut read = LastRead { entry, ..LastRead::default() };
        match read.entry.as_ref().and_then(|entry| self.autosave.read_own(entry.id)) {
            Some(table) => read.table = Some(table?),
            None => match save_file::open(&path, self.assumptions)? {
                SaveFile::Plain(file) => save_file::stream(file, take)?,
                SaveFile::Converted(game) => {
                    (read.table, read.tips) = (Some(game.table), game.tips)
                }
            },
        }
        if let Some(table) = &read.table {
            let _ = take(&Vec::from_iter(table.to_bytes()));
        }
        self.autosave.last_read = Some(read);
        Ok(())
    }

    fn write(
        &mut self,
        name: &str,
        bytes: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<FileError>> {
        let bytes = Vec::from_iter(bytes);
        Ok(match self.target_to_change(name)? {
            Target::File(path) => save_file::write(&follow_links(path), &bytes),
            Target::Stored(entry) => self
                .autosave
                .save_over(&entry, &Table::from_bytes(&bytes).map_err(FileError::from)?),
        }?)
    }

    fn delete(&mut self, name: &str) -> Result<(), DeleteError<FileError>> {
        Ok(match self.target_to_change(name)? {
            Target::File(path) => save_file::delete(&path),
            Target::Stored(entry) => self.autosave.delete(&entry),
        }?)
    }

    fn journal(&mut self) -> impl Journal {
        &mut self.autosave
    }

    /// A piped game gets no strength, so that a script prints the same whatever has been played before.
    fn auto_strength(&mut self, rules: Rules) -> Option<Strength> {
        let skills = self.is_terminal().then(|| self.store().read_toml::<Skills>())?;
        let skills = skills.map_err(|cause| self.autosave.tips.push(cause)).unwrap_or_default();
        Some(skills.of(rules).auto.unwrap_or_default().strength)
    }

    fn readable_kinds(&self) -> Option<&'static str> {
        Some(crate::gomoku::import::KINDS)
    }

    fn refresh_list(&mut self) {
        self.listing = None;
    }

    fn look_up(&mut self, name: &str, found: &mut dyn FnMut(SaveInfo<'_>)) {
        for name in [name, &format!("{name}.ttt")] {
            let is_import = match self.target(name) {
                Ok(Target::Stored(_)) => false,
                Ok(Target::File(path)) if path.is_file() => {
                    save_file::start_passes(&path, START_BYTES, save_file::needs_conversion)
                }
                _ => continue,
            };
            // Piped output is the same from one run to the next, and the same as a device's.
            let shows_age =
                matches!(self.scope, Scope::Anywhere { .. }) && io::stdout().is_terminal();
            let remark = self.listed(name).filter(|_| shows_age).map(ListedGame::age);
            return found(SaveInfo { name, remark: &remark.unwrap_or_default(), is_import });
        }
    }
}

/// The name by which the dialogue knows `path`. Bytes that are not text are escaped, as in `caf\xe9`.
pub fn name_of(path: &Path) -> String {
    let escaped = || path.as_os_str().as_encoded_bytes().escape_ascii().to_string();
    path.to_str().map_or_else(escaped, str::to_owned)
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

/// Saving through a link should replace the file that it points to, and not the link.
fn follow_links(mut path: PathBuf) -> PathBuf {
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    path
}

//! Games that would have been lost when a program stopped, kept as ordinary saves.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fmt, fs};

use tictactoe_core::Dense;
use tictactoe_core::table::Table;

use super::claim::{Claim, Draft, Readers};
use super::disk::{self, FileError};
use super::state;

const PREFIX: &str = "tictactoe-rescue-";
/// Followed by the random part of a file's name, it makes a name that is short enough to list.
const SHORT_PREFIX: &str = "rescue-";
/// Of the games from pipes, and of the others.
const KEPT: usize = 20;
/// The extension of an empty file beside a rescue that was resumed by its name.
const RESUMED: &str = "resumed";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The only kind that `continue` takes.
    Interrupted,
    Finished,
    Piped,
}

impl Kind {
    const fn suffix(self) -> &'static str {
        match self {
            Self::Interrupted => ".ttt",
            Self::Finished => ".finished.ttt",
            Self::Piped => ".piped.ttt",
        }
    }
}

/// Where a game went. It displays as the lines that tell how to go on with it.
pub enum Rescued {
    ToFile(PathBuf),
    AsCode {
        failures: String,
        code: String,
    },
    /// It was kept all along, and this says how to go on with it.
    Hosted,
}

impl fmt::Display for Rescued {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ToFile(path) => {
                let path = match path.to_str() {
                    Some(text) => shell_escape::escape(Cow::from(text)).into_owned(),
                    None => format!("$'{}'", path.as_os_str().as_encoded_bytes().escape_ascii()),
                };
                writeln!(f, "The game was rescued. To go on with it:\n  tictactoe --resume {path}")
            }
            Self::Hosted => {
                f.write_str("The table is kept. To open it again:\n  tictactoe host --continue\n")
            }
            Self::AsCode { failures, code } => {
                write!(f, "{failures}To go on with it, paste this at the first question:\n{code}")
            }
        }
    }
}

/// Writes `table` to the state folder, failing that to the temporary one, and failing that as text.
pub fn rescue(table: &Table<Dense>, kind: Kind) -> Rescued {
    let now = SystemTime::now();
    let written = state::prepare().and_then(|folder| write(table, kind, now, &folder));
    let written = written.or_else(|first| {
        let folder = env::temp_dir();
        let made = fs::create_dir_all(&folder).map_err(FileError::from);
        made.and_then(|()| write(table, kind, now, &folder)).map_err(|second| {
            format!(
                "tictactoe: cannot rescue the game to the state folder: {first}\n\
                 tictactoe: cannot rescue the game to {}: {second}\n",
                folder.display()
            )
        })
    });
    match written {
        Ok(path) => Rescued::ToFile(path),
        Err(failures) => Rescued::AsCode { failures, code: table.to_code().to_string() },
    }
}

/// Writes a rescue of `table` as it stood at `time`, and drops the oldest that are too many.
pub fn write(
    table: &Table<Dense>,
    kind: Kind,
    time: SystemTime,
    folder: &Path,
) -> Result<PathBuf, FileError> {
    let draft = Draft::new(folder, Readers::Owner)?;
    let name = format!("{PREFIX}{}-{}{}", milliseconds(time), draft.random_part(), kind.suffix());
    let path = draft.finish(&Vec::from_iter(table.to_bytes()), time, folder.join(name))?.path;
    prune(folder, &path, kind);
    Ok(path)
}

pub struct Rescue {
    pub path: PathBuf,
    pub short_name: String,
    pub modified: SystemTime,
    kind: Kind,
    /// By a player, whose file it then is.
    pub is_saved_over: bool,
}

impl Rescue {
    /// The rescue at `path`, if that is one, and this user's.
    pub fn at(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_prefix(PREFIX)?;
        let kind = [Kind::Piped, Kind::Finished, Kind::Interrupted]
            .into_iter()
            .find(|kind| name.ends_with(kind.suffix()))?;
        let (rescued, random) = name.strip_suffix(kind.suffix())?.split_once('-')?;
        let (rescued, short_name) =
            (rescued.parse::<u128>().ok()?, format!("{SHORT_PREFIX}{random}"));
        let metadata = path.metadata().ok()?;
        // Anybody can put a file in the temporary folder.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&metadata) != nix::unistd::geteuid().as_raw() {
            return None;
        }
        let modified = metadata.modified().ok()?;
        let is_saved_over = milliseconds(modified) > rescued;
        Some(Self { path: path.to_owned(), short_name, modified, kind, is_saved_over })
    }

    pub fn called(short_name: &str) -> Option<Self> {
        let rescues = short_name.starts_with(SHORT_PREFIX).then(Self::all)?;
        rescues.into_iter().find(|rescue| rescue.short_name == short_name)
    }

    /// Those in the state folder and the temporary one, newest first.
    pub fn all() -> Vec<Self> {
        Self::all_in(state::folder().into_iter().chain([env::temp_dir()]))
    }

    pub fn can_be_continued(&self) -> bool {
        self.kind == Kind::Interrupted && !self.path.with_extension(RESUMED).exists()
    }

    /// Keeps the file, and stops `continue` from taking it.
    pub fn mark_resumed(&self) {
        if self.kind == Kind::Interrupted {
            // At worst the game is offered once more.
            let _ = fs::File::create_new(self.path.with_extension(RESUMED));
        }
    }

    fn all_in(folders: impl IntoIterator<Item = PathBuf>) -> Vec<Self> {
        let mut rescues = Vec::new();
        for folder in folders {
            rescues.extend(disk::files_in(&folder, PREFIX).filter_map(|path| Self::at(&path)));
        }
        rescues.sort_by_key(|rescue| Reverse(rescue.modified));
        rescues
    }
}

/// `newest` is kept whatever the clock has done.
fn prune(folder: &Path, newest: &Path, kind: Kind) {
    let rivals = Rescue::all_in([folder.to_owned()]).into_iter().filter(|rescue| {
        (rescue.kind == Kind::Piped) == (kind == Kind::Piped)
            && !rescue.is_saved_over
            && rescue.path.file_name() != newest.file_name()
    });
    rivals
        .skip(KEPT - 1)
        .filter_map(|rescue| Claim::take(&rescue.path).ok()?)
        .for_each(Claim::remove);
    for path in disk::files_in(folder, PREFIX) {
        if path.extension() == Some(RESUMED.as_ref()) && !path.with_extension("ttt").exists() {
            let _ = fs::remove_file(path);
        }
    }
}

fn milliseconds(time: SystemTime) -> u128 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis()
}

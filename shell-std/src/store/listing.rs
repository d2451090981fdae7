//! What `?` lists: the saves in a folder, and the latest rescued games.

use std::path::Path;
use std::time::SystemTime;
use std::{fs, io, iter};

use tictactoe_core::shell_support::looks_like_save;

use super::entry::{GameState, StoreEntry};
use super::folders::Store;
use super::interrupted::InterruptedGames;
use super::locked_file::MAX_FILE_BYTES;
use super::rescued::MAX_LISTED;
use super::save_file::{self, START_BYTES};

/// A stored game is listed as this prefix and its ID, since its path is long.
pub const SHORT_NAME_PREFIX: &str = "rescue-";

/// A code may stand anywhere in a text, so files are searched whole, the smallest first, up to this
/// much in all. Of the rest only the start is read, which keeps a folder of photographs quick.
const MAX_SEARCHED_BYTES: u64 = 128 << 20;

pub struct ListedGame {
    /// The name that loads it.
    pub name: String,
    pub time: SystemTime,
    /// `None` for a save.
    pub entry: Option<StoreEntry>,
}

impl ListedGame {
    /// Such as "saved 5 minutes ago".
    pub fn age(&self) -> String {
        let verb = if self.entry.is_some() { "rescued" } else { "saved" };
        format!("{verb} {}", time_ago(self.time))
    }
}

/// Such as "5 minutes ago".
pub fn time_ago(time: SystemTime) -> String {
    let mut formatter = timeago::Formatter::new();
    formatter.min_unit(timeago::TimeUnit::Minutes).too_low("just now");
    formatter.convert(time.elapsed().unwrap_or_default())
}

/// The saves in `folder` whose names are `wanted`, in no order.
pub fn saves_in(folder: &Path, wanted: impl Fn(&str) -> bool) -> io::Result<Vec<ListedGame>> {
    let files = fs::read_dir(folder)?.flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok().filter(|name| wanted(name))?;
        let metadata = entry.path().metadata().ok().filter(fs::Metadata::is_file)?;
        let time = metadata.modified().ok()?;
        (metadata.len() <= MAX_FILE_BYTES).then_some((metadata.len(), name, time))
    });
    let mut files: Vec<_> = files.collect();
    files.sort();

    let mut searched = 0;
    files.retain(|(length, name, _)| {
        searched += length;
        let limit = if searched <= MAX_SEARCHED_BYTES { *length } else { START_BYTES };
        save_file::start_passes(&folder.join(name), limit, |start| {
            save_file::needs_conversion(start) || looks_like_save(start)
        })
    });
    Ok(files.into_iter().map(|(_, name, time)| ListedGame { name, time, entry: None }).collect())
}

/// The latest stored games that were unsaved when their programs stopped.
pub fn rescued_games(store: &Store) -> Vec<ListedGame> {
    let mut games = InterruptedGames::new(store);
    let entries = iter::from_fn(|| games.read_next(&[GameState::Local, GameState::Rescued]));
    let listed = entries.take(MAX_LISTED).map(|(entry, _)| ListedGame {
        name: format!("{SHORT_NAME_PREFIX}{}", entry.id),
        time: entry.time.to_system_time(),
        entry: Some(entry),
    });
    listed.collect()
}

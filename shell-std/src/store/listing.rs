//! Which files of a folder are saved games, and when they were saved.

use std::path::Path;
use std::time::SystemTime;
use std::{fs, io};

use tictactoe_core::shell_support::looks_like_save;

use super::disk::{self, MAX_FILE_BYTES};
use crate::gomoku::import::is_importable;

/// A code may stand anywhere in a text, so files are read whole, the smallest first, up to this
/// much in all. That keeps a list quick in a folder of photographs.
const SEARCHED_BYTES: u64 = 128 << 20;
/// How much is read of each file after that.
const GLANCED_BYTES: u64 = 4096;

pub struct Listed {
    /// What loads it.
    pub name: String,
    pub time: SystemTime,
    /// What happened at that time.
    pub event: &'static str,
}

impl Listed {
    /// Such as "saved 5 minutes ago".
    pub fn when(&self) -> String {
        let age = self.time.elapsed().unwrap_or_default();
        let mut formatter = timeago::Formatter::new();
        formatter.min_unit(timeago::TimeUnit::Minutes).too_low("just now");
        format!("{} {}", self.event, formatter.convert(age))
    }
}

/// The saves in `folder` whose names are `wanted`, in no order.
pub fn saves_in(folder: &Path, wanted: impl Fn(&str) -> bool) -> io::Result<Vec<Listed>> {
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
        let limit = if searched <= SEARCHED_BYTES { *length } else { GLANCED_BYTES };
        disk::start_passes(&folder.join(name), limit, |start| {
            is_importable(start) || looks_like_save(start)
        })
    });
    Ok(files.into_iter().map(|(_, name, time)| Listed { name, time, event: "saved" }).collect())
}

//! Reading, writing and deleting the files that players name.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::ops::ControlFlow;
use std::path::Path;

use tictactoe_core::save::LoadError;
use tictactoe_core::table::Table;

use super::error::FileError;
use super::folders::Store;
use super::format;
use super::interrupted::DAMAGE_TIP;
use super::locked_file::{Access, Durability, MAX_FILE_BYTES, TempFile, folder_of, read_up_to};
use crate::gomoku::import::{self, Imported};
use crate::gomoku::rule::Assumptions;

/// The limit for a file that is converted, and so read whole. A full board of 999 by 999 takes under 15 MiB.
const MAX_CONVERTED_BYTES: u64 = 16 << 20;
/// Enough of a file to tell its format.
pub const START_BYTES: u64 = 4096;

/// Loads any file that the game can open: a save, a code, a record or a stored game.
pub fn load(path: &Path, assumed: Assumptions) -> Result<Imported, FileError> {
    let entry = Store::of_user().find_by_path(path);
    let path = entry.as_ref().map_or(path, |entry| &entry.path);
    match open(path, assumed)? {
        SaveFile::Converted(imported) => Ok(*imported),
        SaveFile::Plain(file) => match Table::from_bytes(&read_up_to(&file, MAX_FILE_BYTES)?) {
            Err(LoadError::NotASave) => Err(FileError::UnknownKind),
            loaded => Ok(Imported { table: loaded?, tips: Vec::new() }),
        },
    }
}

/// Whether `path` is a record of another program, which may leave its size or its rule unsaid.
pub fn is_record(path: &Path) -> bool {
    start_passes(path, START_BYTES, import::is_importable)
}

/// A file that has been opened to load a game from.
pub enum SaveFile {
    /// A save, or a text that may hold a code. The core reads these.
    Plain(File),
    /// A stored game, a record or a list of moves.
    Converted(Box<Imported>),
}

pub fn open(path: &Path, assumed: Assumptions) -> Result<SaveFile, FileError> {
    let length = regular_file(path.metadata())?.ok_or(FileError::NoSuchFile)?.len();
    let check_length = |limit| match length > limit {
        true => Err(FileError::TooLarge { mib: limit >> 20 }),
        false => Ok(()),
    };
    check_length(MAX_FILE_BYTES)?;
    let start = read_up_to(&File::open(path)?, START_BYTES)?;
    let file = File::open(path)?;
    if !needs_conversion(&start) {
        return Ok(SaveFile::Plain(file));
    }
    check_length(MAX_CONVERTED_BYTES)?;
    let bytes = read_up_to(&file, MAX_CONVERTED_BYTES)?;
    Ok(SaveFile::Converted(Box::new(if format::is_stored_game(&bytes) {
        let game = format::decode(&bytes)?;
        let tips = game.is_damaged.then(|| DAMAGE_TIP.to_owned());
        Imported { table: game.table, tips: tips.into_iter().collect() }
    } else {
        import::read(&bytes, assumed)?
    })))
}

/// Whether a file that begins with `start` is in a format that the core cannot read.
pub fn needs_conversion(start: &[u8]) -> bool {
    format::is_stored_game(start) || import::is_importable(start)
}

/// Passes a file to `take` in pieces, until it ends or `take` breaks.
pub fn stream(file: File, take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>) -> io::Result<()> {
    // The limit is checked here too, for a file that grows or understates its length.
    let mut reader = BufReader::new(file.take(MAX_FILE_BYTES));
    loop {
        let bytes = reader.fill_buf()?;
        let count = bytes.len();
        if count == 0 || take(bytes).is_break() {
            return Ok(());
        }
        reader.consume(count);
    }
}

/// Replaces the file in one step, so that a failure leaves the old one whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let older = writable_file(path)?;
    let temp = TempFile::new(folder_of(path), Access::Default)?;
    if let Some(older) = older {
        // Not every user may change an owner, and not every disk has permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(temp.file(), Some(older.uid()), Some(older.gid()));
        }
        let _ = temp.file().set_permissions(older.permissions());
    }
    temp.commit(bytes, path.to_owned(), Durability::Synced)?;
    Ok(())
}

pub fn delete(path: &Path) -> Result<(), FileError> {
    writable_file(path)?.ok_or(FileError::NoSuchFile)?;
    Ok(fs::remove_file(path)?)
}

/// The metadata of a regular file, or `None` if nothing is there. Anything else is refused
/// before it is opened, since opening a FIFO would wait for ever.
pub fn regular_file(metadata: io::Result<Metadata>) -> Result<Option<Metadata>, FileError> {
    match metadata {
        Ok(metadata) if metadata.is_file() => Ok(Some(metadata)),
        Ok(metadata) if metadata.is_dir() => Err(FileError::IsFolder),
        Ok(_) => Err(FileError::NotRegular),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// Whether `path` is a regular file whose first `limit` bytes pass `test`.
pub fn start_passes(path: &Path, limit: u64, test: fn(&[u8]) -> bool) -> bool {
    let start = || File::open(path).and_then(|file| read_up_to(&file, limit));
    path.is_file() && start().is_ok_and(|start| test(&start))
}

fn writable_file(path: &Path) -> Result<Option<Metadata>, FileError> {
    match regular_file(path.metadata())? {
        Some(metadata) if metadata.permissions().readonly() => Err(FileError::ReadOnlyFile),
        file => Ok(file),
    }
}

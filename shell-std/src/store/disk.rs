//! Reading, writing and deleting save files, with errors that a player can act on.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tictactoe_core::Dense;
use tictactoe_core::table::Table;
use tictactoe_serial::NameError;

use super::claim::{Draft, Readers};
use super::journal_format;
use super::windows_name::WindowsNameError;
use crate::gomoku::import::{self, ImportError};

/// The largest save is 3 MB, and 5 MB as text. The rest is room for a log round it.
const MAX_FILE_MIB: u64 = 64;
pub const MAX_FILE_BYTES: u64 = MAX_FILE_MIB << 20;
/// For a record or a journal, which is read whole. A full board of 999 by 999 takes under 15.
const MAX_WHOLE_MIB: u64 = 16;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("there is no such file")]
    NoSuchFile,
    #[error("its folder does not exist")]
    NoSuchFolder,
    #[error("it is a folder")]
    IsFolder,
    #[error("it is not a regular file")]
    NotRegular,
    #[error("it is over {mib} MiB, too large to be a saved game")]
    TooLarge { mib: u64 },
    #[error("{} is damaged, or from a later release", _0.display())]
    Unreadable(PathBuf),
    #[error("there is no telling whether {} is in use: {}. If not, load it", _0.display(), _1)]
    Unclaimed(PathBuf, io::Error),
    #[error("the file is read-only")]
    ReadOnlyFile,
    #[error("the disk is read-only")]
    ReadOnlyDisk,
    #[error("the disk is full")]
    DiskFull,
    #[error("there is no home folder")]
    NoHome,
    #[error("permission is denied")]
    Denied,
    #[error("that file is not a saved game, so it will not be replaced")]
    NotASave,
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    WindowsName(#[from] WindowsNameError),
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    Other(io::Error),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::NoSuchFolder,
            ErrorKind::ReadOnlyFilesystem => Self::ReadOnlyDisk,
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull,
            ErrorKind::PermissionDenied => Self::Denied,
            _ => Self::Other(error),
        }
    }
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

/// A journal, a `.psq` record, or moves in gomoku's notation, are passed on as the text of their game's code.
/// So the dialogue never takes them for a save of its own, which it could replace or delete.
pub fn read(path: &Path, take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>) -> Result<(), FileError> {
    let length = regular_file(path.metadata())?.ok_or(FileError::NoSuchFile)?.len();
    if length > MAX_FILE_BYTES {
        return Err(FileError::TooLarge { mib: MAX_FILE_MIB });
    }
    // The limit holds here too, for a file that grows or understates its length.
    let mut reader = BufReader::new(File::open(path)?.take(MAX_FILE_BYTES));
    if let Some(table) = table_in_other_format(path, reader.fill_buf()?, length)? {
        let _ = take(table.to_code().to_string().as_bytes());
        return Ok(());
    }
    loop {
        let bytes = reader.fill_buf()?;
        let count = bytes.len();
        if count == 0 || take(bytes).is_break() {
            return Ok(());
        }
        reader.consume(count);
    }
}

fn table_in_other_format(
    path: &Path,
    start: &[u8],
    length: u64,
) -> Result<Option<Table<Dense>>, FileError> {
    let whole = || match length > MAX_WHOLE_MIB << 20 {
        true => Err(FileError::TooLarge { mib: MAX_WHOLE_MIB }),
        false => Ok(read_up_to(&File::open(path)?, length)?),
    };
    Ok(Some(if import::is_importable(start) {
        import::read(&whole()?)?.table
    } else if journal_format::is_journal(start) {
        journal_format::replay(&whole()?).ok_or(FileError::Unreadable(path.to_owned()))?.table
    } else {
        return Ok(None);
    }))
}

/// All that [`read`] passes on.
pub fn contents_of(path: &Path) -> Result<Vec<u8>, FileError> {
    let length = path.metadata().map_or(0, |metadata| metadata.len());
    let mut contents = Vec::with_capacity(length.min(MAX_FILE_BYTES) as usize);
    read(path, &mut |bytes| {
        contents.extend_from_slice(bytes);
        ControlFlow::Continue(())
    })?;
    Ok(contents)
}

/// Replaces the file in one step, so that a failure leaves the old one whole.
pub fn write(path: &Path, blob: &mut dyn Iterator<Item = u8>) -> Result<(), FileError> {
    let older = writable_file(path)?;
    let folder = path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    let draft = Draft::new(folder, Readers::AsUsual)?;
    if let Some(older) = older {
        // Only some users may give a file away, and only some disks know of permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(draft.file(), Some(older.uid()), Some(older.gid()));
        }
        let _ = draft.file().set_permissions(older.permissions());
    }
    draft.finish(&Vec::from_iter(blob), SystemTime::now(), path.to_owned())?;
    Ok(())
}

pub fn delete(path: &Path) -> Result<(), FileError> {
    writable_file(path)?.ok_or(FileError::NoSuchFile)?;
    Ok(fs::remove_file(path)?)
}

/// The regular files in `folder` whose names start with `prefix`.
pub fn files_in(folder: &Path, prefix: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries.filter(move |entry| {
        entry.file_name().to_str().is_some_and(|name| name.starts_with(prefix))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    });
    files.map(|entry| entry.path())
}

pub fn read_up_to(file: &File, limit: u64) -> io::Result<Vec<u8>> {
    // Growing as it goes would take twice the memory.
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize);
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether the first `limit` bytes of a regular file pass `test`.
pub fn start_passes(path: &Path, limit: u64, test: fn(&[u8]) -> bool) -> bool {
    File::open(path).and_then(|file| read_up_to(&file, limit)).is_ok_and(|start| test(&start))
}

fn writable_file(path: &Path) -> Result<Option<Metadata>, FileError> {
    match regular_file(path.metadata())? {
        Some(metadata) if metadata.permissions().readonly() => Err(FileError::ReadOnlyFile),
        file => Ok(file),
    }
}

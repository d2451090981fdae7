//! Reading, writing and listing save files, with errors that a player can act on.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;
use tictactoe_core::save::looks_like_save;
use tictactoe_serial::NameError;

/// The largest save is 3 MB, and 5 MB as text. The rest is room for a log round it.
const MAX_FILE_MIB: u64 = 64;
const MAX_FILE_BYTES: u64 = MAX_FILE_MIB << 20;

#[derive(Debug, thiserror::Error)]
pub enum DiskError {
    #[error("there is no such file")]
    NoSuchFile,
    #[error("its folder does not exist")]
    NoSuchFolder,
    #[error("it is a folder")]
    IsFolder,
    #[error("it is not a regular file")]
    NotRegular,
    #[error("it is over {MAX_FILE_MIB} MiB, too large to be a saved game")]
    TooLarge,
    #[error("the file is read-only")]
    ReadOnlyFile,
    #[error("the disk is read-only")]
    ReadOnlyDisk,
    #[error("the disk is full")]
    DiskFull,
    #[error("permission is denied")]
    Denied,
    #[error("that file is not a saved game, so it will not be replaced")]
    NotASave,
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Other(io::Error),
}

impl From<io::Error> for DiskError {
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
pub fn regular_file(metadata: io::Result<Metadata>) -> Result<Option<Metadata>, DiskError> {
    match metadata {
        Ok(metadata) if metadata.is_file() => Ok(Some(metadata)),
        Ok(metadata) if metadata.is_dir() => Err(DiskError::IsFolder),
        Ok(_) => Err(DiskError::NotRegular),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
    }
}

pub fn read(path: &Path, take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>) -> Result<(), DiskError> {
    if regular_file(path.metadata())?.ok_or(DiskError::NoSuchFile)?.len() > MAX_FILE_BYTES {
        return Err(DiskError::TooLarge);
    }
    // The limit holds here too, for a file that grows or understates its length.
    let mut reader = BufReader::new(File::open(path)?.take(MAX_FILE_BYTES));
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
pub fn write(path: &Path, blob: &mut dyn Iterator<Item = u8>) -> Result<(), DiskError> {
    if regular_file(path.metadata())?.is_some_and(|metadata| metadata.permissions().readonly()) {
        return Err(DiskError::ReadOnlyFile);
    }
    let mut file = AtomicWriteFile::open(path)?;
    write_blob(&mut file, blob)?;
    Ok(file.commit()?)
}

pub fn write_blob(file: impl Write, blob: &mut dyn Iterator<Item = u8>) -> io::Result<()> {
    let mut writer = io::BufWriter::new(file);
    for byte in blob {
        writer.write_all(&[byte])?;
    }
    writer.flush()
}

pub fn is_save(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
        && looks_like_save(&start)
}

/// The saves in `folder` whose names are `wanted`, in no order, each with the time it was written.
pub fn saves_in(
    folder: &Path,
    wanted: impl Fn(&str) -> bool,
) -> io::Result<Vec<(SystemTime, PathBuf)>> {
    let entries = fs::read_dir(folder)?
        .flatten()
        .filter(|entry| entry.file_name().to_str().is_some_and(&wanted));
    let paths = entries.map(|entry| entry.path()).filter(|path| is_save(path));
    Ok(paths.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).collect())
}

pub fn newest_first(mut saves: Vec<(SystemTime, PathBuf)>) -> impl Iterator<Item = PathBuf> {
    saves.sort();
    saves.into_iter().rev().map(|(_, path)| path)
}

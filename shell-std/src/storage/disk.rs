//! Reading, writing and deleting save files, with errors that a player can act on.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::SystemTime;

use tictactoe_serial::NameError;

use crate::gomoku::five_in_a_row;
use crate::gomoku::notation::{Moves, NotationError, USUAL_SIZE};
use crate::gomoku::record::{self, RecordError};

/// The largest save is 3 MB, and 5 MB as text. The rest is room for a log round it.
const MAX_FILE_MIB: u64 = 64;
pub const MAX_FILE_BYTES: u64 = MAX_FILE_MIB << 20;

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
    #[error("there is no home folder")]
    NoHome,
    #[error("permission is denied")]
    Denied,
    #[error("that file is not a saved game, so it will not be replaced")]
    NotASave,
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Notation(#[from] NotationError),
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

/// A `.psq` record, or moves in gomoku's notation, are passed on as the text of their game's code.
/// So the dialogue never takes them for a save of its own, which it could replace or delete.
pub fn read(path: &Path, take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>) -> Result<(), DiskError> {
    let length = regular_file(path.metadata())?.ok_or(DiskError::NoSuchFile)?.len();
    if length > MAX_FILE_BYTES {
        return Err(DiskError::TooLarge);
    }
    // The limit holds here too, for a file that grows or understates its length.
    let mut reader = BufReader::new(File::open(path)?.take(MAX_FILE_BYTES));
    if record::is_record(reader.fill_buf()?) {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes)?;
        let _ = take(record::read(&bytes)?.to_code().to_string().as_bytes());
        return Ok(());
    }
    // All 225 moves fit the buffer many times over.
    if let Some(moves) =
        Moves::in_file(reader.buffer()).filter(|_| length <= reader.buffer().len() as u64)
    {
        let game = moves.play(five_in_a_row(USUAL_SIZE).map_err(io::Error::other)?)?;
        let _ = take(game.to_code().to_string().as_bytes());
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

/// All that [`read`] passes on.
pub fn contents_of(path: &Path) -> Result<Vec<u8>, DiskError> {
    let mut contents = Vec::new();
    read(path, &mut |bytes| {
        contents.extend_from_slice(bytes);
        ControlFlow::Continue(())
    })?;
    Ok(contents)
}

/// Replaces the file in one step, so that a failure leaves the old one whole.
pub fn write(path: &Path, blob: &mut dyn Iterator<Item = u8>) -> Result<(), DiskError> {
    let older = writable_file(path)?;
    let folder = path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    // Its name is short, so that the save's own may be as long as the system allows.
    let mut file = tempfile::Builder::new()
        .prefix(".tictactoe")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(older) = older {
        // Only some users may give a file away, and only some disks know of permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(file.as_file(), Some(older.uid()), Some(older.gid()));
        }
        let _ = file.as_file().set_permissions(older.permissions());
    }
    file.as_file_mut().write_all(&Vec::from_iter(blob))?;
    // The system's own time for a file moves in ticks, which two saves in a row may share.
    let _ = file.as_file().set_modified(SystemTime::now());
    file.as_file().sync_all()?;
    file.persist(path).map_err(io::Error::from)?;
    sync_folder(folder);
    Ok(())
}

pub fn delete(path: &Path) -> Result<(), DiskError> {
    writable_file(path)?.ok_or(DiskError::NoSuchFile)?;
    Ok(fs::remove_file(path)?)
}

/// Makes a new name outlast a power cut, on the systems that need and allow this.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

pub fn read_up_to(file: &File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether the first `limit` bytes of a regular file pass `test`.
pub fn start_passes(path: &Path, limit: u64, test: fn(&[u8]) -> bool) -> bool {
    File::open(path).and_then(|file| read_up_to(&file, limit)).is_ok_and(|start| test(&start))
}

fn writable_file(path: &Path) -> Result<Option<Metadata>, DiskError> {
    match regular_file(path.metadata())? {
        Some(metadata) if metadata.permissions().readonly() => Err(DiskError::ReadOnlyFile),
        file => Ok(file),
    }
}

//! Why a file could not be read, written or deleted, in words that a player can act on.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use tictactoe_core::save::LoadError;
use tictactoe_serial::NameError;

use super::windows_name::WindowsNameError;
use crate::gomoku::import::{ImportError, KINDS};

/// Why a save or a stored game could not be used. It is shown after a colon.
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
    #[error("it is not a saved game; the kinds that can be read are {KINDS}")]
    UnknownKind,
    #[error("it is damaged, or from a later release")]
    Damaged,
    #[error("another program is playing that game")]
    InUse,
    #[error("the game was hosted, so run \"tictactoe host --continue\"")]
    Hosted,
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
    #[error("{} {}", path.display(), describe_unreadable(cause))]
    Unreadable { path: PathBuf, cause: Box<Self> },
    #[error("in the state folder, {state}; in the temporary folder, {temporary}")]
    BothFolders { state: Box<Self>, temporary: Box<Self> },
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    WindowsName(#[from] WindowsNameError),
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    Load(#[from] LoadError),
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

fn describe_unreadable(cause: &FileError) -> String {
    match cause {
        FileError::Damaged => "is damaged, or from a later release".into(),
        cause => format!("cannot be read: {cause}"),
    }
}

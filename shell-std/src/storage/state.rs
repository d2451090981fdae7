//! The folder that holds journals, rescued games and keys.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

use super::disk::{self, DiskError, MAX_FILE_BYTES};

/// How the name of a file starts while it waits to replace another.
const DRAFT: &str = ".tictactoe-draft-";

/// `tictactoe/` in the user's state folder. It may not exist yet.
pub fn folder() -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    Some(base.state_dir().unwrap_or_else(|| base.data_dir()).join("tictactoe"))
}

/// The same, made if need be, and closed to other users.
pub fn prepare() -> Result<PathBuf, DiskError> {
    let folder = folder().ok_or(DiskError::NoHome)?;
    fs::create_dir_all(&folder)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let owners = folder.metadata()?.permissions().mode() & 0o700;
        // Some disks have no permissions. The files ask for their own as well.
        let _ = fs::set_permissions(&folder, fs::Permissions::from_mode(owners));
    }
    Ok(folder)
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

/// Those files of the folder that start with `prefix` and that no program has, the newest first.
pub fn claims(prefix: &str) -> Vec<Claim> {
    let Some(folder) = folder() else { return Vec::new() };
    let mut claims: Vec<_> =
        files_in(&folder, prefix).filter_map(|path| Claim::try_new(&path)).collect();
    claims.sort_by_cached_key(|claim| {
        Reverse(claim.file.metadata().and_then(|it| it.modified()).ok())
    });
    claims
}

/// A file that no other program may take or remove for as long as this lives. The system ends
/// the claim with the program, however that ends.
pub struct Claim {
    pub file: fs::File,
    pub path: PathBuf,
}

impl Claim {
    /// A new file in the folder, which only its owner can read.
    pub fn create(prefix: &str, bytes: &[u8]) -> Result<Self, DiskError> {
        let folder = prepare()?;
        let (file, path) = locked_file(&folder, prefix, bytes)?.keep().map_err(io::Error::from)?;
        disk::sync_folder(&folder);
        Ok(Self { file, path })
    }

    /// Gives the file other contents, all at once.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<(), DiskError> {
        // A kill may have left one, with a key in it.
        claims(DRAFT).into_iter().for_each(Self::remove);
        let folder = prepare()?;
        self.file =
            locked_file(&folder, DRAFT, bytes)?.persist(&self.path).map_err(io::Error::from)?;
        disk::sync_folder(&folder);
        Ok(())
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        disk::read_up_to(&self.file, MAX_FILE_BYTES)
    }

    /// Fails if another program has the file, or has just removed it.
    pub fn try_new(path: &Path) -> Option<Self> {
        let file = fs::File::open(path).ok()?;
        // On a disk that has no locks, a game is better offered twice than never.
        let is_taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        (!is_taken && path.exists()).then(|| Self { file, path: path.to_owned() })
    }

    /// A file that stays does no harm, so a failure is not reported.
    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn locked_file(folder: &Path, prefix: &str, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = tempfile::Builder::new().prefix(prefix).tempfile_in(folder)?;
    // A disk that has no locks still keeps the game.
    let _ = file.as_file().lock();
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

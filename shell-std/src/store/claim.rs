//! Files that one program has to itself, and the one way in which any file is written.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::NamedTempFile;

use super::disk::{self, MAX_FILE_BYTES};

/// It is short, so that a save's own name may be as long as the system allows.
const DRAFT: &str = ".tictactoe-draft-";

/// A file that no other program may take or remove for as long as this lives. The system ends
/// the claim with the program, however that ends.
pub struct Claim {
    pub file: File,
    pub path: PathBuf,
}

impl Claim {
    /// `None` if another program has the file, or has removed it. An error means that there is no
    /// telling, and so that it must be left alone.
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        // NFS locks only a file that is open for writing, and a read-only disk opens none so.
        let opened =
            File::options().read(true).write(true).open(path).or_else(|_| File::open(path));
        let file = match opened {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        match file.try_lock() {
            Ok(()) => Ok(path.try_exists()?.then(|| Self { file, path: path.to_owned() })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// Those files in `folder` whose names start with `prefix`, and that can be taken.
    pub fn take_all(folder: &Path, prefix: &str) -> impl Iterator<Item = Self> {
        disk::files_in(folder, prefix).filter_map(|path| Self::take(&path).ok()?)
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        disk::read_up_to(&self.file, MAX_FILE_BYTES)
    }

    /// A file that stays does no harm, so a failure is not reported.
    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    Owner,
    AsUsual,
}

/// A file that gets its name only once it is whole and on the disk. It is locked from the start.
pub struct Draft(NamedTempFile);

impl Draft {
    pub fn new(folder: &Path, readers: Readers) -> io::Result<Self> {
        Self::clear_abandoned(folder);
        let mut options = File::options();
        #[cfg(unix)]
        if readers == Readers::Owner {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        #[cfg(not(unix))]
        let _ = readers;
        let create = |path: &Path| {
            let file = options.write(true).create_new(true).open(path)?;
            // A disk that has no locks still keeps the game.
            let _ = file.lock();
            // Another program may have cleared it away just before that. This error tries anew.
            if path.try_exists()? { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
        };
        tempfile::Builder::new().prefix(DRAFT).make_in(folder, create).map(Self)
    }

    /// Removes those that kills have left behind.
    pub fn clear_abandoned(folder: &Path) {
        Claim::take_all(folder, DRAFT).for_each(Claim::remove);
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    /// A few characters that no other file's name is likely to have.
    pub fn random_part(&self) -> String {
        self.0.path().file_name().unwrap_or_default().to_string_lossy().replace(DRAFT, "")
    }

    /// Gives it `bytes`, as of `time`, and then puts it in the place of anything at `path`.
    pub fn finish(self, bytes: &[u8], time: SystemTime, path: PathBuf) -> io::Result<Claim> {
        self.file().write_all(bytes)?;
        // The system's own time for a file moves in ticks, which two saves in a row may share.
        let _ = self.file().set_modified(time);
        sync(self.file())?;
        let (file, mut draft) = self.0.into_parts();
        // Unlike `persist`, this takes long paths on Windows.
        fs::rename(&draft, &path)?;
        draft.disable_cleanup(true);
        // That makes the name outlast a power cut, on the systems that need and allow it.
        let _ = File::open(draft.parent().unwrap_or(&draft)).and_then(|folder| sync(&folder));
        Ok(Claim { file, path })
    }
}

/// Waits until the file is on the disk.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // There that is `F_FULLFSYNC`, which a network disk may lack.
    #[cfg(target_vendor = "apple")]
    let synced = synced.or_else(|error| match error.raw_os_error() {
        Some(nix::libc::ENOTSUP | nix::libc::ENOTTY | nix::libc::EINVAL) => {
            Ok(nix::unistd::fsync(file)?)
        }
        _ => Err(error),
    });
    synced
}

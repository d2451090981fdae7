//! Locking a file against other programs, and writing a file atomically.

use std::fs::{self, DirEntry, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use same_file::Handle;
use tempfile::NamedTempFile;

/// The largest save is 3 MB, and 5 MB as text. The rest is room for a log around it.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// A temporary file's name does not include the final name, which may be as long as the system allows.
const TEMP_PREFIX: &str = ".tictactoe-draft-";

/// How many milliseconds to wait for programs that are only reading a file.
const WAIT_FOR_READERS: u32 = 2_000;

/// An open file and its lock. The system releases the lock when the program ends, however it ends.
pub struct LockedFile {
    pub file: File,
    pub path: PathBuf,
    /// False on a disk without locks, where another program may be using the file too.
    has_lock: bool,
}

impl LockedFile {
    /// Locks a file for this program alone. Returns `None` if it is in use, or has gone.
    pub fn exclusive(path: &Path) -> io::Result<Option<Self>> {
        // NFS gives this lock only to a writer, and a read-only disk allows no writer.
        let opened = File::options().read(true).write(true).open(path);
        Self::lock(opened.or_else(|_| File::open(path)), path, |file| {
            for _ in 0..WAIT_FOR_READERS {
                match file.try_lock() {
                    Err(TryLockError::WouldBlock) if file.try_lock_shared().is_ok() => {
                        file.unlock().map_err(TryLockError::Error)?;
                        thread::sleep(Duration::from_millis(1));
                    }
                    result => return result,
                }
            }
            Err(TryLockError::WouldBlock)
        })
    }

    /// Locks a file for a quick read. Returns `None` if it is in use, or has gone.
    pub fn shared(path: &Path) -> io::Result<Option<Self>> {
        Self::lock(File::open(path), path, File::try_lock_shared)
    }

    fn lock(
        opened: io::Result<File>,
        path: &Path,
        try_lock: impl FnOnce(&File) -> Result<(), TryLockError>,
    ) -> io::Result<Option<Self>> {
        let locked = opened.and_then(|file| {
            let has_lock = match try_lock(&file) {
                Err(TryLockError::WouldBlock) => return Ok(None),
                result => result.is_ok(),
            };
            // The owner may have replaced the file, and only then released the one opened here.
            let is_still_there = Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?;
            Ok(is_still_there.then(|| Self { file, path: path.to_owned(), has_lock }))
        });
        match locked {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            locked => locked,
        }
    }

    /// Reads the file from its start.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        (&self.file).rewind()?;
        read_up_to(&self.file, MAX_FILE_BYTES)
    }

    pub fn rename(&mut self, path: PathBuf) -> io::Result<()> {
        fs::rename(&self.path, &path)?;
        self.path = path;
        Ok(())
    }

    /// Removes the file before releasing the lock.
    pub fn remove(self) -> io::Result<()> {
        fs::remove_file(&self.path)
    }
}

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    OwnerOnly,
    Default,
}

/// Whether a write waits until its bytes are on the disk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    Synced,
    Unsynced,
}

impl Durability {
    pub fn sync(self, file: &File) -> io::Result<()> {
        if self == Self::Unsynced {
            return Ok(());
        }
        let synced = file.sync_all();
        // On macOS that call is `F_FULLFSYNC`, which a network disk may lack.
        #[cfg(target_vendor = "apple")]
        let synced = synced.or_else(|error| match error.raw_os_error() {
            Some(nix::libc::ENOTSUP | nix::libc::ENOTTY | nix::libc::EINVAL) => {
                Ok(nix::unistd::fsync(file)?)
            }
            _ => Err(error),
        });
        synced
    }

    /// Makes a new name outlast a power cut, on the systems that can sync a folder.
    pub fn sync_name(self, path: &Path) {
        let _ = File::open(folder_of(path)).and_then(|folder| self.sync(&folder));
    }
}

/// A locked temporary file, which gets its real name only once it is complete.
pub struct TempFile(NamedTempFile);

impl TempFile {
    pub fn new(folder: &Path, access: Access) -> io::Result<Self> {
        Self::remove_abandoned(folder);
        let mut options = File::options();
        #[cfg(unix)]
        if access == Access::OwnerOnly {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        #[cfg(not(unix))]
        let _ = access;
        let create = |path: &Path| {
            let file = options.read(true).write(true).create_new(true).open(path)?;
            // A disk without locks can still keep the game.
            let _ = file.lock();
            // Another program may have removed it before it was locked. This error causes a retry.
            if path.try_exists()? { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
        };
        tempfile::Builder::new().prefix(TEMP_PREFIX).make_in(folder, create).map(Self)
    }

    /// Removes the temporary files that killed programs left in `folder`.
    pub fn remove_abandoned(folder: &Path) {
        for entry in files_in(folder, TEMP_PREFIX) {
            if let Ok(Some(file @ LockedFile { has_lock: true, .. })) =
                LockedFile::exclusive(&entry.path())
            {
                let _ = file.remove();
            }
        }
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    /// Writes `bytes`, and then renames the file to `path`, replacing anything there.
    pub fn commit(
        self,
        bytes: &[u8],
        path: PathBuf,
        durability: Durability,
    ) -> io::Result<LockedFile> {
        self.file().write_all(bytes)?;
        // The system's own file times are coarse, so two saves in a row could share one.
        let _ = self.file().set_modified(SystemTime::now());
        durability.sync(self.file())?;
        let (file, mut temp_path) = self.0.into_parts();
        // Unlike `persist`, this accepts long paths on Windows.
        fs::rename(&temp_path, &path)?;
        temp_path.disable_cleanup(true);
        durability.sync_name(&path);
        Ok(LockedFile { file, path, has_lock: true })
    }
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The regular files in `folder` whose names start with `prefix`.
pub fn files_in(folder: &Path, prefix: &str) -> impl Iterator<Item = DirEntry> {
    let entries = fs::read_dir(folder).into_iter().flatten().map_while(Result::ok);
    entries.filter(move |entry| {
        entry.file_name().to_str().is_some_and(|name| name.starts_with(prefix))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    })
}

pub fn read_up_to(file: &File, limit: u64) -> io::Result<Vec<u8>> {
    // A vector that grew as it was filled would take twice the memory.
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize);
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

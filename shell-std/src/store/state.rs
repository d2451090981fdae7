//! The folder that holds journals, rescued games and keys.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use etcetera::BaseStrategy;

use super::claim::{Claim, Draft, Readers};
use super::disk::FileError;

/// `tictactoe/` in the user's state folder. It may not exist yet.
pub fn folder() -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    Some(base.state_dir().unwrap_or_else(|| base.data_dir()).join("tictactoe"))
}

/// The same, made if need be, and closed to other users.
pub fn prepare() -> Result<PathBuf, FileError> {
    let folder = folder().ok_or(FileError::NoHome)?;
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

/// Those files of the folder that start with `prefix` and that no program has, the newest first.
pub fn claims(prefix: &str) -> Vec<Claim> {
    let Some(folder) = folder() else { return Vec::new() };
    let mut claims = Vec::from_iter(Claim::take_all(&folder, prefix));
    claims.sort_by_cached_key(|claim| {
        Reverse(claim.file.metadata().and_then(|it| it.modified()).ok())
    });
    claims
}

/// A new file in the folder, whose name starts with `prefix`.
pub fn create(prefix: &str, bytes: &[u8]) -> Result<Claim, FileError> {
    let folder = prepare()?;
    let draft = Draft::new(&folder, Readers::Owner)?;
    let path = folder.join(format!("{prefix}{}", draft.random_part()));
    Ok(draft.finish(bytes, SystemTime::now(), path)?)
}

/// Gives a file of the folder other contents, all at once.
pub fn replace(claim: &mut Claim, bytes: &[u8]) -> Result<(), FileError> {
    let draft = Draft::new(&prepare()?, Readers::Owner)?;
    // Not every Windows can replace a file that is open.
    if cfg!(windows) {
        claim.file = draft.file().try_clone()?;
    }
    *claim = draft.finish(bytes, SystemTime::now(), claim.path.clone())?;
    Ok(())
}

//! Keeps a game that would be lost when the program has to stop.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs, io};

use etcetera::BaseStrategy;
use tictactoe_core::{Dense, Game};

use super::disk;
use crate::exit::tell;

const PREFIX: &str = "tictactoe-rescue-";
const KEPT: usize = 20;

/// Writes the game, if there is one, and says on standard error how to resume it.
pub fn rescue(game: Option<&Game<Dense>>) {
    let Some(game) = game else { return };
    let mut failures = String::new();
    for folder in folders() {
        match write(game, &folder) {
            Ok(path) => {
                prune(&folder, &path);
                let path = shell_escape::escape(path.to_string_lossy());
                return tell(format!(
                    "The game was rescued. To go on with it:\n  tictactoe --resume {path}"
                ));
            }
            Err(error) => {
                failures +=
                    &format!("tictactoe: cannot rescue the game to {}: {error}\n", folder.display())
            }
        }
    }
    tell(format!(
        "{failures}To go on with it, paste this at the first question:\n{}",
        game.to_code().to_string().trim_end()
    ));
}

/// Where rescued games go, in order of preference.
pub fn folders() -> impl Iterator<Item = PathBuf> {
    let state = etcetera::choose_base_strategy()
        .ok()
        .map(|base| base.state_dir().unwrap_or_else(|| base.data_dir()));
    state.map(|state| state.join("tictactoe")).into_iter().chain([env::temp_dir()])
}

/// The rescued games in `folder`, and nothing else that was saved there.
pub fn rescued_in(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    disk::saves_in(folder, |name| name.starts_with(PREFIX)).unwrap_or_default()
}

fn write(game: &Game<Dense>, folder: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let seconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let file = tempfile::Builder::new()
        .prefix(&format!("{PREFIX}{seconds}-"))
        .suffix(".ttt")
        .tempfile_in(folder)?;
    disk::write_blob(file.as_file(), &mut game.to_bytes())?;
    file.as_file().sync_all()?;
    Ok(file.keep()?.1)
}

/// `newest` is kept whatever the clock has done.
fn prune(folder: &Path, newest: &Path) {
    let others = disk::newest_first(rescued_in(folder))
        .filter(|path| path.file_name() != newest.file_name());
    for path in others.skip(KEPT - 1) {
        // One too many does no harm.
        let _ = fs::remove_file(path);
    }
}

//! Keeps a game that would be lost when the program has to stop.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs, io};

use etcetera::BaseStrategy;
use tictactoe_core::{Dense, Game};

use super::disk;
use crate::exit::{Exit, tell};

const PREFIX: &str = "tictactoe-rescue-";
const KEPT: usize = 20;

/// Ends the program: writes the `unsaved` game, if there is one, and then says on standard error
/// why it ended and how to go on.
pub fn rescue_and_exit(unsaved: Option<&Game<Dense>>, exit: Exit) -> ExitCode {
    let advice = unsaved.map(rescue);
    let code = exit.report();
    advice.into_iter().for_each(tell);
    code
}

fn rescue(game: &Game<Dense>) -> String {
    let mut failures = String::new();
    for folder in folders() {
        match write(game, &folder) {
            Ok(path) => {
                prune(&folder, &path);
                let path = shell_escape::escape(path.to_string_lossy());
                return format!(
                    "The game was rescued. To go on with it:\n  tictactoe --resume {path}"
                );
            }
            Err(error) => {
                failures +=
                    &format!("tictactoe: cannot rescue the game to {}: {error}\n", folder.display())
            }
        }
    }
    format!(
        "{failures}To go on with it, paste this at the first question:\n{}",
        game.to_code().to_string().trim_end()
    )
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
    let now = SystemTime::now();
    let prefix = format!("{PREFIX}{}-", milliseconds(now));
    let file = tempfile::Builder::new().prefix(&prefix).suffix(".ttt").tempfile_in(folder)?;
    disk::write_blob(file.as_file(), &mut game.to_bytes())?;
    // Where this fails, the file only looks saved over, and so is never pruned.
    let _ = file.as_file().set_modified(now);
    file.as_file().sync_all()?;
    Ok(file.keep()?.1)
}

/// `newest` is kept whatever the clock has done, and so is any file that a player saved over.
fn prune(folder: &Path, newest: &Path) {
    let mut others = rescued_in(folder);
    others.retain(|(modified, path)| {
        path.file_name() != newest.file_name()
            && rescue_time(path).is_some_and(|rescued| milliseconds(*modified) <= rescued)
    });
    for path in disk::newest_first(others).skip(KEPT - 1) {
        // One too many does no harm.
        let _ = fs::remove_file(path);
    }
}

fn rescue_time(path: &Path) -> Option<u128> {
    path.file_name()?.to_str()?.strip_prefix(PREFIX)?.split_once('-')?.0.parse().ok()
}

fn milliseconds(time: SystemTime) -> u128 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis()
}

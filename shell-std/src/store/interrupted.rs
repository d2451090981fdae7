//! The games that `continue` can take: rescues, and journals whose programs have ended.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use tictactoe_core::Dense;
use tictactoe_core::table::Table;

use super::claim::Claim;
use super::disk::{self, FileError};
use super::journal_format::{self as format, Replayed};
use super::rescue::{self, Kind, Rescue};
use super::state;

pub const JOURNAL_PREFIX: &str = "tictactoe-journal-";

/// The file of an interrupted game, which this program has taken.
pub struct Interrupted(Claim);

impl Interrupted {
    /// The newest game, if there is one. Newer files that hold no game are put in `unreadable`.
    pub fn newest(unreadable: &mut Vec<PathBuf>) -> Result<Option<(Self, Replayed)>, FileError> {
        rescue_abandoned();
        let rescues = Rescue::all().into_iter().filter(Rescue::can_be_continued);
        let mut paths = Vec::from_iter(rescues.map(|rescue| rescue.path));
        // These could not be made into rescues, as on a full disk, or are in play.
        state::folder().inspect(|folder| paths.extend(disk::files_in(folder, JOURNAL_PREFIX)));
        paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        for path in paths {
            let claim = Claim::take(&path).map_err(|it| FileError::Unclaimed(path.clone(), it))?;
            let Some(claim) = claim else { continue };
            let bytes = claim.read()?;
            let saved =
                || Some(Replayed { table: Table::from_bytes(&bytes).ok()?, is_damaged: false });
            match format::replay(&bytes).or_else(saved) {
                Some(replayed) => return Ok(Some((Self(claim), replayed))),
                None => unreadable.push(path),
            }
        }
        Ok(None)
    }

    /// For when the game has gone on elsewhere.
    pub fn retire(self) {
        match Rescue::at(&self.0.path) {
            Some(rescue) if rescue.is_saved_over => rescue.mark_resumed(),
            _ => self.0.remove(),
        }
    }
}

/// For an unreadable file that the players have been told of. A later release may want its own.
pub fn discard(path: &Path) {
    if let Ok(Some(claim)) = Claim::take(path)
        && claim.read().is_ok_and(|bytes| !format::is_of_later_version(&bytes))
    {
        Interrupted(claim).retire();
    }
}

/// Turns each whole journal whose program has ended into a rescue, which is listed and pruned.
/// One that fails is tried again next time.
pub fn rescue_abandoned() {
    let Some(folder) = state::folder() else { return };
    for claim in Claim::take_all(&folder, JOURNAL_PREFIX) {
        if rescue_from(&claim, &folder).is_some() {
            claim.remove();
        }
    }
}

fn rescue_from(journal: &Claim, folder: &Path) -> Option<()> {
    let modified = journal.file.metadata().ok()?.modified().ok()?;
    let Replayed { table, .. } =
        format::replay(&journal.read().ok()?).filter(|it| !it.is_damaged)?;
    // A kill can come after a game has got a new file, and before its old one has gone.
    let twins = Rescue::all().into_iter().filter(Rescue::can_be_continued);
    let twins = twins.filter_map(|rescue| Claim::take(&rescue.path).ok()?);
    let twins = Vec::from_iter(twins.filter(|claim| holds_same_game(claim, &table)));
    rescue::write(&table, Kind::Interrupted, modified, folder).ok()?;
    twins.into_iter().map(Interrupted).for_each(Interrupted::retire);
    Some(())
}

/// Flags can change the seats and names of a game as it is continued, so those do not count.
fn holds_same_game(rescue: &Claim, table: &Table<Dense>) -> bool {
    let other = rescue.read().ok().and_then(|blob| Table::<Dense>::from_bytes(&blob).ok());
    other.is_some_and(|other| {
        let [game, twin] = [table.game(), other.game()];
        (game.rules(), game.seed(), table.score()) == (twin.rules(), twin.seed(), other.score())
            && game.moves().eq(twin.moves())
    })
}

//! The file name of a stored game. It says which game it is, when it was last played and what
//! became of it, so games can be sorted and chosen without opening any file.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crc::{CRC_64_XZ, Crc};

pub const PREFIX: &str = "tictactoe-";
/// Added to the name of a damaged file once the readable part has been copied out of it.
pub const DAMAGED_SUFFIX: &str = ".damaged";

/// Identifies a game while its file is renamed and rewritten. It has 12 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GameId(u64);

impl GameId {
    pub fn random() -> Self {
        Self(RandomState::new().hash_one(SystemTime::now()) >> 16)
    }

    /// The same bytes always give the same ID.
    pub fn from_hash_of(bytes: &[u8]) -> Self {
        static CRC: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);
        Self(CRC.checksum(bytes) >> 16)
    }

    pub fn parse(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 12).map(Self)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}

/// Microseconds since 1970.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(u64);

impl Timestamp {
    pub fn of(time: SystemTime) -> Self {
        Self(time.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64)
    }

    pub const fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// The time now, but later than `self` even if the clock has been set back.
    pub fn advance(self) -> Self {
        Self::of(SystemTime::now()).max(self.next())
    }

    pub fn to_system_time(self) -> SystemTime {
        UNIX_EPOCH.checked_add(Duration::from_micros(self.0)).unwrap_or(UNIX_EPOCH)
    }
}

/// What became of a stored game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameState {
    /// In play at one keyboard, or interrupted there. `continue` offers it.
    Local,
    /// Being hosted, or interrupted while it was. `host --continue` offers it.
    Hosted,
    /// Piped or finished, and unsaved when the program stopped. `?` lists it.
    Rescued,
    /// Part of the history, and unfinished. The home screen offers it.
    Paused,
    /// Part of the history. It is not offered.
    Closed,
}

impl GameState {
    const ALL: [Self; 5] = [Self::Local, Self::Hosted, Self::Rescued, Self::Paused, Self::Closed];

    /// Whether such a game belongs in the history folder.
    pub const fn is_history(self) -> bool {
        matches!(self, Self::Paused | Self::Closed)
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Local => "local",
            Self::Hosted => "hosted",
            Self::Rescued => "rescued",
            Self::Paused => "paused",
            Self::Closed => "closed",
        }
    }
}

/// One file of the store.
#[derive(Clone)]
pub struct StoreEntry {
    pub time: Timestamp,
    pub id: GameId,
    pub state: GameState,
    pub path: PathBuf,
}

pub fn file_name(time: Timestamp, id: GameId, state: GameState) -> String {
    format!("{PREFIX}{:016}-{id}.{}.ttt", time.0, state.name())
}

impl StoreEntry {
    /// Returns `None` if `path` does not have a stored game's name. The file need not exist.
    pub fn parse(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let (time, id, state) = parse_name(name).or_else(|| parse_legacy_name(name, &path))?;
        Some(Self { time, id, state, path })
    }

    /// The empty file by which earlier releases marked a rescue that was not to be offered.
    pub fn legacy_marker(&self) -> Option<PathBuf> {
        legacy_rescue_time(&self.path).map(|_| marker_of(&self.path))
    }

    /// Whether this is an earlier release's rescue that a player has used as a save.
    pub fn is_legacy_save(&self) -> bool {
        legacy_rescue_time(&self.path).is_some_and(|millis| self.time.0 / 1_000 > millis)
    }
}

fn parse_name(name: &str) -> Option<(Timestamp, GameId, GameState)> {
    let (time, rest) = name.strip_prefix(PREFIX)?.strip_suffix(".ttt")?.split_once('-')?;
    let (id, state) = rest.split_once('.')?;
    let state = GameState::ALL.into_iter().find(|known| known.name() == state)?;
    Some((Timestamp(time.parse().ok()?), GameId::parse(id)?, state))
}

/// The journals, hosted games and rescues of earlier releases. The ID comes from the name, so a
/// `--resume` command with that name still finds the game after it has been migrated.
fn parse_legacy_name(name: &str, path: &Path) -> Option<(Timestamp, GameId, GameState)> {
    let state = match name.strip_prefix(PREFIX)?.split_once('-')?.0 {
        _ if name.ends_with(DAMAGED_SUFFIX) => return None,
        "journal" => GameState::Local,
        "host" => GameState::Hosted,
        _ if legacy_rescue_time(path).is_none() => return None,
        _ if name.ends_with(".piped.ttt") || name.ends_with(".finished.ttt") => GameState::Rescued,
        _ if marker_of(path).exists() => GameState::Closed,
        _ => GameState::Local,
    };
    let modified = path.metadata().and_then(|metadata| metadata.modified());
    let time = modified.map(Timestamp::of).unwrap_or_default();
    Some((time, GameId::from_hash_of(name.as_bytes()), state))
}

/// The milliseconds since 1970 in the name of an earlier release's rescue.
fn legacy_rescue_time(path: &Path) -> Option<u64> {
    let name = path.file_name()?.to_str()?.strip_suffix(".ttt")?;
    name.strip_prefix("tictactoe-rescue-")?.split_once('-')?.0.parse().ok()
}

fn marker_of(rescue: &Path) -> PathBuf {
    rescue.with_extension("resumed")
}

//! A hosted game in the store. Its file also holds the host's own data, such as its key.

use std::convert::Infallible;
use std::mem;

use tictactoe_core::table::{Entry, Journal, Purpose, Record, Table, Update};
use tictactoe_core::{Dense, Storage};

use super::entry::{GameId, GameState};
use super::error::FileError;
use super::folders::Store;
use super::game_file::{GameFile, has_move};
use super::interrupted::{DAMAGE_TIP, InterruptedGames, older_game_tip};

/// The file of a game that this program hosts. Dropping it leaves the game for `host --continue`.
pub struct HostedGame {
    store: Store,
    file: GameFile,
    /// The series' earlier games. They are closed once the game in play has been written.
    finished: Vec<GameFile>,
    /// How many games of the series came before the one in `file`.
    earlier_games: u64,
    /// Whether the game in `file` is over.
    is_over: bool,
    /// The host data in the file, or `None` if the last write failed.
    written_data: Option<Vec<u8>>,
    /// The first table may have been stored with changes that it still counts as unwritten.
    may_append: bool,
}

/// An interrupted hosted game, now locked for this program.
pub struct ResumedGame {
    /// Its file.
    pub game: HostedGame,
    /// The game and its series.
    pub table: Table<Dense>,
    /// The host data that was last written.
    pub host_data: Vec<u8>,
    /// What the host should be told. Each is a sentence without its full stop.
    pub tips: Vec<String>,
}

impl Store {
    /// Adds a hosted game to the store.
    pub fn start_hosting(
        &self,
        table: &Table<Dense>,
        host_data: &[u8],
    ) -> Result<HostedGame, FileError> {
        let mut file = GameFile::new(self, GameId::random(), GameState::Hosted);
        file.rewrite(GameState::Hosted, table, Some(host_data))?;
        Ok(HostedGame::new(self, file, table, host_data))
    }

    /// Opens the newest interrupted hosted game that no program has open, wherever it was kept.
    /// It is an error if there are such games but none can be read.
    pub fn resume_hosting(&self) -> Result<Option<ResumedGame>, FileError> {
        let mut games = InterruptedGames::new(self);
        while let Some((entry, _)) = games.read_next(&[GameState::Hosted]) {
            let Some((file, stored)) = games.open(&entry) else { continue };
            let Some(host_data) = stored.host_data else {
                games.pass_over(&entry, FileError::Damaged);
                continue;
            };
            let damage_tip = stored.is_damaged.then(|| DAMAGE_TIP.to_owned());
            let tips = games.unreadable.iter().map(older_game_tip).chain(damage_tip).collect();
            let game = HostedGame::new(self, file, &stored.table, &host_data);
            return Ok(Some(ResumedGame { game, table: stored.table, host_data, tips }));
        }
        games.unreadable.map_or(Ok(None), Err)
    }
}

impl HostedGame {
    fn new(store: &Store, file: GameFile, table: &Table<Dense>, host_data: &[u8]) -> Self {
        Self {
            store: store.clone(),
            file,
            finished: Vec::new(),
            earlier_games: count_earlier_games(table),
            is_over: table.is_over(),
            written_data: Some(host_data.to_vec()),
            may_append: false,
        }
    }

    /// Stores the table's unwritten changes together with `host_data`, or does nothing if neither
    /// has changed. `Ok` means that this very state is on the disk. After an error, every call
    /// tries to write the whole game again.
    pub fn write(&mut self, table: &mut Table<Dense>, host_data: &[u8]) -> Result<(), FileError> {
        let mut changes = Changes::default();
        let Ok(()) = table.update_journal(&mut changes);
        let has_changed = changes.needs_rewrite || !changes.records.is_empty();
        if !has_changed && self.written_data.as_deref() == Some(host_data) {
            return Ok(());
        }
        self.start_new_file_if_next_game(table);
        self.written_data = None;
        if mem::replace(&mut self.may_append, true) && !changes.needs_rewrite {
            self.file.append(&changes.records, table, Some(host_data))?;
        } else {
            self.file.rewrite(GameState::Hosted, table, Some(host_data))?;
        }
        self.written_data = Some(host_data.to_vec());
        self.finished.drain(..).for_each(GameFile::close_as_stored);
        Ok(())
    }

    /// Ends the game for good. If it has a move, it stays in the history, without the host data.
    pub fn close(mut self, table: &Table<Dense>) {
        self.start_new_file_if_next_game(table);
        if !has_move(table) {
            return self.discard();
        }
        self.finished.into_iter().for_each(GameFile::close_as_stored);
        self.file.close(table);
    }

    /// Removes the game in play from the store. The earlier games of its series stay.
    pub fn discard(self) {
        self.finished.into_iter().for_each(GameFile::close_as_stored);
        // A file that cannot be removed is offered again, which does no harm.
        let _ = self.file.remove();
    }

    /// Has the next write go to a new file, and then moves the game so far to the history.
    pub fn start_new_file(&mut self) {
        let next = GameFile::new(&self.store, GameId::random(), GameState::Hosted);
        self.finished.push(mem::replace(&mut self.file, next));
    }

    /// Has the next write store the whole table, with its running clock as it stands.
    pub fn rewrite_next_time(&mut self) {
        (self.written_data, self.may_append) = (None, false);
    }

    /// A rematch gets a file of its own, and so does playing on from a finished game.
    fn start_new_file_if_next_game(&mut self, table: &Table<Dense>) {
        let earlier_games = count_earlier_games(table);
        let plays_on = mem::replace(&mut self.is_over, table.is_over()) && !table.is_over();
        if mem::replace(&mut self.earlier_games, earlier_games) != earlier_games || plays_on {
            self.start_new_file();
        }
    }
}

/// How many games of its series came before this one.
pub fn count_earlier_games(table: &Table<Dense>) -> u64 {
    let (score, players) = (table.score(), table.game().rules().players());
    let wins: u64 = players.iter().map(|player| u64::from(score.wins(player))).sum();
    (wins + u64::from(score.ties())).saturating_sub(table.is_over().into())
}

/// Collects a table's unwritten changes.
#[derive(Default)]
struct Changes {
    records: Vec<Record>,
    needs_rewrite: bool,
}

impl Journal for Changes {
    type Error = Infallible;

    fn write(&mut self, update: Update<'_>, _: &Table<impl Storage>) -> Result<(), Infallible> {
        match update {
            Update::Append(records) => self.records.extend(records),
            _ => self.needs_rewrite = true,
        }
        Ok(())
    }

    fn read(&mut self, _: Purpose, _: &mut dyn FnMut(Entry<'_>)) -> Result<(), Infallible> {
        Ok(())
    }
}

//! A guest's own copy of each game that they play at another computer's table.

use tictactoe_core::Dense;
use tictactoe_core::table::{Change, Record, Table};

use super::entry::{GameId, GameState};
use super::error::FileError;
use super::folders::Store;
use super::game_file::{GameFile, has_move};
use super::hosted::count_earlier_games;
use super::locked_file::Durability;
use super::rescued::position_bytes;

/// Writes a joined game straight to the history, since only its host can continue it.
pub struct JoinedGame {
    store: Store,
    /// The same for every game at one table, and for no other table.
    table_key: Vec<u8>,
    /// `None` until the game has a move, and once it is over.
    file: Option<GameFile>,
}

impl JoinedGame {
    /// `table_key` must tell this table from any other.
    pub fn new(mut store: Store, table_key: &[u8]) -> Self {
        // The host has synced each change already, and a second wait would slow the game.
        store.durability = Durability::Unsynced;
        Self { store, table_key: table_key.into(), file: None }
    }

    /// Stores `table`, which `change` has just led to. With `None`, the host has sent it whole.
    pub fn write(&mut self, table: &Table<Dense>, change: Option<Change>) -> Result<(), FileError> {
        let file = self.file.take().filter(|_| change.is_some());
        if !has_move(table) {
            return Ok(());
        }
        let mut file = file.unwrap_or_else(|| self.file_for(table));
        let written = match change {
            Some(Change::Played(cell)) if table.time_control().is_none() => {
                file.append(&[Record::Played(cell)], table, None)
            }
            _ => file.rewrite(GameState::Closed, table, None),
        };
        self.file = Some(file).filter(|_| !table.is_over());
        written
    }

    /// A guest who comes back to a game must find its file again, so the ID is made from the game.
    fn file_for(&self, table: &Table<Dense>) -> GameFile {
        let start_of = |table: &Table<Dense>| (table.game().rules(), table.move_at(0));
        let numbers = [table.game().seed().0, count_earlier_games(table)].map(u64::to_le_bytes);
        let mut id = GameId::from_hash_of(&[&self.table_key, numbers.as_flattened()].concat());
        while let Some(entry) = self.store.find(id) {
            // A finished game stays as it is, if the players go on from it. So does one that the host
            // gave up for a new game with the same seed.
            if let Ok(Some((file, stored))) = GameFile::open(&self.store, &entry, &[])
                && (!stored.table.is_over() && start_of(&stored.table) == start_of(table)
                    || position_bytes(&stored.table) == position_bytes(table))
            {
                return file;
            }
            id = GameId::from_hash_of(id.to_string().as_bytes());
        }
        GameFile::new(&self.store, id, GameState::Closed)
    }
}

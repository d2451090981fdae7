//! Keeps the local game in the store while it is played, and finds the game for `continue`.

use tictactoe_core::dialogue::Dialogue;
use tictactoe_core::table::{Entry, Journal, Purpose, Table, Update};
use tictactoe_core::{Dense, Storage};

use super::entry::{GameId, GameState, StoreEntry};
use super::error::FileError;
use super::folders::Store;
use super::format::StoredGame;
use super::game_file::{GameFile, has_move, is_worth_keeping};
use super::interrupted::{InterruptedGames, older_game_tip};
use super::rescued::{self, Rescued, position_bytes};

/// Why the program stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitKind {
    /// The players quit, pressed Ctrl-C or ended the input.
    Voluntary,
    /// The program was killed, or lost its terminal or port.
    Forced,
}

/// Where the answers come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputSource {
    Terminal,
    /// It has no way to show the store's own tips.
    SerialLine,
    /// Its games are written only if they are cut short.
    Pipe,
}

/// The file that the dialogue read last. If a new game starts next, it was loaded from there.
#[derive(Default)]
pub struct LastRead {
    /// What the file held, unless it was an ordinary save.
    pub table: Option<Table<Dense>>,
    pub entry: Option<StoreEntry>,
    pub tips: Vec<String>,
}

/// The game in play and its place in the store.
struct ActiveGame {
    file: GameFile,
    /// For a stored game that was loaded by its name, what it held then. The name works like a
    /// save's: discarding the changes goes back to this.
    as_loaded: Option<Table<Dense>>,
    /// Whether it is still just as in the file that it was loaded from.
    is_unchanged: bool,
}

/// The dialogue's [`Journal`] on the desktop.
pub struct Autosave {
    pub store: Store,
    source: InputSource,
    /// `None` between games, and during a piped game.
    game: Option<ActiveGame>,
    /// The game that `continue` has read, until the dialogue says that it is in play.
    to_continue: Option<GameFile>,
    /// Whether a [`HostedGame`](super::HostedGame) keeps the game instead.
    is_hosted: bool,
    pub last_read: Option<LastRead>,
    pub tips: Vec<String>,
}

impl Autosave {
    pub const fn new(store: Store, source: InputSource) -> Self {
        Self {
            store,
            source,
            game: None,
            to_continue: None,
            is_hosted: false,
            last_read: None,
            tips: Vec::new(),
        }
    }

    pub fn hand_over_to_host(&mut self) {
        self.discard();
        self.is_hosted = true;
    }

    /// Rescues a game that no save holds. Any other game is closed, unless it was cut short.
    pub fn stop<const N: usize>(
        &mut self,
        dialogue: &Dialogue<Dense, N>,
        exit: ExitKind,
        has_lost_save: bool,
    ) -> Option<Rescued> {
        let table = dialogue.table();
        if let Some(table) = table.filter(|_| dialogue.unsaved_game().is_some() || has_lost_save) {
            if is_worth_keeping(table) {
                return Some(self.rescue(table));
            }
            self.discard();
        }
        let game = self.game.take()?;
        let was_only_looked_at = game.as_loaded.is_some() && game.is_unchanged;
        let is_cut_short = table.is_some_and(|table| match exit {
            ExitKind::Forced => table.is_rematch() || has_move(table) && !table.is_over(),
            ExitKind::Voluntary => table.is_rematch() && dialogue.save_name().is_none(),
        });
        match table {
            _ if is_cut_short || was_only_looked_at => {}
            Some(table) => game.close(table),
            None => game.close_as_stored(),
        }
        None
    }

    pub fn rescue(&mut self, table: &Table<Dense>) -> Rescued {
        let is_finished = table.is_over() && !table.is_rematch();
        let state = if is_finished { GameState::Rescued } else { GameState::Local };
        let rescued = match self.game.take() {
            Some(game) => rescued::rescue(game.file, state, table),
            None if self.source == InputSource::Pipe && !self.is_hosted => {
                rescued::rescue_piped(&self.store, table)
            }
            None => rescued::rescue(self.new_game().file, state, table),
        };
        rescued::move_unlisted_to_history(&self.store);
        rescued
    }

    /// The stored game with this ID, if it is the one in play.
    pub fn read_own(&self, id: GameId) -> Option<Result<Table<Dense>, FileError>> {
        let game = self.game.as_ref().filter(|game| game.file.id() == id)?;
        Some(game.as_loaded.clone().map_or_else(|| Ok(game.file.read()?.table), Ok))
    }

    /// Saves the game in play over a stored game. That one is closed, so only `delete` or another
    /// save can change it.
    pub fn save_over(&mut self, entry: &StoreEntry, table: &Table<Dense>) -> Result<(), FileError> {
        match self.game.as_mut().filter(|game| game.file.id() == entry.id) {
            Some(game) => {
                game.file.rewrite(GameState::Closed, table, None)?;
                // Play may go on, in another file. If this write fails, the next one reports it.
                let _ = self.game.insert(self.new_game()).write_whole(table);
            }
            None => self.open(entry)?.0.rewrite(GameState::Closed, table, None)?,
        }
        self.game.iter_mut().for_each(|game| game.is_unchanged = game.as_loaded.is_none());
        Ok(())
    }

    pub fn delete(&mut self, entry: &StoreEntry) -> Result<(), FileError> {
        let new_game = self.new_game();
        let file = match self.game.as_mut().filter(|game| game.file.id() == entry.id) {
            Some(game) => std::mem::replace(game, new_game).file,
            None => self.open(entry)?.0,
        };
        Ok(file.remove()?)
    }

    fn open(&self, entry: &StoreEntry) -> Result<(GameFile, StoredGame), FileError> {
        GameFile::open(&self.store, entry, &self.store.current_entries())?.ok_or(FileError::InUse)
    }

    fn new_game(&self) -> ActiveGame {
        ActiveGame::new(GameFile::new(&self.store, GameId::random(), GameState::Local))
    }

    /// Finds the place in the store for a game that has just been set up, loaded or rematched.
    fn place_for(
        &mut self,
        table: &Table<impl Storage>,
        read: Option<LastRead>,
    ) -> Option<ActiveGame> {
        // Flags can change the seats and names of a game as it is loaded, so those may differ.
        let is_same = |other: &Table<Dense>| position_bytes(other) == position_bytes(table);
        let read = read.filter(|read| read.table.as_ref().is_none_or(is_same));
        let is_unchanged = read.is_some();
        let LastRead { entry, tips, .. } = read.unwrap_or_default();
        self.add_tips(tips);

        // An interrupted game goes on in its own file, so that `continue` does not offer it twice.
        let interrupted = entry.filter(|entry| entry.state == GameState::Local);
        let opened = interrupted.and_then(|entry| self.open(&entry).ok());
        if let Some((file, stored)) = opened.filter(|(_, stored)| is_same(&stored.table)) {
            return Some(ActiveGame { file, as_loaded: Some(stored.table), is_unchanged });
        }
        // A series that began on a terminal is kept even if a pipe goes on with it.
        let is_kept = self.source != InputSource::Pipe || self.game.is_some();
        is_kept.then(|| ActiveGame { is_unchanged, ..self.new_game() })
    }

    /// Puts `game` in play. The one before it is closed only afterwards, so that a kill in between
    /// cannot end a series.
    fn begin(
        &mut self,
        game: Option<ActiveGame>,
        table: &Table<impl Storage>,
    ) -> Result<(), FileError> {
        let previous = std::mem::replace(&mut self.game, game);
        let written = self.game.as_mut().map_or(Ok(()), |game| game.write_whole(table));
        previous.into_iter().for_each(ActiveGame::close_as_stored);
        written
    }

    fn discard(&mut self) {
        match self.game.take() {
            Some(ActiveGame { file, as_loaded: Some(table), .. }) => file.close(&table),
            // A file that cannot be removed is offered again, which does no harm.
            Some(game) => drop(game.file.remove()),
            None => {}
        }
    }

    fn add_tips(&mut self, tips: impl IntoIterator<Item = String>) {
        if self.source != InputSource::SerialLine {
            self.tips.extend(tips);
        }
    }
}

impl ActiveGame {
    const fn new(file: GameFile) -> Self {
        Self { file, as_loaded: None, is_unchanged: false }
    }

    fn write_whole(&mut self, table: &Table<impl Storage>) -> Result<(), FileError> {
        if is_worth_keeping(table) {
            self.file.rewrite(GameState::Local, table, None)
        } else {
            Ok(())
        }
    }

    /// Whether closing it would only add a copy of a save to the history.
    const fn is_copy(&self) -> bool {
        self.is_unchanged && self.as_loaded.is_none()
    }

    fn close(self, table: &Table<impl Storage>) {
        if self.as_loaded.is_some() || has_move(table) && !self.is_copy() {
            self.file.close(table);
        } else {
            let _ = self.file.remove();
        }
    }

    fn close_as_stored(self) {
        if let Ok(stored) = self.file.read() {
            self.close(&stored.table);
        }
    }
}

impl Journal for Autosave {
    type Error = FileError;

    fn write(&mut self, update: Update<'_>, table: &Table<impl Storage>) -> Result<(), FileError> {
        let (to_continue, last_read) = (self.to_continue.take(), self.last_read.take());
        match (update, &mut self.game) {
            _ if self.is_hosted => {}
            (Update::NewGame, _) => {
                let game = self.place_for(table, last_read);
                self.begin(game, table)?;
            }
            (Update::Continued, _) => self.begin(to_continue.map(ActiveGame::new), table)?,
            (Update::Closed, game) => game.take().into_iter().for_each(|game| game.close(table)),
            (Update::Discarded, _) => self.discard(),
            (Update::Append(records), Some(game)) if is_worth_keeping(table) => {
                game.is_unchanged = false;
                game.file.append(&Vec::from_iter(records), table, None)?;
            }
            (Update::Append(_) | Update::Rewrite, Some(game)) => {
                game.is_unchanged = false;
                game.write_whole(table)?;
            }
            (Update::Append(_) | Update::Rewrite, None) => {}
        }
        // A restart may empty the fallback folder, so the players should still be advised to save.
        self.game.as_mut().and_then(|game| game.file.fallback_cause.take()).map_or(Ok(()), Err)
    }

    fn read(&mut self, purpose: Purpose, take: &mut dyn FnMut(Entry<'_>)) -> Result<(), FileError> {
        self.to_continue = None;
        if purpose == Purpose::Describe && self.source == InputSource::Pipe {
            return Ok(());
        }
        let Newest { local, file, newer_hosted, unreadable } = Newest::find(&self.store, purpose);
        let hosted_tip = newer_hosted.as_ref().map(hosted_tip);
        match (purpose, hosted_tip, &local) {
            (Purpose::Describe, Some(tip), _) if self.source == InputSource::Terminal => {
                let older =
                    if local.is_some() { "; \"continue\" opens an older local game" } else { "" };
                self.tips.push(tip + older);
                return Ok(());
            }
            (Purpose::Describe, ..) => {}
            (Purpose::Continue, Some(_), None) => return Err(FileError::Hosted),
            (Purpose::Continue, None, None) => return unreadable.map_or(Ok(()), Err),
            (Purpose::Continue, hosted_tip, Some(_)) => {
                self.add_tips(unreadable.iter().map(older_game_tip).chain(hosted_tip));
            }
        }
        if let Some(game) = local {
            take(Entry::Bytes(&Vec::from_iter(game.table.to_bytes())));
            if game.is_damaged {
                take(Entry::Damage);
            }
        }
        self.to_continue = file;
        Ok(())
    }

    fn holds_one_game(&self) -> bool {
        false
    }
}

/// The newest interrupted local game, and what is newer still.
#[derive(Default)]
struct Newest {
    local: Option<StoredGame>,
    /// The local game's file, if it is to be continued.
    file: Option<GameFile>,
    newer_hosted: Option<Table<Dense>>,
    unreadable: Option<FileError>,
}

impl Newest {
    fn find(store: &Store, purpose: Purpose) -> Self {
        let (mut games, mut newest) = (InterruptedGames::new(store), Self::default());
        let mut states: &[_] = &[GameState::Local, GameState::Hosted];
        while newest.local.is_none()
            && let Some((entry, game)) = games.read_next(states)
        {
            if entry.state == GameState::Hosted {
                if is_worth_keeping(&game.table) {
                    (newest.newer_hosted, states) = (Some(game.table), &[GameState::Local]);
                }
            } else if purpose == Purpose::Describe {
                newest.local = Some(game);
            } else {
                (newest.file, newest.local) = games.open(&entry).unzip();
            }
        }
        Self { unreadable: games.unreadable, ..newest }
    }
}

fn hosted_tip(table: &Table<Dense>) -> String {
    let (rules, moves) = (table.game().rules(), table.game().move_count());
    let (size, players) = (rules.size().get(), rules.players().get());
    let plural = if moves == 1 { "" } else { "s" };
    format!(
        "run \"tictactoe host --continue\" for an interrupted hosted game: \
         {size} by {size}, {players} players, {moves} move{plural}"
    )
}

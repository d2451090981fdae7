//! Keeps the local game in the store while it is played, and finds the game for `continue`.

use tictactoe_core::dialogue::Dialogue;
use tictactoe_core::table::{Entry, Journal, Purpose, Table, Update};
use tictactoe_core::{Dense, Seat, Storage};

use super::entry::{GameId, GameState, StoreEntry};
use super::error::FileError;
use super::folders::Store;
use super::format::StoredGame;
use super::game_file::{GameFile, has_move, is_worth_keeping};
use super::interrupted::{Newest, hosted_tip, older_game_tip};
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
    /// Whether it was taken out of the history to be played on.
    was_paused: bool,
    /// Its position and seats, if it was over at the last change.
    ending: Option<(Vec<u8>, Vec<Seat>)>,
    /// The last position of the finished game that it was played on from.
    original_ending: Option<Vec<u8>>,
}

/// The dialogue's [`Journal`] on the desktop.
pub struct Autosave {
    pub store: Store,
    pub source: InputSource,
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

    /// The ID of the game in play.
    pub fn own_id(&self) -> Option<GameId> {
        self.game.as_ref().map(|game| game.file.id())
    }

    /// Puts the game away, for another to start. A finished one goes to the history.
    pub fn leave<const N: usize>(
        &mut self,
        dialogue: &Dialogue<Dense, N>,
        has_lost_save: bool,
    ) -> Option<Rescued> {
        let finished = dialogue.table().filter(|table| table.is_over() && has_move(table));
        match (finished, self.game.take_if(|_| finished.is_some())) {
            (Some(table), Some(game)) if !game.is_duplicate(table) => {
                Some(rescued::rescue(game.file, GameState::Closed, table))
            }
            (_, Some(duplicate)) => duplicate.file.remove().ok().and(None),
            (_, None) => self.stop(dialogue, ExitKind::Voluntary, has_lost_save),
        }
    }

    /// Undoes [`hand_over_to_host`](Self::hand_over_to_host).
    pub const fn take_back_from_host(&mut self) {
        self.is_hosted = false;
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
        let was_only_looked_at = game.as_loaded.is_some() && game.is_unchanged && !game.was_paused;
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

        // An unfinished game goes on in its own file, so that it is not offered twice.
        let is_played_here = self.source != InputSource::Pipe;
        let unfinished = match entry {
            None if is_unchanged && is_played_here => self.store.paused_copy_of(table),
            entry => entry.filter(|entry| {
                entry.state == GameState::Local
                    || entry.state == GameState::Paused && is_played_here
            }),
        };
        let was_paused = unfinished.as_ref().is_some_and(|entry| entry.state == GameState::Paused);
        let opened = unfinished.and_then(|entry| self.open(&entry).ok());
        if let Some((file, stored)) = opened.filter(|(_, stored)| is_same(&stored.table)) {
            let as_loaded = Some(stored.table);
            return Some(ActiveGame {
                as_loaded,
                is_unchanged,
                was_paused,
                ..ActiveGame::new(file)
            });
        }
        // A series that began on a terminal is kept even if a pipe goes on with it.
        let is_kept = is_played_here || self.game.is_some();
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

    fn store_update(
        &mut self,
        update: Update<'_>,
        table: &Table<impl Storage>,
    ) -> Result<(), FileError> {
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
            // A finished game stays as it was, if the players go on from it or set the level for the next.
            (_, Some(ActiveGame { ending: Some((position, seats)), .. }))
                if !table.is_over() || *seats != seats_of(table) =>
            {
                let original_ending = Some(position.clone());
                self.begin(Some(ActiveGame { original_ending, ..self.new_game() }), table)?;
            }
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
        Ok(())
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
        Self {
            file,
            as_loaded: None,
            is_unchanged: false,
            was_paused: false,
            ending: None,
            original_ending: None,
        }
    }

    fn write_whole(&mut self, table: &Table<impl Storage>) -> Result<(), FileError> {
        if is_worth_keeping(table) {
            self.file.rewrite(GameState::Local, table, None)
        } else {
            Ok(())
        }
    }

    /// Whether closing it would only add a copy of a save, or of another stored game, to the history.
    fn is_duplicate(&self, table: &Table<impl Storage>) -> bool {
        let ends_as_original =
            self.original_ending.as_ref().is_some_and(|it| *it == position_bytes(table));
        self.as_loaded.is_none() && (self.is_unchanged || ends_as_original)
    }

    fn close(self, table: &Table<impl Storage>) {
        if self.as_loaded.is_some() || has_move(table) && !self.is_duplicate(table) {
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
        let written = self.store_update(update, table);
        if let Some(game) = &mut self.game {
            game.ending = table.is_over().then(|| (position_bytes(table), seats_of(table)));
        }
        written?;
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

fn seats_of(table: &Table<impl Storage>) -> Vec<Seat> {
    table.game().rules().players().iter().filter_map(|player| table.game().seat(player)).collect()
}

//! The list of games: it loads bit by bit, and can be filtered.

use tictactoe_core::Dense;
use tictactoe_core::table::Table;

use crate::history::{Progress, Summary};
use crate::store::{History, Store};

/// How many games are read between two looks at the keyboard. It is more than a page.
const GAMES_PER_STEP: usize = 100;

#[derive(Default)]
pub struct GameList {
    games: Vec<Summary>,
    /// The games that have yet to be read.
    unread: Option<History>,
    /// The indices of the games that match the filter.
    matching: Vec<usize>,
    filter: String,
    /// An index into the matching games.
    pub selected: usize,
    /// The selected game, once it has been read again, and its number.
    preview: Option<(usize, Table<Dense>)>,
    pub progress: Progress,
}

impl GameList {
    pub fn new(store: &Store) -> Self {
        let mut list = Self::unread(store);
        list.load_more();
        list
    }

    fn unread(store: &Store) -> Self {
        Self { unread: Some(store.history()), progress: Progress::new(store), ..Self::default() }
    }

    pub const fn is_loading(&self) -> bool {
        self.unread.is_some()
    }

    pub fn load_more(&mut self) {
        for _ in 0..GAMES_PER_STEP {
            let Some((game, table)) = self.unread.as_mut().and_then(Iterator::next) else {
                self.unread = None;
                return;
            };
            let summary = Summary::new(self.games.len() + 1, game, table.as_ref());
            self.progress.add(&summary);
            self.matching.extend(summary.matches(&self.filter).then_some(self.games.len()));
            self.games.push(summary);
        }
    }

    pub fn filter(&self) -> &str {
        &self.filter
    }

    pub fn set_filter(&mut self, filter: String) {
        self.matching =
            (0..self.games.len()).filter(|&index| self.games[index].matches(&filter)).collect();
        (self.filter, self.selected) = (filter, 0);
    }

    /// How many games match the filter, and how many there are.
    pub const fn counts(&self) -> (usize, usize) {
        (self.matching.len(), self.games.len())
    }

    /// The game at `index` of those that match.
    pub fn get(&self, index: usize) -> Option<&Summary> {
        self.games.get(*self.matching.get(index)?)
    }

    pub fn selected_game(&self) -> Option<&Summary> {
        self.get(self.selected)
    }

    pub fn select_by(&mut self, rows: isize) {
        self.selected =
            self.selected.saturating_add_signed(rows).min(self.matching.len().saturating_sub(1));
    }

    /// Reads the selected game, unless that has been done.
    pub fn update_preview(&mut self, store: &Store) {
        let selected = self.selected_game();
        if selected.map(|game| game.number) != self.preview.as_ref().map(|&(number, _)| number) {
            self.preview =
                selected.and_then(|game| Some((game.number, store.read(&game.game).ok()?)));
        }
    }

    pub fn preview(&self) -> Option<&Table<Dense>> {
        self.preview.as_ref().map(|(_, table)| table)
    }

    /// Reads the store again, and keeps the filter and the place.
    pub fn reload(&mut self, store: &Store) {
        let selected = self.selected;
        *self = Self { filter: self.filter.clone(), ..Self::unread(store) };
        while self.is_loading() && self.matching.len() <= selected {
            self.load_more();
        }
        self.select_by(selected as isize);
    }
}

//! Which games have been reviewed. A review depends only on the rules and the moves, so its lines
//! need not be stored.

use serde::{Deserialize, Serialize};
use tictactoe_core::{Dense, Game};

use super::entry::GameId;
use super::toml_file::TomlFile;

const MAX_GAMES: usize = 1_000;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reviews {
    /// A hash of each game, the latest first.
    games: Vec<String>,
}

impl TomlFile for Reviews {
    const NAME: &str = "reviews.toml";
    const IF_DAMAGED: &str = "review a game again to export its comments";
}

impl Reviews {
    pub fn has(&self, game: &Game<Dense>) -> bool {
        self.games.contains(&hash(game))
    }

    pub fn add(&mut self, game: &Game<Dense>) {
        if !self.has(game) {
            self.games.insert(0, hash(game));
            self.games.truncate(MAX_GAMES);
        }
    }
}

fn hash(game: &Game<Dense>) -> String {
    let rules = [game.rules().size().get(), game.rules().variant().into()];
    let numbers = rules.into_iter().chain(game.moves().flat_map(|cell| [cell.row, cell.column]));
    GameId::from_hash_of(&Vec::from_iter(numbers.flat_map(u16::to_le_bytes))).to_string()
}

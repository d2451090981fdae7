//! The player's own mistakes that wait to be practised.

use serde::{Deserialize, Serialize};
use tictactoe_core::{Dense, Game, Rules};

use super::toml_file::TomlFile;

/// A larger board would not fit a screen as a puzzle.
const MAX_SIZE: u16 = 30;

/// In the order in which they will be set.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mistakes {
    pub mistakes: Vec<OwnMistake>,
}

impl TomlFile for Mistakes {
    const NAME: &str = "mistakes.toml";
    const IF_DAMAGED: &str = "review a game again to practise its mistakes";
}

/// It holds its own moves, so it outlasts the game that it is from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OwnMistake {
    /// The game up to the mistake, which is its last move, as in `8 8, 7 7`.
    moves: String,
    pub rules: Rules,
}

impl OwnMistake {
    /// Whether the mistakes of a game by these rules make puzzles.
    pub fn suits(rules: Rules) -> bool {
        rules.players().get() == 2 && rules.size().get() <= MAX_SIZE
    }

    /// The move at `index` of `game`.
    pub fn new(game: &Game<Dense>, index: usize) -> Self {
        let moves = Vec::from_iter(game.moves().take(index + 1).map(|cell| cell.to_string()));
        Self { moves: moves.join(", "), rules: game.rules() }
    }

    /// The game up to the mistake, or `None` if the file has moves that cannot be played.
    pub fn game(&self) -> Option<Game<Dense>> {
        let mut game = Game::new(self.rules);
        for cell in self.moves.split(',') {
            game.play(cell.parse().ok()?).ok()?;
        }
        Some(game)
    }
}

impl Mistakes {
    /// Adds those that are new, after the others.
    pub fn add(&mut self, mistakes: impl IntoIterator<Item = OwnMistake>) {
        for mistake in mistakes {
            if !self.mistakes.contains(&mistake) {
                self.mistakes.push(mistake);
            }
        }
    }

    pub fn remove(&mut self, mistake: &OwnMistake) {
        self.mistakes.retain(|other| other != mistake);
    }
}

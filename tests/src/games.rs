//! Short ways to set up a game.

use tictactoe_core::{Cell, Dense, Game, Rules, Storage};

use crate::model::Model;

/// Rules that are known to be valid.
pub fn rules(players: u8, size: u16, win: u16) -> Rules {
    Rules::from_numbers(players, size, win).unwrap()
}

/// `rules`, made exact or left as they are.
pub fn exact_if(is_exact: bool, rules: Rules) -> Rules {
    if is_exact { rules.exact() } else { rules }
}

/// An empty [`Model`] with the same rules.
pub fn model_for(rules: Rules) -> Model {
    let model = Model::new(
        rules.players().get().into(),
        rules.size().get().into(),
        rules.win_length().get().into(),
    );
    if rules.is_exact() { model.exact() } else { model }
}

/// The cells of a list such as `"1 1, 2 2"`.
pub fn cells(list: &str) -> impl Iterator<Item = Cell> {
    list.split(',')
        .filter_map(|cell| cell.trim().split_once(' '))
        .map(|(row, column)| Cell::new(row.parse().unwrap(), column.parse().unwrap()))
}

/// A game after `moves`, which must all be legal.
pub fn played<S: Storage>(rules: Rules, moves: impl IntoIterator<Item = Cell>) -> Game<S> {
    let mut game = Game::new(rules);
    for cell in moves {
        game.play(cell).unwrap();
    }
    game
}

/// An unfinished game of `moves` random moves in the top left `patch` by `patch` cells.
pub fn scattered(rules: Rules, patch: u16, moves: usize, seed: u64) -> Game<Dense> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = Game::new(rules);
    for _ in 0..=moves * 1_000 {
        if game.move_count() == moves {
            return game;
        }
        if let Ok(Some(_)) = game.play(Cell::new(random.u16(1..=patch), random.u16(1..=patch))) {
            game.undo();
        }
    }
    panic!("no room for {moves} moves");
}

/// `body` with the checksum that makes it a well-formed blob.
pub fn with_checksum(body: &[u8]) -> Vec<u8> {
    [body, &crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body).to_le_bytes()].concat()
}

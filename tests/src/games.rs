//! Short ways to set up a game.

use tictactoe_core::{Cell, Dense, Direction, Game, Player, Rules, Storage};

use crate::model::Model;

/// Rules that are known to be valid.
pub fn rules(players: u8, size: u16, win: u16) -> Rules {
    Rules::from_numbers(players, size, win).unwrap()
}

/// Renju on a board of this size.
pub fn renju(size: u16) -> Rules {
    rules(2, size, 5).renju().unwrap()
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
    let model = if rules.is_renju() { model.renju() } else { model };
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

/// Renju on 15 by 15 with these marks of X and of O, and `mover` to move. Whoever has too few marks gets more on
/// the bottom edge, if that is X, or else on the right one.
pub fn with_marks(xs: &str, os: &str, mover: Player) -> Game<Dense> {
    let turns = cells(xs).count().max(cells(os).count());
    let xs = cells(xs).chain((0..8).map(|spare| Cell::new(15, 1 + 2 * spare)));
    let os = cells(os).chain([1, 2, 4, 5, 7, 8, 10, 11, 13].map(|row| Cell::new(row, 15)));
    let moves = xs.zip(os.chain([Cell::new(1, 1)])).flat_map(<[_; 2]>::from);
    played(renju(15), moves.take(2 * turns + mover.index()))
}

/// Renju with X to move, after up to so many `turns` each. X's marks are in the middle 7 by 7, so that many
/// cells are forbidden. Nobody has a four.
pub fn crowded(size: u16, turns: usize, seed: u64) -> Game<Dense> {
    let (mut random, mut game) = (fastrand::Rng::with_seed(seed), Game::new(renju(size)));
    let middle = size / 2 - 2..=size / 2 + 4;
    for _ in 0..turns * 20 {
        let lines = if game.turn() == Player::X { middle.clone() } else { 1..=size };
        let cell = Cell::new(random.u16(lines.clone()), random.u16(lines));
        if game.move_count() < 2 * turns
            && game.play(cell).is_ok()
            && (game.is_over() || has_four(&game, cell))
        {
            game.undo();
        }
    }
    game.after_move(game.move_count() & !1)
}

/// Whether the owner of `cell` could win next with a line through it.
fn has_four(game: &Game<Dense>, cell: Cell) -> bool {
    let is_own = |other| game.owner(other) == game.owner(cell);
    Direction::ALL.into_iter().any(|direction| {
        (-4..=0).any(|first| {
            let line = (first..first + 5).map(|steps| cell.step(direction, steps));
            let is_flanked =
                [first - 1, first + 5].iter().any(|&it| is_own(cell.step(direction, it)));
            let missing = Vec::from_iter(line.filter(|&it| !is_own(it)));
            matches!(missing[..], [last] if game.is_free(last))
                && !(is_flanked && game.turn() == Player::O)
        })
    })
}

/// `body` with the checksum that makes it a well-formed blob.
pub fn with_checksum(body: &[u8]) -> Vec<u8> {
    [body, &crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body).to_le_bytes()].concat()
}

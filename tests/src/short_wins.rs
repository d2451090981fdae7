//! Finds every forced win of up to three moves, by trying the moves. It shares no code with the engine.

use tictactoe_core::{Cell, Game, Player, Rules, Storage};

use crate::model::STEPS;

/// A position for two players, on any board.
pub struct ShortWins {
    rules: Rules,
    owners: Vec<Option<Player>>,
    lines: Vec<Line>,
}

/// A set of cells that wins. Each is an index into the owners.
struct Line {
    cells: Vec<usize>,
    /// The cells just past its ends in an exact game, where a mark of one's own spoils it.
    flanks: Vec<usize>,
}

impl ShortWins {
    /// The position of `game`.
    pub fn new<S: Storage>(game: &Game<S>) -> Self {
        let rules = game.rules();
        let (size, win) = (i32::from(rules.size().get()), i32::from(rules.win_length().get()));
        let line = |start: i32, (down, right): (i32, i32)| {
            let index = |step: i32| {
                let (row, column) = (start / size + step * down, start % size + step * right);
                let is_inside = (0..size).contains(&row) && (0..size).contains(&column);
                is_inside.then_some((row * size + column) as usize)
            };
            let flanks =
                [-1, win].into_iter().filter(|_| rules.is_exact()).filter_map(index).collect();
            Some(Line { cells: (0..win).map(index).collect::<Option<_>>()?, flanks })
        };
        let lines = (0..size * size).flat_map(|start| STEPS.map(|step| line(start, step)));
        let owners = rules.size().cells().map(|cell| game.owner(cell)).collect();
        Self { rules, owners, lines: lines.flatten().collect() }
    }

    /// Every move with which `player` would be sure to win in at most `moves`, if it were their turn.
    pub fn winning_moves(&mut self, player: Player, moves: usize) -> Vec<Cell> {
        let candidates = self.candidates(player, moves).into_iter();
        let winning = Vec::from_iter(candidates.filter(|&it| self.wins_with(it, player, moves)));
        winning.into_iter().filter_map(|index| self.rules.size().cell_at(index as u32)).collect()
    }

    fn wins_with(&mut self, index: usize, player: Player, moves: usize) -> bool {
        if self.candidates(player, 1).contains(&index) {
            return true;
        }
        let other = if player == Player::X { Player::O } else { Player::X };
        self.owners[index] = Some(player);
        let wins = match moves {
            _ if moves == 1 || !self.candidates(other, 1).is_empty() => false,
            2 => self.candidates(player, 1).len() > 1,
            _ => {
                // Every reply is tried, the likeliest first.
                let mut replies = self.candidates(player, moves - 1);
                let is_threat = !replies.is_empty();
                replies.extend((0..self.owners.len()).filter(|&it| self.owners[it].is_none()));
                is_threat
                    && replies.into_iter().all(|reply| {
                        self.owners[reply] = Some(other);
                        let mut next = self.candidates(player, moves - 1).into_iter();
                        let wins = next.any(|next| self.wins_with(next, player, moves - 1));
                        self.owners[reply] = None;
                        wins
                    })
            }
        };
        self.owners[index] = None;
        wins
    }

    /// The free cells of the lines that `player` could complete in at most `moves`, and with more than
    /// one move, the cells on which the other player would win.
    fn candidates(&self, player: Player, moves: usize) -> Vec<usize> {
        let mut cells = Vec::new();
        for Line { cells: line, flanks } in &self.lines {
            let count = |owner| line.iter().filter(|&&index| self.owners[index] == owner).count();
            let (own, free) = (count(Some(player)), count(None));
            let is_spoilt = || flanks.iter().any(|&index| self.owners[index] == Some(player));
            let must_block = moves > 1 && own == 0 && free == 1;
            if must_block || own + free == line.len() && free <= moves && !is_spoilt() {
                cells.extend(line.iter().filter(|&&index| self.owners[index].is_none()));
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

//! Exact results for two players on boards of up to 8 by 8. It uses nothing from the opponent.

use std::collections::HashMap;

use tictactoe_core::{Cell, Game, Player, Rules, Storage};

use crate::model::STEPS;

/// A bit for each cell.
type Marks = u64;

/// A set of cells that wins.
struct Line {
    cells: Marks,
    /// The cells just past its ends in an exact game, where a mark of one's own spoils it.
    flanks: Marks,
}

/// A solver for one set of rules. It caches the positions that it has solved.
pub struct Solver {
    lines: Vec<Line>,
    /// Every cell, in an exact game.
    exact_board: Option<Marks>,
    solved: HashMap<(Marks, Marks), bool>,
}

fn bit(row: i32, column: i32) -> Marks {
    1 << ((row - 1) * 8 + column - 1)
}

fn bits(marks: Marks) -> impl Iterator<Item = Marks> {
    (0..Marks::BITS).map(|index| 1 << index).filter(move |bit| marks & bit != 0)
}

impl Solver {
    /// A solver for `rules`.
    pub fn new(rules: Rules) -> Self {
        let (inside, win) =
            (1..=i32::from(rules.size().get()), i32::from(rules.win_length().get()));
        let line = |start: Cell, (down, right): (i32, i32)| {
            let cell = |step: i32| {
                let (row, column) =
                    (i32::from(start.row) + step * down, i32::from(start.column) + step * right);
                (inside.contains(&row) && inside.contains(&column)).then(|| bit(row, column))
            };
            let flanks = [-1, win].into_iter().filter(|_| rules.is_exact()).filter_map(cell).sum();
            Some(Line { cells: (0..win).map(cell).sum::<Option<Marks>>()?, flanks })
        };
        let cells = rules.size().cells();
        let lines =
            cells.clone().flat_map(|start| STEPS.map(|step| line(start, step))).flatten().collect();
        let board = cells.map(|cell| bit(cell.row.into(), cell.column.into())).sum();
        Self { lines, exact_board: rules.is_exact().then_some(board), solved: HashMap::new() }
    }

    /// Whether `player` can force a win from here, or has won.
    pub fn can_force_win<S: Storage>(&mut self, game: &Game<S>, player: Player) -> bool {
        let marks = |is_own| {
            let cells = game.moves().filter(|&cell| (game.owner(cell) == Some(player)) == is_own);
            cells.map(|cell| bit(cell.row.into(), cell.column.into())).sum()
        };
        match game.outcome() {
            Some(outcome) => outcome == tictactoe_core::Outcome::Win(player),
            None if game.turn() == player => self.attack(marks(true), marks(false)),
            None => !self.defend(marks(true), marks(false)),
        }
    }

    /// Whether the attacker, to move, wins.
    fn attack(&mut self, attacker: Marks, defender: Marks) -> bool {
        if self.wins_at(attacker, defender) != 0 {
            return true;
        }
        if let Some(&known) = self.solved.get(&(attacker, defender)) {
            return known;
        }
        let wins = self
            .choices(attacker, defender, self.wins_at(defender, attacker))
            .into_iter()
            .any(|cell| !self.defend(attacker | cell, defender));
        self.solved.insert((attacker, defender), wins);
        wins
    }

    /// Whether the defender, to move, at least ties.
    fn defend(&mut self, attacker: Marks, defender: Marks) -> bool {
        // By the Erdős-Selfridge theorem, a defender who is to move can always stop an attacker
        // whose potential is below 1.
        self.wins_at(defender, attacker) != 0
            || self.potential(attacker, defender, Marks::MAX) < 1 << 8
            || self
                .choices(attacker, defender, self.wins_at(attacker, defender))
                .into_iter()
                .any(|cell| !self.attack(attacker, defender | cell))
    }

    /// The moves to try, likeliest first: the `forced` cells, or else every free cell of a line
    /// that someone can still complete. In an exact game it is every free cell, since a mark can
    /// harm its owner and a useless cell may then be the best.
    fn choices(&self, attacker: Marks, defender: Marks, forced: Marks) -> Vec<Marks> {
        let open = self.open_lines(attacker, defender).chain(self.open_lines(defender, attacker));
        let useful = self.exact_board.unwrap_or_else(|| open.fold(0, |open, line| open | line));
        let mut cells: Vec<Marks> =
            bits(if forced != 0 { forced } else { useful & !(attacker | defender) }).collect();
        cells.sort_by_cached_key(|&cell| {
            std::cmp::Reverse(self.potential(attacker, defender, cell))
        });
        cells
    }

    /// The sum of 256 / 2^missing over the attacker's open lines that touch `cells`.
    fn potential(&self, attacker: Marks, defender: Marks, cells: Marks) -> u32 {
        let open = self.open_lines(attacker, defender).filter(|line| line & cells != 0);
        open.map(|line| 1 << 8 >> (line & !attacker).count_ones()).sum()
    }

    fn wins_at(&self, own: Marks, other: Marks) -> Marks {
        let missing = self.open_lines(own, other).map(|line| line & !own);
        missing.filter(|missing| missing.count_ones() == 1).fold(0, |cells, cell| cells | cell)
    }

    /// The lines that the holder of `own` could still win with.
    fn open_lines(&self, own: Marks, other: Marks) -> impl Iterator<Item = Marks> {
        let is_open = move |line: &&Line| line.cells & other == 0 && line.flanks & own == 0;
        self.lines.iter().filter(is_open).map(|line| line.cells)
    }
}

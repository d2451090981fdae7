//! A second, very simple implementation of the rules, to test the core against. It uses nothing
//! from the core.

use std::collections::HashMap;

use crate::renju::Board;

/// Down and right for each step: across, down, and the two diagonals.
pub const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
const SYMBOLS: &str = "XOABCDEFGHIJKLMNPQRSTUVWYZ";

/// The result of trying a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It was refused: the game is over.
    Over,
    /// It was refused: there is no such cell.
    OffBoard,
    /// It was refused: this symbol is there.
    Taken(char),
    /// It was refused: in renju it is this foul.
    Forbidden(&'static str),
    /// It was played, and play goes on.
    Played,
    /// It won for this symbol.
    Won(char),
    /// It filled the board, or in renju it left X no move.
    Tied,
}

/// A game.
#[derive(Clone)]
pub struct Model {
    players: usize,
    size: i32,
    win: usize,
    is_exact: bool,
    is_renju: bool,
    marks: HashMap<(i32, i32), char>,
    is_over: bool,
    /// For each of [`STEPS`], the cells of the line that won, in order.
    pub lines: [Option<Vec<(i32, i32)>>; 4],
}

impl Model {
    /// An empty board. The numbers are not checked.
    pub fn new(players: usize, size: i32, win: usize) -> Self {
        Self {
            players,
            size,
            win,
            is_exact: false,
            is_renju: false,
            marks: HashMap::new(),
            is_over: false,
            lines: Default::default(),
        }
    }

    /// The same game with the exact rule: a line that is too long does not win.
    pub fn exact(self) -> Self {
        Self { is_exact: true, ..self }
    }

    /// The same game with renju's rules.
    pub fn renju(self) -> Self {
        Self { is_renju: true, ..self }
    }

    /// The symbol of the player to move, or of the last to move once the game is over.
    pub fn turn(&self) -> char {
        SYMBOLS.as_bytes()[(self.marks.len() - usize::from(self.is_over)) % self.players].into()
    }

    /// The symbol on a cell.
    pub fn mark(&self, row: i32, column: i32) -> Option<char> {
        self.marks.get(&(row, column)).copied()
    }

    /// Tries a move.
    pub fn play(&mut self, row: i32, column: i32) -> Verdict {
        if self.is_over {
            return Verdict::Over;
        }
        if row < 1 || column < 1 || row > self.size || column > self.size {
            return Verdict::OffBoard;
        }
        if let Some(symbol) = self.mark(row, column) {
            return Verdict::Taken(symbol);
        }
        if let Some(foul) = self.foul((row, column)) {
            return Verdict::Forbidden(foul);
        }
        let symbol = self.turn();
        let is_exact = self.is_exact || self.is_renju && symbol == 'X';
        self.marks.insert((row, column), symbol);
        self.lines = STEPS.map(|(down, right)| {
            let at = |steps: i32| (row + steps * down, column + steps * right);
            let is_own = |&steps: &i32| self.marks.get(&at(steps)) == Some(&symbol);
            let first = (0..).map(|steps| -steps).take_while(is_own).last().unwrap_or(0);
            Some((first..).take_while(is_own).map(at).collect::<Vec<_>>()).filter(|line| {
                if is_exact { line.len() == self.win } else { line.len() >= self.win }
            })
        });
        let verdict = if self.lines.iter().any(Option::is_some) {
            Verdict::Won(symbol)
        } else if self.marks.len() as i32 == self.size * self.size
            || self.is_renju && !self.has_move()
        {
            Verdict::Tied
        } else {
            Verdict::Played
        };
        self.is_over = verdict != Verdict::Played;
        verdict
    }

    /// The foul that the mover's mark on a free cell would be.
    fn foul(&self, point: (i32, i32)) -> Option<&'static str> {
        let is_restricted = self.is_renju && self.turn() == 'X';
        is_restricted.then(|| Board { size: self.size, marks: self.marks.clone() }.foul(point))?
    }

    fn has_move(&self) -> bool {
        let lines = || 1..=self.size;
        let mut points = lines().flat_map(|row| lines().map(move |column| (row, column)));
        points.any(|point| !self.marks.contains_key(&point) && self.foul(point).is_none())
    }

    /// Whether every line of the winning length holds the marks of two players.
    pub fn is_dead(&self) -> bool {
        let (cells, last) = (1..=self.size, self.win as i32 - 1);
        let mut starts =
            cells.clone().flat_map(|row| cells.clone().map(move |column| (row, column)));
        starts.all(|(row, column)| {
            STEPS.into_iter().all(|(down, right)| {
                let fits = cells.contains(&(row + last * down))
                    && cells.contains(&(column + last * right));
                let mut marks = (0..=last)
                    .filter_map(|steps| self.mark(row + steps * down, column + steps * right));
                !fits || marks.next().is_some_and(|first| marks.any(|mark| mark != first))
            })
        })
    }

    /// The given rows and columns of the board, as the manual describes them.
    pub fn picture(
        &self,
        rows: std::ops::RangeInclusive<i32>,
        columns: std::ops::RangeInclusive<i32>,
    ) -> String {
        let joined = |with: &str, each: &dyn Fn(i32) -> String| {
            columns.clone().map(each).collect::<Vec<_>>().join(with)
        };
        let mut lines = vec![format!("   {}", joined(" ", &|column| format!("{column:^3}")))];
        for row in rows {
            lines.push(format!(
                "{row:<3}{}",
                joined("|", &|column| format!(" {} ", self.mark(row, column).unwrap_or(' ')))
            ));
            lines.push(format!("   {}", joined("+", &|_| "---".into())));
        }
        lines.pop();
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

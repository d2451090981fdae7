//! The board as a manager sets it up. It can have any marks in any order, so it is not a `Game`.

use tictactoe_core::{Cell, Rules};

use super::protocol::{ProtocolError, Side};

#[derive(Clone)]
pub struct Position {
    pub rules: Rules,
    pub own: Vec<Cell>,
    pub opponent: Vec<Cell>,
    /// One entry for each cell, row by row.
    is_taken: Vec<bool>,
}

impl Position {
    pub fn new(rules: Rules) -> Self {
        let is_taken = vec![false; rules.size().area() as usize];
        Self { rules, own: Vec::new(), opponent: Vec::new(), is_taken }
    }

    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.opponent.is_empty()
    }

    pub fn first_free(&self) -> Option<Cell> {
        let mut cells = self.rules.size().cells().zip(&self.is_taken);
        cells.find_map(|(cell, is_taken)| (!is_taken).then_some(cell))
    }

    pub fn add(&mut self, cell: Cell, side: Side) -> Result<(), ProtocolError> {
        if self.set_taken(cell, true)? {
            return Err(ProtocolError::Taken(cell));
        }
        if side == Side::Own { &mut self.own } else { &mut self.opponent }.push(cell);
        Ok(())
    }

    pub fn remove(&mut self, cell: Cell) -> Result<(), ProtocolError> {
        if !self.set_taken(cell, false)? {
            return Err(ProtocolError::Free(cell));
        }
        self.own.retain(|&mark| mark != cell);
        self.opponent.retain(|&mark| mark != cell);
        Ok(())
    }

    /// Returns whether the cell was taken before.
    fn set_taken(&mut self, cell: Cell, is_taken: bool) -> Result<bool, ProtocolError> {
        let index = self.rules.size().cell_index(cell).ok_or(ProtocolError::OffBoard)?;
        Ok(std::mem::replace(&mut self.is_taken[index as usize], is_taken))
    }
}

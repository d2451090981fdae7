//! The board as a manager sets it up: any marks in any order, which need be no game.

use tictactoe_core::{Cell, Rules};

use super::protocol::{Refusal, Side};

#[derive(Clone)]
pub struct Stones {
    pub rules: Rules,
    pub own: Vec<Cell>,
    pub others: Vec<Cell>,
    /// Row by row.
    is_taken: Vec<bool>,
}

impl Stones {
    pub fn none(rules: Rules) -> Self {
        let is_taken = vec![false; rules.size().area() as usize];
        Self { rules, own: Vec::new(), others: Vec::new(), is_taken }
    }

    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.others.is_empty()
    }

    pub fn first_free(&self) -> Option<Cell> {
        let mut cells = self.rules.size().cells().zip(&self.is_taken);
        cells.find_map(|(cell, is_taken)| (!is_taken).then_some(cell))
    }

    pub fn add(&mut self, cell: Cell, side: Side) -> Result<(), Refusal> {
        if self.set(cell, true)? {
            return Err(Refusal::Taken(cell));
        }
        if side == Side::Own { &mut self.own } else { &mut self.others }.push(cell);
        Ok(())
    }

    pub fn remove(&mut self, cell: Cell) -> Result<(), Refusal> {
        if !self.set(cell, false)? {
            return Err(Refusal::Free(cell));
        }
        self.own.retain(|&mark| mark != cell);
        self.others.retain(|&mark| mark != cell);
        Ok(())
    }

    /// Returns whether it was taken before.
    fn set(&mut self, cell: Cell, is_taken: bool) -> Result<bool, Refusal> {
        let index = self.rules.size().cell_index(cell).ok_or(Refusal::OffBoard)?;
        Ok(std::mem::replace(&mut self.is_taken[index as usize], is_taken))
    }
}

//! What the 5 by 5 LEDs are to show.

use core::ops::{Index, IndexMut};

use tictactoe_core::Cell;

#[derive(Clone, Copy, Default)]
pub enum Glow {
    #[default]
    Off,
    Dim,
    Bright,
}

#[derive(Clone, Copy, Default)]
pub struct Led {
    pub glow: Glow,
    pub blinks: bool,
}

/// Its rows and columns count from 0, at the top left.
#[derive(Default)]
pub struct Picture([[Led; 5]; 5]);

impl Index<Cell> for Picture {
    type Output = Led;

    fn index(&self, cell: Cell) -> &Led {
        &self.0[usize::from(cell.row)][usize::from(cell.column)]
    }
}

impl IndexMut<Cell> for Picture {
    fn index_mut(&mut self, cell: Cell) -> &mut Led {
        &mut self.0[usize::from(cell.row)][usize::from(cell.column)]
    }
}

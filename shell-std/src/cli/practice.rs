//! The flags of `practice`.

use clap::Args;
use tictactoe_core::opponent::Engine;
use tictactoe_core::{BoardSize, Rules, Seed, WinLength};

use crate::gomoku::USUAL_SIZE;
use crate::practice::{Config, MAX_DEPTH};

const USUAL_WIN: u16 = 5;

#[derive(Args)]
pub struct PracticeArguments {
    /// The board's size, 3 to 30 [default: 15]
    #[arg(long, value_name = "N")]
    size: Option<BoardSize>,

    /// How many in a row win, 3 to 6 [default: 5, or the size of a smaller board]
    #[arg(long, value_name = "K")]
    win: Option<WinLength>,

    /// Set puzzles of renju
    #[arg(long)]
    renju: bool,

    /// Set only new puzzles, each a win in just so many moves
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u8>,
}

impl PracticeArguments {
    /// An error says why there are no puzzles for these flags.
    pub fn config(&self, seed: Option<Seed>) -> Result<Config, String> {
        let size = self.size.map_or(USUAL_SIZE, BoardSize::get);
        let win = self.win.map_or(USUAL_WIN.min(size), WinLength::get);
        let rules = Rules::from_numbers(2, size, win);
        let rules = rules
            .and_then(|it| it.with_club_rules(self.renju, false))
            .map_err(|it| it.to_string())?;
        if !Engine::searches_threats(rules) {
            return Err("puzzles are for 3 to 6 in a row, on boards of up to 30 by 30".into());
        }
        let takes_any_mistake = self.size.is_none() && self.win.is_none() && !self.renju;
        Ok(Config { rules, takes_any_mistake, depth: self.depth, seed })
    }
}

//! How to property-test a front end of your own. It uses only the public API of `tictactoe-core`, with
//! the feature `arbitrary`, and the crates `arbitrary` and `proptest`.
//!
//! `cargo test -p tictactoe-tests --example front_end` runs the test.

use std::collections::BTreeMap;
use std::ops::Range;

use tictactoe_core::table::{Command, Event, Table};
use tictactoe_core::{Cell, Inline, Player};

/// The front end: a slow display, which repaints only the cells that an event has changed.
struct Display {
    table: Table<Inline<15, 4>>,
    lit: BTreeMap<Cell, Player>,
}

impl Display {
    fn new(table: Table<Inline<15, 4>>) -> Self {
        let mut display = Self { table, lit: BTreeMap::new() };
        display.paint(0..display.table.game().move_count());
        display
    }

    fn press(&mut self, command: Command) {
        match self.table.submit(command) {
            Ok(Event::Played { from, to } | Event::Redone { from, to }) => self.paint(from..to),
            Ok(Event::TakenBack { from, to }) => {
                for (_, cell) in (from..to).filter_map(|index| self.table.move_at(index)) {
                    self.lit.remove(&cell);
                }
            }
            Ok(Event::Rematched { .. }) => self.lit.clear(),
            _ => {}
        }
    }

    fn paint(&mut self, moves: Range<usize>) {
        let moves = moves.filter_map(|index| self.table.move_at(index));
        self.lit.extend(moves.map(|(player, cell)| (cell, player)));
    }
}

fn main() {
    let mut display = Display::new(Table::default());
    for command in [Command::Play(Cell::new(2, 2)), Command::Undo, Command::Redo] {
        display.press(command);
        println!("after {command}: {:?}", display.lit);
    }
}

#[cfg(test)]
mod tests {
    use arbitrary::Unstructured;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use tictactoe_core::arbitrary_command;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        /// Proptest makes the bytes and shrinks them. The core turns them into a table and commands.
        #[test]
        fn the_display_always_shows_the_board(bytes in vec(any::<u8>(), 0..1_000)) {
            let mut bytes = Unstructured::new(&bytes);
            let mut display = Display::new(bytes.arbitrary()?);
            while !bytes.is_empty() {
                display.press(arbitrary_command(&display.table, &mut bytes)?);
                let game = display.table.game();
                let marks = game.rules().size().cells().filter_map(|it| Some((it, game.owner(it)?)));
                prop_assert_eq!(&display.lit, &marks.collect());
            }
        }
    }
}

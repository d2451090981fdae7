//! Tic-tac-toe against the computer on the micro:bit's LEDs and two buttons, with no text.
//!
//! A moves the cursor, B plays there or starts the next game, and both together undo. The first
//! to five wins takes the series.

#![no_std]
#![no_main]

mod panel;

use nrf51_pac::Peripherals;
use tictactoe_core::opponent::Search;
use tictactoe_core::table::{Command, Purpose, Table};
use tictactoe_core::{Cell, Game, Level, Player, Seat, Seed, Sparse};
use tictactoe_microbit::flash::{BUTTONS_JOURNAL, Flash};
use tictactoe_microbit::random::random_seed;
use tictactoe_serial::FlashJournal;

use panel::{Brightness, Panel, Picture, Press};

/// Room for nine moves.
type Board = Sparse<9>;

/// As many as a column of LEDs can count.
const WINS_IN_A_SERIES: u32 = 5;

#[cortex_m_rt::entry]
fn main() -> ! {
    let chip = Peripherals::take().expect("main runs once");
    let mut panel = Panel::new(chip.GPIO, chip.TIMER0);
    let mut journal = FlashJournal::new(Flash::new(chip.NVMC), BUTTONS_JOURNAL)
        .expect("the range is whole pages");

    let mut table = Table::default();
    // If there is no game to restore, the table stays as the default, which has no computer in it.
    _ = table.restore(&mut journal, Purpose::Continue);
    if table.game().seat(Player::O) == Some(Seat::Person) {
        table = new_series(random_seed(&chip.RNG));
    }
    loop {
        // Flash that has worn out is no reason to stop playing.
        _ = table.update_journal(&mut journal);

        let command = match table.think(&mut Search::none()) {
            Some(reply) => {
                panel.show_briefly(&draw(&table, None));
                reply
            }
            None => ask(&mut panel, &table),
        };
        if command == Command::Rematch && is_series_won(&table) {
            table = new_series(random_seed(&chip.RNG));
        } else {
            // A refusal, such as of an undo with nothing to take back, changes nothing.
            _ = table.submit(command);
        }
    }
}

fn new_series(seed: Seed) -> Table<Board> {
    let mut game = Game::default();
    game.set_seed(seed);
    // `Normal` never loses on this board.
    game.set_seat(Player::O, Seat::Computer(Level::Easy)).expect("X stays with a person");
    Table::new(game)
}

fn is_series_won(table: &Table<Board>) -> bool {
    let score = table.score();
    score.wins(Player::X).max(score.wins(Player::O)) >= WINS_IN_A_SERIES
}

/// Moves the cursor over the free cells until the person picks a command. A finished game has no
/// cursor.
fn ask(panel: &mut Panel, table: &Table<Board>) -> Command {
    let mut free_cells = table.game().legal_moves().cycle();
    loop {
        let cursor = free_cells.next();
        match panel.show_until_press(&draw(table, cursor)) {
            Press::A => continue,
            Press::B => return cursor.map_or(Command::Rematch, Command::Play),
            Press::Both => return Command::Undo,
        }
    }
}

/// Cells count from 1 and LEDs from 0, which leaves a border around the board for the score.
fn draw(table: &Table<Board>, cursor: Option<Cell>) -> Picture {
    let (game, mut picture) = (table.game(), Picture::default());
    for (player, brightness, side) in
        [(Player::X, Brightness::Bright, 0), (Player::O, Brightness::Dim, 4)]
    {
        for cell in game.moves().filter(|&cell| game.owner(cell) == Some(player)) {
            picture[cell].brightness = brightness;
            picture[cell].blinks = game.winning_lines().any(|line| line.contains(cell));
        }
        for row in (0..5).rev().take(table.score().wins(player) as usize) {
            picture[Cell::new(row, side)].brightness = brightness;
        }
    }
    if let Some(cell) = cursor {
        picture[cell].brightness = Brightness::Bright;
        picture[cell].blinks = true;
    }
    picture
}

#[panic_handler]
fn reset(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}

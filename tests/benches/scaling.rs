//! Shows that cost follows the work and not the board.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::Duration;

use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::save::Loader;
use tictactoe_core::{Cell, Dense, Game, Level, Output, Rules, Style};
use tictactoe_tests::timing::{interleaved, time};

fn main() {
    // First, while the process's peak memory is still its own.
    for players in [2, 26] {
        long_game(players);
    }
    if let Some(peak) = peak_memory() {
        println!("peak memory so far:{peak}");
    }
    move_cost();
    drawing();
    thinking();
}

fn report(name: &str, (work, yardstick): (Duration, Duration)) {
    println!(
        "ratio {name} {:.2} ({work:.1?} against {yardstick:.1?})",
        work.div_duration_f64(yardstick)
    );
}

fn new_game(players: u8, size: u16, win: u16) -> Game<Dense> {
    Game::new(black_box(Rules::from_numbers(players, size, win)).unwrap())
}

/// Plays `moves` moves on 999 by 999 that leave long runs in every direction but no line of
/// 999: row by row, with each row's start shifted now and then.
fn fill(game: &mut Game<Dense>, moves: usize) {
    let cells = (1..=999)
        .flat_map(|row| (0..999).map(move |index| Cell::new(row, (index + row / 400) % 999 + 1)));
    game.clear();
    for cell in cells.take(moves) {
        assert_eq!(game.play(cell), Ok(None));
    }
}

fn long_game(players: u8) {
    let game = std::cell::RefCell::new(new_game(players, 999, 999));
    let play_save_load = |moves| {
        let game = &mut *game.borrow_mut();
        // Untimed, or the short game would pay for clearing the long one.
        game.clear();
        let taken = time(|| {
            fill(game, moves);
            let blob: Vec<u8> = game.to_bytes().collect();
            let mut loader = Loader::new(game);
            loader.push(&blob).and_then(|()| loader.finish()).unwrap();
        });
        assert_eq!(game.move_count(), moves);
        taken
    };
    let times = interleaved(11, || play_save_load(998_000), || play_save_load(99_800));
    report(&format!("998000-moves-{players}-players"), times);
}

/// The same games in a 15 by 15 patch: in the corner, and where it straddles word boundaries.
fn move_cost() {
    let mut random = fastrand::Rng::with_seed(999);
    let mut small = new_game(2, 15, 5);
    let mut orders = vec![small.rules().size().cells().collect::<Vec<_>>(); 1_000];
    orders.iter_mut().for_each(|order| random.shuffle(order));
    // Only the moves are timed: the two boards are cleared in different ways.
    let play_all = |game: &mut Game<Dense>, offset: u16| {
        let time_game = |order: &Vec<Cell>| {
            game.clear();
            let mut cells =
                order.iter().map(|cell| Cell::new(cell.row + offset, cell.column + offset));
            time(|| cells.find_map(|cell| game.play(cell).unwrap()))
        };
        orders.iter().map(time_game).sum()
    };
    let mut large = new_game(2, 999, 5);
    for (name, offset) in [("move-999-corner", 0), ("move-999-across-words", 504)] {
        report(name, interleaved(51, || play_all(&mut large, offset), || play_all(&mut small, 0)));
    }
}

fn drawing() {
    struct Bytes(Vec<u8>);

    impl Output for Bytes {
        fn write(&mut self, _: Style, text: &str) {
            self.0.extend_from_slice(text.as_bytes());
        }

        fn end_line(&mut self) -> ControlFlow<()> {
            self.0.push(b'\n');
            ControlFlow::Continue(())
        }
    }

    let mut game = new_game(26, 999, 999);
    for (name, moves) in [("draw-999-empty", 0), ("draw-999-full", 998_000)] {
        fill(&mut game, moves);
        let picture = game.to_string().into_bytes();
        let (mut drawn, mut copy) =
            (Bytes(Vec::with_capacity(picture.len())), vec![0; picture.len()]);
        let mut draw = || {
            drawn.0.clear();
            let _ = game.draw(1..=999, 1..=999, black_box(&mut drawn));
        };
        report(
            name,
            interleaved(
                51,
                || time(&mut draw),
                || time(|| black_box(&mut copy).copy_from_slice(black_box(&picture))),
            ),
        );
        assert_eq!(drawn.0, picture);
    }
}

/// What `hard` spends apart from its search, which the shell's clock limits.
fn thinking() {
    let mut memory = vec![0; Search::AMPLE_WORDS];
    for (size, win, moves) in [(15, 5, 2), (999, 5, 2), (999, 999, 998_000)] {
        let mut game = new_game(2, size, win);
        fill(&mut game, moves);
        let taken =
            time(|| choose(&game, Level::Hard, &mut Search::new(&mut memory, &mut || true)));
        println!(
            "hard, told to stop at once, on {size} by {size} at K = {win} after {moves} moves: {taken:.1?}"
        );
    }
}

/// Known on Linux only.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .map(|peak| format!(" {}", peak.trim()))
}

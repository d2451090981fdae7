//! Checks that time grows with the work done and not with the board's size. It fails past a limit.

use std::cell::RefCell;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Duration;

use tictactoe_core::dialogue::{Dialogue, Input, LineEnd, NoSaves, Options};
use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::save::Loader;
use tictactoe_core::table::{Command, Table};
use tictactoe_core::{Cell, Dense, Game, Level, Output, Rules, Style};
use tictactoe_tests::timing::{interleaved, time};

const LONG_GAME: usize = 998_000;
/// How many times as long ten times the moves may take.
const TENFOLD_LIMIT: f64 = 15.0;
/// A move on the largest board, against one on 15 by 15.
const MOVE_LIMIT: f64 = 2.0;
/// Drawing the largest board, against copying the picture.
const DRAW_LIMIT: f64 = 10.0;
const MEMORY_LIMIT_MIB: f64 = 32.0;

fn main() -> ExitCode {
    let mut report = Report::default();
    // This comes first, so that no other benchmark has raised the peak memory.
    for players in [2, 26] {
        long_game(players, &mut report);
    }
    if let Some(peak) = peak_memory_mib() {
        println!("peak memory {peak:.1} MiB (limit {MEMORY_LIMIT_MIB})");
        report.check("peak memory", peak, MEMORY_LIMIT_MIB);
    }
    dead_game_detection(&mut report);
    move_cost(&mut report);
    drawing(&mut report);
    moves_and_show(&mut report);
    search_overhead();
    if report.past_limits.is_empty() {
        return ExitCode::SUCCESS;
    }
    eprintln!("past the limit: {}", report.past_limits.join(", "));
    ExitCode::FAILURE
}

#[derive(Default)]
struct Report {
    past_limits: Vec<String>,
}

impl Report {
    fn ratio(&mut self, name: &str, [work, baseline]: [Duration; 2], limit: f64) {
        let ratio = work.div_duration_f64(baseline);
        println!("ratio {name} {ratio:.2} ({work:.1?} against {baseline:.1?}; limit {limit})");
        self.check(name, ratio, limit);
    }

    fn check(&mut self, name: &str, figure: f64, limit: f64) {
        if figure > limit {
            self.past_limits.push(name.into());
        }
    }
}

/// Times `whole` against `tenth`. `tenth` runs ten times a round, so that a busy machine interrupts
/// both equally often.
fn against_a_tenth(
    whole: impl FnMut() -> Duration,
    mut tenth: impl FnMut() -> Duration,
) -> [Duration; 2] {
    interleaved(11, whole, || (0..10).map(|_| tenth()).sum::<Duration>() / 10).quickest()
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

fn long_game(players: u8, report: &mut Report) {
    let game = RefCell::new(new_game(players, 999, 999));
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
    let times = against_a_tenth(|| play_save_load(LONG_GAME), || play_save_load(LONG_GAME / 10));
    report.ratio(&format!("{LONG_GAME}-moves-{players}-players"), times, TENFOLD_LIMIT);
}

/// Fills a board at a table, which looks for the move after which nobody can win. Going row by row
/// is its worst case: nearly every move closes the open line that it is tracking.
fn dead_game_detection(report: &mut Report) {
    let fill = |size: u16, win: u16| {
        let mut table = Table::new(new_game(26, size, win));
        let cells = table.game().rules().size().cells();
        let taken =
            time(|| cells.clone().for_each(|cell| _ = table.submit(Command::Play(cell)).unwrap()));
        assert!(table.is_dead());
        taken
    };
    // 316 by 316 has a tenth of the cells.
    for (name, long, short) in [("fill-999-table", 5, 5), ("fill-999-table-long-lines", 500, 158)] {
        report.ratio(name, against_a_tenth(|| fill(999, long), || fill(316, short)), TENFOLD_LIMIT);
    }
}

/// The same games in a 15 by 15 patch: in the corner, and where it straddles word boundaries.
fn move_cost(report: &mut Report) {
    let mut random = fastrand::Rng::with_seed(999);
    let mut small = new_game(2, 15, 5);
    let mut orders = vec![small.rules().size().cells().collect::<Vec<_>>(); 1_000];
    orders.iter_mut().for_each(|order| random.shuffle(order));
    // Only the moves are timed: the two boards are cleared in different ways.
    let play_some = |game: &mut Game<Dense>, offset: u16, orders: &[Vec<Cell>]| {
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
        // Rounds this short are seldom interrupted, even on a busy machine.
        let mut batches = [(); 2].map(|()| orders.chunks(50).cycle());
        let [first, second] = &mut batches;
        let times = interleaved(
            1_001,
            || play_some(&mut large, offset, first.next().unwrap()),
            || play_some(&mut small, 0, second.next().unwrap()),
        );
        report.ratio(name, times.medians(), MOVE_LIMIT);
    }
}

fn drawing(report: &mut Report) {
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
    for (name, moves) in [("draw-999-empty", 0), ("draw-999-full", LONG_GAME)] {
        fill(&mut game, moves);
        let picture = game.to_string().into_bytes();
        let (mut drawn, mut copy) =
            (Bytes(Vec::with_capacity(picture.len())), vec![0; picture.len()]);
        let mut draw = || {
            drawn.0.clear();
            let _ = game.draw(1..=999, 1..=999, black_box(&mut drawn));
        };
        let copy = || time(|| black_box(&mut copy).copy_from_slice(black_box(&picture)));
        report.ratio(name, interleaved(51, || time(&mut draw), copy).quickest(), DRAW_LIMIT);
        assert_eq!(drawn.0, picture);
    }
}

/// The dialogue's list of moves, and its board as it stood halfway, pulled in small pieces.
fn moves_and_show(report: &mut Report) {
    let [mut long, mut short] = [LONG_GAME, LONG_GAME / 10].map(|moves| {
        let (mut game, mut dialogue) = (new_game(2, 999, 999), Dialogue::<Dense>::new());
        fill(&mut game, moves);
        dialogue.open_with(game, &Options::default(), &mut NoSaves);
        dialogue
    });
    let reply = RefCell::new(Vec::new());
    // Given a game's length, returns a command and some text that its reply must contain.
    type Ask = fn(usize) -> [String; 2];
    let list: Ask = |moves| ["moves".into(), format!("\n{moves}. O ")];
    let show: Ask = |moves| [format!("show {}", moves / 2), format!("After move {} of", moves / 2)];
    for (name, view, ask) in [
        ("moves", "view 9", list),
        ("show-window", "view 9", show),
        ("show-whole", "view all", show),
    ] {
        let answer = |dialogue: &mut Dialogue<Dense>| {
            let [command, expected] = ask(dialogue.game().unwrap().move_count());
            dialogue.submit(Input::Line(view.as_bytes()), &mut NoSaves);
            let (mut reply, mut piece) = (reply.borrow_mut(), [0; 256]);
            reply.clear();
            let taken = time(|| {
                dialogue.submit(Input::Line(command.as_bytes()), &mut NoSaves);
                while let length @ 1.. = dialogue.pull(&mut piece, LineEnd::Lf, &mut NoSaves) {
                    reply.extend_from_slice(&piece[..length]);
                }
            });
            assert!(str::from_utf8(&reply).unwrap().contains(&expected));
            taken
        };
        let times = against_a_tenth(|| answer(&mut long), || answer(&mut short));
        report.ratio(&format!("{LONG_GAME}-{name}"), times, TENFOLD_LIMIT);
    }
}

/// Prints the time that `hard` takes outside its search, which no clock can cut short.
fn search_overhead() {
    let mut memory = vec![0; Search::AMPLE_WORDS];
    for (size, win, moves) in [(15, 5, 2), (999, 5, 2), (999, 999, LONG_GAME)] {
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
fn peak_memory_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? / 1024.0)
}

//! Our moves per second over those of gamie, whose board size is fixed at compile time.

use std::hint::black_box;

use gamie::{gomoku, tictactoe};
use tictactoe_core::{Cell, Dense, Game, Inline, Outcome, Player, Rules, Sparse, Storage};
use tictactoe_tests::timing::{interleaved, time};

const ROUNDS: usize = 101;
const PLAYOUTS: usize = 2_000;

/// Wins by X, wins by O, ties, and moves made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Tally([u32; 3], u32);

impl Tally {
    fn count(&mut self, outcome: Outcome) {
        self.0[match outcome {
            Outcome::Win(player) => player.index(),
            Outcome::Tie => 2,
        }] += 1;
    }
}

type Benchmark = fn(&str) -> f64;

const BENCHMARKS: [(&str, Benchmark); 6] = [
    ("15x15-playouts-no-alloc", playouts::<Inline<15>>),
    ("15x15-playouts", playouts::<Dense>),
    ("15x15-playouts-sparse", playouts::<Sparse<225>>),
    ("3x3-tree", tree::<Inline<3>>),
    ("3x3-tree-dense", tree::<Dense>),
    ("3x3-tree-sparse", tree::<Sparse<9>>),
];

const _: () = assert!(size_of::<Game<Inline<15>>>() <= 4 * 1024);

/// Runs the benchmarks that are named on the command line, or else all of them.
fn main() {
    let names: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, benchmark) in BENCHMARKS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            println!("ratio {name} {:.2}", benchmark(name));
        }
    }
}

fn compare(name: &str, mut ours: impl FnMut() -> Tally, mut theirs: impl FnMut() -> Tally) -> f64 {
    let expected = theirs();
    let [our_time, their_time] = interleaved(
        ROUNDS,
        || time(|| assert_eq!(ours(), expected)),
        || time(|| assert_eq!(theirs(), expected)),
    )
    .medians();
    let nanoseconds = |time: std::time::Duration| time.as_secs_f64() * 1e9 / f64::from(expected.1);
    println!(
        "{name}: {} moves, ours {:.1} ns each, gamie {:.1} ns",
        expected.1,
        nanoseconds(our_time),
        nanoseconds(their_time)
    );
    their_time.div_duration_f64(our_time)
}

fn playouts<S: Storage>(name: &str) -> f64 {
    let rules = black_box(Rules::from_numbers(2, 15, 5)).unwrap();
    let mut random = fastrand::Rng::with_seed(15);
    let mut orders = vec![rules.size().cells().collect::<Vec<_>>(); PLAYOUTS];
    orders.iter_mut().for_each(|order| random.shuffle(order));

    let mut game = Game::<S>::new(rules);
    let ours = || {
        let mut tally = Tally::default();
        for order in black_box(&orders) {
            game.clear();
            for &cell in order {
                tally.1 += 1;
                if let Some(outcome) = game.play(cell).unwrap() {
                    tally.count(outcome);
                    break;
                }
            }
        }
        tally
    };
    let theirs = || {
        let mut tally = Tally::default();
        for order in black_box(&orders) {
            let Ok(mut game) = gomoku::Game::new();
            for cell in order {
                tally.1 += 1;
                game.put(usize::from(cell.row) - 1, usize::from(cell.column) - 1).unwrap();
                tally.count(match game.status() {
                    gomoku::Status::Ongoing => continue,
                    gomoku::Status::Draw => Outcome::Tie,
                    gomoku::Status::Win(gomoku::Player::Player0) => Outcome::Win(Player::X),
                    gomoku::Status::Win(gomoku::Player::Player1) => Outcome::Win(Player::O),
                });
                break;
            }
        }
        tally
    };
    compare(name, ours, theirs)
}

/// Each engine goes back its own way: ours by undo, gamie by copying.
fn tree<S: Storage>(name: &str) -> f64 {
    fn walk_ours<S: Storage>(game: &mut Game<S>, tally: &mut Tally) {
        for row in 1..4 {
            for column in 1..4 {
                if game.is_free(Cell::new(row, column)) {
                    tally.1 += 1;
                    match game.play(Cell::new(row, column)).unwrap() {
                        Some(outcome) => tally.count(outcome),
                        None => walk_ours(game, tally),
                    }
                    game.undo();
                }
            }
        }
    }

    fn walk_theirs(game: &tictactoe::Game, tally: &mut Tally) {
        for row in 0..3 {
            for column in 0..3 {
                if game.get(row, column).is_none() {
                    tally.1 += 1;
                    let mut next = game.clone();
                    next.put(row, column).unwrap();
                    match next.status() {
                        tictactoe::Status::Ongoing => walk_theirs(&next, tally),
                        tictactoe::Status::Draw => tally.count(Outcome::Tie),
                        tictactoe::Status::Win(tictactoe::Player::Player0) => {
                            tally.count(Outcome::Win(Player::X))
                        }
                        tictactoe::Status::Win(tictactoe::Player::Player1) => {
                            tally.count(Outcome::Win(Player::O))
                        }
                    }
                }
            }
        }
    }

    let mut game = Game::<S>::new(black_box(Rules::from_numbers(2, 3, 3)).unwrap());
    let ours = || {
        let mut tally = Tally::default();
        walk_ours(black_box(&mut game), &mut tally);
        tally
    };
    let theirs = || {
        let mut tally = Tally::default();
        walk_theirs(&black_box(tictactoe::Game::new().unwrap()), &mut tally);
        tally
    };
    compare(name, ours, theirs)
}

//! Compares every storage with the plain model, move by move.

use std::collections::HashSet;

use proptest::prelude::*;
use tictactoe_core::{
    Cell, Dense, Direction, Game, Inline, MoveError, Outcome, Rules, Sparse, Storage, WinLength,
};
use tictactoe_tests::games::{exact_if, model_for, rules};
use tictactoe_tests::model::{Model, STEPS, Verdict};
use tictactoe_tests::seeded;

/// Enough moves for the last of 26 players to make a line of 999.
const CAPACITY: usize = 27_000;

fn verdict(result: Result<Option<Outcome>, MoveError>) -> Verdict {
    match result {
        Ok(None) => Verdict::Played,
        Ok(Some(Outcome::Tie)) => Verdict::Tied,
        Ok(Some(Outcome::Win(player))) => Verdict::Won(player.symbol()),
        Err(MoveError::GameOver) => Verdict::Over,
        Err(MoveError::OffBoard) => Verdict::OffBoard,
        Err(MoveError::Taken(player)) => Verdict::Taken(player.symbol()),
        Err(other) => panic!("{other}"),
    }
}

/// Plays `moves`, legal or not, and returns the model's last verdict.
fn compare<S: Storage>(rules: Rules, moves: &[Cell]) -> Option<Verdict> {
    let mut game = Game::<S>::new(rules);
    let mut model = model_for(rules);
    let mut last = None;
    for (index, &cell) in moves.iter().enumerate() {
        let (row, column) = (cell.row.into(), cell.column.into());
        assert_eq!(game.owner(cell).map(|player| player.symbol()), model.mark(row, column));
        let was_free = game.is_free(cell);
        let expected = model.play(row, column);
        assert_eq!(verdict(game.play(cell)), expected, "move {index}, {cell}");
        assert_eq!(game.turn().symbol(), model.turn());
        if expected != Verdict::Over {
            assert_eq!(was_free, !matches!(expected, Verdict::OffBoard | Verdict::Taken(_)));
        }
        if rules.size().get() <= 12 || index + 2 >= moves.len() {
            compare_lines(&game, &model);
        }
        last = Some(expected);
    }
    last
}

/// The whole-board scan and the reported lines agree with the model.
fn compare_lines<S: Storage>(game: &Game<S>, model: &Model) {
    for (direction, expected) in Direction::ALL.into_iter().zip(&model.lines) {
        assert_eq!(
            game.winner_along(direction),
            expected.as_ref().map(|_| game.turn()),
            "{direction:?}"
        );
        let line = game.winning_lines().find(|line| line.direction() == direction);
        let cells = line
            .map(|line| line.cells().map(|cell| (cell.row.into(), cell.column.into())).collect());
        assert_eq!(&cells, expected);
    }
}

fn compare_all(rules: Rules, moves: &[Cell]) -> Option<Verdict> {
    compare::<Sparse<CAPACITY>>(rules, moves);
    // `Inline` has several layouts. Use the smallest that fits.
    let _ = match rules.size().get() {
        ..=7 => compare::<Inline<7, 26>>(rules, moves),
        8 => compare::<Inline<8, 26>>(rules, moves),
        9..=15 => compare::<Inline<15, 26>>(rules, moves),
        16..=63 => compare::<Inline<63, 26>>(rules, moves),
        _ => None,
    };
    compare::<Dense>(rules, moves)
}

fn rules_within(
    sizes: impl Strategy<Value = u16>,
    wins: impl Strategy<Value = u16>,
) -> impl Strategy<Value = Rules> {
    (prop_oneof![3 => 2..=3_u8, 1 => 2..=26_u8], sizes, wins, any::<bool>()).prop_map(
        |(players, size, win, is_exact)| {
            let widest = rules(players, size, 1);
            let longest = WinLength::longest(widest.players(), widest.size());
            exact_if(is_exact, rules(players, size, win.min(longest.get())))
        },
    )
}

/// A line for one player, in random order, while the others play where they cannot win.
#[derive(Debug)]
struct Planted {
    rules: Rules,
    moves: Vec<Cell>,
    is_whole: bool,
}

/// Plants a winning line. If `is_whole` is false, the line is one cell longer and has a gap.
fn plant(rules: Rules, direction: usize, is_whole: bool, seed: u64) -> Option<Planted> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (size, win, players) =
        (i32::from(rules.size().get()), i32::from(rules.win_length().get()), rules.players().get());
    let is_whole = is_whole || win == size || win == 1;
    let length = win + i32::from(!is_whole);
    let mut start = |step: i32| {
        let room = size - (length - 1) * step.abs();
        let across_words = 64 * random.i32(1..16) - random.i32(0..=length);
        let first = [1, room, across_words.clamp(1, room), random.i32(1..=room)][random.usize(..4)];
        if step < 0 { first + length - 1 } else { first }
    };
    let ((down, right), mut line) = (STEPS[direction], Vec::new());
    let (row, column) = (start(down), start(right));
    line.extend(
        (0..length)
            .map(|step| Cell::new((row + step * down) as u16, (column + step * right) as u16)),
    );
    let mut reserved: HashSet<Cell> = line.iter().copied().collect();
    if !is_whole {
        line.remove(random.usize(1..line.len() - 1));
    }
    random.shuffle(&mut line);

    let (planter, mut moves) = (random.u8(..players), Vec::new());
    let mut model = model_for(rules);
    while !line.is_empty() {
        let cell = if moves.len() % usize::from(players) == usize::from(planter) {
            line.pop()?
        } else {
            (0..50)
                .map(|_| Cell::new(random.u16(1..=size as u16), random.u16(1..=size as u16)))
                .find(|&cell| reserved.insert(cell))?
        };
        moves.push(cell);
        if model.play(cell.row.into(), cell.column.into()) != Verdict::Played && !line.is_empty() {
            return None;
        }
    }
    Some(Planted { rules, moves, is_whole })
}

fn planted(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = Planted> {
    (rules, 0..4_usize, any::<bool>(), any::<u64>())
        .prop_filter_map("another player won first", |(rules, direction, is_whole, seed)| {
            plant(rules, direction, is_whole, seed)
        })
}

fn check_planted(planted: &Planted) {
    let last = compare_all(planted.rules, &planted.moves);
    assert_eq!(matches!(last, Some(Verdict::Won(_))), planted.is_whole);
}

#[test]
fn lines_of_999_win_in_every_direction_and_near_misses_do_not() {
    for direction in 0..4 {
        check_planted(&plant(rules(2, 999, 999), direction, true, 1).unwrap());
        check_planted(&plant(rules(3, 999, 998), direction, false, 2).unwrap());
    }
}

#[test]
fn a_line_that_is_too_long_wins_unless_the_rules_are_exact() {
    for (size, win) in [(6, 3), (15, 5), (63, 32), (70, 5), (130, 24), (130, 25), (999, 200)] {
        for direction in 0..4 {
            let free = rules(2, size, win);
            // Its last move must fill a gap, or it would have had the exact length before.
            let moves = (0..)
                .filter_map(|seed| plant(rules(2, size, win + 1), direction, true, seed))
                .map(|planted| planted.moves)
                .find(|moves| compare_all(free, moves) != Some(Verdict::Over))
                .unwrap();
            assert!(matches!(compare_all(free, &moves), Some(Verdict::Won(_))));
            assert_eq!(compare_all(free.exact(), &moves), Some(Verdict::Played));
        }
    }
}

#[test]
fn an_exact_line_wins_though_the_same_move_makes_one_too_long() {
    let moves = "1 1, 6 1, 1 2, 6 3, 1 4, 6 5, 2 3, 4 1, 3 3, 4 6, 1 3";
    let moves: Vec<Cell> = tictactoe_tests::games::cells(moves).collect();
    assert_eq!(compare_all(rules(2, 6, 3).exact(), &moves), Some(Verdict::Won('X')));
}

/// Three marks, each a step along a line or round an edge from the one before.
#[test]
fn no_line_wraps_round_an_edge_of_any_layout() {
    for size in [4, 7, 8, 15, 16, 63, 64] {
        let edges = (1..=size).flat_map(|along| [(along, 1), (along, size), (size, along)]);
        for ((row, column), (down, right)) in edges.flat_map(|cell| STEPS.map(|step| (cell, step)))
        {
            for carry in [-1, 0, 1] {
                let wrapped = |number: i32| ((number - 1).rem_euclid(size) + 1) as u16;
                let [a, b, c] = [-1, 0, 1].map(|steps| {
                    let (row, column) = (row + steps * down, column + steps * right);
                    Cell::new(wrapped(row + carry * (column - 1).div_euclid(size)), wrapped(column))
                });
                let rules = rules(2, size as u16, 3);
                let mut others = rules
                    .size()
                    .cells()
                    .skip(size as usize + 1)
                    .filter(|cell| ![a, b, c].contains(cell));
                compare::<Dense>(rules, &[a, others.next().unwrap(), c, others.next().unwrap(), b]);
            }
        }
    }
}

/// Near these sizes and lengths, the storages switch to another kind of win check.
#[test]
fn a_line_into_the_far_corner_wins_from_either_end() {
    for (size, win) in [63, 64, 65, 128]
        .into_iter()
        .flat_map(|size| [2, 24, 25, 26, 33, 63].map(|win| (size, win)))
    {
        for (down, right) in STEPS {
            let corner = (size, if right < 0 { 1 } else { size });
            let line = (0..win).map(|back| {
                Cell::new((corner.0 - back * down) as u16, (corner.1 - back * right) as u16)
            });
            let out_of_the_way = (0..win).map(|turn| {
                Cell::new(1 + (turn % 2 * 2) as u16, 20 + (turn / 2) as u16 + (turn / 20) as u16)
            });
            for line in [line.clone().collect::<Vec<_>>(), line.rev().collect()] {
                let mut moves: Vec<Cell> = line
                    .into_iter()
                    .zip(out_of_the_way.clone())
                    .flat_map(<[Cell; 2]>::from)
                    .collect();
                moves.pop();
                assert_eq!(
                    compare_all(rules(2, size as u16, win as u16), &moves),
                    Some(Verdict::Won('X'))
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded::config(160))]

    #[test]
    fn random_play_agrees(rules in rules_within(1..=17_u16, 1..=7_u16), moves in prop::collection::vec(any::<(u16, u16)>(), 0..150)) {
        let near = |number: u16| number % (rules.size().get() + 2);
        compare_all(rules, &moves.iter().map(|&(row, column)| Cell::new(near(row), near(column))).collect::<Vec<_>>());
    }

    #[test]
    fn crowded_play_round_a_word_boundary_agrees(
        rules in rules_within(prop_oneof![63..=66_u16, 126..=135_u16], 3..=5_u16),
        corner in (prop_oneof![Just(0_u16), Just(28), Just(60), Just(124)], prop_oneof![Just(0_u16), Just(28), Just(60), Just(124)]),
        moves in prop::collection::vec((0..8_u16, 0..8_u16), 0..80),
    ) {
        compare_all(rules, &moves.iter().map(|&(row, column)| Cell::new(corner.0 + row, corner.1 + column)).collect::<Vec<_>>());
    }

    #[test]
    fn short_planted_lines_agree(planted in planted(rules_within(prop_oneof![4..=70_u16, 1..=999_u16], prop_oneof![1..=9_u16, 23..=27_u16]))) {
        check_planted(&planted);
    }
}

proptest! {
    #![proptest_config(seeded::config(32))]

    #[test]
    fn long_planted_lines_agree(planted in planted(rules_within(60..=999_u16, prop_oneof![4 => 60..=130_u16, 1 => 1..=999_u16]))) {
        check_planted(&planted);
    }
}

//! Wins, blocks and forks on any board, against brute force.

use std::collections::HashSet;

use proptest::prelude::*;
use tictactoe_core::opponent::{Engine, Search, choose};
use tictactoe_core::{Cell, Dense, Game, Level, Outcome, Player, Seed, Sparse};
use tictactoe_tests::games::{cells, exact_if, played, rules, scattered};
use tictactoe_tests::model::STEPS;
use tictactoe_tests::seeded;

use crate::asking::after;
use crate::{choice, choice_within};

/// The free cells on which `player` would win, with their marks on `extra` too.
fn wins(game: &Game<Dense>, player: Player, extra: Option<Cell>) -> Vec<Cell> {
    let is_own = |row: i32, column: i32| {
        let cell = Cell::new(row as u16, column as u16);
        game.owner(cell) == Some(player) || extra == Some(cell)
    };
    let completes = |cell: &Cell| {
        let run = |down: i32, right: i32| {
            (1..)
                .take_while(|step| {
                    is_own(i32::from(cell.row) + step * down, i32::from(cell.column) + step * right)
                })
                .count()
        };
        STEPS.iter().any(|&(down, right)| {
            let length = run(down, right) + 1 + run(-down, -right);
            let win = usize::from(game.rules().win_length().get());
            length == win || length > win && !game.rules().is_exact()
        })
    };
    free_cells(game).filter(|&cell| Some(cell) != extra).filter(completes).collect()
}

fn forks(game: &Game<Dense>, player: Player) -> Vec<Cell> {
    free_cells(game).filter(|&cell| wins(game, player, Some(cell)).len() > 1).collect()
}

fn free_cells(game: &Game<Dense>) -> impl Iterator<Item = Cell> {
    game.rules().size().cells().filter(|&cell| game.is_free(cell))
}

fn position() -> impl Strategy<Value = Game<Dense>> {
    (
        prop_oneof![3 => Just(2_u8), 1 => 3..=5_u8],
        6..=11_u16,
        3..=6_u16,
        0..45_usize,
        any::<u64>(),
        any::<bool>(),
    )
        .prop_map(|(players, size, win, percent, seed, is_exact)| {
            let mut game = scattered(
                exact_if(is_exact, rules(players, size, win)),
                size,
                usize::from(size * size) * percent / 100,
                seed,
            );
            game.set_seed(Seed(seed));
            game
        })
}

proptest! {
    #![proptest_config(seeded::config(800))]

    #[test]
    fn wins_come_first_then_the_soonest_block_then_forks(game in position()) {
        let players = game.rules().players().iter();
        let in_turn: Vec<Player> = players.clone().cycle().skip(game.turn().index()).take(players.len()).collect();
        let cell = choice(&game, Level::Normal);
        if let Some(urgent) = in_turn.iter().map(|&player| wins(&game, player, None)).find(|cells| !cells.is_empty()) {
            for &level in &Level::ALL[2..] {
                prop_assert!(urgent.contains(&choice(&game, level)), "{level} on\n{game}");
            }
        } else if let Some(&player) = in_turn.iter().find(|&&player| !forks(&game, player).is_empty()) {
            let stops = |cell| forks(&after(&game, [cell]), player).is_empty();
            let is_right = if player == game.turn() { forks(&game, player).contains(&cell) } else { stops(cell) || !free_cells(&game).any(stops) };
            prop_assert!(is_right, "{cell} for {} on\n{game}", game.turn());
        }
        let own_wins = wins(&game, game.turn(), None);
        for level in [Level::Easy, Level::Two] {
            prop_assert!(own_wins.is_empty() || own_wins.contains(&choice(&game, level)));
        }
    }

    #[test]
    fn every_level_has_a_legal_move_and_the_same_on_both_storages(bytes in prop::collection::vec(any::<u8>(), 0..600)) {
        let game: Game<Dense> = arbitrary::Unstructured::new(&bytes).arbitrary()?;
        let sparse = Game::<Sparse<600>>::from_bytes(&game.to_bytes().collect::<Vec<_>>())?;
        for level in Level::ALL {
            if game.is_over() {
                prop_assert_eq!(choose(&game, level, &mut Search::none()), None);
            } else {
                let cell = choice_within(&game, level, 2);
                prop_assert!(game.is_free(cell));
                prop_assert_eq!(choice_within(&sparse, level, 2), cell);
            }
        }
    }
}

#[test]
fn every_level_can_finish_a_game_with_unusual_rules() {
    for (players, size, win) in [
        (2, 1, 1),
        (2, 2, 2),
        (3, 2, 2),
        (2, 3, 2),
        (4, 3, 3),
        (2, 7, 6),
        (2, 8, 8),
        (26, 12, 4),
        (2, 30, 30),
    ] {
        let mut game = Game::<Dense>::new(rules(players, size, win));
        while !game.is_over() {
            game.play(choice_within(&game, Level::ALL[game.move_count() % 10], 2)).unwrap();
        }
    }
}

#[test]
fn a_gap_in_a_line_of_999_is_filled_or_blocked() {
    let row =
        |row| (1..=999).filter(|&column| column != 400).map(move |column| Cell::new(row, column));
    let spread = (0..998).map(|index| Cell::new(500 + index % 7, index + 1));
    let own =
        played::<Dense>(rules(2, 999, 999), row(7).zip(spread.clone()).flat_map(<[Cell; 2]>::from));
    let others =
        played::<Dense>(rules(2, 999, 999), spread.zip(row(7)).flat_map(<[Cell; 2]>::from));
    for (game, level) in [
        (&own, Level::Easy),
        (&own, Level::Normal),
        (&others, Level::Normal),
        (&others, Level::Hard),
    ] {
        assert_eq!(choice(game, level), Cell::new(7, 400));
    }
}

#[test]
fn an_old_open_three_far_from_the_latest_marks_is_stopped() {
    for players in [2, 26] {
        let rules = rules(players, 999, 5);
        let mut moves: Vec<Cell> =
            scattered(rules, 900, 1_000 / usize::from(players) * usize::from(players), 5)
                .moves()
                .collect();
        for (turn, cell) in cells("950 950, 950 951, 950 952").enumerate() {
            moves[turn * usize::from(players) + 1] = cell;
        }
        for level in [Level::Normal, Level::Hard] {
            let cell = choice(&played::<Dense>(rules, moves.clone()), level);
            assert!(cell.row == 950 && (949..=953).contains(&cell.column), "{level} plays {cell}");
        }
    }
}

#[test]
fn seeds_vary_the_play_and_easy_stays_near_the_action() {
    let mut game = played::<Dense>(rules(2, 999, 5), cells("70 70"));
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        let replies: HashSet<Cell> = (0..12)
            .map(|seed| {
                game.set_seed(Seed(seed));
                choice(&game, level)
            })
            .collect();
        assert!(replies.len() > 1, "{level}");
        assert!(
            replies.iter().all(|cell| cell.row.abs_diff(70) <= 2 && cell.column.abs_diff(70) <= 2)
        );
    }
}

#[test]
fn hard_stops_early_on_a_forced_move_or_a_proven_win() {
    for (moves, most_polls) in [
        ("8 8, 1 1, 8 9, 1 3, 8 10, 8 7, 8 11", 0),
        ("8 8, 1 1, 8 9, 1 15, 9 10, 15 1, 10 10, 15 15", 10),
    ] {
        let (game, mut polls) = (played::<Dense>(rules(2, 15, 5), cells(moves)), 0);
        let mut count = || {
            polls += 1;
            polls > 100
        };
        choose(&game, Level::Hard, &mut Search::new(&mut vec![0; Engine::MIN_WORDS], &mut count));
        assert!(polls <= most_polls, "{polls} polls");
    }
}

#[test]
fn hard_stops_without_a_clock_and_ignores_what_its_memory_held() {
    let game = played::<Dense>(rules(2, 15, 5), cells("8 8, 7 7, 3 9"));
    let moves = [0, u64::MAX].map(|word| {
        choose(
            &game,
            Level::Hard,
            &mut Search::new(&mut vec![word; Engine::MIN_WORDS], &mut || false),
        )
    });
    assert_eq!(moves[0], moves[1]);
}

#[test]
fn hard_with_too_little_memory_plays_as_normal() {
    let game = scattered(rules(2, 15, 5), 15, 10, 1);
    let cell = choose(&game, Level::Hard, &mut Search::new(&mut [0; 100], &mut || false));
    assert_eq!(cell, Some(choice(&game, Level::Normal)));
}

#[test]
fn each_level_beats_the_one_below_from_the_second_seat() {
    for (size, levels) in [
        (15, [Level::Easy, Level::Normal]),
        (15, [Level::Normal, Level::Hard]),
        (99, [Level::Normal, Level::Hard]),
    ] {
        let mut game = played::<Dense>(rules(2, size, 5), cells("3 3, 8 8"));
        while !game.is_over() {
            game.play(choice_within(&game, levels[game.turn().index()], 100)).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(Player::O)));
    }
}

/// Lone marks, well away from the rows above 200 and from each other.
fn lone_marks() -> impl Iterator<Item = Cell> {
    (0..).map(|index| Cell::new(300 + index / 90 * 11, 1 + index % 90 * 11))
}

#[test]
fn old_lines_that_are_about_to_cross_are_defended() {
    let two_pairs = "100 101, 100 102, 101 100, 102 100";
    let split_pairs = "100 101, 100 103, 101 101, 103 103";
    let long_lines = "100 101, 100 102, 100 103, 100 104, 101 100, 102 100, 103 100, 104 100";
    for (win, fight) in [(5, two_pairs), (5, split_pairs), (7, long_lines)] {
        for (later_turns, is_exact) in [(4, false), (4, true), (490, false)] {
            let mut lone = lone_marks();
            let mut moves: Vec<Cell> =
                cells(fight).flat_map(|cell| [cell, lone.next().unwrap()]).collect();
            moves.extend(lone.take(2 * later_turns - 1));
            let game = played::<Dense>(exact_if(is_exact, rules(2, 999, win)), moves);
            assert_eq!(game.turn(), Player::O);
            for level in [Level::Normal, Level::Hard] {
                let cell = choice(&game, level);
                let (down, right) = (cell.row.abs_diff(100), cell.column.abs_diff(100));
                let is_on_a_line = down.max(right) < win && (down.min(right) == 0 || down == right);
                assert!(
                    is_on_a_line,
                    "{level} plays {cell} against {fight}, {later_turns} turns on"
                );
            }
        }
    }
}

/// The other players move at random in a corner of `patch` by `patch` cells. A small patch is
/// crowded.
#[test]
fn a_long_line_is_finished_against_scattered_marks() {
    for (players, size, patch, win) in [
        (2, 999, 999, 50),
        (2, 999, 30, 50),
        (2, 999, 999, 6),
        (2, 999, 999, 9),
        (2, 999, 999, 130),
        (3, 999, 999, 20),
        (26, 999, 999, 12),
        (2, 70, 70, 12),
    ] {
        for seed in 0..6 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut game = Game::<Dense>::new(exact_if(seed % 2 == 1, rules(players, size, win)));
            game.set_seed(Seed(seed));
            while !game.is_over() && game.move_count() < 2 * usize::from(win) * usize::from(players)
            {
                let _ = game.play(match game.turn() {
                    Player::O => choice(&game, Level::Normal),
                    _ => Cell::new(random.u16(1..=patch), random.u16(1..=patch)),
                });
            }
            assert_eq!(game.outcome(), Some(Outcome::Win(Player::O)), "{game:?}");
        }
    }
}

//! Whole game trees and whole boards, against counts that are known from elsewhere.

use std::collections::{HashMap, HashSet};

use tictactoe_core::{Cell, Dense, Game, Inline, Outcome, Player, Rules, Sparse, Storage};
use tictactoe_tests::games::{played, rules};

/// Calls `visit` after every move of every game. `visit` returns whether to explore further.
fn walk<S: Storage>(game: &mut Game<S>, visit: &mut impl FnMut(&Game<S>) -> bool) {
    for cell in game.rules().size().cells() {
        if game.play(cell).is_ok() {
            if visit(game) && !game.is_over() {
                walk(game, visit);
            }
            game.undo();
        }
    }
}

/// A number for each position of two players on up to 4 by 4.
fn key<S: Storage>(game: &Game<S>) -> usize {
    game.rules()
        .size()
        .cells()
        .fold(0, |key, cell| key * 3 + game.owner(cell).map_or(0, |player| player.index() + 1))
}

/// How many positions there are with each outcome, the empty board included.
fn positions<S: Storage>(rules: Rules) -> HashMap<Option<Outcome>, u32> {
    let mut seen = vec![false; 3_usize.pow(u32::from(rules.size().get()).pow(2))];
    let mut counts = HashMap::from([(None, 1)]);
    walk(&mut Game::<S>::new(rules), &mut |game| {
        let is_new = !std::mem::replace(&mut seen[key(game)], true);
        if is_new {
            *counts.entry(game.outcome()).or_default() += 1;
        }
        is_new
    });
    counts
}

fn check_classic_counts<S: Storage>() {
    let outcomes = [Outcome::Win(Player::X), Outcome::Win(Player::O), Outcome::Tie].map(Some);
    let (mut by_outcome, mut by_length) = (HashMap::<_, u32>::new(), [0; 10]);
    walk(&mut Game::<S>::default(), &mut |game| {
        *by_outcome.entry(game.outcome()).or_default() += 1;
        by_length[game.move_count()] += u32::from(game.is_over());
        true
    });
    assert_eq!(outcomes.map(|outcome| by_outcome[&outcome]), [131_184, 77_904, 46_080]);
    assert_eq!(by_length, [0, 0, 0, 0, 0, 1_440, 5_328, 47_952, 72_576, 127_872]);

    let positions = positions::<S>(Rules::CLASSIC);
    assert_eq!(positions.values().sum::<u32>(), 5_478);
    assert_eq!(outcomes.map(|outcome| positions[&outcome]), [626, 316, 16]);
}

#[test]
fn the_classic_game_has_its_known_counts_on_every_storage() {
    check_classic_counts::<Dense>();
    check_classic_counts::<Inline<3>>();
    check_classic_counts::<Inline<8>>();
    check_classic_counts::<Sparse<9>>();
}

#[test]
fn four_by_four_has_its_known_positions_with_three_to_win() {
    assert_eq!(positions::<Dense>(rules(2, 4, 3)).values().sum::<u32>(), 6_036_001);
}

#[test]
fn four_by_four_has_its_known_positions_with_four_to_win() {
    assert_eq!(positions::<Dense>(rules(2, 4, 4)).values().sum::<u32>(), 9_722_011);
}

/// The core cannot make a game with rules that it refuses, so this search has its own board.
#[test]
fn rules_on_3_by_3_are_accepted_exactly_when_search_finds_a_win() {
    fn can_be_won(board: [u8; 9], players: u8, win: usize, seen: &mut HashSet<[u8; 9]>) -> bool {
        let mover = board.iter().filter(|&&mark| mark != 0).count() as u8 % players + 1;
        let owns = |board: &[u8; 9], row: i32, column: i32| {
            (0..3).contains(&row)
                && (0..3).contains(&column)
                && board[(row * 3 + column) as usize] == mover
        };
        (0..9).filter(|&index| board[index] == 0).any(|index| {
            let mut next = board;
            next[index] = mover;
            let mut lines = (0..9).flat_map(|start| {
                tictactoe_tests::model::STEPS.map(|step| (start / 3, start % 3, step))
            });
            lines.any(|(row, column, (down, right))| {
                (0..win as i32).all(|step| owns(&next, row + step * down, column + step * right))
            }) || seen.insert(next) && can_be_won(next, players, win, seen)
        })
    }
    for (players, win) in (2..=10).flat_map(|players| (1..=4).map(move |win| (players, win))) {
        let expected = can_be_won([0; 9], players, win.into(), &mut HashSet::new());
        assert_eq!(
            Rules::from_numbers(players, 3, win).is_ok(),
            expected,
            "{players} players, {win} to win"
        );
    }
}

#[test]
fn the_largest_board_fills_up_and_round_trips() {
    let cells = (1..=999)
        .flat_map(|row| (0..999).map(move |index| Cell::new(row, (index + row / 400) % 999 + 1)));
    let game = played::<Dense>(rules(2, 999, 999), cells);
    assert_eq!(game.outcome(), Some(Outcome::Tie));
    assert!(Game::from_bytes(&game.to_bytes().collect::<Vec<_>>()) == Ok(game));
}

//! Which rules are valid, and the order of players and cells.

use tictactoe_core::{BoardSize, Cell, Player, PlayerCount, Rules, RulesError, WinLength};
use tictactoe_tests::games::rules;
use tictactoe_tests::model::{Model, Verdict};

/// Whether any sequence of moves ends in a win.
fn can_be_won(model: &Model, size: i32) -> bool {
    (0..size * size).any(|index| {
        let mut next = model.clone();
        match next.play(index / size + 1, index % size + 1) {
            Verdict::Won(_) => true,
            Verdict::Played => can_be_won(&next, size),
            _ => false,
        }
    })
}

#[test]
fn the_smallest_rules_are_accepted_exactly_when_search_finds_a_win() {
    for (size, players, win) in (1..=2).flat_map(|size| {
        (2..=6).flat_map(move |players| (1..=3).map(move |win| (size, players, win)))
    }) {
        let expected =
            can_be_won(&Model::new(players.into(), size.into(), win.into()), size.into());
        assert_eq!(
            Rules::from_numbers(players, size, win).is_ok(),
            expected,
            "{players} {size} {win}"
        );
    }
}

#[test]
fn rules_are_refused_if_nobody_gets_enough_turns() {
    let too_few_turns =
        |longest| Err(RulesError::TooFewTurns { longest: WinLength::new(longest).unwrap() });
    assert!(Rules::from_numbers(3, 3, 3).is_ok() && Rules::from_numbers(4, 3, 3).is_ok());
    assert_eq!(Rules::from_numbers(5, 3, 3), too_few_turns(2));
    assert!(Rules::from_numbers(8, 3, 2).is_ok());
    assert_eq!(Rules::from_numbers(9, 3, 2), too_few_turns(1));
    assert_eq!(
        Rules::from_numbers(2, 3, 4),
        Err(RulesError::LineTooLong { longest: WinLength::new(3).unwrap() })
    );
}

#[test]
fn the_longest_win_length_is_limited_by_the_size_and_the_turns() {
    for (players, size) in
        (2..=26).flat_map(|players| (1..=40).chain([998, 999]).map(move |size| (players, size)))
    {
        let works = |win: u32| {
            win <= u32::from(size) && (win - 1) * u32::from(players) < u32::from(size).pow(2)
        };
        let longest =
            WinLength::longest(PlayerCount::new(players).unwrap(), BoardSize::new(size).unwrap())
                .get();
        assert!(works(longest.into()) && !works(u32::from(longest) + 1));
        assert!(
            Rules::from_numbers(players, size, longest).is_ok()
                && Rules::from_numbers(players, size, longest + 1).is_err()
        );
    }
}

#[test]
fn numbers_out_of_range_are_refused() {
    for (players, size, win, error) in [
        (1, 3, 3, RulesError::PlayerCount),
        (27, 99, 3, RulesError::PlayerCount),
        (2, 0, 1, RulesError::BoardSize),
        (2, 1000, 3, RulesError::BoardSize),
        (2, 3, 0, RulesError::WinLength),
    ] {
        assert_eq!(Rules::from_numbers(players, size, win), Err(error));
    }
    assert_eq!(Rules::default(), rules(2, 3, 3));
}

#[test]
fn players_have_their_symbols_in_turn_order() {
    let players = rules(26, 99, 3).players();
    assert_eq!(
        players.iter().map(Player::symbol).collect::<String>(),
        "XOABCDEFGHIJKLMNPQRSTUVWYZ"
    );
    for (index, player) in players.iter().enumerate() {
        assert_eq!(Player::from_index(index), Some(player));
        assert_eq!(Player::from_symbol(player.symbol().to_ascii_lowercase()), Some(player));
    }
    assert_eq!((Player::from_index(26), Player::from_symbol(' ')), (None, None));
}

#[test]
fn cells_come_row_by_row() {
    let cells: Vec<Cell> = rules(2, 2, 1).size().cells().collect();
    assert_eq!(cells, [Cell::new(1, 1), Cell::new(1, 2), Cell::new(2, 1), Cell::new(2, 2)]);
}

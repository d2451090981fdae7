//! Playing, undoing, clearing and restarting a game.

use proptest::prelude::*;
use tictactoe_core::{
    Cell, Dense, Game, Level, MoveError, Outcome, Player, Rules, Seat, SeatError, Seed, Sparse,
    Storage,
};
use tictactoe_tests::games::{cells, played, rules, scattered};
use tictactoe_tests::seeded;

use crate::any_game;

fn outcome_on_both_storages(size: u16, moves: &str) -> Option<Outcome> {
    let outcome = played::<Dense>(rules(2, size, 3), cells(moves)).outcome();
    assert_eq!(played::<Sparse<9>>(rules(2, size, 3), cells(moves)).outcome(), outcome);
    outcome
}

#[test]
fn a_win_on_the_last_cell_is_a_win() {
    assert_eq!(
        outcome_on_both_storages(3, "1 1, 1 2, 1 3, 2 1, 2 2, 2 3, 3 2, 3 1, 3 3"),
        Some(Outcome::Win(Player::X))
    );
}

#[test]
fn a_diagonal_that_ends_at_the_edge_wins() {
    assert_eq!(
        outcome_on_both_storages(4, "2 2, 1 1, 3 3, 1 2, 4 4"),
        Some(Outcome::Win(Player::X))
    );
}

#[test]
fn lines_do_not_wrap_round_an_edge() {
    assert_eq!(outcome_on_both_storages(4, "1 3, 4 1, 1 4, 4 2, 2 1"), None);
}

#[test]
fn a_full_board_without_a_line_is_a_tie() {
    let mut game = played::<Dense>(Rules::CLASSIC, cells("1 1, 1 2, 1 3, 2 2, 2 1, 2 3, 3 2, 3 1"));
    assert!(!game.is_full() && !game.is_over());
    assert_eq!(game.play(Cell::new(3, 3)), Ok(Some(Outcome::Tie)));
    assert!(game.is_full() && game.is_over());
    assert_eq!((game.turn(), game.winning_lines().count()), (Player::X, 0));
}

#[test]
fn a_full_storage_refuses_the_next_move_and_keeps_the_game() {
    static EMPTY: Game<Sparse<2>> = Game::const_new(Rules::CLASSIC);
    let mut game = EMPTY.clone();
    assert_eq!(game, Game::default());
    for cell in cells("1 1, 2 2") {
        game.play(cell).unwrap();
    }
    let before = game.clone();
    assert_eq!(game.play(Cell::new(3, 3)), Err(MoveError::StorageFull { capacity: 2 }));
    assert_eq!(game, before);
    game.undo();
    assert_eq!(game.play(Cell::new(3, 3)), Ok(None));
}

#[test]
fn the_computer_cannot_take_every_seat() {
    let (computer, third) = (Seat::Computer(Level::Hard), Player::from_index(2).unwrap());
    let mut game = Game::<Dense>::default();
    assert_eq!(game.set_seat(Player::X, computer), Ok(()));
    assert_eq!(game.set_seat(Player::O, computer), Err(SeatError::NoPersonLeft));
    assert_eq!(game.set_seat(third, computer), Err(SeatError::NoSuchPlayer(third)));
    assert_eq!(
        [Player::X, Player::O, third].map(|player| game.seat(player)),
        [Some(computer), Some(Seat::Person), None]
    );
}

#[test]
fn debug_output_is_enough_to_replay_the_game() {
    let text = format!("{:?}", played::<Dense>(rules(2, 999, 5), cells("1 2, 999 4")));
    assert!(
        text.contains("BoardSize(999)")
            && text.contains("moves: [(1, 2), (999, 4)]")
            && text.len() < 300,
        "{text}"
    );
}

#[test]
fn clearing_leaves_no_trace_of_a_game_on_a_small_board_or_a_large_one() {
    for size in [15, 100] {
        let mut game = scattered(rules(2, size, 15), size, 100, 1);
        game.set_seed(Seed(7));
        game.set_seat(Player::O, Seat::Computer(Level::Easy)).unwrap();
        game.clear();
        assert_eq!(
            (game.seed(), game.seat(Player::O)),
            (Seed(7), Some(Seat::Computer(Level::Easy)))
        );
        game.set_seed(Seed(0));
        game.set_seat(Player::O, Seat::Person).unwrap();
        assert_eq!(game, Game::new(game.rules()));
    }
}

fn check_undo<S: Storage>(source: &Game<Dense>) {
    let moves: Vec<Cell> = source.moves().collect();
    let mut game = played::<S>(source.rules(), moves.clone());
    for kept in (0..moves.len()).rev() {
        assert_eq!((game.last_move(), game.undo()), (Some(moves[kept]), Some(moves[kept])));
        if kept % 16 == 0 || kept + 1 == moves.len() {
            assert_eq!(game, played(source.rules(), moves[..kept].to_vec()));
        }
    }
    assert_eq!((game.last_move(), game.undo()), (None, None));
}

proptest! {
    #![proptest_config(seeded::config(48))]

    #[test]
    fn undo_restores_the_state_exactly(game in any_game()) {
        check_undo::<Dense>(&game);
        check_undo::<Sparse<600>>(&game);
    }

    #[test]
    fn a_restarted_game_equals_a_new_one(mut game in any_game(), other in any_game()) {
        let mut sparse = played::<Sparse<600>>(game.rules(), game.moves());
        game.set_seed(Seed(0));
        game.restart(other.rules());
        sparse.restart(other.rules());
        prop_assert_eq!(game, Game::new(other.rules()));
        prop_assert_eq!(sparse, Game::new(other.rules()));
    }
}

#[test]
fn a_forgotten_loader_leaves_a_game_that_can_be_saved() {
    let mut saved = Game::<Dense>::default();
    saved.play(Cell::new(2, 2)).unwrap();
    let blob: Vec<u8> = saved.to_bytes().collect();
    for length in 0..=blob.len() {
        let mut game = Game::<Dense>::default();
        let mut loader = tictactoe_core::save::Loader::new(&mut game);
        loader.push(&blob[..length]).unwrap();
        std::mem::forget(loader);
        game.play(Cell::new(2, 2)).unwrap();
        assert_eq!(Game::from_bytes(&game.to_bytes().collect::<Vec<_>>()), Ok(game));
    }
}

#[test]
fn sparse_finds_a_win_across_crowded_rows() {
    let mut game = Game::<Sparse<105>>::new(rules(26, 999, 5));
    for row in 1..=4 {
        for column in [500].into_iter().chain(1..=25) {
            assert_eq!(game.play(Cell::new(row, column)), Ok(None));
        }
    }
    assert_eq!(game.play(Cell::new(5, 500)), Ok(Some(Outcome::Win(Player::X))));
}

//! The parts of `Game` that a bot uses: legal moves, position keys, turns and cell arithmetic.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use tictactoe_core::{
    BoardSize, Cell, Dense, Direction, Game, Inline, Level, Outcome, Player, PlayerCount, Rules,
    Sparse, Storage,
};
use tictactoe_tests::games::{cells, played, rules, scattered};
use tictactoe_tests::seeded;

use crate::any_game;

fn check_legal_moves<S: Storage>(original: &Game<Dense>) {
    let game = played::<S>(original.rules(), original.moves());
    let all = game.rules().size().cells();
    let is_forbidden = |cell| game.turn().index() == 0 && game.foul(cell).is_some();
    let is_open = |&cell: &Cell| !game.is_over() && game.is_free(cell) && !is_forbidden(cell);
    let free: Vec<Cell> = all.filter(is_open).collect();
    assert!(game.legal_moves().eq(free.iter().copied()));
    assert_eq!(game.legal_move_count() as usize, free.len());
    assert_eq!(game.legal_moves().size_hint(), (free.len(), Some(free.len())));
    for step in [2, 7, 64, 1_000] {
        assert!(game.legal_moves().step_by(step).eq(free.iter().copied().step_by(step)));
    }
    assert_eq!(game.legal_moves().nth(free.len()), None);
    for number in [0, 1, 63, 64, 65, free.len() as u64, u64::MAX] {
        let place = number.checked_rem(free.len() as u64);
        assert_eq!(game.random_move(number), place.map(|place| free[place as usize]));
    }
    assert_eq!(game.position_key(), original.position_key());
}

#[test]
fn legal_moves_are_right_where_rows_meet_the_ends_of_words() {
    for size in [4, 7, 8, 9, 15, 16, 63, 64, 65, 127, 128] {
        let game =
            scattered(rules(3, size, size), size, (usize::from(size).pow(2) / 2).min(600), 1);
        check_legal_moves::<Dense>(&game);
        check_legal_moves::<Sparse<600>>(&game);
        if size < 64 {
            check_legal_moves::<Inline<63, 3>>(&game);
        }
    }
}

proptest! {
    #![proptest_config(seeded::config(100))]

    #[test]
    fn legal_moves_are_the_free_cells_until_the_end(game in any_game()) {
        prop_assume!(game.rules().size().get() <= 200);
        check_legal_moves::<Dense>(&game);
        check_legal_moves::<Sparse<600>>(&game);
    }

    #[test]
    fn move_keys_add_up_to_the_position_key(game in any_game()) {
        let mut again = Game::<Sparse<600>>::new(game.rules());
        let mut key = again.position_key();
        for cell in game.moves() {
            key ^= again.move_key(cell);
            again.play(cell)?;
        }
        prop_assert_eq!(key, game.position_key());
    }
}

#[test]
fn each_classic_position_has_one_key_and_each_key_one_position() {
    fn walk(game: &mut Game<Inline<3>>, boards: &mut HashMap<u64, String>) {
        if let Some(board) = boards.insert(game.position_key(), game.to_string()) {
            return assert_eq!(board, game.to_string());
        }
        for number in 0..game.legal_move_count() {
            game.play(game.random_move(number.into()).unwrap()).unwrap();
            walk(game, boards);
            game.undo();
        }
    }
    let mut boards = HashMap::new();
    walk(&mut Game::default(), &mut boards);
    assert_eq!(boards.len(), 5_478);
}

#[test]
fn keys_ignore_the_order_of_moves_but_not_the_rules() {
    let [one, other] = ["1 1, 2 2, 3 3", "3 3, 2 2, 1 1"]
        .map(|moves| played::<Dense>(Rules::CLASSIC, cells(moves)));
    assert!(one != other && one.position_key() == other.position_key());

    let all =
        [Rules::CLASSIC, Rules::CLASSIC.exact(), rules(3, 3, 3), rules(2, 4, 3), rules(2, 3, 2)];
    let keys = all.map(|rules| played::<Dense>(rules, cells("1 1")).position_key());
    assert_eq!(HashSet::from(keys).len(), all.len());
}

#[test]
fn capacity_depends_on_the_storage() {
    assert_eq!(Game::<Sparse<100>>::default().capacity(), 100);
    assert_eq!(Game::<Inline<15>>::default().capacity(), 225);
    assert_eq!(Game::<Dense>::default().capacity(), 998_001);
}

#[test]
fn turns_go_round_in_both_directions() {
    for count in (2..=26).map(|count| PlayerCount::new(count).unwrap()) {
        for moves in 0..60 {
            assert_eq!(count.after(count.mover(moves)), count.mover(moves + 1));
            assert_eq!(count.before(count.mover(moves + 1)), count.mover(moves));
        }
    }
}

#[test]
fn cell_arithmetic_never_wraps_onto_a_board() {
    let size = BoardSize::new(4).unwrap();
    for (index, cell) in (0..).zip(size.cells()) {
        assert_eq!((size.cell_index(cell), size.cell_at(index)), (Some(index), Some(cell)));
    }
    assert_eq!((size.cell_index(Cell::new(1, 5)), size.cell_at(size.area())), (None, None));
    assert_eq!((size.cell_index(Cell::new(0, 1)), size.centre()), (None, Cell::new(2, 2)));
    for direction in Direction::ALL {
        for steps in [i16::MIN, -999, 999, i16::MAX] {
            assert!(!BoardSize::MAX.contains(Cell::new(500, 500).step(direction, steps)));
        }
    }
}

#[test]
fn values_display_with_width_and_alignment() {
    assert_eq!(
        format!("{:>6}|{:<3}|{:-^8}", Cell::new(2, 13), Player::O, Level::Easy),
        "  2 13|O  |--easy--"
    );
    assert_eq!(format!("{:>7}|{:4}|", Outcome::Win(Player::X), Outcome::Tie), " X wins|tie |");
    assert_eq!(
        format!("{:>48}", rules(26, 999, 999).exact()),
        "    999 by 999, 26 players, exactly 999 in a row"
    );
}

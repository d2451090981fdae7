//! Renju's rules: known positions, and crowded boards against the plain model.

use std::collections::HashMap;

use tictactoe_core::table::Table;
use tictactoe_core::{Cell, Dense, Foul, Game, Inline, MoveError, Outcome, Player, Sparse};
use tictactoe_tests::games::{cells, crowded, played, renju, rules, with_marks};
use tictactoe_tests::renju::Board;

const CENTRE: Cell = Cell::new(8, 8);

fn foul_on_centre(xs: &str, os: &str) -> Option<Foul> {
    with_marks(xs, os, Player::X).foul(CENTRE)
}

#[test]
fn known_positions_get_the_federations_verdict() {
    use Foul::{DoubleFour, DoubleThree, Overline};
    for (xs, os, foul) in [
        ("8 6, 8 7, 6 8, 7 8", "", Some(DoubleThree)),
        ("8 5, 8 7, 10 8, 11 8", "", Some(DoubleThree)),
        ("8 5, 8 6, 8 7, 5 8, 6 8, 7 8", "8 4, 4 8", Some(DoubleFour)),
        ("8 5, 8 6, 8 7, 8 9, 8 10", "", Some(Overline)),
        // Two fours on one line.
        ("8 5, 8 7, 8 9, 8 11", "", Some(DoubleFour)),
        ("8 4, 8 5, 8 7, 8 10, 8 11", "", Some(DoubleFour)),
        ("8 4, 8 5, 8 6, 8 10, 8 11, 8 12", "", Some(DoubleFour)),
        // A four and a three.
        ("8 5, 8 6, 8 7, 6 8, 7 8", "", None),
        // One three is blocked, has no room, or could only grow into six.
        ("8 6, 8 7, 6 8, 7 8", "8 5", None),
        ("8 6, 8 7, 6 8, 7 8", "8 4, 8 10", None),
        ("8 6, 8 7, 6 8, 7 8, 8 3, 8 11", "", None),
        // The only cell that makes one three a straight four is itself a double four.
        ("8 5, 8 7, 6 8, 7 8, 9 6, 10 6, 11 6", "", None),
        // Five wins, whatever else the move makes.
        ("8 4, 8 5, 8 6, 8 7, 5 8, 6 8, 7 8, 9 8, 10 8", "", None),
    ] {
        assert_eq!(foul_on_centre(xs, os), foul, "{xs} against {os}");
    }
}

#[test]
fn a_forbidden_move_is_refused_and_is_not_among_the_legal_moves() {
    let mut game = with_marks("8 6, 8 7, 6 8, 7 8", "", Player::X);
    let before = game.clone();
    assert_eq!(game.play(CENTRE), Err(MoveError::Forbidden(Foul::DoubleThree)));
    assert!(game == before && game.is_free(CENTRE) && !game.is_legal(CENTRE));
    assert!(game.legal_moves().all(|cell| cell != CENTRE));
    assert_eq!(game.legal_move_count(), 225 - 8 - 1);
}

#[test]
fn o_may_make_any_shape_and_wins_with_six() {
    let mut game = with_marks("", "8 5, 8 6, 8 7, 8 9, 8 10", Player::O);
    assert_eq!(game.play(CENTRE), Ok(Some(Outcome::Win(Player::O))));
    assert!(with_marks("", "8 6, 8 7, 6 8, 7 8", Player::O).is_legal(CENTRE));
}

#[test]
fn the_game_is_tied_when_x_has_no_move_that_is_allowed() {
    let picture = ["XXX.XXO", "OOXOOXO", "XXOOXOX", "OOXXOOX", "XXOOXXO", "OOXXOOX", "XOOXOXO"];
    let marks = |symbol| {
        let is_own = move |cell: &Cell| {
            picture[usize::from(cell.row) - 1].as_bytes()[usize::from(cell.column) - 1] == symbol
        };
        renju(7).size().cells().filter(is_own)
    };
    let mut game = played::<Dense>(renju(7), marks(b'X').zip(marks(b'O')).flat_map(<[_; 2]>::from));
    assert_eq!((game.move_count(), game.outcome()), (48, Some(Outcome::Tie)));
    assert_eq!(Game::from_bytes(&Vec::from_iter(game.to_bytes())).as_ref(), Ok(&game));
    game.undo();
    assert_eq!(game.legal_move_count(), 2);
}

#[test]
fn every_cell_of_crowded_boards_gets_the_plain_models_verdict_in_every_storage() {
    let mut counts = HashMap::new();
    for seed in 0..200 {
        let dense = crowded(if seed % 2 == 0 { 15 } else { 9 }, 14 + seed as usize % 14, seed);
        let inline = played::<Inline<15>>(dense.rules(), dense.moves());
        let sparse = played::<Sparse<60>>(dense.rules(), dense.moves());
        let point = |cell: Cell| (cell.row.into(), cell.column.into());
        let marks = dense.moves().map(|cell| (point(cell), dense.owner(cell).unwrap().symbol()));
        let board = Board { size: dense.rules().size().get().into(), marks: marks.collect() };
        let mut allowed = Vec::new();
        for cell in dense.rules().size().cells().filter(|&cell| dense.is_free(cell)) {
            let expected = board.foul(point(cell));
            for foul in [dense.foul(cell), inline.foul(cell), sparse.foul(cell)] {
                assert_eq!(foul.map(|it| it.to_string()).as_deref(), expected, "{cell}\n{dense}");
            }
            allowed.extend(expected.is_none().then_some(cell));
            *counts.entry(expected).or_insert(0) += 1;
        }
        assert_eq!(Vec::from_iter(inline.legal_moves()), allowed);
        assert_eq!(sparse.legal_moves().nth(allowed.len() - 1).as_ref(), allowed.last());
        assert_eq!(dense.legal_move_count() as usize, allowed.len());
    }
    assert!(counts.len() == 4 && counts.values().all(|&count| count >= 30), "{counts:?}");
}

#[test]
fn club_rules_need_two_players_and_five_in_a_row_and_change_the_position_key() {
    assert!(rules(3, 15, 5).renju().is_err() && rules(2, 15, 4).swap2().is_err());
    let key = |rules| played::<Dense>(rules, cells("8 8, 7 7")).position_key();
    assert_ne!(key(renju(15)), key(rules(2, 15, 5)));
    assert_eq!(rules(2, 15, 5).exact().renju(), Ok(renju(15).exact()));
}

#[test]
fn club_rules_outlast_a_save_a_code_and_serde_and_only_they_need_format_4() {
    let five = rules(2, 15, 5);
    let all = [five.exact(), renju(15), five.exact().swap2().unwrap(), renju(15).swap2().unwrap()];
    for rules in all {
        let game = played::<Dense>(rules, cells("8 8, 7 7, 1 15"));
        let (blob, code) = (Vec::from_iter(game.to_bytes()), game.to_code().to_string());
        assert_eq!(blob[4] == 4, rules != five.exact());
        assert_eq!(Game::from_bytes(&blob).as_ref(), Ok(&game));
        assert_eq!(Game::from_bytes(code.as_bytes()).as_ref(), Ok(&game));
        let json = serde_json::to_string(&game).unwrap();
        assert_eq!(serde_json::from_str::<Game<Dense>>(&json).unwrap(), game);
        let bytes = postcard::to_allocvec(&game).unwrap();
        assert_eq!(postcard::from_bytes::<Game<Dense>>(&bytes).unwrap(), game);
    }
}

/// Mia placed three marks, Tom two more, and Mia took O and moved. The clock is 5+3.
#[test]
fn a_stored_version_4_game_opens_with_its_choices_and_times() {
    let bytes = include_bytes!("../../data/v4-renju-swap2.ttt");
    let table = Table::<Dense>::from_bytes(bytes).unwrap();
    assert_eq!(Ok(table.game().rules()), renju(15).swap2());
    assert!(table.game().moves().eq(cells("3 3, 8 8, 12 4, 1 1, 2 2, 5 5")));
    assert!(table.has_swapped_sides() && table.name(Player::O) == Some("Mia"));
    assert_eq!(table.time_left(Player::O).map(|time| time.as_secs()), Some(303));
}

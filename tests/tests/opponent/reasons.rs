//! The coach's words for what is on the board.

use tictactoe_core::coach::{Coach, Reason};
use tictactoe_core::opponent::{Engine, Limits};
use tictactoe_core::{Cell, Dense, Game, Rules};
use tictactoe_tests::games::{cells, played, rules};

/// A game in which X has `own` and is to move. O has `others`, and both sides' spare marks lie apart on
/// the last rows.
fn position(rules: Rules, own: &str, others: &str) -> Game<Dense> {
    let [own, others] = [own, others].map(|text| Vec::from_iter(cells(text)));
    let size = rules.size().get();
    let spare =
        |side, turn| Cell::new(size - turn as u16 % 2 * 3, 1 + 2 * turn as u16 + side * (size / 2));
    let turns = (0..own.len().max(others.len())).flat_map(|turn| {
        [
            own.get(turn).copied().unwrap_or(spare(0, turn)),
            others.get(turn).copied().unwrap_or(spare(1, turn)),
        ]
    });
    played(rules, turns)
}

fn reason(game: &Game<Dense>, cell: &str) -> Reason {
    let mut memory = vec![0; Engine::MIN_WORDS];
    let mut engine = Engine::new(&mut memory).unwrap();
    Coach::new(&mut engine, Limits::positions(0)).reason(game, cell.parse().unwrap()).unwrap()
}

#[test]
fn each_shape_of_five_in_a_row_has_its_name() {
    for (own, others, cell, words) in [
        ("5 5, 5 6, 5 7, 5 8", "", "5 9", "wins"),
        ("5 5, 5 6, 5 7", "", "5 8", "makes an open four"),
        ("5 5, 5 6, 5 7", "", "5 9", "makes a four"),
        ("5 5, 5 6, 5 7", "5 4", "5 8", "makes a four"),
        ("5 5, 5 6", "", "5 7", "makes an open three"),
        ("5 5, 5 6", "", "5 8", "makes an open three"),
        ("5 5, 5 6", "5 4", "5 7", "makes no threat"),
        ("5 5, 5 6", "5 3, 5 9", "5 7", "makes no threat"),
        ("5 5, 5 6, 6 7, 7 7", "", "5 7", "makes a double three"),
        ("5 4, 5 5, 5 6, 6 7, 7 7", "5 3", "5 7", "makes a four and three"),
        ("5 4, 5 5, 5 6, 6 7, 7 7, 8 7", "5 3, 9 7", "5 7", "makes a fork (two ways to win)"),
        ("5 3, 5 5, 5 7, 5 9", "", "5 6", "makes a fork (two ways to win)"),
        ("", "5 5", "6 6", "stays close to O"),
        ("5 5", "", "5 6", "prepares an open three at 5 7"),
        ("5 4", "5 5, 5 6, 5 7, 5 8", "5 9", "blocks O's four"),
        ("", "5 5, 5 6, 5 7", "5 8", "blocks O's open three"),
        ("", "5 5, 5 6, 5 8", "5 9", "blocks O's open three"),
        ("6 8, 7 8", "5 5, 5 6, 5 7", "5 8", "blocks O's open three and makes an open three"),
        ("", "5 5, 5 6, 5 7", "5 9", "stops O from making a four there"),
        ("", "5 5, 5 6, 6 7, 7 7", "5 7", "stops O from making a double three there"),
    ] {
        let game = position(rules(2, 30, 5), own, others);
        assert_eq!(reason(&game, cell).to_string(), words, "{cell} with {own} against {others}");
    }
}

#[test]
fn the_names_follow_the_winning_length() {
    let run = |marks: u16| Vec::from_iter((0..marks).map(|it| format!("5 {}", 5 + it))).join(", ");
    for (win, marks, words) in [
        (3, 1, "makes a fork (two ways to win)"),
        (4, 1, "makes an open two"),
        (4, 2, "makes an open three"),
        (6, 3, "makes an open four"),
        (6, 4, "makes an open five"),
        (20, 18, "makes an open 19"),
    ] {
        let game = position(rules(2, 99, win), &run(marks), "");
        assert_eq!(reason(&game, &format!("5 {}", 5 + marks)).to_string(), words);
    }
    let game = position(rules(2, 99, 9), &run(7), "5 4");
    assert_eq!(reason(&game, "5 12").to_string(), "makes an eight");
}

#[test]
fn in_an_exact_game_a_line_that_would_be_too_long_is_no_threat() {
    let [free, exact] = [rules(2, 30, 5), rules(2, 30, 5).exact()]
        .map(|rules| reason(&position(rules, "5 5, 5 6, 5 7, 5 10", ""), "5 8").to_string());
    assert_eq!([free, exact], ["makes an open four", "makes a four"]);
}

#[test]
fn a_shape_has_the_cells_of_its_marks_and_no_others() {
    let game = position(rules(2, 30, 5), "5 3, 5 4, 5 6, 6 7, 7 7, 5 9, 10 7", "5 2");
    let mut marked =
        Vec::from_iter(reason(&game, "5 7").shapes().cells(&game).map(|(_, cell)| cell));
    marked.sort();
    assert_eq!(marked, Vec::from_iter(cells("5 3, 5 4, 5 6, 5 7, 6 7, 7 7")));
}

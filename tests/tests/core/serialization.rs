//! The `serde` feature.

use std::fmt::Debug;

use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_str, from_value, json, to_value};
use tictactoe_core::dialogue::{Question, Status};
use tictactoe_core::table::{Change, Command, CommandError, Event, Table};
use tictactoe_core::{
    Dense, Game, Inline, Level, Line, MoveError, Outcome, Player, Rules, Seat, Seed, Sparse,
};
use tictactoe_tests::games::{cells, played, rules};
use tictactoe_tests::seeded;

use crate::any_game;

fn error<T: DeserializeOwned + Debug>(json: &str) -> String {
    from_str::<T>(json).unwrap_err().to_string()
}

#[test]
fn a_game_has_this_form() {
    let mut game = played::<Dense>(rules(2, 15, 5).exact(), cells("8 9"));
    game.set_seat(Player::O, Seat::Computer(Level::Hard)).unwrap();
    game.set_seed(Seed(7));
    let expected = json!({
        "rules": { "players": 2, "size": 15, "win_length": 5, "exact": true },
        "seats": ["person", { "computer": "hard" }],
        "seed": 7,
        "moves": [{ "row": 8, "column": 9 }],
    });
    assert_eq!(to_value(&game).unwrap(), expected);
    assert_eq!(to_value(Outcome::Win(Player::O)).unwrap(), json!({ "win": "O" }));
}

#[test]
fn a_tables_values_have_these_forms() {
    fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, form: Value) {
        assert_eq!(to_value(&value).unwrap(), form);
        assert_eq!(from_value::<T>(form).unwrap(), value);
    }
    check(Command::UndoTo(3), json!({ "undo_to": 3 }));
    check(Change::TakenBack { kept: 2 }, json!({ "taken_back": { "kept": 2 } }));
    check(Event::Seated(Player::O, Seat::Person), json!({ "seated": ["O", "person"] }));
    check(CommandError::Move(MoveError::Taken(Player::X)), json!({ "move": { "taken": "X" } }));
    check(Status::Asking(Question::Again), json!({ "asking": "again" }));
    let mut wins = [0; 26];
    wins[0] = 1;
    let won = Table::new(played::<Dense>(rules(2, 3, 1), cells("1 1")));
    check(won.score(), json!({ "wins": wins, "ties": 0 }));
}

#[test]
fn only_the_rules_and_the_moves_are_needed_in_any_order() {
    let json = r#"{"moves": [[2, 2]], "rules": {"size": 3, "win_length": 3, "players": 2}}"#;
    assert_eq!(from_str::<Game<Inline<3>>>(json).unwrap(), played(Rules::CLASSIC, cells("2 2")));
}

#[test]
fn what_could_not_be_played_is_refused_with_its_cause() {
    for (rest, cause) in [
        (r#""moves": [[1, 1], [1, 1]]"#, "move 2 cannot be played: the cell is taken by X"),
        (r#""moves": [[4, 1]]"#, "move 1 cannot be played: the cell is off the board"),
        (r#""moves": [[1025, 1]]"#, "move 1 cannot be played: the cell is off the board"),
        (
            r#""moves": [[1,1], [2,1], [1,2], [2,2], [1,3], [2,3]]"#,
            "move 6 cannot be played: the game is over",
        ),
        (r#""moves": [[1,1], [1,2], [1,3], [2,1], [2,2], [2,3], [3,2]]"#, "room for only 6 moves"),
        (r#""moves": [], "seats": ["person"]"#, "expected a seat for each player"),
        (
            r#""moves": [], "seats": [{"computer": "easy"}, {"computer": "easy"}]"#,
            "stay with a person",
        ),
        (r#""moves": [], "sead": 1"#, "unknown field `sead`"),
        (r#""moves": 3"#, "expected a list of cells"),
    ] {
        let said = error::<Game<Sparse<6>>>(&format!(r#"{{"rules": [2, 3, 3], {rest}}}"#));
        assert!(said.contains(cause), "{said}");
    }
    let too_large = error::<Game<Inline<3>>>(r#"{"rules": [2, 4, 3], "moves": []}"#);
    assert!(too_large.contains("room for only 2 players on 3 by 3"), "{too_large}");
}

#[test]
fn values_are_checked_too() {
    for (said, cause) in [
        (error::<Rules>("[27, 3, 3]"), "from 2 to 26 seats"),
        (error::<Rules>("[2, 1000, 3]"), "from 1 to 999 cells"),
        (error::<Rules>("[2, 3, 0]"), "at least 1 mark"),
        (error::<Rules>("[5, 3, 3]"), "winning is not possible"),
        (error::<Player>(r#""?""#), "a letter"),
        (error::<Line>(r#"[[1, 2], "down_left", 3]"#), "fits on no board"),
        (error::<Line>(r#"[[1, 2], "down", 0]"#), "fits on no board"),
    ] {
        assert!(said.contains(cause), "{said}");
    }
}

proptest! {
    #![proptest_config(seeded::config(100))]

    #[test]
    fn games_and_their_lines_round_trip_as_text_and_as_bytes(game in any_game()) {
        prop_assert_eq!(&from_value::<Game<Dense>>(to_value(&game)?)?, &game);
        let sparse: Game<Sparse<600>> = postcard::from_bytes(&postcard::to_allocvec(&game)?)?;
        prop_assert!(sparse.to_bytes().eq(game.to_bytes()));
        let result = (game.outcome(), game.winning_lines().collect::<Vec<_>>());
        prop_assert_eq!(from_value::<(Option<Outcome>, Vec<Line>)>(to_value(&result)?)?, result);
    }
}

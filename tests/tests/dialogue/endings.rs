//! `resign`, `tie`, the tip for a dead game, and other advice that must hold.

use proptest::prelude::*;
use tictactoe_core::dialogue::Options;
use tictactoe_core::{Dense, Game, Rules};
use tictactoe_tests::games::{exact_if, model_for};
use tictactoe_tests::seeded;

use crate::*;

const DEAD: &str = "Tip: nobody can win any more; type \"tie\" to end the game.\n";
const ALMOST_DEAD: &str = "1 1, 1 2, 1 3, 2 2, 2 1, 2 3, 3 2";

#[test]
fn resign_and_tie_end_the_game_without_a_board_and_undo_takes_back_just_that() {
    for (answer, lines) in
        [("resign", "O resigns.\nX is the winner!\n"), ("tie", "Tie agreed.\nTie Game!\n")]
    {
        let mut shell = classic("1 1");
        assert_eq!(shell.enter(answer), format!("{lines}{SWAP_TIP}{AGAIN}"));
        for refused in ["resign", "tie", "2 2", "hint", "why"] {
            assert_error(&shell.enter(refused), "the game is over", AGAIN);
        }
        assert_eq!(shell.enter("undo"), board(&shell) + &turn('O'));
        assert!(
            shell.enter("score").starts_with("Score: X 0, O 0, ties 0.") && move_count(&shell) == 1
        );
    }
    assert!(!classic("resign, r").enter("resign").contains("Tip: "));
}

#[test]
fn a_crowd_cannot_resign_and_the_computer_agrees_to_a_tie_only_in_a_dead_game() {
    assert_error(
        &TestShell::after("n, 3, 5, 3, 1 1").enter("resign"),
        "\"computer O\"",
        &turn('O'),
    );
    let mut shell = classic(&format!("{ALMOST_DEAD}, computer x"));
    assert_error(&shell.enter("tie"), "nobody can win", &turn('O'));
    let mut shell = classic(ALMOST_DEAD);
    assert!(shell.enter("3 1").ends_with(&format!("\n\n{DEAD}{}", turn('X'))));
    assert!(shell.script("computer o, tie").contains("Tie agreed."));
}

proptest! {
    #![proptest_config(seeded::config(200))]

    #[test]
    fn the_tip_follows_just_the_move_that_leaves_no_line_open(
        players in prop_oneof![2..=4_u8, 2..=26_u8], size in 3..=12_u16, win in 2..=7_u16, is_exact: bool, seed: u64,
    ) {
        let Ok(rules) = Rules::from_numbers(players, size, win) else { return Ok(()) };
        let (rules, mut random) = (exact_if(is_exact, rules), fastrand::Rng::with_seed(seed));
        let mut shell = TestShell::after("");
        shell.dialogue.open_with(Game::new(rules), &Options::default(), &mut shell.saves);
        shell.enter("view 1");
        let mut was_dead = false;
        for _ in 0..2 * size * size {
            let game = shell.dialogue.game().unwrap();
            let said = shell.enter(&match (game.random_move(random.u64(..)), random.u8(..20)) {
                (None, _) | (_, 0) => format!("undo to {}", game.move_count().saturating_sub(random.usize(1..6))),
                (_, 1) => "redo".into(),
                (Some(cell), _) => cell.to_string(),
            });
            let (table, mut model) = (shell.dialogue.table().unwrap(), model_for(rules));
            table.game().moves().for_each(|cell| _ = model.play(cell.row.into(), cell.column.into()));
            let is_dead = model.is_dead();
            prop_assert_eq!(table.is_dead(), is_dead);
            prop_assert_eq!(said.contains(DEAD), is_dead && !was_dead && table.outcome().is_none());
            was_dead = is_dead;
        }
    }
}

#[test]
fn a_code_brings_the_other_sides_resignation_with_or_without_new_moves() {
    let code = classic("1 1, 2 2, resign").dialogue.table().unwrap().to_code().to_string();
    for (moves, start) in [("1 1", "O plays 2 2.\n\n"), ("1 1, 2 2", "\n")] {
        let said = classic(moves).enter(&code);
        assert!(
            said.starts_with(start) && said.contains("\n\nX resigns.\nO is the winner!\n"),
            "{said}"
        );
    }
}

#[test]
fn the_advice_for_a_code_of_another_game_works_when_followed_to_the_letter() {
    let same_rules = code(&classic("3 3, 1 2"));
    let other_rules = code(&TestShell::after("n, 2, 4, 3, 4 4"));
    let (won, lost) = (X_WINS.to_owned(), format!("{X_WINS}, computer x"));
    for (state, pasted, advice, answers) in [
        ("1 1", &same_rules, "new, y (which discards this game) and B", "new, y, B"),
        ("1 1, save one", &same_rules, "new and B", "new, B"),
        (&won, &same_rules, "R", "R"),
        (&won, &other_rules, "y and B", "y, B"),
        (&lost, &same_rules, "y and B", "y, B"),
    ] {
        let mut shell = classic(state);
        assert!(
            shell.enter(pasted).contains(&format!("type {advice}, and paste it again.")),
            "{state}"
        );
        assert!(!(shell.script(answers) + &shell.enter(pasted)).contains("Error"), "{state}");
        let game = Game::<Dense>::from_bytes(pasted.as_bytes()).unwrap();
        assert!(shell.dialogue.game().unwrap().moves().eq(game.moves()), "{state}");
    }
}

#[test]
fn gomokus_notation_is_refused_with_the_row_and_column_that_it_would_mean() {
    let mut shell = TestShell::after("n, 2, 15, 5");
    for (answer, cause) in
        [("h8", "type 8 8."), ("A15", "type 1 1."), ("i1", "type 15 9."), ("p1", "as in 2 3")]
    {
        assert_error(&shell.enter(answer), cause, &turn('X'));
    }
}

#[test]
fn the_tip_about_view_comes_again_under_a_large_board_where_it_is_seen() {
    let tip = "round the last move.\n";
    let mut shell = TestShell::after("n, 2, 20");
    assert!(shell.enter("5").ends_with(&format!("{tip}{}", turn('X'))));
    assert!(!shell.enter("1 1").contains(tip));
    assert!(!TestShell::after("n, 2, 20, view").enter("5").contains(tip));
}

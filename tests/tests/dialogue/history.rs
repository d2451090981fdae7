//! Going back and forth through a game, during play and after it.

use proptest::prelude::*;
use tictactoe_core::dialogue::Options;
use tictactoe_core::table::Command;
use tictactoe_core::{Cell, Dense, Game, Player, Sparse};
use tictactoe_tests::games::{played, rules, scattered};
use tictactoe_tests::seeded;

use crate::*;

#[test]
fn every_command_works_after_the_end_but_those_that_need_a_turn() {
    for command in ["board", "view 2", "code", "moves", "show 2", "score", "human o", "save one"] {
        let said = classic(X_WINS).enter(command);
        assert!(said.ends_with(AGAIN) && said != AGAIN && !said.contains("Error"), "{said}");
    }
    for refused in ["hint", "3 3", "0 0"] {
        assert_error(&classic(X_WINS).enter(refused), "the game is over", AGAIN);
    }
    let mut shell = classic(X_WINS);
    assert_eq!(shell.script("save, b, new, n"), [SAVE, AGAIN, DISCARD, AGAIN].concat());
    assert_eq!(
        shell.script("save, one, new"),
        format!("{SAVE}Game saved to one.\n{AGAIN}{PLAYERS}")
    );

    let mut shell = classic(X_WINS);
    assert_eq!(shell.enter("undo"), board(&shell) + &turn('X'));
    assert_eq!(
        shell.enter("redo"),
        format!("{}X is the winner!\n{SWAP_TIP}{AGAIN}", board(&shell))
    );
}

#[test]
fn redo_goes_up_to_a_persons_next_turn_until_another_move_is_made() {
    let mut shell = TestShell::after("n, 3, 9, 5, computer o, computer a, 1 1, 9 9");
    let game = shell.dialogue.game().unwrap().clone();
    assert_error(&shell.enter("redo"), "nothing to redo", &turn('X'));
    shell.script("undo, undo");
    assert!(
        shell.table().decide(Command::Undo).is_err() && shell.table().undone().eq(game.moves())
    );

    shell.enter("redo");
    assert!(
        shell.table().decide(Command::Undo).is_ok()
            && shell.table().undone().eq(game.moves().skip(3))
    );
    shell.enter("redo");
    assert_eq!(shell.dialogue.game(), Some(&game));

    shell.script("undo to 0, 1 9");
    assert_error(&shell.enter("redo"), "nothing to redo", &turn('X'));
}

#[test]
fn the_computer_goes_on_where_redo_runs_out() {
    let mut shell = classic("1 1, undo, computer o");
    assert!(shell.enter("redo").contains("O plays 2 2."));
}

#[test]
fn what_can_be_redone_is_in_a_save_but_in_no_later_game() {
    let mut shell = classic("1 1, 2 2, undo, q, one");
    shell.restart(&Options::default());
    shell.script("y, one");
    shell.enter("redo");
    assert_eq!(move_count(&shell), 2);
    shell.script("undo, new, y, 2, 3, 3");
    assert_error(&shell.enter("redo"), "nothing to redo", &turn('X'));
}

#[test]
fn undo_to_stops_at_a_persons_turn() {
    for (target, kept) in [(0, 0), (1, 0), (2, 0), (3, 3), (5, 3)] {
        let mut shell = TestShell::after("n, 3, 9, 5, computer o, computer a, 1 1, 9 9");
        let tip = format!("Tip: undo went back to move {kept}, since a person plays next there.\n");
        let tip = if target == kept { "" } else { &tip };
        assert_eq!(shell.enter(&format!("Undo To {target}")), board(&shell) + tip + &turn('X'));
        assert_eq!(move_count(&shell), kept);
    }
    let mut shell = classic("1 1, 2 2, computer x");
    for (target, cause) in [("0", "that early"), ("3", "at move 3"), ("4294967299", "at move 3")] {
        assert_error(&shell.enter(&format!("undo to {target}")), cause, &turn('O'));
    }
}

#[test]
fn moves_lists_a_line_each_and_can_be_stopped() {
    assert_eq!(classic("").enter("moves"), format!("No moves yet.\n{}", turn('X')));
    let mut shell = TestShell::after("n, 3, 12, 3, 2 2, 12 1, 3 3, 4 4, 5 5, undo");
    let lines = "1. X 2 2\n2. O 12 1\n3. A 3 3\n4. X 4 4\n";
    assert_eq!(shell.enter("moves"), format!("{lines}{}", turn('O')));
    shell.output.stop_after = Some(2);
    assert_eq!(
        shell.enter("moves"),
        format!("{}The list was stopped.\n{}", &lines[..19], turn('O'))
    );
}

#[test]
fn show_draws_an_earlier_board_round_its_own_last_move() {
    let mut shell = classic(X_WINS);
    let earlier = board(&classic("1 1, 2 1"));
    assert_eq!(shell.enter("show 2"), format!("After move 2 of 5:\n{earlier}{AGAIN}"));
    assert_error(&shell.enter("show 6"), "only at move 5", AGAIN);

    let mut shell = TestShell::after("view 3, n, 2, 99, 5, 10 20, 70 80");
    for (moves, note) in [(0, "49-51 and columns 49-51"), (1, "9-11 and"), (2, "69-71 and")] {
        assert!(shell.enter(&format!("show {moves}")).contains(&format!("Rows {note}")));
    }
}

#[test]
fn show_highlights_what_was_highlighted_then() {
    let spans = |moves, command| {
        let mut shell = classic(moves);
        tictactoe_tests::shell::answer(
            &mut shell.dialogue,
            command,
            &mut shell.output,
            &mut shell.saves,
        );
        let spans = shell.output.spans.into_iter();
        spans
            .filter(|(_, text)| text.len() == 1 && "XO".contains(text.as_str()))
            .collect::<Vec<_>>()
    };
    assert_eq!(spans(X_WINS, "show 5"), spans(X_WINS, "board"));
    assert_eq!(spans(X_WINS, "show 4"), [(tictactoe_core::Style::LastMove, "O".to_owned())]);
}

#[test]
fn the_score_covers_a_series_and_follows_the_holders_through_a_swap() {
    let score = |shell: &mut TestShell| shell.enter("score").lines().next().unwrap().to_owned();
    let mut shell = classic("");
    assert_eq!(score(&mut shell), "Score: X 0, O 0, ties 0.");
    shell.script(&format!("{X_WINS}, r, {X_WINS}, r, 1 1, 1 2, 1 3, 2 2, 2 1, 2 3, 3 2, 3 1, 3 3"));
    assert_eq!(score(&mut shell), "Score: X 2, O 0, ties 1.");
    shell.enter("undo");
    assert_eq!(score(&mut shell), "Score: X 2, O 0, ties 0.");
    shell.script(&format!("redo, swap, {X_WINS}"));
    assert_eq!(score(&mut shell), "Score: X 1, O 2, ties 1.");
    assert_eq!((shell.table().score().wins(Player::O), shell.table().score().ties()), (2, 1));

    shell.script("y, 3, 3, 1, computer a hard, 1 1");
    assert!(
        shell.enter("SWAP").starts_with("Players: X, O (computer, hard), A. 1 in a row wins.\n")
    );
    assert_eq!(score(&mut shell), "Score: X 0, O 0, A 1, ties 0.");
}

proptest! {
    #![proptest_config(seeded::config(48))]

    #[test]
    fn show_draws_the_board_of_the_first_moves(size in 1..70_u16, fraction in 0..=8_usize, seed: u64) {
        let moves = usize::from(size * size / 2).min(200);
        let game = scattered(rules(2, size, size), size, moves, seed);
        let shown = moves * fraction / 8;
        let earlier: Game<Dense> = played(game.rules(), game.moves().take(shown).collect::<Vec<Cell>>());
        let mut shell = TestShell::<Sparse<200>>::start(&Options::default());
        shell.enter(&game.to_code().to_string());
        let expected = format!("After move {shown} of {moves}:\n\n{earlier}\n{}", turn(game.turn().symbol()));
        prop_assert_eq!(shell.enter(&format!("show {shown}")), expected);
    }
}

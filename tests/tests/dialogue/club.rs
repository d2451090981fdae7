//! Renju and swap2 at one keyboard.

use std::time::Duration;

use tictactoe_core::dialogue::Options;
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Player, Seat};

use crate::*;

const SIDE_OR_MARKS: &str = "Which side do you take? (X, O, or M to place two more marks)\n";
const SIDE: &str = "Which side do you take? (X or O)\n";
const THREE_MARKS: &str = "3 3, 8 8, 12 4";

fn swap2_with(players: &str, clock: &str) -> TestShell {
    let mut options = Options::default();
    (options.swap2, options.clock) = (true, clock.parse().ok());
    let mut shell = TestShell::start(&options);
    shell.script(&format!("n, {players}, 15, 5"));
    shell
}

/// Mia is the first player, and Tom the second.
fn swap2(answers: &str) -> TestShell {
    let mut shell = swap2_with("2", "");
    shell.script(&format!("name x Mia, name o Tom, {answers}"));
    shell
}

/// X's name, and the name of whoever's turn it is.
fn x_and_mover(shell: &TestShell) -> [&str; 2] {
    [Player::X, shell.table().turn()].map(|player| shell.table().name(player).unwrap())
}

#[test]
fn renju_is_an_answer_at_win_and_a_foul_is_named() {
    let mut shell = TestShell::after("n, 2, 15");
    assert!(shell.enter(" Renju ").starts_with("Players: X, O. 5 in a row wins. Renju rules.\n"));
    shell.script("8 6, 1 1, 8 7, 1 3, 6 8, 1 5, 7 8, 1 7");
    assert_one_line(&shell.enter("8 8"), "Invalid Position: ", "a double three", &turn('X'));
    assert!(shell.script("15 15, 8 8").contains("O plays 8 8."));

    for (answers, is_offered) in [("n, 2, 15", true), ("n, 3, 15", false), ("n, 2, 4", false)] {
        assert_eq!(TestShell::after(answers).enter("?").contains("renju"), is_offered);
    }
    assert_error(&TestShell::after("n, 3, 15").enter("renju"), "two players", WIN);
    assert!(TestShell::after("n, 2, 4").enter("renju").starts_with("Error: "));
}

#[test]
fn each_run_of_choices_gives_the_right_sides_and_then_o_moves() {
    for (choices, x, o) in [
        ("x", "Tom", "Mia"),
        ("O", "Mia", "Tom"),
        ("m, 1 1, 2 2, X", "Mia", "Tom"),
        ("M, 1 1, 2 2, o", "Tom", "Mia"),
    ] {
        let mut shell = swap2("3 3, 8 8");
        assert_eq!(x_and_mover(&shell), ["Mia", "Mia"]);
        assert!(shell.enter("12 4").ends_with(SIDE_OR_MARKS));
        assert_eq!(x_and_mover(&shell), ["Mia", "Tom"]);
        let said = shell.script(choices);
        assert_eq!(said.contains(SIDE), choices.len() > 1, "{said}");
        assert!(said.contains(&format!("Players: {x} (X), {o} (O). 5 in a row wins.\n")), "{said}");
        assert_eq!((x_and_mover(&shell), shell.table().turn()), ([x, o], Player::O));
    }
}

#[test]
fn nothing_but_an_open_choice_answers_the_question() {
    let mut shell = swap2(THREE_MARKS);
    for line in ["1 1", "redo", "z"] {
        let said = shell.enter(line);
        assert!(said.starts_with("Error: ") && said.ends_with(SIDE_OR_MARKS), "{said}");
    }
    shell.script("m, 1 1, 2 2");
    let said = shell.enter("m");
    assert!(said.starts_with("Error: ") && said.ends_with(SIDE), "{said}");
    assert_eq!(move_count(&shell), 5);
}

#[test]
fn a_save_a_code_a_kill_and_an_undo_come_back_right_at_every_step_of_the_opening() {
    for steps in ["3 3, 8 8, 12 4, x, 5 5", "3 3, 8 8, 12 4, m, 1 1, 2 2, o, 5 5"] {
        let (mut shell, mut earlier) = (swap2("board"), Vec::new());
        let state = |shell: &TestShell| {
            let names = x_and_mover(shell).map(str::to_owned);
            (names, move_count(shell), shell.table().choices())
        };
        for step in steps.split(", ") {
            earlier.push(state(&shell));
            shell.enter(step);
            let (table, journal) = (shell.table().clone(), shell.saves.journal.clone());
            shell.enter("save one");
            assert_eq!(Table::<Dense>::from_bytes(&shell.saves.files[0].1).as_ref(), Ok(&table));

            let mut pasted = TestShell::<Dense>::start(&Options::default());
            pasted.enter(&table.to_full_code().to_string());
            let mut killed = TestShell::<Dense>::start(&Options::default());
            killed.saves.journal = journal;
            killed.restart(&Options::default());
            killed.enter("continue");
            assert_eq!([state(&pasted), state(&killed)], [state(&shell), state(&shell)], "{step}");
        }
        while let Some(expected) = earlier.pop() {
            shell.enter("undo");
            assert_eq!(state(&shell), expected, "{steps}");
        }
    }
}

#[test]
fn the_score_follows_the_players_and_a_rematch_opens_again() {
    let mut shell = swap2(&format!("{THREE_MARKS}, o, resign, r, {THREE_MARKS}"));
    assert_eq!(shell.table().score().wins(Player::X), 1);
    shell.enter("x");
    assert_eq!((x_and_mover(&shell)[0], shell.table().score().wins(Player::O)), ("Tom", 1));
}

#[test]
fn the_computer_takes_the_better_side_and_can_place_the_opening() {
    for (marks, side) in [("8 8, 1 1, 8 9", Player::X), ("1 1, 8 8, 15 15", Player::O)] {
        let mut shell = swap2_with("1", "");
        let said = shell.script(marks);
        assert!(said.contains(&format!("The computer takes {side}.\n")), "{said}");
        assert_ne!(shell.table().game().seat(side), Some(Seat::Person));
        assert_ne!(shell.table().turn(), side);
        shell.enter("undo");
        assert_eq!((move_count(&shell), shell.table().turn()), (2, Player::X));
    }
    let mut shell = swap2_with("2", "");
    assert!(shell.enter("computer x").ends_with(SIDE_OR_MARKS));
    assert!(shell.script("m, 8 15, 15 8").contains("The computer takes "));
}

#[test]
fn the_clocks_wait_until_the_sides_are_taken() {
    let mut shell = swap2_with("2", "1+0");
    for step in ["3 3", "8 8", "12 4", "x"] {
        shell.dialogue.pass_time(Duration::from_secs(600), &mut shell.saves);
        shell.enter(step);
    }
    shell.enter("5 5");
    assert!(!shell.table().is_over());
    shell.dialogue.pass_time(Duration::from_secs(61), &mut shell.saves);
    assert_eq!(shell.table().out_of_time(), Some(Player::X));
}

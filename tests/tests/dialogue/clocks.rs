//! Timed games at one keyboard, on a simulated clock.

use std::time::Duration;

use tictactoe_core::dialogue::Options;
use tictactoe_core::table::{Table, TimeControl};
use tictactoe_core::{Dense, Outcome, Player};
use tictactoe_tests::shell::show_reply;

use crate::*;

/// A game on 5 by 5 with four in a row, and one minute and 3 seconds a move.
fn timed(players: &str) -> TestShell {
    let mut options = Options::default();
    options.clock = "1+3".parse().ok();
    let mut shell = TestShell::start(&options);
    for answer in ["n", players, "5"] {
        shell.enter(answer);
    }
    let shown = shell.enter("4");
    assert!(shown.contains(" 4 in a row wins. Clock: 1+3.\n"), "{shown}");
    shell
}

fn wait(shell: &mut TestShell, milliseconds: u64) -> String {
    let TestShell { dialogue, output, saves } = shell;
    dialogue.pass_time(Duration::from_millis(milliseconds), saves);
    show_reply(dialogue, output, saves);
    shell.take_output()
}

/// The line with the times that follows `line`.
#[track_caller]
fn times_after(shell: &mut TestShell, line: &str) -> String {
    let shown = shell.enter(line);
    let times = shown.lines().rev().nth(2).and_then(|line| line.strip_prefix("Time left: "));
    times.expect(&shown).into()
}

#[test]
fn a_time_control_is_read_as_people_type_it() {
    for (typed, shown) in [
        ("5+3", "5+3"),
        (" 5 + 3 ", "5+3"),
        ("5", "5+0"),
        ("0.5+0", "0.5+0"),
        ("0,5+0.25", "0.5+0.25"),
        (".01+0", "0.01+0"),
        ("1000+1000", "1000+1000"),
    ] {
        assert_eq!(typed.parse::<TimeControl>().unwrap().to_string(), shown);
    }
    for typed in ["", "+", "5+", "+5", "5++3", "5+3+1", "-1+0", "5+-1", "nan", "5:00", "five"] {
        assert!(
            typed.parse::<TimeControl>().unwrap_err().to_string().contains("as in 5+3"),
            "{typed}"
        );
    }
    for typed in ["0+5", "1001", "5+1001", "inf", "1e99"] {
        assert!(typed.parse::<TimeControl>().unwrap_err().to_string().contains("range"), "{typed}");
    }
}

#[test]
fn the_clocks_start_with_the_first_move_and_undo_and_redo_restore_the_times() {
    let mut shell = timed("2");
    assert_eq!(wait(&mut shell, 600_000), "");
    assert_eq!(times_after(&mut shell, "1 1"), "X 1:03, O 1:00.");
    wait(&mut shell, 20_500);
    assert_eq!(times_after(&mut shell, "board"), "X 1:03, O 0:40.");
    assert_eq!(times_after(&mut shell, "2 2"), "X 1:03, O 0:43.");
    wait(&mut shell, 10_000);
    assert_eq!(times_after(&mut shell, "undo"), "X 1:03, O 1:00.");
    assert_eq!(times_after(&mut shell, "redo"), "X 1:03, O 0:43.");
    shell.enter("resign");
    assert_eq!(times_after(&mut shell, "swap"), "X 1:00, O 1:00.");
}

#[test]
fn with_two_seats_the_other_wins_and_undo_takes_that_back() {
    let mut shell = timed("2");
    shell.enter("1 1");
    assert_eq!(wait(&mut shell, 59_999), "");
    assert!(wait(&mut shell, 1).starts_with("O is out of time.\nX is the winner!\n"));
    assert!(shell.enter("2 2").starts_with("Error: the game is over"));
    assert!(shell.enter("score").starts_with("Score: X 1, O 0"));
    assert_eq!(times_after(&mut shell, "undo"), "X 1:03, O 1:00.");
}

#[test]
fn the_computer_has_no_clock() {
    let mut shell = timed("1");
    assert_eq!(times_after(&mut shell, "1 1"), "X 1:03.");
    assert!(wait(&mut shell, 63_000).starts_with("X is out of time.\nO is the winner!\n"));
}

#[test]
fn with_more_seats_the_computer_takes_over_until_one_person_is_left() {
    let mut shell = timed("3");
    shell.enter("computer a");
    shell.enter("1 1");
    let shown = wait(&mut shell, 60_000);
    assert!(shown.starts_with("O is out of time.\nPlayers: X, O (computer, normal), A"), "{shown}");
    assert!(wait(&mut shell, 63_000).starts_with("X is out of time.\nTip: "));
    let free = shell.dialogue.game().unwrap().legal_moves().next().unwrap();
    assert_eq!(times_after(&mut shell, &free.to_string()), "X 0:00.");
    assert!(!shell.dialogue.is_clock_running());
}

#[test]
fn a_save_keeps_the_times_and_naming_it_costs_none() {
    let mut shell = timed("2");
    shell.enter("1 1");
    wait(&mut shell, 12_000);
    shell.enter("q");
    assert_eq!(wait(&mut shell, 600_000), "");
    shell.enter("friday");
    let mut options = Options::default();
    options.resume = Some("friday");
    shell.dialogue.open(&options, &mut shell.saves);
    assert_eq!(times_after(&mut shell, "board"), "X 1:03, O 0:48.");
}

#[test]
fn the_journal_has_a_running_clock_to_within_five_seconds_and_a_loss_on_time() {
    for (waited, expected) in [(17, "Time left: X 1:03, O 0:45."), (60, "O ran out of time")] {
        let mut shell = timed("2");
        shell.enter("1 1");
        for _ in 0..waited {
            wait(&mut shell, 1_000);
        }
        shell.dialogue.open(&Options::default(), &mut shell.saves);
        let shown = shell.enter("continue");
        assert!(shown.contains(expected), "{shown}");
    }
}

#[test]
fn a_code_has_the_result_and_no_clocks_and_can_add_moves_to_a_timed_game() {
    let (mut ahead, mut behind) = (timed("2"), timed("2"));
    ahead.enter("1 1");
    ahead.enter("2 2");
    let code = |shell: &TestShell| shell.dialogue.table().unwrap().to_code().to_string();
    code(&ahead).lines().for_each(|line| drop(behind.enter(line)));
    assert_eq!(times_after(&mut behind, "board"), "X 1:03, O 1:03.");
    wait(&mut ahead, 63_000);
    let copy = Table::<Dense>::from_bytes(code(&ahead).as_bytes()).unwrap();
    assert_eq!((copy.time_control(), copy.outcome()), (None, Some(Outcome::Win(Player::O))));
}

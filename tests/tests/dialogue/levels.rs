//! The ten levels, as they are typed, told of and kept.

use tictactoe_core::dialogue::Options;
use tictactoe_core::{Level, Player, Seat};

use crate::coaching::with_search;
use crate::*;

#[test]
fn every_level_is_told_by_its_name_and_outlasts_a_save_a_code_and_a_crash() {
    for level in Level::ALL {
        let mut shell = TestShell::after("n, 2, 9, 4");
        let said = shell.enter(&format!("computer o {}", level.number()));
        assert!(said.contains(&format!("O (computer, {level})")), "{said}");
        let code = code(&shell);
        for way_back in ["continue\nsave one", "y\none", &code] {
            shell.restart(&Options::default());
            shell.enter(way_back);
            assert_eq!(shell.dialogue.game().unwrap().seat(Player::O), Some(Seat::Computer(level)));
        }
    }
    assert!(classic("").enter("computer o level 4").contains("O (computer, level 4)"));
    assert_error(&classic("").enter("computer o 11"), "1 to 10", &turn('X'));
}

#[test]
fn level_sets_every_seat_that_the_computer_has() {
    let mut shell = TestShell::after("n, 3, 9, 4, computer o hard, computer a");
    let rules = |level| {
        format!("Players: X, O (computer, {level}), A (computer, {level}). 4 in a row wins.\n")
    };
    assert_eq!(shell.enter("level 3"), rules("level 3") + &turn('X'));
    assert_eq!(shell.enter("LEVEL easy"), rules("easy") + &turn('X'));
    shell.restart(&Options::default());
    assert!(shell.enter("continue").contains(&rules("easy")));
    for line in ["level", "level 11", "level O"] {
        assert_error(&shell.enter(line), "1 to 10", &turn('X'));
    }
    assert_error(&classic("").enter("level 3"), "computer O", &turn('X'));
}

#[test]
fn after_two_wins_or_losses_running_a_tip_names_the_next_level() {
    fn tips_after(shell: &mut TestShell, games: &[&str]) -> Vec<Option<String>> {
        let tip_after = |ending: &&str| {
            let said = shell.script(ending);
            shell.enter("r");
            said.lines().find_map(|line| Some(line.strip_prefix("Tip: for an even game, ")?.into()))
        };
        games.iter().map(tip_after).collect()
    }
    let tip = |level: &str| Some(format!("try \"{level}\"."));
    let (loss, win) = ("1 1, resign", "human o, 1 1, 2 1, 1 2, 2 2, computer o 4, 1 3");

    let mut shell = classic("computer o 4");
    assert_eq!(tips_after(&mut shell, &[loss, loss]), [None, tip("level 3")]);
    assert_eq!(tips_after(&mut shell, &[win, loss, win, win]), [None, None, None, tip("level 5")]);
    assert_eq!(tips_after(&mut classic("computer o easy"), &[loss, loss]), [None, None]);
    assert_eq!(tips_after(&mut classic(""), &[X_WINS, X_WINS]), [None, None]);
}

#[test]
fn once_in_a_game_a_tip_says_that_a_level_cannot_search() {
    let tips = |said: String| said.matches("Tip: hard cannot search").count();
    let mut long_lines = TestShell::after("view, n, 2, 99, 50");
    assert_eq!(tips(long_lines.enter("computer o")), 0);
    assert_eq!(tips(long_lines.enter("computer o hard")), 1);
    assert_eq!(tips(long_lines.script("1 1, 99 99, save one")), 0);
    assert_eq!(tips(long_lines.script("new, b, y, one")), 1);

    let mut shell = TestShell::after("n, 2, 6, 4");
    assert_eq!(tips(shell.enter("computer o hard")), 0);
    assert_eq!(tips(with_search(&mut shell, "1 1", usize::MAX).0), 0);
    assert_eq!(tips(shell.script("6 6, 1 6")), 1);
    let tip = "Tip: level 6 cannot search here, so it plays as normal.";
    assert!(TestShell::after("n, 2, 6, 4").script("computer o 6, 1 1").contains(tip));
    assert!(!TestShell::after("n, 2, 6, 4").script("computer o 4, 1 1").contains("cannot search"));
    assert_eq!(tips(classic("").script("computer o hard, 1 1")), 0);
}

//! Names, and a series that lasts.

use std::ops::ControlFlow;

use tictactoe_core::dialogue::{Options, Saves, WriteError};
use tictactoe_core::{Dense, Game};
use tictactoe_tests::shell::{MemorySaves, answer};

use crate::*;

fn mias_turn(symbol: char) -> String {
    turn(symbol).replace(&format!("Player {symbol}'s turn"), &format!("Mia's turn ({symbol})"))
}

#[test]
fn a_name_changes_these_lines_and_follows_its_holder() {
    let mut shell = classic("computer o");
    let rules = "Players: Mia (X), O (computer, normal). 3 in a row wins.\n";
    assert_eq!(shell.enter("NAME x  Mia "), format!("{rules}{}", mias_turn('X')));
    assert!(shell.enter("2 2").starts_with("X plays 2 2.\n"));
    assert!(shell.enter("resign").starts_with("Mia (X) resigns.\nO is the winner!\n"));
    assert!(shell.script("human o, swap").contains("\nPlayers: X, Mia (O). 3 in"));
    assert!(shell.enter("resign").starts_with("X resigns.\nMia (O) is the winner!\n"));
    assert_eq!(shell.enter("score"), format!("Score: X 1, Mia (O) 1, ties 0.\n{AGAIN}"));
    assert_eq!(shell.enter("name o"), format!("Players: X, O. 3 in a row wins.\n{AGAIN}"));
    assert!(shell.script("name x Mia, y, 2, 3, 3").ends_with(&turn('X')));
}

#[test]
fn a_name_is_kept_as_typed_or_refused_with_its_cause() {
    for name in [
        "Zoë van  Dyke",
        "Константинова",
        "สมศักดิ์ศรี",
        &"龍".repeat(21),
        &"a".repeat(64),
        "{file} 2 3",
        "q",
    ] {
        assert!(
            classic("")
                .enter(&format!("name x {name}"))
                .contains(&format!("\n{name}'s turn (X)\n"))
        );
    }
    for (line, cause) in [
        (&*format!("name o {}", "a".repeat(65)), "too long"),
        ("name o Tip: hi", "no colon"),
        ("name o a\u{1B}[2J", "control character"),
        ("name o a\u{202E}b", "control character"),
        ("name o a\u{200F}b", "control character"),
        ("name o mia", "X has that name"),
        ("name a Al", "3 or more players"),
        ("name Tom", "name X Mia"),
        ("name", "name X Mia"),
    ] {
        assert_error(&classic("name x Mia").enter(line), cause, &mias_turn('X'));
    }
}

#[test]
fn a_save_and_a_journal_hold_the_whole_table_and_a_code_its_names_and_ending() {
    let mut shell = classic("name o Mia, tie, swap, 1 1, 2 2, undo, resign, save one");
    let (table, code) = (shell.dialogue.table().cloned(), shell.enter("code").replace(AGAIN, ""));
    for answers in ["c", "y, one"] {
        shell.restart(&Options::default());
        assert!(shell.script(answers).contains("Mia (X) is the winner!\nTip: this game ended by"));
        assert_eq!(shell.dialogue.table(), table.as_ref());
    }
    let mut other = TestShell::after("");
    other.enter(&code);
    assert_eq!(other.enter("score"), format!("Score: Mia (X) 1, O 0, ties 0.\n{AGAIN}"));
    assert_eq!(other.table().undone().len(), 0);
}

#[test]
fn a_name_an_ending_and_a_tie_are_unsaved_changes() {
    for line in ["name x Mia", "resign", "tie"] {
        assert_eq!(classic(line).enter("new"), DISCARD);
    }
}

#[test]
fn the_list_is_numbered_has_the_names_and_is_picked_from_until_it_changes() {
    let mut shell = classic("name x Mia, name o Tom, save one, 1 1, save two, new, b, y");
    assert_error(&shell.enter("2"), "no such save", LOAD);
    assert!(shell.enter("?").contains("\n  2. one (3 by 3, 2 players, 0 moves, Mia, Tom)\n"));
    assert_error(&shell.enter("3"), "no such save", LOAD);
    shell.enter("2");
    assert_eq!((shell.dialogue.save_name(), move_count(&shell)), (Some("one"), 0));
    assert!(shell.enter("delete 1").starts_with("Delete two?"));
    shell.script("y, new, b, y");
    assert_error(&shell.enter("1"), "no such save", LOAD);
}

/// Saves that take a classic game, and give this error for anything longer.
struct SmallSlots(MemorySaves, WriteError<&'static str>);

impl Saves for SmallSlots {
    type Error = &'static str;

    fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
        self.0.exists(name)
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        self.0.list(found)
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error> {
        self.0.read(name, take)
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>> {
        let blob = Vec::from_iter(blob);
        if blob.len() > 22 { Err(self.1) } else { self.0.write(name, &mut blob.into_iter()) }
    }
}

#[test]
fn a_slot_with_room_for_the_game_alone_gets_that_and_a_tip_says_so() {
    let (mut shell, mut saves) = (
        classic("name x Mia, 1 1, computer x easy"),
        SmallSlots(MemorySaves::default(), WriteError::TooLarge("too large")),
    );
    answer(&mut shell.dialogue, "save one", &mut shell.output, &mut saves);
    assert!(shell.take_output().starts_with("Game saved to one.\nTip: there was room only for"));
    assert_eq!(Game::<Dense>::from_bytes(&saves.0.files[0].1).ok().as_ref(), shell.dialogue.game());
}

#[test]
fn any_other_failure_is_an_error_and_leaves_the_older_save_whole() {
    let mut shell = classic("name x Mia, save one, 1 1");
    let mut saves = SmallSlots(shell.saves.clone(), WriteError::Failed("fsync failed"));
    answer(&mut shell.dialogue, "save one", &mut shell.output, &mut saves);
    assert_error(&shell.take_output(), "fsync failed", &turn('O'));
    assert_eq!(saves.0.files, shell.saves.files);
}

#[test]
fn a_save_with_more_moves_to_redo_than_a_device_holds_is_not_overwritten_unasked() {
    let mut small = TestShell::<tictactoe_core::Sparse<2>>::start(&Options::default());
    small.saves.files = classic("1 1, 2 2, 3 3, undo to 1, save one").saves.files;
    small.script("y, one");
    assert_eq!(small.enter("save one"), OVERWRITE);
}

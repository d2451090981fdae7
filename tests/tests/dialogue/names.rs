//! Names, and a series that lasts.

use std::ops::ControlFlow;

use tictactoe_core::dialogue::{Input, Options, Saves, WriteError};
use tictactoe_core::{Dense, Game};
use tictactoe_tests::talk::Shelf;

use crate::*;

fn mias_turn(symbol: char) -> String {
    turn(symbol).replace(&format!("Player {symbol}'s turn"), &format!("Mia's turn ({symbol})"))
}

#[test]
fn a_name_changes_these_lines_and_follows_its_holder() {
    let mut talk = classic("computer o");
    let rules = "Players: Mia (X), O (computer, normal). 3 in a row wins.\n";
    assert_eq!(talk.say("NAME x  Mia "), format!("{rules}{}", mias_turn('X')));
    assert!(talk.say("2 2").starts_with("X plays 2 2.\n"));
    assert!(talk.say("resign").starts_with("Mia (X) resigns.\nO is the winner!\n"));
    assert!(talk.script("human o, swap").contains("\nPlayers: X, Mia (O). 3 in"));
    assert!(talk.say("resign").starts_with("X resigns.\nMia (O) is the winner!\n"));
    assert_eq!(talk.say("score"), format!("Score: X 1, Mia (O) 1, ties 0.\n{AGAIN}"));
    assert_eq!(talk.say("name o"), format!("Players: X, O. 3 in a row wins.\n{AGAIN}"));
    assert!(talk.script("name x Mia, y, 2, 3, 3").ends_with(&turn('X')));
}

#[test]
fn a_name_is_kept_as_typed_or_refused_with_its_cause() {
    for name in ["Zoë van  Dyke", "龍龍龍龍龍龍龍龍", "{file} 2 3", "q"] {
        assert!(
            classic("").say(&format!("name x {name}")).contains(&format!("\n{name}'s turn (X)\n"))
        );
    }
    for (answer, cause) in [
        ("name o abcdefghijklmnopqrstuvwxy", "too long"),
        ("name o Tip: hi", "no colon"),
        ("name o a\u{1B}[2J", "control character"),
        ("name o a\u{202E}b", "control character"),
        ("name o a\u{200F}b", "control character"),
        ("name o mia", "X has that name"),
        ("name a Al", "3 or more players"),
        ("name Tom", "name X Mia"),
        ("name", "name X Mia"),
    ] {
        assert_error(&classic("name x Mia").say(answer), cause, &mias_turn('X'));
    }
}

#[test]
fn a_save_and_a_journal_hold_the_whole_table_and_a_code_its_names_and_ending() {
    let mut talk = classic("name o Mia, tie, swap, 1 1, 2 2, undo, resign, save one");
    let (table, code) = (talk.dialogue.table().cloned(), talk.say("code").replace(AGAIN, ""));
    for answers in ["c", "y, one"] {
        talk.restart(&Options::default());
        assert!(talk.script(answers).contains("Mia (X) is the winner!\nTip: this game ended by"));
        assert_eq!(talk.dialogue.table(), table.as_ref());
    }
    let mut other = Talk::after("");
    other.say(&code);
    assert_eq!(other.say("score"), format!("Score: Mia (X) 1, O 0, ties 0.\n{AGAIN}"));
    assert_eq!(other.dialogue.undone().len(), 0);
}

#[test]
fn a_name_an_ending_and_a_tie_are_unsaved_changes() {
    for answer in ["name x Mia", "resign", "tie"] {
        assert_eq!(classic(answer).say("new"), DISCARD);
    }
}

#[test]
fn the_list_is_numbered_has_the_names_and_is_picked_from_until_it_changes() {
    let mut talk = classic("name x Mia, name o Tom, save one, 1 1, save two, new, b, y");
    assert_error(&talk.say("2"), "no such save", LOAD);
    assert!(talk.say("?").contains("\n  2. one (3 by 3, 2 players, 0 moves, Mia, Tom)\n"));
    assert_error(&talk.say("3"), "no such save", LOAD);
    talk.say("2");
    assert_eq!((talk.dialogue.save_name(), move_count(&talk)), (Some("one"), 0));
    assert!(talk.say("delete 1").starts_with("Delete two?"));
    talk.script("y, new, b, y");
    assert_error(&talk.say("1"), "no such save", LOAD);
}

/// Slots with room for a classic game and no more.
struct Tight(Shelf);

impl Saves for Tight {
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
        if blob.len() > 20 {
            Err("too large".into())
        } else {
            self.0.write(name, &mut blob.into_iter())
        }
    }
}

#[test]
fn a_slot_with_room_for_the_game_alone_gets_that_and_a_tip_says_so() {
    let (mut talk, mut saves) =
        (classic("name x Mia, 1 1, computer x easy"), Tight(Shelf::default()));
    talk.dialogue.answer(Input::Line(b"save one"), &mut talk.output, &mut saves);
    assert!(talk.heard().starts_with("Game saved to one.\nTip: there was room only for"));
    assert_eq!(Game::<Dense>::from_bytes(&saves.0.0[0].1).ok().as_ref(), talk.dialogue.game());
}

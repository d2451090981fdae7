//! What a shell is told of changes, and how an interrupted game comes back.

use tictactoe_core::dialogue::{Change, Ending, Input, Options, Status};
use tictactoe_core::opponent::Search;
use tictactoe_core::{Cell, Level, Player, Seat, Sparse};

use crate::*;

/// What is said when the program starts again after a crash.
fn after_a_crash(talk: &mut Talk) -> String {
    talk.restart(&Options::default());
    talk.heard()
}

#[test]
fn an_interrupted_game_is_described_and_continued_with_unsaved_changes() {
    for word in ["continue", "C"] {
        let mut talk = Talk::after("n, 3, 9, 4, 1 1, 2 2, 3 3, 4 4, undo to 1, redo, computer x");
        let game = talk.dialogue.game().unwrap().clone();
        let tip = "Tip: type \"continue\" for an interrupted game: 9 by 9, 3 players, 2 moves.\n";
        assert_eq!(after_a_crash(&mut talk), format!("{tip}{RESUME}"));
        assert_eq!(talk.dialogue.game(), None);
        assert!(talk.say(word).starts_with("Players: X (computer, normal), O, A. 4 in a row"));
        assert_eq!(talk.dialogue.unsaved_game(), Some(&game));
    }
}

#[test]
fn a_game_that_was_left_on_purpose_is_not_offered() {
    let finished = ["n", "q", "y"].map(|answer| format!("{X_WINS}, {answer}"));
    let left = ["1 1, q, one", "1 1, q, q, y", "1 1, new, y", "new"];
    for answers in finished.iter().map(String::as_str).chain(left) {
        let mut talk = classic(answers);
        assert_eq!(after_a_crash(&mut talk), RESUME, "{answers}");
        assert_error(&talk.say("continue"), "no interrupted game", RESUME);
    }
    for answers in ["1 1, save one", "1 1, q", X_WINS] {
        assert!(after_a_crash(&mut classic(answers)).starts_with("Tip: "), "{answers}");
    }
}

#[test]
fn an_interrupted_game_stays_until_another_is_opened() {
    let mut talk = classic("1 1");
    talk.give(Input::End);
    for answers in ["q", "n, 2, b, q", "y, missing, q"] {
        assert!(after_a_crash(&mut talk).contains("1 move."));
        talk.script(answers);
    }
    let mut options = Options::default();
    (options.continues, options.computer) = (true, &[Player::O]);
    talk.restart(&options);
    assert_eq!(move_count(&talk), 2);

    talk.script("new, y");
    talk.restart(&options);
    assert_eq!(talk.dialogue.status(), Status::Ended(Ending::ResumeFailed));
}

#[test]
fn a_change_that_does_not_apply_gives_the_game_before_it_and_says_so() {
    for change in [
        Change::Played(Cell::new(1, 1)),
        Change::TakenBack { kept: 2 },
        Change::Opened,
        Change::Seated(Player::from_index(2).unwrap(), Seat::Person),
    ] {
        let mut talk = classic("1 1");
        talk.shelf
            .1
            .changes
            .extend([change, Change::Played(Cell::new(3, 3))].map(Change::to_bytes));
        assert!(after_a_crash(&mut talk).contains("2 players, 1 move."));
        assert!(talk.say("continue").contains("Tip: the journal was damaged"));
        assert_eq!(move_count(&talk), 1);
    }
}

#[test]
fn a_journal_that_makes_no_game_is_not_offered_and_continue_says_why() {
    let mut talk = classic("1 1");
    talk.shelf.1.changes.push([0xFF; 3]);
    assert_eq!(after_a_crash(&mut talk), RESUME);
    assert_error(&talk.say("continue"), "the journal is torn", RESUME);

    let mut small = Talk::<Sparse<1>>::start(&Options::default());
    small.shelf = classic("1 1, 2 2").shelf;
    small.heard();
    assert_error(&small.say("c"), "room for only 1", RESUME);
}

#[test]
fn a_failing_journal_is_reported_once_and_starts_afresh_with_the_next_change() {
    let mut talk = classic("1 1");
    talk.shelf.1.is_broken = true;
    let said = talk.say("2 2");
    assert!(said.ends_with(&format!(": the journal broke.\n{}", turn('X'))), "{said}");
    assert!(!talk.script("3 3, new, y, 2, 3, 3, 3 1").contains("Tip: "));

    // It has missed this game's start, so it gets the whole of it.
    talk.shelf.1.is_broken = false;
    talk.say("3 2");
    assert_eq!(talk.shelf.1.replay().as_ref(), talk.dialogue.game());
    talk.script("new, y, 2, 4, 3, 4 4");
    assert_eq!(talk.shelf.1.replay().as_ref(), talk.dialogue.game());
}

#[test]
fn compute_tells_of_the_computers_move_at_once_and_think_with_the_next_answer() {
    let mut talk = classic("computer o");
    talk.dialogue.submit(Input::Line(b"1 1"), &mut talk.shelf);
    talk.dialogue.compute(&mut Search::none(), &mut talk.shelf);
    assert_eq!((talk.shelf.1.changes.len(), move_count(&talk)), (3, 2));

    talk.dialogue.submit(Input::Line(b"3 3"), &mut talk.shelf);
    talk.dialogue.think(&mut talk.output, &mut Search::none());
    talk.say("human o");
    assert_eq!(talk.shelf.1.replay().as_ref(), talk.dialogue.game());
}

#[test]
fn changes_are_stored_as_these_bytes() {
    let last = Player::from_index(25).unwrap();
    for (change, bytes) in [
        (Change::Opened, [0, 0, 0x10]),
        (Change::Continued, [0, 0, 0x20]),
        (Change::Played(Cell::new(999, 998)), [0xE6, 0x9F, 0x3F]),
        (Change::TakenBack { kept: 998_000 }, [0x70, 0x3A, 0x4F]),
        (Change::Seated(Player::X, Seat::Person), [0, 0, 0x50]),
        (Change::Seated(Player::O, Seat::Computer(Level::Easy)), [5, 0, 0x50]),
        (Change::Seated(last, Seat::Computer(Level::Hard)), [103, 0, 0x50]),
        (Change::Closed, [0, 0, 0x60]),
    ] {
        assert_eq!(change.to_bytes(), bytes);
        assert_eq!(Change::from_bytes([bytes[0], bytes[1], bytes[2] | 0x80]), Some(change));
    }
    for bytes in [[0; 3], [0xFF; 3], [1, 0, 0x10], [104, 0, 0x50]] {
        assert_eq!(Change::from_bytes(bytes), None);
    }
}

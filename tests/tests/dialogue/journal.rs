//! What a journal is told, and how an interrupted game comes back.

use tictactoe_core::dialogue::{Ending, Input, Options, Question, Status};
use tictactoe_core::opponent::Search;
use tictactoe_core::table::Record;
use tictactoe_core::{Cell, Level, Player, Seat, Sparse};

use crate::*;

/// What is said when the program starts again after a crash.
fn after_a_crash(shell: &mut TestShell) -> String {
    shell.restart(&Options::default());
    shell.take_output()
}

#[test]
fn an_interrupted_game_is_described_and_continued_with_unsaved_changes() {
    for word in ["continue", "C"] {
        let mut shell =
            TestShell::after("n, 3, 9, 4, 1 1, 2 2, 3 3, 4 4, undo to 1, redo, computer x");
        let game = shell.dialogue.game().unwrap().clone();
        let tip = "Tip: type \"continue\" for an interrupted game: 9 by 9, 3 players, 2 moves.\n";
        assert_eq!(after_a_crash(&mut shell), format!("{tip}{RESUME}"));
        assert_eq!(shell.dialogue.game(), None);
        assert!(shell.enter(word).starts_with("Players: X (computer, normal), O, A. 4 in a row"));
        assert_eq!(shell.dialogue.unsaved_game(), Some(&game));
    }
}

#[test]
fn a_game_that_was_left_on_purpose_is_not_offered() {
    let finished = ["n", "q", "y"].map(|answer| format!("{X_WINS}, {answer}"));
    let left = ["1 1, q, one", "1 1, q, q, y", "1 1, new, y", "new"];
    for answers in finished.iter().map(String::as_str).chain(left) {
        let mut shell = classic(answers);
        assert_eq!(after_a_crash(&mut shell), RESUME, "{answers}");
        assert_error(&shell.enter("continue"), "no interrupted game", RESUME);
    }
    for answers in ["1 1, save one", "1 1, q", X_WINS] {
        assert!(after_a_crash(&mut classic(answers)).starts_with("Tip: "), "{answers}");
    }
}

#[test]
fn an_interrupted_game_stays_until_another_is_opened() {
    let mut shell = classic("1 1");
    shell.submit(Input::End);
    for answers in ["q", "n, 2, b, q", "y, missing, q"] {
        assert!(after_a_crash(&mut shell).contains("1 move."));
        shell.script(answers);
    }
    let mut options = Options::default();
    (options.continues, options.computer) = (true, &[Player::O]);
    shell.restart(&options);
    assert_eq!(move_count(&shell), 2);

    shell.script("new, y");
    shell.restart(&options);
    assert_eq!(shell.dialogue.status(), Status::Ended(Ending::ResumeFailed));
}

#[test]
fn a_record_that_does_not_apply_gives_the_game_before_it_and_says_so() {
    for record in [
        Record::Played(Cell::new(1, 1)),
        Record::TakenBack { kept: 2 },
        Record::Seated(Player::from_index(2).unwrap(), Seat::Person),
    ] {
        let mut shell = classic("1 1");
        shell
            .saves
            .journal
            .records
            .extend([record, Record::Played(Cell::new(3, 3))].map(Record::to_bytes));
        assert!(after_a_crash(&mut shell).contains("2 players, 1 move."));
        assert!(shell.enter("continue").contains("Tip: the journal was damaged"));
        assert_eq!(move_count(&shell), 1);
    }
}

#[test]
fn a_journal_that_makes_no_game_is_not_offered_and_continue_says_why() {
    let mut shell = classic("1 1");
    shell.saves.journal.records.push([0xFF; 3]);
    assert_eq!(after_a_crash(&mut shell), RESUME);
    assert_error(&shell.enter("continue"), "the journal is torn", RESUME);

    let mut small = TestShell::<Sparse<1>>::start(&Options::default());
    small.saves = classic("1 1, 2 2").saves;
    small.take_output();
    assert_error(&small.enter("c"), "room for only 1", RESUME);
}

#[test]
fn a_failing_journal_is_reported_once_and_starts_afresh_with_the_next_change() {
    let mut shell = classic("1 1");
    shell.saves.journal.is_broken = true;
    let said = shell.enter("2 2");
    assert!(said.ends_with(&format!(": the journal broke.\n{}", turn('X'))), "{said}");
    assert!(!shell.script("3 3, new, y, 2, 3, 3, 3 1").contains("Tip: "));

    // It has missed this game's start, so it gets the whole of it.
    shell.saves.journal.is_broken = false;
    shell.enter("3 2");
    assert_eq!(shell.saves.journal.replay().as_ref(), shell.dialogue.game());
    shell.script("new, y, 2, 4, 3, 4 4");
    assert_eq!(shell.saves.journal.replay().as_ref(), shell.dialogue.game());
}

#[test]
fn the_computers_move_is_journalled_at_once() {
    let mut shell = classic("computer o");
    shell.dialogue.submit(Input::Line(b"1 1"), &mut shell.saves);
    shell.dialogue.compute(&mut Search::none(), &mut shell.saves);
    assert_eq!((shell.saves.journal.records.len(), move_count(&shell)), (3, 2));
}

#[test]
fn records_are_stored_as_these_bytes() {
    let last = Player::from_index(25).unwrap();
    for (record, bytes) in [
        (Record::Played(Cell::new(999, 998)), [0xE6, 0x9F, 0x3F]),
        (Record::TakenBack { kept: 998_000 }, [0x70, 0x3A, 0x4F]),
        (Record::Seated(Player::X, Seat::Person), [0, 0, 0x50]),
        (Record::Seated(Player::O, Seat::Computer(Level::Easy)), [5, 0, 0x50]),
        (Record::Seated(last, Seat::Computer(Level::Hard)), [103, 0, 0x50]),
    ] {
        assert_eq!(record.to_bytes(), bytes);
        assert_eq!(Record::from_bytes([bytes[0], bytes[1], bytes[2] | 0x80]), Some(record));
    }
    for bytes in [[0; 3], [0xFF; 3], [1, 0, 0x10], [104, 0, 0x50]] {
        assert_eq!(Record::from_bytes(bytes), None);
    }
}

const REPLACE: &str = "The interrupted game will be lost. Go on? (y/n)\n";

/// A device that was reset after these answers, with a saved game called `one`.
fn device_after(answers: &str) -> TestShell {
    let mut shell = classic(&format!("3 3, save one, new, 2, 3, 3, {answers}"));
    shell.saves.journal.holds_one_game = true;
    after_a_crash(&mut shell);
    shell
}

#[test]
fn a_device_asks_before_another_game_replaces_the_interrupted_one() {
    let code = code(&classic("3 3"));
    for (lines, moves) in [("n\n2\n3\n3", 0), ("y\none", 1), (&code, 1)] {
        let mut shell = device_after("1 1, 2 2, 1 2");
        assert!(shell.enter(lines).ends_with(REPLACE), "{lines}");
        assert_error(&shell.enter("1 1"), "y or n", REPLACE);
        for no in ["n", "q"] {
            assert_eq!(shell.enter(no), RESUME);
            assert_eq!(shell.saves.journal.replay().unwrap().move_count(), 3);
            assert!(shell.enter(lines).ends_with(REPLACE));
        }
        assert!(shell.enter("y").starts_with("Players: X, O. 3 in a row wins."));
        assert_eq!(shell.saves.journal.replay().unwrap().move_count(), moves);
        assert!(!shell.script("new, 2, 3, 3").contains(REPLACE));
    }
}

#[test]
fn a_game_that_options_set_up_asks_too_and_a_loaded_one_keeps_its_own_save() {
    let (mut shell, mut options) = (device_after("1 1"), Options::default());
    options.resume = Some("one");
    shell.restart(&options);
    assert_eq!(shell.dialogue.status(), Status::Asking(Question::Replace));
    assert!(!shell.script("y, 1 1, save one").contains(OVERWRITE));

    shell.dialogue.open_with(Default::default(), &Options::default(), &mut shell.saves);
    assert_eq!(shell.dialogue.status(), Status::Asking(Question::Replace));
}

#[test]
fn a_device_does_not_ask_if_the_game_is_continued_or_has_no_move() {
    assert!(!device_after("1 1").script("c, new, y, 2, 3, 3").contains(REPLACE));
    assert!(!device_after("name x Mia").script("n, 2, 3, 3").contains(REPLACE));
}

//! Replies that are pulled into a shell's own buffer.

use proptest::collection::vec;
use proptest::prelude::*;
use tictactoe_core::dialogue::{Input, LineEnd, Options, Status};
use tictactoe_core::opponent::Search;
use tictactoe_tests::invariants::PHRASES;
use tictactoe_tests::seeded;

use crate::*;

/// The next `bytes` of the reply, or the rest.
fn pull(shell: &mut TestShell, bytes: usize, line_end: LineEnd) -> Vec<u8> {
    let mut buffer = vec![0; bytes];
    let count = shell.dialogue.pull(&mut buffer, line_end, &mut shell.saves);
    assert!(count == bytes || !shell.dialogue.has_reply());
    buffer[..count].to_vec()
}

/// The reply to `answer`, with a Ctrl-C after the first `bytes`, and whether that stopped anything.
fn interrupted(shell: &mut TestShell, answer: &str, bytes: usize) -> (String, bool) {
    shell.dialogue.submit(Input::Line(answer.as_bytes()), &mut shell.saves);
    let start = pull(shell, bytes, LineEnd::Lf);
    let has_stopped = shell.dialogue.interrupt();
    (String::from_utf8([start, pull(shell, 100_000, LineEnd::Lf)].concat()).unwrap(), has_stopped)
}

#[test]
fn ctrl_c_at_any_byte_stops_a_code_or_a_list_at_a_line_end_or_says_that_it_did_not() {
    for (command, note) in [("code", "The code was stopped"), ("moves", "The list was stopped")] {
        let mut shell = TestShell::after("view 1");
        shell.enter(include_str!("../../data/v1-crowd.txt"));
        let whole = shell.enter(command);
        let last_line = whole[..whole.len() - turn('M').len() - 1].rfind('\n').unwrap();
        for bytes in 0..=whole.len() {
            let (said, has_stopped) = interrupted(&mut shell, command, bytes);
            assert_eq!(has_stopped, bytes <= last_line, "{bytes}");
            match said.split_once(note) {
                Some((start, rest)) => {
                    assert_eq!(start, &whole[..=bytes + whole[bytes..].find('\n').unwrap()]);
                    assert!(has_stopped && rest.ends_with(&turn('M')));
                }
                None => assert!(!has_stopped && said == whole),
            }
        }
    }
}

#[test]
fn ctrl_c_at_any_byte_of_a_board_sets_and_draws_the_window() {
    let whole = TestShell::after("n, 2, 10, 3, 1 1, 9 9").enter("show 1");
    let window = TestShell::after("view, n, 2, 10, 3, 1 1, 9 9").enter("show 1");
    let (heading, window) = window.split_at(window.find('\n').unwrap() + 1);
    let board = heading.len()..whole.len() - turn('X').len() - 1;
    for bytes in 0..whole.len() {
        let mut shell = TestShell::after("n, 2, 10, 3, 1 1, 9 9");
        let (said, has_stopped) = interrupted(&mut shell, "show 1", bytes);
        assert_eq!(has_stopped, board.contains(&bytes), "{bytes}");
        let stop = bytes.max(board.start + 1);
        let shown = &whole[..=stop + whole[stop..].find('\n').unwrap()];
        assert_eq!(said, if has_stopped { shown.to_owned() + window } else { whole.clone() });
        assert_eq!(shell.enter("board").contains("Rows "), has_stopped);
    }
}

#[test]
fn a_second_ctrl_c_ends_the_window_too() {
    let mut shell = TestShell::after("n, 2, 10, 3");
    shell.dialogue.submit(Input::Line(b"board"), &mut shell.saves);
    let mut said = Vec::new();
    for bytes in [1, 50] {
        said.extend(pull(&mut shell, bytes, LineEnd::Lf));
        assert!(shell.dialogue.interrupt());
    }
    said.extend(pull(&mut shell, 1_000, LineEnd::Lf));
    let header = "    1   2   3   4   5   6   7   8   9";
    assert_eq!(said, format!("\n{header}  10\n\n{header}\n\n{}", turn('X')).as_bytes());
}

#[test]
fn ctrl_c_cuts_short_the_moves_of_a_pasted_code_but_not_a_single_move() {
    let (mut shell, sender) = (classic(""), classic("1 1, 2 2, 3 3"));
    assert!(!interrupted(&mut shell, "1 1", 1).1);
    let (said, has_stopped) = interrupted(&mut shell, &code(&sender).replace('\n', " "), 1);
    let expected = format!("O plays 2 2.\nThe list was stopped.\n{}{}", board(&sender), turn('O'));
    assert_eq!((said, has_stopped), (expected, true));
}

#[test]
fn a_transition_drops_the_rest_of_a_reply_and_input_waits_for_the_computer() {
    let mut shell = classic("computer o");
    assert_eq!(shell.dialogue.submit(Input::Line(b"1 1"), &mut shell.saves), Status::Thinking);
    assert_eq!(shell.dialogue.submit(Input::Line(b"3 3"), &mut shell.saves), Status::Thinking);
    assert_eq!(pull(&mut shell, 7, LineEnd::Lf), b"X plays");
    shell.dialogue.compute(&mut Search::none(), &mut shell.saves);
    assert_eq!(pull(&mut shell, 14, LineEnd::CrLf), b"O plays 2 2.\r\n");
}

fn answer() -> impl Strategy<Value = String> {
    // The whole of the largest board would only slow this down.
    let phrases =
        PHRASES.iter().filter(|phrase| !phrase.contains("999")).map(|&phrase| phrase.to_owned());
    let phrase = prop::sample::select(phrases.chain(["n\n3\n40\n2".into()]).collect::<Vec<_>>());
    prop_oneof![12 => phrase, 1 => "\\PC{0,40}", 1 => "save .{1,8}"]
}

proptest! {
    #![proptest_config(seeded::config(200))]

    #[test]
    fn the_pulled_bytes_are_the_pushed_ones(
        opening in prop::sample::select(&["", CLASSIC, "n, 1, 33, 4"][..]),
        answers in vec(answer(), 0..60),
        sizes in vec(prop_oneof![0..4_usize, 0..200_usize], 0..6),
        is_serial: bool,
    ) {
        let (mut pushing, mut pulling) = (TestShell::after(opening), TestShell::after(opening));
        let mut sizes = sizes.into_iter().chain([1]).cycle();
        let (line_end, bytes) = if is_serial { (LineEnd::CrLf, "\r\n") } else { (LineEnd::Lf, "\n") };
        for line in answers.iter().flat_map(|answer| answer.split('\n')) {
            let mut pulled = Vec::new();
            pulling.dialogue.submit(Input::Line(line.as_bytes()), &mut pulling.saves);
            while pulling.dialogue.has_reply() || pulling.dialogue.status() == Status::Thinking {
                if !pulling.dialogue.has_reply() {
                    pulling.dialogue.compute(&mut Search::none(), &mut pulling.saves);
                }
                pulled.extend(pull(&mut pulling, sizes.next().unwrap(), line_end));
            }
            prop_assert_eq!(String::from_utf8(pulled)?, pushing.enter(line).replace('\n', bytes));
            if let Status::Ended(_) = pushing.dialogue.status() {
                for shell in [&mut pushing, &mut pulling] {
                    shell.restart(&Options::default());
                    shell.take_output();
                }
            }
        }
    }
}

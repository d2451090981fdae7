//! Each of these runs on the byte shell, the blocking one and the async one.

use embedded_io::ErrorKind;
use tictactoe_tests::drivers::{Driver, options};
use tictactoe_tests::port::{Event, MockPort, as_shown};

/// Checks what the terminal shows, and the moves that were played, with every driver.
fn check(size: &str, script: &[Event], is_right: impl Fn(&str, &str) -> bool) {
    for driver in Driver::ALL {
        let mut port = MockPort::new(script.iter().cloned());
        let moves: Vec<_> =
            driver.play(&mut port, &options(size)).iter().map(|cell| cell.to_string()).collect();
        let (shown, moves) = (as_shown(&port.output), moves.join(", "));
        assert!(is_right(&shown, &moves), "{driver:?} played {moves:?}: {shown:.3000}");
    }
}

fn check_moves(size: &str, script: &[Event], error_count: usize, moves: &str) {
    check(size, script, |shown, played| (errors(shown), played) == (error_count, moves));
}

fn errors(shown: &str) -> usize {
    shown.matches("Error: ").count()
}

#[test]
fn every_terminals_way_of_typing_works_wherever_the_reads_split() {
    for (bytes, moves, questions) in [
        (&b"2 2\r"[..], "2 2", 2),
        (b"2 2\n", "2 2", 2),
        (b"2 2\r\n", "2 2", 2),
        (b"2 2\r\0", "2 2", 2),
        (b"2 2", "2 2", 2),
        (b"2 2\r\x11\n1 1\n3 3\r\0\r", "2 2, 1 1, 3 3", 5),
        (b"2 3\x7F2\r", "2 2", 2),
        (b"\x082 3\x082\r", "2 2", 2),
        ("2 é×🙂\x7F\x7F\x7F2\r".as_bytes(), "2 2", 2),
        (b"2 \xA9\x7F2\r", "2 2", 2),
        (b"1 1\x152 2\r", "2 2", 2),
        (b"1 1\x032 2\r", "2 2", 3),
        (b"1 1\r1 2\r3\x032 2\r", "1 1, 1 2, 2 2", 5),
        (b"\x1b[A2 2\r", "2 2", 2),
        (b"2\x1bOP\x1b[3~\x1b[1;5C\x1b[[A\x1bb 2\r", "2 2", 2),
        (b"\x1b2 2\x1b\r", "2 2", 2),
        (b"\x1b[200~2 2\x1b[201~\r", "2 2", 2),
        (b"2\x13 \x112\r", "2 2", 2),
        (b"1 1\r2 2\r3 3\r1 2\r", "1 1, 2 2, 3 3, 1 2", 5),
        (b"\r", "", 2),
    ] {
        for split in 0..=bytes.len() {
            let (first, second) = bytes.split_at(split);
            let script = [Event::PAUSE, Event::typed(first), Event::PAUSE, Event::typed(second)];
            check("3", &script, |shown, played| {
                (played, shown.matches("'s turn").count(), errors(shown)) == (moves, questions, 0)
                    && (!moves.starts_with("2 2") || shown.contains("\n2 2\nX plays 2 2.\n"))
            });
        }
    }
}

#[test]
fn a_line_over_128_bytes_is_refused_whole_unless_it_is_erased_to_fit() {
    let padded = |length: usize| format!("{:<length$}", "2 2");
    check_moves("3", &[Event::typed(padded(128) + "\r")], 0, "2 2");
    check_moves("3", &[Event::typed(padded(129) + "\r" + &padded(5_000) + "\r")], 2, "");
    check_moves("3", &[Event::typed(padded(127) + "éé\x7F\x7F\r")], 0, "2 2");
    check("3", &[Event::typed(padded(500) + "\x151 1\r")], |shown, _| {
        shown.contains("\n1 1\nX plays")
    });
}

#[test]
fn after_lost_input_all_is_ignored_up_to_an_empty_line_or_ctrl_c() {
    let overrun = || Event::Error(ErrorKind::Other);
    for script in [
        vec![overrun(), Event::typed("\r\r2 2\r")],
        vec![overrun(), Event::typed("1 1\r"), overrun(), Event::typed("3 3\r\n\r\n2 2\r\n")],
        vec![Event::typed("1 3"), overrun(), Event::typed("\r1 1\r\r2 2\r")],
        vec![Event::typed("1"), overrun(), Event::typed(" 3\x032 2\r")],
        // A line with a loss in it is not empty.
        vec![Event::typed("2 2\r"), overrun(), Event::typed("\r3 3\r")],
        vec![overrun(), Event::typed("\r"), overrun(), Event::typed("\r3 3\r\r2 2\r")],
        vec![Event::typed("2 2\r3"), overrun(), Event::typed(" 3")],
    ] {
        check("3", &[&[Event::PAUSE], &*script].concat(), |shown, moves| {
            (errors(shown), moves) == (1, "2 2") && shown.contains("\nError: some input was lost")
        });
    }
}

#[test]
fn time_outs_and_interruptions_lose_nothing() {
    let script = [
        Event::typed("2 "),
        Event::Error(ErrorKind::TimedOut),
        Event::Error(ErrorKind::Interrupted),
        Event::typed("2\r"),
    ];
    check_moves("3", &script, 0, "2 2");
}

#[test]
fn what_is_typed_during_a_long_board_is_kept_up_to_512_bytes() {
    let typed_ahead = format!("view\r{:<502}\r1 1\r", "").replacen("    ", "\r\n\r\n", 110);
    assert_eq!(typed_ahead.len(), 512);
    let script = [Event::typed(&typed_ahead), Event::PAUSE, Event::typed("2 2\r")];
    check_moves("200", &script, 0, "1 1, 2 2");

    let script =
        [Event::typed(typed_ahead + "3 3\r4 4\r"), Event::PAUSE, Event::typed("5 5\r\r2 2\r")];
    check_moves("200", &script, 1, "1 1, 2 2");
}

#[test]
fn input_over_512_bytes_waits_in_the_port_during_short_output() {
    check_moves("3", &[Event::typed("\r".repeat(3_000) + "2 2\r")], 0, "2 2");
}

#[test]
fn ctrl_c_stops_a_board_at_a_line_end_and_drops_what_was_typed_ahead() {
    for typed_ahead in [1, 1_000] {
        let script = [
            Event::AfterOutput(10_000),
            Event::typed("1 1\r".repeat(typed_ahead) + "\x03"),
            Event::typed("2 2\r"),
        ];
        check("999", &script, |shown, moves| {
            (errors(shown), moves) == (0, "2 2")
                && shown.len() < 80_000
                && shown.contains("Rows 496-504 and columns 496-504")
                && shown.contains("Rows 1-9")
                && shown.lines().all(|line| line.len() < 100 || line.len() > 3_990)
        });
    }
}

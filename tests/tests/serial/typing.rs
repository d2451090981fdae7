use std::time::Duration;

use embedded_io::ErrorKind;
use tictactoe_core::Sparse;
use tictactoe_core::dialogue::{Ending, Options, Question, Status};
use tictactoe_core::opponent::Search;
use tictactoe_serial::{Console, PortError, Shell};
use tictactoe_tests::port::{Event, MockPort, as_shown};

fn options(size: &str) -> Options<'static> {
    let mut options = Options::default();
    (options.players, options.size, options.win) =
        ("2".parse().ok(), size.parse().ok(), "3".parse().ok());
    options
}

/// What the terminal shows, and the moves that were played.
fn run(size: &str, script: impl IntoIterator<Item = Event>) -> (String, String) {
    let (mut port, mut shell) = (MockPort::new(script), Shell::<Sparse<20>>::new());
    assert_eq!(shell.run(&mut Console::new(&mut port), &options(size)), Ok(Ending::InputEnded));
    let moves = shell.dialogue().unsaved_game().into_iter().flat_map(|game| game.moves());
    (as_shown(&port.output), moves.map(|cell| cell.to_string()).collect::<Vec<_>>().join(", "))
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
            let (shown, played) = run(
                "3",
                [
                    Event::PAUSE,
                    Event::typed(&bytes[..split]),
                    Event::PAUSE,
                    Event::typed(&bytes[split..]),
                ],
            );
            assert_eq!(
                (&*played, shown.matches("'s turn").count(), errors(&shown)),
                (moves, questions, 0),
                "{shown}"
            );
            assert!(
                moves.is_empty()
                    || shown.contains("\n2 2\nX plays 2 2.\n")
                    || moves.starts_with("1 1"),
                "{shown}"
            );
        }
    }
}

#[test]
fn a_line_over_128_bytes_is_refused_whole_unless_it_is_erased_to_fit() {
    let padded = |length: usize| format!("{:<length$}", "2 2");
    assert_eq!(run("3", [Event::typed(padded(128) + "\r")]).1, "2 2");
    let (shown, moves) = run("3", [Event::typed(padded(129) + "\r" + &padded(5_000) + "\r")]);
    assert_eq!((errors(&shown), &*moves), (2, ""));
    assert_eq!(run("3", [Event::typed(padded(127) + "éé\x7F\x7F\r")]).1, "2 2");
}

#[test]
fn after_lost_input_all_is_ignored_up_to_an_empty_line_or_ctrl_c() {
    let overrun = || Event::Error(ErrorKind::Other);
    for script in [
        vec![overrun(), Event::typed("\r2 2\r")],
        vec![overrun(), Event::typed("1 1\r"), overrun(), Event::typed("3 3\r\n\r\n2 2\r\n")],
        vec![Event::typed("1 3"), overrun(), Event::typed("\r1 1\r\r2 2\r")],
        vec![Event::typed("1"), overrun(), Event::typed(" 3\x032 2\r")],
    ] {
        let (shown, moves) = run("3", [Event::PAUSE].into_iter().chain(script));
        assert_eq!((errors(&shown), &*moves), (1, "2 2"), "{shown}");
        assert!(shown.contains(
            "\nError: some input was lost, so all input is ignored up to the next empty line"
        ));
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
    assert_eq!(run("3", script).1, "2 2");
}

#[test]
fn what_is_typed_during_a_long_board_is_kept_up_to_512_bytes() {
    let typed_ahead = |length: usize| {
        format!("view\r{:<1$}\r1 1\r", "", length - 10).replacen("    ", "\r\n\r\n", 110)
    };
    let (shown, moves) =
        run("200", [Event::typed(typed_ahead(512)), Event::PAUSE, Event::typed("2 2\r")]);
    assert_eq!((errors(&shown), &*moves), (0, "1 1, 2 2"));

    let (shown, moves) = run(
        "200",
        [Event::typed(typed_ahead(512) + "3 3\r4 4\r"), Event::PAUSE, Event::typed("5 5\r\r2 2\r")],
    );
    assert_eq!((errors(&shown), &*moves), (1, "1 1, 2 2"));
}

#[test]
fn more_than_that_waits_in_the_port_during_short_output() {
    let (shown, moves) = run("3", [Event::typed("\r".repeat(3_000) + "2 2\r")]);
    assert_eq!((errors(&shown), &*moves), (0, "2 2"));
}

#[test]
fn ctrl_c_stops_a_board_at_a_line_end_and_drops_what_was_typed_ahead() {
    for typed_ahead in [1, 1_000] {
        let script = [
            Event::AfterOutput(10_000),
            Event::typed("1 1\r".repeat(typed_ahead) + "\x03"),
            Event::typed("2 2\r"),
        ];
        let (shown, moves) = run("999", script);
        assert_eq!((errors(&shown), &*moves), (0, "2 2"));
        assert!(
            shown.len() < 80_000
                && shown.contains("Rows 496-504 and columns 496-504")
                && shown.contains("Rows 1-9")
        );
        assert!(shown.lines().all(|line| line.len() < 100 || line.len() > 3_990));
    }
}

#[test]
fn a_port_that_is_gone_is_reported_and_the_game_goes_on_with_another() {
    let mut shell = Shell::<Sparse<9>>::new();
    let mut port =
        MockPort::new([Event::typed("2 2\r"), Event::PAUSE, Event::Error(ErrorKind::NotConnected)]);
    assert_eq!(
        shell.run(&mut Console::new(&mut port), &options("3")),
        Err(PortError::Read(ErrorKind::NotConnected))
    );

    let mut port = MockPort::new(vec![Event::Error(ErrorKind::Other); 1_000]);
    assert_eq!(shell.finish(&mut Console::new(&mut port)), Err(PortError::Read(ErrorKind::Other)));

    let mut port = MockPort::new([Event::typed("\r1 1\r")]);
    assert_eq!(shell.finish(&mut Console::new(&mut port)), Ok(Ending::InputEnded));
    assert_eq!(shell.dialogue().unsaved_game().unwrap().move_count(), 2);

    port.breaks_after = 0;
    assert_eq!(
        shell.start(&mut Console::new(&mut port), &options("3")),
        Err(PortError::Write(ErrorKind::BrokenPipe))
    );
}

#[test]
fn polling_never_waits_and_other_work_has_a_turn_after_each_line() {
    let (mut port, mut turns) =
        (MockPort::new([Event::typed("2 2\r"), Event::PAUSE, Event::typed("q\r")]), 0);
    let mut work = || turns += 1;
    let mut console = Console::new(&mut port).with_other_work(&mut work);
    let mut shell = Shell::<Sparse<9>>::new();
    shell.start(&mut console, &options("3")).unwrap();
    for _ in 0..50 {
        assert_eq!(shell.poll(&mut console), Ok(Status::Asking(Question::Move)));
    }
    assert!(shell.is_idle());
    assert_eq!(turns + 1, as_shown(&port.output).lines().count(), "all but the echoed line");
}

#[test]
fn without_storage_saving_explains_itself_and_quitting_returns() {
    let mut port = MockPort::new([Event::typed("q\rone\rq\rnever read\r")]);
    assert_eq!(
        Shell::<Sparse<9>>::new().run(&mut Console::new(&mut port), &options("3")),
        Ok(Ending::Goodnight)
    );
    let shown = as_shown(&port.output);
    assert!(
        shown.contains("Error: cannot save to one: there is no storage")
            && shown.ends_with("Goodnight!\n")
    );
}

#[test]
fn a_search_ends_by_the_clock_or_with_ctrl_c() {
    for (ctrl_c, readings) in [("", 1 + 30), ("\x03", 1)] {
        let mut port = MockPort::new([
            Event::typed("n\r2\r15\r5\r8 8\r"),
            Event::PAUSE,
            Event::typed(format!("computer o hard\r{ctrl_c}")),
        ]);
        let (mut memory, mut ticks) = (vec![0; Search::MIN_WORDS], 0);
        let mut clock = || {
            ticks += 1;
            Duration::from_millis(ticks)
        };
        let mut console =
            Console::new(&mut port).with_search(&mut memory, &mut clock, Duration::from_millis(30));
        Shell::<Sparse<9>>::new().run(&mut console, &Options::default()).unwrap();
        assert_eq!(ticks, readings);
        assert!(as_shown(&port.output).contains("O plays"));
    }
}

//! What is particular to each way of driving the shell.

use std::cell::RefCell;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use embedded_io::ErrorKind;
use tictactoe_core::Sparse;
use tictactoe_core::dialogue::{Ending, NoSaves, Options, Question, Status};
use tictactoe_core::opponent::Search;
use tictactoe_serial::{
    AsyncPort, AsyncShell, ByKind, ByteShell, Console, PortError, Shell, Step, listen,
};
use tictactoe_tests::drivers::{Half, block_on, options};
use tictactoe_tests::port::{Event, MockPort, as_shown};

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

    let mut port = MockPort::new([Event::typed("\r\r1 1\r")]);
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
    assert_eq!(turns, as_shown(&port.output).lines().count());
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
            Event::typed("n\r2\r15\r5\r8 8\r9 9\r7 9\r"),
            Event::PAUSE,
            Event::typed(format!("computer o hard\r{ctrl_c}")),
        ]);
        let (mut memory, mut ticks) = (vec![0; tictactoe_core::opponent::Engine::MIN_WORDS], 0);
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

#[test]
fn the_coach_answers_alike_however_slow_the_machine_is() {
    for command in ["why", "review", "chart"] {
        let said = |seconds_a_reading, limit| {
            let typed = format!("n\r2\r15\r5\r8 8\r9 9\r7 9\r9 7\r9 8\r7 8\r{command}\r");
            let (mut port, mut now) = (MockPort::new([Event::typed(typed)]), Duration::ZERO);
            let mut memory = vec![0; 16_384];
            let mut clock = || {
                now += Duration::from_secs(seconds_a_reading);
                now
            };
            let mut console = Console::new(&mut port).with_search(&mut memory, &mut clock, limit);
            Shell::<Sparse<9>>::new().run(&mut console, &Options::default()).unwrap();
            as_shown(&port.output).split_once(&format!("\n{command}\n")).unwrap().1.to_owned()
        };
        let unhurried = said(0, Duration::from_secs(1));
        assert!(!unhurried.contains("Error: "), "{unhurried}");
        assert_eq!(said(60, Duration::from_secs(1)), unhurried);
        assert_eq!(said(60, Duration::MAX), unhurried);
    }
}

#[test]
fn a_time_limit_of_duration_max_never_ends_a_search() {
    let said = |step: Duration| {
        let mut port = MockPort::new([Event::typed("n\r2\r15\r5\r8 8\r9 9\r7 9\rcomputer o 7\r")]);
        let (mut memory, mut now) = (vec![0; 16_384], Duration::from_secs(1));
        let mut clock = || {
            now += step;
            now
        };
        let mut console =
            Console::new(&mut port).with_search(&mut memory, &mut clock, Duration::MAX);
        Shell::<Sparse<9>>::new().run(&mut console, &Options::default()).unwrap();
        as_shown(&port.output)
    };
    assert!(said(Duration::ZERO).contains("O plays"));
    assert_eq!(said(Duration::from_secs(1 << 30)), said(Duration::ZERO));
}

#[test]
fn a_reply_that_a_failed_write_cut_short_goes_on_where_it_stopped() {
    let said = |breaks_after| {
        let (mut shell, mut port) =
            (Shell::<Sparse<9>>::new(), MockPort::new([Event::typed("2 2\r")]));
        port.breaks_after = breaks_after;
        if let Err(error) = shell.run(&mut Console::new(&mut port), &options("3")) {
            assert_eq!(error.to_string(), format!("writing failed: {}", ErrorKind::BrokenPipe));
            port.breaks_after = usize::MAX;
            shell.finish(&mut Console::new(&mut port)).unwrap();
        }
        port.output
    };
    assert!((0..400).all(|breaks_after| said(breaks_after) == said(usize::MAX)));
}

#[test]
fn the_byte_shell_keeps_a_ctrl_c_even_when_its_input_overflows() {
    fn is_send(_: &impl Send) {}
    let (mut shell, mut said) = (ByteShell::<Sparse<9>>::new(), Vec::new());
    is_send(&shell);
    shell.start(&options("999"), &mut NoSaves);
    shell.receive(&[&b"1 1\r".repeat(500)[..], b"\x03", &b"2 2\r".repeat(500)].concat());
    while let step @ (Step::Send(_) | Step::Busy) = shell.step(&mut NoSaves, &mut Search::none()) {
        if let Step::Send(bytes) = step {
            said.extend_from_slice(bytes);
            shell.sent(usize::MAX);
        }
    }
    let shown = as_shown(&said);
    assert!(
        shown.len() < 10_000
            && shown.contains("Error: some input was lost")
            && !shown.contains("plays")
    );
}

#[test]
fn other_tasks_run_after_every_64_bytes_of_a_board_that_the_port_takes_at_once() {
    let port = RefCell::new(MockPort::new([Event::PAUSE]));
    let (mut shell, options) = (AsyncShell::<Sparse<9>>::new(), options("999"));
    let listener = pin!(listen(Half(&port)));
    let mut console = Console::new(AsyncPort::new(listener, Half(&port)));
    let mut task = pin!(shell.run(&mut console, &options));
    for turn in 1..=1_000 {
        assert!(task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
        assert_eq!(port.borrow().bytes_written(), 64 * turn);
    }
}

#[test]
fn other_tasks_run_between_two_attempts_on_a_port_that_fails_at_once() {
    let port = RefCell::new(MockPort::new([Event::PAUSE]));
    port.borrow_mut().breaks_after = 0;
    let (mut shell, options) = (AsyncShell::<Sparse<9>>::new(), options("3"));
    let listener = pin!(listen(Half(&port)));
    let mut console = Console::new(AsyncPort::new(listener, Half(&port)));
    let (mut task, context) =
        (pin!(shell.run(&mut console, &options)), &mut Context::from_waker(Waker::noop()));
    assert!(task.as_mut().poll(context).is_pending());
    assert_eq!(task.poll(context), Poll::Ready(Err(PortError::Write(ErrorKind::BrokenPipe))));
}

#[test]
fn a_read_in_progress_when_the_async_shell_returns_is_not_lost() {
    for late in 0..40 {
        let script =
            [Event::PAUSE, Event::typed("q\r"), Event::AfterOutput(late), Event::typed("n\r")];
        let (port, mut shell) =
            (RefCell::new(MockPort::new(script)), AsyncShell::<Sparse<9>>::new());
        let listener = pin!(listen(Half(&port)));
        let mut console = Console::new(AsyncPort::new(listener, Half(&port)));
        for ending in [Ending::Goodnight, Ending::InputEnded] {
            assert_eq!(block_on(&port, shell.run(&mut console, &Options::default())), Ok(ending));
        }
        assert!(as_shown(&port.borrow().output).contains("How many players"));
    }
}

#[test]
fn the_async_shell_sees_ctrl_c_in_a_search_and_goes_on_after_its_port_was_gone() {
    let port = RefCell::new(MockPort::new([
        Event::typed("8 8\r9 9\r7 9\r"),
        Event::PAUSE,
        Event::Error(ErrorKind::NotConnected),
        Event::typed("computer o hard\r"),
        Event::PAUSE,
        Event::typed("\x03"),
    ]));
    // The clock stands still, and Ctrl-C is pressed once the search has begun.
    let (mut memory, mut readings) = (vec![0; tictactoe_core::opponent::Engine::MIN_WORDS], 0);
    let mut clock = || {
        readings += 1;
        port.borrow_mut().end_pause();
        Duration::ZERO
    };
    let (mut shell, mut options) = (AsyncShell::<Sparse<9>>::new(), options("15"));
    options.win = "5".parse().ok();
    let listener = pin!(listen(Half(&port)));
    let mut console = Console::new(AsyncPort::new(listener, Half(&port))).with_search(
        &mut memory,
        &mut clock,
        Duration::MAX,
    );
    let gone = PortError::Read(ErrorKind::NotConnected);
    assert_eq!(block_on(&port, shell.run(&mut console, &options)), Err(gone));
    assert_eq!(block_on(&port, shell.finish(&mut console)), Ok(Ending::InputEnded));
    assert_eq!(shell.dialogue().unsaved_game().unwrap().move_count(), 4);
    assert!((2..5).contains(&readings));
}

/// Gives these packets, and then the end of input. Its type of error is not the writing half's.
struct Packets(std::vec::IntoIter<&'static [u8]>);

impl embedded_io::ErrorType for Packets {
    type Error = std::convert::Infallible;
}

impl embedded_io_async::Read for Packets {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Self::Error> {
        let packet = self.0.next().unwrap_or_default();
        buffer[..packet.len()].copy_from_slice(packet);
        Ok(packet.len())
    }
}

#[test]
fn port_halves_may_have_different_errors_and_an_empty_packet_is_not_the_end() {
    let packets: Vec<&[u8]> = vec![b"", b"2 ", b"", b"", b"2\r", b"", b"1 1\r"];
    let (port, mut shell) = (RefCell::new(MockPort::new([])), AsyncShell::<Sparse<9>>::new());
    let listener = pin!(listen(ByKind(Packets(packets.into_iter()))));
    let mut console = Console::new(AsyncPort::new(listener, ByKind(Half(&port))));
    assert_eq!(block_on(&port, shell.run(&mut console, &options("3"))), Ok(Ending::InputEnded));
    assert_eq!(shell.dialogue().unsaved_game().unwrap().move_count(), 2);
}

//! The micro:bit's own receive logic and the shell, on a model of the nRF51's six-byte FIFO.

#[path = "../../../shell-serial/microbit/src/receiver.rs"]
mod receiver;

use std::collections::VecDeque;

use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};
use heapless::spsc::{Consumer, Queue};
use proptest::collection::vec;
use proptest::prelude::*;
use tictactoe_core::dialogue::{Ending, Options};
use tictactoe_core::{Cell, Sparse};
use tictactoe_serial::{Console, Shell};
use tictactoe_tests::drivers::options;
use tictactoe_tests::games::{rules, scattered};
use tictactoe_tests::port::as_shown;
use tictactoe_tests::seeded;

use receiver::{Fifo, Received, Receiver};

const FIFO_BYTES: usize = 6;

/// Which byte an overrun loses. The handler must not depend on it.
#[derive(Clone, Copy, Debug)]
enum LostByte {
    Oldest,
    Newest,
    Arriving,
}

struct Chip {
    wire: VecDeque<u8>,
    fifo: VecDeque<u8>,
    has_error: bool,
    lost_byte: LostByte,
    /// How many bytes arrive before each of the handler's next steps. Over six is a stall, as
    /// while flash is erased.
    delays: VecDeque<usize>,
}

impl Chip {
    fn new(typed: &str, lost_byte: LostByte, delays: impl Into<VecDeque<usize>>) -> Self {
        let wire = typed.bytes().collect();
        Self { wire, fifo: VecDeque::new(), has_error: false, lost_byte, delays: delays.into() }
    }

    fn arrive(&mut self, count: usize) {
        for byte in self.wire.drain(..count.min(self.wire.len())) {
            self.fifo.push_back(byte);
            if self.fifo.len() > FIFO_BYTES {
                self.has_error = true;
                self.fifo.remove(match self.lost_byte {
                    LostByte::Oldest => 0,
                    LostByte::Newest => FIFO_BYTES - 1,
                    LostByte::Arriving => FIFO_BYTES,
                });
            }
        }
    }

    fn delay(&mut self) {
        let count = self.delays.pop_front().unwrap_or(0);
        self.arrive(count);
    }
}

impl Fifo for Chip {
    fn take_byte(&mut self) -> Option<u8> {
        self.delay();
        self.fifo.pop_front()
    }

    fn take_error(&mut self) -> bool {
        self.delay();
        std::mem::take(&mut self.has_error)
    }
}

/// Input arrives without a pause: one byte for each byte that the shell sends or waits for.
struct Uart<'a> {
    chip: Chip,
    receiver: Receiver<'a>,
    received: Consumer<'a, Received>,
    sent: Vec<u8>,
}

impl Uart<'_> {
    fn tick(&mut self) {
        self.chip.arrive(1);
        self.receiver.drain(&mut self.chip);
    }
}

impl ErrorType for Uart<'_> {
    type Error = ErrorKind;
}

impl ReadReady for Uart<'_> {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(self.received.ready())
    }
}

impl Read for Uart<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        while !self.received.ready() && !self.chip.wire.is_empty() {
            self.tick();
        }
        let received = self.received.dequeue();
        self.receiver.drain(&mut self.chip);
        let Some(received) = received.or_else(|| self.received.dequeue()) else { return Ok(0) };
        buffer[0] = received.ok_or(ErrorKind::InvalidData)?;
        Ok(1)
    }
}

impl Write for Uart<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.sent.push(bytes[0]);
        self.tick();
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

/// What the terminal shows, and the moves that were played.
fn run<const RING: usize>(chip: Chip, options: &Options<'_>) -> (String, Vec<Cell>) {
    let (mut ring, mut shell) = (Queue::<Received, RING>::new(), Shell::<Sparse<1_000>>::new());
    let (producer, received) = ring.split();
    let mut uart = Uart { chip, receiver: Receiver::new(producer), received, sent: Vec::new() };
    assert_eq!(shell.run(&mut Console::new(&mut uart), options), Ok(Ending::InputEnded));
    let moves = shell.dialogue().game().into_iter().flat_map(|game| game.moves());
    (as_shown(&uart.sent), moves.collect())
}

fn in_a_window() -> Options<'static> {
    let mut options = options("999");
    options.view = "1".parse().ok();
    options
}

#[test]
fn bytes_from_either_side_of_an_overrun_are_never_joined() {
    // The FIFO holds CR `1 1` CR `1` when the `2` is lost.
    let chip = Chip::new("\r1 1\r12 3\r", LostByte::Arriving, [6]);
    let (shown, moves) = run::<513>(chip, &in_a_window());
    assert_eq!((shown.matches("Error: ").count(), moves), (1, vec![]));
}

#[test]
fn a_paste_that_overruns_every_buffer_gets_one_error_and_whole_replies() {
    let code =
        scattered(rules(26, 999, 5), 999, 1_000, 1).to_code().to_string().replace('\n', "\r");
    // The help holds the shell up, and the echo of a line is longer than the line.
    let typed = "?\r".repeat(5) + &code;
    assert!(typed.len() > 4_800);
    let (shown, _) = run::<513>(Chip::new(&typed, LostByte::Arriving, []), &Options::default());
    let errors: Vec<_> = shown.lines().filter(|line| line.starts_with("Error: ")).collect();
    assert!(errors.len() == 1 && errors[0].contains("input was lost"), "{errors:?}");
    assert!(shown.ends_with('\n'));
}

proptest! {
    #![proptest_config(seeded::config(1_000))]

    /// If only a prefix of the typed moves is played, each move goes to the right player.
    #[test]
    fn wherever_bytes_are_lost_the_moves_played_are_the_first_ones_typed(
        game in (1..200_usize, any::<u64>()).prop_map(|(moves, seed)| scattered(rules(2, 999, 3), 120, moves, seed)),
        line_end in prop::sample::select(&["\r", "\n", "\r\n", "\r\0"][..]),
        lost_byte in prop::sample::select(&[LostByte::Oldest, LostByte::Newest, LostByte::Arriving][..]),
        delays in vec(prop_oneof![60 => Just(0), 5 => 1..6_usize, 1 => 6..20_usize], 0..300),
        has_small_ring: bool,
    ) {
        let typed: String = game.moves().map(|cell| format!("{cell}{line_end}")).collect();
        let run = if has_small_ring { run::<4> } else { run::<513> };
        let (shown, moves) = run(Chip::new(&typed, lost_byte, delays), &in_a_window());
        prop_assert!(game.moves().take(moves.len()).eq(moves.iter().copied()), "{}", shown);
        prop_assert_eq!(shown.matches("Error: ").count(), usize::from(moves.len() < game.move_count()), "{}", shown);
    }
}

//! The three ways to run the serial shell, each on a [`MockPort`].

use std::cell::RefCell;
use std::future::poll_fn;
use std::mem;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};
use tictactoe_core::dialogue::{Dialogue, Ending, NoSaves, Options};
use tictactoe_core::opponent::Search;
use tictactoe_core::{Cell, Sparse};
use tictactoe_serial::{AsyncPort, AsyncShell, ByteShell, Console, Shell, Step, listen};

use crate::port::MockPort;

type Moves = Sparse<20>;

/// Options for two people and three in a row, on a board of `size`.
pub fn options(size: &str) -> Options<'static> {
    let mut options = Options::default();
    (options.players, options.size, options.win) =
        ("2".parse().ok(), size.parse().ok(), "3".parse().ok());
    options
}

/// A way to run the shell.
#[derive(Clone, Copy, Debug)]
pub enum Driver {
    /// A main loop around a [`ByteShell`].
    Bytes,
    /// [`Shell`].
    Blocking,
    /// [`AsyncShell`].
    Async,
    /// The same, with its future dropped each time that it waits.
    AsyncCancelled,
}

impl Driver {
    /// Every way.
    pub const ALL: [Self; 4] = [Self::Bytes, Self::Blocking, Self::Async, Self::AsyncCancelled];

    /// Plays until the input ends, and returns the moves.
    pub fn play(self, port: &mut MockPort, options: &Options<'_>) -> Vec<Cell> {
        let moves = |ending, dialogue: &Dialogue<Moves>| {
            assert_eq!(ending, Ending::InputEnded);
            dialogue.unsaved_game().into_iter().flat_map(|game| game.moves()).collect()
        };
        match self {
            Self::Bytes => {
                let mut shell = ByteShell::new();
                shell.start(options, &mut NoSaves);
                moves(main_loop(&mut shell, port), shell.dialogue())
            }
            Self::Blocking => {
                let mut shell = Shell::new();
                moves(shell.run(&mut Console::new(port), options).unwrap(), shell.dialogue())
            }
            Self::Async | Self::AsyncCancelled => {
                let (shared, mut shell) =
                    (RefCell::new(mem::replace(port, MockPort::new([]))), AsyncShell::new());
                let listener = pin!(listen(Half(&shared)));
                let mut console = Console::new(AsyncPort::new(listener, Half(&shared)));
                let ending = if let Self::Async = self {
                    block_on(&shared, shell.run(&mut console, options))
                } else {
                    let mut options = Some(options);
                    let poll_new_future = poll_fn(|context| match options.take() {
                        Some(options) => pin!(shell.run(&mut console, options)).poll(context),
                        None => pin!(shell.finish(&mut console)).poll(context),
                    });
                    block_on(&shared, poll_new_future)
                };
                mem::swap(port, &mut shared.borrow_mut());
                moves(ending.unwrap(), shell.dialogue())
            }
        }
    }
}

fn main_loop(shell: &mut ByteShell<Moves>, port: &mut MockPort) -> Ending {
    loop {
        let mut is_idle = false;
        match shell.step(&mut NoSaves, &mut Search::none()) {
            Step::Send(bytes) => {
                let count = port.write(bytes).unwrap();
                shell.sent(count);
            }
            Step::Busy => {}
            Step::Idle => is_idle = port.flush().is_ok(),
            Step::Ended(ending) => return port.flush().map(|()| ending).unwrap(),
        }
        let buffer = &mut [0; 64][..shell.room().min(64)];
        if is_idle || !buffer.is_empty() && port.read_ready().unwrap() {
            match port.read(buffer) {
                Ok(0) => shell.receive_end(),
                Ok(count) => shell.receive(&buffer[..count]),
                Err(ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                Err(_) => shell.receive_loss(),
            }
        }
    }
}

/// Either half of a port. Like one that uses DMA, it loses input if a read is dropped.
pub struct Half<'a>(pub &'a RefCell<MockPort>);

impl ErrorType for Half<'_> {
    type Error = ErrorKind;
}

impl embedded_io_async::Read for Half<'_> {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let mut taken = None;
        poll_fn(|context| {
            if let Some(read) = taken {
                return Poll::Ready(read);
            }
            let mut port = self.0.borrow_mut();
            if port.read_ready()? {
                taken = Some(port.read(buffer));
                context.waker().wake_by_ref();
            }
            Poll::Pending
        })
        .await
    }
}

impl embedded_io_async::Write for Half<'_> {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.0.borrow_mut().write_all(bytes).map(|()| bytes.len())
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        self.0.borrow_mut().flush()
    }
}

struct IsWoken(AtomicBool);

impl Wake for IsWoken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Runs `task`. When it sleeps, the person at `port` goes on typing.
pub fn block_on<T>(port: &RefCell<MockPort>, task: impl Future<Output = T>) -> T {
    let (mut task, is_woken) = (pin!(task), Arc::new(IsWoken(false.into())));
    let waker = Waker::from(Arc::clone(&is_woken));
    loop {
        if let Poll::Ready(output) = task.as_mut().poll(&mut Context::from_waker(&waker)) {
            return output;
        }
        if !is_woken.0.swap(false, Ordering::Relaxed) {
            let mut port = port.borrow_mut();
            assert!(port.is_flushed(), "slept with output unsent");
            assert!(port.end_pause(), "slept with input waiting");
        }
    }
}

//! The shell on a blocking port.

use core::fmt;

use tictactoe_core::Storage;
use tictactoe_core::dialogue::{Dialogue, Ending, Options, Saves, Status};

use crate::byte_shell::{ByteShell, Job};
use crate::console::Console;
use crate::inbox::Inbox;
use crate::name::MAX_NAME_BYTES;
use crate::port::{Port, PortError, ReadErrors, count_written};

/// The game on a blocking [`Port`], with its moves in the storage `S`.
///
/// It is under 3 KiB plus the storage. [`new`](Self::new) is `const` and all zero bytes, so it can
/// stand in a `static`, off the stack and at no cost in flash.
pub struct Shell<S> {
    heart: ByteShell<S>,
    errors: ReadErrors,
}

impl<S: Storage> Shell<S> {
    /// A shell that has yet to [`start`](Self::start) or [`run`](Self::run).
    pub const fn new() -> Self {
        Self { heart: ByteShell::new(), errors: ReadErrors::NONE }
    }

    /// Plays from the first question until the players quit, waiting for input as needed.
    ///
    /// # Errors
    ///
    /// If the port fails. [`finish`](Self::finish) then goes on with the same game.
    pub fn run<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
        options: &Options<'_>,
    ) -> Result<Ending, PortError<P::Error>> {
        self.start(console, options)?;
        self.finish(console)
    }

    /// Plays on from wherever the dialogue stands until the players quit, waiting for input as
    /// needed.
    ///
    /// # Errors
    ///
    /// If the port fails. It can be called again, with that port or another.
    pub fn finish<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
    ) -> Result<Ending, PortError<P::Error>> {
        loop {
            if let Status::Ended(ending) = self.poll(console)? {
                return Ok(ending);
            }
            if self.is_idle() {
                let room = self.heart.room();
                read(&mut console.port, room, &mut self.errors, self.heart.inbox())?;
            }
        }
    }

    /// Asks the first question, and forgets any earlier game. What was typed ahead is kept.
    ///
    /// # Errors
    ///
    /// If the port fails. The next [`poll`](Self::poll) sends what is left.
    pub fn start<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
        options: &Options<'_>,
    ) -> Result<Status, PortError<P::Error>> {
        self.heart.start(options, &mut console.saves);
        self.send(console)?;
        self.flush(&mut console.port)
    }

    /// Does the next piece of work, if there is one: what was typed, up to one
    /// answer, or a computer's move. It never waits for input, but does wait for output.
    ///
    /// # Errors
    ///
    /// If the port fails. The next call sends what is left.
    pub fn poll<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
    ) -> Result<Status, PortError<P::Error>> {
        if self.heart.job() == Job::Wait {
            self.receive(&mut console.port)?;
        }
        match self.heart.job() {
            Job::TakeTyped => self.heart.take_typed(&mut console.saves),
            Job::Think => self.think(console)?,
            Job::Send | Job::Flush | Job::Wait | Job::End(_) => {}
        }
        self.send(console)?;
        if self.heart.job() == Job::Flush {
            self.flush(&mut console.port)
        } else {
            Ok(self.heart.status())
        }
    }

    /// Whether [`poll`](Self::poll) has nothing to do until the port has more input, so that a
    /// main loop may sleep.
    pub fn is_idle(&self) -> bool {
        matches!(self.heart.job(), Job::Wait | Job::End(_))
    }

    /// The dialogue, to look at the game or to rescue it.
    pub fn dialogue(&self) -> &Dialogue<S, MAX_NAME_BYTES> {
        self.heart.dialogue()
    }

    /// Sends a byte at a time, so that even a port with no buffer is read before it overruns.
    fn send<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
    ) -> Result<(), PortError<P::Error>> {
        while let Some(byte) = self.heart.next_byte(&mut console.saves) {
            self.heart.sent(count_written(console.port.write(&[byte]))?);
            if byte == b'\n'
                && let Some(work) = &mut console.other_work
            {
                work();
            }
            self.receive(&mut console.port)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn receive<P: Port>(&mut self, port: &mut P) -> Result<(), PortError<P::Error>> {
        read_if_ready(port, self.heart.room(), &mut self.errors, self.heart.inbox())
    }

    fn flush<P: Port>(&mut self, port: &mut P) -> Result<Status, PortError<P::Error>> {
        self.heart.needs_flush = false;
        port.flush().map(|()| self.heart.status()).map_err(PortError::Write)
    }

    fn think<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
    ) -> Result<(), PortError<P::Error>> {
        let Console { port, saves, other_work, thinking } = console;
        let mut outcome = Ok(());
        self.heart.think_with(saves, thinking.as_mut(), &mut |inbox| {
            if let Some(work) = other_work {
                work();
            }
            if outcome.is_ok() {
                outcome = read_if_ready(port, inbox.room(), &mut self.errors, inbox);
            }
            outcome.is_err()
        });
        outcome
    }
}

fn read_if_ready<P: Port>(
    port: &mut P,
    room: usize,
    errors: &mut ReadErrors,
    inbox: &mut Inbox,
) -> Result<(), PortError<P::Error>> {
    if room == 0 {
        return Ok(());
    }
    match port.read_ready() {
        Ok(true) => read(port, room, errors, inbox),
        Ok(false) => Ok(()),
        Err(error) => errors.note(Err(error), inbox),
    }
}

/// Waits for input.
fn read<P: Port>(
    port: &mut P,
    room: usize,
    errors: &mut ReadErrors,
    inbox: &mut Inbox,
) -> Result<(), PortError<P::Error>> {
    let buffer = &mut [0; 16][..room.min(16)];
    let count = port.read(buffer);
    errors.note(count.map(|count| &buffer[..count.min(buffer.len())]), inbox)
}

impl<S: Storage> Default for Shell<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Storage> fmt::Debug for Shell<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Shell").field(&self.heart).finish()
    }
}

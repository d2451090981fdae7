//! The shell on a blocking port.

use core::fmt;

use tictactoe_core::Storage;
use tictactoe_core::dialogue::{Dialogue, Ending, Options, Saves, Status};

use crate::buffers::Inbox;
use crate::byte_shell::{Action, ByteShell};
use crate::console::Console;
use crate::name::MAX_NAME_BYTES;
use crate::port::{Port, PortError, ReadErrors, count_written};

/// The game on a blocking [`Port`], with its moves in the storage `S`.
///
/// It is under 3 KiB plus the storage. [`new`](Self::new) is `const` and all zero bytes, so a
/// `static` one takes no stack and no flash.
pub struct Shell<S> {
    inner: ByteShell<S>,
    errors: ReadErrors,
}

impl<S: Storage> Shell<S> {
    /// A shell that has yet to [`start`](Self::start) or [`run`](Self::run).
    pub const fn new() -> Self {
        Self { inner: ByteShell::new(), errors: ReadErrors::NONE }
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
                let room = self.inner.room();
                read(&mut console.port, room, &mut self.errors, self.inner.inbox())?;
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
        self.inner.start(options, &mut console.saves);
        self.send(console)?;
        self.flush(&mut console.port)
    }

    /// Does the next piece of work, if there is one: it processes input up to one answer, or makes
    /// a computer's move. It never waits for input, but does wait for output.
    ///
    /// # Errors
    ///
    /// If the port fails. The next call sends what is left.
    pub fn poll<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
    ) -> Result<Status, PortError<P::Error>> {
        if self.inner.next_action() == Action::Wait {
            self.receive(&mut console.port)?;
        }
        match self.inner.next_action() {
            Action::ProcessInput => self.inner.process_input(&mut console.saves),
            Action::Think => self.think(console)?,
            Action::Send | Action::Flush | Action::Wait | Action::End(_) => {}
        }
        self.send(console)?;
        if self.inner.next_action() == Action::Flush {
            self.flush(&mut console.port)
        } else {
            Ok(self.inner.status())
        }
    }

    /// Whether [`poll`](Self::poll) has nothing to do until the port has more input, so that a
    /// main loop may sleep.
    pub fn is_idle(&self) -> bool {
        matches!(self.inner.next_action(), Action::Wait | Action::End(_))
    }

    /// The dialogue, to look at the game or to rescue it.
    pub fn dialogue(&self) -> &Dialogue<S, MAX_NAME_BYTES> {
        self.inner.dialogue()
    }

    /// Sends a byte at a time, so that even a port with no buffer is read before it overruns.
    fn send<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
    ) -> Result<(), PortError<P::Error>> {
        while let Some(byte) = self.inner.next_byte(&mut console.saves) {
            self.inner.sent(count_written(console.port.write(&[byte]))?);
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
        read_if_ready(port, self.inner.room(), &mut self.errors, self.inner.inbox())
    }

    fn flush<P: Port>(&mut self, port: &mut P) -> Result<Status, PortError<P::Error>> {
        self.inner.needs_flush = false;
        port.flush().map(|()| self.inner.status()).map_err(PortError::Write)
    }

    fn think<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
    ) -> Result<(), PortError<P::Error>> {
        let Console { port, saves, other_work, search_setup } = console;
        let mut result = Ok(());
        self.inner.think_with(saves, search_setup.as_mut(), &mut |inbox| {
            if let Some(work) = other_work {
                work();
            }
            if result.is_ok() {
                result = read_if_ready(port, inbox.room(), &mut self.errors, inbox);
            }
            result.is_err()
        });
        result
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
        Err(error) => errors.handle(Err(error), inbox),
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
    errors.handle(count.map(|count| &buffer[..count.min(buffer.len())]), inbox)
}

impl<S: Storage> Default for Shell<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Storage> fmt::Debug for Shell<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Shell").field(&self.inner).finish()
    }
}

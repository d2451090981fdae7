//! The shell on an async port.

use core::future::poll_fn;
use core::pin::{Pin, pin};
use core::task::{Context, Poll};
use core::{fmt, mem};

use embedded_io_async::{Error, Write};
use futures_util::Stream;
use tictactoe_core::Storage;
use tictactoe_core::dialogue::{Dialogue, Ending, Options, Saves};

use crate::async_port::AsyncPort;
use crate::buffers::{Inbox, OUTBOX_BYTES};
use crate::byte_shell::{Action, ByteShell};
use crate::console::Console;
use crate::name::MAX_NAME_BYTES;
use crate::port::{PortError, ReadErrors, count_written};

/// The game on an [`AsyncPort`], with its moves in the storage `S`.
///
/// It reads while it writes, and lets other tasks run after every 64 bytes at most, even if the
/// port never makes it wait. A computer's move and the flash do block the executor.
/// Its futures may be dropped at any time: no input is lost, and [`finish`](Self::finish) goes on.
pub struct AsyncShell<S> {
    inner: ByteShell<S>,
    errors: ReadErrors,
}

impl<S: Storage> AsyncShell<S> {
    /// A shell that has yet to [`run`](Self::run). It is all zero bytes, so a `static` one takes
    /// no flash.
    pub const fn new() -> Self {
        Self { inner: ByteShell::new(), errors: ReadErrors::NONE }
    }

    /// Plays from the first question until the players quit. What was typed ahead is kept.
    ///
    /// # Errors
    ///
    /// If the port fails. [`finish`](Self::finish) then goes on with the same game.
    pub async fn run<L, W>(
        &mut self,
        console: &mut Console<'_, AsyncPort<'_, L, W>, impl Saves>,
        options: &Options<'_>,
    ) -> Result<Ending, PortError<W::Error>>
    where
        L: Stream<Item = Result<Option<u8>, W::Error>>,
        W: Write,
    {
        self.inner.start(options, &mut console.saves);
        self.finish(console).await
    }

    /// Plays on from wherever the dialogue stands until the players quit.
    ///
    /// # Errors
    ///
    /// If the port fails. It can be called again, with that port or another.
    pub async fn finish<L, W>(
        &mut self,
        console: &mut Console<'_, AsyncPort<'_, L, W>, impl Saves>,
    ) -> Result<Ending, PortError<W::Error>>
    where
        L: Stream<Item = Result<Option<u8>, W::Error>>,
        W: Write,
    {
        let result = self.play(console).await;
        if result.is_err() {
            // A caller may retry at once, and must not starve the task that reconnects the port.
            yield_now().await;
        }
        result
    }

    /// The dialogue, to look at the game or to rescue it.
    pub fn dialogue(&self) -> &Dialogue<S, MAX_NAME_BYTES> {
        self.inner.dialogue()
    }

    async fn play<L, W>(
        &mut self,
        console: &mut Console<'_, AsyncPort<'_, L, W>, impl Saves>,
    ) -> Result<Ending, PortError<W::Error>>
    where
        L: Stream<Item = Result<Option<u8>, W::Error>>,
        W: Write,
    {
        let Console { port: AsyncPort { listener, writer }, saves, other_work, search_setup } =
            console;
        let mut work = || other_work.iter_mut().for_each(|work| work());
        loop {
            match self.inner.next_action() {
                Action::Send => {
                    // A copy, since the inner shell receives input while this is being written.
                    let output =
                        heapless::Vec::<u8, OUTBOX_BYTES>::from_slice(self.inner.output(saves));
                    if let Some(output) = output.ok().filter(|output| !output.is_empty()) {
                        let written = self.read_during(writer.write(&output), listener).await?;
                        self.inner.sent(count_written(written)?);
                        work();
                    }
                }
                Action::ProcessInput => self.inner.process_input(saves),
                Action::Flush => {
                    self.read_during(writer.flush(), listener).await?.map_err(PortError::Write)?;
                    self.inner.needs_flush = false;
                }
                Action::Think => {
                    let mut result = Ok(());
                    poll_fn(|context| {
                        self.inner.think_with(saves, search_setup.as_mut(), &mut |inbox| {
                            work();
                            if result.is_ok() && inbox.room() > 0 {
                                result =
                                    poll_byte(listener, context, &mut self.errors, inbox).map(drop);
                            }
                            result.is_err()
                        });
                        Poll::Ready(())
                    })
                    .await;
                    result?;
                }
                Action::Wait => {
                    poll_fn(|context| {
                        let has_input = self.read_ready_input(listener, context)?;
                        if has_input { Poll::Ready(Ok(())) } else { Poll::Pending }
                    })
                    .await?;
                }
                Action::End(ending) => return Ok(ending),
            }
            yield_now().await;
        }
    }

    /// Awaits `output`, and reads input meanwhile.
    async fn read_during<T, E: Error>(
        &mut self,
        output: impl Future<Output = T>,
        listener: &mut Pin<&mut impl Stream<Item = Result<Option<u8>, E>>>,
    ) -> Result<T, PortError<E>> {
        let mut output = pin!(output);
        poll_fn(|context| {
            self.read_ready_input(listener, context)?;
            output.as_mut().poll(context).map(Ok)
        })
        .await
    }

    /// Moves the input that is ready into the inbox, while it fits. Returns whether there was any.
    fn read_ready_input<E: Error>(
        &mut self,
        listener: &mut Pin<&mut impl Stream<Item = Result<Option<u8>, E>>>,
        context: &mut Context<'_>,
    ) -> Result<bool, PortError<E>> {
        // Bounded, since a port may have input or a time-out ready for ever.
        for count in 0..OUTBOX_BYTES {
            if self.inner.room() == 0
                || poll_byte(listener, context, &mut self.errors, self.inner.inbox())?.is_pending()
            {
                return Ok(count > 0);
            }
        }
        context.waker().wake_by_ref();
        Ok(true)
    }
}

/// Moves one byte or read error into the inbox, if one is ready.
fn poll_byte<E: Error>(
    listener: &mut Pin<&mut impl Stream<Item = Result<Option<u8>, E>>>,
    context: &mut Context<'_>,
    errors: &mut ReadErrors,
    inbox: &mut Inbox,
) -> Result<Poll<()>, PortError<E>> {
    match listener.as_mut().poll_next(context) {
        Poll::Pending => return Ok(Poll::Pending),
        Poll::Ready(Some(Err(error))) => errors.handle(Err(error), inbox)?,
        Poll::Ready(Some(Ok(byte))) => errors.handle(Ok(byte.as_slice()), inbox)?,
        Poll::Ready(None) => errors.handle(Ok(&[]), inbox)?,
    }
    Ok(Poll::Ready(()))
}

/// Lets the executor's other tasks run once.
async fn yield_now() {
    let mut has_yielded = false;
    poll_fn(|context| {
        if mem::replace(&mut has_yielded, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

impl<S: Storage> Default for AsyncShell<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Storage> fmt::Debug for AsyncShell<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("AsyncShell").field(&self.inner).finish()
    }
}

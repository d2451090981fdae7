//! The two halves of an async port, and a way to read that is safe to cancel.

use core::fmt;
use core::pin::Pin;

use embedded_io_async::Read;
use futures_util::stream::{Stream, unfold};

/// What an [`AsyncShell`](crate::AsyncShell) reads from and writes to. Read errors mean what they
/// mean on a [`Port`](crate::Port).
pub struct AsyncPort<'a, L, W> {
    pub(crate) listener: Pin<&'a mut L>,
    pub(crate) writer: W,
}

impl<'a, L, W> AsyncPort<'a, L, W> {
    /// Joins what [`listen`] made of the reading half to the writing half.
    pub const fn new(listener: Pin<&'a mut L>, writer: W) -> Self {
        Self { listener, writer }
    }
}

impl<L, W: fmt::Debug> fmt::Debug for AsyncPort<'_, L, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("AsyncPort").field("writer", &self.writer).finish_non_exhaustive()
    }
}

/// Each byte from `reader`, or `None` where it reports the end of input.
///
/// Some drivers lose input when a read is dropped. Here the read in progress belongs to the stream,
/// so it carries on when the shell turns to other things, returns, or is itself cancelled.
pub fn listen<R: Read>(reader: R) -> impl Stream<Item = Result<Option<u8>, R::Error>> {
    // Room for a whole USB packet.
    unfold((reader, [0; 64], 0..0), async |(mut reader, mut buffer, mut unused)| {
        if unused.is_empty() {
            match reader.read(&mut buffer).await {
                Ok(count) => unused = 0..count,
                Err(error) => return Some((Err(error), (reader, buffer, unused))),
            }
        }
        let byte = unused.next().and_then(|index| buffer.get(index).copied());
        Some((Ok(byte), (reader, buffer, unused)))
    })
}

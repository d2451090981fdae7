//! The two halves of an async port, and a way to read that is safe to cancel.

use core::fmt;
use core::pin::Pin;

use embedded_io_async::{Error, ErrorKind, ErrorType, Read, Write};
use futures_util::stream::{Stream, unfold};

const EMPTY_READS: usize = 16;

/// What an [`AsyncShell`](crate::AsyncShell) reads from and writes to. Read errors mean what they
/// mean on a [`Port`](crate::Port).
pub struct AsyncPort<'a, L, W> {
    pub(crate) listener: Pin<&'a mut L>,
    pub(crate) writer: W,
}

impl<'a, L, W> AsyncPort<'a, L, W> {
    /// Joins the stream from [`listen`] and the writing half of the port.
    pub const fn new(listener: Pin<&'a mut L>, writer: W) -> Self {
        Self { listener, writer }
    }
}

impl<L, W: fmt::Debug> fmt::Debug for AsyncPort<'_, L, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("AsyncPort").field("writer", &self.writer).finish_non_exhaustive()
    }
}

/// Each byte from `reader`, or `None` at the end of input.
///
/// USB has empty packets, so the input has ended only when 16 reads in a row give no bytes.
///
/// Some drivers lose input when a read is dropped. Here the read in progress belongs to the stream,
/// so it continues while the shell does other work, returns or is cancelled.
pub fn listen<R: Read>(reader: R) -> impl Stream<Item = Result<Option<u8>, R::Error>> {
    // Room for a whole USB packet.
    unfold((reader, [0; 64], 0..0), async |(mut reader, mut buffer, mut unused)| {
        for _ in 0..EMPTY_READS {
            if !unused.is_empty() {
                break;
            }
            match reader.read(&mut buffer).await {
                Ok(count) => unused = 0..count,
                Err(error) => return Some((Err(error), (reader, buffer, unused))),
            }
        }
        let byte = unused.next().and_then(|index| buffer.get(index).copied());
        Some((Ok(byte), (reader, buffer, unused)))
    })
}

/// Half of a port, with each error turned into its kind. Both halves of an [`AsyncPort`] must have
/// one type of error, so where they differ, as esp-hal's do, put each in one of these.
#[derive(Debug)]
pub struct ByKind<H>(pub H);

impl<H> ErrorType for ByKind<H> {
    type Error = ErrorKind;
}

impl<H: Read> Read for ByKind<H> {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        self.0.read(buffer).await.map_err(|error| error.kind())
    }
}

impl<H: Write> Write for ByKind<H> {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.0.write(bytes).await.map_err(|error| error.kind())
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        self.0.flush().await.map_err(|error| error.kind())
    }
}

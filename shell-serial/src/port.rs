//! The `Port` trait, and how the blocking and the async shell treat a port's errors.

use embedded_io::{Error, ErrorKind, Read, ReadReady, Write};

use crate::buffers::Inbox;

/// After this many failed reads in a row, the port counts as broken.
const MAX_READ_ERRORS: u8 = 100;

/// A serial port. Every type with these `embedded-io` traits is one.
///
/// A read that times out or is interrupted is tried again later, and one that returns no bytes
/// ends the input. An error of a kind that says the port is gone is returned to the caller.
/// Any other read error counts as lost input, as after an overrun or a framing error.
pub trait Port: Read + ReadReady + Write {}

impl<P: Read + ReadReady + Write> Port for P {}

/// Why the port could not be used. The game and the unsent output are kept, so play can go on.
///
/// The driver's error is in the message. It is not the `source`, since it need not be `'static`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PortError<E> {
    /// The port is gone, or does nothing but fail.
    #[error("reading failed: {0}")]
    Read(E),
    /// A write or a flush failed.
    #[error("writing failed: {0}")]
    Write(E),
    /// A write took no bytes.
    #[error("the port takes no more output")]
    WriteZero,
}

/// How many reads have failed since the last byte.
#[derive(Debug)]
pub(crate) struct ReadErrors(u8);

impl ReadErrors {
    pub(crate) const NONE: Self = Self(0);

    /// Puts the result of a read into the inbox, unless it is a fatal error.
    pub(crate) fn handle<E: Error>(
        &mut self,
        read: Result<&[u8], E>,
        inbox: &mut Inbox,
    ) -> Result<(), PortError<E>> {
        use ErrorKind::{
            BrokenPipe, ConnectionAborted, ConnectionReset, Interrupted, NotConnected, NotFound,
            TimedOut,
        };
        match read {
            Ok([]) => inbox.has_ended = true,
            Ok(bytes) => {
                self.0 = 0;
                inbox.push(bytes);
            }
            Err(error) => match error.kind() {
                TimedOut | Interrupted => {}
                BrokenPipe | ConnectionAborted | ConnectionReset | NotConnected | NotFound => {
                    return Err(PortError::Read(error));
                }
                _ if self.0 == MAX_READ_ERRORS => return Err(PortError::Read(error)),
                _ => {
                    self.0 += 1;
                    inbox.push_loss();
                }
            },
        }
        Ok(())
    }
}

/// How many bytes a write took.
pub(crate) fn count_written<E: Error>(written: Result<usize, E>) -> Result<usize, PortError<E>> {
    match written {
        Ok(0) => Err(PortError::WriteZero),
        Ok(count) => Ok(count),
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(0),
        Err(error) => Err(PortError::Write(error)),
    }
}

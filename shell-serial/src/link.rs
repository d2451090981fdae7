//! The port during one call: it sends, and all the while takes in what is typed.

use core::mem;
use core::ops::ControlFlow;

use embedded_io::{Error, ErrorKind, Read, ReadReady, Write};
use tictactoe_core::{Output, Style};

use crate::inbox::{Arrival, Inbox};

/// With the inbox full, input is left in the port, where flow control may keep it. Once this
/// much has been sent in one go, about six seconds' worth, seeing a Ctrl-C matters more.
const PATIENCE_BYTES: u32 = 65_536;
/// A Ctrl-C that was waiting before the output began was meant for the line it stands in. It
/// stops only output longer than this, which is more than the default window.
const SHORT_OUTPUT_BYTES: u32 = 2_048;
/// This many failed reads with no byte between them mean a dead port, not a noisy line.
const MAX_READ_ERRORS: u8 = 100;

/// A serial port. Every type with these `embedded-io` traits is one.
///
/// A read that times out or is interrupted is tried again later, and one that returns no bytes
/// ends the input. An error of a kind that says the port is gone is returned to the caller.
/// Any other read error counts as lost input, as after an overrun or a framing error.
pub trait Port: Read + ReadReady + Write {}

impl<P: Read + ReadReady + Write> Port for P {}

/// Why the port could not be used. The game is whole, and polling may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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

/// What is known of the line from one call to the next.
pub(crate) struct Traffic {
    pub(crate) inbox: Inbox,
    pub(crate) has_ended: bool,
    errors_in_a_row: u8,
    needs_flush: bool,
}

impl Traffic {
    pub(crate) const fn new() -> Self {
        Self { inbox: Inbox::new(), has_ended: false, errors_in_a_row: 0, needs_flush: false }
    }
}

pub(crate) struct Link<'a, P: Port> {
    port: &'a mut P,
    pub(crate) traffic: &'a mut Traffic,
    other_work: Option<&'a mut dyn FnMut()>,
    bytes_sent: u32,
    /// Whether the current line belongs to a board or a code.
    is_stoppable: bool,
    began_with_cancel: bool,
    failure: Option<PortError<P::Error>>,
}

impl<'a, P: Port> Link<'a, P> {
    pub(crate) fn new(
        port: &'a mut P,
        traffic: &'a mut Traffic,
        other_work: Option<&'a mut (dyn FnMut() + '_)>,
    ) -> Self {
        let other_work = other_work.map(|work| work as &mut dyn FnMut());
        let began_with_cancel = traffic.inbox.has_cancel();
        Self {
            port,
            traffic,
            began_with_cancel,
            other_work,
            bytes_sent: 0,
            is_stoppable: false,
            failure: None,
        }
    }

    /// Sends a byte at a time, so that even a port with no buffer is read before it overruns.
    pub(crate) fn send(&mut self, mut bytes: &[u8]) {
        while self.failure.is_none()
            && let Some((first, rest)) = bytes.split_at_checked(1)
        {
            match self.port.write(first) {
                Ok(0) => self.failure = Some(PortError::WriteZero),
                Ok(_) => bytes = rest,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.failure = Some(PortError::Write(error)),
            }
            self.bytes_sent = self.bytes_sent.saturating_add(1);
            self.traffic.needs_flush = true;
            self.receive();
        }
    }

    /// Takes in some of what has arrived, without waiting.
    pub(crate) fn receive(&mut self) {
        let must_see_cancel = self.bytes_sent > PATIENCE_BYTES && !self.traffic.inbox.has_cancel();
        if self.failure.is_none()
            && !self.traffic.has_ended
            && (self.traffic.inbox.room() > 0 || must_see_cancel)
        {
            match self.port.read_ready() {
                Ok(true) => self.read(),
                Ok(false) => {}
                Err(error) => self.note_read_error(error),
            }
        }
    }

    /// Waits for input.
    pub(crate) fn read(&mut self) {
        let mut buffer = [0; 16];
        let wanted = self.traffic.inbox.room().clamp(1, buffer.len());
        match self.port.read(&mut buffer[..wanted]) {
            Ok(0) => self.traffic.has_ended = true,
            Ok(count) => {
                self.traffic.errors_in_a_row = 0;
                for &byte in buffer.iter().take(count) {
                    self.traffic.inbox.push(Arrival::Byte(byte));
                }
            }
            Err(error) => self.note_read_error(error),
        }
    }

    pub(crate) fn flush(&mut self) {
        if self.failure.is_none() && mem::take(&mut self.traffic.needs_flush) {
            self.failure = self.port.flush().err().map(PortError::Write);
        }
    }

    /// Gives the firmware a turn, and returns whether thinking should stop.
    pub(crate) fn pause(&mut self) -> bool {
        if let Some(work) = &mut self.other_work {
            work();
        }
        self.receive();
        self.failure.is_some() || self.traffic.inbox.has_cancel()
    }

    pub(crate) fn finish(self) -> Result<(), PortError<P::Error>> {
        self.failure.map_or(Ok(()), Err)
    }

    fn note_read_error(&mut self, error: P::Error) {
        use ErrorKind::{
            BrokenPipe, ConnectionAborted, ConnectionReset, Interrupted, NotConnected, NotFound,
            TimedOut,
        };
        match error.kind() {
            TimedOut | Interrupted => {}
            BrokenPipe | ConnectionAborted | ConnectionReset | NotConnected | NotFound => {
                self.failure = Some(PortError::Read(error));
            }
            _ if self.traffic.errors_in_a_row == MAX_READ_ERRORS => {
                self.failure = Some(PortError::Read(error))
            }
            _ => {
                self.traffic.errors_in_a_row += 1;
                self.traffic.inbox.push(Arrival::Loss);
            }
        }
    }
}

impl<P: Port> Output for Link<'_, P> {
    fn write(&mut self, style: Style, text: &str) {
        self.is_stoppable |= matches!(style, Style::Label | Style::Board | Style::Code);
        self.send(text.as_bytes());
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        self.send(b"\r\n");
        let should_stop =
            self.pause() && (!self.began_with_cancel || self.bytes_sent > SHORT_OUTPUT_BYTES);
        if mem::take(&mut self.is_stoppable) && should_stop {
            self.traffic.inbox.drop_cancelled();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}

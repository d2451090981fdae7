//! One of this machine's serial ports as `embedded-io`. The shell sends and checks for input a byte at a
//! time, so both sides are buffered here, and every wait ends when a signal comes.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use embedded_io::{ErrorType, Read, ReadReady, Write};
use serial2::SerialPort;

use super::marks::ErrorMarkParser;
use crate::signals::{POLL_INTERVAL, Signals};

/// Small, since Ctrl-C cannot take back what is buffered.
const WRITE_BYTES: usize = 256;
const READ_BYTES: usize = 4096;
const QUEUED_READS: usize = 64;

pub struct BufferedPort {
    port: Arc<SerialPort>,
    signals: Signals,
    reads: Receiver<io::Result<Vec<u8>>>,
    /// An item that `read_ready` took from `reads`, and that has not been used yet.
    next_read: Option<io::Result<Vec<u8>>>,
    received: VecDeque<u8>,
    unsent: Vec<u8>,
}

impl BufferedPort {
    pub fn new(
        mut port: SerialPort,
        marks: Option<ErrorMarkParser>,
        signals: Signals,
    ) -> io::Result<Self> {
        port.set_write_timeout(POLL_INTERVAL)?;
        let port = Arc::new(port);
        let (sender, reads) = mpsc::sync_channel(QUEUED_READS);
        let reading = Arc::clone(&port);
        thread::Builder::new().spawn(move || keep_reading(&reading, marks, &sender))?;
        Ok(Self {
            port,
            signals,
            reads,
            next_read: None,
            received: VecDeque::new(),
            unsent: Vec::new(),
        })
    }
}

fn keep_reading(
    port: &SerialPort,
    mut marks: Option<ErrorMarkParser>,
    reads: &SyncSender<io::Result<Vec<u8>>>,
) {
    let mut buffer = [0; READ_BYTES];
    // Line errors arrive as marks, so an error here means that the port is gone.
    let cause = loop {
        let bytes = match port.read(&mut buffer) {
            Err(error) if is_temporary(&error) => continue,
            Err(error) => break error.to_string(),
            Ok(0) => break "it was unplugged or closed".into(),
            Ok(count) => &buffer[..count],
        };
        let pieces =
            marks.as_mut().map_or_else(|| vec![Ok(bytes.to_vec())], |marks| marks.split(bytes));
        if pieces.into_iter().any(|piece| reads.send(piece).is_err()) {
            return;
        }
    };
    let _ = reads.send(Err(io::Error::new(ErrorKind::NotConnected, cause)));
}

/// Whether the call should be tried again. It may pause first.
fn is_temporary(error: &io::Error) -> bool {
    // On macOS, `poll` may not wait for a device, and trying again at once would take a whole core.
    if error.kind() == ErrorKind::WouldBlock {
        thread::sleep(Duration::from_millis(2));
    }
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted | ErrorKind::WouldBlock)
}

fn interrupted_by_signal<T>(_: T) -> io::Error {
    ErrorKind::ConnectionAborted.into()
}

impl ErrorType for BufferedPort {
    type Error = io::Error;
}

impl ReadReady for BufferedPort {
    fn read_ready(&mut self) -> io::Result<bool> {
        self.signals.check().map_err(interrupted_by_signal)?;
        if self.next_read.is_none() {
            self.next_read = self.reads.try_recv().ok();
        }
        Ok(!self.received.is_empty() || self.next_read.is_some())
    }
}

impl Read for BufferedPort {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.received.is_empty() {
            if self.next_read.is_none() {
                self.next_read =
                    self.signals.wait_for(&self.reads, None).map_err(interrupted_by_signal)?.ok();
            }
            self.received = self.next_read.take().ok_or(ErrorKind::NotConnected)??.into();
        }
        io::Read::read(&mut self.received, buffer)
    }
}

impl Write for BufferedPort {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsent.len() >= WRITE_BYTES {
            self.flush()?;
        }
        self.unsent.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    /// With no terminal attached to a pseudo-terminal, this waits for one.
    fn flush(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            self.signals.check().map_err(interrupted_by_signal)?;
            match self.port.write(&self.unsent) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if is_temporary(&error) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

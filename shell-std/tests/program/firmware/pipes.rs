//! An emulator's standard input and output, as a serial line.

use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// Two seconds of a chip's time take an emulator a minute, and more on a busy machine.
const MAX_SILENT_SECONDS: i64 = 600;

/// A pipe holds a whole reply, so waiting for it never adds to the firmware's instruction counts.
pub struct Pipes(ChildStdin, ChildStdout);

impl Pipes {
    pub fn of(process: &mut Child) -> Self {
        Self(process.stdin.take().unwrap(), process.stdout.take().unwrap())
    }
}

impl Read for Pipes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match poll(
            &mut [PollFd::new(&self.1, PollFlags::IN)],
            Some(&Timespec { tv_sec: MAX_SILENT_SECONDS, tv_nsec: 0 }),
        )? {
            0 => Err(io::ErrorKind::TimedOut.into()),
            _ => self.1.read(buffer),
        }
    }
}

impl Write for Pipes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

//! A shell's buffer as an output. It skips the part of a piece that an earlier buffer took.

use core::ops::ControlFlow;

use crate::draw::{Output, Style};

/// The bytes that end each line of a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LineEnd {
    /// `\n`, for a desktop.
    Lf,
    /// `\r\n`, for a serial line.
    CrLf,
}

pub(super) struct Buffer<'a> {
    bytes: &'a mut [u8],
    pub(super) filled: usize,
    /// How many of the next bytes were sent already.
    pub(super) to_skip: usize,
    pub(super) has_overflowed: bool,
    line_end: LineEnd,
}

impl<'a> Buffer<'a> {
    pub(super) fn new(bytes: &'a mut [u8], line_end: LineEnd) -> Self {
        Self { bytes, filled: 0, to_skip: 0, has_overflowed: false, line_end }
    }

    pub(super) fn is_full(&self) -> bool {
        self.filled == self.bytes.len()
    }
}

impl Output for Buffer<'_> {
    fn write(&mut self, _: Style, text: &str) {
        let (skipped, new) = text.as_bytes().split_at(self.to_skip.min(text.len()));
        let room = &mut self.bytes[self.filled..];
        let count = room.len().min(new.len());
        room[..count].copy_from_slice(&new[..count]);
        self.to_skip -= skipped.len();
        self.filled += count;
        self.has_overflowed |= count < new.len();
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        self.write(Style::Plain, if self.line_end == LineEnd::Lf { "\n" } else { "\r\n" });
        ControlFlow::Continue(())
    }
}

//! The shell as a state machine with no I/O. The blocking and the async shell are built on it.

use core::fmt;

use tictactoe_core::Storage;
use tictactoe_core::dialogue::{Dialogue, Ending, LineEnd, Options, Saves, Status};
use tictactoe_core::opponent::Search;

use crate::buffers::{Inbox, Outbox};
use crate::console::{Compute, SearchSetup};
use crate::line_editor::LineEditor;
use crate::name::MAX_NAME_BYTES;

/// While the inbox is full, input is left in the driver, where flow control may keep it. Once a reply
/// is this long, about six seconds at 115,200 baud, the shell reads on to look for a Ctrl-C.
const LONG_REPLY_BYTES: u32 = 65_536;
/// A Ctrl-C that was typed before a reply began was meant to cancel a line of input. It stops the
/// reply only after this many bytes, which is more than the default window takes.
const SHORT_REPLY_BYTES: u32 = 2_048;

/// What a [`ByteShell`] needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// Send some of these 1 to 64 bytes, and tell [`ByteShell::sent`] how many.
    Send(&'a [u8]),
    /// Call [`ByteShell::step`] again.
    Busy,
    /// Wait for input. All output has been sent, so flush the driver, and sleep if you like.
    Idle,
    /// The dialogue is over until the next [`ByteShell::start`]. All output has been sent.
    Ended(Ending),
}

/// What to do next. Every shell is a loop around [`ByteShell::next_action`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Send,
    ProcessInput,
    Flush,
    Think,
    Wait,
    End(Ending),
}

/// The game for any driver: you pass bytes in and take bytes out. Its moves are in the storage `S`.
///
/// No call waits for the port. It is under 3 KiB plus the storage, and [`new`](Self::new) is all
/// zero bytes, so a `static` one takes no flash. The crate's front page has an example.
#[repr(C)]
pub struct ByteShell<S> {
    /// Whether anything has been sent since the driver was last flushed.
    pub(crate) needs_flush: bool,
    reply: ReplyProgress,
    outbox: Outbox,
    editor: LineEditor,
    inbox: Inbox,
    dialogue: Dialogue<S, MAX_NAME_BYTES>,
}

/// How much of the latest reply has been sent.
struct ReplyProgress {
    bytes: u32,
    began_with_cancel: bool,
}

impl ReplyProgress {
    fn begin(inbox: &Inbox) -> Self {
        Self { bytes: 0, began_with_cancel: inbox.has_cancel() }
    }
}

impl<S: Storage> ByteShell<S> {
    /// A shell that has yet to [`start`](Self::start).
    pub const fn new() -> Self {
        Self {
            needs_flush: false,
            dialogue: Dialogue::new(),
            inbox: Inbox::new(),
            editor: LineEditor::new(),
            outbox: Outbox::new(),
            reply: ReplyProgress { bytes: 0, began_with_cancel: false },
        }
    }

    /// Opens a dialogue, and forgets any earlier game. What was typed ahead is kept.
    pub fn start(&mut self, options: &Options<'_>, saves: &mut impl Saves) {
        self.inbox.has_ended = false;
        self.editor.clear_line();
        self.outbox.clear();
        self.reply = ReplyProgress::begin(&self.inbox);
        self.dialogue.open(options, saves);
    }

    /// How many bytes to read from the driver now, if it can hold the rest back.
    #[inline]
    pub fn room(&self) -> usize {
        match self.inbox.room() {
            0 if self.reply.bytes > LONG_REPLY_BYTES => {
                (self.dialogue.has_reply() && !self.inbox.has_cancel() && !self.inbox.has_ended)
                    .into()
            }
            room => room,
        }
    }

    /// Takes input, at any time. Up to 512 bytes are queued. Any more count as lost, except for a
    /// Ctrl-C.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.inbox.push(bytes);
    }

    /// Reports an overrun or a framing error. Call it before passing on any byte that came after
    /// the loss. If the driver cannot tell which those are, drop all that it holds.
    pub fn receive_loss(&mut self) {
        self.inbox.push_loss();
    }

    /// Reports that there will be no more input, so the dialogue ends once the rest is used.
    pub fn receive_end(&mut self) {
        self.inbox.has_ended = true;
    }

    /// Does the next piece of work, and says what is needed then. Only a computer's move and
    /// `saves` take long.
    ///
    /// `search` is for levels 6 to 10 and the coach. Most firmware passes [`Search::none`]. While
    /// [`Dialogue::is_coaching`], give it no time limit, so that the coach's answers are repeatable.
    pub fn step(&mut self, saves: &mut impl Saves, search: &mut Search<'_>) -> Step<'_> {
        // `Idle` and `Ended` leave the flushing to the caller.
        self.needs_flush = false;
        match self.next_action() {
            Action::Send | Action::Flush => {}
            Action::ProcessInput => self.process_input(saves),
            Action::Think => self.think(saves, |_, compute| compute(search)),
            Action::Wait => return Step::Idle,
            Action::End(ending) => return Step::Ended(ending),
        }
        match self.output(saves) {
            [] => Step::Busy,
            bytes => Step::Send(bytes),
        }
    }

    /// Reports that the driver has taken the first `count` bytes of the last [`Step::Send`].
    pub fn sent(&mut self, count: usize) {
        self.outbox.remove(count);
        self.needs_flush = true;
    }

    /// The dialogue, to look at the game or to rescue it.
    pub fn dialogue(&self) -> &Dialogue<S, MAX_NAME_BYTES> {
        &self.dialogue
    }

    pub(crate) fn status(&self) -> Status {
        self.dialogue.status()
    }

    pub(crate) fn inbox(&mut self) -> &mut Inbox {
        &mut self.inbox
    }

    pub(crate) fn next_action(&self) -> Action {
        if !self.outbox.is_empty() || self.editor.has_erasures() || self.dialogue.has_reply() {
            return Action::Send;
        }
        match self.status() {
            // A flush may block, so it is put off while a paste is still coming in.
            Status::Asking(_) if !self.inbox.is_empty() => Action::ProcessInput,
            _ if self.needs_flush => Action::Flush,
            Status::Thinking => Action::Think,
            Status::Ended(ending) => Action::End(ending),
            _ => Action::Wait,
        }
    }

    /// What is to be sent next. It is empty if the rest of a reply turns out to have no text.
    pub(crate) fn output(&mut self, saves: &mut impl Saves) -> &[u8] {
        if self.outbox.is_empty() {
            if self.editor.has_erasures() {
                self.editor.echo_erasure(&mut self.outbox);
            } else if self.dialogue.has_reply() {
                self.pull(saves);
            }
        }
        self.outbox.bytes()
    }

    /// The first byte of [`output`](Self::output). This is quicker than taking the slice.
    #[inline]
    pub(crate) fn next_byte(&mut self, saves: &mut impl Saves) -> Option<u8> {
        self.outbox.first().or_else(|| self.output(saves).first().copied())
    }

    fn pull(&mut self, saves: &mut impl Saves) {
        if !self.reply.began_with_cancel || self.reply.bytes > SHORT_REPLY_BYTES {
            self.interrupt_if_cancelled();
        }
        self.outbox.fill(|buffer| self.dialogue.pull(buffer, LineEnd::CrLf, saves));
        self.reply.bytes = self.reply.bytes.saturating_add(self.outbox.bytes().len() as u32);
    }

    fn interrupt_if_cancelled(&mut self) {
        if self.inbox.has_cancel() && self.dialogue.interrupt() {
            self.inbox.drop_cancelled();
        }
    }

    /// Processes input until an answer is complete or the outbox is full of echo.
    pub(crate) fn process_input(&mut self, saves: &mut impl Saves) {
        let mut has_answered = false;
        while !has_answered
            && self.outbox.has_room()
            && !self.editor.has_erasures()
            && let Some(received) = self.inbox.pop()
        {
            self.editor.take(received, &mut self.outbox, &mut |input| {
                self.reply = ReplyProgress::begin(&self.inbox);
                self.dialogue.submit(input, saves);
                has_answered = true;
            });
        }
    }

    /// Does the computer's next step, with a search if there is a `search_setup`. `poll_port` is
    /// called often during a search. It fills the inbox, and returns whether the port has failed.
    pub(crate) fn think_with(
        &mut self,
        saves: &mut impl Saves,
        search_setup: Option<&mut SearchSetup<'_>>,
        poll_port: &mut dyn FnMut(&mut Inbox) -> bool,
    ) {
        let is_coaching = self.dialogue.is_coaching();
        self.think(saves, |inbox, compute| match search_setup {
            Some(setup) => (setup.run)(
                setup,
                is_coaching,
                &mut || poll_port(inbox) || inbox.has_cancel(),
                compute,
            ),
            None => compute(&mut Search::none()),
        });
    }

    fn think(&mut self, saves: &mut impl Saves, with_search: impl FnOnce(&mut Inbox, Compute<'_>)) {
        // A review may judge many moves without any output, so Ctrl-C is checked here too.
        self.interrupt_if_cancelled();
        if !self.dialogue.has_reply() {
            with_search(&mut self.inbox, &mut |search| {
                self.dialogue.compute(search, saves);
            });
            self.reply = ReplyProgress::begin(&self.inbox);
        }
    }
}

impl<S: Storage> Default for ByteShell<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Storage> fmt::Debug for ByteShell<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("ByteShell").field("status", &self.status()).finish_non_exhaustive()
    }
}

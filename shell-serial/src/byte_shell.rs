//! The heart of every serial shell: bytes in and bytes out, and what to do next, with no I/O.

use core::fmt;

use tictactoe_core::Storage;
use tictactoe_core::dialogue::{Dialogue, Ending, LineEnd, Options, Saves, Status};
use tictactoe_core::opponent::Search;

use crate::console::{Compute, Thinking};
use crate::inbox::Inbox;
use crate::name::MAX_NAME_BYTES;
use crate::outbox::Outbox;
use crate::typing::Typing;

/// With the inbox full, input is left in the driver, where flow control may keep it. Once this
/// much has been sent in one go, about six seconds' worth, seeing a Ctrl-C matters more.
const PATIENCE_BYTES: u32 = 65_536;
/// A Ctrl-C that was waiting before a reply began was meant for the line it stands in. It stops
/// only a reply longer than this, which is more than the default window.
const SHORT_REPLY_BYTES: u32 = 2_048;

/// What a [`ByteShell`] needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// Send some of these 1 to 64 bytes, and tell [`ByteShell::sent`] how many.
    Send(&'a [u8]),
    /// Another step.
    Busy,
    /// Input. All output has been sent, so flush the driver, and sleep if you like.
    Idle,
    /// Nothing, until the next [`ByteShell::start`]. All output has been sent.
    Ended(Ending),
}

/// What is to be done next. Every shell is a loop round [`ByteShell::job`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Job {
    Send,
    TakeTyped,
    Flush,
    Think,
    Wait,
    End(Ending),
}

/// The game as bytes in and bytes out, for any driver, with its moves in the storage `S`.
///
/// No call waits for the line. It is under 3 KiB plus the storage, and [`new`](Self::new) is all
/// zero bytes, so a `static` one takes no flash. The crate's front page has an example.
#[repr(C)]
pub struct ByteShell<S> {
    /// Whether anything has been sent since the driver was last flushed.
    pub(crate) needs_flush: bool,
    reply: Progress,
    outbox: Outbox,
    typing: Typing,
    inbox: Inbox,
    dialogue: Dialogue<S, MAX_NAME_BYTES>,
}

/// How the latest reply is getting on.
struct Progress {
    bytes: u32,
    began_with_cancel: bool,
}

impl Progress {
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
            typing: Typing::new(),
            outbox: Outbox::new(),
            reply: Progress { bytes: 0, began_with_cancel: false },
        }
    }

    /// Opens a dialogue, and forgets any earlier game. What was typed ahead is kept.
    pub fn start(&mut self, options: &Options<'_>, saves: &mut impl Saves) {
        self.inbox.has_ended = false;
        self.typing.clear_line();
        self.outbox.clear();
        self.reply = Progress::begin(&self.inbox);
        self.dialogue.open(options, saves);
    }

    /// How many bytes to read from the driver now, if it can hold the rest back.
    #[inline]
    pub fn room(&self) -> usize {
        match self.inbox.room() {
            0 if self.reply.bytes > PATIENCE_BYTES => {
                (self.dialogue.has_reply() && !self.inbox.has_cancel() && !self.inbox.has_ended)
                    .into()
            }
            room => room,
        }
    }

    /// Takes in what was typed, at any time. Up to 512 bytes wait for their turn; any more count
    /// as lost, but for a Ctrl-C.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.inbox.push(bytes);
    }

    /// Notes an overrun or a framing error. Call it before passing on any byte that came after
    /// the loss. If the driver cannot tell which those are, drop all that it holds.
    pub fn receive_loss(&mut self) {
        self.inbox.push_loss();
    }

    /// Notes that there will be no more input, so the dialogue ends once the rest is used.
    pub fn receive_end(&mut self) {
        self.inbox.has_ended = true;
    }

    /// Does the next piece of work, and says what is needed then. Only a computer's move and
    /// `saves` take long. `search` is for the `hard` level; most firmware has [`Search::none`].
    pub fn step(&mut self, saves: &mut impl Saves, search: &mut Search<'_>) -> Step<'_> {
        // `Idle` and `Ended` leave the flushing to the caller.
        self.needs_flush = false;
        match self.job() {
            Job::Send | Job::Flush => {}
            Job::TakeTyped => self.take_typed(saves),
            Job::Think => self.think(saves, |_, compute| compute(search)),
            Job::Wait => return Step::Idle,
            Job::End(ending) => return Step::Ended(ending),
        }
        match self.output(saves) {
            [] => Step::Busy,
            bytes => Step::Send(bytes),
        }
    }

    /// Notes that the driver has taken the first `count` bytes of the last [`Step::Send`].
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

    pub(crate) fn job(&self) -> Job {
        if !self.outbox.is_empty() || self.typing.has_erasures() || self.dialogue.has_reply() {
            return Job::Send;
        }
        match self.status() {
            // A flush may wait for the line, so it is put off while a paste is still coming in.
            Status::Asking(_) if !self.inbox.is_empty() => Job::TakeTyped,
            _ if self.needs_flush => Job::Flush,
            Status::Thinking => Job::Think,
            Status::Ended(ending) => Job::End(ending),
            _ => Job::Wait,
        }
    }

    /// What is to be sent next. It is empty if the rest of a reply turns out to have no words.
    pub(crate) fn output(&mut self, saves: &mut impl Saves) -> &[u8] {
        if self.outbox.is_empty() {
            if self.typing.has_erasures() {
                self.typing.echo_erasure(&mut self.outbox);
            } else if self.dialogue.has_reply() {
                self.pull(saves);
            }
        }
        self.outbox.bytes()
    }

    /// The first byte of [`output`](Self::output), for less work.
    #[inline]
    pub(crate) fn next_byte(&mut self, saves: &mut impl Saves) -> Option<u8> {
        self.outbox.first().or_else(|| self.output(saves).first().copied())
    }

    fn pull(&mut self, saves: &mut impl Saves) {
        if !self.reply.began_with_cancel || self.reply.bytes > SHORT_REPLY_BYTES {
            self.heed_cancel();
        }
        self.outbox.fill(|buffer| self.dialogue.pull(buffer, LineEnd::CrLf, saves));
        self.reply.bytes = self.reply.bytes.saturating_add(self.outbox.bytes().len() as u32);
    }

    fn heed_cancel(&mut self) {
        if self.inbox.has_cancel() && self.dialogue.interrupt() {
            self.inbox.drop_cancelled();
        }
    }

    /// Uses what was typed, up to one answer or as much as can be echoed in one go.
    pub(crate) fn take_typed(&mut self, saves: &mut impl Saves) {
        let mut has_answered = false;
        while !has_answered
            && self.outbox.has_room()
            && !self.typing.has_erasures()
            && let Some(arrival) = self.inbox.pop()
        {
            self.typing.take(arrival, &mut self.outbox, &mut |input| {
                self.reply = Progress::begin(&self.inbox);
                self.dialogue.submit(input, saves);
                has_answered = true;
            });
        }
    }

    /// Makes the computer's move with what the firmware has lent. `listen` is called often during
    /// a search, to fill the inbox, and returns whether the line has failed.
    pub(crate) fn think_with(
        &mut self,
        saves: &mut impl Saves,
        thinking: Option<&mut Thinking<'_>>,
        listen: &mut dyn FnMut(&mut Inbox) -> bool,
    ) {
        let is_review = self.dialogue.review_progress().is_some();
        self.think(saves, |inbox, compute| match thinking {
            Some(thinking) => (thinking.lend)(
                thinking,
                is_review,
                &mut || listen(inbox) || inbox.has_cancel(),
                compute,
            ),
            None => compute(&mut Search::none()),
        });
    }

    fn think(&mut self, saves: &mut impl Saves, lend: impl FnOnce(&mut Inbox, Compute<'_>)) {
        // A review stops here, since it may go many moves without a word.
        self.heed_cancel();
        if !self.dialogue.has_reply() {
            lend(&mut self.inbox, &mut |search| {
                self.dialogue.compute(search, saves);
            });
            self.reply = Progress::begin(&self.inbox);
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

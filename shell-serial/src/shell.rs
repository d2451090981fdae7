//! Drives the dialogue from what is typed on a port.

use core::cell::RefCell;
use core::mem;
use core::ops::ControlFlow;

use tictactoe_core::dialogue::{Dialogue, Ending, Input, Options, Saves, Status};
use tictactoe_core::opponent::Search;
use tictactoe_core::{Output, Storage, Style};

use crate::console::{Console, Thinking};
use crate::editor::Editor;
use crate::inbox::Arrival;
use crate::keys::{Key, Keys};
use crate::link::{Link, Port, PortError, Traffic};
use crate::name::MAX_NAME_BYTES;

const ERASE_ECHO: &[u8] = b"\x08 \x08";

/// The game on a serial line, with its moves in the storage `S`.
///
/// It is about 1 KiB plus the storage. [`new`](Self::new) is `const`, so it can stand in a
/// `static` and stay off the stack.
pub struct Shell<S> {
    traffic: Traffic,
    typing: Typing<S>,
}

/// The dialogue, and the answer that is being typed for it.
struct Typing<S> {
    dialogue: Dialogue<S, MAX_NAME_BYTES>,
    keys: Keys,
    editor: Editor,
    /// From a loss of input up to the next empty line or Ctrl-C.
    is_ignoring: bool,
}

impl<S: Storage> Shell<S> {
    /// A shell that has yet to [`start`](Self::start) or [`run`](Self::run).
    pub const fn new() -> Self {
        let typing = Typing {
            dialogue: Dialogue::new(),
            keys: Keys::Ready,
            editor: Editor::new(),
            is_ignoring: false,
        };
        Self { traffic: Traffic::new(), typing }
    }

    /// Plays from the first question until the players quit, waiting for input as needed.
    pub fn run<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
        options: &Options<'_>,
    ) -> Result<Ending, PortError<P::Error>> {
        self.start(console, options)?;
        self.finish(console)
    }

    /// Plays on from wherever the dialogue stands until the players quit, waiting for input as
    /// needed. After an error from [`run`](Self::run), this goes on with the same game.
    pub fn finish<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
    ) -> Result<Ending, PortError<P::Error>> {
        loop {
            match self.poll(console)? {
                Status::Ended(ending) => return Ok(ending),
                Status::Asking(_) if self.is_idle() => {
                    let mut link = Link::new(&mut console.port, &mut self.traffic, None);
                    link.read();
                    link.finish()?;
                }
                _ => {}
            }
        }
    }

    /// Asks the first question, and forgets any earlier game. What was typed ahead is kept.
    pub fn start<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
        options: &Options<'_>,
    ) -> Result<Status, PortError<P::Error>> {
        self.traffic.has_ended = false;
        self.typing.editor.clear();
        let mut link =
            Link::new(&mut console.port, &mut self.traffic, console.other_work.as_deref_mut());
        let status = self.typing.dialogue.start(options, &mut link, &mut console.saves);
        link.flush();
        link.finish().map(|()| status)
    }

    /// Does the next piece of work, if there is one: a typed byte, with the answer that it may
    /// complete, or a computer's move. It never waits for input, but does wait for output.
    pub fn poll<P: Port>(
        &mut self,
        console: &mut Console<'_, P, impl Saves>,
    ) -> Result<Status, PortError<P::Error>> {
        let mut link =
            Link::new(&mut console.port, &mut self.traffic, console.other_work.as_deref_mut());
        match self.typing.dialogue.status() {
            Status::Ended(_) => {}
            Status::Thinking => link = self.typing.think(link, console.thinking.as_mut()),
            _ => self.typing.take_next(&mut link, &mut console.saves),
        }
        let status = self.typing.dialogue.status();
        // A flush may wait for the line, so it is put off while a paste is still coming in.
        if link.traffic.inbox.is_empty() || !matches!(status, Status::Asking(_)) {
            link.flush();
        }
        link.finish().map(|()| status)
    }

    /// Whether [`poll`](Self::poll) has nothing to do until the port has more input, so that a
    /// main loop may sleep.
    pub fn is_idle(&self) -> bool {
        match self.typing.dialogue.status() {
            Status::Thinking => false,
            Status::Ended(_) => true,
            _ => self.traffic.inbox.is_empty() && !self.traffic.has_ended,
        }
    }

    /// The dialogue, to look at the game or to rescue it.
    pub fn dialogue(&self) -> &Dialogue<S, MAX_NAME_BYTES> {
        &self.typing.dialogue
    }
}

impl<S: Storage> Default for Shell<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Storage> Typing<S> {
    fn take_next<P: Port>(&mut self, link: &mut Link<'_, P>, saves: &mut impl Saves) {
        if link.traffic.inbox.is_empty() {
            link.receive();
        }
        match link.traffic.inbox.pop() {
            Some(Arrival::Byte(byte)) => {
                if let Some(key) = self.keys.push(byte) {
                    self.press(key, link, saves);
                }
            }
            // The line so far stays in the editor, so that its end is not taken for an empty line.
            Some(Arrival::Loss) if !mem::replace(&mut self.is_ignoring, true) => {
                if !self.editor.is_empty() {
                    link.send(b"\r\n");
                }
                self.dialogue.answer(Input::Lost, link, saves);
            }
            Some(Arrival::Loss) => {}
            None if !link.traffic.has_ended => {}
            None if !self.editor.is_empty() => self.press(Key::Enter, link, saves),
            None => drop(self.dialogue.answer(Input::End, link, saves)),
        }
    }

    fn press<P: Port>(&mut self, key: Key, link: &mut Link<'_, P>, saves: &mut impl Saves) {
        match key {
            Key::Cancel => self.submit(Some(Input::Cancel), b"^C\r\n", link, saves),
            Key::Enter if self.is_ignoring && !self.editor.is_empty() => self.editor.clear(),
            Key::Enter => self.submit(None, b"\r\n", link, saves),
            Key::Text(byte) if self.is_ignoring => self.editor.push(byte),
            Key::Erase | Key::EraseLine if self.is_ignoring => {}
            Key::Text(byte) => {
                self.editor.push(byte);
                // Each character shows as one column, which is what an erase takes back.
                link.send(&[match byte {
                    b'\t' => b' ',
                    ..b' ' => b'?',
                    _ => byte,
                }]);
            }
            Key::Erase | Key::EraseLine => {
                while self.editor.erase() {
                    link.send(ERASE_ECHO);
                    if key == Key::Erase {
                        break;
                    }
                }
            }
        }
    }

    /// Hands the dialogue the typed line, or `instead` in its place.
    fn submit<P: Port>(
        &mut self,
        instead: Option<Input<'_>>,
        echo: &[u8],
        link: &mut Link<'_, P>,
        saves: &mut impl Saves,
    ) {
        link.send(echo);
        self.dialogue.answer(instead.unwrap_or(self.editor.input()), link, saves);
        self.editor.clear();
        self.is_ignoring = false;
    }

    fn think<'a, P: Port>(
        &mut self,
        mut link: Link<'a, P>,
        thinking: Option<&mut Thinking<'_>>,
    ) -> Link<'a, P> {
        let Some(Thinking { memory, clock, limit }) = thinking else {
            self.dialogue.think(&mut link, &mut Search::none());
            return link;
        };
        // The search watches the port for Ctrl-C, and the move is then written to it.
        let link = RefCell::new(link);
        let started = clock();
        let mut should_stop =
            || link.borrow_mut().pause() || clock().saturating_sub(started) >= *limit;
        self.dialogue.think(&mut Shared(&link), &mut Search::new(memory, &mut should_stop));
        link.into_inner()
    }
}

struct Shared<'a, O>(&'a RefCell<O>);

impl<O: Output> Output for Shared<'_, O> {
    fn write(&mut self, style: Style, text: &str) {
        self.0.borrow_mut().write(style, text);
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        self.0.borrow_mut().end_line()
    }
}

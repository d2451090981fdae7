//! The whole conversation with the players, as a state machine with no I/O of its own.
//!
//! A shell [opens](Dialogue::open) it, and then takes turns: it [pulls](Dialogue::pull) the reply
//! into a buffer of its own, and does what the [`Status`] asks for. The dialogue never waits and
//! reads no clock, so the same answers and seed give the same text on every shell.
//!
//! ```
//! use tictactoe_core::dialogue::{Dialogue, Input, LineEnd, NoSaves, Options, Status};
//! use tictactoe_core::{Sparse, opponent::Search};
//!
//! let mut answers = ["n", "2", "3", "1", "2 2", "n"].into_iter();
//! let (mut buffer, mut said) = ([0; 64], Vec::new());
//! let mut dialogue = Dialogue::<Sparse<100>>::new();
//!
//! dialogue.open(&Options::default(), &mut NoSaves);
//! loop {
//!     while dialogue.has_reply() {
//!         let count = dialogue.pull(&mut buffer, LineEnd::Lf, &mut NoSaves);
//!         said.extend_from_slice(&buffer[..count]);
//!     }
//!     match dialogue.status() {
//!         Status::Ended(_) => break,
//!         Status::Thinking => dialogue.compute(&mut Search::none(), &mut NoSaves),
//!         _ => {
//!             let input = answers.next().map_or(Input::End, |line| Input::Line(line.as_bytes()));
//!             dialogue.submit(input, &mut NoSaves)
//!         }
//!     };
//! }
//! assert!(String::from_utf8(said).unwrap().contains("X is the winner!"));
//! ```
//!
//! A shell that may block, or that wants styles, can have each reply pushed to its
//! [`Output`] instead, with [`Dialogue::push`].

// One typed move goes through these files, in this order:
//
//   parse, command -> transition/ -> session -> journal    what changes, and who is told
//                          `-------> reply ---> render/    what is shown
mod change;
mod command;
mod complaint;
mod input;
mod journal;
mod notes;
mod options;
mod parse;
mod parse_error;
mod question;
mod reading;
mod render;
mod reply;
mod saves;
mod score;
mod session;
mod state;
mod status;
mod transition;
mod view;

pub use change::{Change, Entry, Purpose};
pub use input::Input;
pub use options::{Options, Party, Seeding};
pub use parse_error::ParseError;
pub use question::Question;
pub use render::LineEnd;
pub use saves::{DeleteError, NoSaves, Saves, WriteError};
pub use score::Score;
pub use status::{Ending, Status};
pub use view::ViewWidth;

use core::fmt;

use heapless::String;

use crate::board::Storage;
use crate::cell::Cell;
use crate::draw::Output;
use crate::game::Game;
use crate::opponent::Search;
use journal::Reporter;
use notes::Notes;
use options::Settings;
use render::{Renderer, Scene};
use reply::{Reply, Section};
use session::Session;
use state::{State, Task};
use transition::{Context, Paste};

/// One conversation, with its game in the storage `S`. It remembers the name of a save of up to
/// `NAME_BYTES` bytes, and refuses longer ones.
///
/// Each transition ([`open`](Self::open), [`submit`](Self::submit), [`compute`](Self::compute))
/// leaves a reply, and drops whatever was left of the one before.
#[repr(C)] // Small fields first, where a Cortex-M0 reaches them in one instruction.
pub struct Dialogue<S, const NAME_BYTES: usize = 32> {
    stage: Stage,
    notes: Notes<String<NAME_BYTES>>,
    session: Session<S, String<NAME_BYTES>>,
}

/// Unlike an `Option`, this is sure to start as zero bytes, which keeps a `static` out of flash.
#[repr(u8)]
#[allow(clippy::large_enum_variant, reason = "there is no heap to box it on")]
enum Stage {
    Unopened,
    Opened(Conversation),
}

#[repr(C)] // Small fields first, where a Cortex-M0 reaches them in one instruction.
struct Conversation {
    reporter: Reporter,
    settings: Settings,
    renderer: Renderer,
    paste: Paste,
}

impl<S: Storage, const NAME_BYTES: usize> Dialogue<S, NAME_BYTES> {
    /// A dialogue that has yet to be opened. It can stand in a `static`.
    pub const fn new() -> Self {
        Self { session: Session::new(), notes: Notes::new(), stage: Stage::Unopened }
    }

    /// Opens the conversation, and forgets any earlier one.
    pub fn open(&mut self, options: &Options<'_>, saves: &mut impl Saves) -> Status {
        self.begin(options);
        self.transition(saves, |cx, _, _| transition::open(cx, options))
    }

    /// The same, but with `game` in play, as if it had been loaded.
    pub fn open_with(
        &mut self,
        game: Game<S>,
        options: &Options<'_>,
        saves: &mut impl Saves,
    ) -> Status {
        self.begin(options);
        self.transition(saves, |cx, _, _| transition::open_with(cx, game))
    }

    /// Takes the next input, if a question is being asked.
    pub fn submit(&mut self, input: Input<'_>, saves: &mut impl Saves) -> Status {
        match self.status() {
            Status::Asking(_) => self
                .transition(saves, |cx, paste, state| transition::receive(cx, paste, state, input)),
            status => status,
        }
    }

    /// Does the computer's next piece of work, if it has one: it makes one move, answers `why`,
    /// or judges one move for `review`.
    pub fn compute(&mut self, search: &mut Search<'_>, saves: &mut impl Saves) -> Status {
        self.think_unreported(search);
        self.report(saves)
    }

    /// Whether some of the reply has yet to be pulled or pushed.
    pub fn has_reply(&self) -> bool {
        self.reply().is_some_and(|reply| reply.first_section().is_some())
    }

    /// Fills `buffer` with the next bytes of the reply, and returns how many there were. That is
    /// less than its length only when the reply is over. `saves` is read for a list of them.
    ///
    /// A buffer may have any size, but under about 32 bytes much text is made more than once.
    pub fn pull(&mut self, buffer: &mut [u8], line_end: LineEnd, saves: &mut impl Saves) -> usize {
        self.renderer(saves)
            .map_or(0, |(renderer, mut scene)| renderer.pull(&mut scene, buffer, line_end))
    }

    /// Writes the reply to `output`, in styled spans. If part of a line has been pulled, some of
    /// that is written again.
    pub fn push(&mut self, output: &mut dyn Output, saves: &mut impl Saves) {
        if let Some((renderer, mut scene)) = self.renderer(saves) {
            renderer.push(&mut scene, output);
        }
    }

    /// For Ctrl-C: stops a board, a code, a list of moves or a review at the end of its line, and
    /// returns whether one was under way. A board gives way to the default window, which is set.
    pub fn interrupt(&mut self) -> bool {
        let Stage::Opened(conversation) = &mut self.stage else { return false };
        if let State::Thinking(task @ Task::Review { .. }) = &mut conversation.renderer.reply.next {
            *task = Task::StopReview;
            return true;
        }
        let session: &Session<S> = &self.session;
        conversation.renderer.interrupt(session.game())
    }

    /// [`open`](Self::open), and then [`push`](Self::push).
    pub fn start(
        &mut self,
        options: &Options<'_>,
        output: &mut dyn Output,
        saves: &mut impl Saves,
    ) -> Status {
        self.open(options, saves);
        self.push(output, saves);
        self.status()
    }

    /// [`submit`](Self::submit), and then [`push`](Self::push). Whatever the computer has still
    /// to do is done first, without search.
    pub fn answer(
        &mut self,
        input: Input<'_>,
        output: &mut dyn Output,
        saves: &mut impl Saves,
    ) -> Status {
        while self.status() == Status::Thinking {
            self.compute(&mut Search::none(), saves);
            self.push(output, saves);
        }
        self.submit(input, saves);
        self.push(output, saves);
        self.status()
    }

    /// [`compute`](Self::compute), and then [`push`](Self::push). It has no saves to tell of the
    /// move, so a journal hears of it only with the next answer.
    pub fn think(&mut self, output: &mut dyn Output, search: &mut Search<'_>) -> Status {
        self.think_unreported(search);
        self.push(output, &mut NoSaves);
        self.status()
    }

    /// What the dialogue needs once its reply is out.
    pub fn status(&self) -> Status {
        self.reply().map_or(Status::Ended(Ending::Goodnight), |reply| reply.next.status())
    }

    /// The game in play or just finished. There is none while a game is being set up.
    pub fn game(&self) -> Option<&Game<S>> {
        let is_in_play = self.session().is_open() && !matches!(self.status(), Status::Ended(_));
        self.unsaved_game().or(is_in_play.then(|| self.session().game()))
    }

    /// The game that would be lost if the shell stopped now.
    pub fn unsaved_game(&self) -> Option<&Game<S>> {
        self.session().has_unsaved_changes().then(|| self.session().game())
    }

    /// What `score` would say.
    pub fn score(&self) -> Score {
        self.session().score()
    }

    /// Whether `undo` would take anything back.
    pub fn can_undo(&self) -> bool {
        self.game().and_then(transition::kept_by_undo).is_some()
    }

    /// The moves that were taken back and that `redo` can play again, the next one first.
    pub fn undone(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.session().undone().map(|index| self.session().game().recorded(index))
    }

    /// How many moves a review has judged, and of how many, while one is under way.
    pub fn review_progress(&self) -> Option<(usize, usize)> {
        let State::Thinking(Task::Review { done, .. }) = self.reply()?.next else { return None };
        Some((done, self.session().game().move_count()))
    }

    fn session(&self) -> &Session<S> {
        &self.session
    }

    fn reply(&self) -> Option<&Reply> {
        let Stage::Opened(conversation) = &self.stage else { return None };
        Some(&conversation.renderer.reply)
    }

    fn begin(&mut self, options: &Options<'_>) {
        let session: &mut Session<S> = &mut self.session;
        session.forget();
        self.stage = Stage::Opened(Conversation {
            settings: Settings::new(options),
            paste: Paste::new(),
            reporter: Reporter::default(),
            renderer: Renderer::new(Reply::silent(State::Resume)),
        });
    }

    fn transition<V: Saves>(
        &mut self,
        saves: &mut V,
        run: impl FnOnce(&mut Context<'_, S, V>, &mut Paste, State) -> Reply,
    ) -> Status {
        if let Stage::Opened(Conversation { settings, paste, renderer, .. }) = &mut self.stage {
            let mut cx =
                Context { session: &mut self.session, settings, notes: &mut self.notes, saves };
            renderer.begin(run(&mut cx, paste, renderer.reply.next));
        }
        self.report(saves)
    }

    fn think_unreported(&mut self, search: &mut Search<'_>) {
        if let Stage::Opened(Conversation { settings, renderer, .. }) = &mut self.stage
            && let State::Thinking(task) = renderer.reply.next
        {
            renderer.begin(transition::think(&mut self.session, settings, task, search));
        }
    }

    fn report(&mut self, saves: &mut impl Saves) -> Status {
        if let Stage::Opened(Conversation { reporter, renderer, .. }) = &mut self.stage
            && reporter.report(&mut self.session, saves, &mut self.notes)
        {
            renderer.reply.add(Section::JournalTip);
        }
        self.status()
    }

    fn renderer<'a, V>(
        &'a mut self,
        saves: &'a mut V,
    ) -> Option<(&'a mut Renderer, Scene<'a, S, V>)> {
        let Stage::Opened(Conversation { settings, renderer, .. }) = &mut self.stage else {
            return None;
        };
        Some((renderer, Scene { session: &self.session, settings, notes: &mut self.notes, saves }))
    }
}

impl<S: Storage, const NAME_BYTES: usize> Default for Dialogue<S, NAME_BYTES> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Storage, const NAME_BYTES: usize> fmt::Debug for Dialogue<S, NAME_BYTES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Dialogue");
        fields.field("status", &self.status()).field("game", &self.game()).finish_non_exhaustive()
    }
}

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
//! [`Output`] instead, with [`Dialogue::push`]. One with keys or buttons gives a [`Request`] in
//! place of a line, and takes an [`Event`] with each line from [`Dialogue::push_line`].

mod complaint;
mod conversation;
mod event;
mod input;
mod note;
mod options;
mod parse;
mod parse_error;
mod question;
mod reading;
mod render;
mod reply;
mod request;
mod saves;
mod state;
mod status;
mod transition;
mod view;

pub use crate::coach::ChartScale;
pub use crate::table::{Change, Entry, Score};
pub use event::Event;
pub use input::Input;
pub use options::{Options, Party, Seeding};
pub use parse_error::ParseError;
pub use question::Question;
pub use render::LineEnd;
pub use request::Request;
pub use saves::{DeleteError, NoSaves, Purpose, Saves, WriteError};
pub use status::{Ending, Status};
pub use view::ViewWidth;

use core::fmt;

use crate::board::Storage;
use crate::cell::Cell;
use crate::coach::{LineKind, Topic};
use crate::draw::Output;
use crate::game::Game;
use crate::opponent::{Search, Suggestion};
use crate::outcome::MoveError;
use crate::table::{Command, Refusal, Table};
use conversation::Conversation;
use render::{Renderer, Scene};
use reply::Section;
use state::{State, Task};
use transition::{Answered, Transition};

/// One conversation, with its game in the storage `S`. It remembers the name of a save of up to
/// `NAME_BYTES` bytes, and refuses longer ones.
///
/// Each transition ([`open`](Self::open), [`submit`](Self::submit), [`compute`](Self::compute))
/// leaves a reply, and drops whatever was left of the one before.
#[derive(Clone)]
#[repr(C)]
pub struct Dialogue<S, const NAME_BYTES: usize = 32> {
    stage: Stage<NAME_BYTES>,
    table: Table<S>,
}

/// Unlike an `Option`, this is sure to start as zero bytes, which keeps a `static` out of flash.
#[derive(Clone)]
#[repr(u8)]
#[allow(clippy::large_enum_variant, reason = "there is no heap to box it on")]
enum Stage<const N: usize> {
    Unopened,
    Opened(Conversation<N>, Renderer<N>),
}

impl<S: Storage, const NAME_BYTES: usize> Dialogue<S, NAME_BYTES> {
    /// A dialogue that has yet to be opened. It can stand in a `static`.
    pub const fn new() -> Self {
        Self { stage: Stage::Unopened, table: Table::blank() }
    }

    /// Opens the conversation, and forgets any earlier one.
    pub fn open(&mut self, options: &Options<'_>, saves: &mut impl Saves) -> Status {
        self.begin(options);
        self.transition(saves, true, |transition| transition.open(options))
    }

    /// The same, but with `game` in play, as if it had been loaded.
    pub fn open_with(
        &mut self,
        game: Game<S>,
        options: &Options<'_>,
        saves: &mut impl Saves,
    ) -> Status {
        self.begin(options);
        self.transition(saves, true, |transition| transition.open_with(game))
    }

    /// Takes the next input, if a question is being asked.
    pub fn submit(&mut self, input: Input<'_>, saves: &mut impl Saves) -> Status {
        match self.status() {
            Status::Asking(_) => {
                self.transition(saves, true, |transition| transition.receive(input))
            }
            status => status,
        }
    }

    /// Does the computer's next piece of work, if it has one: it makes one move, answers `why`,
    /// or judges one move for `review` or `chart`. For a lesson it may make up to four searches, each
    /// within the limits. Lend a review or a chart no clock, and it is the same every time.
    pub fn compute(&mut self, search: &mut Search<'_>, saves: &mut impl Saves) -> Status {
        match self.status() {
            Status::Thinking => self.transition(saves, true, |transition| transition.think(search)),
            status => status,
        }
    }

    /// Puts in play a copy of a table that is kept elsewhere, in place of any other. From here on
    /// the shell sends commands to that table, and passes on its changes to [`apply`](Self::apply).
    pub fn adopt(&mut self, table: Table<S>) {
        self.transition(&mut NoSaves, false, |transition| {
            transition.adopt(table);
            Ok(())
        });
    }

    /// Makes and tells a change that was decided elsewhere. The computer's moves come this way too.
    ///
    /// # Errors
    /// If the rules do not allow it, or no game is in play. The table is then as it was.
    pub fn apply(&mut self, change: Change) -> Result<(), Refusal> {
        let mut applied = Err(MoveError::GameOver.into());
        if self.has_game() && !matches!(self.status(), Status::Ended(_)) {
            self.transition(&mut NoSaves, false, |transition| {
                applied = transition.follow(change);
                Ok(())
            });
        }
        applied
    }

    /// Whether all that is left of the reply is whose turn it is, and the question.
    pub fn has_only_question_left(&self) -> bool {
        let Stage::Opened(talk, renderer) = &self.stage else { return false };
        matches!(renderer.section(talk), Some(Section::Turn | Section::Question(_)))
    }

    /// Whether some of the reply has yet to be pulled or pushed.
    pub fn has_reply(&self) -> bool {
        matches!(&self.stage, Stage::Opened(talk, renderer) if renderer.section(talk).is_some())
    }

    /// Fills `buffer` with the next bytes of the reply, and returns how many there were. That is
    /// less than its length only when the reply is over. `saves` is read for a list of them.
    ///
    /// A buffer may have any size, but under about 32 bytes much text is made more than once.
    pub fn pull(&mut self, buffer: &mut [u8], line_end: LineEnd, saves: &mut impl Saves) -> usize {
        let Stage::Opened(talk, renderer) = &mut self.stage else { return 0 };
        renderer.pull(&Scene { table: &self.table, talk }, saves, buffer, line_end)
    }

    /// Writes the reply to `output`, in styled spans. If part of a line has been pulled, some of
    /// that is written again.
    pub fn push(&mut self, output: &mut dyn Output, saves: &mut impl Saves) {
        while self.push_line(output, saves).is_some() {}
    }

    /// The same for the next line alone. Returns what it tells, or `None` once the reply is over.
    pub fn push_line(&mut self, output: &mut dyn Output, saves: &mut impl Saves) -> Option<Event> {
        let Stage::Opened(talk, renderer) = &mut self.stage else { return None };
        renderer.push_line(&Scene { table: &self.table, talk }, saves, output)
    }

    /// For Ctrl-C: stops a board, a code, a list of moves, a review or a chart at the end of its line, and
    /// returns whether one was under way. A board gives way to the default window, which is set.
    pub fn interrupt(&mut self) -> bool {
        let Stage::Opened(talk, renderer) = &mut self.stage else { return false };
        if let State::Thinking(task @ Task::Teach(Topic::Review | Topic::Chart, _)) =
            &mut talk.state
        {
            *task = Task::StopReview;
            return true;
        }
        renderer.interrupt(&Scene { table: &self.table, talk })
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
        if self.status() == Status::Thinking {
            self.transition(&mut NoSaves, false, |transition| transition.think(search));
        }
        self.push(output, &mut NoSaves);
        self.status()
    }

    /// What the dialogue needs once its reply is out.
    pub fn status(&self) -> Status {
        self.talk().map_or(Status::Ended(Ending::Goodnight), |talk| talk.state.status())
    }

    /// The table with the game in play or just finished. There is none while a game is being set up.
    pub fn table(&self) -> Option<&Table<S>> {
        let talk = self.talk()?;
        let is_in_play = talk.has_game && !matches!(talk.state, State::Ended(_));
        (is_in_play || talk.has_unsaved_changes).then_some(&self.table)
    }

    /// That table's game.
    pub fn game(&self) -> Option<&Game<S>> {
        self.table().map(Table::game)
    }

    /// The game that would be lost if the shell stopped now.
    pub fn unsaved_game(&self) -> Option<&Game<S>> {
        self.talk()?.has_unsaved_changes.then(|| self.table.game())
    }

    /// Whether the save that the game was resumed from or last saved as has gone or changed since.
    /// If so, the game too would be lost if the shell stopped now.
    pub fn has_lost_save(&self, saves: &mut impl Saves) -> bool {
        self.talk().is_some_and(|talk| talk.has_lost_save(saves))
    }

    /// The name of the save that the game was resumed from or last saved as.
    pub fn save_name(&self) -> Option<&str> {
        self.talk().filter(|talk| talk.has_game)?.own_save()
    }

    /// What `score` would say.
    pub fn score(&self) -> Score {
        if self.has_game() { self.table.score() } else { Score::NONE }
    }

    /// Whether `undo` would take anything back.
    pub fn can_undo(&self) -> bool {
        self.table().is_some_and(|table| table.decide(Command::Undo).is_ok())
    }

    /// The moves that were taken back and that `redo` can play again, the next one first.
    pub fn undone(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.table.undone().take(if self.has_game() { usize::MAX } else { 0 })
    }

    /// How many moves a review or a chart has judged, and of how many, while one is under way.
    pub fn review_progress(&self) -> Option<(usize, usize)> {
        let State::Thinking(Task::Teach(subject, done)) = self.talk()?.state else { return None };
        (subject != Topic::Why).then(|| (done, self.table.game().move_count()))
    }

    /// What an [`Event::Advised`] tells of.
    pub fn suggestion(&self) -> Option<&Suggestion> {
        match self.talk()?.lesson.as_ref()?.line_kind(0) {
            LineKind::Advice { suggestion, .. } => Some(suggestion),
            _ => None,
        }
    }

    /// The number of moves that the lines of an [`Event::Chart`] show at the character that has so
    /// many before it.
    pub fn charted_at(&self, character: usize) -> Option<usize> {
        match self.talk()?.lesson.as_ref()?.line_kind(0) {
            LineKind::Chart(scale) => scale.moves_at(character),
            _ => None,
        }
    }

    fn talk(&self) -> Option<&Conversation<NAME_BYTES>> {
        if let Stage::Opened(talk, _) = &self.stage { Some(talk) } else { None }
    }

    fn has_game(&self) -> bool {
        self.talk().is_some_and(|talk| talk.has_game)
    }

    /// Drops any game as a crash would, so that a journal still has it.
    fn begin(&mut self, options: &Options<'_>) {
        self.table.announce(None);
        self.stage = Stage::Opened(Conversation::new(options), Renderer::default());
    }

    fn transition<V: Saves>(
        &mut self,
        saves: &mut V,
        has_journal: bool,
        run: impl FnOnce(&mut Transition<'_, S, V, NAME_BYTES>) -> Answered,
    ) -> Status {
        if let Stage::Opened(talk, renderer) = &mut self.stage {
            if renderer.has_stopped_board {
                talk.settings.window = Some(ViewWidth::default());
            }
            renderer.begin();
            talk.reply.clear();
            let mut transition =
                Transition { table: &mut self.table, talk, saves, is_quiet: false };
            if let Err(complaint) = run(&mut transition) {
                transition.say(Section::Error(complaint));
            }
            if has_journal {
                transition.record();
            }
            transition.ask();
        }
        self.status()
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

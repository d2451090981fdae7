//! The whole conversation with the players, as a state machine with no I/O of its own.
//!
//! A shell [opens](Dialogue::open) a [`Dialogue`], and then repeats two steps: it shows the reply,
//! and does what the [`Status`] asks for. The dialogue never waits and reads no clock, so the same
//! answers and seed give the same text on every shell.
//!
//! There are three ways to take a reply:
//! - [`pull`](Dialogue::pull) fills a buffer of any size, for a shell that must not block.
//! - [`push`](Dialogue::push) writes styled text to an [`Output`].
//! - [`push_line`](Dialogue::push_line) writes one line, and returns an [`Event`] that says what it
//!   means. A shell with keys or buttons uses this, and submits a [`Request`] in place of a line.

mod arguments;
mod commands;
mod error;
mod event;
mod options;
mod parse;
mod parse_error;
mod remote;
mod render;
mod reply;
mod saves;
mod state;
mod status;
mod text;
mod transition;

#[cfg(feature = "remote")]
pub use commands::NetworkRequest;
#[doc(hidden)]
pub use commands::parse_request;
pub use commands::{Permission, Request};
pub use event::{BoardView, Event, Input};
pub use options::{Options, PlayerSetup, Seeding, ViewWidth};
pub use parse_error::ParseError;
#[cfg(feature = "remote")]
pub use remote::{ChatText, Incoming, MAX_CHAT_BYTES, Outgoing, RequestState, Role};
pub use render::LineEnd;
pub use saves::{DeleteError, JournalOnly, NoSaves, SaveInfo, Saves, WriteError};
pub use status::{Ending, Question, Status};
#[doc(hidden)]
pub use text::Escaped;

use core::fmt;

use crate::board::Storage;
use crate::coach::Topic;
use crate::draw::Output;
use crate::game::Game;
use crate::opponent::Search;
use crate::player::Player;
use crate::seat::Seat;
use crate::table::{Table, Unwritten};
use render::{Context, Renderer};
use state::{Conversation, State, Task};
use transition::{InputResult, Transition};

/// One conversation, with its game in the storage `S`. It takes filenames of up to `NAME_BYTES`.
///
/// [`open`](Self::open), [`submit`](Self::submit) and [`compute`](Self::compute) each leave a new
/// reply, and drop whatever was left of the one before.
///
/// ```
/// use tictactoe_core::dialogue::{Dialogue, Input, LineEnd, NoSaves, Options, Status};
/// use tictactoe_core::{Sparse, opponent::Search};
///
/// let mut answers = ["n", "2", "3", "1", "2 2", "n"].into_iter();
/// let (mut buffer, mut shown) = ([0; 64], Vec::new());
/// let mut dialogue = Dialogue::<Sparse<100>>::new();
///
/// dialogue.open(&Options::default(), &mut NoSaves);
/// loop {
///     while dialogue.has_reply() {
///         let count = dialogue.pull(&mut buffer, LineEnd::Lf, &mut NoSaves);
///         shown.extend_from_slice(&buffer[..count]);
///     }
///     match dialogue.status() {
///         Status::Ended(_) => break,
///         Status::Thinking => dialogue.compute(&mut Search::none(), &mut NoSaves),
///         _ => {
///             let input = answers.next().map_or(Input::End, |line| Input::Line(line.as_bytes()));
///             dialogue.submit(input, &mut NoSaves)
///         }
///     };
/// }
/// assert!(String::from_utf8(shown).unwrap().contains("X is the winner!"));
/// ```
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
        Self { stage: Stage::Unopened, table: Table::unused(Game::blank()) }
    }

    /// Opens the conversation, and forgets any earlier one.
    pub fn open(&mut self, options: &Options<'_>, saves: &mut impl Saves) -> Status {
        self.reset(options);
        self.transition(saves, |transition| transition.open(options))
    }

    /// Opens the conversation with `game` in play, as if it had been loaded.
    pub fn open_with(
        &mut self,
        game: Game<S>,
        options: &Options<'_>,
        saves: &mut impl Saves,
    ) -> Status {
        self.reset(options);
        self.transition(saves, |transition| transition.open_with(game))
    }

    /// Takes the next input. It is ignored unless the status has a [question](Status::question).
    pub fn submit(&mut self, input: Input<'_>, saves: &mut impl Saves) -> Status {
        match self.status() {
            status if status.question().is_none() => status,
            _ => self.transition(saves, |transition| transition.take_input(input)),
        }
    }

    /// Does the computer's next step, if the status is [`Status::Thinking`]: it makes one move,
    /// answers `hint` or `why`, or judges one position for `review` or `chart`.
    ///
    /// A step of the [coach](Self::is_coaching) may make up to five searches, each within the limits.
    pub fn compute(&mut self, search: &mut Search<'_>, saves: &mut impl Saves) -> Status {
        match self.status() {
            Status::Thinking => self.transition(saves, |transition| transition.compute(search)),
            status => status,
        }
    }

    /// Whether some of the reply has yet to be pulled or pushed.
    pub fn has_reply(&self) -> bool {
        matches!(&self.stage, Stage::Opened(conversation, renderer) if renderer.section(conversation).is_some())
    }

    /// Fills `buffer` with the next bytes of the reply, and returns how many there were. That is
    /// less than its length only when the reply is over. `saves` is read for a list of saves.
    ///
    /// A buffer may have any size, but under about 32 bytes much text is made more than once.
    pub fn pull(&mut self, buffer: &mut [u8], line_end: LineEnd, saves: &mut impl Saves) -> usize {
        let Stage::Opened(conversation, renderer) = &mut self.stage else { return 0 };
        renderer.pull(&Context { table: &self.table, conversation }, saves, buffer, line_end)
    }

    /// Writes the rest of the reply to `output`, in styled spans. If part of a line has been pulled,
    /// some of that is written again.
    pub fn push(&mut self, output: &mut dyn Output, saves: &mut impl Saves) {
        while self.push_line(output, saves).is_some() {}
    }

    /// Writes the next line of the reply to `output`, and returns what it means. Returns `None` once
    /// the reply is over. A few events come without a line.
    pub fn push_line(&mut self, output: &mut dyn Output, saves: &mut impl Saves) -> Option<Event> {
        let Stage::Opened(conversation, renderer) = &mut self.stage else { return None };
        renderer.push_line(&Context { table: &self.table, conversation }, saves, output)
    }

    /// For Ctrl-C. Stops a board, a code, a list of moves, a review or a chart at the end of its line,
    /// and returns whether one was under way. After a board, it sets and draws the default window.
    pub fn interrupt(&mut self) -> bool {
        let Stage::Opened(conversation, renderer) = &mut self.stage else { return false };
        if let State::Thinking(task @ Task::Coach(Topic::Review | Topic::Chart, _)) =
            &mut conversation.state
        {
            *task = Task::StopReview;
            return true;
        }
        renderer.interrupt(&Context { table: &self.table, conversation })
    }

    /// For a shell that keeps an earlier position on the screen: `why` and `why 7 7` are then about
    /// the position after this many `moves`. With `None`, the default, it is about the latest.
    pub fn set_position_shown(&mut self, moves: Option<usize>) {
        if let Stage::Opened(conversation, _) = &mut self.stage {
            conversation.position_shown = moves;
        }
    }

    /// For a shell that moves to another kind of screen in mid-conversation. It takes the `help` and
    /// `shell_draws_board` of `options`, and leaves a reply that shows the game and asks again.
    pub fn change_screen(&mut self, options: &Options<'_>, saves: &mut impl Saves) -> Status {
        self.transition(saves, |transition| {
            let settings = &mut transition.conversation.settings;
            (settings.help, settings.shell_draws_board) = (options.help, options.shell_draws_board);
            settings.window = settings.window.or(options.view);
            transition.show_game_again();
            Ok(())
        })
    }

    /// What the dialogue needs once its reply has been shown.
    pub fn status(&self) -> Status {
        let unopened = Status::Ended(Ending::Goodnight);
        self.conversation().map_or(unopened, |conversation| conversation.status(&self.table))
    }

    /// The table with the game in play or just finished. There is none while a game is being set up.
    pub fn table(&self) -> Option<&Table<S>> {
        let conversation = self.conversation()?;
        let is_in_play = conversation.has_game && !matches!(conversation.state, State::Ended(_));
        (is_in_play || conversation.has_unsaved_changes).then_some(&self.table)
    }

    /// The game of [`table`](Self::table).
    pub fn game(&self) -> Option<&Game<S>> {
        self.table().map(Table::game)
    }

    /// The game, if it has changes that no save holds.
    pub fn unsaved_game(&self) -> Option<&Game<S>> {
        self.conversation()?.has_unsaved_changes.then(|| self.table.game())
    }

    /// Whether the save that the game was loaded from or last saved as has gone or changed since.
    /// If so, the game would be lost if the shell stopped now, even with no unsaved changes.
    pub fn has_lost_save(&self, saves: &mut impl Saves) -> bool {
        self.conversation().is_some_and(|conversation| conversation.has_lost_save(saves))
    }

    /// The name of the save that the game was loaded from or last saved as.
    pub fn save_name(&self) -> Option<&str> {
        self.conversation().filter(|conversation| conversation.has_game)?.own_save()
    }

    /// Whether the players may have the engine's advice now. In a network game, those who hold a
    /// seat may not until the game is over.
    pub fn allows_advice(&self) -> bool {
        let remote = self.conversation().and_then(Conversation::remote);
        remote.is_none_or(|remote| remote.allows_advice(&self.table))
    }

    /// Whether this terminal only watches a network game.
    pub fn is_watching(&self) -> bool {
        self.conversation().and_then(Conversation::remote).is_some_and(|it| it.is_watching())
    }

    /// Whether a person at this terminal plays `player`.
    pub fn is_own_seat(&self, player: Player) -> bool {
        let remote = self.conversation().and_then(Conversation::remote);
        self.game().is_some_and(|game| game.seat(player) == Some(Seat::Person))
            && remote.is_none_or(|remote| remote.seats().any(|seat| seat == player))
    }

    /// Whether the next [`compute`](Self::compute) is for `hint`, `why`, `review` or `chart`. Give
    /// those a search with no time limit, so that they answer alike however busy the machine is.
    pub fn is_coaching(&self) -> bool {
        let state = self.conversation().map(|conversation| conversation.state);
        matches!(state, Some(State::Thinking(Task::Coach(..))))
    }

    /// Whether a pasted game code has begun and not yet ended, so that the next line is part of it.
    pub fn is_reading_code(&self) -> bool {
        self.conversation().is_some_and(|it| it.scanner.state() == crate::save::ScanState::Inside)
    }

    /// While a review or a chart is under way: how many moves it has judged, and how many there are.
    pub fn review_progress(&self) -> Option<(usize, usize)> {
        let State::Thinking(Task::Coach(topic, done)) = self.conversation()?.state else {
            return None;
        };
        matches!(topic, Topic::Review | Topic::Chart)
            .then(|| (done, self.table.game().move_count()))
    }

    fn conversation(&self) -> Option<&Conversation<NAME_BYTES>> {
        if let Stage::Opened(conversation, _) = &self.stage { Some(conversation) } else { None }
    }

    /// Drops any game without closing it, so that a journal still has it.
    #[inline(never)] // A whole conversation is built on the stack here.
    fn reset(&mut self, options: &Options<'_>) {
        self.table.set_unwritten(Unwritten::Nothing);
        self.stage = Stage::Opened(Conversation::new(options), Renderer::default());
    }

    fn transition<V: Saves>(
        &mut self,
        saves: &mut V,
        run: impl FnOnce(&mut Transition<'_, S, V, NAME_BYTES>) -> InputResult,
    ) -> Status {
        if let Stage::Opened(conversation, renderer) = &mut self.stage {
            if renderer.has_stopped_board {
                conversation.settings.window = Some(ViewWidth::default());
            }
            renderer.begin();
            conversation.reply.clear();
            let table = &mut self.table;
            let mut transition = Transition { table, conversation, saves, skips_question: false };
            let result = run(&mut transition);
            transition.finish(result);
        }
        self.status()
    }
}

/// Timed games. The dialogue reads no clock, so a shell tells it how much time has passed: before each
/// input, and whenever [`Table::time_to_next_check`] is over.
#[cfg(feature = "clocks")]
impl<S: Storage, const NAME_BYTES: usize> Dialogue<S, NAME_BYTES> {
    /// Whether time counts now. In a local game, a question about a save stops the clock.
    pub fn is_clock_running(&self) -> bool {
        let counts = |conversation: &Conversation<NAME_BYTES>| match conversation.remote() {
            Some(remote) => remote.is_connected(),
            None => matches!(conversation.state, State::Move),
        };
        self.conversation().is_some_and(counts)
            && self.table().is_some_and(|table| table.running_clock().is_some())
    }

    /// Takes `elapsed` off the running clock. The reply is empty, unless that clock has run out. In
    /// the remote mode, only the host can say that it has.
    pub fn pass_time(&mut self, elapsed: core::time::Duration, saves: &mut impl Saves) -> Status {
        if !self.is_clock_running() {
            return self.status();
        }
        self.transition(saves, |transition| transition.pass_time(elapsed))
    }
}

/// The remote mode, for a game whose real table is on a host.
///
/// After [`connect`](Self::connect), a shell passes each of the host's messages to
/// [`receive`](Self::receive). After every call that leaves a reply, it sends whatever
/// [`take_outgoing`](Self::take_outgoing) returns.
///
/// ```
/// use tictactoe_core::dialogue::{Dialogue, Incoming, Input, NoSaves, Options, Outgoing, Role, Status};
/// use tictactoe_core::{Player, Sparse, table::Table};
///
/// let mut on_host = Table::<Sparse<9>>::default();
/// let mut dialogue = Dialogue::<Sparse<9>>::new();
/// dialogue.open(&Options::default(), &mut NoSaves);
/// dialogue.connect(Role::Guest);
/// let table = &Vec::from_iter(on_host.to_bytes());
/// dialogue.receive(Incoming::Welcome { table, seats: &[Player::X] });
///
/// assert_eq!(dialogue.submit(Input::Line(b"2 2"), &mut NoSaves), Status::AwaitingReply);
/// let Some(Outgoing::Command(command)) = dialogue.take_outgoing() else { panic!() };
/// let change = on_host.decide(command)?;
/// on_host.apply(change)?;
/// dialogue.receive(Incoming::Changed { change, time_used: Default::default() });
/// assert_eq!(dialogue.receive(Incoming::Accepted), Status::Waiting(Player::O));
/// # Ok::<(), tictactoe_core::table::CommandError>(())
/// ```
#[cfg(feature = "remote")]
impl<S: Storage, const NAME_BYTES: usize> Dialogue<S, NAME_BYTES> {
    /// Turns the remote mode on, and waits for the host's welcome, which shows the game. Until the
    /// dialogue is opened again, it writes to no journal.
    pub fn connect(&mut self, role: Role) {
        use reply::{Section, Tip};

        let Stage::Opened(conversation, renderer) = &mut self.stage else { return };
        conversation.remote = Some(remote::Remote::new(role));
        conversation.state = State::Move;
        conversation.reply.retain(|section| matches!(section, Section::Tip(Tip::JournalDamaged)));
        renderer.begin();
    }

    /// Takes a message from the host, and leaves a reply. If the message breaks the rules, the
    /// dialogue ends with an error.
    pub fn receive(&mut self, incoming: Incoming<'_>) -> Status {
        match self.status() {
            status @ Status::Ended(_) => status,
            _ => self.transition(&mut NoSaves, |transition| transition.follow_host(incoming)),
        }
    }

    /// What the players want sent to the host, if there is anything.
    pub fn take_outgoing(&mut self) -> Option<Outgoing> {
        let Stage::Opened(conversation, _) = &mut self.stage else { return None };
        conversation.remote.as_mut()?.outgoing.take()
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

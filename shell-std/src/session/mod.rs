//! One run of the game: the dialogue, with the desktop's files, engine and network. The line-by-line
//! view and the full screen both play through this.

mod clocks;
mod pasting;

use std::cell::LazyCell;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tictactoe_core::coach::Coach;
use tictactoe_core::dialogue::{Input, Options, Seeding, Status};
use tictactoe_core::opponent::{Engine, Limits, Prospect, Search};
use tictactoe_core::table::{Change, Table};
use tictactoe_core::{Dense, Game, Level, Seed, Strength};

use crate::company::Company;
use crate::exit::Exit;
use crate::gomoku::paste::Paste;
use crate::history;
#[cfg(feature = "network")]
use crate::net::{Config, Network, Stopped};
use crate::screen::{Context, Dialogue, MAX_LINE_BYTES, Screen, Waker};
use crate::signals::{Signal, Signals};
use crate::skill_tracker::SkillTracker;
use crate::store::{AutoLevel, FileError, Files, Rescued, Skills, Store};

/// Keeps a move within a second on a machine too slow or busy to finish the search sooner.
const THINKING_TIME: Duration = Duration::from_millis(850);

/// How long the computer may think about a move. With a fixed seed there is no limit, since a search
/// that a clock cuts short would give another move on a slower machine.
pub fn thinking_time(seeding: Seeding) -> Duration {
    if matches!(seeding, Seeding::Fixed(_)) { Duration::MAX } else { THINKING_TIME }
}

/// Gives each game another seed, and each run other games.
pub fn fresh_seeding() -> Seeding {
    Seeding::Varied(fresh_seed())
}

pub fn fresh_seed() -> Seed {
    Seed(RandomState::new().hash_one(()))
}

/// The engine's memory.
pub fn search_memory() -> Vec<u64> {
    vec![0; Search::AMPLE_WORDS]
}

/// A typed line as input. A line over the limit is refused whole.
pub fn input_from(line: &[u8]) -> Input<'_> {
    if line.len() > MAX_LINE_BYTES {
        Input::TooLong { limit: MAX_LINE_BYTES }
    } else {
        Input::Line(line)
    }
}

pub struct Session {
    dialogue: Box<Dialogue>,
    files: Files,
    tracker: SkillTracker,
    /// It takes its memory at the first search.
    engine: LazyCell<Option<Engine<'static>>>,
    thinking_time: Duration,
    /// The moment up to which the players' clocks are right.
    clocks_read_at: Instant,
    signals: Signals,
    /// Whether a person is at a terminal, where Ctrl-C can stop a review and leave the game running.
    is_interactive: bool,
    first_game: Option<Game<Dense>>,
    /// The record that is being pasted at the first question.
    paste: Option<Paste>,
    /// The table without the computer's last move, if a signal cut the search for that move short.
    before_hurried_move: Option<Table<Dense>>,
    #[cfg(feature = "network")]
    network: Option<Network>,
    /// It is shared, since the view can change while the network's threads are running.
    wake: Arc<Mutex<Waker>>,
}

impl Session {
    pub fn new(files: Files, signals: &Signals, is_interactive: bool) -> Self {
        Self {
            dialogue: Box::default(),
            files,
            tracker: SkillTracker::default(),
            engine: LazyCell::new(|| Engine::new(search_memory().leak())),
            thinking_time: THINKING_TIME,
            clocks_read_at: Instant::now(),
            signals: signals.clone(),
            is_interactive,
            first_game: None,
            paste: None,
            before_hurried_move: None,
            #[cfg(feature = "network")]
            network: None,
            wake: Arc::new(Mutex::new(Arc::new(|| ()))),
        }
    }

    /// Makes `game` the one that the dialogue opens with.
    pub fn start_from(&mut self, game: Game<Dense>) {
        self.first_game = Some(game);
    }

    pub fn dialogue(&self) -> &Dialogue {
        &self.dialogue
    }

    pub const fn store(&self) -> &Store {
        self.files.store()
    }

    /// The level to offer, if a local game has just ended as the second win or loss running.
    pub fn next_level(&self) -> Option<Level> {
        let table = self.dialogue.table().filter(|_| !self.is_online())?;
        history::next_level(table, || self.files.other_games())
    }

    /// Moves `auto` to this strength, from the next game by the rules in play.
    pub fn set_auto_strength(&self, strength: Strength) -> Result<(), String> {
        let Some(game) = self.dialogue.game() else { return Ok(()) };
        self.store().update_toml(|skills: &mut Skills| {
            skills.of_mut(game.rules()).auto = Some(AutoLevel { strength, streak: 0 });
        })
    }

    /// Has `wake` called, from another thread, whenever there is something to [`poll`](Self::poll).
    pub fn on_network_activity(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        *self.wake.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(wake);
    }

    pub fn status(&self) -> Status {
        self.dialogue.status()
    }

    pub fn move_count(&self) -> usize {
        self.dialogue.game().map_or(0, |game| game.move_count())
    }

    /// How far a review has come, while one is under way.
    pub fn review_progress(&self) -> Option<String> {
        let (done, all) = self.dialogue.review_progress()?;
        Some(format!("Reviewing: {done} of {all} moves done."))
    }

    /// Makes `why` and `why 7 7` ask about the position after this many `moves`.
    pub fn set_position_shown(&mut self, moves: Option<usize>) {
        self.dialogue.set_position_shown(moves);
    }

    /// In a game of two, what the player to move could expect after this many `moves`.
    pub fn prospect(&mut self, moves: usize) -> Option<Prospect> {
        let game = self.dialogue.game().filter(|game| game.rules().players().get() == 2)?;
        let earlier = game.after_move(moves);
        Some(self.coach()?.best_move(&earlier)?.1)
    }

    /// The coach that answers `why`, if the players may have advice now.
    pub fn coach(&mut self) -> Option<Coach<'_>> {
        let engine = self.dialogue.allows_advice().then(|| self.engine.as_mut())??;
        Some(Coach::new(engine, Limits::positions(Limits::AMPLE_POSITIONS)))
    }

    pub fn open(&mut self, options: &Options<'_>, screen: &mut impl Screen) {
        let options = &self.adjust(*options);
        self.thinking_time = thinking_time(options.seeding);
        match self.first_game.take() {
            Some(game) => self.dialogue.open_with(game, options, &mut self.files),
            None => self.dialogue.open(options, &mut self.files),
        };
        self.show_reply(screen);
        self.clocks_read_at = Instant::now();
    }

    /// Shows whatever has happened without any input: a clock that has run out, or news from the
    /// network. Returns whether anything had.
    pub fn poll(&mut self, screen: &mut impl Screen) -> bool {
        self.run_clock(screen) | self.poll_network(screen)
    }

    /// Shows the conversation as it stands on another `screen`.
    pub fn change_screen(&mut self, options: &Options<'_>, screen: &mut impl Screen) {
        self.dialogue.change_screen(&self.adjust(*options), &mut self.files);
        self.show_reply(screen);
    }

    pub fn submit(&mut self, input: Input<'_>, screen: &mut impl Screen) {
        if self.take_pasted(input, screen) {
            return;
        }
        self.run_clock(screen);
        self.dialogue.submit(input, &mut self.files);
        self.show_reply(screen);
    }

    /// Does one step of the computer's work. A signal cuts it short and is returned, except that on
    /// a terminal Ctrl-C only stops a review.
    pub fn compute(&mut self, screen: &mut impl Screen) -> Result<(), Signal> {
        let (started, moves_before) = (Instant::now(), self.move_count());
        let is_review = self.dialogue.review_progress().is_some();
        let was_coaching = self.dialogue.is_coaching();
        let time = if was_coaching { Duration::MAX } else { self.thinking_time };
        let mut should_stop = || started.elapsed() >= time || self.signals.check().is_err();
        let limits = Limits::positions(Limits::AMPLE_POSITIONS).until(&mut should_stop);
        let mut search =
            self.engine.as_mut().map_or_else(Search::none, |engine| engine.search(limits));
        self.dialogue.compute(&mut search, &mut self.files);
        if !was_coaching {
            self.clocks_read_at = Instant::now();
        }

        if is_review && self.is_interactive && self.signals.take_ctrl_c() {
            self.dialogue.interrupt();
        }
        if let Err(signal) = self.signals.check() {
            // When the game goes on, the computer can think about this move in full.
            self.before_hurried_move =
                self.dialogue.table().filter(|_| self.move_count() > moves_before).cloned();
            if let Some(table) = &mut self.before_hurried_move {
                let _ = table.apply(Change::TakenBack { kept: moves_before });
            }
            return Err(signal);
        }
        self.show_reply(screen);
        Ok(())
    }

    /// Keeps the game as the program ends. It writes to no terminal or pipe, since those can block,
    /// and so must be called before anything that does.
    pub fn stop(&mut self, exit: &Exit) -> Option<Rescued> {
        self.stop_clock();
        match (self.stop_network(), &self.before_hurried_move) {
            (ControlFlow::Break(rescued), _) => rescued,
            (_, Some(table)) => Some(self.files.rescue(table)),
            (_, None) => self.files.stop(&self.dialogue, exit.kind()),
        }
    }

    /// Keeps the game, and ends its dialogue so that another can be opened. If a local game cannot be
    /// kept, it stays in play, and this returns the cause.
    pub fn leave(&mut self) -> Result<(), FileError> {
        self.stop_clock();
        let rescued = match self.stop_network() {
            ControlFlow::Break(rescued) => rescued,
            ControlFlow::Continue(()) => self.files.leave(&self.dialogue),
        };
        if let Some(Rescued::AsCode { cause, .. }) = rescued {
            return Err(cause);
        }
        (*self.dialogue, self.paste) = (Dialogue::new(), None);
        self.files.take_back_from_host();
        Ok(())
    }

    fn show_reply(&mut self, screen: &mut impl Screen) {
        let is_local = !self.is_online();
        let (dialogue, saves) = (&mut *self.dialogue, &mut self.files);
        {
            let context = &mut Context { dialogue, saves, screen: &mut self.tracker.watch(screen) };
            for tip in context.saves.take_tips() {
                context.print_tip(&tip);
            }
            #[cfg(feature = "network")]
            if let Some(network) = &mut self.network {
                network.show_reply(context);
            }
            while is_local && context.show_line().is_some() {}
        }
        if let Err(cause) = self.tracker.remember(dialogue, saves, is_local) {
            Context { dialogue, saves, screen }.print_tip(&cause);
        }
    }
}

#[cfg(feature = "network")]
impl Session {
    /// Hosts or joins a game, in place of a local one.
    pub fn play_online(&mut self, config: Config) {
        let shared = Arc::clone(&self.wake);
        let wake = move || shared.lock().unwrap_or_else(PoisonError::into_inner)();
        self.network = Some(Network::new(config, self.store().clone(), Arc::new(wake)));
    }

    /// For a host, the lines that say how to join, while a newcomer could take a seat.
    pub fn open_invitation(&self) -> Option<[String; 2]> {
        self.network.as_ref()?.open_invitation(self.dialogue.table()?)
    }

    /// The place for the invitation, if a guest has yet to give it.
    pub fn missing_invitation(&mut self) -> Option<&mut Option<String>> {
        self.network.as_mut()?.missing_invitation()
    }

    /// The other people, in a network game.
    pub fn company(&self) -> Option<&Company> {
        self.network.as_ref().map(Network::company)
    }

    pub fn is_online(&self) -> bool {
        self.network.is_some()
    }

    fn poll_network(&mut self, screen: &mut impl Screen) -> bool {
        let context = &mut Context { dialogue: &mut self.dialogue, saves: &mut self.files, screen };
        self.network.as_mut().is_some_and(|network| network.poll(context))
    }

    fn adjust<'a>(&self, options: Options<'a>) -> Options<'a> {
        self.network.as_ref().map_or(options, |network| network.adjust(options))
    }

    /// Ends any network game, and breaks with where it is kept. It continues if the game is a local one.
    fn stop_network(&mut self) -> ControlFlow<Option<Rescued>> {
        let Some(network) = self.network.take() else { return ControlFlow::Continue(()) };
        let is_saved = self.dialogue.save_name().is_some()
            && self.dialogue.unsaved_game().is_none()
            && !self.dialogue.has_lost_save(&mut self.files);
        ControlFlow::Break(match network.stop(is_saved) {
            Stopped::NeverStarted => return ControlFlow::Continue(()),
            Stopped::NothingToKeep => None,
            Stopped::Kept => Some(Rescued::Hosted),
            Stopped::NotKept(table) => Some(self.files.rescue(&table)),
        })
    }
}

#[cfg(not(feature = "network"))]
impl Session {
    pub fn is_online(&self) -> bool {
        false
    }

    pub fn open_invitation(&self) -> Option<[String; 2]> {
        None
    }

    pub fn company(&self) -> Option<&Company> {
        None
    }

    fn adjust<'a>(&self, options: Options<'a>) -> Options<'a> {
        options
    }

    fn stop_network(&mut self) -> ControlFlow<Option<Rescued>> {
        ControlFlow::Continue(())
    }

    fn poll_network(&mut self, _: &mut impl Screen) -> bool {
        false
    }
}

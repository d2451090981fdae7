//! The dialogue with what the desktop lends it: files, and time and memory to think. Both views
//! go through this.

use std::time::{Duration, Instant};

use tictactoe_core::dialogue::{Change, Event, Input, Options};
use tictactoe_core::opponent::{Engine, Limits, Search};
use tictactoe_core::{Dense, Game, Output, table};

use crate::exit::Exit;
use crate::signals::{Signal, Signals};
use crate::storage::{Files, Rescued};
use crate::terminal;

/// The longest answer, and so the longest filename.
pub const MAX_LINE_BYTES: usize = 4096;

/// Keeps a move within a second on a machine too slow or busy to finish the search sooner.
pub const THINKING_TIME: Duration = Duration::from_millis(850);

pub type Dialogue = tictactoe_core::dialogue::Dialogue<Dense, MAX_LINE_BYTES>;

/// It takes up no real memory until `hard` first searches.
pub fn search_memory() -> Vec<u64> {
    vec![0; Search::AMPLE_WORDS]
}

/// A typed line as input, refused whole if it is over the limit.
pub fn input_from(line: &[u8]) -> Input<'_> {
    if line.len() > MAX_LINE_BYTES {
        Input::TooLong { limit: MAX_LINE_BYTES }
    } else {
        Input::Line(line)
    }
}

/// A view's end of the dialogue: it is written each line, and then told what that line means.
pub trait Audience: Output {
    fn hear(&mut self, _: Event, _: &Dialogue) {}
}

pub struct Driver {
    dialogue: Box<Dialogue>,
    first_game: Option<Game<Dense>>,
    files: Files,
    /// It builds on what it found for earlier moves.
    engine: Option<Engine<'static>>,
    signals: Signals,
    /// Whether the last move is the computer's, from a search that a signal cut short.
    has_hasty_move: bool,
}

impl Driver {
    pub fn new(files: Files, signals: &Signals) -> Self {
        Self {
            dialogue: Box::default(),
            first_game: None,
            files,
            engine: Engine::new(search_memory().leak()),
            signals: signals.clone(),
            has_hasty_move: false,
        }
    }

    pub fn dialogue(&self) -> &Dialogue {
        &self.dialogue
    }

    /// While it thinks at any other time, that is for `why` or `review`.
    pub fn is_computers_turn(&self) -> bool {
        self.dialogue.table().is_some_and(|table| table.computer_to_move().is_some())
    }

    /// How far a review has come, while one is under way.
    pub fn review_progress(&self) -> Option<String> {
        let (done, all) = self.dialogue.review_progress()?;
        Some(format!("Reviewing: {done} of {all} moves done."))
    }

    /// Makes `game` the one that the dialogue opens with.
    pub fn start_from(&mut self, game: Game<Dense>) {
        self.first_game = Some(game);
    }

    pub fn open(&mut self, options: &Options<'_>, audience: &mut impl Audience) {
        match self.first_game.take() {
            Some(game) => self.dialogue.open_with(game, options, &mut self.files),
            None => self.dialogue.open(options, &mut self.files),
        };
        self.tell(audience);
    }

    pub fn submit(&mut self, input: Input<'_>, audience: &mut impl Audience) {
        self.dialogue.submit(input, &mut self.files);
        self.tell(audience);
    }

    /// Does one step of the computer's work. A signal cuts it short and is returned, except that
    /// on a terminal Ctrl-C ends only a review.
    pub fn compute(&mut self, audience: &mut impl Audience) -> Result<(), Signal> {
        let (started, moves_before) = (Instant::now(), self.move_count());
        let is_review = self.review_progress().is_some();
        let mut should_stop =
            || started.elapsed() >= THINKING_TIME || self.signals.check().is_err();
        let limits = Limits::positions(Limits::AMPLE_POSITIONS).until(&mut should_stop);
        let mut search =
            self.engine.as_mut().map_or_else(Search::none, |engine| engine.search(limits));
        self.dialogue.compute(&mut search, &mut self.files);

        if is_review && terminal::is_capable() && self.signals.take_ctrl_c() {
            self.dialogue.interrupt();
        }
        self.signals
            .check()
            .inspect_err(|_| self.has_hasty_move = self.move_count() > moves_before)?;
        self.tell(audience);
        Ok(())
    }

    /// Keeps the game, as the program ends with `exit`. This writes to no terminal or pipe, and
    /// so comes before anything that does.
    pub fn stop(&mut self, exit: &Exit) -> Option<Rescued> {
        let Some(table) = self.dialogue.table().filter(|_| self.has_hasty_move) else {
            return self.files.keeper.stop(&self.dialogue, exit.leaving());
        };
        // The computer can think again, in full, when the game goes on.
        let mut table = table.clone();
        let _ = table.apply(Change::TakenBack { kept: self.move_count() - 1 });
        Some(self.files.keeper.rescue(&table))
    }

    pub fn move_count(&self) -> usize {
        self.dialogue.game().map_or(0, |game| game.move_count())
    }

    fn tell(&mut self, audience: &mut impl Audience) {
        while let Some(event) = self.dialogue.push_line(audience, &mut self.files) {
            if let (Event::Table(table::Event::Opened), Some(name)) =
                (event, self.dialogue.save_name())
            {
                self.files.resumed(name);
            }
            audience.hear(event, &self.dialogue);
        }
    }
}

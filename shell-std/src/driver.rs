//! The dialogue with what the desktop lends it: files, and time and memory to think. Both views
//! go through this.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tictactoe_core::dialogue::{Change, Event, Input, Options, Status};
use tictactoe_core::opponent::{Engine, Limits, Prospect, Search};
use tictactoe_core::table::{self, Table};
use tictactoe_core::{Dense, Game};

use crate::audience::{Audience, Desk, Dialogue, MAX_LINE_BYTES};
use crate::exit::Exit;
use crate::remote::{Need, Plan, Remote, Wake};
use crate::signals::{Signal, Signals};
use crate::store::{Files, Rescued};
use crate::ui::terminal;

/// Keeps a move within a second on a machine too slow or busy to finish the search sooner.
pub const THINKING_TIME: Duration = Duration::from_millis(850);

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

pub struct Driver {
    dialogue: Box<Dialogue>,
    first_game: Option<Game<Dense>>,
    files: Files,
    engine: Option<Engine<'static>>,
    signals: Signals,
    /// What is to be rescued, if a signal has hurried the computer's last move.
    to_rescue: Option<Table<Dense>>,
    /// A game over the network, before and after it has begun.
    plan: Option<Box<dyn Plan>>,
    remote: Option<Box<dyn Remote>>,
    wake: Wake,
}

impl Driver {
    pub fn new(files: Files, plan: Option<Box<dyn Plan>>, signals: &Signals) -> Self {
        Self {
            plan,
            remote: None,
            wake: Arc::new(|| ()),
            dialogue: Box::default(),
            first_game: None,
            files,
            engine: Engine::new(search_memory().leak()),
            signals: signals.clone(),
            to_rescue: None,
        }
    }

    pub fn dialogue(&self) -> &Dialogue {
        &self.dialogue
    }

    pub fn is_online(&self) -> bool {
        self.plan.is_some() || self.remote.is_some()
    }

    pub fn wake_with(&mut self, wake: Wake) {
        self.wake = wake;
    }

    pub fn need(&self) -> Need {
        self.remote
            .as_ref()
            .map_or(self.dialogue.status().into(), |remote| remote.need(&self.dialogue))
    }

    /// While it thinks at any other time, that is for the coach.
    pub fn is_computers_turn(&self) -> bool {
        self.dialogue.table().is_some_and(|table| table.computer_to_move().is_some())
    }

    /// How far a review has come, while one is under way.
    pub fn review_progress(&self) -> Option<String> {
        let (done, all) = self.dialogue.review_progress()?;
        Some(format!("Reviewing: {done} of {all} moves done."))
    }

    /// What the mover of two could expect after so many `moves`, as a chart has it.
    pub fn prospect(&mut self, moves: usize) -> Option<Prospect> {
        let may_advise = !self.is_online() || self.dialogue.table()?.outcome().is_some();
        let is_for_two = |game: &&Game<Dense>| game.rules().players().get() == 2;
        let mut game = self.dialogue.game().filter(|game| may_advise && is_for_two(game))?.clone();
        while game.move_count() > moves && game.undo().is_some() {}
        let limits = Limits::positions(Limits::REVIEW_POSITIONS);
        Some(self.engine.as_mut()?.analyse(&game, limits).next()?.prospect)
    }

    /// Makes `game` the one that the dialogue opens with.
    pub fn start_from(&mut self, game: Game<Dense>) {
        self.first_game = Some(game);
    }

    pub fn open(&mut self, options: &Options<'_>, audience: &mut impl Audience) {
        let mut options = *options;
        if let Some(plan) = &self.plan {
            options.help = [plan.help(), options.help].concat().leak();
            options.continues &= plan.needs_game();
        }
        let options = &options;
        match self.first_game.take() {
            Some(game) => self.dialogue.open_with(game, options, &mut self.files),
            None => self.dialogue.open(options, &mut self.files),
        };
        self.tell(audience);
    }

    pub fn submit(&mut self, input: Input<'_>, audience: &mut impl Audience) {
        if let Some(remote) = &mut self.remote {
            return remote.submit(
                input,
                &mut Desk { dialogue: &mut self.dialogue, saves: &mut self.files, audience },
            );
        }
        self.dialogue.submit(input, &mut self.files);
        self.tell(audience);
    }

    /// Shows all that has arrived, and returns whether anything had. It waits for a review to end.
    pub fn take_news(&mut self, audience: &mut impl Audience) -> bool {
        let Some(remote) = &mut self.remote else { return false };
        let desk = &mut Desk { dialogue: &mut self.dialogue, saves: &mut self.files, audience };
        let mut has_news = false;
        while (desk.dialogue.status() != Status::Thinking
            || remote.need(desk.dialogue) == Need::News)
            && remote.take_news(desk)
        {
            has_news = true;
        }
        has_news
    }

    /// Does one step of the computer's work. A signal cuts it short and is returned, except that
    /// on a terminal Ctrl-C ends only a review.
    pub fn compute(&mut self, audience: &mut impl Audience) -> Result<(), Signal> {
        let (started, moves_before) = (Instant::now(), self.move_count());
        let is_review = self.review_progress().is_some();
        // A review must come out the same however busy the machine is.
        let is_late = || !is_review && started.elapsed() >= THINKING_TIME;
        let mut should_stop = || is_late() || self.signals.check().is_err();
        let limits = Limits::positions(Limits::AMPLE_POSITIONS).until(&mut should_stop);
        let mut search =
            self.engine.as_mut().map_or_else(Search::none, |engine| engine.search(limits));
        if let (Some(remote), Status::Asking(_)) = (&mut self.remote, self.dialogue.status()) {
            let command = self.dialogue.table().and_then(|table| table.think(&mut search));
            return self
                .signals
                .check()
                .map(|()| command.into_iter().for_each(|it| remote.play_computer(it)));
        }
        self.dialogue.compute(&mut search, &mut self.files);

        if is_review && terminal::is_capable() && self.signals.take_ctrl_c() {
            self.dialogue.interrupt();
        }
        if let Err(signal) = self.signals.check() {
            // The computer can think again, in full, when the game goes on.
            self.to_rescue =
                self.dialogue.table().filter(|_| self.move_count() > moves_before).cloned();
            if let Some(table) = &mut self.to_rescue {
                let _ = table.apply(Change::TakenBack { kept: moves_before });
            }
            return Err(signal);
        }
        self.tell(audience);
        Ok(())
    }

    /// Keeps the game, as the program ends with `exit`. This writes to no terminal or pipe, and
    /// so comes before anything that does.
    pub fn stop(&mut self, exit: &Exit) -> Option<Rescued> {
        if let Some(remote) = self.remote.take() {
            let (is_kept, advice) = (remote.is_kept(), remote.stop(*exit == Exit::Done));
            if is_kept {
                return advice.map(Rescued::InPlace);
            }
        }
        match &self.to_rescue {
            Some(table) => Some(self.files.keeper.rescue(table)),
            None => self.files.stop(&self.dialogue, exit.leaving()),
        }
    }

    pub fn move_count(&self) -> usize {
        self.dialogue.game().map_or(0, |game| game.move_count())
    }

    fn tell(&mut self, audience: &mut impl Audience) {
        let desk = &mut Desk { dialogue: &mut self.dialogue, saves: &mut self.files, audience };
        if let Some(remote) = &mut self.remote {
            return remote.tell(desk);
        }
        if let Some(cause) = desk.saves.keeper.passed_over.take() {
            desk.tip(&format!("this is an older game, since {cause}"));
        }
        // The host's welcome takes the place of the reply.
        if let Some(plan) =
            self.plan.take_if(|plan| !plan.needs_game() || desk.dialogue.table().is_some())
        {
            desk.dialogue.save_name().inspect(|name| desk.saves.resumed(name));
            return self.remote = Some(plan.start(Arc::clone(&self.wake), desk));
        }
        while let Some(event) = desk.tell_line() {
            if let (Event::Table(table::Event::Opened), Some(name)) =
                (event, desk.dialogue.save_name())
            {
                desk.saves.resumed(name);
            }
        }
    }
}

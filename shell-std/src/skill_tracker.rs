//! Keeps track of how well the player does. A finished game moves the level `auto`, and a review gives
//! mistakes to practise and comments to export.

use std::mem;
use std::ops::ControlFlow;

use tictactoe_core::dialogue::Event;
use tictactoe_core::{Output, Style, table};

use crate::history::SoloGame;
use crate::screen::{Dialogue, Screen};
use crate::store::{AutoLevel, Files, Mistakes, OwnMistake, Reviews, Skills, Store};

#[derive(Default)]
pub struct SkillTracker {
    /// Whether there has been a move, or any ending of the game, since [`Self::remember`].
    has_played: bool,
    /// `auto` as it was before this game first ended. If the end is taken back and the game ends again,
    /// only the later result counts.
    auto_before_result: Option<AutoLevel>,
    /// The indices of the mistakes that the review under way has listed.
    mistakes: Vec<usize>,
    /// Whether a review has come to its end since [`Self::remember`].
    has_reviewed: bool,
}

impl SkillTracker {
    /// A screen that passes everything on to `screen`, and lets this tracker see it.
    pub fn watch<'a>(&'a mut self, screen: &'a mut dyn Screen) -> impl Screen {
        Watched { tracker: self, screen }
    }

    /// Stores the result or the mistakes that have come since the last call. An error is a sentence without its full stop.
    pub fn remember(
        &mut self,
        dialogue: &Dialogue,
        files: &Files,
        is_local: bool,
    ) -> Result<(), String> {
        let reviewed = dialogue.game().filter(|_| mem::take(&mut self.has_reviewed));
        if let Some(game) = reviewed.filter(|game| game.rules().renju().is_ok()) {
            files.store().update_toml(|reviews: &mut Reviews| reviews.add(game))?;
        }
        if dialogue.review_progress().is_none() && !self.mistakes.is_empty() {
            return keep_own_mistakes(&mem::take(&mut self.mistakes), dialogue, files.store());
        }
        let has_played = mem::take(&mut self.has_played) && is_local && files.is_terminal();
        match dialogue.table().filter(|_| has_played).and_then(SoloGame::of) {
            Some(SoloGame { rules, level, result: Some(result) }) if level.is_auto() => {
                files.store().update_toml(|skills: &mut Skills| {
                    let auto = skills.of_mut(rules).auto.get_or_insert_default();
                    *auto = self.auto_before_result.get_or_insert(*auto).after(result);
                })
            }
            _ => Ok(()),
        }
    }

    fn note(&mut self, event: &Event) {
        use table::Event::{OutOfTime, Played, Rematched, Resigned, Tied};
        match event {
            Event::GameOpened | Event::Table(Rematched { .. }) => *self = Self::default(),
            Event::Table(Played { .. } | Resigned(_) | Tied | OutOfTime(_)) => {
                self.has_played = true
            }
            &Event::Mistake { index, .. } => self.mistakes.push(index),
            Event::TurningPoint { .. } => self.has_reviewed = true,
            _ => {}
        }
    }
}

fn keep_own_mistakes(indices: &[usize], dialogue: &Dialogue, store: &Store) -> Result<(), String> {
    let Some(game) = dialogue.game().filter(|game| OwnMistake::suits(game.rules())) else {
        return Ok(());
    };
    let own = indices.iter().filter(|&&it| dialogue.is_own_seat(game.rules().players().mover(it)));
    store.update_toml(|kept: &mut Mistakes| kept.add(own.map(|&it| OwnMistake::new(game, it))))
}

struct Watched<'a> {
    tracker: &'a mut SkillTracker,
    screen: &'a mut dyn Screen,
}

impl Screen for Watched<'_> {
    fn on_event(&mut self, event: Event, dialogue: &Dialogue) {
        self.tracker.note(&event);
        self.screen.on_event(event, dialogue);
    }

    fn ring_bell(&mut self) {
        self.screen.ring_bell();
    }
}

impl Output for Watched<'_> {
    fn write(&mut self, style: Style, text: &str) {
        self.screen.write(style, text);
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        self.screen.end_line()
    }
}

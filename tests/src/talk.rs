//! A shell in memory, for scripted conversations with the dialogue.

use std::mem;
use std::ops::ControlFlow;

use tictactoe_core::dialogue::{
    Change, DeleteError, Dialogue, Entry, Input, Options, Purpose, Saves, Status, WriteError,
};
use tictactoe_core::opponent::Search;
use tictactoe_core::{Dense, Game, Output, Storage, Style};

/// Keeps all output.
#[derive(Default)]
pub struct Transcript {
    /// The text so far.
    pub text: String,
    /// The spans that were not empty.
    pub spans: Vec<(Style, String)>,
    /// Asks to stop, once, at the end of this many more lines.
    pub stop_after: Option<usize>,
}

impl Output for Transcript {
    fn write(&mut self, style: Style, text: &str) {
        self.text += text;
        self.spans.extend((!text.is_empty()).then(|| (style, text.to_owned())));
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        self.text.push('\n');
        self.stop_after = self.stop_after.and_then(|lines| lines.checked_sub(1));
        if self.stop_after == Some(0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// A journal of one game, in memory.
#[derive(Clone, Default)]
pub struct Journal {
    /// Empty if no game is open.
    pub blob: Vec<u8>,
    /// The changes since, as they are stored.
    pub changes: Vec<[u8; 3]>,
    /// Makes every record fail.
    pub is_broken: bool,
}

impl Journal {
    /// The open game, rebuilt without the dialogue.
    pub fn replay(&self) -> Option<Game<Dense>> {
        let mut game = (!self.blob.is_empty()).then(|| Game::from_bytes(&self.blob).unwrap())?;
        for &bytes in &self.changes {
            match Change::from_bytes(bytes).unwrap() {
                Change::Played(cell) => assert!(game.play(cell).is_ok()),
                Change::TakenBack { kept } => {
                    assert!(kept <= game.move_count());
                    (kept..game.move_count()).for_each(|_| assert!(game.undo().is_some()));
                }
                Change::Seated(player, seat) => game.set_seat(player, seat).unwrap(),
                other => panic!("{other:?} within a game"),
            }
        }
        Some(game)
    }
}

/// Saves in memory, oldest first, and a journal. Writing under the name `broken` fails.
#[derive(Clone, Default)]
pub struct Shelf(pub Vec<(String, Vec<u8>)>, pub Journal);

impl Shelf {
    /// How many saves fit.
    pub const SLOTS: usize = 3;
}

impl Saves for Shelf {
    type Error = &'static str;

    fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
        Ok(self.0.iter().any(|(stored, _)| stored == name))
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        self.0.iter().rev().for_each(|(name, _)| found(name));
        Ok(())
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error> {
        let (_, blob) =
            self.0.iter().find(|(stored, _)| stored == name).ok_or("there is no such save")?;
        let _ = blob.chunks(7).try_for_each(take);
        Ok(())
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>> {
        if name == "broken" {
            return Err("the shelf broke".into());
        }
        self.0.retain(|(stored, _)| stored != name);
        if self.0.len() == Self::SLOTS {
            return Err(WriteError::NoFreeSlot);
        }
        self.0.push((name.to_owned(), blob.collect()));
        Ok(())
    }

    fn can_delete(&self) -> bool {
        true
    }

    fn delete(&mut self, name: &str) -> Result<(), DeleteError<Self::Error>> {
        self.0.retain(|(stored, _)| stored != name);
        Ok(())
    }

    fn record(
        &mut self,
        changes: &mut dyn Iterator<Item = Change>,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), Self::Error> {
        let journal = &mut self.1;
        if journal.is_broken {
            return Err("the journal broke");
        }
        for change in changes {
            match change {
                Change::Opened | Change::Continued => {
                    *journal = Journal { blob: blob.collect(), ..Journal::default() };
                }
                Change::Closed => *journal = Journal::default(),
                _ => journal.changes.push(change.to_bytes()),
            }
        }
        Ok(())
    }

    fn recall(&mut self, _: Purpose, take: &mut dyn FnMut(Entry<'_>)) -> Result<(), Self::Error> {
        self.1.blob.chunks(7).for_each(|bytes| take(Entry::Blob(bytes)));
        for &bytes in &self.1.changes {
            take(Entry::Change(Change::from_bytes(bytes).ok_or("the journal is torn")?));
        }
        Ok(())
    }
}

/// A conversation under way.
pub struct Talk<S = Dense> {
    /// The dialogue.
    pub dialogue: Dialogue<S>,
    /// Its saves.
    pub shelf: Shelf,
    /// What it has said and no call has yet returned.
    pub output: Transcript,
}

impl Talk {
    /// A conversation in which the comma-separated `answers` have been given.
    pub fn after(answers: &str) -> Self {
        let mut talk = Self::start(&Options::default());
        talk.script(answers);
        talk
    }
}

impl<S: Storage> Talk<S> {
    /// Starts a conversation.
    pub fn start(options: &Options<'_>) -> Self {
        let mut talk = Self {
            dialogue: Dialogue::new(),
            shelf: Shelf::default(),
            output: Transcript::default(),
        };
        talk.restart(options);
        talk
    }

    /// Starts again with the same saves.
    pub fn restart(&mut self, options: &Options<'_>) {
        self.dialogue.start(options, &mut self.output, &mut self.shelf);
        self.let_computer_move();
    }

    /// All that was said since this was last called.
    pub fn heard(&mut self) -> String {
        mem::take(&mut self.output).text
    }

    /// Gives an input, and returns all that was said up to the next question.
    pub fn give(&mut self, input: Input<'_>) -> String {
        self.dialogue.answer(input, &mut self.output, &mut self.shelf);
        self.let_computer_move();
        self.heard()
    }

    /// Types each line of `text`.
    pub fn say(&mut self, text: &str) -> String {
        text.strip_suffix('\n')
            .unwrap_or(text)
            .split('\n')
            .map(|line| self.give(Input::Line(line.as_bytes())))
            .collect()
    }

    /// Types each of the comma-separated `answers`.
    pub fn script(&mut self, answers: &str) -> String {
        self.say(&answers.replace(", ", "\n"))
    }

    fn let_computer_move(&mut self) {
        while self.dialogue.status() == Status::Thinking {
            self.dialogue.compute(&mut Search::none(), &mut self.shelf);
            self.dialogue.push(&mut self.output, &mut self.shelf);
        }
    }
}

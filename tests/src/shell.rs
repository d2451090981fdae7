//! A shell in memory, for scripted conversations with the dialogue.

use std::mem;
use std::ops::ControlFlow;

use tictactoe_core::dialogue::{DeleteError, Dialogue, Input, Options, Saves, Status, WriteError};
use tictactoe_core::opponent::Search;
use tictactoe_core::table::{Entry, Journal, Purpose, Record, Table, Update};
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
pub struct MemoryJournal {
    /// Empty if no game is open.
    pub blob: Vec<u8>,
    /// The records since, as they are stored.
    pub records: Vec<[u8; 3]>,
    /// Makes every write fail.
    pub is_broken: bool,
    /// Makes the dialogue ask before it replaces the game, as on a device.
    pub holds_one_game: bool,
}

impl MemoryJournal {
    /// The open game, rebuilt without the dialogue.
    pub fn replay(&self) -> Option<Game<Dense>> {
        let mut game = (!self.blob.is_empty()).then(|| Game::from_bytes(&self.blob).unwrap())?;
        for &bytes in &self.records {
            match Record::from_bytes(bytes).unwrap() {
                Record::Played(cell) => assert!(game.play(cell).is_ok()),
                Record::TakenBack { kept } => {
                    assert!(kept <= game.move_count());
                    (kept..game.move_count()).for_each(|_| assert!(game.undo().is_some()));
                }
                Record::Seated(player, seat) => game.set_seat(player, seat).unwrap(),
            }
        }
        Some(game)
    }
}

/// Saves in memory, oldest first, and a journal. Writing under the name `broken` fails.
#[derive(Clone, Default)]
pub struct MemorySaves {
    /// Each name with its bytes.
    pub files: Vec<(String, Vec<u8>)>,
    /// The game in play.
    pub journal: MemoryJournal,
}

impl MemorySaves {
    /// How many saves fit.
    pub const SLOTS: usize = 3;
}

impl Saves for MemorySaves {
    type Error = &'static str;

    fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
        Ok(self.files.iter().any(|(stored, _)| stored == name))
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        self.files.iter().rev().for_each(|(name, _)| found(name));
        Ok(())
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error> {
        let (_, blob) =
            self.files.iter().find(|(stored, _)| stored == name).ok_or("there is no such save")?;
        let _ = blob.chunks(7).try_for_each(take);
        Ok(())
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>> {
        if name == "broken" {
            return Err("the disk broke".into());
        }
        self.files.retain(|(stored, _)| stored != name);
        if self.files.len() == Self::SLOTS {
            return Err(WriteError::NoFreeSlot);
        }
        self.files.push((name.to_owned(), blob.collect()));
        Ok(())
    }

    fn delete(&mut self, name: &str) -> Result<(), DeleteError<Self::Error>> {
        self.files.retain(|(stored, _)| stored != name);
        Ok(())
    }

    fn journal(&mut self) -> impl Journal {
        &mut self.journal
    }
}

impl Journal for MemoryJournal {
    type Error = &'static str;

    fn write(
        &mut self,
        update: Update<'_>,
        table: &Table<impl Storage>,
    ) -> Result<(), Self::Error> {
        match update {
            _ if self.is_broken => return Err("the journal broke"),
            Update::Append(records) => self.records.extend(records.map(Record::to_bytes)),
            Update::NewGame | Update::Continued | Update::Rewrite => {
                (self.blob, self.records) = (table.to_bytes().collect(), Vec::new());
            }
            Update::Closed | Update::Discarded => (self.blob, self.records) = Default::default(),
        }
        Ok(())
    }

    fn read(&mut self, _: Purpose, take: &mut dyn FnMut(Entry<'_>)) -> Result<(), Self::Error> {
        self.blob.chunks(7).for_each(|bytes| take(Entry::Bytes(bytes)));
        for &bytes in &self.records {
            take(Entry::Record(Record::from_bytes(bytes).ok_or("the journal is torn")?));
        }
        Ok(())
    }

    fn holds_one_game(&self) -> bool {
        self.holds_one_game
    }
}

/// A conversation under way.
pub struct TestShell<S = Dense> {
    /// The dialogue.
    pub dialogue: Dialogue<S>,
    /// Its saves.
    pub saves: MemorySaves,
    /// What it has said and no call has yet returned.
    pub output: Transcript,
}

impl TestShell {
    /// A conversation in which the comma-separated `answers` have been given.
    pub fn after(answers: &str) -> Self {
        let mut shell = Self::start(&Options::default());
        shell.script(answers);
        shell
    }
}

impl<S: Storage> TestShell<S> {
    /// Starts a conversation.
    pub fn start(options: &Options<'_>) -> Self {
        let mut shell = Self {
            dialogue: Dialogue::new(),
            saves: MemorySaves::default(),
            output: Transcript::default(),
        };
        shell.restart(options);
        shell
    }

    /// Starts again with the same saves.
    pub fn restart(&mut self, options: &Options<'_>) {
        self.dialogue.open(options, &mut self.saves);
        show_reply(&mut self.dialogue, &mut self.output, &mut self.saves);
    }

    /// All that was said since this was last called.
    pub fn take_output(&mut self) -> String {
        mem::take(&mut self.output).text
    }

    /// Gives an input, and returns all that was said up to the next question.
    pub fn submit(&mut self, input: Input<'_>) -> String {
        self.dialogue.submit(input, &mut self.saves);
        show_reply(&mut self.dialogue, &mut self.output, &mut self.saves);
        self.take_output()
    }

    /// Types each line of `text`.
    pub fn enter(&mut self, text: &str) -> String {
        text.strip_suffix('\n')
            .unwrap_or(text)
            .split('\n')
            .map(|line| self.submit(Input::Line(line.as_bytes())))
            .collect()
    }

    /// Types each of the comma-separated `answers`.
    pub fn script(&mut self, answers: &str) -> String {
        self.enter(&answers.replace(", ", "\n"))
    }

    /// The table in play.
    pub fn table(&self) -> &Table<S> {
        self.dialogue.table().expect("a game is in play")
    }
}

/// Shows the reply, and does the computer's work without a search, up to the next question.
pub fn show_reply<S: Storage>(
    dialogue: &mut Dialogue<S>,
    output: &mut Transcript,
    saves: &mut impl Saves,
) {
    dialogue.push(output, saves);
    while dialogue.status() == Status::Thinking {
        dialogue.compute(&mut Search::none(), saves);
        dialogue.push(output, saves);
    }
}

/// Types a line, and then does as [`show_reply`] does.
pub fn answer<S: Storage>(
    dialogue: &mut Dialogue<S>,
    line: &str,
    output: &mut Transcript,
    saves: &mut impl Saves,
) {
    dialogue.submit(Input::Line(line.as_bytes()), saves);
    show_reply(dialogue, output, saves);
}

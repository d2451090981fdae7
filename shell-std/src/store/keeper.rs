//! Sees to it that the game in play can be come back to: a journal while the program runs, and
//! a rescue when it has to stop.

use tictactoe_core::Dense;
use tictactoe_core::dialogue::Dialogue;
use tictactoe_core::table::{Entry, Purpose, Table, Update};

use super::disk::FileError;
use super::interrupted::{self, Interrupted, JOURNAL_PREFIX};
use super::journal::Journal;
use super::journal_format as format;
use super::rescue::{self, Kind, Rescued};

/// Where the answers come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// A terminal or a serial line.
    Person,
    Pipe,
}

/// Why the program stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExitKind {
    /// The players quit, pressed Ctrl-C or ended the input.
    Voluntary,
    /// The program was killed, or lost its terminal or port.
    Forced,
}

pub struct Keeper {
    answers: Source,
    /// Where the game in play began. A person's game stays one, even if a pipe continues it.
    game: Source,
    journal: Option<Journal>,
    /// What `continue` has been given, until the dialogue says that it loaded.
    recalled: Option<Interrupted>,
    /// What the game in play was continued from, until it is kept elsewhere.
    continued: Option<Interrupted>,
    is_relieved: bool,
    /// Why the game that was continued is not the newest, until the players are told.
    pub passed_over: Option<FileError>,
}

impl Keeper {
    pub const fn new(answers: Source) -> Self {
        Self {
            answers,
            game: answers,
            journal: None,
            recalled: None,
            continued: None,
            is_relieved: false,
            passed_over: None,
        }
    }

    /// A host keeps the game from now on.
    pub fn relieve(&mut self) {
        self.forget();
        (self.game, self.is_relieved) = (Source::Person, true);
    }

    /// Whether the game in play would outlast a kill.
    pub const fn has_journal(&self) -> bool {
        self.journal.is_some()
    }

    pub fn record(
        &mut self,
        update: Update<'_>,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), FileError> {
        let recalled = self.recalled.take();
        match update {
            _ if self.is_relieved => return Ok(()),
            Update::Continued => {
                self.forget();
                (self.game, self.continued) = (Source::Person, recalled);
            }
            Update::Closed | Update::Discarded => {
                self.forget();
                self.game = self.answers;
                return Ok(());
            }
            _ => {}
        }
        match &mut self.journal {
            _ if self.game == Source::Pipe => Ok(()),
            Some(journal) => journal.keep(format::answer(update), || format::opening(blob)),
            None => self.start_journal(&format::opening(blob)),
        }
    }

    pub fn recall(
        &mut self,
        purpose: Purpose,
        take: &mut dyn FnMut(Entry<'_>),
    ) -> Result<(), FileError> {
        self.recalled = None;
        let continues = purpose == Purpose::Continue;
        if !continues && self.answers == Source::Pipe {
            return Ok(());
        }
        let mut unreadable = Vec::new();
        let newest = Interrupted::newest(&mut unreadable)?;
        if continues {
            unreadable.iter().for_each(|path| interrupted::discard(path));
            self.passed_over = unreadable.into_iter().next().map(FileError::Unreadable);
        }
        let Some((file, replayed)) = newest else {
            return self.passed_over.take().map_or(Ok(()), Err);
        };
        take(Entry::Bytes(&Vec::from_iter(replayed.table.to_bytes())));
        if replayed.is_damaged {
            take(Entry::Damage);
        }
        self.recalled = continues.then_some(file);
        Ok(())
    }

    /// For when the program stops. A game that no save holds is rescued. Any other is offered
    /// again only if it was cut short, or its series is in no save.
    pub fn stop<const N: usize>(
        &mut self,
        dialogue: &Dialogue<Dense, N>,
        leaving: ExitKind,
        has_lost_save: bool,
    ) -> Option<Rescued> {
        let Some(table) = dialogue.table() else {
            self.forget();
            return None;
        };
        if dialogue.unsaved_game().is_some() || has_lost_save {
            return Some(self.rescue(table));
        }
        let is_under_way =
            table.is_rematch() || table.game().move_count() > 0 && table.outcome().is_none();
        let is_kept = match leaving {
            ExitKind::Forced => is_under_way,
            ExitKind::Voluntary => table.is_rematch() && dialogue.save_name().is_none(),
        };
        if !is_kept {
            self.forget();
        }
        None
    }

    pub fn rescue(&mut self, table: &Table<Dense>) -> Rescued {
        let kind = match self.game {
            Source::Pipe => Kind::Piped,
            Source::Person if table.outcome().is_some() && !table.is_rematch() => Kind::Finished,
            Source::Person => Kind::Interrupted,
        };
        let rescued = rescue::rescue(table, kind);
        if let Rescued::ToFile(_) = rescued {
            self.forget();
        }
        rescued
    }

    fn start_journal(&mut self, opening: &[u8]) -> Result<(), FileError> {
        // Here too, so that journals do not pile up for one who is never asked to resume.
        interrupted::rescue_abandoned();
        let journal = Journal::start(JOURNAL_PREFIX, opening)?;
        self.forget();
        self.journal = Some(journal);
        Ok(())
    }

    /// Removes what has been kept of the game in play.
    fn forget(&mut self) {
        if let Some(journal) = self.journal.take() {
            journal.remove();
        }
        if let Some(file) = self.continued.take() {
            file.retire();
        }
    }
}

impl tictactoe_core::table::Journal for Keeper {
    type Error = FileError;

    fn write(
        &mut self,
        update: Update<'_>,
        table: &Table<impl tictactoe_core::Storage>,
    ) -> Result<(), FileError> {
        self.record(update, &mut table.to_bytes())
    }

    fn read(&mut self, purpose: Purpose, take: &mut dyn FnMut(Entry<'_>)) -> Result<(), FileError> {
        self.recall(purpose, take)
    }

    fn holds_one_game(&self) -> bool {
        false
    }
}

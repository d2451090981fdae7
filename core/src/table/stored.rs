//! Saving a table as bytes or as a code, and loading it in place.

use core::fmt;

use super::open_line::OpenLine;
use super::{Change, CommandError, Event, Table, Unwritten};
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::save::{self, CodeWriter, Contents, Encoder, LoadError, Part, Reader, Summary};
use crate::series::Agreement;

impl<S: Storage> Table<S> {
    /// The whole table as a save. The bytes are made one by one, so no buffer is needed.
    pub fn to_bytes(&self) -> impl Iterator<Item = u8> {
        Encoder::bytes(self.contents())
    }

    /// The game as lines of text, with its names and ending. The score, the clocks and the moves
    /// to redo are left out.
    pub fn to_code(&self) -> impl fmt::Display {
        CodeWriter::text(self.code_contents())
    }

    /// The whole table as lines of text: all that [`to_bytes`](Self::to_bytes) holds, as a code.
    pub fn to_full_code(&self) -> impl fmt::Display {
        CodeWriter::text(self.contents())
    }

    /// Loads a save, or text with a game code in it.
    ///
    /// # Errors
    /// If the save is not whole, does not fit the storage, or could not have been played.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let mut table = Self::default();
        table.load(bytes).map(|()| table)
    }

    /// [`from_bytes`](Self::from_bytes) in place. After an error, the table holds no useful game.
    pub(crate) fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        let mut reader = Reader::new();
        reader.push(bytes, &mut |part| self.fill(part))?;
        self.finish_filling(reader.finish()?.summary)
    }

    pub(crate) const fn contents(&self) -> Contents<'_, S> {
        Contents { game: &self.game, series: Some(&self.series), has_score_and_redo: true }
    }

    pub(crate) const fn code_contents(&self) -> Contents<'_, S> {
        Contents { has_score_and_redo: false, ..self.contents() }
    }

    /// Begins a series with whatever `set_up` makes of the game. It works in place, since a small
    /// device has no room for two tables.
    pub(crate) fn restart(&mut self, set_up: impl FnOnce(&mut Game<S>)) {
        self.series.clear();
        self.open_line = OpenLine::FIRST;
        set_up(&mut self.game);
    }

    /// Takes the next part of a save that is being loaded into this table.
    pub(crate) fn fill(&mut self, part: Part<'_>) -> Result<(), LoadError> {
        match part {
            Part::Rules(rules) => self.restart(|game| game.restart(rules)),
            Part::Ties(ties) => self.series.earlier_score.ties = ties,
            Part::Wins(player, wins) => self.series.earlier_score.wins[player.index()] = wins,
            Part::Name(player, &name) => self.apply_loaded(Change::Named(player, Some(name)))?,
            #[cfg(feature = "clocks")]
            Part::Clocks { index, number } => {
                crate::clock::Clocks::load_number(&mut self.series.clocks, index, number)
                    .ok_or(LoadError::Damaged)?;
            }
            _ => save::fill(&mut self.game, part)?,
        }
        Ok(())
    }

    /// Plays the moves that [`fill`](Self::fill) has staged. The moves to redo are played too and
    /// then taken back, so that they are known to be legal.
    pub(crate) fn finish_filling(&mut self, summary: Summary) -> Result<(), LoadError> {
        let all = usize::try_from(summary.moves + summary.undone).unwrap_or(usize::MAX);
        save::play_staged(&mut self.game, all.min(S::CAPACITY))?;
        self.take_back(summary.moves as usize);
        #[cfg(feature = "club")]
        self.load_opening(summary.opening).ok_or(LoadError::Damaged)?;
        #[cfg(feature = "clocks")]
        self.finish_loading_clocks(all)?;
        ending(summary.agreement).map_or(Ok(()), |ending| self.apply_loaded(ending))
    }

    /// Applies a change that is part of a save, and so is nothing new for a journal.
    fn apply_loaded(&mut self, change: Change) -> Result<(), LoadError> {
        let unwritten = self.unwritten;
        let applied = self.apply(change);
        self.unwritten = unwritten;
        applied.map(drop).map_err(|error| match error {
            CommandError::NoRoomForName => LoadError::NamesTooLong,
            _ => LoadError::Damaged,
        })
    }

    /// How many moves can be staged without overwriting the moves to redo.
    pub(crate) fn room_to_stage(&self) -> usize {
        S::CAPACITY - self.recorded_count()
    }

    /// Stores a pasted move after the moves to redo, until the code's checksum is known.
    pub(crate) fn stage(&mut self, index: usize, cell: Cell) {
        // Only a code's own moves to redo can lie past the room that was checked.
        if index < self.room_to_stage() {
            self.game.stage(self.recorded_count() + index, cell);
        }
    }

    /// Plays the first `count` staged moves in place of the moves to redo. That takes back any
    /// resignation or agreed tie. If one of the moves is illegal, nothing changes.
    pub(crate) fn play_staged(&mut self, count: usize) -> Result<Event, LoadError> {
        let (from, undone) = (self.game.move_count(), self.series.undone);
        for index in from..from + count {
            // Playing overwrites a move to redo, so the two trade places.
            let (staged, displaced) =
                (self.game.recorded(index + undone), self.game.recorded(index));
            if let Err(cause) = self.game.replay(staged) {
                for index in (from..index).rev() {
                    self.game.undo();
                    self.game.stage(index, self.game.recorded(index + undone));
                }
                return Err(LoadError::IllegalMove { number: index + 1, cause });
            }
            if undone > 0 {
                self.game.stage(index + undone, displaced);
            }
        }
        let only_adds = undone == 0 && self.series.agreement == Agreement::None;
        self.unwritten.add(if only_adds { Unwritten::Moves(from) } else { Unwritten::Rewrite });
        (self.series.undone, self.series.agreement) = (0, Agreement::None);
        self.open_line = OpenLine::FIRST;
        self.open_line.find(&self.game);
        let event = Event::Played { from, to: from + count };
        #[cfg(feature = "clocks")]
        self.update_clocks(event);
        Ok(event)
    }
}

/// The change that ends a game as `agreement` says.
pub(crate) const fn ending(agreement: Agreement) -> Option<Change> {
    match agreement {
        Agreement::None => None,
        Agreement::Tie => Some(Change::Tied),
        Agreement::Resignation(player) => Some(Change::Resigned(player)),
    }
}

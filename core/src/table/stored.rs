//! A table as a blob or a code.

use core::fmt;

use super::journal::News;
use super::open_line::OpenLine;
use super::{Event, Table};
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::save::{self, CodeWriter, Contents, Encoder, LoadError, Part, Reader, Summary};
use crate::series::{Agreement, Series};

impl<S: Storage> Table<S> {
    /// The whole table as a blob, made as it is read. With no names, earlier score, moves to redo
    /// or agreed end, that is just its game's blob.
    pub fn to_bytes(&self) -> impl Iterator<Item = u8> {
        Encoder::bytes(self.contents(false))
    }

    /// The game as lines of text, with its names and any agreed end, but no score and nothing to redo.
    pub fn to_code(&self) -> impl fmt::Display {
        CodeWriter::text(self.contents(true))
    }

    /// Loads a blob, or text with a game code in it. [`recall`](Self::recall) loads a blob in
    /// place and in pieces.
    ///
    /// # Errors
    /// If the save is not whole, does not fit the storage, or could not have been played.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let (mut table, mut reader) = (Self::default(), Reader::new());
        reader.push(bytes, &mut |part| table.fill(part))?;
        table.finish_filling(reader.finish()?.summary)?;
        Ok(table)
    }

    pub(crate) const fn contents(&self, is_code: bool) -> Contents<'_, S> {
        Contents { game: &self.game, series: Some(&self.series), is_code }
    }

    /// Begins a series with whatever `set_up` makes of the game, in place: a small device has no
    /// room for two.
    pub(crate) fn restart(&mut self, set_up: impl FnOnce(&mut Game<S>)) {
        (self.series, self.open_line) = (Series::NEW, OpenLine::FIRST);
        set_up(&mut self.game);
    }

    /// Takes a part of a save, in place of the series so far.
    pub(crate) fn fill(&mut self, part: Part<'_>) -> Result<(), LoadError> {
        match part {
            Part::Rules(rules) => self.restart(|game| game.restart(rules)),
            Part::Ties(ties) => self.series.earlier_score.ties = ties,
            Part::Wins(player, wins) => self.series.earlier_score.wins[player.index()] = wins,
            Part::Name(player, name) => {
                self.rename(player, Some(name)).or(Err(LoadError::Damaged))?
            }
            _ => save::fill(&mut self.game, part)?,
        }
        Ok(())
    }

    /// Plays the moves that [`fill`](Self::fill) has parked. Those to redo are played too, and
    /// taken back, so that they are known to be legal.
    pub(crate) fn finish_filling(&mut self, summary: Summary) -> Result<(), LoadError> {
        let all = usize::try_from(summary.moves + summary.undone).unwrap_or(usize::MAX);
        save::play_parked(&mut self.game, 0..all.min(S::CAPACITY))?;
        self.take_back(summary.moves as usize);
        self.end_by(summary.agreement).or(Err(LoadError::Damaged))
    }

    /// Makes sure that so many `moves` can be parked. What can be redone gives way only if it must.
    pub(crate) fn make_room(&mut self, moves: usize) {
        if moves > S::CAPACITY - self.recorded_count() {
            self.series.undone = 0;
            self.news.add(News::Whole);
        }
    }

    /// Keeps a move that may be played later, where it is no part of the game.
    pub(crate) fn park(&mut self, index: usize, cell: Cell) {
        let place = self.recorded_count() + index;
        // Only a save's moves to redo can lie past the room that was made.
        if place < S::CAPACITY {
            self.game.park(place, cell);
        }
    }

    /// Plays so many parked `moves`, or none of them. Either way they displace the moves to redo.
    /// A game that was ended by its players goes on.
    pub(crate) fn play_parked(&mut self, moves: usize) -> Result<Event, LoadError> {
        let (from, first, agreement) =
            (self.game.move_count(), self.recorded_count(), self.series.agreement);
        let is_plain = first == from && agreement == Agreement::None;
        self.news.add(if is_plain { News::Moves(from) } else { News::Whole });
        let played = save::play_parked(&mut self.game, first..first + moves);
        self.open_line = OpenLine::FIRST;
        self.take_back(if played.is_ok() { from + moves } else { from });
        self.series.undone = 0;
        played.inspect_err(|_| self.series.agreement = agreement)?;
        Ok(Event::Played { from, to: from + moves })
    }
}

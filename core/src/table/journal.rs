//! A table's side of a journal: telling it of changes, and reading them back.

use core::{iter, mem};

use super::{Change, Refusal, Table};
use crate::board::Storage;
use crate::player::Player;
use crate::save::{self, Checksum, Decoder, LoadError, Summary};

/// A piece of an interrupted game. See [`Table::recall`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry<'a> {
    /// The next bytes of the blob that was recorded.
    Blob(&'a [u8]),
    /// The next change since that blob.
    Change(Change),
    /// The changes after these could not be read.
    Damage,
}

/// What a journal has yet to be told.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)] // So that `None` is zero bytes.
pub(super) enum News {
    None,
    /// Those from this index on.
    Moves(usize),
    TakenBack,
    Seated(Player),
    Whole,
    Continued,
    Closed,
    /// The last write failed, so it starts afresh with the next change.
    Behind,
}

impl News {
    /// There is room for one piece. A journal that has missed one gets the whole table.
    pub(super) fn add(&mut self, news: Self) {
        *self = match *self {
            Self::None => news,
            Self::Continued => Self::Continued,
            _ => Self::Whole,
        };
    }
}

impl<S: Storage> Table<S> {
    /// Passes what has changed since the last call to `write`, which is
    /// [`Saves::record`](crate::dialogue::Saves::record) or works as that does.
    ///
    /// # Errors
    /// Those of `write`. With the next change, it is then given the whole table.
    pub fn record<E>(
        &mut self,
        write: impl FnOnce(
            &mut dyn Iterator<Item = Change>,
            &mut dyn Iterator<Item = u8>,
        ) -> Result<(), E>,
    ) -> Result<(), E> {
        let played = self.game.move_count();
        let (mut first, mut moves) = match self.news {
            News::None | News::Behind => return Ok(()),
            News::Moves(from) => (None, from..played),
            News::TakenBack => (Some(Change::TakenBack { kept: played }), 0..0),
            News::Seated(player) => {
                (self.game.seat(player).map(|seat| Change::Seated(player, seat)), 0..0)
            }
            News::Whole => (Some(Change::Opened), 0..0),
            News::Continued => (Some(Change::Continued), 0..0),
            News::Closed => (Some(Change::Closed), 0..0),
        };
        let mut changes = iter::from_fn(|| {
            mem::take(&mut first)
                .or_else(|| Some(Change::Played(self.game.recorded(moves.next()?))))
        });
        let written = write(&mut changes, &mut self.to_bytes());
        self.news = if written.is_ok() { News::None } else { News::Behind };
        written
    }

    /// Becomes, in place, the table that was recorded. `read` is
    /// [`Saves::recall`](crate::dialogue::Saves::recall), or passes on entries as that does.
    ///
    /// # Errors
    /// [`LoadError::Empty`] if there are no entries. If the blob does not load, the table is left
    /// as the default one. At damage, or a change that does not apply, it is left as it was before that.
    pub fn recall(
        &mut self,
        read: impl FnOnce(&mut dyn FnMut(Entry<'_>)),
    ) -> Result<(), LoadError> {
        self.recall_some(read)?
    }

    /// The outer result is the blob's, and the inner that of the changes.
    pub(crate) fn recall_some(
        &mut self,
        read: impl FnOnce(&mut dyn FnMut(Entry<'_>)),
    ) -> Result<Result<(), LoadError>, LoadError> {
        let (mut decoder, mut loaded, mut is_empty) = (Decoder::new(), None, true);
        let mut changed = Ok(());
        read(&mut |entry| match entry {
            Entry::Blob(bytes) if loaded.is_none() => {
                is_empty &= bytes.is_empty();
                let pushed = bytes
                    .iter()
                    .try_for_each(|&byte| decoder.push(byte, &mut |part| self.fill(part)));
                loaded = pushed.is_err().then(|| self.finish_loading(pushed.and(decoder.finish())));
            }
            _ => {
                let blob = *loaded.get_or_insert_with(|| self.finish_loading(decoder.finish()));
                if blob.is_ok() && changed.is_ok() {
                    changed = self.replay(entry);
                }
            }
        });
        let blob = if is_empty { Err(LoadError::Empty) } else { decoder.finish() };
        let loaded = loaded.unwrap_or_else(|| self.finish_loading(blob));
        self.news = if loaded.and(changed).is_ok() { News::Continued } else { News::Whole };
        loaded.map(|()| changed)
    }

    /// Settles what a journal hears next: of the whole table, of its end, or nothing.
    pub(crate) fn announce(&mut self, change: Option<Change>) {
        self.news = match change {
            Some(Change::Closed) => News::Closed,
            Some(Change::Continued) => News::Continued,
            Some(_) => News::Whole,
            None => News::None,
        };
    }

    fn finish_loading(
        &mut self,
        blob: Result<(Summary, Checksum), LoadError>,
    ) -> Result<(), LoadError> {
        let loaded = blob.and_then(|(summary, _)| self.finish_filling(summary));
        loaded.inspect_err(|_| self.restart(save::empty))
    }

    fn replay(&mut self, entry: Entry<'_>) -> Result<(), LoadError> {
        let Entry::Change(change) = entry else { return Err(LoadError::Damaged) };
        let number = self.game.move_count() + 1;
        let applied = self.apply(match change {
            Change::Played(cell) if self.is_next_to_redo(cell) => Change::Redone { moves: 1 },
            _ => change,
        });
        applied.map(drop).map_err(|refusal| match refusal {
            Refusal::Move(cause) => LoadError::IllegalMove { number, cause },
            Refusal::Seat(cause) => LoadError::Seats(cause),
            _ => LoadError::Damaged,
        })
    }
}

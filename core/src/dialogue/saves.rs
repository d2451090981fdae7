//! Where a shell keeps saved games.

use core::fmt;
use core::ops::ControlFlow;

use crate::table::{Change, Entry};

/// Named places for blobs: files, or slots in flash. Names come as they were typed, so an
/// implementation checks them.
///
/// Only the first four methods are needed. [`delete`](Self::delete) adds that command, and
/// [`record`](Self::record) with [`recall`](Self::recall) makes a game outlast a power cut.
#[allow(clippy::missing_errors_doc, reason = "the errors are the implementation's own")]
pub trait Saves {
    /// Shown after a colon, as in `Error: cannot load NAME: there is no such file.`
    type Error: fmt::Display;

    /// Whether a save under `name` would replace something.
    fn exists(&mut self, name: &str) -> Result<bool, Self::Error>;

    /// Passes the name of each save at hand to `found`, newest first.
    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error>;

    /// Passes the save's bytes to `take`, in pieces of any size, until they end or it breaks.
    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error>;

    /// Stores `blob` under `name`. After a failure, any older save must be whole. If the blob had
    /// more than the game and its seats, the dialogue then tries again with just those.
    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>>;

    /// Passes the name at `index` of [`list`](Self::list) to `found`, if there is one, with a
    /// remark such as `5 minutes ago`, or an empty one.
    ///
    /// A list is shown a line at a time, so this is asked for 0, 1, 2 and on until nothing is
    /// found. By default each of these goes through the whole list.
    fn listed(
        &mut self,
        index: usize,
        found: &mut dyn FnMut(&str, &str),
    ) -> Result<(), Self::Error> {
        let mut indices = 0..;
        self.list(&mut |name| {
            if indices.next() == Some(index) {
                found(name, "");
            }
        })
    }

    /// Passes the save that `text` stands for to `found`, where no save has that name. If it is a
    /// number in the list, and the list was shown since the last save or deletion, `index` is its
    /// place there. By default only that counts.
    fn meant_by(
        &mut self,
        text: &str,
        index: Option<usize>,
        found: &mut dyn FnMut(&str),
    ) -> Result<(), Self::Error> {
        let _ = text;
        index.map_or(Ok(()), |index| self.listed(index, &mut |name, _| found(name)))
    }

    /// Whether [`delete`](Self::delete) is implemented. If not, the players are not even asked.
    fn can_delete(&self) -> bool {
        false
    }

    /// Removes the save. The dialogue has seen that it is a blob, and the players have agreed.
    fn delete(&mut self, name: &str) -> Result<(), DeleteError<Self::Error>> {
        let _ = name;
        Err(DeleteError::Unsupported)
    }

    /// Tells of what one answer or one move of the computer's has changed, before any of its
    /// reply is out. A journal should keep all of these `changes` or none.
    ///
    /// `blob` is the table as it now stands, and costs nothing unless it is read. It is needed for
    /// [`Change::Opened`] and [`Change::Continued`], which come alone.
    ///
    /// The players are told of the first error, and play goes on. The next change then
    /// comes as [`Change::Opened`], so that the journal can start afresh.
    fn record(
        &mut self,
        changes: &mut dyn Iterator<Item = Change>,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), Self::Error> {
        let _ = (changes, blob);
        Ok(())
    }

    /// Passes the newest game that was recorded and never closed to `take`: its blob, in pieces of
    /// any size, and then the changes since. If there is no such game it passes nothing.
    fn recall(
        &mut self,
        purpose: Purpose,
        take: &mut dyn FnMut(Entry<'_>),
    ) -> Result<(), Self::Error> {
        let _ = (purpose, take);
        Ok(())
    }
}

/// Why the dialogue asks for an interrupted game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// To tell the players of it.
    Describe,
    /// To go on with it. If it loads, [`Change::Continued`] follows.
    Continue,
}

/// Why a blob was not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteError<E> {
    /// Every slot is taken. The dialogue names the saves that could be overwritten.
    NoFreeSlot,
    /// Any other cause.
    Failed(E),
}

impl<E> From<E> for WriteError<E> {
    fn from(error: E) -> Self {
        Self::Failed(error)
    }
}

/// Why a save was not removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeleteError<E> {
    /// These saves cannot be removed at all.
    Unsupported,
    /// Any other cause.
    Failed(E),
}

impl<E> From<E> for DeleteError<E> {
    fn from(error: E) -> Self {
        Self::Failed(error)
    }
}

/// For a shell without storage. Games still come and go as codes.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoSaves;

const NO_STORAGE: &str =
    "there is no storage here, but \"code\" prints a game as text to paste back";

impl Saves for NoSaves {
    type Error = &'static str;

    fn exists(&mut self, _: &str) -> Result<bool, Self::Error> {
        Ok(false)
    }

    fn list(&mut self, _: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        Ok(())
    }

    fn read(
        &mut self,
        _: &str,
        _: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error> {
        Err(NO_STORAGE)
    }

    fn write(
        &mut self,
        _: &str,
        _: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>> {
        Err(NO_STORAGE.into())
    }
}

impl<V: Saves + ?Sized> Saves for &mut V {
    type Error = V::Error;

    fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
        V::exists(self, name)
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        V::list(self, found)
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error> {
        V::read(self, name, take)
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>> {
        V::write(self, name, blob)
    }

    fn listed(
        &mut self,
        index: usize,
        found: &mut dyn FnMut(&str, &str),
    ) -> Result<(), Self::Error> {
        V::listed(self, index, found)
    }

    fn meant_by(
        &mut self,
        text: &str,
        index: Option<usize>,
        found: &mut dyn FnMut(&str),
    ) -> Result<(), Self::Error> {
        V::meant_by(self, text, index, found)
    }

    fn can_delete(&self) -> bool {
        V::can_delete(self)
    }

    fn delete(&mut self, name: &str) -> Result<(), DeleteError<Self::Error>> {
        V::delete(self, name)
    }

    fn record(
        &mut self,
        changes: &mut dyn Iterator<Item = Change>,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), Self::Error> {
        V::record(self, changes, blob)
    }

    fn recall(
        &mut self,
        purpose: Purpose,
        take: &mut dyn FnMut(Entry<'_>),
    ) -> Result<(), Self::Error> {
        V::recall(self, purpose, take)
    }
}

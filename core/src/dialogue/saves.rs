//! Where a shell keeps saved games.

use core::fmt;
use core::ops::ControlFlow;

/// Named places for blobs: files, or slots in flash. Names come as they were typed, so an
/// implementation checks them.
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

    /// Stores `blob` under `name`. After a failure, any older save must be whole.
    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>>;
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

impl<V: Saves> Saves for &mut V {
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
}

//! Saves and a journal that share one flash driver.

use core::ops::{ControlFlow, Range};

use embedded_storage::nor_flash::NorFlash;
use tictactoe_core::Storage;
use tictactoe_core::dialogue::{DeleteError, Saves, WriteError};
use tictactoe_core::table::{self, Entry, Purpose, Table, Update};

use super::error::{FlashError, LayoutError};
use super::journal::Journal;
use super::saves::FlashSaves;

/// [`FlashSaves`] that also keep the game in play, from [`FlashSaves::with_journal`].
#[derive(Debug)]
pub struct JournaledSaves<F> {
    saves: FlashSaves<F>,
    journal: Journal,
}

impl<F: NorFlash> FlashSaves<F> {
    /// Also keeps the game in play in `range` of the same flash, so that `continue` brings it
    /// back after a reset or a power cut. [`journal_bytes_for`](crate::journal_bytes_for) gives
    /// its size.
    ///
    /// # Errors
    ///
    /// Unless `range` is two or more erase pages within the flash, apart from those of the saves.
    pub fn with_journal(self, range: Range<u32>) -> Result<JournaledSaves<F>, LayoutError> {
        Journal::new(&self.slots.chip, range).map(|journal| JournaledSaves { saves: self, journal })
    }
}

impl<F: NorFlash> JournaledSaves<F> {
    /// Gives the flash back.
    pub fn into_inner(self) -> F {
        self.saves.into_inner()
    }
}

impl<F: NorFlash> Saves for JournaledSaves<F> {
    type Error = FlashError<F::Error>;

    fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
        self.saves.exists(name)
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        self.saves.list(found)
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error> {
        self.saves.read(name, take)
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>> {
        self.saves.write(name, blob)
    }

    fn delete(&mut self, name: &str) -> Result<(), DeleteError<Self::Error>> {
        self.saves.delete(name)
    }

    fn journal(&mut self) -> impl table::Journal {
        self
    }
}

impl<F: NorFlash> table::Journal for JournaledSaves<F> {
    type Error = FlashError<F::Error>;

    fn write(
        &mut self,
        update: Update<'_>,
        table: &Table<impl Storage>,
    ) -> Result<(), Self::Error> {
        Ok(self.journal.record(&mut self.saves.slots.chip, update, &mut table.to_bytes())?)
    }

    fn read(&mut self, _: Purpose, take: &mut dyn FnMut(Entry<'_>)) -> Result<(), Self::Error> {
        Ok(self.journal.recall(&mut self.saves.slots.chip, take)?)
    }
}

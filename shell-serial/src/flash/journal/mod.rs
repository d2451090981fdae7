//! The journal of the game in play: records that are appended to a ring of pages.

mod log;
mod ring;
mod word;
mod writer;

use core::ops::Range;

use embedded_storage::nor_flash::NorFlash;
use tictactoe_core::Storage;
use tictactoe_core::table::{Entry, Journal, Purpose, Table, Update};

use super::chip::Chip;
use super::error::{FlashError, LayoutError};
pub(super) use log::Log;
pub(super) use ring::page_header_bytes;
pub(super) use word::WORD;

/// A [`Journal`] in a range of a [`NorFlash`], for a device with no named saves. The flash needs no
/// formatting first.
///
/// Pass it to [`Table::update_journal`] and [`Table::restore`], or give it to a shell inside a
/// [`JournalOnly`](tictactoe_core::dialogue::JournalOnly). To have named saves too, use
/// [`FlashSaves::with_journal`](super::FlashSaves::with_journal), which stores the same bytes.
#[derive(Debug)]
pub struct FlashJournal<F> {
    chip: Chip<F>,
    log: Log,
}

impl<F: NorFlash> FlashJournal<F> {
    /// Keeps the game in `range`, whose size [`journal_bytes_for`](super::journal_bytes_for) gives.
    /// A stored game is found again only with the same range.
    ///
    /// # Errors
    ///
    /// Unless `range` is two or more erase pages within the flash.
    pub fn new(flash: F, range: Range<u32>) -> Result<Self, LayoutError> {
        let chip = Chip { flash, range: range.clone() };
        Log::new(&chip, &range).map(|log| Self { chip, log })
    }

    /// Returns the flash driver.
    pub fn into_inner(self) -> F {
        self.chip.flash
    }
}

impl<F: NorFlash> Journal for FlashJournal<F> {
    type Error = FlashError<F::Error>;

    fn write(
        &mut self,
        update: Update<'_>,
        table: &Table<impl Storage>,
    ) -> Result<(), Self::Error> {
        Ok(self.log.write(&mut self.chip, update, &mut table.to_bytes())?)
    }

    fn read(&mut self, _: Purpose, take: &mut dyn FnMut(Entry<'_>)) -> Result<(), Self::Error> {
        Ok(self.log.read(&mut self.chip, take)?)
    }
}

/// The journal that shares a flash driver with the saves. Unless `IS_ON`, it keeps nothing, and none
/// of the journal's code is linked.
pub(super) struct SharedJournal<'a, F, const IS_ON: bool> {
    pub(super) chip: &'a mut Chip<F>,
    pub(super) log: &'a mut Log,
}

impl<F: NorFlash, const IS_ON: bool> Journal for SharedJournal<'_, F, IS_ON> {
    type Error = FlashError<F::Error>;

    fn write(
        &mut self,
        update: Update<'_>,
        table: &Table<impl Storage>,
    ) -> Result<(), Self::Error> {
        if IS_ON {
            self.log.write(self.chip, update, &mut table.to_bytes())?;
        }
        Ok(())
    }

    fn read(&mut self, _: Purpose, take: &mut dyn FnMut(Entry<'_>)) -> Result<(), Self::Error> {
        if IS_ON {
            self.log.read(self.chip, take)?;
        }
        Ok(())
    }
}

//! Named saves on NOR flash that survive a power cut at any moment.
//!
//! A save never touches the slot that it replaces. It goes to a spare one with a higher sequence
//! number, and once that is committed the old slot is a spare. Nothing is cached in RAM.

mod error;
mod header;
mod slots;

use core::ops::{ControlFlow, Range};

use embedded_storage::nor_flash::NorFlash;
use tictactoe_core::dialogue::{Saves, WriteError};
use tictactoe_core::save::max_blob_bytes;

pub use error::{FlashError, LayoutError};

use crate::name::{NameError, PlainName};
use header::{BLOB_OFFSET, Contents, Header};
use slots::{Slot, Slots};

/// The smallest slot size on the flash `F` that holds any game of up to `moves` moves.
pub const fn slot_bytes_for<F: NorFlash>(moves: usize) -> u32 {
    (BLOB_OFFSET + max_blob_bytes(moves)).next_multiple_of(F::ERASE_SIZE as u32)
}

/// [`Saves`] in a range of a [`NorFlash`], which needs no formatting first.
pub struct FlashSaves<F> {
    slots: Slots<F>,
}

/// Orders saves from old to new. Sequence numbers only repeat if the flash was tampered with.
type Age = (u32, Slot);

struct Entry {
    slot: Slot,
    header: Header,
}

impl Entry {
    fn age(&self) -> Age {
        (self.header.sequence, self.slot)
    }
}

impl<F: NorFlash> FlashSaves<F> {
    /// Cuts `range` into slots of `slot_bytes`, and holds one save fewer than there are slots.
    /// Saves are found again only with the same start and slot size.
    pub fn new(flash: F, range: Range<u32>, slot_bytes: u32) -> Result<Self, LayoutError> {
        Slots::new(flash, range, slot_bytes).map(|slots| Self { slots })
    }

    /// Gives the flash back.
    pub fn into_inner(self) -> F {
        self.slots.flash
    }

    /// The newest committed slot that is `wanted`, whether or not it has been replaced.
    fn newest(
        &mut self,
        wanted: &dyn Fn(&Entry) -> bool,
    ) -> Result<Option<Entry>, FlashError<F::Error>> {
        let mut newest: Option<Entry> = None;
        for slot in self.slots.iter() {
            if let Contents::Save(header) = self.slots.contents(slot)? {
                let entry = Entry { slot, header };
                if wanted(&entry) && newest.as_ref().is_none_or(|newest| entry.age() > newest.age())
                {
                    newest = Some(entry);
                }
            }
        }
        Ok(newest)
    }

    fn find(&mut self, name: &str) -> Result<Option<Entry>, FlashError<F::Error>> {
        let name = PlainName::new(name)?.as_str();
        self.newest(&|entry| entry.header.name == name)
    }

    fn is_spare(&mut self, slot: Slot) -> Result<bool, FlashError<F::Error>> {
        Ok(match self.slots.contents(slot)? {
            Contents::Nothing => true,
            Contents::Save(header) => {
                self.find(&header.name)?.is_some_and(|current| current.slot != slot)
            }
            Contents::NewerVersion => false,
        })
    }

    /// The first spare slot after `latest`, round the range so as to spread the wear, if there
    /// are at least `needed` spares.
    fn spare_after(
        &mut self,
        latest: Option<Slot>,
        needed: u32,
    ) -> Result<Option<Slot>, FlashError<F::Error>> {
        let later = self.slots.iter().filter(|&slot| Some(slot) > latest);
        let earlier = self.slots.iter().filter(|&slot| Some(slot) <= latest);
        let (mut first, mut found) = (None, 0);
        for slot in later.chain(earlier) {
            if self.is_spare(slot)? {
                first = first.or(Some(slot));
                found += 1;
                if found == needed {
                    return Ok(first);
                }
            }
        }
        Ok(None)
    }
}

impl<F: NorFlash> Saves for FlashSaves<F> {
    type Error = FlashError<F::Error>;

    fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
        Ok(self.find(name)?.is_some())
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        let mut listed_to: Option<Age> = None;
        while let Some(entry) =
            self.newest(&|entry| listed_to.is_none_or(|age| entry.age() < age))?
        {
            if !self.is_spare(entry.slot)? {
                found(&entry.header.name);
            }
            listed_to = Some(entry.age());
        }
        Ok(())
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error> {
        let entry = self.find(name)?.ok_or(FlashError::NotFound)?;
        self.slots.read_blob(entry.slot, entry.header.blob_length, take)
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>> {
        // A new name must leave a spare behind, so that overwriting always works.
        let spares_needed = if self.exists(name)? { 1 } else { 2 };
        let latest = self.newest(&|_| true)?.map(|entry| entry.age());
        let slot = self
            .spare_after(latest.map(|(_, slot)| slot), spares_needed)?
            .ok_or(WriteError::NoFreeSlot)?;
        let header = Header {
            name: name.try_into().map_err(|_| FlashError::Name(NameError::Length))?,
            sequence: latest
                .map_or(Some(0), |(sequence, _)| sequence.checked_add(1))
                .ok_or(FlashError::Worn)?,
            blob_length: 0,
        };
        Ok(self.slots.write(slot, header, blob)?)
    }
}

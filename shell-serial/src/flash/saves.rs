//! Named saves.
//!
//! A save never touches the slot that it replaces. It goes to a spare slot with a higher sequence
//! number, and once that is committed, the old slot is a spare. A deletion is written the same way.

use core::iter;
use core::ops::{ControlFlow, Range};

use embedded_storage::nor_flash::NorFlash;
use tictactoe_core::dialogue::{DeleteError, Saves, WriteError};
use tictactoe_core::table::Journal;

use super::chip::BLOCK;
use super::error::{AccessError, AccessResult, FlashError, LayoutError};
use super::header::{Header, SlotKind};
use super::journal::{Log, SharedJournal};
use super::slots::{PendingSave, Slot, Slots};
use crate::name::PlainName;

/// [`Saves`] in a range of a [`NorFlash`]. The flash needs no formatting first.
#[derive(Debug)]
pub struct FlashSaves<F, const HAS_JOURNAL: bool = false> {
    slots: Slots<F>,
    /// Unused unless `HAS_JOURNAL`.
    log: Log,
}

/// [`FlashSaves`] that also keep the game in play, from [`FlashSaves::with_journal`].
pub type JournaledSaves<F> = FlashSaves<F, true>;

/// Orders slots from old to new. Sequence numbers repeat only on damaged flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Order {
    sequence: u32,
    slot: Slot,
}

/// A slot with a game or a deletion in it. A newer one may have replaced it.
#[derive(Clone, Copy)]
struct Committed {
    order: Order,
    /// `None` for a deletion.
    blob_length: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SlotUse {
    Spare,
    Save,
    /// A deletion that still hides an older slot. It becomes a spare once that slot is reused.
    Tombstone,
    /// In a later format, and so never erased.
    Unknown,
}

impl<F: NorFlash> FlashSaves<F> {
    /// Divides `range` into slots of `slot_bytes`, and holds one save fewer than there are slots.
    /// Saves are found again only with the same start and slot size.
    ///
    /// # Errors
    ///
    /// Unless `range` lies within the flash and holds two or more slots of whole erase pages.
    pub fn new(flash: F, range: Range<u32>, slot_bytes: u32) -> Result<Self, LayoutError> {
        Slots::new(flash, range, slot_bytes).map(|slots| Self { slots, log: Log::default() })
    }

    /// Also keeps the game in play in `range` of the same flash, so that `continue` brings it
    /// back after a reset or a power cut. [`journal_bytes_for`](crate::journal_bytes_for) gives
    /// its size.
    ///
    /// # Errors
    ///
    /// Unless `range` is two or more erase pages within the flash, apart from those of the saves.
    pub fn with_journal(self, range: Range<u32>) -> Result<JournaledSaves<F>, LayoutError> {
        let (log, saves) = (Log::new(&self.slots.chip, &range)?, &self.slots.chip.range);
        if range.start < saves.end && saves.start < range.end {
            return Err(LayoutError::Overlap);
        }
        Ok(FlashSaves { slots: self.slots, log })
    }
}

impl<F: NorFlash, const HAS_JOURNAL: bool> FlashSaves<F, HAS_JOURNAL> {
    /// Returns the flash driver.
    pub fn into_inner(self) -> F {
        self.slots.chip.flash
    }

    /// The newest committed slot that has `name` and is older than `before`.
    fn newest(
        &mut self,
        name: Option<&str>,
        mut before: Option<Order>,
    ) -> AccessResult<Option<Committed>, F> {
        let mut header = Header::EMPTY;
        loop {
            // Checking a header's CRC is slow, so only the best candidate is checked.
            let mut newest = None;
            for slot in self.slots.after(None) {
                if self.slots.peek(slot, &mut header)?
                    && name.is_none_or(|name| header.name_bytes() == name.as_bytes())
                {
                    let order = Order { sequence: header.sequence(), slot };
                    if before.is_none_or(|before| order < before) {
                        newest = newest.max(Some(order));
                    }
                }
            }
            let Some(order) = newest else { return Ok(None) };
            let kind = self.slots.read_header(order.slot, &mut header)?;
            if matches!(kind, SlotKind::Game | SlotKind::Deletion) {
                let blob_length = (kind == SlotKind::Game).then(|| header.blob_length());
                return Ok(Some(Committed { order, blob_length }));
            }
            before = newest;
        }
    }

    /// The slot and the length of the save.
    fn find(&mut self, name: &str) -> AccessResult<Option<(Slot, u32)>, F> {
        let newest = self.newest(Some(name), None)?;
        Ok(newest.and_then(|entry| Some((entry.order.slot, entry.blob_length?))))
    }

    /// What `slot` is used for. Its header is left in `header`.
    fn slot_use(&mut self, slot: Slot, header: &mut Header) -> AccessResult<SlotUse, F> {
        Ok(match self.slots.read_header(slot, header)? {
            SlotKind::Game if self.find(header.name())?.is_some_and(|save| save.0 == slot) => {
                SlotUse::Save
            }
            SlotKind::Deletion => {
                let order = Order { sequence: header.sequence(), slot };
                let hidden = self.newest(Some(header.name()), Some(order))?;
                hidden.map_or(SlotUse::Spare, |_| SlotUse::Tombstone)
            }
            SlotKind::NewerVersion => SlotUse::Unknown,
            SlotKind::Game | SlotKind::Empty => SlotUse::Spare,
        })
    }

    /// A new name must leave a spare slot, so that overwriting always works.
    fn has_room_for(&mut self, name: &str) -> AccessResult<bool, F> {
        let (mut free, mut header) = (u32::from(self.find(name)?.is_some()), Header::EMPTY);
        for slot in self.slots.after(None) {
            if free < 2 {
                let slot_use = self.slot_use(slot, &mut header)?;
                free += u32::from(matches!(slot_use, SlotUse::Spare | SlotUse::Tombstone));
            }
        }
        Ok(free == 2)
    }

    /// Writes to the first spare slot that works. It starts after the newest slot, to spread the
    /// wear. Returns whether the blob fits.
    fn store(
        &mut self,
        name: PlainName<'_>,
        is_deletion: bool,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> AccessResult<bool, F> {
        let newest = self.newest(None, None)?.map(|entry| entry.order);
        let sequence = newest.map_or(Some(0), |order| order.sequence.checked_add(1));
        let sequence = sequence.ok_or(AccessError::Worn)?;
        let mut save = PendingSave::new(Header::new(name, sequence, is_deletion), blob);
        let (mut written, mut header) = (Err(AccessError::Worn), Header::EMPTY);
        for slot in self.slots.after(newest.map(|order| order.slot)) {
            if written.is_err() && self.slot_use(slot, &mut header)? == SlotUse::Spare {
                written = save.write(&mut self.slots, slot);
            }
        }
        written
    }

    /// Erases every slot of that name, the oldest first, so that no replaced game comes back.
    fn erase(&mut self, name: &str) -> AccessResult<(), F> {
        let mut oldest = None;
        loop {
            oldest = match (self.newest(Some(name), oldest)?, oldest) {
                (Some(older), _) => Some(older.order),
                (None, Some(Order { slot, .. })) => self.slots.clear(slot).map(|()| None)?,
                (None, None) => return Ok(()),
            };
        }
    }
}

impl<F: NorFlash, const HAS_JOURNAL: bool> Saves for FlashSaves<F, HAS_JOURNAL> {
    type Error = FlashError<F::Error>;

    fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
        Ok(self.find(PlainName::new(name)?.as_str())?.is_some())
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        let (mut before, mut header) = (None, Header::EMPTY);
        while let Some(Committed { order, .. }) = self.newest(None, before)? {
            if self.slot_use(order.slot, &mut header)? == SlotUse::Save {
                found(header.name());
            }
            before = Some(order);
        }
        Ok(())
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error> {
        let (slot, length) =
            self.find(PlainName::new(name)?.as_str())?.ok_or(FlashError::NotFound)?;
        let (mut at, length, mut block) = (0, length.min(self.slots.room()), [0; BLOCK]);
        while at < length {
            self.slots.read(slot, at, &mut block)?;
            if take(&block[..(length - at).min(BLOCK as u32) as usize]).is_break() {
                break;
            }
            at += BLOCK as u32;
        }
        Ok(())
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>> {
        let plain = PlainName::new(name).map_err(FlashError::Name)?;
        if !self.has_room_for(name).map_err(FlashError::from)? {
            Err(WriteError::NoFreeSlot)
        } else if self.store(plain, false, blob).map_err(FlashError::from)? {
            Ok(())
        } else {
            Err(WriteError::TooLarge(FlashError::TooLarge { room: self.slots.room() }))
        }
    }

    fn delete(&mut self, name: &str) -> Result<(), DeleteError<Self::Error>> {
        let plain = PlainName::new(name).map_err(FlashError::Name)?;
        self.find(name).map_err(FlashError::from)?.ok_or(FlashError::NotFound)?;
        // If every spare slot is worn out, erasing in place is the only way to make room.
        if self.store(plain, true, &mut iter::empty()).is_err() {
            self.erase(name).map_err(FlashError::from)?;
        }
        Ok(())
    }

    #[allow(refining_impl_trait, reason = "callers can then match on the journal's errors")]
    fn journal(&mut self) -> impl Journal<Error = FlashError<F::Error>> {
        SharedJournal::<F, HAS_JOURNAL> { chip: &mut self.slots.chip, log: &mut self.log }
    }
}

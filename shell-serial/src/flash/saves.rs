//! Named saves.
//!
//! A save never touches the slot that it replaces. It goes to a spare one with a higher sequence
//! number, and once that is committed the old slot is a spare. A deletion is written the same way.

use core::iter;
use core::ops::{ControlFlow, Range};

use embedded_storage::nor_flash::NorFlash;
use tictactoe_core::dialogue::{DeleteError, Saves, WriteError};
use tictactoe_core::shell_support::max_blob_bytes;

use super::chip::{BLOCK, Outcome};
use super::draft::Draft;
use super::error::{Fault, FlashError, LayoutError};
use super::header::{BLOB_OFFSET, Contents, Header};
use super::slots::{Slot, Slots};
use crate::name::PlainName;

/// The smallest slot size on the flash `F` that holds any game of up to `moves` moves.
pub const fn slot_bytes_for<F: NorFlash>(moves: usize) -> u32 {
    (BLOB_OFFSET + game_bytes_for(moves)).next_multiple_of(F::ERASE_SIZE as u32)
}

/// The room that a slot and a journal leave for a game. It must never change: a firmware finds its
/// saves again only with the same sizes.
pub(super) const fn game_bytes_for(moves: usize) -> u32 {
    max_blob_bytes(moves) - 2
}

/// [`Saves`] in a range of a [`NorFlash`], which needs no formatting first.
#[derive(Debug)]
pub struct FlashSaves<F> {
    pub(super) slots: Slots<F>,
    /// A place in the list and the age of the save before it, so that the next line of a list
    /// does not start from the top. Nothing else is cached.
    bookmark: Option<(usize, Age)>,
}

/// Orders saves from old to new. Sequence numbers only repeat if the flash was tampered with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Age {
    sequence: u32,
    slot: Slot,
}

/// A committed slot, whether or not it has been replaced.
#[derive(Clone, Copy)]
struct Committed {
    age: Age,
    /// `None` for a deletion.
    blob_length: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Spare,
    Save,
    /// A deletion with an older slot to hide. That one is a spare, and once it is used, so is this.
    Hiding,
    /// Written by a later release.
    Foreign,
}

impl<F: NorFlash> FlashSaves<F> {
    /// Cuts `range` into slots of `slot_bytes`, and holds one save fewer than there are slots.
    /// Saves are found again only with the same start and slot size.
    ///
    /// # Errors
    ///
    /// Unless `range` lies within the flash and holds two or more slots of whole erase pages.
    pub fn new(flash: F, range: Range<u32>, slot_bytes: u32) -> Result<Self, LayoutError> {
        Slots::new(flash, range, slot_bytes).map(|slots| Self { slots, bookmark: None })
    }

    /// Gives the flash back.
    pub fn into_inner(self) -> F {
        self.slots.chip.flash
    }

    /// The newest of the entries that have `name` and are older than `before`.
    fn newest(
        &mut self,
        name: Option<&str>,
        before: Option<&Age>,
    ) -> Outcome<Option<Committed>, F> {
        let (mut newest, mut header) = (None::<Committed>, Header::EMPTY);
        for slot in self.slots.after(None) {
            let contents = self.slots.contents(slot, &mut header)?;
            let age = Age { sequence: header.sequence(), slot };
            if matches!(contents, Contents::Game | Contents::Deletion)
                && name.is_none_or(|name| header.name() == name)
                && before.is_none_or(|&before| age < before)
                && newest.is_none_or(|newest| newest.age < age)
            {
                let blob_length = (contents == Contents::Game).then(|| header.blob_length());
                newest = Some(Committed { age, blob_length });
            }
        }
        Ok(newest)
    }

    /// The slot and the length of the save.
    fn find(&mut self, name: &str) -> Outcome<Option<(Slot, u32)>, F> {
        Ok(self
            .newest(Some(name), None)?
            .and_then(|entry| Some((entry.age.slot, entry.blob_length?))))
    }

    /// Reads the slot's `header` on the way.
    fn role(&mut self, slot: Slot, header: &mut Header) -> Outcome<Role, F> {
        Ok(match self.slots.contents(slot, header)? {
            Contents::Game if self.find(header.name())?.is_some_and(|save| save.0 == slot) => {
                Role::Save
            }
            Contents::Deletion => {
                let age = Age { sequence: header.sequence(), slot };
                self.newest(Some(header.name()), Some(&age))?.map_or(Role::Spare, |_| Role::Hiding)
            }
            Contents::NewerVersion => Role::Foreign,
            Contents::Game | Contents::Nothing => Role::Spare,
        })
    }

    /// A new name must leave a spare behind, so that overwriting always works.
    fn has_room_for(&mut self, name: &str) -> Outcome<bool, F> {
        let (mut free, mut header) = (u32::from(self.find(name)?.is_some()), Header::EMPTY);
        for slot in self.slots.after(None) {
            if free < 2 {
                free +=
                    u32::from(matches!(self.role(slot, &mut header)?, Role::Spare | Role::Hiding));
            }
        }
        Ok(free == 2)
    }

    /// Writes to the first spare slot that works, going round the range to spread the wear.
    /// Returns whether the blob fits.
    fn store(
        &mut self,
        name: PlainName<'_>,
        is_deletion: bool,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Outcome<bool, F> {
        self.bookmark = None;
        let latest = self.newest(None, None)?.map(|entry| entry.age);
        let sequence =
            latest.map_or(Some(0), |age| age.sequence.checked_add(1)).ok_or(Fault::Worn)?;
        let mut draft = Draft::new(Header::new(name, sequence, is_deletion), blob);
        let (mut outcome, mut header) = (Err(Fault::Worn), Header::EMPTY);
        for slot in self.slots.after(latest.map(|age| age.slot)) {
            if outcome.is_err() && self.role(slot, &mut header)? == Role::Spare {
                outcome = draft.write(&mut self.slots, slot);
            }
        }
        outcome
    }

    /// Erases every slot of that name, the oldest first, so that no replaced game comes back.
    fn erase(&mut self, name: &str) -> Outcome<(), F> {
        let mut oldest = None;
        loop {
            oldest = match (self.newest(Some(name), oldest.as_ref())?, oldest) {
                (Some(older), _) => Some(older.age),
                (None, Some(Age { slot, .. })) => self.slots.clear(slot).map(|()| None)?,
                (None, None) => return Ok(()),
            };
        }
    }

    /// Reads the `header` of the save at `index` of the list, and returns whether there is one.
    fn seek(&mut self, index: usize, header: &mut Header) -> Outcome<bool, F> {
        let bookmark = self.bookmark.filter(|&(place, _)| place <= index);
        let (mut place, mut before) = bookmark.map_or((0, None), |(place, age)| (place, Some(age)));
        while let Some(entry) = self.newest(None, before.as_ref())? {
            if self.role(entry.age.slot, header)? == Role::Save {
                if place == index {
                    self.bookmark = before.map(|age| (place, age));
                    return Ok(true);
                }
                place += 1;
            }
            before = Some(entry.age);
        }
        Ok(false)
    }
}

impl<F: NorFlash> Saves for FlashSaves<F> {
    type Error = FlashError<F::Error>;

    fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
        Ok(self.find(PlainName::new(name)?.as_str())?.is_some())
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        let (mut index, mut header) = (0, Header::EMPTY);
        while self.seek(index, &mut header)? {
            found(header.name());
            index += 1;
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
        // With every spare slot worn out, this is the one way left to make room.
        if self.store(plain, true, &mut iter::empty()).is_err() {
            self.erase(name).map_err(FlashError::from)?;
        }
        Ok(())
    }
}

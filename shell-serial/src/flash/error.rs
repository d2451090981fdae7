//! What can go wrong with saves in flash.

use crate::name::NameError;

/// Why a range of flash cannot hold saves or a journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// The range does not lie within the flash.
    #[error("the range does not lie within the flash")]
    OutOfBounds,
    /// The range does not start on an erase page, or a slot is not whole pages.
    #[error("the range's start and the slot size must be multiples of the erase size")]
    NotAligned,
    /// A slot has no room for a game.
    #[error("a slot is too small for even an empty game")]
    SlotTooSmall,
    /// There is no room for a save and the spare.
    #[error("the range must hold at least two slots")]
    TooFewSlots,
    /// The journal has no page to write while it keeps another.
    #[error("the journal needs at least two erase pages, of 64 bytes or more")]
    JournalTooSmall,
    /// The journal would overwrite saves.
    #[error("the journal's range overlaps that of the saves")]
    Overlap,
}

/// Why a save or the journal could not be read or written. `E` is the driver's error, which
/// `embedded-storage` does not make an `Error`, so it is in the message and is no `source`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlashError<E> {
    /// The name is not allowed.
    #[error("{0}")]
    Name(#[from] NameError),
    /// No save has the name.
    #[error("there is no saved game of that name")]
    NotFound,
    /// The game does not fit a slot.
    #[error("the game does not fit a save slot")]
    TooLarge {
        /// How many bytes a slot has for a game.
        room: u32,
    },
    /// The game does not fit the journal.
    #[error("the game does not fit the journal")]
    JournalFull,
    /// What was written did not read back, or the count of saves has run out.
    #[error("the flash is worn out or faulty")]
    Worn,
    /// The driver failed.
    #[error("the flash failed ({0:?})")]
    Driver(E),
}

/// The failures that can come from any access. Unlike a [`FlashError`] it fits a register, which
/// makes each `?` shorter.
pub(super) enum Fault<E> {
    JournalFull,
    Worn,
    Driver(E),
}

impl<E> From<Fault<E>> for FlashError<E> {
    fn from(fault: Fault<E>) -> Self {
        match fault {
            Fault::JournalFull => Self::JournalFull,
            Fault::Worn => Self::Worn,
            Fault::Driver(error) => Self::Driver(error),
        }
    }
}

//! What can go wrong with saves and the journal in flash.

use embedded_storage::nor_flash::ErrorType;

use crate::name::NameError;

/// Why a range of flash cannot hold saves or a journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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
    /// The journal needs one page to write while another keeps the game.
    #[error("the journal needs at least two erase pages, of 64 bytes or more")]
    JournalTooSmall,
    /// The journal would overwrite saves.
    #[error("the journal's range overlaps that of the saves")]
    Overlap,
}

/// Why a save or the journal could not be read or written.
///
/// `E` is the driver's error. `embedded-storage` does not require it to implement `Error`, so it
/// appears in the message and not as the `source`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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
    /// What was written did not read back, or the sequence numbers have run out.
    #[error("the flash is worn out or faulty")]
    Worn,
    /// The driver failed.
    #[error("the flash failed ({0:?})")]
    Driver(E),
}

pub(super) type AccessResult<T, F> = Result<T, AccessError<<F as ErrorType>::Error>>;

/// The errors that any access can have. Unlike a [`FlashError`] it fits a register, which makes
/// the code for each `?` smaller.
pub(super) enum AccessError<E> {
    JournalFull,
    Worn,
    Driver(E),
}

impl<E> From<AccessError<E>> for FlashError<E> {
    fn from(error: AccessError<E>) -> Self {
        match error {
            AccessError::JournalFull => Self::JournalFull,
            AccessError::Worn => Self::Worn,
            AccessError::Driver(error) => Self::Driver(error),
        }
    }
}

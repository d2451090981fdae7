//! What can go wrong with saves in flash.

use crate::name::NameError;

/// Why a range of flash cannot hold saves.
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
}

/// Why a save in flash could not be read or written. `E` is the driver's error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlashError<E> {
    /// The name is not allowed.
    #[error(transparent)]
    Name(#[from] NameError),
    /// No save has the name.
    #[error("there is no saved game of that name")]
    NotFound,
    /// The game does not fit a slot.
    #[error("the game does not fit the {room} bytes of a save slot")]
    TooLarge {
        /// How many bytes a slot has for a game.
        room: u32,
    },
    /// What was written did not read back, or the count of saves has run out.
    #[error("the flash is worn out or faulty")]
    Worn,
    /// The driver failed.
    #[error("the flash failed ({0:?})")]
    Driver(E),
}

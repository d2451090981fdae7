//! How much flash saves and a journal need.
//!
//! A firmware may lay out its flash with these functions, and finds its stored games only with the
//! same layout. So their results must never change.

use embedded_storage::nor_flash::NorFlash;

use super::header::BLOB_OFFSET;
use super::journal::{WORD, page_header_bytes};

/// Add this to the `moves` of [`slot_bytes_for`] or [`journal_bytes_for`] to leave room for any
/// score and for all the names that a table without `alloc` holds.
pub const EXTRA_MOVES_FOR_NAMES: usize = 500;

/// A slot size on the flash `F`, in whole pages, for a game of up to `moves` moves.
///
/// It holds any such game of up to 24 players. With more players, ask for one more move.
/// Names and the score use the space that is left; [`EXTRA_MOVES_FOR_NAMES`] makes sure of it. If
/// they do not fit, a dialogue saves the game without them and tells the players.
pub const fn slot_bytes_for<F: NorFlash>(moves: usize) -> u32 {
    (BLOB_OFFSET + game_bytes_for(moves)).next_multiple_of(F::ERASE_SIZE as u32)
}

/// A journal size on the flash `F`, in whole pages, for a game of up to `moves` moves.
///
/// Names and the score use the space that is left; [`EXTRA_MOVES_FOR_NAMES`] makes sure of it. If
/// they do not fit, a write fails with [`JournalFull`](super::FlashError::JournalFull), and a
/// dialogue tells the players.
pub const fn journal_bytes_for<F: NorFlash>(moves: usize) -> u32 {
    // Four times the game: it is written again once it and its changes fill half of the journal,
    // and the other half has room for one answer's changes and the new copy.
    let (page, words) = (F::ERASE_SIZE as u32, game_bytes_for(moves) / 3);
    4 * (words * WORD as u32).div_ceil(page - page_header_bytes::<F>()) * page
}

const fn game_bytes_for(moves: usize) -> u32 {
    const MAX_MOVES: u32 = 999 * 999;
    53 + 3 * if (moves as u64) < MAX_MOVES as u64 { moves as u32 } else { MAX_MOVES }
}

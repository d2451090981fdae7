//! Loads a save into a game.

use core::fmt;

use super::decode::Part;
use super::error::LoadError;
use super::reader::Reader;
use crate::board::Storage;
use crate::game::Game;
use crate::rules::Rules;
use crate::seed::Seed;

/// Loads a save into a game in place, from pieces of any size.
///
/// It takes a blob, or text that has a game code in it; of several codes, the last.
/// Whatever loads is a game that could have been played.
///
/// The game's old contents are given up at once, since a small device has no room for two.
/// Unless [`finish`](Self::finish) succeeds, it is left as [`Game::default`].
///
/// ```
/// use tictactoe_core::{Game, Rules, Sparse, save::Loader};
///
/// let saved = Game::<Sparse<100>>::new(Rules::from_numbers(26, 999, 5)?);
/// let blob: Vec<u8> = saved.to_bytes().collect();
///
/// let mut game = Game::default();
/// let mut loader = Loader::new(&mut game);
/// for piece in blob.chunks(16) {
///     loader.push(piece)?;
/// }
/// loader.finish()?;
/// assert_eq!(game, saved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "nothing is loaded until `finish` is called"]
pub struct Loader<'a, S: Storage> {
    game: &'a mut Game<S>,
    reader: Reader,
    is_loaded: bool,
}

impl<'a, S: Storage> Loader<'a, S> {
    /// Starts loading into `game`.
    pub fn new(game: &'a mut Game<S>) -> Self {
        Self { game, reader: Reader::new(), is_loaded: false }
    }

    /// Takes the next bytes.
    ///
    /// # Errors
    /// If the bytes so far cannot be a save. There is no need to go on: the error is final.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        self.reader.push(bytes, &mut |part| fill(self.game, part))
    }

    /// Ends the input, and plays the moves.
    ///
    /// # Errors
    /// If the save was not whole, does not fit the storage, or could not have been played.
    pub fn finish(mut self) -> Result<(), LoadError> {
        let loaded = self.reader.finish()?;
        play_staged(self.game, loaded.summary.moves as usize)?;
        self.is_loaded = true;
        Ok(())
    }
}

impl<S: Storage> Drop for Loader<'_, S> {
    fn drop(&mut self) {
        if !self.is_loaded {
            empty(self.game);
        }
    }
}

impl<S: Storage> fmt::Debug for Loader<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").finish_non_exhaustive()
    }
}

/// [`Game::default`] in place, for when a load has failed.
pub(crate) fn empty<S: Storage>(game: &mut Game<S>) {
    game.restart(Rules::CLASSIC);
    game.set_seed(Seed::default());
}

/// Puts a part of a save into `game`. A move is only staged: stored past the end of the
/// history, and not yet played. That is quick enough to keep up with a paste.
pub(crate) fn fill<S: Storage>(game: &mut Game<S>, part: Part<'_>) -> Result<(), LoadError> {
    match part {
        Part::Rules(rules) => game.restart(rules),
        Part::Seat(player, seat) => game.set_seat(player, seat).map_err(LoadError::Seats)?,
        Part::Seed(seed) => game.set_seed(seed),
        Part::MoveCount(moves) => check_room::<S>(moves).map(drop)?,
        Part::Move { index, cell } if index < S::CAPACITY => game.stage(index, cell),
        // Only moves to redo can lie past the capacity.
        Part::Move { .. } | Part::Ties(_) | Part::Wins(..) | Part::Name(..) => {}
        #[cfg(feature = "clocks")]
        Part::Clocks { .. } => {}
    }
    Ok(())
}

/// `moves`, if the storage holds that many.
pub(crate) fn check_room<S: Storage>(moves: u32) -> Result<usize, LoadError> {
    let fitting = usize::try_from(moves).ok().filter(|&moves| moves <= S::CAPACITY);
    fitting.ok_or(LoadError::TooManyMoves { moves, capacity: S::CAPACITY })
}

/// Plays the first `count` moves that [`fill`] has staged.
pub(crate) fn play_staged<S: Storage>(game: &mut Game<S>, count: usize) -> Result<(), LoadError> {
    for index in 0..count {
        let played = game.replay(game.recorded(index));
        played.map_err(|cause| LoadError::IllegalMove { number: index + 1, cause })?;
    }
    Ok(())
}

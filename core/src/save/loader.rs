//! The way in for both forms of a save.

use super::decode::Decoder;
use super::error::LoadError;
use super::format::MAGIC;
use super::text_file::TextFile;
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
    progress: Progress,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it on")]
enum Progress {
    NoBytes,
    Blob(Decoder),
    Text(TextFile),
    Failed(LoadError),
    Loaded,
}

impl<'a, S: Storage> Loader<'a, S> {
    /// Starts loading into `game`.
    pub fn new(game: &'a mut Game<S>) -> Self {
        Self { game, progress: Progress::NoBytes }
    }

    /// Takes the next bytes. After an error there is no need to go on: it is final.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        if let (Progress::NoBytes, Some(&first)) = (&self.progress, bytes.first()) {
            self.progress = if first == MAGIC[0] {
                Progress::Blob(Decoder::new())
            } else {
                Progress::Text(TextFile::new())
            };
        }
        match &mut self.progress {
            Progress::Blob(decoder) => {
                return decoder
                    .push(bytes, self.game)
                    .inspect_err(|&error| self.progress = Progress::Failed(error));
            }
            Progress::Text(text) => text.push(bytes, self.game),
            Progress::Failed(error) => return Err(*error),
            Progress::NoBytes | Progress::Loaded => {}
        }
        Ok(())
    }

    /// Ends the input, and plays the moves if the save was whole.
    pub fn finish(mut self) -> Result<(), LoadError> {
        match &mut self.progress {
            Progress::Blob(decoder) => decoder.finish(self.game)?,
            Progress::Text(text) => text.finish(self.game)?,
            Progress::Failed(error) => return Err(*error),
            Progress::NoBytes | Progress::Loaded => return Err(LoadError::Empty),
        }
        self.progress = Progress::Loaded;
        Ok(())
    }
}

impl<S: Storage> Drop for Loader<'_, S> {
    fn drop(&mut self) {
        if !matches!(self.progress, Progress::Loaded) {
            self.game.restart(Rules::CLASSIC);
            self.game.set_seed(Seed::default());
        }
    }
}

impl<S: Storage> Game<S> {
    /// Loads a whole save, a blob or text with a game code in it, as a new game.
    /// A [`Loader`] does so in place and in pieces.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let mut game = Self::default();
        let mut loader = Loader::new(&mut game);
        loader.push(bytes)?;
        loader.finish()?;
        Ok(game)
    }
}

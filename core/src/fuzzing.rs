//! Valid rules and games from a fuzzer's bytes, for fuzzing code that is built on this crate.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::{BoardSize, Cell, Game, Level, PlayerCount, Rules, Seat, Seed, Storage, WinLength};

/// Any rules that can be won. Small numbers come up most, since those games end soonest.
impl<'a> Arbitrary<'a> for Rules {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let mut number = |least: u16, usual: u16, most: u16| {
            let most = if bytes.int_in_range(0..=3)? == 3 { most } else { usual.min(most) };
            bytes.int_in_range(least..=most)
        };
        let invalid = |_| arbitrary::Error::IncorrectFormat;
        let players = PlayerCount::new(number(2, 3, 26)? as u8).map_err(invalid)?;
        let size = BoardSize::new(number(1, 16, BoardSize::MAX.get())?).map_err(invalid)?;
        let win = WinLength::new(number(1, 6, WinLength::longest(players, size).get())?)
            .map_err(invalid)?;
        Self::new(players, size, win).map_err(invalid)
    }
}

/// A game that could have been played, finished or not, with any seats and seed.
impl<'a, S: Storage> Arbitrary<'a> for Game<S> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let mut game = Self::new(bytes.arbitrary()?);
        game.set_seed(Seed(bytes.arbitrary()?));
        for player in game.rules().players().iter() {
            if bytes.arbitrary()? {
                // Refused for the last person's seat, which then stays as it is.
                let _ = game.set_seat(player, Seat::Computer(*bytes.choose(Level::ALL)?));
            }
        }
        let size = game.rules().size().get();
        while !game.is_over() && !game.is_at_capacity() && bytes.arbitrary::<u8>()? != 0 {
            // Lines form on a large board only if most moves are close to the mover's last.
            let own_last = game.moves().nth_back(usize::from(game.rules().players().get()) - 1);
            let near = if bytes.int_in_range(0..=3)? == 0 { None } else { own_last };
            let mut coordinate = |near: Option<u16>| {
                bytes.int_in_range(
                    near.map_or(1..=size, |near| (near - 1).max(1)..=(near + 1).min(size)),
                )
            };
            let cell = Cell::new(
                coordinate(near.map(|cell| cell.row))?,
                coordinate(near.map(|cell| cell.column))?,
            );
            // A taken cell is skipped.
            let _ = game.play(cell);
        }
        Ok(game)
    }
}

//! Arbitrary rules, cells, players and seats.

use arbitrary::{Arbitrary, Error, Result, Unstructured};

use super::one_in;
use crate::board::SizeLimit;
use crate::player::MAX_PLAYERS;
use crate::{BoardSize, Cell, Level, Player, PlayerCount, Rules, Seat, Seed, Storage, WinLength};

const NO_LIMIT: SizeLimit = SizeLimit { size: BoardSize::MAX.get(), players: MAX_PLAYERS as u8 };

/// Any rules that can be won. A fifth are on 3 by 3, and most others are on a board that soon fills
/// or is about the size of gomoku's. About a quarter are [`exact`](Rules::exact). With the feature `club`,
/// a third of the games of five in a row for two are renju, and a quarter open with swap2.
impl<'a> Arbitrary<'a> for Rules {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        rules_within(NO_LIMIT, bytes)
    }
}

/// Any rules that fit the storage `S`.
pub(super) fn rules_for<S: Storage>(bytes: &mut Unstructured<'_>) -> Result<Rules> {
    rules_within(S::SIZE_LIMIT.unwrap_or(NO_LIMIT), bytes)
}

fn rules_within(limit: SizeLimit, bytes: &mut Unstructured<'_>) -> Result<Rules> {
    let (players, sizes, wins) = match bytes.int_in_range(0..=9)? {
        0..=1 => (2..=2, 3..=3, 3..=3),
        2..=4 => (2..=3, 3..=8, 3..=5),
        5..=7 => (2..=2, 9..=20, 4..=6),
        8 => (2..=NO_LIMIT.players, 1..=70, 1..=8),
        _ => (2..=4, 1..=NO_LIMIT.size, 2..=if bytes.arbitrary()? { NO_LIMIT.size } else { 8 }),
    };
    let mut checked = || {
        let players =
            PlayerCount::new(bytes.int_in_range(players.clone()).ok()?.min(limit.players)).ok()?;
        let size = BoardSize::new(bytes.int_in_range(sizes.clone()).ok()?.min(limit.size)).ok()?;
        let win = WinLength::new(bytes.int_in_range(wins.clone()).ok()?).ok()?;
        Rules::new(players, size, win.min(WinLength::longest(players, size))).ok()
    };
    let rules = checked().ok_or(Error::IncorrectFormat)?;
    let rules = if one_in(4, bytes)? { rules.exact() } else { rules };
    #[cfg(feature = "club")]
    if rules.renju().is_ok() {
        let (renju, swap2) = (one_in(3, bytes)?, one_in(4, bytes)?);
        return rules.with_club_rules(renju, swap2).or(Err(Error::IncorrectFormat));
    }
    Ok(rules)
}

/// Mostly on or just off a small board, and now and then any pair of numbers.
impl<'a> Arbitrary<'a> for Cell {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let range =
            bytes.choose(&[1..=3, 1..=3, 0..=4, 1..=8, 1..=15, 0..=21, 0..=1000, 0..=u16::MAX])?;
        Ok(Self::new(bytes.int_in_range(range.clone())?, bytes.int_in_range(range.clone())?))
    }
}

impl<'a> Arbitrary<'a> for Level {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        bytes.choose(&Self::ALL).copied()
    }
}

impl<'a> Arbitrary<'a> for Seat {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        Ok(bytes.arbitrary::<Option<Level>>()?.map_or(Self::Person, Self::Computer))
    }
}

impl<'a> Arbitrary<'a> for Seed {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        bytes.arbitrary().map(Self)
    }
}

/// Mostly one of the first three.
impl<'a> Arbitrary<'a> for Player {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let players = if one_in(4, bytes)? { MAX_PLAYERS } else { 3 };
        bytes.choose_index(players).map(Self::nth)
    }
}

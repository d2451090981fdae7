//! The players' clocks. They read no time themselves: a shell says how much has passed.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;
use core::time::Duration;

use crate::rules::PlayerCount;

const MS_PER_SECOND: u32 = 1_000;
const MS_PER_MINUTE: u32 = 60_000;
/// The most minutes to start with, and the most seconds for a move.
const MAX_UNITS: u32 = 1_000;

/// How much time each person has. It is written as in chess: `5+3` is 5 minutes, and 3 seconds more
/// with each move.
///
/// ```
/// use tictactoe_core::table::TimeControl;
///
/// let control: TimeControl = "0.5+2".parse()?;
/// assert_eq!((control.base().as_secs(), control.increment().as_secs()), (30, 2));
/// assert_eq!(control.to_string(), "0.5+2");
/// # Ok::<(), tictactoe_core::table::TimeControlError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    base_ms: u32,
    increment_ms: u32,
}

/// Why text is no [`TimeControl`]. It displays as words that follow `"TEXT" is `.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimeControlError {
    /// It is not one or two numbers.
    #[error("not a time; give the minutes, and the seconds added for each move, as in 5+3")]
    Malformed,
    /// One of its numbers is too small or too large.
    #[error("out of range; a clock has more than 0 minutes, and at most {MAX_UNITS}+{MAX_UNITS}")]
    OutOfRange,
}

impl TimeControl {
    /// The time that each person starts with.
    pub const fn base(self) -> Duration {
        Duration::from_millis(self.base_ms as u64)
    }

    /// The time that each move adds.
    pub const fn increment(self) -> Duration {
        Duration::from_millis(self.increment_ms as u64)
    }

    fn from_ms(base_ms: u32, increment_ms: u32) -> Option<Self> {
        let is_in_range = (1..=MAX_UNITS * MS_PER_MINUTE).contains(&base_ms)
            && increment_ms <= MAX_UNITS * MS_PER_SECOND;
        is_in_range.then_some(Self { base_ms, increment_ms })
    }
}

/// From `5+3`, `0.5+0` or just `5`.
impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let to_ms = |text: &str, unit: u32| {
            let number = text.trim().replace(',', ".").parse::<f64>().ok();
            let number = number.filter(|number| *number >= 0.0 && !text.contains('+'));
            number.map(|it| (it * f64::from(unit) + 0.5) as u32).ok_or(TimeControlError::Malformed)
        };
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        Self::from_ms(to_ms(minutes, MS_PER_MINUTE)?, to_ms(seconds, MS_PER_SECOND)?)
            .ok_or(TimeControlError::OutOfRange)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Five decimals of a minute tell any two milliseconds apart.
        let minutes = ((u64::from(self.base_ms) * 10 + 3) / 6) as f64 / 1e5;
        write!(f, "{minutes}+{}", f64::from(self.increment_ms) / f64::from(MS_PER_SECOND))
    }
}

/// A time as a clock shows it, such as `4:58`. It is rounded up, so `0:00` means that none is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockFace(pub Duration);

impl fmt::Display for ClockFace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.as_millis().div_ceil(MS_PER_SECOND.into());
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)
    }
}

/// The times of one game, in milliseconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clocks {
    pub(crate) control: TimeControl,
    /// How long the player to move has thought in this turn.
    pub(crate) used: u32,
    /// The mover's time after each move, those to redo included. So an undo gives time back.
    pub(crate) after_move: Vec<u32>,
}

impl Clocks {
    /// For a game that has so many `moves` already. Everyone has their whole time.
    pub(crate) fn new(control: TimeControl, moves: usize) -> Self {
        Self { control, used: 0, after_move: alloc::vec![control.base_ms; moves] }
    }

    /// The time with which the turn for the move at `index` begins.
    pub(crate) fn before_move(&self, index: usize, players: PlayerCount) -> u32 {
        let previous = index.checked_sub(players.get().into());
        previous.and_then(|it| self.after_move.get(it).copied()).unwrap_or(self.control.base_ms)
    }

    /// Ends the turn for the move at `index`, and forgets any later ones.
    pub(crate) fn end_turn(&mut self, index: usize, players: PlayerCount, earns_increment: bool) {
        let left = self.before_move(index, players).saturating_sub(self.used);
        let increment = if earns_increment { self.control.increment_ms } else { 0 };
        self.after_move.truncate(index);
        self.after_move.push(left.saturating_add(increment));
        self.used = 0;
    }

    /// The number at `index` of the list that a save holds.
    pub(crate) fn stored_number(&self, index: usize) -> Option<u32> {
        let first = [self.control.base_ms, self.control.increment_ms, self.used];
        first.get(index).or_else(|| self.after_move.get(index - first.len())).copied()
    }

    /// Adds the number at `index` of that list to the `clocks` so far. `None` if it is impossible.
    pub(crate) fn load_number(clocks: &mut Option<Self>, index: u32, number: u32) -> Option<()> {
        match (index, clocks.as_mut()) {
            (0, _) => *clocks = Some(Self::new(TimeControl::from_ms(number, 0)?, 0)),
            (1, Some(it)) => it.control = TimeControl::from_ms(it.control.base_ms, number)?,
            (2, Some(it)) => it.used = number,
            (_, it) => it?.after_move.push(number),
        }
        Some(())
    }
}

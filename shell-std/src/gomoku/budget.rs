//! How much time and memory a manager's limits leave for the search.

use std::time::Duration;

use tictactoe_core::opponent::Engine;

/// For the pipes, the scheduler and the last step of the search.
const RESERVE: Duration = Duration::from_millis(30);
/// Each move gets this share of what is left of the match, so that some is always left.
const MOVES_TO_COME: u32 = 16;

/// What the program takes besides the engine, with room to spare.
const PROGRAM_BYTES: u64 = 12 << 20;
/// More makes the engine no stronger.
const MOST_ENGINE_BYTES: u64 = 32 << 20;

pub struct Budget {
    pub turn: Duration,
    /// `Some(None)` once a manager has said that the match has no limit.
    whole_match: Option<Option<Duration>>,
    left: Option<Duration>,
    pub memory_bytes: Option<u64>,
}

impl Budget {
    pub const fn new() -> Self {
        Self { turn: Duration::from_secs(1), whole_match: None, left: None, memory_bytes: None }
    }

    pub fn set_match_time(&mut self, limit: Option<Duration>) {
        (self.whole_match, self.left) = (Some(limit), limit);
    }

    /// Managers send this even when there is no limit, and not all send a large number then.
    pub fn set_time_left(&mut self, left: Duration) {
        self.left = (self.whole_match != Some(None)).then_some(left);
    }

    pub fn begin_game(&mut self) {
        self.left = self.whole_match.flatten();
    }

    /// Keeps count for a manager that does not say what is left.
    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
    }

    pub fn thinking_time(&self) -> Duration {
        let allowed = self.left.map_or(self.turn, |left| self.turn.min(left / MOVES_TO_COME));
        (allowed - allowed / 20).saturating_sub(RESERVE)
    }

    pub fn engine_words(&self) -> usize {
        let spare = self.memory_bytes.map_or(u64::MAX, |limit| limit.saturating_sub(PROGRAM_BYTES));
        (spare.min(MOST_ENGINE_BYTES) as usize / size_of::<u64>()).max(Engine::MIN_WORDS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn milliseconds(budget: &Budget) -> u128 {
        budget.thinking_time().as_millis()
    }

    #[test]
    fn a_move_keeps_within_the_turn_and_a_share_of_the_match() {
        let mut budget = Budget { turn: Duration::from_secs(2), ..Budget::new() };
        assert_eq!(milliseconds(&budget), 1_870);
        budget.set_match_time(Some(Duration::from_secs(16)));
        assert_eq!(milliseconds(&budget), 920);
        budget.spend(Duration::from_secs(8));
        assert_eq!(milliseconds(&budget), 445);
        budget.set_time_left(Duration::ZERO);
        assert_eq!(milliseconds(&budget), 0);
        budget.begin_game();
        assert_eq!(milliseconds(&budget), 920);

        budget.set_match_time(None);
        budget.set_time_left(Duration::ZERO);
        assert_eq!(milliseconds(&budget), 1_870);
    }

    #[test]
    fn the_engine_gets_what_the_memory_limit_leaves() {
        let words = |memory_bytes| Budget { memory_bytes, ..Budget::new() }.engine_words();
        assert_eq!(
            [None, Some(20 << 20), Some(1)].map(words),
            [4 << 20, 1 << 20, Engine::MIN_WORDS]
        );
    }
}

//! How much time and memory a manager's limits leave for the search.

use std::time::Duration;

use tictactoe_core::opponent::Engine;

/// For the pipes, the scheduler and the last step of the search.
const RESERVE: Duration = Duration::from_millis(15);
/// Each move gets this share of what is left of the match, so that some is always left.
const MOVES_TO_COME: u32 = 16;

/// What the program takes besides the engine, with room to spare.
const PROGRAM_BYTES: u64 = 12 << 20;
/// More makes the engine no stronger.
const MOST_ENGINE_BYTES: u64 = 32 << 20;
/// Several times what a search fills, and yet quick to clear in the time that it has.
const WORDS_PER_MILLISECOND: u128 = 2_048;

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
        let useful = self.thinking_time().as_millis().saturating_mul(WORDS_PER_MILLISECOND);
        useful.clamp(Engine::MIN_WORDS as u128, self.most_engine_words() as u128) as usize
    }

    /// Whether an engine of this size will do. A new one would have forgotten its searches.
    pub fn is_served_by(&self, words: usize) -> bool {
        (self.engine_words() / 2..=self.most_engine_words()).contains(&words)
    }

    fn most_engine_words(&self) -> usize {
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
        assert_eq!(milliseconds(&budget), 1_885);
        budget.set_match_time(Some(Duration::from_secs(16)));
        assert_eq!(milliseconds(&budget), 935);
        budget.spend(Duration::from_secs(8));
        assert_eq!(milliseconds(&budget), 460);
        budget.set_time_left(Duration::ZERO);
        assert_eq!(milliseconds(&budget), 0);
        budget.begin_game();
        assert_eq!(milliseconds(&budget), 935);

        budget.set_match_time(None);
        budget.set_time_left(Duration::ZERO);
        assert_eq!(milliseconds(&budget), 1_885);
    }

    #[test]
    fn the_engine_gets_what_the_memory_limit_leaves() {
        let turn = Duration::from_secs(5);
        let words = |memory_bytes| Budget { turn, memory_bytes, ..Budget::new() }.engine_words();
        assert_eq!(
            [None, Some(20 << 20), Some(1)].map(words),
            [4 << 20, 1 << 20, Engine::MIN_WORDS]
        );
    }

    #[test]
    fn a_short_turn_gets_no_more_memory_than_it_can_clear() {
        let budget = |turn| Budget { turn: Duration::from_millis(turn), ..Budget::new() };
        let kib = [30, 50, 1_000].map(|turn| budget(turn).engine_words() / 128);
        assert_eq!(kib, [208, 512, 14_960]);

        let words = budget(1_000).engine_words();
        assert!(budget(30).is_served_by(words) && !budget(5_000).is_served_by(words));
        assert!(!Budget { memory_bytes: Some(20 << 20), ..budget(1_000) }.is_served_by(words));
    }
}

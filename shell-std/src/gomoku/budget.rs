//! How much time and memory a manager's limits leave for the search.

use std::time::Duration;

use tictactoe_core::opponent::Engine;

/// Time kept back from each move for the pipes, the scheduler and the search's last step.
const MOVE_OVERHEAD: Duration = Duration::from_millis(15);
/// A move gets at most the match's remaining time divided by this, so time never runs out.
const MOVES_TO_GO: u32 = 16;

/// The memory that the program needs besides the engine's, with room to spare.
const PROGRAM_BYTES: u64 = 12 << 20;
/// More memory makes the engine no stronger.
const MAX_ENGINE_BYTES: u64 = 32 << 20;
/// Engine memory for each millisecond of thinking. It is several times what a search fills, and
/// still quick to clear.
const WORDS_PER_MILLISECOND: u128 = 2_048;

pub struct Budget {
    pub turn: Duration,
    /// `None` until the manager gives the match's limit, and `Some(None)` if there is no limit.
    match_time: Option<Option<Duration>>,
    time_left: Option<Duration>,
    pub memory_bytes: Option<u64>,
}

impl Budget {
    pub const fn new() -> Self {
        Self { turn: Duration::from_secs(1), match_time: None, time_left: None, memory_bytes: None }
    }

    pub fn set_match_time(&mut self, limit: Option<Duration>) {
        (self.match_time, self.time_left) = (Some(limit), limit);
    }

    /// Ignored if the match has no limit, because some managers send a small number then.
    pub fn set_time_left(&mut self, left: Duration) {
        self.time_left = (self.match_time != Some(None)).then_some(left);
    }

    pub fn begin_game(&mut self) {
        self.time_left = self.match_time.flatten();
    }

    /// Counts the time down, in case the manager does not send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.time_left = self.time_left.map(|left| left.saturating_sub(time));
    }

    pub fn thinking_time(&self) -> Duration {
        let allowed = self.time_left.map_or(self.turn, |left| self.turn.min(left / MOVES_TO_GO));
        (allowed - allowed / 20).saturating_sub(MOVE_OVERHEAD)
    }

    /// How many 64-bit words of memory to give a new engine.
    pub fn engine_words(&self) -> usize {
        let useful = self.thinking_time().as_millis().saturating_mul(WORDS_PER_MILLISECOND);
        useful.clamp(Engine::MIN_WORDS as u128, self.max_engine_words() as u128) as usize
    }

    /// Whether an engine with `words` of memory still suits the limits. It is kept if so, because a
    /// new one starts with an empty hash table.
    pub fn is_good_engine_size(&self, words: usize) -> bool {
        (self.engine_words() / 2..=self.max_engine_words()).contains(&words)
    }

    fn max_engine_words(&self) -> usize {
        let spare = self.memory_bytes.map_or(u64::MAX, |limit| limit.saturating_sub(PROGRAM_BYTES));
        (spare.min(MAX_ENGINE_BYTES) as usize / size_of::<u64>()).max(Engine::MIN_WORDS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn milliseconds(budget: &Budget) -> u128 {
        budget.thinking_time().as_millis()
    }

    #[test]
    fn thinking_time_respects_the_turn_limit_and_the_match_limit() {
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
        assert!(budget(30).is_good_engine_size(words) && !budget(5_000).is_good_engine_size(words));
        assert!(
            !Budget { memory_bytes: Some(20 << 20), ..budget(1_000) }.is_good_engine_size(words)
        );
    }
}

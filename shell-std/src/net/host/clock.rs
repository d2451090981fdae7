//! The clock that counts in a timed game. It goes by the times that the host is given.

use std::time::Duration;

use tictactoe_core::table::Change;

use super::Host;

impl Host {
    /// Lets time pass until `now`, which is counted from any fixed moment. A clock may run out.
    pub fn advance_to(&mut self, now: Duration) {
        // The table counts whole milliseconds, so the rest is left for the next call.
        let elapsed = Duration::from_millis(now.saturating_sub(self.now).as_millis() as u64);
        self.now += elapsed;
        if self.is_clock_running() {
            self.table_bytes = None;
            if self.table.pass_time(elapsed) {
                // A running clock can always run out.
                let _ = self.change(Change::OutOfTime);
            }
        }
    }

    /// When to call [`advance_to`](Self::advance_to) again, if no message comes first.
    pub fn deadline(&self) -> Option<Duration> {
        Some(self.now + self.table.time_to_next_check().filter(|_| self.is_clock_running())?)
    }

    /// It runs for a player who is away, but not for a seat that nobody holds.
    fn is_clock_running(&self) -> bool {
        self.table.running_clock().is_some_and(|player| self.seating.holder(player).is_some())
    }
}

//! Tells the players' clocks how much time has passed, and says when they must next be read.

use std::mem;
use std::time::{Duration, Instant};

use tictactoe_core::table::Table;

use super::Session;
use crate::company::Presence;
use crate::screen::Screen;

impl Session {
    /// How long until [`poll`](Self::poll) must be called, if a clock is running in a local game.
    pub fn time_to_next_poll(&self) -> Option<Duration> {
        let table =
            self.dialogue.table().filter(|_| self.is_clock_running() && !self.is_online())?;
        Some(table.time_to_next_check()?.saturating_sub(self.clocks_read_at.elapsed()))
    }

    /// How long until a running clock shows another second.
    pub fn time_to_next_second(&self) -> Option<Duration> {
        let table = self.dialogue.table().filter(|_| self.is_clock_running())?;
        let left = table.time_left(table.game().turn())?.as_millis() as u64;
        // A copy of the host's clock stays in its last second until the host says more.
        let wait = (left > 1_000 || !self.is_online()).then_some((left - 1) % 1_000 + 1)?;
        Some(Duration::from_millis(wait).saturating_sub(self.clocks_read_at.elapsed()))
    }

    /// In a network game, the clock of a seat that nobody holds stands still.
    fn is_clock_running(&self) -> bool {
        let turn = self.dialogue.game().map(|game| game.turn());
        let presence = self.company().zip(turn).and_then(|(it, turn)| it.roster.presence(turn));
        self.dialogue.is_clock_running() && presence != Some(Presence::Free)
    }

    /// Takes the time since the last call off the running clock, and returns whether it ran out.
    /// [`Instant`] does not follow the system's date, so a change of that costs nobody time.
    pub(super) fn run_clock(&mut self, screen: &mut impl Screen) -> bool {
        // The time that the coach takes is counted when it has finished.
        if self.dialogue.is_coaching() {
            return false;
        }
        // The clocks count whole milliseconds, so the rest is left for the next call.
        let elapsed = Duration::from_millis(self.clocks_read_at.elapsed().as_millis() as u64);
        self.clocks_read_at += elapsed;
        if !self.is_clock_running() {
            return false;
        }
        let turn = self.dialogue.table().and_then(Table::running_clock);
        self.dialogue.pass_time(elapsed, &mut self.files);
        self.show_reply(screen);
        self.dialogue.table().and_then(Table::running_clock) != turn
    }

    /// Counts the last of the time, for a game that is about to be put away.
    pub(super) fn stop_clock(&mut self) {
        let elapsed = mem::replace(&mut self.clocks_read_at, Instant::now()).elapsed();
        self.dialogue.pass_time(elapsed, &mut self.files);
    }
}

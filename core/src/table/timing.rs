//! The rules of a timed game: whose clock runs, and what happens when it runs out.

use core::time::Duration;

use super::{Event, Table, Unwritten};
use crate::board::Storage;
use crate::clock::{Clocks, TimeControl};
use crate::player::Player;
use crate::rules::PlayerCount;
use crate::save::LoadError;
use crate::seat::{Level, Seat};
use crate::series::Agreement;

/// A running clock goes to the journal this often, so a crash gives back no more time than this.
const JOURNAL_INTERVAL_MS: u128 = 5_000;

/// Clocks. The table reads no time: call [`pass_time`](Self::pass_time) before each command, and
/// again within [`time_to_next_check`](Self::time_to_next_check).
///
/// ```
/// use std::time::Duration;
/// use tictactoe_core::table::{Change, Command, Table};
/// use tictactoe_core::{Cell, Inline, Outcome, Player};
///
/// let mut table = Table::<Inline<3>>::default();
/// table.set_time_control(Some("1+0".parse()?));
/// table.submit(Command::Play(Cell::new(2, 2)))?;
/// if table.pass_time(Duration::from_secs(61)) {
///     table.apply(Change::OutOfTime)?;
/// }
/// assert_eq!(table.outcome(), Some(Outcome::Win(Player::X)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<S: Storage> Table<S> {
    /// The time that each person has for a game, if the games are timed.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.series.clocks.as_ref().map(|clocks| clocks.control)
    }

    /// Gives everyone their whole time from here on, or takes the clocks away.
    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        self.series.clocks = control.map(|control| Clocks::new(control, self.recorded_count()));
        self.unwritten.add(Unwritten::Rewrite);
    }

    /// What is on the clock of `player`. The computer has none.
    pub fn time_left(&self, player: Player) -> Option<Duration> {
        let clocks = self.series.clocks.as_ref()?;
        self.game.seat(player).filter(|&seat| seat == Seat::Person)?;
        let (players, played) = (self.game.rules().players(), self.game.move_count());
        let next_move = (played..).find(|&index| players.mover(index) == player)?;
        let used = if next_move == played { clocks.used } else { 0 };
        Some(Duration::from_millis(
            clocks.before_move(next_move, players).saturating_sub(used).into(),
        ))
    }

    /// The person who has run out of time, if one has. All the clocks have then stopped.
    pub fn out_of_time(&self) -> Option<Player> {
        self.time_control()?;
        let mut players = self.game.rules().players().iter();
        players.find(|&player| self.time_left(player) == Some(Duration::ZERO))
    }

    /// The player whose clock is running. The clocks start with the first move or, in swap2, once the
    /// sides are taken.
    pub fn running_clock(&self) -> Option<Player> {
        let turn = self.game.turn();
        self.time_left(turn)?;
        let is_in_play = self.game.move_count() > 0 && !self.is_over();
        #[cfg(feature = "club")]
        let is_in_play = is_in_play && !self.is_in_opening();
        (is_in_play && self.out_of_time().is_none()).then_some(turn)
    }

    /// Takes `elapsed`, in whole milliseconds, off the running clock. Returns whether it has run out.
    ///
    /// The last millisecond stays on the clock until [`Change::OutOfTime`](super::Change::OutOfTime)
    /// is applied. So a copy of a table can count down too, and leave the verdict to the real one.
    #[must_use]
    pub fn pass_time(&mut self, elapsed: Duration) -> bool {
        let Some(left) = self.running_time() else { return false };
        let (left, elapsed) = (left.as_millis(), elapsed.as_millis());
        let spent = elapsed.min(left - 1);
        self.set_time_used(self.time_used() + Duration::from_millis(spent as u64));
        if left.div_ceil(JOURNAL_INTERVAL_MS) != (left - spent).div_ceil(JOURNAL_INTERVAL_MS) {
            self.unwritten.add(Unwritten::Rewrite);
        }
        elapsed >= left
    }

    /// How long until the running clock runs out, or is due to be written to the journal.
    pub fn time_to_next_check(&self) -> Option<Duration> {
        let left = self.running_time()?.as_millis();
        Some(Duration::from_millis(((left - 1) % JOURNAL_INTERVAL_MS + 1) as u64))
    }

    /// How long the player to move has thought in this turn.
    pub fn time_used(&self) -> Duration {
        Duration::from_millis(self.series.clocks.as_ref().map_or(0, |clocks| clocks.used).into())
    }

    /// Sets a copy's running clock by the [`time_used`](Self::time_used) at the real table.
    pub fn set_time_used(&mut self, used: Duration) {
        if let Some(most) =
            self.running_time().map(|left| (left + self.time_used()).as_millis() - 1)
            && let Some(clocks) = &mut self.series.clocks
        {
            clocks.used = used.as_millis().min(most) as u32;
        }
    }

    fn running_time(&self) -> Option<Duration> {
        self.time_left(self.running_clock()?)
    }

    /// With two seats the other player wins. With more the computer takes the seat, unless it is the
    /// last person's: then the clocks stop, and play goes on.
    pub(super) fn run_out_of_time(&mut self) -> Event {
        let (player, players) = (self.game.turn(), self.game.rules().players());
        let mut used = self.time_used() + self.running_time().unwrap_or_default();
        if players == PlayerCount::TWO {
            self.series.agreement = Agreement::Resignation(player);
        } else if self.game.set_seat(player, Seat::Computer(Level::USUAL)).is_ok() {
            // A person who is given the seat again needs some time.
            used = Duration::ZERO;
        }
        if let Some(clocks) = &mut self.series.clocks {
            clocks.used = used.as_millis() as u32;
        }
        Event::OutOfTime(player)
    }

    /// Brings the clocks up to date with what has just happened.
    pub(super) fn update_clocks(&mut self, event: Event) {
        let is_untimed = cfg_select! { feature = "club" => self.is_in_opening(), _ => false };
        let Some(clocks) = &mut self.series.clocks else { return };
        let players = self.game.rules().players();
        match event {
            Event::Played { from, to } => {
                for index in from..to {
                    let is_person = self.game.seat(players.mover(index)) == Some(Seat::Person);
                    let has_time = clocks.before_move(index, players) > clocks.used;
                    clocks.end_turn(index, players, is_person && has_time && !is_untimed);
                }
            }
            Event::TakenBack { .. } | Event::Redone { .. } => clocks.used = 0,
            Event::Rematched { .. } => *clocks = Clocks::new(clocks.control, 0),
            _ => {}
        }
        // A journal's records have no room for times.
        self.unwritten.add(Unwritten::Rewrite);
    }

    /// Checks the clocks of a save that has so many `moves`, played or to redo.
    pub(super) fn finish_loading_clocks(&mut self, moves: usize) -> Result<(), LoadError> {
        let (kept, played) = (self.recorded_count(), self.game.move_count());
        let Some(clocks) = &mut self.series.clocks else { return Ok(()) };
        let is_possible = clocks.after_move.len() == moves
            && clocks.used <= clocks.before_move(played, self.game.rules().players());
        clocks.after_move.truncate(kept);
        if is_possible { Ok(()) } else { Err(LoadError::Damaged) }
    }
}

//! When a search ends.

use core::fmt;

/// How much a search may do. It ends sooner if it finds a proof, or has only one move.
///
/// A search that ends by its count of positions is repeatable on every machine.
pub struct Limits<'a> {
    pub(super) positions: u32,
    should_stop: Option<&'a mut dyn FnMut() -> bool>,
    positions_per_poll: u32,
}

impl<'a> Limits<'a> {
    /// The positions that `hard` searches on the desktop, in about a quarter of a second.
    pub const AMPLE_POSITIONS: u32 = 250_000;

    /// The positions that the coach searches for each move. It searches more near the end of a game,
    /// where that may be solved.
    pub const REVIEW_POSITIONS: u32 = 50_000;

    /// Visits at most this many positions.
    pub const fn positions(positions: u32) -> Self {
        Self { positions, should_stop: None, positions_per_poll: 16 }
    }

    /// Also ends once `should_stop` says so. It is polled once every 16 positions.
    pub fn until(self, should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { should_stop: Some(should_stop), ..self }
    }

    /// A copy of these limits that allows at most `positions`.
    pub(crate) fn within(&mut self, positions: u32) -> Limits<'_> {
        Limits {
            positions: self.positions.min(positions),
            should_stop: self.should_stop.as_mut().map(|should_stop| &mut **should_stop as _),
            positions_per_poll: self.positions_per_poll,
        }
    }

    /// A copy of these limits that allows twice the positions.
    pub(super) fn doubled(&mut self) -> Limits<'_> {
        Limits { positions: self.positions.saturating_mul(2), ..self.within(0) }
    }

    /// Runs `search` within these limits. Returns its result, and whether `should_stop` ended it.
    pub(super) fn watch<T>(&mut self, search: impl FnOnce(&mut Limits<'_>) -> T) -> (T, bool) {
        let mut was_stopped = false;
        let should_stop = &mut || {
            was_stopped |= self.should_stop.as_mut().is_some_and(|should_stop| should_stop());
            was_stopped
        };
        let limits = Limits::positions(self.positions).polled_every(self.positions_per_poll);
        (search(&mut limits.until(should_stop)), was_stopped)
    }

    pub(crate) fn polled_every(self, positions_per_poll: u32) -> Self {
        Self { positions_per_poll, ..self }
    }
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits").field("positions", &self.positions).finish_non_exhaustive()
    }
}

/// The search must end: `should_stop` returned true, or the positions have run out.
pub(super) struct Stopped;

/// Counts the nodes of a search against its limits.
pub(super) struct Budget<'a, 'b> {
    limits: &'a mut Limits<'b>,
    pub(super) nodes: u32,
    max_nodes: u32,
    until_poll: u32,
    is_stopped: bool,
}

impl<'a, 'b> Budget<'a, 'b> {
    pub(super) fn new(limits: &'a mut Limits<'b>) -> Self {
        let (max_nodes, until_poll) = (limits.positions, limits.positions_per_poll);
        Self { limits, nodes: 0, max_nodes, until_poll, is_stopped: false }
    }

    /// How many more positions the limits allow.
    pub(super) fn left(&self) -> u32 {
        if self.is_stopped { 0 } else { self.limits.positions - self.nodes }
    }

    /// Stops after this many more positions, if the limits allow that many.
    pub(super) fn allow(&mut self, positions: u32) {
        self.max_nodes = self.nodes + positions.min(self.left());
    }

    /// Counts one node, or fails if the search must end.
    #[inline]
    pub(super) fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes == self.max_nodes {
            return Err(Stopped);
        }
        self.nodes += 1;
        self.until_poll -= 1;
        if self.until_poll == 0 {
            self.until_poll = self.limits.positions_per_poll;
            if self.limits.should_stop.as_mut().is_some_and(|should_stop| should_stop()) {
                (self.is_stopped, self.max_nodes) = (true, self.nodes);
            }
        }
        Ok(())
    }
}

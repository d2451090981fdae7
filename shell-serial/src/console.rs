//! What the firmware lends the shell.

use core::time::Duration;

use tictactoe_core::dialogue::NoSaves;

/// A port, and whatever else the firmware can spare: storage, a turn for its other work, and
/// memory for the `hard` level. It holds no part of the game, so it can be made anew for each
/// call, from `&mut` references.
pub struct Console<'a, P, V = NoSaves> {
    pub(crate) port: P,
    pub(crate) saves: V,
    pub(crate) other_work: Option<&'a mut dyn FnMut()>,
    pub(crate) thinking: Option<Thinking<'a>>,
}

pub(crate) struct Thinking<'a> {
    pub(crate) memory: &'a mut [u64],
    pub(crate) clock: &'a mut dyn FnMut() -> Duration,
    pub(crate) limit: Duration,
}

impl<P> Console<'_, P> {
    /// A console with a [`Port`](crate::Port) and nothing else.
    pub const fn new(port: P) -> Self {
        Self { port, saves: NoSaves, other_work: None, thinking: None }
    }
}

impl<'a, P, V> Console<'a, P, V> {
    /// Adds storage, such as [`FlashSaves`](crate::FlashSaves).
    pub fn with_saves<W>(self, saves: W) -> Console<'a, P, W> {
        Console { port: self.port, saves, other_work: self.other_work, thinking: self.thinking }
    }

    /// Calls `work` after each line that is sent and often during a search, since a large board
    /// takes minutes. It is the place to feed a watchdog.
    pub fn with_other_work(self, work: &'a mut dyn FnMut()) -> Self {
        Self { other_work: Some(work), ..self }
    }

    /// Lets `hard` search in `memory` for up to `limit` a move, by a `clock` that gives the time
    /// since any fixed moment. Without this it plays as `normal`.
    /// [`Search`](tictactoe_core::opponent::Search) says how much memory is of use.
    pub fn with_search(
        self,
        memory: &'a mut [u64],
        clock: &'a mut dyn FnMut() -> Duration,
        limit: Duration,
    ) -> Self {
        Self { thinking: Some(Thinking { memory, clock, limit }), ..self }
    }
}

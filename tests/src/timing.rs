//! Compares two pieces of work within one run, so that the machine's speed cancels out.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// How long `work` takes.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    black_box(work());
    started.elapsed()
}

/// Two measurements, each sorted from its quickest round to its slowest.
pub struct Rounds([Vec<Duration>; 2]);

/// Takes two measurements alternately, `rounds` times each.
pub fn interleaved(
    rounds: usize,
    mut first: impl FnMut() -> Duration,
    mut second: impl FnMut() -> Duration,
) -> Rounds {
    let (firsts, seconds) = (0..rounds).map(|_| (first(), second())).unzip();
    let mut times: [Vec<_>; 2] = [firsts, seconds];
    times.iter_mut().for_each(|times| times.sort());
    Rounds(times)
}

impl Rounds {
    /// The median time of each.
    pub fn medians(&self) -> [Duration; 2] {
        self.0.each_ref().map(|times| times[times.len() / 2])
    }

    /// The quickest round of each, which is the one that a busy machine disturbed least.
    pub fn quickest(&self) -> [Duration; 2] {
        self.0.each_ref().map(|times| times[0])
    }
}

//! Compares two pieces of work within one run, so that the machine's speed cancels out.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// How long `work` takes.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    black_box(work());
    started.elapsed()
}

/// The medians of two measurements, taken alternately `rounds` times each.
pub fn interleaved(
    rounds: usize,
    mut first: impl FnMut() -> Duration,
    mut second: impl FnMut() -> Duration,
) -> (Duration, Duration) {
    let (firsts, seconds) = (0..rounds).map(|_| (first(), second())).unzip();
    (median(firsts), median(seconds))
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

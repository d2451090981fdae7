//! The transposition table: what this search and earlier ones found out about a position.

use super::score::{ALL_BUT_WON, DECIDED, Depth, PLY, Score};
use super::spot::Spot;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost = 1,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy)]
pub(super) struct Transposition {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
    pub(super) best: Spot,
}

impl Transposition {
    /// Whether the score makes a search needless. A proven result holds at any depth.
    #[inline]
    pub(super) fn settles(self, depth: Depth, alpha: Score, beta: Score) -> bool {
        let is_deep_enough = self.depth + DEPTH_STEP > depth;
        let fails_high = self.bound != Bound::AtMost && self.score >= beta;
        let fails_low = self.bound != Bound::AtLeast && self.score <= alpha;
        fails_high && (is_deep_enough || self.score > DECIDED)
            || fails_low && (is_deep_enough || self.score < -DECIDED)
    }

    /// The network's `estimate`, put right where a search has shown it to be wrong.
    #[inline]
    pub(super) fn refines(self, estimate: Score) -> Score {
        match self.bound {
            _ if self.score.abs() >= ALL_BUT_WON / 2 => estimate,
            Bound::AtMost => estimate.min(self.score),
            Bound::AtLeast => estimate.max(self.score),
            Bound::Exact => self.score,
        }
    }
}

/// An entry is a word. From the highest bits: hash (26), age (2), depth (8), best move (10),
/// bound (2), score (16).
pub(super) struct TranspositionTable<'a> {
    buckets: &'a mut [[u64; 2]],
    age: u64,
}

const HASH_SHIFT: u32 = 38;
const DEPTH_STEP: Depth = PLY / 4;

impl<'a> TranspositionTable<'a> {
    /// `words` hold zeros, or the entries of `searches` earlier searches.
    pub(super) fn new(words: &'a mut [u64], searches: u8) -> Self {
        Self { buckets: words.as_chunks_mut().0, age: u64::from(searches % 4) }
    }

    /// The table counts the plies to a win from its own position, which is `ply` from the root.
    #[inline]
    pub(super) fn get(&self, hash: u64, ply: usize) -> Option<Transposition> {
        let bucket = self.buckets[self.index(hash)];
        let word = bucket.into_iter().find(|&word| is_for(word, hash))?;
        Some(Transposition {
            score: further((word as i16).into(), ply as Score),
            bound: match word >> 16 & 3 {
                1 => Bound::AtMost,
                2 => Bound::AtLeast,
                _ => Bound::Exact,
            },
            best: Spot((word >> 18 & 0x3FF) as u16),
            depth: Depth::from((word >> 28) as u8) * DEPTH_STEP,
        })
    }

    /// Starts to fetch an entry into the processor's cache, while other work goes on.
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        core::hint::black_box(self.buckets[self.index(hash)][0]);
    }

    /// Takes the place of the same position, or else of the shallower or older entry.
    #[inline]
    pub(super) fn put(&mut self, hash: u64, ply: usize, entry: Transposition) {
        let (age, bucket) = (self.age, &mut self.buckets[self.index(hash)]);
        let worth = |word: u64| match is_for(word, hash) {
            true => i32::MIN,
            false => i32::from((word >> 28) as u8) - 16 * (age.wrapping_sub(word >> 36) & 3) as i32,
        };
        bucket[usize::from(worth(bucket[1]) < worth(bucket[0]))] = hash >> HASH_SHIFT << HASH_SHIFT
            | age << 36
            | ((entry.depth.max(0) / DEPTH_STEP) as u64) << 28
            | u64::from(entry.best.0) << 18
            | (entry.bound as u64) << 16
            | u64::from(further(entry.score, -(ply as Score)) as u16);
    }

    /// Scales the low half of the hash to the length, which need not be a power of two.
    #[inline]
    fn index(&self, hash: u64) -> usize {
        (((hash & 0xFFFF_FFFF) * (self.buckets.len() as u64).min(1 << 32)) >> 32) as usize
    }
}

#[inline]
fn is_for(word: u64, hash: u64) -> bool {
    word != 0 && (word ^ hash) >> HASH_SHIFT == 0
}

/// The score of the same result, `plies` further off.
#[inline]
fn further(score: Score, plies: Score) -> Score {
    if score.abs() > DECIDED { score - score.signum() * plies } else { score }
}

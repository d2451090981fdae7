//! The transposition table: what this search and earlier ones found out about a position.

use super::region::Square;
use super::score::{DECIDED, Depth, LIKELY_WON, PLY, Score};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower,
    Exact,
}

#[derive(Clone, Copy)]
pub(super) struct TableEntry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
    pub(super) best: Square,
}

impl TableEntry {
    /// Whether this entry gives a cutoff. A proven result does so at any depth.
    #[inline]
    pub(super) fn gives_cutoff(self, depth: Depth, alpha: Score, beta: Score) -> bool {
        let is_deep_enough = self.depth + DEPTH_STEP > depth;
        let fails_high = self.bound != Bound::Upper && self.score >= beta;
        let fails_low = self.bound != Bound::Lower && self.score <= alpha;
        fails_high && (is_deep_enough || self.score > DECIDED)
            || fails_low && (is_deep_enough || self.score < -DECIDED)
    }

    /// The network's `eval`, corrected by the stored score where that shows it to be wrong.
    #[inline]
    pub(super) fn corrected(self, eval: Score) -> Score {
        match self.bound {
            _ if self.score.abs() >= LIKELY_WON / 2 => eval,
            Bound::Upper => eval.min(self.score),
            Bound::Lower => eval.max(self.score),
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

    /// The entry for a position that is `ply` from the root. A stored win counts its plies from
    /// that position, and a returned one from the root.
    #[inline]
    pub(super) fn get(&self, hash: u64, ply: usize) -> Option<TableEntry> {
        let bucket = self.buckets[self.index(hash)];
        let word = bucket.into_iter().find(|&word| is_for(word, hash))?;
        Some(TableEntry {
            score: delayed((word as i16).into(), ply as Score),
            bound: match word >> 16 & 3 {
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            best: Square((word >> 18 & 0x3FF) as u16),
            depth: Depth::from((word >> 28) as u8) * DEPTH_STEP,
        })
    }

    /// Starts to fetch an entry into the processor's cache, while other work goes on.
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        core::hint::black_box(self.buckets[self.index(hash)][0]);
    }

    /// Stores an entry. It replaces the bucket's entry for the same position, or else its shallower
    /// or older one.
    #[inline]
    pub(super) fn put(&mut self, hash: u64, ply: usize, entry: TableEntry) {
        let (age, bucket) = (self.age, &mut self.buckets[self.index(hash)]);
        let priority = |word: u64| match is_for(word, hash) {
            true => i32::MIN,
            false => i32::from((word >> 28) as u8) - 16 * (age.wrapping_sub(word >> 36) & 3) as i32,
        };
        bucket[usize::from(priority(bucket[1]) < priority(bucket[0]))] = hash >> HASH_SHIFT
            << HASH_SHIFT
            | age << 36
            | ((entry.depth.max(0) / DEPTH_STEP) as u64) << 28
            | u64::from(entry.best.0) << 18
            | (entry.bound as u64) << 16
            | u64::from(delayed(entry.score, -(ply as Score)) as u16);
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
fn delayed(score: Score, plies: Score) -> Score {
    if score.abs() > DECIDED { score - score.signum() * plies } else { score }
}

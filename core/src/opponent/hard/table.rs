//! The transposition table: what earlier searches found out about a position.

use super::spot::Spot;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) score: i16,
    pub(super) bound: Bound,
    pub(super) depth: u8,
    pub(super) best: Spot,
}

/// A word each. From the highest bits: hash (27), best move (11), bound (2), depth (8), score (16).
pub(super) struct Table<'a>(&'a mut [u64]);

const HASH_SHIFT: u32 = 37;

impl<'a> Table<'a> {
    pub(super) fn new(words: &'a mut [u64]) -> Self {
        words.fill(0);
        Self(words)
    }

    pub(super) fn get(&self, hash: u64) -> Option<Finding> {
        let word = self.0[self.index(hash)];
        (word != 0 && (word ^ hash) >> HASH_SHIFT == 0).then_some(Finding {
            score: word as i16,
            depth: (word >> 16) as u8,
            bound: match word >> 24 & 3 {
                0 => Bound::AtMost,
                1 => Bound::AtLeast,
                _ => Bound::Exact,
            },
            best: Spot((word >> 26 & 0x7FF) as u16),
        })
    }

    pub(super) fn put(&mut self, hash: u64, finding: Finding) {
        self.0[self.index(hash)] = hash >> HASH_SHIFT << HASH_SHIFT
            | u64::from(finding.best.0) << 26
            | (finding.bound as u64) << 24
            | u64::from(finding.depth) << 16
            | u64::from(finding.score.cast_unsigned());
    }

    /// Scales the low half of the hash to the length, which need not be a power of two.
    fn index(&self, hash: u64) -> usize {
        (((hash & 0xFFFF_FFFF) * (self.0.len() as u64).min(1 << 32)) >> 32) as usize
    }
}

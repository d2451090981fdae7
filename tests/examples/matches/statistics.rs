//! A match's score, its error bar, and the sequential test.

use std::fmt;

/// Each of the sequential test's two errors has this chance.
const ERROR_RATE: f64 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum GameResult {
    Won,
    Tied,
    Lost,
}

/// The first contestant's results. Games from one opening are not independent, so the spread is
/// taken over openings.
#[derive(Default)]
pub struct Standings {
    counts: [u32; 3],
    /// The mean score from each opening.
    scores: Vec<f64>,
}

impl Standings {
    pub fn add_opening(&mut self, results: &[GameResult]) {
        results.iter().for_each(|&result| self.counts[result as usize] += 1);
        let points: f64 = results.iter().map(|&result| 1.0 - f64::from(result as u8) / 2.0).sum();
        self.scores.push(points / results.len() as f64);
    }

    fn mean(&self) -> f64 {
        self.scores.iter().sum::<f64>() / self.scores.len() as f64
    }

    /// The variance of the mean. It counts one extra opening with the largest possible deviation,
    /// so that a short run of equal results does not look certain.
    fn variance(&self) -> f64 {
        let (mean, count) = (self.mean(), self.scores.len() as f64);
        (self.scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() + 0.25) / count / count
    }

    /// Wald's test, in the normal approximation: whether the first contestant is `elo` stronger
    /// rather than level, or `None` if it is too soon to say.
    pub fn is_stronger_by(&self, elo: f64) -> Option<bool> {
        let hoped = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
        let log_ratio = (hoped - 0.5) * (self.mean() - (hoped + 0.5) / 2.0) / self.variance();
        (log_ratio.abs() >= ((1.0 - ERROR_RATE) / ERROR_RATE).ln()).then_some(log_ratio > 0.0)
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [won, tied, lost] = self.counts;
        let (score, margin) = (100.0 * self.mean(), 196.0 * self.variance().sqrt());
        write!(f, "{won} won, {tied} tied, {lost} lost: {score:.1}% ± {margin:.1}")
    }
}

#[cfg(test)]
mod tests {
    use super::GameResult::{Lost, Tied, Won};
    use super::*;

    fn standings(openings: &[[GameResult; 2]], times: usize) -> Standings {
        let mut standings = Standings::default();
        openings.repeat(times).iter().for_each(|results| standings.add_opening(results));
        standings
    }

    #[test]
    fn the_error_bar_is_over_openings() {
        let split = standings(&[[Won, Lost]], 100);
        assert_eq!(split.to_string(), "100 won, 0 tied, 100 lost: 50.0% ± 1.0");
        let swept = standings(&[[Won, Won], [Lost, Lost]], 50);
        assert_eq!(swept.to_string(), "100 won, 0 tied, 100 lost: 50.0% ± 9.8");
    }

    #[test]
    fn the_sequential_test_waits_for_evidence() {
        let (ahead, level) = ([[Won, Tied], [Won, Lost]], [[Won, Tied], [Tied, Lost]]);
        assert_eq!(standings(&ahead, 1).is_stronger_by(30.0), None);
        assert_eq!(standings(&ahead, 50).is_stronger_by(30.0), Some(true));
        assert_eq!(standings(&level, 200).is_stronger_by(30.0), Some(false));
    }
}

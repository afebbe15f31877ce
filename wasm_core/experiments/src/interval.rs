//! Means with 95% confidence intervals.

use serde::Serialize;
use tsify::Tsify;

const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn scaled(self, factor: f64) -> Self {
        Self { mean: self.mean * factor, low: self.low * factor, high: self.high * factor }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub size: f64,
    sum: f64,
    squares: f64,
}

impl Sample {
    pub fn push(&mut self, value: f64) {
        self.size += 1.0;
        self.sum += value;
        self.squares += value * value;
    }

    fn variance(&self) -> f64 {
        ((self.squares - self.sum * self.sum / self.size) / (self.size - 1.0)).max(0.0)
    }

    /// Student's interval, for five values or more. Its quantile is Fisher's expansion around Z.
    pub fn mean(&self) -> Estimate {
        let freedom = self.size - 1.0;
        let terms = [
            (Z.powi(3) + Z) / 4.0,
            (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0,
            (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z) / 384.0,
        ];
        let quantile = Z + terms.iter().rfold(0.0, |higher, term| (higher + term) / freedom);
        let (mean, margin) = (self.sum / self.size, quantile * (self.variance() / self.size).sqrt());
        Estimate { mean, low: mean - margin, high: mean + margin }
    }

    /// For counts of events that may be rare or absent: Byar's approximation to the exact Poisson
    /// interval, widened by as much as the counts vary more than Poisson counts would.
    pub fn rate(&self) -> Estimate {
        let dispersion = if self.sum > 0.0 { (self.variance() * self.size / self.sum).max(1.0) } else { 1.0 };
        let events = self.sum / dispersion;
        let bound = |count: f64, z: f64| {
            count * (1.0 - 1.0 / (9.0 * count) + z / (3.0 * count.sqrt())).max(0.0).powi(3)
        };
        let low = if events > 0.0 { bound(events, -Z) } else { 0.0 };
        Estimate { mean: events, low, high: bound(events + 1.0, Z) }.scaled(dispersion / self.size.max(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(values: impl IntoIterator<Item = f64>) -> Sample {
        let mut sample = Sample::default();
        values.into_iter().for_each(|value| sample.push(value));
        sample
    }

    fn assert_near(estimate: Estimate, [low, high]: [f64; 2], tolerance: f64) {
        assert!(
            (estimate.low - low).abs() < tolerance && (estimate.high - high).abs() < tolerance,
            "{estimate:?}"
        );
    }

    #[test]
    fn rare_events_get_the_tabulated_poisson_limits() {
        for (events, limits) in [(0, [0.0, 3.689]), (10, [4.795, 18.390]), (100, [81.364, 121.627])] {
            let rate = sample((0..10_000).map(|trial| f64::from(trial < events))).rate();
            assert_near(rate.scaled(10_000.0), limits, 0.03);
        }
    }

    #[test]
    fn events_that_come_in_tens_count_as_a_tenth_as_many() {
        let rate = sample((0..10_000).map(|trial| if trial < 10 { 10.0 } else { 0.0 })).rate();
        assert_near(rate.scaled(10_000.0), [47.95, 183.90], 0.3);
    }

    /// 1..=5 has a standard error of √½, and t(4) = 2.776.
    #[test]
    fn a_mean_gets_students_interval() {
        assert_near(sample((1..=5).map(f64::from)).mean(), [1.037, 4.963], 0.01);
    }
}

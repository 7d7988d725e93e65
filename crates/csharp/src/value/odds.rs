//! How likely the leaves of a value are.

use super::Value;

impl Value {
    /// Each leaf with its probability. A leaf can occur more than once.
    pub fn odds(&self) -> Vec<(&Value, f64)> {
        let mut odds = Vec::new();
        self.add_odds(1.0, &mut odds);
        odds
    }

    fn add_odds<'v>(&'v self, share: f64, odds: &mut Vec<(&'v Value, f64)>) {
        let Value::Split(split) = self else {
            return odds.push((self, share));
        };
        let all: usize = split.arms.iter().map(|(outcomes, _)| outcomes.len()).sum();
        for (outcomes, arm) in &split.arms {
            arm.add_odds(share * outcomes.len() as f64 / all as f64, odds);
        }
    }

    /// How likely a condition is to be true.
    pub fn probability(&self) -> f64 {
        let Value::Split(split) = self else {
            return f64::from(*self == Value::TRUE);
        };
        // Dividing last keeps a chance such as 0.3 exactly as it was written.
        let mut all = 0.0;
        let mut taken = 0.0;
        for (outcomes, arm) in &split.arms {
            all += outcomes.len() as f64;
            taken += outcomes.len() as f64 * arm.probability();
        }
        taken / all
    }
}

/// The smallest whole numbers that are in proportion to some probabilities, or near enough.
pub fn whole_weights(probabilities: &[f64]) -> Vec<u32> {
    const MOST_FOR_THE_RAREST: u32 = 200;
    const MOST_IN_ALL: f64 = 10_000_000.0;

    let total: f64 = probabilities.iter().sum();
    let rarest = probabilities.iter().copied().fold(f64::INFINITY, f64::min);
    let is_exact = |scale: &f64| {
        let mut scaled = probabilities.iter().map(|probability| probability * scale);
        scaled.all(|weight| (weight - weight.round()).abs() < 1e-6)
    };
    let finest = MOST_IN_ALL / total;
    let scales = (1..=MOST_FOR_THE_RAREST).map(|weight| f64::from(weight) / rarest);
    let mut scales = scales.take_while(|&scale| scale < finest);
    let scale = scales.find(is_exact).unwrap_or(finest);
    probabilities
        .iter()
        .map(|probability| ((probability * scale).round() as u32).max(1))
        .collect()
}

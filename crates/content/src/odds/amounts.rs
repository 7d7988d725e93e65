//! What dice come to, as the size of a stack or as a number of rolls.

use std::collections::BTreeMap;

use super::probabilities;
use crate::{Dice, Operator, Rng, Roll, Value, limits};

/// The most steps that listing the results of one expression takes. A larger one is sampled.
const MOST_STEPS: u64 = 500_000;
const MOST_SAMPLES: u32 = 10_000;
/// The roller stops before it has repeated anything more often.
const MOST_REPEATS: i64 = 10 * limits::COUNT as i64;

/// The probability of each result.
type Results = BTreeMap<i64, f64>;

/// Every result of a roll.
#[derive(Debug)]
pub(super) struct Spread {
    results: Results,
    pub is_estimate: bool,
    /// What it took to find them.
    pub steps: u64,
}

impl Spread {
    pub fn of(roll: &Roll) -> Spread {
        let mut lister = Lister { steps: 0 };
        if let Some(results) = lister.results(roll) {
            return Spread {
                results,
                is_estimate: false,
                steps: lister.steps,
            };
        }
        let mut rng = Rng::new(0);
        let mut results = Results::new();
        let mut samples = 0;
        while samples < MOST_SAMPLES && rng.effort < MOST_STEPS {
            *results.entry(roll.roll(&mut rng)).or_default() += 1.0;
            samples += 1;
        }
        for count in results.values_mut() {
            *count /= f64::from(samples);
        }
        Spread {
            results,
            is_estimate: true,
            steps: lister.steps + rng.effort,
        }
    }

    /// How many different results there are.
    pub fn size(&self) -> usize {
        self.results.len()
    }

    /// Each result above 0 as a number of repeats, with its probability.
    fn repeats(&self) -> impl Iterator<Item = (f64, f64)> {
        let positive = self.results.range(1..);
        positive.map(|(&times, &probability)| (times.min(MOST_REPEATS) as f64, probability))
    }

    pub fn mean_repeats(&self) -> f64 {
        self.repeats()
            .map(|(times, probability)| times * probability)
            .sum()
    }

    /// The probability that something with this `chance` happens in any of the repeats.
    pub fn chance_of_any(&self, chance: f64) -> f64 {
        // This is 1 - (1 - chance) ^ times, in a form that keeps the digits of a tiny chance.
        let log_of_miss = (-chance).ln_1p();
        let each = self
            .repeats()
            .map(|(times, probability)| -(times * log_of_miss).exp_m1() * probability);
        each.sum::<f64>().min(1.0)
    }

    pub fn stack(&self) -> Stack {
        let mut stack = Stack {
            is_estimate: self.is_estimate,
            ..Stack::default()
        };
        for (&size, &probability) in self.results.range(1..) {
            stack.chance += probability;
            stack.mean += size as f64 * probability;
        }
        stack
    }
}

/// The size of a stack.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stack {
    /// The probability that it is above 0.
    pub chance: f64,
    /// The mean, where a size that is unset or below 0 counts as 0.
    pub mean: f64,
    /// The probability that no size is given.
    pub unset: f64,
    pub is_estimate: bool,
}

impl Stack {
    /// The size that a roll gives, if a formula has it. Gold is often too wide to list.
    pub fn by_formula(roll: &Roll) -> Option<Stack> {
        let (chance, mean) = match *roll {
            _ if roll.bounds().0 >= 1 => (1.0, mean_of(roll)?),
            Roll::Range(min, max @ 1..) => {
                let chance = max as f64 / (max as f64 - min as f64 + 1.0);
                (chance, chance * (max as f64 + 1.0) / 2.0)
            }
            _ => return None,
        };
        Some(Stack {
            chance,
            mean,
            ..Stack::default()
        })
    }

    /// The size that a field's value gives.
    pub fn of_value<'v>(value: &'v Value, of_roll: &mut impl FnMut(&'v Roll) -> Stack) -> Stack {
        match value {
            Value::Number(roll) => of_roll(roll),
            Value::Choice(options) if probabilities(options).next().is_some() => {
                let mut stack = Stack::default();
                for (probability, option) in probabilities(options) {
                    let option = Stack::of_value(option, of_roll);
                    stack.chance += option.chance * probability;
                    stack.mean += option.mean * probability;
                    stack.unset += option.unset * probability;
                    stack.is_estimate |= option.is_estimate;
                }
                stack
            }
            _ => Stack {
                unset: 1.0,
                is_estimate: matches!(value, Value::Draw(_) | Value::Same(_)),
                ..Stack::default()
            },
        }
    }
}

/// The mean of a roll that neither divides nor discards dice.
fn mean_of(roll: &Roll) -> Option<f64> {
    match roll {
        Roll::Fixed(value) => Some(*value as f64),
        Roll::Range(min, max) => Some(f64::midpoint(*min as f64, *max as f64)),
        Roll::Dice(dice) => {
            let (count, sides, keep) = dice.shape();
            (keep == count).then(|| f64::from(count) * f64::midpoint(1.0, sides.into()))
        }
        Roll::Choice(options) => probabilities(options)
            .map(|(probability, option)| Some(probability * mean_of(option)?))
            .sum(),
        Roll::Math(operator, sides) => {
            let left = mean_of(&sides.0)?;
            let right = mean_of(&sides.1)?;
            let mean = match operator {
                Operator::Add => left + right,
                Operator::Subtract => left - right,
                Operator::Multiply => left * right,
                Operator::Divide => return None,
            };
            Some(mean.clamp(i64::MIN as f64, i64::MAX as f64))
        }
    }
}

/// Lists the results of a roll. Each method gives none once that has taken too many steps.
struct Lister {
    steps: u64,
}

impl Lister {
    fn spend(&mut self, steps: u64) -> Option<()> {
        let total = self.steps.saturating_add(steps);
        (total <= MOST_STEPS).then(|| self.steps = total)
    }

    fn results(&mut self, roll: &Roll) -> Option<Results> {
        match roll {
            Roll::Fixed(value) => self.evenly(*value, *value),
            Roll::Range(min, max) => self.evenly(*min, *max.max(min)),
            Roll::Dice(dice) => self.throws(*dice),
            Roll::Choice(options) => {
                let mut results = Results::new();
                for (share, option) in probabilities(options) {
                    for (result, probability) in self.results(option)? {
                        *results.entry(result).or_default() += share * probability;
                    }
                }
                if results.is_empty() {
                    results.insert(0, 1.0);
                }
                Some(results)
            }
            Roll::Math(operator, sides) => {
                let left = self.results(&sides.0)?;
                let right = self.results(&sides.1)?;
                self.combined(&left, *operator, &right)
            }
        }
    }

    fn evenly(&mut self, min: i64, max: i64) -> Option<Results> {
        let count = min.abs_diff(max).saturating_add(1);
        self.spend(count)?;
        let probability = 1.0 / count as f64;
        Some((min..=max).map(|result| (result, probability)).collect())
    }

    fn combined(&mut self, left: &Results, operator: Operator, right: &Results) -> Option<Results> {
        self.spend(left.len() as u64 * right.len() as u64)?;
        let mut results = Results::new();
        for (&one, probability) in left {
            for (&other, share) in right {
                *results.entry(operator.apply(one, other)).or_default() += probability * share;
            }
        }
        Some(results)
    }

    fn throws(&mut self, dice: Dice) -> Option<Results> {
        let (count, sides, keep) = dice.shape();
        let die = self.evenly(1, sides.into())?;
        if keep < count {
            return self.best_throws(&die, count, keep as usize);
        }
        let mut sums = Results::from([(0, 1.0)]);
        for _ in 0..count {
            sums = self.combined(&sums, Operator::Add, &die)?;
        }
        Some(sums)
    }

    fn best_throws(&mut self, die: &Results, count: u32, keep: usize) -> Option<Results> {
        // The highest dice so far, highest first.
        let mut hands = BTreeMap::from([(Vec::new(), 1.0)]);
        for _ in 0..count {
            self.spend(hands.len() as u64 * die.len() as u64 * (keep as u64 + 1))?;
            let mut next: BTreeMap<Vec<i64>, f64> = BTreeMap::new();
            for (hand, probability) in &hands {
                for (&face, share) in die {
                    let mut hand = hand.clone();
                    hand.insert(hand.partition_point(|&kept| kept > face), face);
                    hand.truncate(keep);
                    *next.entry(hand).or_default() += probability * share;
                }
            }
            hands = next;
        }
        let mut sums = Results::new();
        for (hand, probability) in hands {
            *sums.entry(hand.iter().sum()).or_default() += probability;
        }
        Some(sums)
    }
}

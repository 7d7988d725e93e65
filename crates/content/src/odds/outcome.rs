//! What one roll gives on average, and how the outcomes of several are joined.

use std::collections::BTreeMap;

use super::amounts::{Spread, Stack};
use crate::Thing;

/// What one roll gives.
#[derive(Debug, Clone, Default)]
pub(super) struct Outcome<'a> {
    /// The probability that it makes any object, whether that is counted or not.
    pub any: f64,
    pub shares: BTreeMap<Thing<'a>, Share>,
    /// Whether something in it could not be worked out exactly.
    pub is_estimate: bool,
}

/// How much of one thing a roll gives.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Share {
    /// The probability of at least one, at any depth.
    pub chance: f64,
    /// The mean number of stacks that the roll itself makes. Whatever asked for the roll can still
    /// change their size.
    stacks: f64,
    /// The mean sum of those stacks.
    in_stacks: f64,
    /// The mean amount that comes with other objects.
    in_parts: f64,
}

impl Share {
    /// The mean amount, at any depth.
    pub fn mean(self) -> f64 {
        self.in_stacks + self.in_parts
    }

    fn add_means(&mut self, other: Share, times: f64) {
        self.stacks += other.stacks * times;
        self.in_stacks += other.in_stacks * times;
        self.in_parts += other.in_parts * times;
    }
}

/// The probability of at least one of two independent events.
fn either(one: f64, other: f64) -> f64 {
    one + other - one * other
}

impl<'a> Outcome<'a> {
    /// One object for certain, of which nothing is counted yet.
    pub fn certain() -> Outcome<'a> {
        Outcome {
            any: 1.0,
            ..Outcome::default()
        }
    }

    /// Counts one stack of a thing, which is always there.
    pub fn count(&mut self, thing: Thing<'a>, size: f64) {
        let share = self.shares.entry(thing).or_default();
        share.chance = 1.0;
        share.stacks += 1.0;
        share.in_stacks += size;
    }

    /// Adds a roll that is made besides, with a probability.
    pub fn add_independent(&mut self, other: &Outcome<'a>, probability: f64) {
        self.add(other, probability, either);
    }

    /// Adds a roll that is made instead of those added so far, with a probability.
    pub fn add_alternative(&mut self, other: &Outcome<'a>, probability: f64) {
        self.add(other, probability, |one, other| one + other);
    }

    fn add(&mut self, other: &Outcome<'a>, probability: f64, join: fn(f64, f64) -> f64) {
        if probability <= 0.0 {
            return;
        }
        self.is_estimate |= other.is_estimate;
        self.any = join(self.any, other.any * probability).min(1.0);
        for (&thing, &more) in &other.shares {
            let share = self.shares.entry(thing).or_default();
            share.chance = join(share.chance, more.chance * probability).min(1.0);
            share.add_means(more, probability);
        }
    }

    /// The same roll, made only with a probability.
    pub fn with_probability(&self, probability: f64) -> Outcome<'a> {
        let mut outcome = Outcome::default();
        outcome.add_alternative(self, probability);
        outcome
    }

    /// The same roll, among the times that it makes anything.
    pub fn given_any(&self) -> Outcome<'a> {
        if self.any > 0.0 {
            self.with_probability(1.0 / self.any)
        } else {
            Outcome::default()
        }
    }

    /// The same roll, made a number of times.
    pub fn repeated(&self, times: &Spread) -> Outcome<'a> {
        let mut outcome = Outcome {
            any: times.chance_of_any(self.any),
            is_estimate: self.is_estimate || times.is_estimate,
            ..Outcome::default()
        };
        let mean_times = times.mean_repeats();
        if mean_times > 0.0 {
            for (&thing, &once) in &self.shares {
                let share = outcome.shares.entry(thing).or_default();
                share.chance = times.chance_of_any(once.chance);
                share.add_means(once, mean_times);
            }
        }
        outcome
    }

    /// Gives its stacks another size. They keep their own as often as that is unset.
    pub fn resize(&mut self, size: Stack) {
        self.is_estimate |= size.is_estimate;
        for share in self.shares.values_mut() {
            share.in_stacks = share.stacks * size.mean + share.in_stacks * size.unset;
        }
    }

    /// The same roll with an amount for its stack. A stack of none is nothing.
    pub fn stacked(&self, size: Stack) -> Outcome<'a> {
        let mut outcome = self.with_probability(size.chance);
        if size.chance > 0.0 {
            outcome.resize(Stack {
                mean: size.mean / size.chance,
                unset: 0.0,
                ..size
            });
        }
        outcome
    }

    /// Makes all of it the parts of another object.
    pub fn turn_into_parts(&mut self) {
        for share in self.shares.values_mut() {
            *share = Share {
                chance: share.chance,
                in_parts: share.mean(),
                ..Share::default()
            };
        }
    }
}

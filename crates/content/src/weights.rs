//! Weighted picks among many options, without going through them all each time.

use crate::Rng;

/// The weights of some options, from which a pick takes logarithmic time.
///
/// A pick gives what [`Rng::pick`] would give over the same weights, and draws the same numbers.
#[derive(Debug, Clone, Default)]
pub struct Weights {
    /// A Fenwick tree: counting from 1, element `n` is the sum of the `lowest_bit(n)` weights that
    /// end at `n`.
    sums: Vec<u128>,
    total: u128,
}

fn lowest_bit(number: usize) -> usize {
    number & number.wrapping_neg()
}

impl FromIterator<u64> for Weights {
    fn from_iter<I: IntoIterator<Item = u64>>(weights: I) -> Weights {
        let mut sums: Vec<u128> = weights.into_iter().map(u128::from).collect();
        let total = sums.iter().sum();
        for number in 1..=sums.len() {
            let sum = sums[number - 1];
            if let Some(wider) = sums.get_mut(number + lowest_bit(number) - 1) {
                *wider += sum;
            }
        }
        Weights { sums, total }
    }
}

impl Weights {
    /// Whether no option has any weight.
    pub fn is_weightless(&self) -> bool {
        self.total == 0
    }

    /// Changes an option's weight from `old`, which it must have, to `new`.
    pub fn change(&mut self, option: usize, old: u64, new: u64) {
        self.total = self.total + u128::from(new) - u128::from(old);
        let mut number = option + 1;
        while let Some(sum) = self.sums.get_mut(number - 1) {
            *sum = *sum + u128::from(new) - u128::from(old);
            number += lowest_bit(number);
        }
    }

    /// The index of one option, in exact proportion to its weight; none if all weigh 0.
    pub fn pick(&self, rng: &mut Rng) -> Option<usize> {
        rng.effort += self.sums.len() as u64;
        let total = u64::try_from(self.total).unwrap_or(u64::MAX);
        let mut ticket = u128::from(rng.ticket(total)?);
        // Passes over as many options as the ticket pays for, in strides that halve.
        let mut passed = 0;
        for bit in (0..=self.sums.len().ilog2()).rev() {
            let further = passed + (1 << bit);
            if let Some(&sum) = self.sums.get(further - 1)
                && sum <= ticket
            {
                ticket -= sum;
                passed = further;
            }
        }
        Some(passed)
    }
}

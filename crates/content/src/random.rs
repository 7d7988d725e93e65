//! The one source of randomness, and the one weighted pick.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A seeded stream that gives the same numbers on every machine.
#[derive(Debug)]
pub struct Rng {
    stream: ChaCha8Rng,
    /// The numbers drawn and the options weighed so far. A roll that takes too many is stopped.
    pub(crate) effort: u64,
}

impl Rng {
    /// The stream of a seed.
    pub fn new(seed: u64) -> Rng {
        Rng::for_task(seed, [0; 3])
    }

    /// A stream of its own for one task, so that its rolls do not depend on which tasks ran before
    /// it.
    pub fn for_task(seed: u64, task: [u64; 3]) -> Rng {
        let words = [seed, task[0], task[1], task[2]];
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_exact_mut(8).zip(words) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Rng {
            stream: ChaCha8Rng::from_seed(key),
            effort: 0,
        }
    }

    /// A uniform number from `min` to `max`, both included; `min` if there is no choice.
    pub fn between(&mut self, min: i64, max: i64) -> i64 {
        self.effort += 1;
        if min < max {
            self.stream.random_range(min..=max)
        } else {
            min
        }
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.stream.random()
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.effort += 1;
        probability >= 1.0 || self.stream.random::<f64>() < probability
    }

    /// One of the items, each as likely as the next.
    pub fn one_of<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.between(0, items.len() as i64 - 1) as usize)
    }

    /// One of the options, in exact proportion to its weight; none if all weigh 0.
    pub fn pick<T>(
        &mut self,
        options: impl Iterator<Item = T> + Clone,
        weight: impl Fn(&T) -> u64,
    ) -> Option<T> {
        let mut total = 0u64;
        for option in options.clone() {
            self.effort += 1;
            total = total.saturating_add(weight(&option));
        }
        let mut ticket = self.ticket(total)?;
        for option in options {
            match ticket.checked_sub(weight(&option)) {
                Some(rest) => ticket = rest,
                None => return Some(option),
            }
        }
        None
    }

    /// A number below `total`, which says where among weights of that sum a pick falls.
    pub(crate) fn ticket(&mut self, total: u64) -> Option<u64> {
        match total {
            0 => None,
            1 => Some(0),
            _ => Some(self.stream.random_range(0..total)),
        }
    }

    /// [`Rng::pick`] over [`Weighted`] values.
    pub fn weighted<'a, T>(&mut self, options: &'a [Weighted<T>]) -> Option<&'a T> {
        self.pick(options.iter(), |option| option.weight.into())
            .map(|option| &option.value)
    }
}

/// One option of a pick.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Weighted<T> {
    /// How often it falls, relative to the others.
    pub weight: u32,
    /// The option.
    pub value: T,
}

impl<T> Weighted<T> {
    /// An option of weight 1.
    pub fn even(value: T) -> Self {
        Weighted { weight: 1, value }
    }

    /// The options that can fall: those that have any weight.
    pub fn possible(options: &[Weighted<T>]) -> impl Iterator<Item = &Weighted<T>> + Clone {
        options.iter().filter(|option| option.weight > 0)
    }
}

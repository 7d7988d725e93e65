//! How often rolls give each thing, worked out without rolling.
//!
//! This mirrors `instance`, which makes the objects: a change to one needs a change to the other,
//! and a property test holds them together.
//!
//! Each thing is followed by itself, so it does not matter which things fall together. The
//! `calculator` joins the `outcome`s of entries and parts, `statements` does so for a template, and
//! `amounts` says what dice come to.

mod amounts;
mod calculator;
mod drops;
mod outcome;
mod spawns;
mod statements;

pub use drops::{DropChance, DropOdds, Haul};
pub(crate) use spawns::SpawnOdds;
pub use spawns::Spawned;

use crate::{Text, Weighted, limits};

/// The odds of something would take more than [`limits::ODDS_STEPS`] to work out.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "the chances of `{name}` take more than {} steps to work out, which is the limit",
    limits::ODDS_STEPS
)]
pub struct TooManySteps {
    /// The template, table or spawner.
    pub name: Text,
}

/// The options of a pick that can fall, each after its probability.
fn probabilities<T>(options: &[Weighted<T>]) -> impl Iterator<Item = (f64, &T)> {
    let total: f64 = options.iter().map(|option| f64::from(option.weight)).sum();
    Weighted::possible(options).map(move |option| (f64::from(option.weight) / total, &option.value))
}

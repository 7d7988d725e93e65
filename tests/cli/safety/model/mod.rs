//! Random edits and runs, against a model of what the world must be.
//!
//! A [`project`] is a list of objects in files. A [`sequence`] makes random [`edits`] to it, has
//! [`formats`] print it, runs the [`program`], and holds each run to the [`invariants`] and to
//! what it knows of the [`locks`].
//!
//! | Variable | Means |
//! |---|---|
//! | `SHARDWRIGHT_MODEL_RUNS` | How many sequences to try |
//! | `SHARDWRIGHT_MODEL_SEED` | The seed of the first; the others count up from it |
//! | `SHARDWRIGHT_MODEL_PROGRAM` | Another build of `shardwright` to try them on |

mod edits;
mod formats;
mod invariants;
mod locks;
mod program;
mod project;
mod sequence;

use std::collections::BTreeMap;

use rayon::prelude::*;

use self::program::Program;
use self::sequence::Failure;

/// Sequences that few seeds lead to: a nudged door beside a deleted one, and spawners that move while
/// their cap or their file changes.
const HARD_SEEDS: [u64; 5] = [873, 1299, 1354, 1377, 1444];

fn number_from_environment(name: &str, default: u64) -> u64 {
    match std::env::var(name) {
        Ok(text) => text.parse().expect("a whole number"),
        Err(_) => default,
    }
}

#[test]
fn no_sequence_of_edits_and_runs_loses_anything() {
    // By default each format leads one sequence.
    let runs = number_from_environment("SHARDWRIGHT_MODEL_RUNS", formats::ALL.len() as u64);
    let first_seed = number_from_environment("SHARDWRIGHT_MODEL_SEED", 0);
    let is_default = std::env::var_os("SHARDWRIGHT_MODEL_RUNS").is_none();
    let program = Program::from_environment();
    let failures: Vec<Failure> = (first_seed..first_seed + runs)
        .into_par_iter()
        .chain(HARD_SEEDS.into_par_iter().filter(|_| is_default))
        .filter_map(|seed| sequence::run(&program, seed).err())
        .collect();

    let mut by_invariant: BTreeMap<_, Vec<&Failure>> = BTreeMap::new();
    for failure in &failures {
        let invariant = failure.violation.invariant;
        by_invariant.entry(invariant).or_default().push(failure);
    }
    let mut summary = String::new();
    for (invariant, failures) in &by_invariant {
        if let Some(shortest) = failures.iter().min_by_key(|failure| failure.log.len()) {
            println!("{shortest}");
        }
        let seeds: Vec<u64> = failures.iter().map(|failure| failure.seed).collect();
        summary += &format!("{:5} {invariant:?}, with seeds {seeds:?}\n", seeds.len());
    }
    assert!(
        failures.is_empty(),
        "{} of {runs} sequences failed:\n{summary}",
        failures.len()
    );
}

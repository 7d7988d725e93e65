//! "Did you mean": the nearest known name for each unknown one.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};
use shardwright_content::{Text, nearest};

use super::kept::Kept;
use crate::script_search::ScriptSearch;

/// A suggestion compares a name with every known one, so the names of one sort get suggestions
/// only until this many comparisons have been made.
const COMPARISONS: usize = 2_000_000;

/// The suggestions and searches of the last check. They hold for as long as the known names and the
/// scripts are the same, which after most edits they are.
#[derive(Debug, Default)]
pub struct Suggestions {
    earlier: FxHashMap<Question, Option<Text>>,
    current: Mutex<FxHashMap<Question, Option<Text>>>,
    pub(crate) script_search: ScriptSearch,
    pub(super) kept: Kept,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Question {
    /// A hash of the known names.
    known: u64,
    name: Text,
}

/// The known names of one sort.
pub(super) struct KnownNames<'a> {
    names: Vec<&'a str>,
    hash: u64,
    answered: FxHashMap<Text, Option<Text>>,
    suggestions: &'a Suggestions,
}

impl Suggestions {
    /// Forgets what the last check did not ask.
    pub(super) fn start_run(&mut self) {
        let current = self
            .current
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        self.earlier = std::mem::take(current);
    }

    pub(super) fn among<'a>(&'a self, names: impl Iterator<Item = &'a str>) -> KnownNames<'a> {
        let names: Vec<&str> = names.collect();
        KnownNames {
            hash: FxBuildHasher.hash_one(&names),
            names,
            answered: FxHashMap::default(),
            suggestions: self,
        }
    }
}

impl KnownNames<'_> {
    /// The known name that an unknown one is most likely a misspelling of.
    pub fn nearest(&mut self, name: &str) -> Option<Text> {
        if let Some(answer) = self.answered.get(name) {
            return answer.clone();
        }
        // An answer from the last check counts too, or the result would depend on that check.
        if self.answered.len() * self.names.len() >= COMPARISONS {
            return None;
        }
        let question = Question {
            known: self.hash,
            name: name.into(),
        };
        let answer = match self.suggestions.earlier.get(&question) {
            Some(answer) => answer.clone(),
            None => nearest(name, self.names.iter().copied()).map(Text::new),
        };
        self.answered.insert(name.into(), answer.clone());
        let mut current = self
            .suggestions
            .current
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        current.insert(question, answer.clone());
        answer
    }
}

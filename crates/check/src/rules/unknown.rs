//! What the rules about unknown names share.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Diagnostic, Span, Text, codes, nearest};

/// A suggestion reads every name there is, so names get one only until this many have been read.
const COMPARISONS: usize = 2_000_000;

/// The nearest known name for each unknown one, looked for once.
#[derive(Default)]
pub(super) struct Suggestions<'a> {
    found: FxHashMap<(&'static str, Text), Option<&'a str>>,
    compared: usize,
}

impl<'a> Suggestions<'a> {
    /// The nearest candidate to a name of the sort `noun`. A candidate that is `None` is of another sort.
    pub fn nearest(
        &mut self,
        noun: &'static str,
        name: &str,
        candidates: impl Iterator<Item = Option<&'a str>>,
    ) -> Option<&'a str> {
        *self.found.entry((noun, name.into())).or_insert_with(|| {
            (self.compared < COMPARISONS)
                .then(|| nearest(name, candidates.inspect(|_| self.compared += 1).flatten()))?
        })
    }
}

/// Names of sorts that no source defines at all. Each sort gets one warning, at its first name.
#[derive(Default)]
pub(super) struct Unchecked(Vec<(&'static str, Span, FxHashSet<Text>)>);

impl Unchecked {
    /// Notes a name of the sort `noun`.
    pub fn add(&mut self, noun: &'static str, name: &str, span: Span) {
        match self.0.iter_mut().find(|(known, ..)| *known == noun) {
            Some((_, first, names)) => {
                *first = span.min(*first);
                names.insert(name.into());
            }
            None => self
                .0
                .push((noun, span, FxHashSet::from_iter([name.into()]))),
        }
    }

    /// The warnings. Their count of names is in the hint, so that a baseline outlasts new names.
    pub fn into_faults(self) -> impl Iterator<Item = Diagnostic> {
        self.0.into_iter().map(|(noun, span, names)| {
            let message = format!(
                "no source defines any {noun}, so this name and others like it are not checked"
            );
            let hint = format!("{} ({} in all)", codes::NAMES_UNCHECKED.hint, names.len());
            Diagnostic::new(codes::NAMES_UNCHECKED, span, message).with_hint(hint)
        })
    }
}

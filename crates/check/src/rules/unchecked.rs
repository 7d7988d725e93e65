//! Names of sorts that no source defines at all, so that nothing shows whether they are right.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use shardwright_content::{Diagnostic, Span, Text, codes};

/// The names of each sort. A sort gets one note, at its first name.
#[derive(Default)]
pub(super) struct Unchecked(BTreeMap<&'static str, Sort>);

struct Sort {
    first: Span,
    names: FxHashSet<Text>,
}

impl Unchecked {
    /// Notes a name of the sort `noun`.
    pub fn add(&mut self, noun: &'static str, name: &str, span: Span) {
        let sort = self.0.entry(noun).or_insert_with(|| Sort {
            first: span,
            names: FxHashSet::default(),
        });
        sort.first = sort.first.min(span);
        sort.names.insert(name.into());
    }

    /// The notes. Their count of names is in the hint, so that a baseline outlasts new names.
    pub fn into_diagnostics(self) -> impl Iterator<Item = Diagnostic> {
        self.0.into_iter().map(|(noun, Sort { first, names })| {
            let message = format!(
                "no source defines any {noun}, so this name and others like it are not checked"
            );
            let hint = format!("{} ({} in all)", codes::NAMES_UNCHECKED.hint, names.len());
            Diagnostic::new(codes::NAMES_UNCHECKED, first, message).with_hint(hint)
        })
    }
}

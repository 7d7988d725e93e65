//! What the rules about unknown names share.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Diagnostic, Span, Text, codes};

/// A suggestion reads every name there is, so only this many unknown names get one.
const SUGGESTED: usize = 400;

/// The nearest known name for each unknown one, looked for once.
#[derive(Default)]
pub(super) struct Suggestions<'a>(FxHashMap<(&'static str, Text), Option<&'a str>>);

impl<'a> Suggestions<'a> {
    /// What `search` finds for a name of the sort `noun`.
    pub fn get(&mut self, noun: &'static str, name: &str, search: impl FnOnce() -> Option<&'a str>) -> Option<&'a str> {
        if self.0.len() < SUGGESTED {
            *self.0.entry((noun, name.into())).or_insert_with(search)
        } else {
            self.0.get(&(noun, name.into())).copied().flatten()
        }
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
            None => self.0.push((noun, span, FxHashSet::from_iter([name.into()]))),
        }
    }

    /// The warnings. Their count of names is in the hint, so that a baseline outlasts new names.
    pub fn into_faults(self) -> impl Iterator<Item = Diagnostic> {
        self.0.into_iter().map(|(noun, span, names)| {
            let message = format!("no source defines any {noun}, so this name and others like it are not checked");
            let hint = format!("{} ({} in all)", codes::NAMES_UNCHECKED.hint, names.len());
            Diagnostic::new(codes::NAMES_UNCHECKED, span, message).with_hint(hint)
        })
    }
}

//! The loss report: what a target cannot hold, how often, and where it came from.

use std::borrow::Cow;
use std::collections::BTreeMap;

use shardwright_content::{Properties, Span};

/// One kind of thing that a target cannot hold.
#[derive(Debug, Clone, PartialEq)]
pub struct Loss {
    /// The kind of record, in the plural: `spawners`, `items`.
    pub subject: &'static str,
    /// The field or entry, and what became of it.
    pub what: String,
    /// Where each came from, in file order. A line that gives several records is here as often.
    pub places: Vec<Span>,
}

/// The losses so far.
#[derive(Debug, Default)]
pub(crate) struct Losses(BTreeMap<(&'static str, Cow<'static, str>), Vec<Span>>);

impl Losses {
    /// Notes one loss. Those of the same `subject` and `what` are counted together.
    pub fn add(&mut self, subject: &'static str, what: impl Into<Cow<'static, str>>, span: Span) {
        self.0.entry((subject, what.into())).or_default().push(span);
    }

    /// The losses of one record.
    pub fn of(&mut self, subject: &'static str, span: Span) -> Fitting<'_> {
        Fitting {
            losses: self,
            subject,
            span,
            others: &[],
        }
    }

    /// The losses of what several records share. There is at least one.
    pub fn of_all<'a>(&'a mut self, subject: &'static str, spans: &'a [Span]) -> Fitting<'a> {
        Fitting {
            losses: self,
            subject,
            span: spans[0],
            others: &spans[1..],
        }
    }

    pub(super) fn append(&mut self, more: Losses) {
        more.0
            .into_iter()
            .for_each(|(kind, spans)| self.0.entry(kind).or_default().extend(spans));
    }

    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.0.values().flatten().copied()
    }

    pub(super) fn into_report(self) -> Vec<Loss> {
        let loss = |((subject, what), mut places): ((_, Cow<str>), Vec<Span>)| {
            places.sort();
            Loss {
                subject,
                what: what.into_owned(),
                places,
            }
        };
        self.0.into_iter().map(loss).collect()
    }
}

/// Changes one record's fields to what a target can hold, and notes each change.
pub(crate) struct Fitting<'a> {
    losses: &'a mut Losses,
    subject: &'static str,
    span: Span,
    others: &'a [Span],
}

impl Fitting<'_> {
    pub fn lose(&mut self, what: impl Into<Cow<'static, str>>) {
        let places = self
            .losses
            .0
            .entry((self.subject, what.into()))
            .or_default();
        places.push(self.span);
        places.extend(self.others);
    }

    /// The same, for a part of the record that is written elsewhere.
    pub fn at(&mut self, span: Span) -> Fitting<'_> {
        self.losses.of(self.subject, span)
    }

    /// Gives a field another value, which is a loss unless it has that already.
    pub fn set<T: PartialEq>(&mut self, field: &mut T, value: T, what: &'static str) {
        if *field != value {
            *field = value;
            self.lose(what);
        }
    }

    /// Gives a field its default.
    pub fn clear<T: PartialEq + Default>(&mut self, field: &mut T, what: &'static str) {
        self.set(field, T::default(), what);
    }

    /// Keeps the first of each name among the properties that the target `holds`, and names the others.
    pub fn keep(&mut self, properties: &mut Properties, holds: impl Fn(&str, &str) -> bool) {
        let mut seen = rustc_hash::FxHashSet::default();
        properties.retain(|(name, value)| {
            let is_kept = holds(name, value) && seen.insert(name.to_ascii_lowercase());
            if !is_kept {
                self.lose(format!("`{name}` is left out"));
            }
            is_kept
        });
    }
}

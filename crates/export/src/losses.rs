//! Keeping count of what a server cannot hold: for the owner by kind, and for verification by
//! record.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Kind, Properties, Span, Subject};

use crate::aspect::{Aspect, RecordId};
use crate::{Impact, Loss};

/// Lines of a report. Those with the same subject and sentence are counted together.
#[derive(Debug, Default)]
pub(crate) struct Tally(BTreeMap<(&'static str, Cow<'static, str>), Line>);

#[derive(Debug, Default)]
struct Line {
    aspects: BTreeSet<Aspect>,
    places: Vec<Span>,
    /// Whether it only says how the same thing is put for this server.
    is_adaptation: bool,
}

impl Tally {
    pub fn add(&mut self, subject: &'static str, what: impl Into<Cow<'static, str>>, span: Span) {
        self.line(subject, what.into()).places.push(span);
    }

    fn line(&mut self, subject: &'static str, what: Cow<'static, str>) -> &mut Line {
        self.0.entry((subject, what)).or_default()
    }

    pub fn append(&mut self, more: Tally) {
        for ((subject, what), other) in more.0 {
            let line = self.line(subject, what);
            line.aspects.extend(other.aspects);
            line.places.extend(other.places);
            line.is_adaptation |= other.is_adaptation;
        }
    }

    pub fn into_report(self) -> Vec<Loss> {
        let mut report = Vec::new();
        for ((subject, what), mut line) in self.0 {
            line.places.sort();
            let impact = line.aspects.iter().map(Aspect::impact).max();
            let impact = match impact {
                _ if line.is_adaptation => Impact::Unseen,
                Some(impact) => impact,
                None => Impact::Missing,
            };
            report.push(Loss {
                subject,
                what: what.into_owned(),
                fields: line.aspects.iter().map(Aspect::to_string).collect(),
                impact,
                places: line.places,
            });
        }
        report
    }
}

/// The losses so far.
#[derive(Debug, Default)]
pub(crate) struct Losses {
    tally: Tally,
    /// The cautions about heights that the terrain would have given.
    pub guesses: Tally,
    /// How many losses name each field of each record.
    named: FxHashMap<RecordId, FxHashMap<Aspect, usize>>,
}

impl Losses {
    /// The losses of a record that has a place.
    pub fn of(&mut self, subject: Subject, span: Span) -> Fitting<'_> {
        self.of_record(RecordId::Written(subject, span), subject.name(), span)
    }

    /// The losses of any record, which the report shows under `subject` and at `span`.
    pub fn of_record(
        &mut self,
        record: RecordId,
        subject: &'static str,
        span: Span,
    ) -> Fitting<'_> {
        Fitting {
            losses: self,
            subject,
            records: Affected::One(record, span),
        }
    }

    /// The losses of an object, each of which counts for all the placements that share it.
    pub fn of_placements<'a>(&'a mut self, spans: &'a [Span]) -> Fitting<'a> {
        Fitting {
            losses: self,
            subject: Subject::Decorations.name(),
            records: Affected::Placements(spans),
        }
    }

    /// How many losses name a field of a record.
    pub fn count(&self, record: &RecordId, aspect: &Aspect) -> usize {
        let counts = self.named.get(record);
        counts
            .and_then(|counts| counts.get(aspect))
            .map_or(0, |&count| count)
    }

    /// Whether a loss names a field of a record.
    pub fn names(&self, record: &RecordId, aspect: &Aspect) -> bool {
        self.count(record, aspect) > 0
            || (matches!(aspect, Aspect::Property(_))
                && self.count(record, &Aspect::Properties) > 0)
    }

    pub fn is_empty(&self) -> bool {
        self.named.is_empty()
    }

    /// Adds what another thread found.
    pub fn append(&mut self, mut more: Losses) {
        self.tally.append(more.tally);
        self.guesses.append(more.guesses);
        if more.named.len() > self.named.len() {
            std::mem::swap(&mut self.named, &mut more.named);
        }
        #[expect(
            clippy::iter_over_hash_type,
            reason = "sums do not depend on the order"
        )]
        for (record, counts) in more.named {
            let own_counts = self.named.entry(record).or_default();
            for (aspect, count) in counts {
                *own_counts.entry(aspect).or_default() += count;
            }
        }
    }

    pub fn take_report(&mut self) -> Vec<Loss> {
        std::mem::take(&mut self.tally).into_report()
    }

    fn name(&mut self, record: RecordId, aspect: Aspect) {
        let counts = self.named.entry(record).or_default();
        *counts.entry(aspect).or_default() += 1;
    }
}

/// What the report calls definitions of a kind.
pub(crate) fn subject_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Loot => "loot tables",
        other => Subject::of(other).name(),
    }
}

/// Changes one record's fields to what a server can hold, and names each change.
pub(crate) struct Fitting<'a> {
    losses: &'a mut Losses,
    subject: &'static str,
    records: Affected<'a>,
}

#[derive(Clone)]
enum Affected<'a> {
    /// A record, and the span that the report shows.
    One(RecordId, Span),
    Placements(&'a [Span]),
}

impl Fitting<'_> {
    /// Names a change to one field.
    pub fn lose(&mut self, aspect: Aspect, what: impl Into<Cow<'static, str>>) {
        self.lose_all(&[aspect], what);
    }

    /// Names a change that touches several fields.
    pub fn lose_all(&mut self, aspects: &[Aspect], what: impl Into<Cow<'static, str>>) {
        let line = self.losses.tally.line(self.subject, what.into());
        line.aspects.extend(aspects.iter().cloned());
        match self.records {
            Affected::One(_, span) => line.places.push(span),
            Affected::Placements(spans) => line.places.extend(spans),
        }
        for aspect in aspects {
            self.follows(aspect.clone());
        }
    }

    /// Names a change that is made so that the record plays as it did.
    pub fn adapt(&mut self, aspects: &[Aspect], what: &'static str) {
        self.lose_all(aspects, what);
        let line = self.losses.tally.line(self.subject, what.into());
        line.is_adaptation = true;
    }

    /// Names a change that would not be needed if the terrain of the record's place were known.
    pub fn guess(&mut self, aspects: &[Aspect], what: &'static str) {
        const CURE: &str =
            "the height is a guess; export again with `--client DIR`, whose maps show the floors";
        self.lose_all(aspects, what);
        if let Affected::One(_, span) = self.records {
            self.losses.guesses.add(self.subject, CURE, span);
        }
    }

    /// Names a record that is not written.
    pub fn leave_out(&mut self, what: impl Into<Cow<'static, str>>) {
        self.lose(Aspect::Record, what);
    }

    /// Says that a field changes because of a loss that the report has already.
    pub fn follows(&mut self, aspect: Aspect) {
        match &self.records {
            Affected::One(record, _) => self.losses.name(record.clone(), aspect),
            Affected::Placements(spans) => {
                for span in *spans {
                    self.losses.name(
                        RecordId::Written(Subject::Decorations, *span),
                        aspect.clone(),
                    );
                }
            }
        }
    }

    /// The same record, for a part of it that is written elsewhere.
    pub fn at(&mut self, span: Span) -> Fitting<'_> {
        let mut records = self.records.clone();
        if let Affected::One(_, shown) = &mut records {
            *shown = span;
        }
        Fitting {
            losses: self.losses,
            subject: self.subject,
            records,
        }
    }

    /// Gives a field another value, which is a loss unless it has that already.
    pub fn set<T: PartialEq>(
        &mut self,
        aspect: Aspect,
        field: &mut T,
        value: T,
        what: &'static str,
    ) {
        if *field != value {
            *field = value;
            self.lose(aspect, what);
        }
    }

    /// Gives a field its default.
    pub fn clear<T: PartialEq + Default>(
        &mut self,
        aspect: Aspect,
        field: &mut T,
        what: &'static str,
    ) {
        self.set(aspect, field, T::default(), what);
    }

    /// Keeps the first of each name among the record's properties that the server `holds`.
    pub fn keep(&mut self, properties: &mut Properties, holds: impl Fn(&str, &str) -> bool) {
        self.keep_as(Aspect::property, properties, holds);
    }

    /// The same, for the properties of one of the record's entries.
    pub fn keep_of_entry(
        &mut self,
        properties: &mut Properties,
        holds: impl Fn(&str, &str) -> bool,
    ) {
        self.keep_as(|_| Aspect::EntryProperties, properties, holds);
    }

    fn keep_as(
        &mut self,
        aspect_of: fn(&str) -> Aspect,
        properties: &mut Properties,
        holds: impl Fn(&str, &str) -> bool,
    ) {
        let mut seen = FxHashSet::default();
        properties.retain(|(name, value)| {
            let is_kept = holds(name, value) && seen.insert(name.to_ascii_lowercase());
            if !is_kept {
                self.lose(aspect_of(name), format!("`{name}` is left out"));
            }
            is_kept
        });
    }
}

//! A record as a list of facts, and the difference between two such lists.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::canonical::plain_value;
use shardwright_content::{Properties, Span, Text, Value, loose_key, snake_case};
use xxhash_rust::xxh3::Xxh3Default;

use crate::{FieldChange, Reading};

/// One thing that is so of a record. A field that is a list has a fact for each member.
#[derive(Clone)]
pub(crate) struct Fact {
    pub field: Text,
    /// The field's name as it is compared.
    key: Text,
    /// The words that are always shown.
    head: String,
    /// Further words, of which a change shows only those that differ.
    details: Vec<String>,
    value: Option<Value>,
    /// What is compared: a hash of its words, unless it is told otherwise.
    said: u64,
    /// A second way to be the same. A list's weights can all be doubled, so its entries have the
    /// hash of the whole list in its lowest terms.
    equivalent: Option<u64>,
    span: Span,
    /// The base that it comes from.
    pub via: Option<Text>,
}

impl Fact {
    pub fn new(field: impl Into<Text>, words: impl Into<String>, span: Span) -> Fact {
        let field = field.into();
        let head = words.into();
        Fact {
            key: field.clone(),
            field,
            said: hash_of(&head),
            head,
            details: Vec::new(),
            value: None,
            equivalent: None,
            span,
            via: None,
        }
    }

    pub fn number(field: &'static str, number: impl Into<i64>, span: Span) -> Fact {
        let number = number.into();
        Fact::new(field, number.to_string(), span).with_value(Value::number(number))
    }

    pub fn text(field: &'static str, text: &str, span: Span) -> Fact {
        Fact::new(field, text, span).with_value(Value::text(text))
    }

    pub fn with_value(self, value: Value) -> Fact {
        let value = Some(value);
        Fact { value, ..self }
    }

    pub fn with_details(self, details: Vec<String>) -> Fact {
        let said = details
            .iter()
            .fold(self.said, |so_far, detail| hash_of((so_far, detail)));
        Fact {
            details,
            said,
            ..self
        }
    }

    /// For words that can differ while the fact is the same.
    pub fn compared_as(self, said: u64) -> Fact {
        Fact { said, ..self }
    }

    pub fn with_equivalent(self, equivalent: u64) -> Fact {
        let equivalent = Some(equivalent);
        Fact { equivalent, ..self }
    }

    fn meant(&self) -> u64 {
        self.equivalent.unwrap_or(self.said)
    }

    pub fn words(&self) -> String {
        in_words(&self.head, &self.details)
    }
}

pub(crate) fn in_words(head: &str, details: &[String]) -> String {
    match (head, details.join(", ")) {
        (_, details) if details.is_empty() => head.to_owned(),
        ("", details) => details,
        (_, details) => format!("{head} ({details})"),
    }
}

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A hash that the order of some things does not change.
pub(crate) fn hash_of_all(values: impl IntoIterator<Item = impl Hash>) -> u64 {
    values.into_iter().map(hash_of).fold(0, u64::wrapping_add)
}

/// The facts of one record.
#[derive(Clone, Default)]
pub(crate) struct Sheet(pub Vec<Fact>);

impl Sheet {
    pub fn add(&mut self, fact: Fact) {
        self.0.push(fact);
    }

    pub fn add_flag(&mut self, field: &'static str, is_so: bool, span: Span) {
        if is_so {
            self.add(Fact::new(field, "true", span).with_value(Value::Flag(true)));
        }
    }

    /// Adds what the model has no place for, under names in snake case.
    pub fn add_properties(&mut self, properties: &Properties, span: Span) {
        for (name, written) in properties {
            let words = plain_value(written);
            let value = match (words.parse::<i64>(), words.parse::<bool>()) {
                (Ok(number), _) => Value::number(number),
                (_, Ok(flag)) => Value::Flag(flag),
                _ => Value::Text(words.clone()),
            };
            self.add(Fact {
                key: format!("raw.{}", loose_key(name)).into(),
                ..Fact::new(format!("raw.{}", snake_case(name)), words, span).with_value(value)
            });
        }
    }

    /// A hash of what it means.
    pub fn digest(&self) -> u64 {
        hash_of_all(self.0.iter().map(|fact| (&fact.key, fact.meant())))
    }

    /// A hash of what it says, in which a spawner's area goes along with the spawner.
    pub fn digest_of_words(&self) -> u64 {
        hash_of_all(self.0.iter().map(|fact| (&fact.key, fact.said)))
    }

    /// The fields in which a later sheet differs, in its order.
    pub fn changes_to(&self, later: &Sheet) -> Vec<FieldChange> {
        let mut fields: Vec<[Vec<&Fact>; 2]> = Vec::new();
        let mut positions = FxHashMap::default();
        for (side, sheet) in [(1, later), (0, self)] {
            for fact in &sheet.0 {
                let position = *positions.entry(&fact.key).or_insert(fields.len());
                fields.resize_with(fields.len().max(position + 1), Default::default);
                fields[position][side].push(fact);
            }
        }
        let changes = fields.iter().filter_map(|[old, new]| change(old, new));
        changes.collect()
    }
}

/// The change between the facts of one field.
fn change(old: &[&Fact], new: &[&Fact]) -> Option<FieldChange> {
    let meant = |facts: &[&Fact]| hash_of_all(facts.iter().map(|fact| fact.meant()));
    let gone = without(old, new);
    let come = without(new, old);
    let shown = *come.first().or(gone.first())?;
    if meant(old) == meant(new) {
        return None;
    }
    let (old, new) = (reading(&gone, &come), reading(&come, &gone));
    // A line that was taken out of the record itself lets its base's value through.
    let is_inherited = gone.iter().chain(&come).all(|fact| fact.via.is_some());
    Some(FieldChange {
        via: shown.via.clone().filter(|_| is_inherited),
        ..FieldChange::new(shown.field.clone(), old, new)
    })
}

/// The facts that are left when each of `others` has taken one like it away.
fn without<'f>(facts: &[&'f Fact], others: &[&Fact]) -> Vec<&'f Fact> {
    let mut counts: FxHashMap<_, usize> = FxHashMap::default();
    for other in others {
        *counts.entry(other.said).or_default() += 1;
    }
    let mut left = Vec::new();
    for &fact in facts {
        match counts.get_mut(&fact.said) {
            Some(count @ 1..) => *count -= 1,
            _ => left.push(fact),
        }
    }
    left
}

/// Some facts in words. Each leaves out the details that it shares with its like on the other side.
fn reading(facts: &[&Fact], others: &[&Fact]) -> Option<Reading> {
    let mut by_head: FxHashMap<&str, VecDeque<&Fact>> = FxHashMap::default();
    for other in others {
        by_head.entry(&other.head).or_default().push_back(other);
    }
    let mut words = Vec::new();
    for fact in facts {
        let like = by_head.get_mut(&*fact.head).and_then(VecDeque::pop_front);
        let shared: FxHashSet<&String> = like.iter().flat_map(|like| &like.details).collect();
        let mut details = fact.details.clone();
        details.retain(|detail| !shared.contains(detail));
        if details.is_empty() && !fact.details.is_empty() {
            // All of it is still there, and the other side shows what it has beside that.
            details.push("…".to_owned());
        } else if details.len() < fact.details.len() && !fact.head.is_empty() {
            details.insert(0, "…".to_owned());
        }
        words.push(in_words(&fact.head, &details));
    }
    let first = facts.first()?;
    Some(Reading {
        value: first.value.clone().filter(|_| facts.len() == 1),
        ..Reading::new(words.join(", "), first.span)
    })
}

//! Turns a loop that packs the same thing some number of times into one part.
//!
//! A loop of 30 to 275 rounds would otherwise give a choice of 246 lists of parts.

use std::rc::Rc;

use shardwright_content::{Entry, Kind, Part, Slot, Span, TableMode, Target, Weighted};

use super::drafts::Draft;
use super::gather::Gatherer;
use crate::syntax::Operator;
use crate::value::{Value, apply};

/// Up to this many rounds stay parts of their own.
const FEW_ROUNDS: usize = 3;

/// A part that is just an item in the pack or among the loot.
struct Round<'d> {
    part: &'d Part,
    is_there: &'d Value,
    span: Span,
}

impl Gatherer<'_, '_> {
    pub(super) fn merge_repeats(&mut self) {
        let drafts = std::mem::take(&mut self.drafts);
        for run in drafts.chunk_by(are_rounds_of_one_loop) {
            match self.merged(run) {
                Some(draft) => self.drafts.push(draft),
                None => self.drafts.extend_from_slice(run),
            }
        }
    }

    fn merged(&mut self, run: &[Draft]) -> Option<Draft> {
        if run.len() <= FEW_ROUNDS {
            return None;
        }
        let mut count = Value::Integer(0);
        for draft in run {
            let one = as_round(draft)?
                .is_there
                .select(&Value::Integer(1), &Value::Integer(0));
            count = apply(Operator::Add, &count, &one);
            if count.can_be_unknown() {
                return None;
            }
        }
        // The amount of an item is the size of its stack. Only that of a table is a number of rounds.
        let Round { part, span, .. } = as_round(&run[0])?;
        let entries = match &part.target {
            Target::OneOf(options) => options.iter().map(|option| entry(option, span)).collect(),
            only => vec![Entry::new(only.clone(), span)],
        };
        let table = self.own_table(Kind::ItemList, TableMode::Pick(1), entries, span);
        Some(Draft::Add {
            part: Rc::new(Part::new(part.slot.clone(), table)),
            is_there: Value::TRUE,
            amount: as_range(&count).unwrap_or(count),
            fields: Vec::new(),
            span,
        })
    }
}

fn entry(option: &Weighted<Target>, span: Span) -> Entry {
    Entry {
        weight: Some(option.weight),
        ..Entry::new(option.value.clone(), span)
    }
}

fn as_round(draft: &Draft) -> Option<Round<'_>> {
    let Draft::Add {
        part,
        is_there,
        amount,
        fields,
        span,
    } = draft
    else {
        return None;
    };
    let is_item = match &part.target {
        Target::Reference(reference) => reference.kind == Kind::Item,
        other => matches!(other, Target::OneOf(_)),
    };
    let is_plain = *amount == Value::Null && fields.is_empty() && part.label.is_none();
    (is_item && is_plain && matches!(part.slot, Slot::Pack | Slot::Loot)).then_some(Round {
        part,
        is_there,
        span: *span,
    })
}

fn are_rounds_of_one_loop(one: &Draft, next: &Draft) -> bool {
    let rounds = as_round(one).zip(as_round(next));
    rounds.is_some_and(|(one, next)| one.span == next.span && one.part == next.part)
}

/// The number as a range, if it goes up by one with each outcome of a draw.
fn as_range(count: &Value) -> Option<Value> {
    let Value::Split(split) = count else {
        return None;
    };
    let (first, least) = split.arms.first()?;
    let (last, _) = split.arms.last()?;
    let plus = least.as_integer()? - i64::from(first.start);
    let range = Value::drawn(split.draw, first.start..last.end, plus);
    (range.spread() == *count).then_some(range)
}

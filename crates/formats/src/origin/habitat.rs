//! Where a template lives: its `frequency`, `region` and `regionlimit`.

use std::collections::BTreeMap;

use shardwright_content::{Diagnostic, Records, Span, Value, codes};

use super::arguments::Arguments;
use super::blocks::single_spaced;
use super::draft::Draft;
use crate::diagnostics::Parsed;

/// What a template says of where it lives. Tags are in upper case.
#[derive(Default)]
pub(super) struct Habitat {
    pub frequency: Option<u32>,
    /// The tags of `region`, each with its line.
    pub tags: BTreeMap<String, Span>,
    limits: BTreeMap<String, Limit>,
}

struct Limit {
    count: u32,
    line: Span,
}

impl Habitat {
    /// The most instances in one rectangle, if a tag has a limit above 0.
    pub fn limit_of(&self, tag: &str) -> Option<u32> {
        let count = self.limits.get(tag)?.count;
        (count > 0).then_some(count)
    }

    /// Reports where the three elements disagree.
    pub fn check(&self, records: &mut Records) {
        if self.frequency.is_none()
            && let Some(&first_line) = self.tags.values().min()
        {
            let message = "without a `frequency` nothing spawns";
            records.report(Diagnostic::new(codes::NO_FREQUENCY, first_line, message));
            return;
        }
        for (tag, &line) in &self.tags {
            if self.limit_of(tag).is_none() {
                let message =
                    format!("`{tag}` has no limit, and is given 1 where the engine has none");
                records.report(Diagnostic::new(codes::TAG_WITHOUT_LIMIT, line, message));
            }
        }
        for (tag, &Limit { line, .. }) in &self.limits {
            if !self.tags.contains_key(tag) {
                let message = format!("`{tag}` is not in `region`");
                records.report(Diagnostic::new(codes::LIMIT_WITHOUT_TAG, line, message));
            }
        }
    }
}

/// `frequency`. Dice count as the middle of their range.
pub(super) fn frequency(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let (min, max) = arguments.roll()?.bounds();
    draft.habitat.frequency = Some(min.midpoint(max).clamp(0, u32::MAX.into()) as u32);
    keep_line(draft, arguments);
    Ok(())
}

/// `region`. The numbers after its tags mean nothing.
pub(super) fn region(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    for tag in read_tags(arguments)? {
        draft.habitat.tags.insert(tag.name, arguments.element.span);
    }
    keep_line(draft, arguments);
    Ok(())
}

/// `regionlimit`.
pub(super) fn region_limit(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    for tag in read_tags(arguments)? {
        let limit = Limit {
            count: tag.number,
            line: arguments.element.span,
        };
        draft.habitat.limits.insert(tag.name, limit);
    }
    keep_line(draft, arguments);
    Ok(())
}

/// Keeps the line with the template, for `show`. That of an overlay must not reach its host.
fn keep_line(draft: &mut Draft, arguments: &Arguments) {
    if draft.is_overlay() {
        draft.keep_as_written(&arguments.element);
        return;
    }
    let written = single_spaced(arguments.element.arguments);
    let value = match written.parse::<u32>() {
        Ok(number) => Value::number(number),
        Err(_) => Value::text(written),
    };
    draft.set_identity(draft.property(), value);
}

struct Tag {
    name: String,
    /// The number after it, or 1.
    number: u32,
}

/// Tags in braces, or at least one without.
fn read_tags(arguments: &mut Arguments) -> Parsed<Vec<Tag>> {
    let mut tags = Vec::new();
    if arguments.take_word("{") {
        arguments.require_closing_brace()?;
        while !arguments.take_word("}") {
            tags.push(read_tag(arguments, true)?);
        }
    } else {
        while tags.is_empty() || !arguments.is_at_end() {
            tags.push(read_tag(arguments, false)?);
        }
    }
    Ok(tags)
}

fn read_tag(arguments: &mut Arguments, is_in_braces: bool) -> Parsed<Tag> {
    let name = arguments.word("a tag")?;
    if !name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        return Err(arguments.expected("a tag", Some(name)));
    }
    let next = arguments.peek().unwrap_or_default();
    let mut number = 1;
    if next.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        number = arguments.integer("a number from 0 up")?;
    } else if is_in_braces {
        let message = format!("`{name}` has no number after it, and is read as a tag by itself");
        arguments.warn(codes::REPAIRED, message);
    }
    Ok(Tag {
        name: name.to_ascii_uppercase(),
        number,
    })
}

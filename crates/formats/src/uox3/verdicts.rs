//! What UOX3 itself makes of a line.
//!
//! The server turns text into a number with C++'s `stoi`, which takes the digits at the start and
//! throws if there are none. Only the plain numbers of items and NPCs are guarded against that.

use shardwright_content::{Cure, Diagnostic, Engine, Kind, Records, Severity, codes};
use shardwright_servers::{DfnValues, Loaders};

use super::dfn::Block;
use super::line::{Line, Tag};
use super::teleports::{MOST_FIELDS, is_any_height};

const AT_START: &str = "UOX3 crashes at the start";
const WHEN_MADE: &str = "UOX3 crashes when it makes this";
pub(super) const WHEN_PICKED: &str = "UOX3 crashes when it picks from this list";

fn values() -> Option<&'static DfnValues> {
    Loaders::of(Engine::Uox3).dfn_values
}

/// Reports something that shardwright reads as it was meant, and that the server loses.
pub(super) fn report_lost(diagnostic: Diagnostic, records: &mut Records) {
    refuse(diagnostic.clone(), records);
    records.report(diagnostic);
}

/// Has `check` alone show an error, in the place of any diagnostic with its code and span.
pub(super) fn refuse(diagnostic: Diagnostic, records: &mut Records) {
    records.judge(diagnostic.with_severity(Severity::Error));
}

/// Whether the server gets a number from a text, right or wrong.
fn starts_as_number(text: &str) -> bool {
    let text = text.trim_start();
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    unsigned.starts_with(|first: char| first.is_ascii_digit())
}

impl Line<'_> {
    /// Says what comes of a part of the line that is no number, where the server must have one.
    pub fn require_number(&self, token: &str, consequence: &str, records: &mut Records) {
        if starts_as_number(token) {
            return;
        }
        let message = match token {
            "" => format!("a number is missing here, so {consequence}"),
            _ => format!("`{token}` is not a number, so {consequence}"),
        };
        let part = if token.is_empty() { self.text } else { token };
        refuse(self.diagnostic(codes::BAD_VALUE, part, message), records);
    }

    /// As [`Line::require_number`], for `a b`. The server splits that at each single space.
    pub fn require_numbers(&self, text: &str, consequence: &str, records: &mut Records) {
        for token in text.split(' ') {
            self.require_number(token, consequence, records);
        }
    }
}

/// Judges a spawn region, region, location or creature.
pub(super) fn judge_numbered_block(block: &Block, records: &mut Records) {
    let header = &block.header;
    let mut kinds = values().into_iter().flat_map(|all| all.numbered_blocks);
    let Some(kind) = kinds.find(|kind| header.first_word().eq_ignore_ascii_case(kind.keyword))
    else {
        return;
    };
    if !header
        .name_after(kind.keyword)
        .is_some_and(starts_as_number)
    {
        let message = format!("`[{}]` has no number, so {AT_START}", header.text);
        refuse(
            Diagnostic::new(codes::BAD_VALUE, header.span, message),
            records,
        );
    }
    for tag in block.tags() {
        if kind.numbers.contains(&&*tag.name) {
            tag.line.require_number(tag.value, AT_START, records);
        } else if tag.name == "location" && kind.numbers.contains(&"x") {
            judge_short_location(&tag, records);
        }
    }
}

fn judge_short_location(tag: &Tag, records: &mut Records) {
    if (2..4).contains(&tag.value.split(',').count()) {
        let message = format!("`location` needs x, y, z and a world, or {AT_START}");
        refuse(tag.diagnostic(codes::SERVER_REFUSES, message), records);
    }
}

/// Judges the tags of one block that have no value.
pub(super) fn judge_empty_tags(tags: &[Tag], records: &mut Records) {
    // A block with more is a form that a tool has filled in.
    const MOST_BY_MISTAKE: usize = 2;
    if tags.len() > MOST_BY_MISTAKE {
        return;
    }
    for tag in tags {
        let message = format!("`{}` has no value", tag.written_name);
        let diagnostic = Diagnostic::new(codes::NO_EFFECT, tag.name_span(), message);
        records.judge(diagnostic.with_cause(&*tag.name));
    }
}

/// Judges a line of an item or an NPC.
pub(super) fn judge_template_tag(kind: Kind, tag: &Tag, records: &mut Records) {
    let Some(values) = values() else {
        return;
    };
    let name = &*tag.name;
    if kind == Kind::Mobile && name == "dex" && tag.words().next() == Some("0") {
        let message = "UOX3 complains of a dexterity of 0 and ignores the line";
        let diagnostic = tag.diagnostic(codes::SERVER_MISREADS, message);
        records.judge(diagnostic.with_hint("write at least 1"));
    }
    // Nearly every line is one plain number.
    let is_one_word = !tag.value.contains([' ', '\t', ',']);
    if is_one_word && starts_as_number(tag.value) {
        return;
    }
    if name == "id" {
        tag.line.require_numbers(tag.value, WHEN_MADE, records);
        if tag.value.contains([',', '\t']) {
            let message = "UOX3 picks only among ids that have one space between them";
            let ids: Vec<&str> = tag.words().collect();
            let title = "Put one space between the ids";
            let cure = Cure::replace(title, tag.value_span(), ids.join(" "));
            let diagnostic = tag.diagnostic(codes::SERVER_MISREADS, message);
            records.judge(diagnostic.with_remedy(cure.surely()));
        }
    } else if values.parsed_when_made.contains(&name) {
        // A speed may be written as `.3`.
        let digits = tag
            .value
            .strip_prefix('.')
            .filter(|_| name.contains("speed"));
        tag.line
            .require_number(digits.unwrap_or(tag.value), WHEN_MADE, records);
    } else if let ("packitem" | "loot", Some(amount)) = (name, tag.value.split(',').nth(1)) {
        tag.line.require_numbers(amount.trim(), WHEN_MADE, records);
    } else if !is_one_word {
        report_second_value(kind, tag, values, records);
    }
}

fn report_second_value(kind: Kind, tag: &Tag, values: &DfnValues, records: &mut Records) {
    let name = &*tag.name;
    let is_single = values.single_numbers.contains(&name)
        || (kind == Kind::Item && values.single_numbers_of_items.contains(&name));
    let severity = if is_single {
        Severity::Warning
    } else if values.single_skills.contains(&name) {
        // No NPC uses these skills, and only a trainer's pupil could tell.
        Severity::Note
    } else {
        return;
    };
    let mut numbers = tag.words();
    if numbers.next() != numbers.next() {
        let message = format!("UOX3 reads only the first value of `{}`", tag.written_name);
        let diagnostic = tag.diagnostic(codes::SERVER_DIFFERS, message);
        records.report(diagnostic.with_severity(severity));
    }
}

/// Judges a line of `teleport.scp`, whose fields only commas separate.
pub(super) fn judge_teleport(tag: &Tag, records: &mut Records) {
    const FEWEST_FIELDS: usize = 6;
    const OWN_Z: usize = 2;
    let fields: Vec<&str> = tag.value.split(',').map(str::trim).collect();
    if fields.len() < FEWEST_FIELDS {
        return;
    }
    for (position, field) in fields.into_iter().enumerate().take(MOST_FIELDS) {
        if position != OWN_Z || !is_any_height(field) {
            tag.line.require_number(field, AT_START, records);
        }
    }
}

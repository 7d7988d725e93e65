//! The anatomy of each kind of entry.

use shardwright_content::{Records, Subject, parse_integer};

use super::dfn::{self, Block};
use super::line::{Line, is_blank, lower_case};
use super::world_templates::fields::{Field, ObjectLine};
use crate::editing::{Anatomy, Axis, EntryText, Listing, WrittenId};

pub(super) fn anatomies(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
    let first = &entries[0];
    if first.has_extension("jsdata") {
        return entries.iter().map(of_object).collect();
    }
    if first.subject == Some(Subject::Teleporters) {
        return entries.iter().map(of_teleport).map(Some).collect();
    }
    let blocks = dfn::blocks(first.file.id, first.text, &mut Records::default());
    let mut anatomies = Vec::new();
    for entry in entries {
        let found = blocks.binary_search_by_key(&entry.extent, |block| block.header.extent);
        anatomies.push(
            found
                .ok()
                .map(|position| of_block(entry, &blocks[position])),
        );
    }
    anatomies
}

fn of_object(entry: &EntryText) -> Option<Anatomy> {
    let whole = Field {
        text: entry.written(),
        span: entry.extent,
    };
    let line = ObjectLine::split(whole).ok()?;
    let point = [line.x.text, line.y.text, line.z.text];
    Some(Anatomy::of_line(entry, point.into_iter()))
}

fn of_teleport(entry: &EntryText) -> Anatomy {
    let tag = Line::new(entry.extent, entry.written()).tag();
    Anatomy::of_route(entry, tag.words(), 5)
}

fn of_block(entry: &EntryText, block: &Block) -> Anatomy {
    let mut anatomy = Anatomy::new(Listing::Block);
    for tag in block.tags() {
        let numbers = tag.words().map(|word| entry.span_of(word));
        match &*tag.name {
            "location" | "validlandpos" | "validwaterpos" => anatomy.add_point(numbers),
            "defz" => anatomy.coordinates.push((Axis::Z, tag.value_span())),
            "excludearea" => anatomy.coordinates.extend(
                [Axis::X, Axis::Y, Axis::X, Axis::Y]
                    .into_iter()
                    .zip(numbers),
            ),
            name => anatomy
                .coordinates
                .extend(Axis::of_key(name).into_iter().zip(numbers)),
        }
    }
    let header = &entry.text[block.header.span.range()];
    let number_in = match &*lower_case(block.header.first_word()) {
        "regionspawn" => |line: &str| number_of("regionspawn", line),
        "location" => |line: &str| number_of("location", line),
        _ => |line: &str| number_of("region", line),
    };
    let number = header.split_whitespace().nth(1);
    anatomy.id = number.map(|number| WrittenId::Number(entry.span_of(number), number_in));
    anatomy
}

/// The number in a line that is a header with this first word.
fn number_of(keyword: &str, line: &str) -> Option<i64> {
    let header = line.trim_start_matches(is_blank).strip_prefix('[')?;
    let mut words = header.split(']').next()?.split_whitespace();
    let is_of_kind = words.next()?.eq_ignore_ascii_case(keyword);
    parse_integer(words.next().filter(|_| is_of_kind)?)
}

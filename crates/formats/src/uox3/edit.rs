//! The anatomy of each kind of entry.

use shardwright_content::{Format, PlacedRecord, Records, TextEdit, parse_integer};

use super::dfn::{self, Block};
use super::line::Line;
use super::world_templates::fields::{Field, ObjectLine};
use crate::editing::{Anatomy, Axis, EntryText, Listing};

pub(super) fn anatomy(entry: &EntryText) -> Option<Anatomy> {
    let span = entry.record.span();
    let text = entry.written();
    if entry.has_extension("jsdata") {
        let line = ObjectLine::split(Field { text, span }).ok()?;
        return Some(Anatomy::of_line(
            entry,
            [line.x.text, line.y.text, line.z.text].into_iter(),
        ));
    }
    if let PlacedRecord::Teleporter(_) = entry.record {
        return Some(Anatomy::of_line(entry, Line::new(span, text).tag().words()));
    }
    let blocks = dfn::blocks(entry.file.id, entry.text, &mut Records::default());
    let block = blocks.iter().find(|block| block.header.extent == span)?;
    Some(of_block(entry, block))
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
    anatomy.new_id = header.split_whitespace().nth(1).map(|number| {
        let next = highest_number(entry, block.header.first_word()) + 1;
        TextEdit::replace(entry.span_of(number).range(), next.to_string())
    });
    anatomy
}

/// The highest number in any header with this first word. Blocks that are left out have theirs too.
fn highest_number(entry: &EntryText, keyword: &str) -> i64 {
    let files = entry
        .content
        .files()
        .iter()
        .filter(|file| file.format == Some(Format::Uox3));
    let lines = files
        .filter_map(|file| file.text.as_deref())
        .flat_map(|text| text.as_str().lines());
    let headers = lines.filter_map(|line| {
        line.trim_start()
            .strip_prefix('[')?
            .split(']')
            .next()?
            .split_once(' ')
    });
    headers
        .filter(|(first, _)| first.eq_ignore_ascii_case(keyword))
        .filter_map(|(_, number)| parse_integer(number.trim()))
        .max()
        .unwrap_or(0)
}

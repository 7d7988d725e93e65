//! Editing one entry, and no other byte of its file.
//!
//! A format only says where in an entry its coordinates are, and how the entry is set off from its
//! neighbours: its [`Anatomy`]. Moving, copying and deleting are then the same for every format.
//! A new entry, and a change to a spawner, each format writes itself.

pub(crate) mod adding;
mod anatomy;
mod ids;
pub(crate) mod keys;
pub(crate) mod lists;
mod manner;
pub(crate) mod nodes;
pub(crate) mod spawners;

use shardwright_content::{
    Content, Offset, PlacedRecord, SourceText, Span, TextEdit, WrittenEntry, parse_integer,
};

pub(crate) use self::anatomy::{Anatomy, Axis, EntryText, Listing};
pub(crate) use self::ids::{NewIds, WrittenId};
pub(crate) use self::manner::Manner;
use crate::reading::AnyReader;

/// The changes to a file, or why there are none.
pub(crate) type Edited = Result<Vec<TextEdit>, EditRefusal>;

/// What to do to an entry. It is done to all the records that the entry gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    /// Moves it, with its area. A teleporter's destination stays.
    MoveBy(Offset),
    /// Adds an entry after it that is the same, but moved and under an id of its own.
    CopyBy(Offset),
    /// Takes it out.
    Delete,
}

/// Why an entry cannot be edited in some way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum EditRefusal {
    /// It gives no record.
    #[error("this entry cannot be read; mend it by hand first")]
    Unreadable,
    /// See [`Content::is_derived`].
    #[error("this is worked out from several files, and no one entry says where it is")]
    Derived,
    /// Its format has no rule for the way in which it is written.
    #[error("this entry is written in a way that only a person can edit")]
    Unusual,
    /// It does not say the coordinate that is to change.
    #[error("this entry has no {0} to change")]
    NoCoordinate(&'static str),
    /// The file's format has no way to say something.
    #[error("this file cannot hold {0}")]
    CannotHold(&'static str),
    /// The spawner has no entry of that name.
    #[error("this spawner has no such creature")]
    NoCreature,
}

/// An entry that its format has parsed again.
struct Parsed<'a> {
    entry: EntryText<'a>,
    /// The first record that it gives, of those that are not derived.
    record: PlacedRecord<'a>,
    source: &'a SourceText,
    anatomy: Anatomy,
    reader: &'static dyn AnyReader,
}

impl<'a> Parsed<'a> {
    fn of(content: &'a Content, written: WrittenEntry) -> Result<Parsed<'a>, EditRefusal> {
        let records = content.records_of(written);
        if records.is_empty() {
            return Err(EditRefusal::Unreadable);
        }
        let mut own = records.into_iter();
        let record = own.find(|&record| !content.is_derived(record));
        let record = record.ok_or(EditRefusal::Derived)?;
        Parsed::with_record(content, record).ok_or(EditRefusal::Unusual)
    }

    fn with_record(content: &'a Content, record: PlacedRecord<'a>) -> Option<Parsed<'a>> {
        let file = content.file(record.span().file)?;
        let entry = EntryText::new(file, record.span(), Some(record.subject()))?;
        Some(Parsed {
            anatomy: Anatomy::of_each(std::slice::from_ref(&entry)).pop()??,
            entry,
            record,
            source: file.text.as_deref()?,
            reader: crate::reader_of(file.format?)?,
        })
    }
}

/// The changes to an entry's file that make an edit.
pub fn edit_entry(
    content: &Content,
    entry: WrittenEntry,
    edit: Edit,
) -> Result<Vec<TextEdit>, EditRefusal> {
    let Parsed {
        source, anatomy, ..
    } = Parsed::of(content, entry)?;
    let text = source.as_str();
    match edit {
        Edit::MoveBy(offset) => shift(&anatomy, offset, text),
        Edit::Delete => Ok(remove(entry.extent, &anatomy, source)),
        Edit::CopyBy(offset) => {
            let mut changes = shift(&anatomy, offset, text)?;
            if let Some(id) = anatomy.id {
                let new_id = NewIds::new(content, content.format_of(entry.extent)).renew(id, text);
                changes.push(new_id.ok_or(EditRefusal::Unusual)?);
            }
            let copy = edited(entry.extent, changes, text);
            let mut edits = lists::insert_after(entry.extent, &copy, anatomy.listing, source);
            if let Some((span, listing)) = anatomy.companion {
                let copy = &text[span.range()];
                edits.extend(lists::insert_after(span, copy, listing, source));
            }
            Ok(edits)
        }
    }
}

/// Takes an entry out, with its companion.
pub(crate) fn remove(entry: Span, anatomy: &Anatomy, source: &SourceText) -> Vec<TextEdit> {
    let mut edits = lists::remove(entry, anatomy.listing, source);
    if let Some((span, listing)) = anatomy.companion {
        edits.extend(lists::remove(span, listing, source));
    }
    edits
}

/// Adds an offset to each of an entry's coordinates.
pub(crate) fn shift(
    anatomy: &Anatomy,
    offset: Offset,
    text: &str,
) -> Result<Vec<TextEdit>, EditRefusal> {
    let mut edits = Vec::new();
    for (axis, name, distance) in [
        (Axis::X, "x", offset.x),
        (Axis::Y, "y", offset.y),
        (Axis::Z, "z", offset.z),
    ] {
        if distance == 0 {
            continue;
        }
        let count_before = edits.len();
        for &(_, span) in anatomy.coordinates.iter().filter(|(own, _)| *own == axis) {
            edits.push(shift_number(span, distance, text).ok_or(EditRefusal::Unusual)?);
        }
        if edits.len() == count_before {
            return Err(EditRefusal::NoCoordinate(name));
        }
    }
    Ok(edits)
}

/// Adds to the number at a span. Its quotes and spaces stay, and so does hexadecimal.
pub(crate) fn shift_number(span: Span, distance: i32, text: &str) -> Option<TextEdit> {
    let written = &text[span.range()];
    let digits =
        written.trim_matches(|around: char| around.is_whitespace() || "\"'()".contains(around));
    let digits = digits.strip_suffix(".0").unwrap_or(digits);
    let number = parse_integer(digits)?.checked_add(distance.into())?;
    let replacement = if digits.contains(['x', 'X']) && number >= 0 {
        format!("0x{number:X}")
    } else {
        number.to_string()
    };
    Some(TextEdit::replace(
        span.narrow(written, digits).range(),
        replacement,
    ))
}

/// The text at a span, with edits that lie within it.
fn edited(span: Span, mut edits: Vec<TextEdit>, text: &str) -> String {
    let start = span.range().start;
    let mut edited = text[span.range()].to_owned();
    edits.sort_by_key(|edit| edit.range.start);
    for TextEdit { range, replacement } in edits.into_iter().rev() {
        edited.replace_range(range.start - start..range.end - start, &replacement);
    }
    edited
}

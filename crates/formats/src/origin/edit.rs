//! The anatomy of a row of `regions.txt`. The spawners that live in its rectangle follow it.

use crate::editing::{Anatomy, EntryText, WrittenId};

pub(super) fn anatomy(entry: &EntryText) -> Option<Anatomy> {
    // A template is no row.
    entry.subject?;
    let mut words = entry.written().split_whitespace();
    let id = words.next()?;
    let mut anatomy = Anatomy::of_line(entry, words.take(2));
    anatomy.id = Some(WrittenId::Number(entry.span_of(id), id_of_row));
    Some(anatomy)
}

fn id_of_row(row: &str) -> Option<i64> {
    row.split_whitespace().next()?.parse().ok()
}

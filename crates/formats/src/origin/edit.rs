//! The anatomy of a row of `regions.txt`. The spawners that live in its rectangle follow it.

use shardwright_content::TextEdit;

use crate::editing::{Anatomy, EntryText};

pub(super) fn anatomy(entry: &EntryText) -> Option<Anatomy> {
    let mut words = entry.written().split_whitespace();
    let id = words.next()?;
    let mut anatomy = Anatomy::of_line(entry, words.take(2));
    let ids = entry
        .text
        .lines()
        .filter_map(|row| row.split_whitespace().next()?.parse::<i64>().ok());
    let next_id = ids.max()?.saturating_add(1);
    anatomy.new_id = Some(TextEdit::replace(
        entry.span_of(id).range(),
        next_id.to_string(),
    ));
    Some(anatomy)
}

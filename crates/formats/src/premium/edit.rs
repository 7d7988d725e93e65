//! The anatomy of a spawner's line.

use crate::editing::{Anatomy, EntryText};

/// Its point follows its mark and its lists: six with bars between, or one in the form with spaces.
pub(super) fn anatomy(entry: &EntryText) -> Anatomy {
    let line = entry.written();
    if line.contains('|') {
        Anatomy::of_line(entry, line.split('|').skip(7))
    } else {
        Anatomy::of_line(entry, line.split_whitespace().skip(2))
    }
}

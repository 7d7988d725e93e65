//! The headers of decorations that fixes would leave without a line.

use std::collections::{BTreeMap, BTreeSet};

use shardwright_content::{Certainty, Content, FileId, Span};

use super::Fix;
use crate::editing::{Listing, lists};

/// For the start of each line that a sure fix removes, the position of that fix.
type Removals = BTreeMap<(FileId, usize), usize>;

/// Has the last sure fix that takes a line out of a block take the header too, if no line is left
/// then. `fixes` has those of each diagnostic.
pub(super) fn remove_emptied(content: &Content, fixes: &mut [Vec<Fix>]) {
    let removals = removals(fixes);
    // One of two copies does not count, and it is nearly always that one which goes.
    let placements = content.set_aside().decorations.iter();
    let headers: BTreeSet<Span> = placements
        .filter(|line| removals.contains_key(&(line.span.file, line.span.range().start)))
        // In the other formats, a header is the whole of its block.
        .filter(|line| !line.object.span.contains(line.span))
        .map(|line| line.object.span)
        .collect();
    for header in headers {
        if let Some(source) = content.text_around(header)
            && let Some(last) = last_fix_of_block(header, source.as_str(), &removals)
        {
            let edits = &mut fixes[last][0].files[0].edits;
            edits.splice(0..0, lists::remove(header, Listing::Line, source));
        }
    }
}

fn removals(fixes: &[Vec<Fix>]) -> Removals {
    let mut removals = Removals::new();
    for (position, of_diagnostic) in fixes.iter().enumerate() {
        if let Some(fix) = of_diagnostic.first()
            && fix.certainty == Certainty::Sure
            && let [change] = &fix.files[..]
            && let [edit] = &change.edits[..]
            && edit.replacement.is_empty()
        {
            // Of the fixes that remove one line, the first is the one that is applied.
            let line = (change.file, edit.range.start);
            removals.entry(line).or_insert(position);
        }
    }
    removals
}

/// The last of the fixes that remove the lines of a block, if they remove all. A line that cannot
/// be read, or is a comment, still needs its header.
fn last_fix_of_block(header: Span, text: &str, removals: &Removals) -> Option<usize> {
    let lines = text[header.range().end..].split('\n').skip(1);
    let mut last = None;
    for line in lines.take_while(|line| !line.trim().is_empty()) {
        let start = Span::file(header.file).narrow(text, line).range().start;
        last = last.max(Some(*removals.get(&(header.file, start))?));
    }
    last
}

//! Reading a file again after an edit, without the spawners that the edit has left alone.
//!
//! ServUO keeps a whole facet in one file of megabytes, which takes longer to parse than an editor
//! can wait. So each unchanged, faultless row is blanked out with a stand-in of the same length,
//! which leaves every offset as it is. The rest is read as usual, and the rows' spawners are put
//! back. Wherever rows can bear on each other, the whole file is read instead.

use std::ops::Range;
use std::sync::Arc;

use shardwright_content::{Records, SourceText, Span, Spawner};

use super::fields::{CARRIED, MODELLED};
use super::read_text;
use crate::file::FoundFile;
use crate::reader::Context;
use crate::syntax::xml::Xml;

/// The start of a stand-in. Both the reader and the loader pass over a table's schema.
const STAND_IN: &str = "<schema";

/// With one of these, a row could end a comment or the like that an edit opens above it.
const MARKUP: [&str; 5] = ["--", "]]>", "?>", "<!", "<?"];

/// A text whose rows do not bear on each other, and what was read from it.
pub(super) struct Reading {
    text: Arc<SourceText>,
    records: Arc<Records>,
    /// The positions of the spawners whose rows can be blanked out.
    reusable: Vec<usize>,
}

/// A spawner of the last reading, and where its row is in the new text.
struct Reused<'r> {
    spawner: &'r Spawner,
    row: Range<usize>,
}

/// Reads a file, and leaves in `last` what the next reading can use. That stays as it is while the
/// file is broken.
pub(super) fn read(
    file: &FoundFile,
    text: &Arc<SourceText>,
    context: &Context,
    before: Records,
    last: &mut Option<Reading>,
) -> Arc<Records> {
    let reused = last.as_ref().map(|last| last.rows_left_in(text.as_str()));
    let reused = reused.unwrap_or_default();
    let blanked = blank_out(text.as_str(), &reused);
    let mut records = before.clone();
    let mut are_rows_apart = None;
    read_text(file, &blanked, context, &mut records, |root| {
        // A prefix would make a row's meaning depend on the root element.
        are_rows_apart = Some(has_only_plain_rows(root, &reused) && !blanked.contains("xmlns"));
    });
    match are_rows_apart {
        // The first fault in a text is the same with a row as with its stand-in.
        None => Arc::new(records),
        Some(false) if reused.is_empty() => Arc::new(records),
        Some(false) => {
            *last = None;
            read(file, text, context, before, last)
        }
        Some(true) => {
            records.spawners.extend(reused.iter().map(Reused::moved));
            records.spawners.sort_by_key(|spawner| spawner.span);
            let reusable = reusable_spawners(&records, &blanked);
            let records = Arc::new(records);
            *last = Some(Reading {
                text: text.clone(),
                records: records.clone(),
                reusable,
            });
            records
        }
    }
}

impl Reading {
    /// The reusable rows that lie before or after all that differs in a new text.
    fn rows_left_in(&self, new: &str) -> Vec<Reused<'_>> {
        let old = self.text.as_str().as_bytes();
        let new = new.as_bytes();
        let same_start = common_length(old.chunks(BLOCK), new.chunks(BLOCK));
        let same_end = common_length(
            old[same_start..].rchunks(BLOCK),
            new[same_start..].rchunks(BLOCK),
        );
        let mut reused = Vec::with_capacity(self.reusable.len());
        // One row is always read, since a file without any is judged otherwise.
        for &position in self.reusable.iter().skip(1) {
            let spawner = &self.records.spawners[position];
            let mut row = spawner.span.range();
            if row.start >= old.len() - same_end {
                row = row.start + new.len() - old.len()..row.end + new.len() - old.len();
            } else if row.end > same_start {
                continue;
            }
            reused.push(Reused { spawner, row });
        }
        reused
    }
}

/// Texts are compared in blocks of this many bytes, which is quick, and exact enough.
const BLOCK: usize = 64;

fn common_length<'t>(
    one: impl Iterator<Item = &'t [u8]>,
    other: impl Iterator<Item = &'t [u8]>,
) -> usize {
    let equal = one.zip(other).take_while(|(one, other)| one == other);
    equal.map(|(block, _)| block.len()).sum()
}

impl Reused<'_> {
    fn moved(&self) -> Spawner {
        let old_start = self.spawner.span.start;
        let new_start = self.row.start as u32;
        let shift = |span: &mut Span| {
            span.start = span.start - old_start + new_start;
            span.end = span.end - old_start + new_start;
        };
        let mut spawner = self.spawner.clone();
        shift(&mut spawner.span);
        for pool in &mut spawner.rule.pools {
            for entry in &mut pool.entries {
                shift(&mut entry.span);
            }
        }
        spawner
    }
}

fn blank_out(text: &str, reused: &[Reused]) -> String {
    let longest = reused.iter().map(|reused| reused.row.len()).max();
    let spaces = " ".repeat(longest.unwrap_or(0));
    let mut blanked = String::with_capacity(text.len());
    for Reused { row, .. } in reused {
        blanked += &text[blanked.len()..row.start];
        blanked += STAND_IN;
        blanked += &spaces[..row.len() - STAND_IN.len() - "/>".len()];
        blanked += "/>";
    }
    blanked += &text[blanked.len()..];
    blanked
}

/// Whether a root has all the stand-ins, and beside them only rows that are spelt as usual. The
/// server makes one table of all rows, in which any other spelling of a field affects them all.
fn has_only_plain_rows(root: Xml, reused: &[Reused]) -> bool {
    let mut stand_ins = reused.iter().peekable();
    let mut has_row = false;
    for child in root.children() {
        let range = child.span().range();
        if stand_ins.next_if(|reused| reused.row == range).is_some() {
            continue;
        }
        let is_plain = child.key == "Points"
            && child.members().next().is_none()
            && !child.children().any(|cell| is_in_other_case(cell.key));
        if !is_plain {
            return false;
        }
        has_row = true;
    }
    has_row && stand_ins.next().is_none()
}

fn is_in_other_case(field: &str) -> bool {
    let mut known = MODELLED.iter().chain(CARRIED.iter().map(|(name, _)| name));
    let namesake = known.find(|name| name.eq_ignore_ascii_case(field));
    namesake.is_some_and(|name| *name != field)
}

/// The positions of the spawners whose rows gave nothing else.
fn reusable_spawners(records: &Records, blanked: &str) -> Vec<usize> {
    let verdicts = records.verdicts.iter().map(|verdict| &verdict.diagnostic);
    let faults = records.diagnostics.iter().chain(verdicts);
    let mut fault_starts: Vec<u32> = faults.map(|fault| fault.span.start).collect();
    fault_starts.sort_unstable();

    let mut reusable = Vec::with_capacity(records.spawners.len());
    for (position, Spawner { span, .. }) in records.spawners.iter().enumerate() {
        let row = &blanked[span.range()];
        let next_fault = fault_starts.partition_point(|&start| start < span.start);
        let is_faultless = fault_starts
            .get(next_fault)
            .is_none_or(|&start| start >= span.end);
        let has_markup = || MARKUP.iter().any(|markup| row.contains(markup));
        if row.starts_with(STAND_IN) || (is_faultless && !has_markup()) {
            reusable.push(position);
        }
    }
    reusable
}

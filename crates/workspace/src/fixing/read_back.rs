//! Whether a file says what its fixes meant it to.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Content, Damage, Diagnostic, FileId, SourceFile, SourceText, Span, TextEdit, codes,
};
use shardwright_formats::FileChange;

use crate::meaning::Meanings;

/// Content, with all that is wrong with it.
pub(super) struct Checked {
    pub content: Arc<Content>,
    pub diagnostics: Vec<Diagnostic>,
}

/// The sure fix of one diagnostic.
pub(super) struct Step {
    pub diagnostic: Diagnostic,
    pub title: String,
    pub change: FileChange,
    /// Whether every entry that it does not edit has to keep its meaning.
    pub is_of_one_entry: bool,
}

impl Step {
    pub fn new(diagnostic: Diagnostic, title: String, change: FileChange) -> Step {
        let best = diagnostic.remedies.first();
        Step {
            is_of_one_entry: best.is_some_and(|remedy| remedy.cure.is_of_one_entry()),
            diagnostic,
            title,
            change,
        }
    }
}

/// Some steps that are made in one file at once.
pub(super) struct Attempt<'c> {
    pub content: &'c Content,
    pub file: &'c SourceFile,
    pub before: Arc<SourceText>,
    pub steps: Vec<Step>,
    /// Those of all the steps, in order.
    edits: Vec<TextEdit>,
    /// What the file then holds; none if its encoding cannot hold that.
    pub bytes: Option<Vec<u8>>,
}

impl<'c> Attempt<'c> {
    /// There is none without steps. They do not overlap, and one that resaves the file is alone.
    pub fn new(content: &'c Content, file: FileId, steps: Vec<Step>) -> Option<Attempt<'c>> {
        let mut change = FileChange {
            file,
            edits: Vec::new(),
            resave: steps.first()?.change.resave,
        };
        for step in &steps {
            change.edits.extend_from_slice(&step.change.edits);
        }
        change.edits.sort_by_key(|edit| edit.range.start);
        let file = content.file(file)?;
        let before = file.text.clone()?;
        Some(Attempt {
            content,
            file,
            bytes: change.applied_to(&before).ok(),
            before,
            steps,
            edits: change.edits,
        })
    }

    fn is_of_single_entries(&self) -> bool {
        self.steps.iter().all(|step| step.is_of_one_entry)
    }

    /// Whether each entry that is not edited is as it was, and each that is edited and not removed
    /// is still there with all its records.
    fn keeps_other_entries(&self, [before, after]: &[Meanings; 2]) -> bool {
        let file = self.file.id;
        let mut after = after.of_file(file).into_iter();
        for (entry, old) in self.content.entries_of(file).zip(before.of_file(file)) {
            let extent = entry.extent.range();
            let first = self
                .edits
                .partition_point(|edit| edit.range.end <= extent.start);
            let own = self.edits.get(first);
            let own = own.filter(|edit| edit.range.start < extent.end);
            if own.is_some_and(|edit| {
                edit.range.start <= extent.start && extent.end <= edit.range.end
            }) {
                continue;
            }
            let is_as_meant = after.next().is_some_and(|new| match own {
                Some(_) => new.records.len() == old.records.len(),
                None => new == old,
            });
            if !is_as_meant {
                return false;
            }
        }
        after.next().is_none()
    }

    /// Where a span of the file starts afterwards, as long as its line ends are those of the edits.
    fn start_after(&self, span: Span) -> u32 {
        let start = span.range().start;
        let earlier = self.edits.iter().take_while(|edit| edit.range.end <= start);
        let own = earlier.filter(|_| span.file == self.file.id);
        own.fold(start, |start, edit| {
            start + edit.replacement.len() - edit.range.len()
        }) as u32
    }
}

/// What cannot be read of each file.
pub(super) struct Damages {
    broken: FxHashSet<FileId>,
    bad_lines: FxHashMap<FileId, usize>,
}

impl Damages {
    pub fn of(content: &Content) -> Damages {
        let mut damages = Damages {
            broken: FxHashSet::default(),
            bad_lines: FxHashMap::default(),
        };
        for diagnostic in &content.diagnostics {
            let file = diagnostic.span.file;
            if diagnostic.code.damage == Damage::Whole || diagnostic.code == codes::UNREAD_FILE {
                damages.broken.insert(file);
            } else if diagnostic.code == codes::BAD_LINE {
                *damages.bad_lines.entry(file).or_default() += 1;
            }
        }
        damages
    }
}

/// Whether less of a file can be read after than before. What a broken file hid is no new damage.
pub(super) fn is_damaged([before, after]: &[Damages; 2], file: FileId) -> bool {
    !before.broken.contains(&file)
        && (after.broken.contains(&file)
            || after.bad_lines.get(&file) > before.bad_lines.get(&file))
}

/// Diagnostics that say the same of one file, with where each starts.
type Alike<'d> = FxHashMap<(FileId, &'d str), Vec<u32>>;

fn alike(diagnostics: &[Diagnostic]) -> Alike<'_> {
    let mut alike = Alike::default();
    for diagnostic in diagnostics {
        let key = (diagnostic.span.file, diagnostic.message.as_str());
        alike.entry(key).or_default().push(diagnostic.span.start);
    }
    alike
}

/// Whether a step's diagnostic is gone. Where a parser now stops at the next error of the same
/// kind, there are as many as before, but not at that place.
fn is_mended(step: &Step, attempt: &Attempt, [before, after]: &[Alike; 2]) -> bool {
    let span = step.diagnostic.span;
    let key = (span.file, step.diagnostic.message.as_str());
    let Some(left) = after.get(&key) else {
        return true;
    };
    let is_fewer = left.len() < before.get(&key).map_or(0, Vec::len);
    is_fewer || (step.change.resave.is_none() && !left.contains(&attempt.start_after(span)))
}

/// For each attempt, whether its file is as it was meant to be.
pub(super) fn verdicts(attempts: &[Attempt], before: &Checked, after: &Checked) -> Vec<bool> {
    let both = [before, after];
    let damages = both.map(|checked| Damages::of(&checked.content));
    let alike = both.map(|checked| alike(&checked.diagnostics));
    let meanings = both.map(|checked| {
        let compared = attempts.iter().filter(|each| each.is_of_single_entries());
        Meanings::of(&checked.content, compared.map(|attempt| attempt.file.id))
    });
    let is_as_meant = |attempt: &Attempt| {
        let mut steps = attempt.steps.iter();
        let is_changed = attempt
            .bytes
            .as_deref()
            .is_some_and(|bytes| *attempt.before.bytes() != *bytes);
        is_changed
            && !is_damaged(&damages, attempt.file.id)
            && steps.all(|step| is_mended(step, attempt, &alike))
            && (!attempt.is_of_single_entries() || attempt.keeps_other_entries(&meanings))
    };
    attempts.par_iter().map(is_as_meant).collect()
}

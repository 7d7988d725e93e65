//! Applying the sure fixes in rounds, in memory.
//!
//! A round takes the fixes that do not touch each other, makes a draft of each file, and checks the
//! shard again. The next round gets those that had to wait, and those that have come to light. A
//! draft that does not read back is dropped, and its file gets half as many fixes the next time, so
//! the one fix to blame is found and the others are still made.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Certainty, Content, Diagnostic, FileId, SourceText};
use shardwright_formats::{FileChange, OpenError, fixes_of_each};

use super::read_back::{self, Attempt, Checked, Step};
use super::{FixOptions, FixPlan, PlannedFix, patch};
use crate::workspace::draft_of;
use crate::{FileEdit, Workspace};

/// A parser stops at its first error, so a file can need a round for each. This many end a run
/// whose fixes would undo each other for ever.
const MOST_ROUNDS: usize = 500;

/// A file that has been changed in memory.
struct Draft {
    original: Arc<SourceText>,
    /// The editor's text that stood for it before.
    buffer: Option<Arc<[u8]>>,
    bytes: Vec<u8>,
}

/// What tells a fix from others, while the lines around it come and go.
#[derive(PartialEq, Eq, Hash)]
struct FixIdentity {
    file: FileId,
    message: String,
    replaced: Vec<String>,
}

struct Rounds<'w, 'o> {
    workspace: &'w mut Workspace,
    options: FixOptions<'o>,
    drafts: BTreeMap<PathBuf, Draft>,
    /// How many fixes a file gets at once, since a draft of it has failed.
    quotas: FxHashMap<FileId, usize>,
    withheld: FxHashSet<FixIdentity>,
    plan: FixPlan,
}

pub(super) fn plan(workspace: &mut Workspace, options: FixOptions) -> Result<FixPlan, OpenError> {
    let mut rounds = Rounds {
        workspace,
        options,
        drafts: BTreeMap::new(),
        quotas: FxHashMap::default(),
        withheld: FxHashSet::default(),
        plan: FixPlan::default(),
    };
    let outcome = rounds.run();
    let plan = rounds.finish();
    outcome.map(|()| plan)
}

impl Rounds<'_, '_> {
    fn run(&mut self) -> Result<(), OpenError> {
        let mut before = self.check()?;
        for _ in 0..MOST_ROUNDS {
            let attempts = self.attempts(&before);
            if attempts.is_empty() {
                break;
            }
            let mut earlier_drafts = Vec::new();
            for attempt in &attempts {
                earlier_drafts.push(self.try_out(attempt));
            }
            let after = self.check()?;
            let verdicts = read_back::verdicts(&attempts, &before, &after);
            let tried = attempts.into_iter().zip(earlier_drafts);
            for ((attempt, earlier), &is_as_meant) in tried.zip(&verdicts) {
                if is_as_meant {
                    self.accept(attempt);
                } else {
                    self.reject(attempt, earlier);
                }
            }
            before = if verdicts.contains(&false) {
                self.check()?
            } else {
                after
            };
        }
        Ok(())
    }

    fn check(&mut self) -> Result<Checked, OpenError> {
        Ok(Checked {
            diagnostics: self.workspace.diagnostics(self.options.terrain)?,
            content: self.workspace.content()?,
        })
    }

    /// What to try with each file in this round.
    fn attempts<'c>(&self, checked: &'c Checked) -> Vec<Attempt<'c>> {
        let mut by_file = self.sure_steps(checked);
        // Texts that are garbled can hide differences, even from a fix of another file.
        let is_resave = |step: &Step| step.change.resave.is_some();
        if by_file.values().flatten().any(is_resave) {
            for steps in by_file.values_mut() {
                steps.retain(is_resave);
                steps.truncate(1);
            }
        }
        let mut attempts = Vec::new();
        for (file, mut steps) in by_file {
            // The two kinds are read back in different ways.
            if steps.iter().any(|step| !step.is_of_one_entry) {
                steps.retain(|step| !step.is_of_one_entry);
            }
            let mut steps = without_overlaps(steps);
            steps.truncate(self.quotas.get(&file).copied().unwrap_or(usize::MAX));
            attempts.extend(Attempt::new(&checked.content, file, steps));
        }
        attempts
    }

    /// The sure fixes of the diagnostics that are selected, by the file that they change.
    fn sure_steps(&self, checked: &Checked) -> BTreeMap<FileId, Vec<Step>> {
        let content = &*checked.content;
        let mut selected = checked.diagnostics.clone();
        if let Some(select) = self.options.selection {
            select(content, &mut selected);
        }
        selected.retain(Diagnostic::may_have_sure_fix);
        let diagnostics: Vec<&Diagnostic> = selected.iter().collect();
        let fixes = fixes_of_each(content, &diagnostics, self.options.recode_from);

        let mut by_file: BTreeMap<FileId, Vec<Step>> = BTreeMap::new();
        for (diagnostic, fixes) in selected.into_iter().zip(fixes) {
            let best = fixes.into_iter().next();
            // No sure fix has more than one file.
            if let Some(fix) = best.filter(|fix| fix.certainty == Certainty::Sure)
                && let Ok([change]) = <[FileChange; 1]>::try_from(fix.files)
            {
                let step = Step::new(diagnostic, fix.title, change);
                if self.withheld.is_empty() || !self.withheld.contains(&identity(content, &step)) {
                    by_file.entry(step.change.file).or_default().push(step);
                }
            }
        }
        by_file
    }

    /// Has the workspace read an attempt's bytes, and gives the buffer that it read before.
    fn try_out(&mut self, attempt: &Attempt) -> Option<Arc<[u8]>> {
        let bytes = attempt.bytes.as_deref();
        let bytes = bytes.map_or_else(|| attempt.before.bytes(), Into::into);
        let draft = draft_of(&bytes, &attempt.before);
        let earlier = self.workspace.swap_buffer(&attempt.file.path, Some(draft));
        self.workspace.discard_content();
        let path = attempt.file.path.clone();
        self.drafts.entry(path).or_insert_with(|| Draft {
            original: attempt.before.clone(),
            buffer: earlier.clone(),
            bytes: attempt.before.bytes().into_owned(),
        });
        earlier
    }

    fn accept(&mut self, attempt: Attempt) {
        if let Some(quota) = self.quotas.get_mut(&attempt.file.id) {
            *quota = quota.saturating_mul(2);
        }
        let fixes = attempt.steps.iter().map(|step| planned(&attempt, step));
        self.plan.applied.extend(fixes);
        if let Some((draft, bytes)) = self.drafts.get_mut(&attempt.file.path).zip(attempt.bytes) {
            draft.bytes = bytes;
        }
    }

    fn reject(&mut self, attempt: Attempt, earlier: Option<Arc<[u8]>>) {
        self.workspace.swap_buffer(&attempt.file.path, earlier);
        self.workspace.discard_content();
        if let [step] = &attempt.steps[..] {
            self.withheld.insert(identity(attempt.content, step));
            self.plan.withheld.push(planned(&attempt, step));
            self.quotas.remove(&attempt.file.id);
        } else {
            self.quotas.insert(attempt.file.id, attempt.steps.len() / 2);
        }
    }

    /// Puts the workspace back as it was.
    fn finish(mut self) -> FixPlan {
        for (path, draft) in self.drafts {
            self.workspace.swap_buffer(&path, draft.buffer);
            self.workspace.discard_content();
            if *draft.original.bytes() != draft.bytes {
                self.plan.files.push(FileEdit {
                    path,
                    edits: patch::text_edits(&draft.original, &draft.bytes),
                    before: draft.original,
                    bytes: draft.bytes,
                });
            }
        }
        self.plan
    }
}

fn planned(attempt: &Attempt, step: &Step) -> PlannedFix {
    PlannedFix {
        code: step.diagnostic.code,
        title: step.title.clone(),
        file: attempt.file.shown.clone(),
    }
}

fn identity(content: &Content, step: &Step) -> FixIdentity {
    let file = step.change.file;
    let mut replaced = Vec::new();
    if let Some(source) = content.file(file).and_then(|file| file.text.as_deref()) {
        for edit in &step.change.edits {
            let first_line = source.line_around(edit.range.start);
            let lines = first_line.start..first_line.end.max(edit.range.end);
            replaced.push(source.as_str()[lines].to_owned());
        }
    }
    FixIdentity {
        file,
        message: step.diagnostic.message.clone(),
        replaced,
    }
}

/// The steps that touch no earlier one. So of those that are the same, as for the two facets of one
/// line, only the first is left.
fn without_overlaps(mut steps: Vec<Step>) -> Vec<Step> {
    // The end of each edit that is taken, by its start.
    let mut taken: BTreeMap<usize, usize> = BTreeMap::new();
    steps.retain(|step| {
        let ranges = step.change.edits.iter().map(|edit| &edit.range);
        let is_apart = !ranges.clone().any(|range| touches(range, &taken));
        if is_apart {
            taken.extend(ranges.map(|range| (range.start, range.end)));
        }
        is_apart
    });
    steps
}

/// Two edits may meet, unless one is an insertion, which could be meant for either side.
fn touches(range: &Range<usize>, taken: &BTreeMap<usize, usize>) -> bool {
    let nearest = taken.range(..=range.end).rev().take(2);
    nearest.into_iter().any(|(&start, &end)| {
        if range.is_empty() || start == end {
            end >= range.start
        } else {
            start < range.end && end > range.start
        }
    })
}

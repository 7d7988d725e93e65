//! What a run did.

use std::collections::BTreeMap;

use shardwright_content::Text;

use crate::{Change, ChangeKind};

/// What one step did. An object counts once, whatever parts it has.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct StepReport {
    /// The step's name.
    pub step: Text,
    /// Objects that are new.
    pub added: usize,
    /// Objects that kept their serial and differ now.
    pub changed: usize,
    /// Objects that are gone.
    pub removed: usize,
    /// Objects that are as they were.
    pub kept: usize,
    /// Additions, changes and removals that the content calls for, and that may be a slip.
    pub held: usize,
    /// Entries that were not placed, by reason.
    pub left_out: BTreeMap<&'static str, usize>,
    /// Why the step did not run, if it did not.
    pub skipped: Option<String>,
    /// What else a builder should know.
    pub notes: Vec<String>,
    /// For the `spawn` step, how many names have a template.
    pub spawn_names: Option<SpawnNames>,
    /// Each change, if the run was asked to list them.
    pub changes: Vec<Change>,
}

impl StepReport {
    /// How many objects were added, changed or removed.
    pub fn differences(&self) -> usize {
        self.added + self.changed + self.removed
    }

    pub(super) fn count_of(&mut self, kind: ChangeKind) -> &mut usize {
        match kind {
            ChangeKind::Add => &mut self.added,
            ChangeKind::Change => &mut self.changed,
            ChangeKind::Remove => &mut self.removed,
        }
    }
}

/// How many of the spawners' entries name something that exists.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SpawnNames {
    /// All entries.
    pub entries: usize,
    /// Those that name a template or a list.
    pub resolved: usize,
    /// The other names, each with its number of entries, commonest first.
    pub unresolved: Vec<(Text, usize)>,
    /// How many `generic_npc` are alive in their place.
    pub stand_ins: usize,
}

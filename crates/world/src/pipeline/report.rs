//! What a run did.

use std::collections::BTreeMap;

use shardwright_content::Text;

use crate::Entity;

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
    /// Of those kept, the ones that the content no longer has, but that it would not be safe to remove.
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
}

/// One change to one object.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    /// What happened.
    pub kind: ChangeKind,
    /// The object as it is afterwards or, if it was removed, as it was.
    pub entity: Entity,
}

/// What happened to an object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum ChangeKind {
    Add,
    Change,
    Remove,
}

impl ChangeKind {
    /// `add`, `change` or `remove`.
    pub fn name(self) -> &'static str {
        ["add", "change", "remove"][self as usize]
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

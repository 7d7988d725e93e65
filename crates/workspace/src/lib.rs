//! A shard's sources as they are being edited.
//!
//! A [`Workspace`] gives their content and its diagnostics. Told that a file was saved, or given an
//! editor's unsaved text, it parses that file alone and links and settles again. It also
//! [edits](Workspace::plan_edit) single entries, and changes no other byte of their files.
//!
//! ```
//! use shardwright_formats::{ReadOptions, Source};
//! use shardwright_workspace::Workspace;
//!
//! # let folder = tempfile::tempdir()?;
//! let signs = folder.path().join("signs.cfg");
//! std::fs::write(&signs, "1 2979 10 20 0 The Mill\n")?;
//! let mut workspace = Workspace::new(vec![Source::Path(folder.path().into())], ReadOptions::default());
//! assert!(workspace.diagnostics(None)?.is_empty());
//!
//! workspace.set_buffer(&signs, "1 2979 1O 20 0 The Mill\n");
//! assert_eq!(workspace.diagnostics(None)?[0].code.name, "bad-line");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adding;
mod editing;
mod fixing;
mod for_editors;
mod meaning;
mod spawners;
mod workspace;

pub use shardwright_content::Certainty;
pub use shardwright_formats::{
    Edit, EditRefusal, FileChange, Fix, NewEntry, NewSpawner, Resave, SpawnerEdit,
};

pub use self::editing::{EditError, FileEdit};
pub use self::fixing::{FixOptions, FixPlan, Patch, PlannedFix, Selection};
pub use self::workspace::Workspace;

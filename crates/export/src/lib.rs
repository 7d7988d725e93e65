//! Writing content out for another server.
//!
//! A target first *fits* the records to what its files can hold, naming each change in the loss report, and then
//! writes them. The files are read back and compared before any of them reaches the folder.

#[allow(missing_docs)]
pub mod folder;
mod losses;
mod meaning;
mod moongate_json;
mod moongate_toml;
mod output;
mod runuo;
mod scope;
mod selection;
mod unread;
mod verify;
mod xml_spawner;

use std::fmt;
use std::io;
use std::path::PathBuf;

use shardwright_content::{Content, Records, Text};
use shardwright_text::{KeptFile, ReplaceError};

use self::folder::{Folder, Sources};
pub use self::losses::Loss;
pub(crate) use self::losses::{Fitting, Losses};
pub use self::output::loot_file_name;
pub(crate) use self::output::{Output, by_source_file, by_source_file_named, file_name};
pub use self::selection::{Selection, Subject};

/// The file in the folder that lists what exports wrote there.
const MANIFEST: &str = ".shardwright-export";

/// A layout of files that content can be written in.
#[derive(Debug, Clone, Copy)]
pub struct ExportTarget {
    /// The name that `--to` takes.
    pub name: &'static str,
    /// What it writes, in a line.
    pub about: &'static str,
    /// Writes the selected records of a content, and returns the records that reading its files must give.
    pub(crate) write: fn(Records, &Content, &mut Output) -> Records,
}

impl ExportTarget {
    /// Every target.
    pub const ALL: &[ExportTarget] = &[
        moongate_toml::TARGET,
        moongate_json::TARGET,
        runuo::MODERNUO,
        runuo::SERVUO,
    ];

    /// The target of this name.
    pub fn named(name: &str) -> Option<ExportTarget> {
        ExportTarget::ALL
            .iter()
            .copied()
            .find(|target| target.name.eq_ignore_ascii_case(name))
    }
}

/// What to export, and where.
#[derive(Debug, Clone)]
pub struct ExportOptions {
    /// The layout.
    pub target: ExportTarget,
    /// The folder, which stands for the server's root. It is made if it is missing.
    pub out: PathBuf,
    /// The part of the content to export.
    pub selection: Selection,
    /// Whether to replace files that no export wrote, or that were edited since, keeping each beside; and to
    /// follow links that lead out of the folder.
    pub force: bool,
}

/// What an export did.
#[derive(Debug, Clone)]
pub struct ExportReport {
    /// How many records of each kind the files hold, as counted by reading them back.
    pub verified: Vec<(&'static str, usize)>,
    /// The export's files, within the folder, without those that were held.
    pub files: Vec<String>,
    /// The files of an earlier export that this one does not have, and removed.
    pub removed: Vec<String>,
    /// The files of earlier exports that were left as they are.
    pub held: Vec<HeldFile>,
    /// The user's files that were in the way.
    pub kept: Vec<KeptFile>,
    /// What the sources have that was not read or not understood.
    pub unread: Vec<Loss>,
    /// The sets that the sources have and that were off.
    pub sets_off: Vec<Text>,
    /// What the target cannot hold.
    pub losses: Vec<Loss>,
    /// What is written in full, but needs a hand before the server uses it.
    pub cautions: Vec<Loss>,
}

impl ExportReport {
    /// Whether the folder has all that was selected of the sources.
    pub fn nothing_is_lost(&self) -> bool {
        self.losses.is_empty()
            && self.unread.is_empty()
            && self.sets_off.is_empty()
            && !self.held.iter().any(|held| held.reason.is_outdated())
    }
}

/// A file of an earlier export that was neither replaced nor removed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HeldFile {
    /// Its path within the folder.
    pub path: String,
    /// Why.
    pub reason: HoldReason,
}

/// Why a file of an earlier export stays. It displays as the end of a sentence about the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum HoldReason {
    /// It was written for another target, or for a part that this export does not cover.
    OutOfScope,
    /// This export has only a part of its content.
    Part,
    /// A fault that is new since it was written may hide some of its content.
    Doubt,
    /// This export reads it.
    Source,
    /// It is behind a link.
    Linked,
}

impl HoldReason {
    /// Whether the file may lack changes that the sources have.
    pub fn is_outdated(self) -> bool {
        matches!(self, HoldReason::Part | HoldReason::Doubt)
    }
}

impl fmt::Display for HoldReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            HoldReason::OutOfScope => "written for another target or another part",
            HoldReason::Part => "not updated, since this export has only a part of the content; export the whole, or use another folder",
            HoldReason::Doubt => "not updated or removed, since a new fault in the sources may hide content; mend the fault, or delete the file",
            HoldReason::Source => "not removed, since this export reads it",
            HoldReason::Linked => "not removed, since a link leads to it",
        })
    }
}

/// Why nothing was exported. The folder is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The export would write into a source.
    #[error("{} lies in the source {}, and sources are only ever read; choose another folder", path.display(), root.display())]
    IntoSource {
        /// What would be written.
        path: PathBuf,
        /// The source.
        root: PathBuf,
    },
    /// These files are in the way.
    #[error("these files were not written by an export, or were edited since; `--force` replaces them, and keeps each as NAME.kept:{}", listed(.0))]
    ForeignFiles(Vec<PathBuf>),
    /// Links among the folders would put these files outside the folder.
    #[error("a link leads these files out of the folder; `--force` writes them there:{}", listed(.0))]
    LinkedOutside(Vec<PathBuf>),
    /// A file was changed while the export ran, or two of its files are one.
    #[error(transparent)]
    Conflict(ReplaceError),
    /// The folder cannot be made or opened.
    #[error("cannot open {}: {cause}", path.display())]
    Folder {
        /// The folder.
        path: PathBuf,
        /// Why.
        cause: io::Error,
    },
    /// A file cannot be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// Why.
        cause: io::Error,
    },
    /// Reading the files back did not give what was written.
    #[error("the export does not read back as it should, so nothing was written: {0}")]
    Unverified(String),
}

impl From<ReplaceError> for ExportError {
    fn from(error: ReplaceError) -> ExportError {
        match error {
            ReplaceError::Write { path, cause } => ExportError::Write { path, cause },
            conflict => ExportError::Conflict(conflict),
        }
    }
}

impl ExportError {
    /// Whether the request itself was wrong, or named a path that cannot be opened.
    pub fn is_usage(&self) -> bool {
        matches!(
            self,
            ExportError::IntoSource { .. }
                | ExportError::ForeignFiles(_)
                | ExportError::LinkedOutside(_)
                | ExportError::Folder { .. }
        )
    }
}

fn listed(files: &[PathBuf]) -> String {
    const SHOWN: usize = 10;
    let mut listed: String = files
        .iter()
        .take(SHOWN)
        .map(|file| format!("\n  {}", file.display()))
        .collect();
    if files.len() > SHOWN {
        listed += &format!("\n  and {} more", files.len() - SHOWN);
    }
    listed
}

/// Writes content in a target's layout, once reading the files back has given all but what the report names.
pub fn export(content: &Content, options: &ExportOptions) -> Result<ExportReport, ExportError> {
    let sources = Sources::of(content);
    let folder = Folder::open(&options.out, MANIFEST, &sources)?;
    let selected = options.selection.apply(content);
    let mut output = Output::default();
    let (meant, held) = rayon::join(
        || verify::Meant::of(&selected),
        || (options.target.write)(selected.clone(), content, &mut output),
    );
    let verified = verify::verify(&output, &meant, &held, content)?;
    free_aside((selected, held));

    let scope = scope::ExportScope::new(
        content,
        options,
        &output.files,
        &verified.made_from,
        &folder,
    );
    let outcome = folder.write(&output.files, &scope, options.force)?;
    for held in &outcome.held {
        output.files.remove(&held.path);
    }
    let mut sets_off = content.sets_off.clone();
    sets_off.sort();
    sets_off.dedup();
    Ok(ExportReport {
        verified: verified.counts,
        files: output.files.into_keys().collect(),
        removed: outcome.removed,
        held: outcome.held,
        kept: outcome.kept,
        unread: unread::unread(content),
        sets_off,
        losses: output.losses.into_report(),
        cautions: output.cautions.into_report(),
    })
}

/// Frees a copy of the content on another thread. It is many small pieces, and nothing need wait for it.
fn free_aside(copy: impl Send + 'static) {
    rayon::spawn(move || drop(copy));
}

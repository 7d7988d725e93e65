//! Writing content out for another server.
//!
//! A target first *fits* the records to what its files can hold, naming each change in the loss report, and then
//! writes them. The files are staged, read back and compared before any of them reaches the folder.

mod folder;
mod losses;
mod meaning;
mod output;
mod selection;
mod verify;

use std::io;
use std::path::PathBuf;

use shardwright_content::{Content, Records};

pub use self::losses::Loss;
pub(crate) use self::losses::{Fitting, Losses};
pub(crate) use self::output::{Output, by_source_file, by_source_file_named, file_name};
pub use self::selection::{Selection, Subject};
use crate::{moongate_json, moongate_toml, runuo};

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
    /// Whether to replace files that no export wrote, or that were edited since.
    pub force: bool,
}

/// What an export did.
#[derive(Debug, Clone)]
pub struct ExportReport {
    /// How many records of each kind the files hold, as counted by reading them back.
    pub verified: Vec<(&'static str, usize)>,
    /// The export's files, within the folder.
    pub files: Vec<String>,
    /// The files of an earlier export that this one does not have, and removed.
    pub removed: Vec<String>,
    /// What the target cannot hold.
    pub losses: Vec<Loss>,
    /// What is written in full, but needs a hand before the server uses it.
    pub cautions: Vec<Loss>,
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
    #[error("{}", in_the_way(.0))]
    ForeignFiles(Vec<PathBuf>),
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

impl ExportError {
    /// Whether the request itself was wrong, or named a path that cannot be opened.
    pub fn is_usage(&self) -> bool {
        matches!(
            self,
            ExportError::IntoSource { .. }
                | ExportError::ForeignFiles(_)
                | ExportError::Folder { .. }
        )
    }
}

fn in_the_way(files: &[PathBuf]) -> String {
    const SHOWN: usize = 10;
    let mut listed: String = files
        .iter()
        .take(SHOWN)
        .map(|file| format!("\n  {}", file.display()))
        .collect();
    if files.len() > SHOWN {
        listed += &format!("\n  and {} more", files.len() - SHOWN);
    }
    format!(
        "these files were not written by an export, or were edited since; `--force` replaces them:{listed}"
    )
}

/// Writes content in a target's layout, once reading the files back has given all but what the report names.
pub fn export(content: &Content, options: &ExportOptions) -> Result<ExportReport, ExportError> {
    let folder = folder::Folder::open(&options.out, &content.settings().sources)?;
    let selected = options.selection.apply(content);
    let mut output = Output::default();
    let (meant, held) = rayon::join(
        || verify::Meant::of(&selected),
        || (options.target.write)(selected.clone(), content, &mut output),
    );
    let staged = folder.stage(&output.files, options.force)?;
    let verified = verify::verify(staged.path(), &meant, &held, &output.losses, content)?;
    let removed = staged.commit()?;
    free_aside((selected, held));
    Ok(ExportReport {
        verified,
        files: output.files.into_keys().collect(),
        removed,
        losses: output.losses.into_report(),
        cautions: output.cautions.into_report(),
    })
}

/// Frees a copy of the content on another thread. It is many small pieces, and nothing need wait for it.
fn free_aside(copy: impl Send + 'static) {
    rayon::spawn(move || drop(copy));
}

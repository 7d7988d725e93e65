//! Why an export fails.

use std::io;
use std::path::PathBuf;

use shardwright_terrain::TerrainError;
use shardwright_text::ReplaceError;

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
    /// The client's files could not be read.
    #[error(transparent)]
    Terrain(#[from] TerrainError),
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

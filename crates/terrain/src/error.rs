//! Why client files cannot be used.

use std::io;
use std::path::PathBuf;

use shardwright_content::FacetId;

/// Something wrong with a facet's files that does not keep the client from being used.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClientFault {
    /// The facet.
    pub facet: FacetId,
    /// Whether the shard has anything on that facet.
    pub is_in_use: bool,
    /// What is wrong, with the name of the file.
    pub message: String,
}

/// Why client files cannot be used. Each case names the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum TerrainError {
    /// The folder or a file cannot be opened.
    #[error("cannot open {}: {cause}", path.display())]
    Open { path: PathBuf, cause: io::Error },
    /// A file that was opened cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    /// A file was rewritten, replaced or deleted after it was opened.
    #[error(
        "{} changed while it was in use; try again when the client's files are whole",
        .0.display()
    )]
    Changed(PathBuf),
    /// The folder holds the land of no facet.
    #[error(
        "found no client files in {}; \
         looked for map0.mul, map0LegacyMUL.uop and those of other facets",
        .0.display()
    )]
    NoMap(PathBuf),
    /// A map lacks a file that belongs to it.
    #[error("{} is missing; {} cannot be used without it", path.display(), map.display())]
    Missing { path: PathBuf, map: PathBuf },
    /// A file is too short, or ends inside a record.
    #[error("{} has {found} bytes, but {needed} are needed for {purpose}", path.display())]
    Length {
        path: PathBuf,
        found: u64,
        needed: u64,
        purpose: String,
    },
    /// A file is not laid out as its name promises.
    #[error("{} is damaged: {reason}", path.display())]
    Damaged { path: PathBuf, reason: String },
}

//! What can stop a shard from being read or opened.

use std::path::PathBuf;

/// Why a shard could not be read, opened or changed. Faults in the content are diagnostics, not errors.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings are wrong.
    #[error("{0}")]
    Settings(String),
    /// A source cannot be opened.
    #[error(transparent)]
    Source(#[from] shardwright_formats::OpenError),
    /// The client's files cannot be used.
    #[error(transparent)]
    Client(#[from] shardwright_terrain::TerrainError),
    /// A source holds nothing that is recognised.
    #[error("found no content in {}; looked for:{}", .0.display(), looked_for())]
    NoContent(PathBuf),
}

impl Error {
    pub(crate) fn no_source() -> Error {
        Error::Settings("name a source: a shard's folder, `--sample`, or `sources` in shard.toml".to_owned())
    }

    /// Whether the request itself was wrong, or named a path that cannot be opened.
    pub fn is_usage(&self) -> bool {
        matches!(self, Error::Settings(_) | Error::Source(_) | Error::Client(_) | Error::NoContent(_))
    }
}

fn looked_for() -> String {
    shardwright_formats::looked_for().flat_map(|format| ["\n  - ", format]).collect()
}

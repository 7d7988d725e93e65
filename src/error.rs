//! What can stop a shard from being read or opened.

use std::path::{Path, PathBuf};

use shardwright_content::Content;
use shardwright_text::resolve_path;

/// Why a shard could not be read, opened or changed. Diagnostics in the content are diagnostics,
/// not errors.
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
    /// The world's file cannot be opened, read or written.
    #[error(transparent)]
    Store(#[from] shardwright_world::StoreError),
    /// The world would not do what was asked of it.
    #[error(transparent)]
    Refused(#[from] shardwright_world::Refusal),
    /// The client's files changed while they were in use, so nothing was saved.
    #[error("{0}; nothing was saved")]
    ClientChanged(shardwright_terrain::TerrainError),
    /// The settings in the world's file cannot be understood. Going on without them could remove
    /// what they had placed.
    #[error(
        "the settings that the world remembers cannot be read ({0}), so nothing was done; use the shardwright that wrote the world, or a backup of the world"
    )]
    StoredSettings(serde_json::Error),
    /// The world has no run left to take back.
    #[error("there is no run to take back")]
    NothingToUndo,
    /// A source holds nothing that is recognised.
    #[error("found no content in {}; looked for:{}", .0.display(), looked_for())]
    NoContent(PathBuf),
    /// A source holds only the files of this server, which are not read.
    #[error(
        "{} looks like {server}, whose files shardwright does not read; it reads:{}",
        path.display(),
        looked_for()
    )]
    OtherServer {
        /// The source.
        path: PathBuf,
        /// The server's name.
        server: &'static str,
    },
}

impl Error {
    pub(crate) fn no_source() -> Error {
        Error::Settings(
            "name a source: a shard's folder, `--sample`, or `sources` in shard.toml".to_owned(),
        )
    }

    /// Why a source has given `content` no file.
    pub(crate) fn nothing_in(source: &Path, content: &Content) -> Error {
        let settings = content.settings();
        let root = resolve_path(source);
        let mut others = settings.of_other_servers.iter();
        if let Some(&(_, server)) = others.find(|&&(index, _)| settings.sources[index].path == root)
        {
            let path = source.to_owned();
            return Error::OtherServer { path, server };
        }
        if settings
            .excluded
            .files
            .iter()
            .any(|path| path.starts_with(&root))
        {
            return Error::Settings(format!("all of {} is excluded", source.display()));
        }
        Error::NoContent(source.to_owned())
    }

    /// Whether the request itself was wrong, or named a path that cannot be opened.
    pub fn is_usage(&self) -> bool {
        use shardwright_world::StoreErrorKind::{Busy, Disk, ReadOnly};
        match self {
            Error::Store(error) => !matches!(error.kind, Busy | Disk(_) | ReadOnly),
            Error::Refused(_) | Error::ClientChanged(_) | Error::NothingToUndo => false,
            Error::Settings(_)
            | Error::StoredSettings(_)
            | Error::Source(_)
            | Error::Client(_)
            | Error::NoContent(_)
            | Error::OtherServer { .. } => true,
        }
    }
}

fn looked_for() -> String {
    shardwright_formats::looked_for()
        .flat_map(|format| ["\n  - ", format])
        .collect()
}

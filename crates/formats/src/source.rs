//! Sources, and finding the files in them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use shardwright_content::{SourceRoot, Text};
use walkdir::WalkDir;

use crate::FORMATS;

/// A file or folder of content.
#[derive(Debug, Clone, PartialEq)]
pub enum Source {
    /// On disk.
    Path(PathBuf),
    /// In memory: a name for the whole, and each file's `/`-separated path with its bytes.
    Embedded(Text, Vec<(Text, Arc<[u8]>)>),
}

/// A source that cannot be opened.
#[derive(Debug, thiserror::Error)]
#[error("cannot open {}: {cause}", path.display())]
pub struct OpenError {
    /// The source.
    pub path: PathBuf,
    /// Why.
    pub cause: io::Error,
}

/// A file of a source, before any format has looked at it.
#[derive(Clone, PartialEq)]
pub(crate) struct ListedFile {
    /// Its path within its source.
    pub relative: Text,
    pub path: PathBuf,
    pub shown: Text,
    /// Where it really is, if it is a link or lies behind one.
    pub target: Option<PathBuf>,
    /// What it holds, if that is in memory: it is embedded, or has not been saved.
    pub bytes: Option<Arc<[u8]>>,
    pub is_embedded: bool,
    /// Set for a folder or link that could not be followed.
    pub failure: Option<String>,
}

impl ListedFile {
    /// `spelt` is the folder that `relative` starts from, as the user wrote it.
    fn new(path: PathBuf, relative: Text, spelt: &Path) -> ListedFile {
        let shown = spelt.join(relative.as_str());
        ListedFile {
            shown: shown.to_string_lossy().trim_start_matches("./").into(),
            relative,
            path,
            target: None,
            bytes: None,
            is_embedded: false,
            failure: None,
        }
    }

    /// The file at `path`, which lies below `folder`. The user wrote that folder as `spelt`.
    pub fn within(folder: &Path, path: &Path, spelt: &Path) -> ListedFile {
        ListedFile::new(path.to_owned(), relative_to(folder, path), spelt)
    }
}

impl Source {
    /// A source in memory.
    pub fn embedded<P: Into<Text>, B: AsRef<[u8]>>(
        name: &str,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Source {
        Source::Embedded(
            name.into(),
            files
                .into_iter()
                .map(|(path, bytes)| (path.into(), bytes.as_ref().into()))
                .collect(),
        )
    }

    /// Where it is, with links resolved, so that two spellings of one source compare equal.
    pub fn root(&self) -> Result<SourceRoot, OpenError> {
        match self {
            Source::Embedded(name, _) => Ok(SourceRoot {
                path: name.as_str().into(),
                embedded: true,
            }),
            Source::Path(path) => match dunce::canonicalize(path) {
                Ok(path) => Ok(SourceRoot {
                    path,
                    embedded: false,
                }),
                Err(cause) => Err(OpenError {
                    path: path.clone(),
                    cause,
                }),
            },
        }
    }

    /// Its files, in byte order of their relative paths. Hidden ones are passed over. `buffers`
    /// stand in for the files at their paths, whether or not those exist.
    pub(crate) fn list(
        &self,
        root: &SourceRoot,
        buffers: &BTreeMap<PathBuf, Arc<[u8]>>,
    ) -> Result<Vec<ListedFile>, OpenError> {
        let mut files = match self {
            Source::Embedded(_, files) => list_embedded(&root.path, files),
            Source::Path(spelt) if root.path.is_dir() => {
                let mut files = list_folder(&root.path, spelt)?;
                files.extend(list_unsaved(&root.path, spelt, buffers.keys()));
                files
            }
            Source::Path(spelt) => list_file(&root.path, spelt),
        };
        for file in files.iter_mut().filter(|file| !file.is_embedded) {
            file.bytes = buffers.get(&file.path).cloned();
        }
        files.sort_unstable_by(|one, other| {
            (&one.relative, &one.path).cmp(&(&other.relative, &other.path))
        });
        Ok(files)
    }
}

fn list_embedded(root: &Path, files: &[(Text, Arc<[u8]>)]) -> Vec<ListedFile> {
    let listed = files.iter().map(|(relative, bytes)| ListedFile {
        bytes: Some(bytes.clone()),
        is_embedded: true,
        ..ListedFile::new(root.join(relative.as_str()), relative.clone(), root)
    });
    listed.collect()
}

/// A source that is one file, with the files beside it that it cannot be read without.
fn list_file(path: &Path, spelt: &Path) -> Vec<ListedFile> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut files = vec![ListedFile {
        shown: spelt.to_string_lossy().into(),
        ..ListedFile::new(path.to_owned(), name.as_ref().into(), spelt)
    }];
    let beside = path.parent().and_then(|folder| folder.read_dir().ok());
    for entry in beside.into_iter().flatten().flatten() {
        let neighbour = Text::new(entry.file_name().to_string_lossy());
        if FORMATS
            .iter()
            .any(|reader| reader.needs_neighbour(&name, &neighbour))
        {
            files.push(ListedFile::new(
                entry.path(),
                neighbour,
                spelt.parent().unwrap_or(spelt),
            ));
        }
    }
    files
}

fn list_folder(root: &Path, spelt: &Path) -> Result<Vec<ListedFile>, OpenError> {
    root.read_dir().map_err(|cause| OpenError {
        path: spelt.to_owned(),
        cause,
    })?;
    let file_at = |path: &Path| ListedFile::within(root, path, spelt);
    let mut files = Vec::new();
    // The depth of the outermost link that the walk is behind.
    let mut link_depth = None;
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden()) {
        match entry {
            Ok(entry) => {
                link_depth = link_depth
                    .filter(|&depth| depth < entry.depth())
                    .or(entry.path_is_symlink().then_some(entry.depth()));
                if entry.file_type().is_file() {
                    let target = link_depth.and_then(|_| dunce::canonicalize(entry.path()).ok());
                    files.push(ListedFile {
                        target,
                        ..file_at(entry.path())
                    });
                }
            }
            Err(error) => {
                // A link back to an ancestor has no cause, and hides nothing.
                if let Some(cause) = error.io_error() {
                    let failure = Some(cause.to_string());
                    files.push(ListedFile {
                        failure,
                        ..file_at(error.path().unwrap_or(root))
                    });
                }
            }
        }
    }
    Ok(files)
}

/// The files that would be in a folder, if they were saved for the first time.
fn list_unsaved<'p>(
    root: &Path,
    spelt: &Path,
    paths: impl Iterator<Item = &'p PathBuf>,
) -> Vec<ListedFile> {
    let unsaved = paths.filter(|path| path.starts_with(root) && path.symlink_metadata().is_err());
    unsaved
        .map(|path| ListedFile::within(root, path, spelt))
        .filter(|file| !file.relative.split('/').any(|name| name.starts_with('.')))
        .collect()
}

fn relative_to(root: &Path, path: &Path) -> Text {
    let names: Vec<_> = path
        .strip_prefix(root)
        .unwrap_or(path)
        .iter()
        .map(|name| name.to_string_lossy())
        .collect();
    names.join("/").into()
}

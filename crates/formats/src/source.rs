//! Sources, and finding the files in them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use shardwright_content::{SourceRoot, Text};
use walkdir::WalkDir;

use crate::origin;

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
pub(crate) struct Listed {
    pub relative: Text,
    pub path: PathBuf,
    pub shown: Text,
    /// Where it really is, if it is a link or lies behind one.
    pub target: Option<PathBuf>,
    pub bytes: Option<Arc<[u8]>>,
    /// Set for a folder or link that could not be followed.
    pub failure: Option<String>,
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
                .map(|(path, it)| (path.into(), it.as_ref().into()))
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

    /// Its files, in byte order of their relative paths. Hidden ones are passed over.
    pub(crate) fn list(&self, root: &SourceRoot) -> Result<Vec<Listed>, OpenError> {
        let listed = |relative: Text, shown: &Path| Listed {
            path: root.path.join(relative.as_str()),
            shown: shown
                .join(relative.as_str())
                .to_string_lossy()
                .trim_start_matches("./")
                .into(),
            relative,
            target: None,
            bytes: None,
            failure: None,
        };
        let mut files: Vec<Listed> = match self {
            Source::Embedded(_, files) => files
                .iter()
                .map(|(relative, bytes)| Listed {
                    bytes: Some(bytes.clone()),
                    ..listed(relative.clone(), &root.path)
                })
                .collect(),
            Source::Path(spelt) if !root.path.is_dir() => {
                let name = root.path.file_name().unwrap_or_default().to_string_lossy();
                let folder = spelt.parent().unwrap_or(spelt);
                let beside = root
                    .path
                    .parent()
                    .and_then(|folder| folder.read_dir().ok())
                    .into_iter()
                    .flatten()
                    .flatten();
                let needed = beside.filter_map(|entry| {
                    let other = entry
                        .file_name()
                        .into_string()
                        .ok()
                        .filter(|other| origin::needs(&name, other))?;
                    Some(Listed {
                        path: entry.path(),
                        ..listed(other.into(), folder)
                    })
                });
                let shown = spelt.to_string_lossy().into();
                needed
                    .chain([Listed {
                        path: root.path.clone(),
                        shown,
                        ..listed(name.as_ref().into(), spelt)
                    }])
                    .collect()
            }
            Source::Path(spelt) => {
                root.path.read_dir().map_err(|cause| OpenError {
                    path: spelt.clone(),
                    cause,
                })?;
                let at = |path: &Path| Listed {
                    path: path.to_owned(),
                    ..listed(relative_to(&root.path, path), spelt)
                };
                let walk = WalkDir::new(&root.path).follow_links(true).into_iter();
                // The depth of the outermost link that the walk is behind.
                let mut link_depth = None;
                walk.filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden())
                    .filter_map(|entry| match entry {
                        Ok(entry) => {
                            link_depth = link_depth
                                .filter(|&depth| depth < entry.depth())
                                .or(entry.path_is_symlink().then_some(entry.depth()));
                            entry.file_type().is_file().then(|| Listed {
                                target: link_depth
                                    .and_then(|_| dunce::canonicalize(entry.path()).ok()),
                                ..at(entry.path())
                            })
                        }
                        Err(error) => {
                            // A link back to an ancestor has no cause, and hides nothing.
                            let failure = Some(error.io_error()?.to_string());
                            Some(Listed {
                                failure,
                                ..at(error.path().unwrap_or(&root.path))
                            })
                        }
                    })
                    .collect()
            }
        };
        files.sort_unstable_by(|one, other| {
            (&one.relative, &one.path).cmp(&(&other.relative, &other.path))
        });
        Ok(files)
    }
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

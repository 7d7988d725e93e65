//! The files of a client, on disk or in memory, found by name in any letter case.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use memmap2::Mmap;

use crate::TerrainError;

#[derive(Clone)]
enum Bytes {
    Mapped(Arc<Mmap>),
    Owned(Arc<[u8]>),
}

/// One file's bytes. Clones share them.
#[derive(Clone)]
pub(crate) struct ClientFile {
    pub path: PathBuf,
    bytes: Bytes,
}

impl Deref for ClientFile {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Mapped(bytes) => bytes,
            Bytes::Owned(bytes) => bytes,
        }
    }
}

impl fmt::Debug for ClientFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

impl ClientFile {
    /// Fails unless the file has `needed` bytes or more.
    pub fn require(&self, needed: u64, purpose: impl fmt::Display) -> Result<(), TerrainError> {
        let found = self.len() as u64;
        if found < needed {
            return Err(TerrainError::Length {
                path: self.path.clone(),
                found,
                needed,
                purpose: purpose.to_string(),
            });
        }
        Ok(())
    }

    /// The number of groups after `start`. Fails unless there is one at least, and the last is whole.
    pub fn whole_groups(
        &self,
        start: usize,
        group: usize,
        of: &str,
    ) -> Result<usize, TerrainError> {
        let groups = self.len().saturating_sub(start).div_ceil(group).max(1);
        self.require(
            (start + groups * group) as u64,
            format_args!("whole groups of {of}"),
        )?;
        Ok(groups)
    }

    pub fn damaged(&self, fault: impl Into<String>) -> TerrainError {
        TerrainError::Damaged {
            path: self.path.clone(),
            fault: fault.into(),
        }
    }
}

/// A client's files by their names in lower case.
pub(crate) struct Folder {
    pub path: PathBuf,
    files: BTreeMap<String, (PathBuf, Option<Bytes>)>,
}

impl Folder {
    pub fn on_disk(path: &Path) -> Result<Folder, TerrainError> {
        let mut paths = fs::read_dir(path)
            .and_then(|entries| {
                entries
                    .map(|entry| Ok(entry?.path()))
                    .collect::<io::Result<Vec<_>>>()
            })
            .map_err(|cause| TerrainError::Open {
                path: path.to_owned(),
                cause,
            })?;
        // Of two names that differ only in case, the same one wins on every machine.
        paths.sort();
        let named = |file: PathBuf| {
            Some((
                file.file_name()?.to_str()?.to_ascii_lowercase(),
                (file, None),
            ))
        };
        Ok(Folder {
            path: path.to_owned(),
            files: paths.into_iter().filter_map(named).collect(),
        })
    }

    pub fn in_memory(files: Vec<(String, Vec<u8>)>) -> Folder {
        let held = |(name, bytes): (String, Vec<u8>)| {
            (
                name.clone(),
                (name.into(), Some(Bytes::Owned(bytes.into()))),
            )
        };
        Folder {
            path: PathBuf::new(),
            files: files.into_iter().map(held).collect(),
        }
    }

    /// The file of this lower-case name, if there is one.
    pub fn open(&self, name: &str) -> Result<Option<ClientFile>, TerrainError> {
        let Some((path, held)) = self.files.get(name) else {
            return Ok(None);
        };
        let bytes = match held {
            Some(bytes) => bytes.clone(),
            None => map(path).map_err(|cause| TerrainError::Open {
                path: path.clone(),
                cause,
            })?,
        };
        Ok(Some(ClientFile {
            path: path.clone(),
            bytes,
        }))
    }

    /// A file without which `map` is of no use.
    pub fn open_for(&self, name: &str, map: &ClientFile) -> Result<ClientFile, TerrainError> {
        self.open(name)?.ok_or_else(|| TerrainError::Missing {
            path: self.path.join(name),
            map: map.path.clone(),
        })
    }
}

#[expect(
    unsafe_code,
    reason = "a facet is 100 MB, of which most commands read a few blocks"
)]
fn map(path: &Path) -> io::Result<Bytes> {
    let file = fs::File::open(path)?;
    // SAFETY: the map is only read, as plain bytes. That nobody rewrites a client while it is in use is a documented
    // condition of `Terrain::open`.
    Ok(Bytes::Mapped(Arc::new(unsafe { Mmap::map(&file)? })))
}

/// `N` bytes at an offset, for `from_le_bytes`.
pub(crate) fn bytes_at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

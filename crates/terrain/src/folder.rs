//! The files of a client, on disk or in memory, found by name in any letter case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use crate::TerrainError;
use crate::changes::ChangeWatch;
use crate::file::ClientFile;

enum Entry {
    OnDisk(PathBuf),
    InMemory(ClientFile),
}

/// A client's files by their names in lower case.
pub(crate) struct Folder {
    pub path: PathBuf,
    /// Knows every file that has been opened from disk.
    pub watch: Arc<ChangeWatch>,
    files: BTreeMap<String, Entry>,
}

impl Folder {
    pub fn on_disk(path: &Path) -> Result<Folder, TerrainError> {
        let mut paths = paths_in(path).map_err(|cause| TerrainError::Open {
            path: path.to_owned(),
            cause,
        })?;
        // Of two names that differ only in case, the same one wins on every machine.
        paths.sort();
        let mut files = BTreeMap::new();
        for file in paths {
            if let Some(name) = file.file_name().and_then(|name| name.to_str()) {
                files.insert(name.to_ascii_lowercase(), Entry::OnDisk(file));
            }
        }
        Ok(Folder {
            path: path.to_owned(),
            watch: Arc::default(),
            files,
        })
    }

    pub fn in_memory(contents: Vec<(String, Vec<u8>)>) -> Folder {
        let mut files = BTreeMap::new();
        for (name, bytes) in contents {
            let file = ClientFile::in_memory(PathBuf::from(&name), bytes.into());
            files.insert(name, Entry::InMemory(file));
        }
        Folder {
            path: PathBuf::new(),
            watch: Arc::default(),
            files,
        }
    }

    /// The file of this lower-case name, if there is one.
    pub fn open(&self, name: &str) -> Result<Option<ClientFile>, TerrainError> {
        match self.files.get(name) {
            None => Ok(None),
            Some(Entry::InMemory(file)) => Ok(Some(file.clone())),
            Some(Entry::OnDisk(path)) => {
                ClientFile::on_disk(path, &self.watch)
                    .map(Some)
                    .map_err(|cause| TerrainError::Open {
                        path: path.clone(),
                        cause,
                    })
            }
        }
    }

    /// A file without which `map` is of no use.
    pub fn open_for(&self, name: &str, map: &ClientFile) -> Result<ClientFile, TerrainError> {
        self.open(name)?.ok_or_else(|| TerrainError::Missing {
            path: self.path.join(name),
            map: map.path.clone(),
        })
    }
}

fn paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect()
}

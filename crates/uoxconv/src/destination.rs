//! Putting a conversion's files into their folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use shardwright_content::SourceFile;
use shardwright_text::{KeptFile, resolve_path};

use shardwright_export::folder::{Earlier, Folder, Provenance, Scope, Sources};
use shardwright_export::{ExportError, HoldReason};
use shardwright_formats::print::moongate_toml;

/// The file in a destination that lists what conversions wrote there. It is not named as an
/// export's is, since a destination is a part of a shard, not a copy of one.
const MANIFEST: &str = ".mg-uoxconv";

/// The entries of the files to write, by folder and by path within it.
#[derive(Default)]
pub(super) struct Output(BTreeMap<PathBuf, BTreeMap<String, Vec<String>>>);

impl Output {
    /// Adds a folder, which is made even if it gets no file. Two spellings of one folder give the
    /// same path.
    pub fn add_folder(&mut self, folder: &Path) -> PathBuf {
        let folder = resolve_path(folder);
        self.0.entry(folder.clone()).or_default();
        folder
    }

    pub fn add_entry(&mut self, folder: &Path, relative: &str, entry: String) {
        let files = self.0.entry(folder.to_owned()).or_default();
        files.entry(relative.to_owned()).or_default().push(entry);
    }

    /// Writes the folders one after another, and gives the user's files that were in the way.
    pub fn write(self, source_files: &[SourceFile]) -> Result<Vec<KeptFile>, ExportError> {
        // Only the files are guarded: the original converter may write its TOML among them.
        let mut sources = Sources::default();
        for file in source_files {
            sources.add(&file.path);
        }
        let mut kept = Vec::new();
        for (path, files) in self.0 {
            let files = files
                .into_iter()
                .map(|(relative, entries)| (relative, moongate_toml::file(entries).into_bytes()))
                .collect();
            let folder = Folder::open(&path, MANIFEST, &sources)?;
            let force = true;
            kept.extend(folder.write(&files, &NeverRemoves, force)?.kept);
        }
        Ok(kept)
    }
}

/// A conversion replaces any file of an earlier one, and removes none.
struct NeverRemoves;

impl Scope for NeverRemoves {
    fn provenance(&self, _: &str) -> Provenance {
        Provenance::default()
    }

    fn replace(&self, _: &str, _: &Earlier) -> Result<Provenance, HoldReason> {
        Ok(Provenance::default())
    }

    fn remove(&self, _: &str, _: &Earlier) -> Result<(), HoldReason> {
        Err(HoldReason::OutOfScope)
    }
}

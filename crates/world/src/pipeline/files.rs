//! The world's numbers for the files that its objects come from.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use shardwright_content::{Content, FileId, SourceFile, Text};

use crate::{Header, ProvenanceFile};

/// Finds the world's number for each file of a run's content.
pub(super) struct FileNumbers {
    by_location: FxHashMap<PathBuf, u32>,
    /// The number of each of the content's files that has needed one in this run.
    by_index: Vec<Option<u32>>,
}

impl FileNumbers {
    pub fn new(header: &Header, content: &Content) -> FileNumbers {
        let locations = header.files.iter().map(ProvenanceFile::location);
        FileNumbers {
            by_location: locations.zip(0..).collect(),
            by_index: vec![None; content.files().len()],
        }
    }

    /// The world's number for one of the content's files, which is added to it if it is new.
    pub fn number(&mut self, id: FileId, content: &Content, header: &mut Header) -> Option<u32> {
        let index = content.settings().file_index(id)?;
        if let Some(number) = self.by_index[index] {
            return Some(number);
        }
        let stored = provenance_file(&content.files()[index], content);
        let next = header.files.len() as u32;
        let number = *self.by_location.entry(stored.location()).or_insert(next);
        match header.files.get_mut(number as usize) {
            // The file may now belong to another source, such as the folder around its old one.
            Some(known) => *known = stored,
            None => header.files.push(stored),
        }
        self.by_index[index] = Some(number);
        Some(number)
    }

    /// For each of the world's files, the number that new objects of its location get. The two
    /// differ where a source was moved back to a place that the world already knew.
    pub fn current_numbers(&self, header: &Header) -> Vec<u32> {
        let files = (0..).zip(&header.files);
        files
            .map(|(number, file)| *self.by_location.get(&file.location()).unwrap_or(&number))
            .collect()
    }
}

/// A file of the content, as a world names it. Compare files by this form's location and not by
/// their own path, which can have bytes that a world cannot store.
pub(super) fn provenance_file(file: &SourceFile, content: &Content) -> ProvenanceFile {
    let source = &content.settings().sources[file.source];
    ProvenanceFile {
        source: Text::new(source.path.to_string_lossy()),
        path: file.relative.clone(),
    }
}

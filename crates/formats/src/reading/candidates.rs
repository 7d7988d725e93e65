//! The files of a source that are content, look like it, or set its server up.

use std::path::Path;

use rustc_hash::FxHashSet;
use shardwright_content::Format;

use super::inventory::{ExaminedFile, Inventory};
use super::registry::Verdict;
use super::unclaimed::{Suspicion, has_data_extension};
use crate::FORMATS;
use crate::file::FoundFile;

/// A file that may be taken.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'i> {
    /// Its index in the inventory.
    pub index: usize,
    pub examined: &'i ExaminedFile,
    pub file: &'i FoundFile,
    /// How much it looks like content, if no format claims it.
    pub suspicion: Suspicion,
}

impl<'i> Candidate<'i> {
    pub fn all_of(inventory: &'i Inventory) -> Vec<Candidate<'i>> {
        let files = inventory.files.iter().enumerate();
        let candidates = files.map(|(index, examined)| Candidate {
            index,
            examined,
            file: &examined.found,
            suspicion: Suspicion::Strong,
        });
        candidates.collect()
    }

    fn format(&self) -> Option<Format> {
        self.examined.verdict.format()
    }

    /// Its folder and extension.
    fn neighbourhood(&self) -> (Option<&'i Path>, &'i str) {
        (self.file.path.parent(), &self.file.extension)
    }
}

/// The files that a format claims, those that may hide content although none does, and the server's
/// settings.
pub(super) fn may_be_content<'i>(files: &[Candidate<'i>]) -> Vec<Candidate<'i>> {
    let claimed = files
        .iter()
        .filter(|candidate| candidate.format().is_some());
    let with_content: FxHashSet<_> = claimed.map(Candidate::neighbourhood).collect();
    let mut candidates = files.to_vec();
    candidates.retain_mut(|candidate| {
        let Candidate { examined, file, .. } = *candidate;
        if !matches!(examined.verdict, Verdict::Unclaimed)
            || examined.setup.is_some()
            || examined.unclaimed.other_server.is_some()
            || is_lost_companion(file, files)
        {
            return true;
        }
        if file.failure.is_some() {
            // A broken link such as `latest.log` hides no content. One without an extension may be
            // a folder's.
            return !file.path.is_symlink()
                || file.extension.is_empty()
                || has_data_extension(file);
        }
        let is_beside_its_like = with_content.contains(&candidate.neighbourhood());
        let suspicion = examined.unclaimed.suspicion(file, is_beside_its_like);
        candidate.suspicion = suspicion.unwrap_or(candidate.suspicion);
        suspicion.is_some()
    });
    candidates
}

/// The server that a source was written for, if its files are not read and the source has no other.
pub(super) fn other_server_of_all(candidates: &[Candidate]) -> Option<&'static str> {
    let mut files = candidates.iter();
    let server = files.find_map(|candidate| candidate.examined.unclaimed.other_server)?;
    let has_content = candidates
        .iter()
        .any(|candidate| candidate.format().is_some());
    (!has_content).then_some(server)
}

/// Whether a format would read a file of this name with one of its own among `others`.
fn is_lost_companion(file: &FoundFile, others: &[Candidate]) -> bool {
    let name = file.path.file_name().unwrap_or_default();
    let mut readers = FORMATS.iter();
    let Some(reader) = readers.find(|reader| {
        let mut companions = reader.companions().iter();
        companions.any(|own| name.eq_ignore_ascii_case(own))
    }) else {
        return false;
    };
    let mut own_files = others
        .iter()
        .filter(|other| other.format() == Some(reader.format()));
    own_files.any(|own| {
        let mut folders = own.file.path.ancestors().skip(1).take(2);
        folders.any(|folder| Some(folder) == file.path.parent())
    })
}

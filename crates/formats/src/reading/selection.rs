//! What becomes of each file of the sources: a format reads it, it is reported, or it is passed
//! over as a copy. Only a file that looks like no content at all is left out without a word.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use shardwright_content::{
    CopyKind, Diagnostic, Excluded, Facets, Format, PassedOver, SourceFile, Span, Text, codes,
};

use super::candidates::{self, Candidate};
use super::copies::Copies;
use super::inventory::{ExaminedFile, Inventory};
use super::registry::{AnyClaim, Verdict};
use super::setup::FileSetup;
use super::unclaimed::Suspicion;
use crate::Exclusions;
use crate::file::{FoundFile, unreadable};
use crate::source::ListedFile;

/// The files of an inventory that count.
#[derive(Default)]
pub(super) struct Selection {
    /// Those that are read or reported, by their index in the inventory.
    taken: Vec<(usize, Suspicion)>,
    /// Those that say how their server is set up.
    setups: Vec<usize>,
    /// The copies that have a file which no source reads, in the order of their paths.
    pub passed_over: Vec<PassedOver>,
    pub excluded: Excluded,
    /// The sources that have nothing but the files of a server that is not read, with its name.
    pub of_other_servers: Vec<(usize, &'static str)>,
}

/// The files of the sources so far.
#[derive(Default)]
struct Sieve<'i> {
    taken_paths: FxHashSet<&'i Path>,
    taken: FxHashSet<Identity<'i>>,
    /// The files that are not taken, each with the copy that it is or lies in.
    passed_over: BTreeMap<&'i Path, PassedOver>,
}

/// What two paths have in common if reading both would place everything twice.
#[derive(PartialEq, Eq, Hash)]
struct Identity<'i> {
    target: &'i Path,
    format: Option<Format>,
    /// A file that is linked into another facet's folder, or another set's, says something new
    /// there.
    meaningful_names: Vec<Text>,
}

impl Selection {
    pub fn of(inventory: &Inventory, exclusions: &Exclusions) -> Selection {
        let all = Candidate::all_of(inventory);
        let mut selection = Selection::default();
        let mut sieve = Sieve::default();
        let mut used_patterns: BTreeSet<usize> = BTreeSet::new();
        for of_source in all.chunk_by(|one, next| one.file.source == next.file.source) {
            let source = of_source[0].file.source;
            let mut candidates = candidates::may_be_content(of_source);
            // Copies are found first, so that excluding a file does not bring in its backup.
            sieve.drop_copies(&mut candidates);
            let root = inventory.roots[source].path.file_name();
            let source_name = root.unwrap_or_default().to_string_lossy();
            candidates.retain(|Candidate { file, .. }| {
                let patterns = exclusions.matching(&source_name, &file.relative);
                if !patterns.is_empty() {
                    selection.excluded.files.insert(file.path.clone());
                }
                used_patterns.extend(&patterns);
                patterns.is_empty()
            });
            if let Some(server) = candidates::other_server_of_all(&candidates) {
                selection.of_other_servers.push((source, server));
                continue;
            }
            sieve.drop_repeats(&mut candidates);
            selection.take(&candidates);
        }
        let patterns = exclusions.patterns().iter().enumerate();
        let unused = patterns.filter(|(position, _)| !used_patterns.contains(position));
        selection.excluded.unused_patterns = unused.map(|(_, pattern)| pattern.clone()).collect();
        // Another source may have read what this one leaves out.
        let files = &mut selection.excluded.files;
        files.retain(|path| !sieve.taken_paths.contains(path.as_path()));
        selection.passed_over = sieve.into_passed_over();
        selection
    }

    fn take(&mut self, candidates: &[Candidate]) {
        for candidate in candidates {
            let setup = candidate.examined.setup.as_deref();
            if setup.is_some() {
                self.setups.push(candidate.index);
            }
            // Settings are no content, and are only listed for what is wrong with them.
            let is_sound_settings = candidate.examined.verdict.claim().is_none()
                && setup.is_some_and(|setup| setup.diagnostics.is_empty());
            if !is_sound_settings {
                self.taken.push((candidate.index, candidate.suspicion));
            }
        }
    }

    fn files<'i>(&self, inventory: &'i Inventory) -> impl Iterator<Item = &'i ExaminedFile> {
        self.taken
            .iter()
            .map(|&(index, _)| &*inventory.files[index])
    }

    /// What the files say of their servers, with the settings that lie beside the sources first.
    pub fn setups<'i>(&self, inventory: &'i Inventory) -> Vec<(&'i FoundFile, &'i FileSetup)> {
        let beside = inventory.settings_beside.iter();
        let beside = beside.map(|(file, setup)| (file, &**setup));
        let within = self.setups.iter().map(|&index| &inventory.files[index]);
        let within = within.filter_map(|file| Some((&*file.found, file.setup.as_deref()?)));
        beside.chain(within).collect()
    }

    /// The files that a format is to read.
    pub fn claimed<'i>(&self, inventory: &'i Inventory) -> Vec<(&'i Arc<FoundFile>, &'i AnyClaim)> {
        let readable = self
            .files(inventory)
            .filter(|file| file.found.failure.is_none());
        readable
            .filter_map(|file| Some((&file.found, file.verdict.claim()?)))
            .collect()
    }

    /// A diagnostic for each of the others, and those of the servers' settings.
    pub fn diagnostics(&self, inventory: &Inventory) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for &(index, suspicion) in &self.taken {
            let file = &inventory.files[index];
            match &file.setup {
                Some(setup) => diagnostics.extend_from_slice(&setup.diagnostics),
                None => diagnostics.extend(why_unread(file, suspicion)),
            }
        }
        diagnostics
    }

    /// The files as the content lists them, with the text of those that have been read.
    pub fn source_files(&self, inventory: &Inventory) -> Vec<SourceFile> {
        self.files(inventory)
            .map(|ExaminedFile { found, verdict, .. }| SourceFile {
                id: found.id,
                source: found.source,
                relative: found.relative.clone(),
                path: found.path.clone(),
                shown: found.shown.clone(),
                format: verdict.format(),
                text: found.loaded_text(),
            })
            .collect()
    }
}

/// Whether a selection that was made with one state of a file holds for another.
pub(super) fn is_selected_alike(before: &ExaminedFile, after: &ExaminedFile) -> bool {
    let format = before.verdict.format();
    format.is_some()
        && format == after.verdict.format()
        && before.setup.is_some() == after.setup.is_some()
}

impl<'i> Sieve<'i> {
    fn drop_copies(&mut self, candidates: &mut Vec<Candidate<'i>>) {
        let content: Vec<&ListedFile> = candidates
            .iter()
            .map(|candidate| &candidate.file.listed)
            .collect();
        let copies = Copies::among(&content);
        candidates.retain(|Candidate { file, .. }| {
            let copy = copies.holding(file);
            if let Some(copy) = copy {
                self.passed_over.insert(&file.path, copy.clone());
            }
            copy.is_none()
        });
    }

    /// Drops the files that an earlier source has, and the links to files that are read already.
    fn drop_repeats(&mut self, candidates: &mut Vec<Candidate<'i>>) {
        candidates.retain(|candidate| !self.taken_paths.contains(&*candidate.file.path));
        // The files themselves go first, so that it is always the link that gives way.
        let (links, files): (Vec<&Candidate>, Vec<&Candidate>) = candidates
            .iter()
            .partition(|candidate| candidate.file.target.is_some());
        let facets = Facets::default();
        for candidate in files.into_iter().chain(links) {
            let ListedFile { path, shown, .. } = &candidate.file.listed;
            if self.taken.insert(Identity::of(candidate, &facets)) {
                self.taken_paths.insert(path);
            } else {
                let link = PassedOver {
                    path: path.clone(),
                    shown: shown.clone(),
                    reason: CopyKind::Link,
                };
                self.passed_over.insert(path, link);
            }
        }
        candidates.retain(|candidate| self.taken_paths.contains(&*candidate.file.path));
    }

    fn into_passed_over(self) -> Vec<PassedOver> {
        let mut copies: BTreeMap<PathBuf, PassedOver> = BTreeMap::new();
        for (path, copy) in self.passed_over {
            if !self.taken_paths.contains(path) {
                copies.insert(copy.path.clone(), copy);
            }
        }
        copies.into_values().collect()
    }
}

impl<'i> Identity<'i> {
    fn of(candidate: &Candidate<'i>, facets: &Facets) -> Identity<'i> {
        let file = candidate.file;
        let mut meaningful_names = Vec::new();
        if file.is_under("decoration")
            || file.is_under("decorations")
            || facets.find(file.folder()).is_some()
        {
            meaningful_names.extend(file.folders.iter().rev().take(2).cloned());
        }
        if facets.find(&file.stem).is_some() || file.extension == "lua" {
            meaningful_names.push(file.stem.clone());
        }
        Identity {
            target: file.target.as_ref().unwrap_or(&file.path),
            format: candidate.examined.verdict.format(),
            meaningful_names,
        }
    }
}

fn why_unread(file: &ExaminedFile, suspicion: Suspicion) -> Option<Diagnostic> {
    let found = &file.found;
    if let Some(cause) = &found.failure {
        return Some(unreadable(found.id, cause));
    }
    match file.verdict {
        Verdict::Claimed(_) => None,
        Verdict::Unclaimed => Some(file.unclaimed.diagnostic(found, suspicion)),
        Verdict::Tied(one, other) => {
            let message = format!(
                "this file could be {} or {}, so it is not read",
                one.name(),
                other.name()
            );
            let diagnostic = Diagnostic::new(codes::UNREAD_FILE, Span::file(found.id), message);
            let hint = "give it the name and the folder that its server expects";
            Some(diagnostic.with_hint(hint).as_guess())
        }
    }
}

//! What becomes of each file of the sources: a format reads it, it is reported, or it is passed
//! over as a copy. Only a file that looks like no content at all is left out without a word.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use shardwright_content::{
    CopyKind, Diagnostic, Facets, Format, PassedOver, SourceFile, Span, Text, codes,
};

use super::copies::Copies;
use super::inventory::{ExaminedFile, Inventory};
use super::registry::{AnyClaim, Verdict};
use crate::FORMATS;
use crate::file::{FoundFile, unreadable};
use crate::slips::slip_of;
use crate::source::ListedFile;
use crate::syntax::xml;

/// The files of an inventory that count.
pub(super) struct Selection {
    /// Those that are read or reported, by their index in the inventory.
    taken: Vec<usize>,
    /// The copies that have a file which no source reads, in the order of their paths.
    pub passed_over: Vec<PassedOver>,
}

/// A file that is, or looks like, content.
#[derive(Clone, Copy)]
struct Candidate<'i> {
    index: usize,
    file: &'i FoundFile,
    verdict: &'i Verdict,
    is_misnamed: bool,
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
    pub fn of(inventory: &Inventory) -> Selection {
        let files = inventory.files.iter().enumerate();
        let all: Vec<Candidate> = files
            .map(|(index, file)| Candidate {
                index,
                file: &file.found,
                verdict: &file.verdict,
                is_misnamed: file.meant_name.is_some(),
            })
            .collect();
        let mut sieve = Sieve::default();
        let mut taken = Vec::new();
        for of_source in all.chunk_by(|one, next| one.file.source == next.file.source) {
            let mut candidates = may_be_content(of_source);
            sieve.drop_copies(&mut candidates);
            sieve.drop_repeats(&mut candidates);
            taken.extend(candidates.iter().map(|candidate| candidate.index));
        }
        Selection {
            taken,
            passed_over: sieve.into_passed_over(),
        }
    }

    fn files<'i>(&self, inventory: &'i Inventory) -> impl Iterator<Item = &'i ExaminedFile> {
        self.taken.iter().map(|&index| &*inventory.files[index])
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

    /// A diagnostic for each of the others.
    pub fn diagnostics(&self, inventory: &Inventory) -> Vec<Diagnostic> {
        self.files(inventory).filter_map(why_unread).collect()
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
    format.is_some() && format == after.verdict.format()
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
            if self.taken.insert(candidate.identity(&facets)) {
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

impl<'i> Candidate<'i> {
    fn identity(&self, facets: &Facets) -> Identity<'i> {
        let file = self.file;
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
            format: self.verdict.format(),
            meaningful_names,
        }
    }

    /// Its folder and extension.
    fn neighbourhood(&self) -> (Option<&'i Path>, &'i str) {
        (self.file.path.parent(), &self.file.extension)
    }
}

/// The files that a format claims, and those that may hide content although none does.
fn may_be_content<'i>(files: &[Candidate<'i>]) -> Vec<Candidate<'i>> {
    let claimed = files
        .iter()
        .filter(|candidate| candidate.verdict.claim().is_some());
    let with_content: FxHashSet<_> = claimed.map(Candidate::neighbourhood).collect();
    let mut candidates = files.to_vec();
    candidates.retain(|candidate| {
        let file = candidate.file;
        match (candidate.verdict, &file.failure) {
            (Verdict::Claimed(_) | Verdict::Tied(..), _) => true,
            // A broken link such as `latest.log` hides no content. One without an extension may be
            // a folder's.
            (Verdict::Unclaimed, Some(_)) => {
                !file.path.is_symlink()
                    || file.extension.is_empty()
                    || looks_like_content(file, true)
            }
            (Verdict::Unclaimed, None) => {
                looks_like_content(file, with_content.contains(&candidate.neighbourhood()))
                    || candidate.is_misnamed
                    || meant_root(file).is_some()
                    || is_lost_companion(file, files)
            }
        }
    });
    candidates
}

/// Whether a format would read a file of this name with one of its own among `others`.
fn is_lost_companion(file: &FoundFile, others: &[Candidate]) -> bool {
    let name = file.path.file_name().unwrap_or_default();
    let mut readers = FORMATS.iter();
    let Some(reader) = readers.find(|reader| {
        reader
            .companions()
            .iter()
            .any(|own| name.eq_ignore_ascii_case(own))
    }) else {
        return false;
    };
    let mut own_files = others
        .iter()
        .filter(|other| other.verdict.format() == Some(reader.format()));
    own_files.any(|own| {
        own.file
            .path
            .ancestors()
            .skip(1)
            .take(2)
            .any(|folder| Some(folder) == file.path.parent())
    })
}

/// The root element that an XML file's own is a slip for.
fn meant_root(file: &FoundFile) -> Option<&'static str> {
    if file.extension != "xml" {
        return None;
    }
    slip_of(
        xml::root_name(file.head())?,
        &["Spawns", "ServerRegions", "places", "names"],
    )
}

fn why_unread(file: &ExaminedFile) -> Option<Diagnostic> {
    let ExaminedFile {
        found,
        verdict,
        meant_name,
    } = file;
    if let Some(cause) = &found.failure {
        return Some(unreadable(found.id, cause));
    }
    let unread = |message: &str| Diagnostic::new(codes::UNREAD_FILE, Span::file(found.id), message);
    Some(match verdict {
        Verdict::Claimed(_) => return None,
        Verdict::Tied(one, other) => {
            let message = format!(
                "this file could be {} or {}, so it is not read",
                one.name(),
                other.name()
            );
            unread(&message)
                .with_hint("give it the name and the folder that its server expects")
                .as_guess()
        }
        Verdict::Unclaimed if meant_name.is_some() => {
            unread("this file is not read under this name").with_suggestion(meant_name.as_deref())
        }
        Verdict::Unclaimed => match meant_root(found) {
            None => unread("this file is in no format that shardwright reads"),
            meant => unread("this file's root element is none that shardwright reads")
                .with_suggestion(meant),
        },
    })
}

fn looks_like_content(file: &FoundFile, is_beside_its_like: bool) -> bool {
    const EXTENSIONS: [&str; 9] = [
        "cfg", "csv", "dfn", "jsdata", "json", "map", "scp", "toml", "xml",
    ];
    const FOLDERS: [&str; 9] = [
        "decoration",
        "decorations",
        "locations",
        "monsters",
        "signs",
        "spawners",
        "spawns",
        "teleporters",
        "templates",
    ];
    EXTENSIONS.contains(&file.extension.as_str())
        && !file.is_named("shard", "toml")
        && (is_beside_its_like || FOLDERS.iter().any(|folder| file.is_under(folder)))
}

//! What becomes of each file of the sources: a format takes it, it is reported, or it is passed over as a copy.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shardwright_content::{
    ContentSettings, CopyKind, Diagnostic, Facets, FileId, PassedOver, Records, SourceFile, Span,
    Text, codes,
};

use crate::copies::Copies;
use crate::file::{FoundFile, unreadable};
use crate::slips::slip_of;
use crate::source::Listed;
use crate::{FORMATS, OpenError, Source, xml};

/// The files of the sources so far.
#[derive(Default)]
pub(crate) struct Claims {
    /// Those that are read or reported.
    taken_paths: FxHashSet<PathBuf>,
    taken: FxHashSet<Identity>,
    /// Those that are not, each with the copy that it is or lies in.
    passed_over: BTreeMap<PathBuf, PassedOver>,
}

/// A file that is, or looks like, content.
struct Candidate<'l> {
    listed: &'l Listed,
    file: FoundFile,
    /// Its format's index in [`FORMATS`].
    format: Option<usize>,
}

/// What two paths have in common if reading both would place everything twice.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    target: PathBuf,
    format: Option<usize>,
    /// A file that is linked into another facet's folder, or another set's, says something new there.
    meaningful_names: Vec<Text>,
}

impl Claims {
    /// Adds a source and its files to the settings, and returns the files of each of the [`FORMATS`].
    pub fn add_source(
        &mut self,
        source: &Source,
        encoding: &'static Encoding,
        settings: &mut ContentSettings,
        records: &mut Records,
    ) -> Result<Vec<Vec<FoundFile>>, OpenError> {
        let root = source.root()?;
        let listed = source.list(&root)?;
        settings.sources.push(root);

        let mut candidates = candidates(&listed, encoding);
        self.drop_copies(&mut candidates);
        self.drop_repeats(&mut candidates, &settings.facets);

        let mut by_format: Vec<Vec<FoundFile>> = FORMATS.iter().map(|_| Vec::new()).collect();
        for Candidate {
            listed,
            mut file,
            format,
        } in candidates
        {
            file.id = FileId(settings.files.len() as u32);
            match (format, &listed.failure) {
                (_, Some(cause)) => records.report(unreadable(file.id, cause)),
                (Some(format), None) => by_format[format].push(file),
                (None, None) => records.report(unread(&file)),
            }
            settings.files.push(SourceFile {
                source: settings.sources.len() - 1,
                relative: listed.relative.clone(),
                path: listed.path.clone(),
                shown: listed.shown.clone(),
            });
        }
        Ok(by_format)
    }

    /// The copies that have a file which no source reads, in the order of their paths.
    pub fn into_passed_over(self) -> Vec<PassedOver> {
        let mut copies = BTreeMap::new();
        for (path, copy) in self.passed_over {
            if !self.taken_paths.contains(&path) {
                copies.insert(copy.path.clone(), copy);
            }
        }
        copies.into_values().collect()
    }

    fn drop_copies(&mut self, candidates: &mut Vec<Candidate>) {
        let content: Vec<&Listed> = candidates
            .iter()
            .map(|candidate| candidate.listed)
            .collect();
        let copies = Copies::among(&content);
        candidates.retain(|Candidate { listed, .. }| {
            let copy = copies.holding(listed);
            if let Some(copy) = copy {
                self.passed_over.insert(listed.path.clone(), copy.clone());
            }
            copy.is_none()
        });
    }

    /// Drops the files that an earlier source has, and the links to files that are read already.
    fn drop_repeats(&mut self, candidates: &mut Vec<Candidate>, facets: &Facets) {
        candidates.retain(|candidate| !self.taken_paths.contains(&candidate.listed.path));
        // The files themselves go first, so that it is always the link that gives way.
        let (links, files): (Vec<&Candidate>, Vec<&Candidate>) = candidates
            .iter()
            .partition(|candidate| candidate.listed.target.is_some());
        for candidate in files.into_iter().chain(links) {
            let Listed { path, shown, .. } = candidate.listed;
            if self.taken.insert(candidate.identity(facets)) {
                self.taken_paths.insert(path.clone());
            } else {
                let link = PassedOver {
                    path: path.clone(),
                    shown: shown.clone(),
                    reason: CopyKind::Link,
                };
                self.passed_over.insert(path.clone(), link);
            }
        }
        candidates.retain(|candidate| self.taken_paths.contains(&candidate.listed.path));
    }
}

impl Candidate<'_> {
    fn identity(&self, facets: &Facets) -> Identity {
        let Candidate {
            listed,
            file,
            format,
        } = self;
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
            target: listed.target.as_ref().unwrap_or(&listed.path).clone(),
            format: *format,
            meaningful_names,
        }
    }
}

/// The files that a format claims, and those that may hide content although none does.
fn candidates<'l>(listed: &'l [Listed], encoding: &'static Encoding) -> Vec<Candidate<'l>> {
    let claim = |listed: &'l Listed| {
        let file = FoundFile::new(listed, encoding);
        let format = FORMATS.iter().position(|format| (format.claims)(&file));
        Candidate {
            listed,
            file,
            format,
        }
    };
    let mut candidates: Vec<Candidate> = listed.par_iter().map(claim).collect();
    let with_content: FxHashSet<_> = candidates
        .iter()
        .filter(|candidate| candidate.format.is_some())
        .map(neighbourhood)
        .collect();
    candidates.retain(|candidate| {
        let Candidate {
            listed,
            file,
            format,
        } = candidate;
        match (format, &listed.failure) {
            (Some(_), _) => true,
            // A broken link such as `latest.log` hides no content. One without an extension may be a folder's.
            (None, Some(_)) => {
                !listed.path.is_symlink()
                    || file.extension.is_empty()
                    || looks_like_content(file, true)
            }
            (None, None) => {
                looks_like_content(file, with_content.contains(&neighbourhood(candidate)))
                    || meant_root(file).is_some()
            }
        }
    });
    candidates
}

/// A file's folder and extension.
fn neighbourhood<'l>(candidate: &Candidate<'l>) -> (Option<&'l Path>, Text) {
    (
        candidate.listed.path.parent(),
        candidate.file.extension.clone(),
    )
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

fn unread(file: &FoundFile) -> Diagnostic {
    let meant = meant_root(file);
    let message = match meant {
        Some(_) => "this file's root element is none that shardwright reads",
        None => "this file is in no format that shardwright reads",
    };
    Diagnostic::new(codes::UNREAD_FILE, Span::file(file.id), message).with_suggestion(meant)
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

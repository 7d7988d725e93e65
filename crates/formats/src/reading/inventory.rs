//! The files of the sources, each with its number and with what the formats make of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{FileId, SourceRoot, Text};
use shardwright_text::Encoding;

use super::layout;
use super::registry::Verdict;
use super::setup::{self, FileSetup};
use super::unclaimed::{self, Unclaimed};
use crate::file::FoundFile;
use crate::source::ListedFile;
use crate::{OpenError, Source};

/// Text that has not been saved, by the path of its file.
pub(super) type Buffers = BTreeMap<PathBuf, Arc<[u8]>>;

/// A file that the formats have looked at.
pub(super) struct ExaminedFile {
    pub found: Arc<FoundFile>,
    pub verdict: Verdict,
    /// What else can be told of it, if no format claims it.
    pub unclaimed: Unclaimed,
    /// What it says of its server.
    pub setup: Option<Box<FileSetup>>,
}

impl ExaminedFile {
    fn new(mut found: FoundFile) -> ExaminedFile {
        let mut verdict = Verdict::on(&found);
        // UOX3 knows its `.scp` files by name alone, and Sphere has the same names.
        if found.extension == "scp" && unclaimed::other_server(&found).is_some() {
            verdict = Verdict::Unclaimed;
        }
        let setup = FileSetup::of(&found, verdict.format());
        let mut unclaimed = Unclaimed::default();
        if verdict.claim().is_none() && setup.is_none() {
            unclaimed = Unclaimed::of(&found);
            // A server's tree can have large files that are none of our business.
            found.drop_text();
        }
        ExaminedFile {
            found: Arc::new(found),
            verdict,
            unclaimed,
            setup,
        }
    }
}

/// All files of all sources, in load order.
#[derive(Default)]
pub(super) struct Inventory {
    pub roots: Vec<SourceRoot>,
    pub files: Vec<Arc<ExaminedFile>>,
    /// The settings of the servers that the sources are parts of.
    pub settings_beside: Vec<(FoundFile, Box<FileSetup>)>,
}

/// A listed file with its place among the sources.
struct Placed {
    source: usize,
    folders_around: Arc<[Text]>,
    listed: ListedFile,
}

impl Inventory {
    /// Lists the sources again. Only new files are examined; the others keep their number.
    pub fn relist(
        &mut self,
        sources: &[Source],
        buffers: &Buffers,
        absent: &BTreeSet<PathBuf>,
        encoding: &'static Encoding,
    ) -> Result<(), OpenError> {
        let mut roots = Vec::new();
        let mut placed = Vec::new();
        let mut settings_beside = Vec::new();
        for (index, source) in sources.iter().enumerate() {
            let root = source.root()?;
            let mut listed = source.list(&root, buffers)?;
            listed.retain(|file| !absent.contains(&file.path));
            let folders_around: Arc<[Text]> =
                layout::folders_around(folder_of(&root), &listed).into();
            settings_beside.extend(setup::settings_beside(
                (index, source),
                &root,
                folder_of(&root),
                &folders_around,
                encoding,
            ));
            placed.extend(listed.into_iter().map(|listed| Placed {
                source: index,
                folders_around: folders_around.clone(),
                listed,
            }));
            roots.push(root);
        }

        let earlier: FxHashMap<(usize, &Path), &Arc<ExaminedFile>> = self
            .files
            .iter()
            .map(|file| ((file.found.source, file.found.path.as_path()), file))
            .collect();
        let known: Vec<Option<&Arc<ExaminedFile>>> = placed
            .iter()
            .map(|file| {
                earlier
                    .get(&(file.source, file.listed.path.as_path()))
                    .copied()
            })
            .collect();
        let known_ids: Vec<Option<FileId>> =
            known.iter().map(|file| Some((*file)?.found.id)).collect();
        let ids = number_files(&known_ids);

        let files = (placed, known, ids)
            .into_par_iter()
            .map(|(placed, known, id)| {
                let found = FoundFile::new(
                    id,
                    placed.source,
                    placed.listed,
                    &placed.folders_around,
                    encoding,
                );
                match known.filter(|known| known.found.is_listed_as(&found)) {
                    Some(known) => known.clone(),
                    None => Arc::new(ExaminedFile::new(found)),
                }
            });
        self.files = files.collect();
        self.roots = roots;
        self.settings_beside = settings_beside;
        Ok(())
    }

    /// The file with a number.
    pub fn file(&self, id: FileId) -> Option<&ExaminedFile> {
        let index = self.files.binary_search_by_key(&id, |file| file.found.id);
        Some(&self.files[index.ok()?])
    }

    /// Examines a file again, from disk or with this unsaved text. It gives what the file was.
    pub fn reexamine(&mut self, index: usize, buffer: Option<Arc<[u8]>>) -> Arc<ExaminedFile> {
        let found = self.files[index].found.afresh(buffer);
        std::mem::replace(&mut self.files[index], Arc::new(ExaminedFile::new(found)))
    }
}

/// The folder of a source, or the one that it is in if it is a file.
fn folder_of(root: &SourceRoot) -> &Path {
    match root.path.parent() {
        Some(parent) if !root.embedded && !root.path.is_dir() => parent,
        _ => &root.path,
    }
}

/// Rising numbers for a list of files, of which those that have a number keep it if they can.
fn number_files(known: &[Option<FileId>]) -> Vec<FileId> {
    fill_gaps(known).unwrap_or_else(|| {
        let all_new = fill_gaps(&vec![None; known.len()]);
        all_new.expect("there are fewer files than numbers")
    })
}

/// Spreads each run of new files evenly between its neighbours, unless there is no room.
fn fill_gaps(known: &[Option<FileId>]) -> Option<Vec<FileId>> {
    let mut ids = Vec::with_capacity(known.len());
    let mut below = 0;
    for run in known.split_inclusive(Option::is_some) {
        let next_known = run.last().copied().flatten();
        let above = next_known.map_or(u32::MAX, |FileId(number)| number);
        let new_count = (run.len() - usize::from(next_known.is_some())) as u32;
        let step = above.checked_sub(below)? / (new_count + 1);
        if step == 0 {
            return None;
        }
        ids.extend((1..=new_count).map(|rank| FileId(below + rank * step)));
        ids.extend(next_known);
        below = above;
    }
    Some(ids)
}

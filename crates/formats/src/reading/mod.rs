//! Reading whole sources, and reading them again after a change.
//!
//! `inventory` lists the files and has the formats classify them, `selection` decides which of them
//! count, `setup` finds the era and the facets, and `registry` has each format parse and link its
//! own. Each keeps its result, and only does again what a change has touched. `alternatives` then
//! switches off what the server would not load with the rest.

mod alternatives;
mod candidates;
mod copies;
mod garbled;
mod grammars;
mod inventory;
mod layout;
mod memo;
mod misnamed;
mod recognition;
mod registry;
mod selection;
mod setup;
mod unclaimed;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use shardwright_content::{
    Content, ContentSettings, DefinitionMemo, Format, Judge, Judges, Records,
};

pub use self::grammars::DataFile;
use self::inventory::{Buffers, Inventory};
use self::memo::LastDefinitions;
use self::registry::AnyCache;
pub(crate) use self::registry::{AnyReader, Registered};
use self::selection::Selection;
use self::setup::Setup;
use crate::dialects::misspelt;
use crate::reader::{Context, Linked};
use crate::{FORMATS, OpenError, ReadOptions, Source};

/// What each format recognises.
pub fn looked_for() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().map(|reader| reader.looks_for())
}

/// Reads sources into one content, the later overriding the earlier.
///
/// Only a source that cannot be opened is an error; all else is among the content's diagnostics. A
/// file that two sources hold is read once.
pub fn read(sources: &[Source], options: &ReadOptions) -> Result<Content, OpenError> {
    SourceCache::new(sources.to_vec(), options.clone()).into_content()
}

/// Some sources with all that has been read of them. It gives what [`read`] would give, as long as
/// it is told of each change, or asked to look for them.
pub struct SourceCache {
    sources: Vec<Source>,
    options: ReadOptions,
    buffers: Buffers,
    /// The files that count as not being there.
    absent: BTreeSet<PathBuf>,
    inventory: Inventory,
    /// Whether files may have come or gone since the inventory was made.
    needs_listing: bool,
    /// None if it has to be made again.
    selection: Option<Selection>,
    /// What the formats have parsed against.
    setup: Setup,
    /// The servers that the formats have parsed for.
    judges: Judges,
    formats: Vec<Box<dyn AnyCache>>,
    definitions: LastDefinitions,
}

impl SourceCache {
    /// A cache that has read nothing yet.
    pub fn new(sources: Vec<Source>, options: ReadOptions) -> SourceCache {
        SourceCache {
            sources,
            options,
            buffers: Buffers::new(),
            absent: BTreeSet::new(),
            inventory: Inventory::default(),
            needs_listing: true,
            selection: None,
            setup: Setup::default(),
            judges: Judges::default(),
            formats: FORMATS.iter().map(|reader| reader.new_cache()).collect(),
            definitions: LastDefinitions::default(),
        }
    }

    /// Starts afresh, but for its buffers, if these sources or options are other than its own. It
    /// says whether they are.
    pub fn configure(&mut self, sources: Vec<Source>, options: ReadOptions) -> bool {
        let differs = sources != self.sources || options != self.options;
        if differs {
            let buffers = std::mem::take(&mut self.buffers);
            *self = SourceCache {
                buffers,
                ..SourceCache::new(sources, options)
            };
        }
        differs
    }

    /// Whether a path starts with the root of one of its sources.
    pub fn has_root_above(&self, path: &Path) -> bool {
        let mut roots = self.sources.iter().filter_map(|source| source.root().ok());
        roots.any(|root| path.starts_with(root.path))
    }

    /// Has `bytes` stand for a file, which need not exist yet; or, with none, the file on disk
    /// again. The path is absolute, and within a source's root.
    pub fn set_buffer(&mut self, path: &Path, bytes: Option<Arc<[u8]>>) {
        match bytes {
            Some(bytes) => self.buffers.insert(path.to_owned(), bytes),
            None => self.buffers.remove(path),
        };
        self.note_change(path);
    }

    /// Has these files, and no others, count as not being there.
    pub fn set_absent(&mut self, paths: BTreeSet<PathBuf>) {
        self.needs_listing |= paths != self.absent;
        self.absent = paths;
    }

    /// The unsaved text of a file.
    pub fn buffer(&self, path: &Path) -> Option<&Arc<[u8]>> {
        self.buffers.get(path)
    }

    /// Notes that a file or a folder was written, made or deleted.
    pub fn note_change(&mut self, path: &Path) {
        let is_there = self.buffers.contains_key(path) || path.is_file();
        let mut is_known = false;
        for index in 0..self.inventory.files.len() {
            let found = &self.inventory.files[index].found;
            if found.lies_at_or_under(path) {
                is_known |= found.path == path && found.failure.is_none();
                self.reexamine(index);
            }
        }
        self.needs_listing |= !is_known || !is_there;
    }

    /// Looks on disk for changes that it has not been told of.
    pub fn look_for_changes(&mut self) {
        let files = self.inventory.files.par_iter();
        let changed: Vec<usize> = files
            .positions(|file| file.found.has_changed_on_disk())
            .collect();
        for index in changed {
            self.reexamine(index);
        }
        self.needs_listing = true;
    }

    fn reexamine(&mut self, index: usize) {
        let found = &self.inventory.files[index].found;
        if self.inventory.roots[found.source].embedded {
            return;
        }
        let buffer = self.buffers.get(&found.path).cloned();
        let before = self.inventory.reexamine(index, buffer);
        if !selection::is_selected_alike(&before, &self.inventory.files[index]) {
            self.selection = None;
        }
    }

    /// The content of the sources as they are now.
    pub fn content(&mut self) -> Result<Content, OpenError> {
        let (pieces, settings) = self.link()?;
        let memo = self.definitions.memo_for(&pieces, &settings);
        Ok(settle(pieces, settings, memo))
    }

    /// As [`SourceCache::content`], for the last time.
    pub fn into_content(mut self) -> Result<Content, OpenError> {
        let (pieces, settings) = self.link()?;
        // Without the cache the pieces have no other owner, and need not be copied.
        drop(self);
        Ok(settle(pieces, settings, Arc::default()))
    }

    /// Servers are recognised by the names of files, so only a new listing can change them.
    fn recognise_servers(&mut self) {
        let judges = recognition::recognise(&self.inventory, self.options.engine);
        let standing = |judge: &Judge| (judge.engine, judge.is_sure);
        let standings = judges.0.iter().map(standing);
        if standings.ne(self.judges.0.iter().map(standing)) {
            for format in &mut self.formats {
                format.clear();
            }
        }
        self.judges = judges;
    }

    /// The records of all files in load order, and what they were read against.
    fn link(&mut self) -> Result<(Vec<Arc<Records>>, ContentSettings), OpenError> {
        if self.needs_listing {
            self.inventory.relist(
                &self.sources,
                &self.buffers,
                &self.absent,
                self.options.encoding,
            )?;
            self.needs_listing = false;
            self.selection = None;
            self.recognise_servers();
        }
        let inventory = &self.inventory;
        let selection = self
            .selection
            .get_or_insert_with(|| Selection::of(inventory, &self.options.exclude));
        let mut first = Records {
            diagnostics: selection.diagnostics(inventory),
            ..Records::default()
        };

        let claimed = selection.claimed(inventory);
        let mut setup = Setup::of(&selection.setups(inventory), self.options.era);
        for format in &mut self.formats {
            format.set_files(&claimed);
            first.append(format.define_facets(&mut setup.facets));
        }
        if setup != self.setup {
            for format in &mut self.formats {
                format.clear();
            }
            self.setup = setup.clone();
        }

        let options = FORMATS.iter().map(|reader| ReadOptions {
            era: setup.era_for(reader.format()),
            ..self.options.clone()
        });
        let options: Vec<ReadOptions> = options.collect();
        let context = Context {
            options: &self.options,
            facets: &setup.facets,
            decorated: &setup.decorated,
            config: &setup.config,
            judges: &self.judges,
        };
        let formats = self.formats.par_iter_mut().zip(&options);
        let mut linked: Vec<Linked> = formats
            .flat_map_iter(|(format, options)| format.link(&Context { options, ..context }))
            .collect();
        alternatives::switch_off(&mut linked, inventory, &context);
        // The sort is stable, so the load order is by source, then by format, then the format's
        // own.
        linked.sort_by_key(|piece| piece.source);
        let mut pieces = vec![Arc::new(first)];
        pieces.extend(linked.into_iter().map(|piece| piece.records));

        let settings = ContentSettings {
            sources: inventory.roots.clone(),
            files: selection.source_files(inventory),
            passed_over: selection.passed_over.clone(),
            excluded: selection.excluded.clone(),
            of_other_servers: selection.of_other_servers.clone(),
            era: setup.main_era().map(|found| found.era),
            era_from: setup.main_era().and_then(|found| found.file.clone()),
            template_era: setup.era_for(Format::Uox3).or(Format::Uox3.default_era()),
            facets: setup.facets,
            judges: self.judges.clone(),
            aliases: self.options.aliases.clone(),
        };
        Ok((pieces, settings))
    }
}

fn settle(
    mut pieces: Vec<Arc<Records>>,
    settings: ContentSettings,
    memo: Arc<DefinitionMemo>,
) -> Content {
    // Pieces that are kept for the next edit have to be copied, which each core does half of.
    let second_half = pieces.split_off(pieces.len() / 2);
    let (mut records, rest) = rayon::join(|| joined(pieces), || joined(second_half));
    records.append(rest);
    garbled::remove(&settings, &mut records);
    misspelt::report_types(&settings, &mut records);
    Content::with_memo(records, settings, memo)
}

fn joined(pieces: Vec<Arc<Records>>) -> Records {
    let mut records = Records::default();
    for piece in pieces {
        match Arc::try_unwrap(piece) {
            Ok(own) => records.append(own),
            Err(shared) => records.extend_from(&shared),
        }
    }
    records
}

//! The formats behind one interface, each with what it has parsed and linked so far.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use rayon::prelude::*;
use shardwright_content::{Facets, Format, Records};

use crate::FORMATS;
use crate::editing::adding::Addition;
use crate::editing::spawners::SpawnerChange;
use crate::editing::{Anatomy, Edited, EntryText};
use crate::file::FoundFile;
use crate::reader::{ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader};

/// A [`Reader`] without its types, so that all can be in one list.
pub(crate) trait AnyReader: Sync {
    fn format(&self) -> Format;
    fn companions(&self) -> &'static [&'static str];
    fn looks_for(&self) -> &'static str;
    fn classify(&self, file: &FoundFile) -> Option<AnyClaim>;
    fn needs_neighbour(&self, name: &str, neighbour: &str) -> bool;
    fn anatomies(&self, entries: &[EntryText]) -> Vec<Option<Anatomy>>;
    fn add(&self, addition: &Addition) -> Edited;
    fn change_spawner(&self, change: &SpawnerChange) -> Edited;
    fn new_cache(&self) -> Box<dyn AnyCache>;
}

/// A [`Claim`](crate::reader::Claim) of any format.
pub(crate) struct AnyClaim {
    pub format: Format,
    pub evidence: Evidence,
    pub(super) kind: Box<dyn Any + Send + Sync>,
}

/// What the formats make of one file.
pub(crate) enum Verdict {
    Unclaimed,
    Claimed(AnyClaim),
    /// Two formats have equally good claims.
    Tied(Format, Format),
}

impl Verdict {
    pub fn on(file: &FoundFile) -> Verdict {
        let mut claims: Vec<AnyClaim> = FORMATS
            .iter()
            .filter_map(|reader| reader.classify(file))
            .collect();
        claims.sort_by_key(|claim| claim.evidence);
        match (claims.pop(), claims.pop()) {
            (None, _) => Verdict::Unclaimed,
            (Some(best), Some(rival)) if rival.evidence == best.evidence => {
                Verdict::Tied(rival.format, best.format)
            }
            (Some(best), _) => Verdict::Claimed(best),
        }
    }

    pub fn claim(&self) -> Option<&AnyClaim> {
        match self {
            Verdict::Claimed(claim) => Some(claim),
            Verdict::Unclaimed | Verdict::Tied(..) => None,
        }
    }

    pub fn format(&self) -> Option<Format> {
        self.claim().map(|claim| claim.format)
    }
}

/// The entry of a reader in [`FORMATS`].
pub(crate) struct Registered<R>(PhantomData<fn() -> R>);

impl<R> Registered<R> {
    pub const READER: Registered<R> = Registered(PhantomData);
}

impl<R: Reader> AnyReader for Registered<R> {
    fn companions(&self) -> &'static [&'static str] {
        R::COMPANIONS
    }

    fn format(&self) -> Format {
        R::FORMAT
    }

    fn looks_for(&self) -> &'static str {
        R::LOOKS_FOR
    }

    fn classify(&self, file: &FoundFile) -> Option<AnyClaim> {
        let claim = R::classify(file)?;
        Some(AnyClaim {
            format: R::FORMAT,
            evidence: claim.evidence,
            kind: Box::new(claim.kind),
        })
    }

    fn needs_neighbour(&self, name: &str, neighbour: &str) -> bool {
        R::needs_neighbour(name, neighbour)
    }

    fn anatomies(&self, entries: &[EntryText]) -> Vec<Option<Anatomy>> {
        R::anatomies(entries)
    }

    fn add(&self, addition: &Addition) -> Edited {
        R::add(addition)
    }

    fn change_spawner(&self, change: &SpawnerChange) -> Edited {
        R::change_spawner(change)
    }

    fn new_cache(&self) -> Box<dyn AnyCache> {
        Box::new(Cache::<R> {
            reader: R::default(),
            files: Vec::new(),
            linked: None,
        })
    }
}

/// What one format has made of its files so far.
pub(crate) trait AnyCache: Send {
    /// Picks the format's own from all claimed files, and keeps what it has of the unchanged ones.
    fn set_files(&mut self, files: &[(&Arc<FoundFile>, &AnyClaim)]);
    fn define_facets(&self, facets: &mut Facets) -> Records;
    /// Forgets all that was parsed, for when the context has changed.
    fn clear(&mut self);
    /// Parses what is new, and links again if anything is.
    fn link(&mut self, context: &Context) -> Vec<Linked>;
}

struct Cache<R: Reader> {
    reader: R,
    /// In load order.
    files: Vec<CachedFile<R>>,
    linked: Option<Vec<Linked>>,
}

struct CachedFile<R: Reader> {
    file: ClaimedFile<R::Kind>,
    parsed: Option<Arc<R::Parsed>>,
}

impl<R: Reader> AnyCache for Cache<R> {
    fn set_files(&mut self, files: &[(&Arc<FoundFile>, &AnyClaim)]) {
        let earlier = std::mem::take(&mut self.files);
        for (found, claim) in files.iter().filter(|(_, claim)| claim.format == R::FORMAT) {
            let kind: &R::Kind = claim
                .kind
                .downcast_ref()
                .expect("the format made this claim");
            let position = earlier.binary_search_by_key(&found.id, |cached| cached.file.id);
            let unchanged = position.ok().map(|position| &earlier[position]);
            let unchanged = unchanged.filter(|cached| cached.file.version == found.version);
            self.files.push(CachedFile {
                file: ClaimedFile {
                    kind: kind.clone(),
                    found: Arc::clone(found),
                },
                parsed: unchanged.and_then(|cached| cached.parsed.clone()),
            });
        }
        if self.files.len() != earlier.len()
            || self.files.iter().any(|cached| cached.parsed.is_none())
        {
            self.linked = None;
        }
    }

    fn define_facets(&self, facets: &mut Facets) -> Records {
        let files: Vec<_> = self.files.iter().map(|cached| &cached.file).collect();
        R::define_facets(&files, facets)
    }

    fn clear(&mut self) {
        for cached in &mut self.files {
            cached.parsed = None;
        }
        self.reader = R::default();
        self.linked = None;
    }

    fn link(&mut self, context: &Context) -> Vec<Linked> {
        if self.files.is_empty() {
            return Vec::new();
        }
        let linked = self.linked.get_or_insert_with(|| {
            let files = self
                .files
                .par_iter_mut()
                .map(|cached| cached.parse(context));
            self.reader.link(&files.collect::<Vec<_>>(), context)
        });
        linked.clone()
    }
}

impl<R: Reader> CachedFile<R> {
    fn parse(&mut self, context: &Context) -> ParsedFile<R::Kind, R::Parsed> {
        let parsed = self
            .parsed
            .get_or_insert_with(|| Arc::new(R::parse(&self.file, context)));
        ParsedFile {
            parsed: parsed.clone(),
            file: ClaimedFile {
                kind: self.file.kind.clone(),
                found: self.file.found.clone(),
            },
        }
    }
}

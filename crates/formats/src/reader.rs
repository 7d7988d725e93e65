//! What a format has to supply to be read.
//!
//! Reading has three phases. A format *classifies* each file by its place and its start. It
//! *parses* each file that it has claimed, alone. And it *links* what it parsed, across all
//! sources. Each result is kept until what it depends on changes, so all three must be pure.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::Arc;

use shardwright_content::{
    Engine, Era, Facets, FileId, FileInSet, Format, Judges, Records, Text, same_key,
};
use shardwright_text::Encoding;

use crate::Exclusions;
use crate::dialects::decoration_folders::DecoratedPath;
use crate::editing::adding::Addition;
use crate::editing::spawners::SpawnerChange;
use crate::editing::{Anatomy, EditRefusal, Edited, EntryText};
use crate::file::FoundFile;

/// What to read of the sources, and how.
#[derive(Debug, Clone, PartialEq)]
pub struct ReadOptions {
    /// The era. Without one it is that of the server's own settings, or else each format's default.
    pub era: Option<Era>,
    /// The server to check for. Without one, it is recognised from the sources.
    pub engine: Option<Engine>,
    /// Sets to read that are off by default.
    pub sets_on: BTreeSet<String>,
    /// Sets not to read that are on by default.
    pub sets_off: BTreeSet<String>,
    /// Files not to read.
    pub exclude: Exclusions,
    /// The encoding of files without a byte-order mark.
    pub encoding: &'static Encoding,
    /// Names that spawners and decorations use, each with the template that it stands for.
    pub aliases: BTreeMap<String, String>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        ReadOptions {
            era: None,
            engine: None,
            sets_on: BTreeSet::new(),
            sets_off: BTreeSet::new(),
            exclude: Exclusions::default(),
            encoding: encoding_rs::UTF_8,
            aliases: BTreeMap::new(),
        }
    }
}

/// The reader of one format. Its value is what it keeps from one linking to the next, to link
/// faster.
pub(crate) trait Reader: Default + Send + 'static {
    const FORMAT: Format;
    /// What it recognises, for a user whose source has nothing recognisable.
    const LOOKS_FOR: &'static str;

    /// The names of files that it knows only by what they hold, and that lie beside its others or
    /// just above them. One that is there and is not claimed may be broken, and is reported.
    const COMPANIONS: &'static [&'static str] = &[];

    /// Which of the format's kinds of file one is.
    type Kind: Clone + Send + Sync + 'static;
    /// What one file says.
    type Parsed: Send + Sync + 'static;

    /// Claims a file. It may claim one that it knows to hold no content.
    fn classify(file: &FoundFile) -> Option<Claim<Self::Kind>>;

    /// Whether a source that is only the file `_name` also needs `_neighbour` from beside it.
    fn needs_neighbour(_name: &str, _neighbour: &str) -> bool {
        false
    }

    /// Defines facets, before any format parses anything. The files are in load order.
    fn define_facets(_files: &[&ClaimedFile<Self::Kind>], _facets: &mut Facets) -> Records {
        Records::default()
    }

    /// Parses one file, without a look at any other.
    fn parse(file: &ClaimedFile<Self::Kind>, context: &Context) -> Self::Parsed;

    /// Makes the records of all the format's files, which are in load order. There is at least one.
    fn link(
        &mut self,
        files: &[ParsedFile<Self::Kind, Self::Parsed>],
        context: &Context,
    ) -> Vec<Linked>;

    /// Parses some entries of one file again, to say which of their bytes an edit would touch.
    /// There is at least one, and they are in order.
    fn anatomies(_entries: &[EntryText]) -> Vec<Option<Anatomy>> {
        Vec::new()
    }

    /// Writes a new entry after one of its own.
    fn add(_addition: &Addition) -> Edited {
        Err(EditRefusal::Unusual)
    }

    /// Writes a change to one of its spawners.
    fn change_spawner(_change: &SpawnerChange) -> Edited {
        Err(EditRefusal::Unusual)
    }
}

/// A format's word that a file is its own.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Claim<Kind> {
    pub kind: Kind,
    pub evidence: Evidence,
}

/// What a claim rests on. The strongest claim wins, and a tie is reported instead of guessed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    /// The file lies in the format's folders, and nothing more is known of it.
    Surroundings,
    /// Its name, or that of its folder, is one that the format uses.
    Path,
    /// What it holds is in the format.
    Content,
    /// It says which format it is in.
    Mark,
}

impl<Kind: PartialEq> Claim<Kind> {
    pub fn new(kind: Kind, evidence: Evidence) -> Claim<Kind> {
        Claim { kind, evidence }
    }

    /// The claim to a file whose path and content may each suggest a kind. The path decides, as it
    /// does for a server, and it also knows a file that is broken or empty.
    pub fn weigh(by_path: Option<Kind>, by_content: Option<Kind>) -> Option<Claim<Kind>> {
        let evidence = if by_content.is_some() {
            Evidence::Content
        } else {
            Evidence::Path
        };
        Some(Claim::new(by_path.or(by_content)?, evidence))
    }
}

/// A file that a format has claimed.
pub(crate) struct ClaimedFile<Kind> {
    pub kind: Kind,
    pub found: Arc<FoundFile>,
}

impl<Kind> Deref for ClaimedFile<Kind> {
    type Target = FoundFile;

    fn deref(&self) -> &FoundFile {
        &self.found
    }
}

/// A file with what was parsed from it.
pub(crate) struct ParsedFile<Kind, Parsed> {
    pub file: ClaimedFile<Kind>,
    pub parsed: Arc<Parsed>,
}

/// Some records of one source. Those of one source and format load in the order given.
#[derive(Clone)]
pub(crate) struct Linked {
    pub source: usize,
    /// The file that they are all of, if they need nothing from any other.
    pub file: Option<FileId>,
    pub records: Arc<Records>,
}

impl Linked {
    pub fn new(source: usize, records: Records) -> Linked {
        Linked::shared(source, Arc::new(records))
    }

    pub fn shared(source: usize, records: Arc<Records>) -> Linked {
        Linked {
            source,
            file: None,
            records,
        }
    }
}

impl<Kind> ParsedFile<Kind, Records> {
    /// Its records as they are, for a format whose files do not refer to each other.
    pub fn unlinked(&self) -> Linked {
        Linked {
            source: self.file.source,
            file: Some(self.file.id),
            records: self.parsed.clone(),
        }
    }
}

/// The files of each source that has any.
pub(crate) fn by_source<Kind, Parsed>(
    files: &[ParsedFile<Kind, Parsed>],
) -> impl Iterator<Item = &[ParsedFile<Kind, Parsed>]> {
    files.chunk_by(|one, next| one.file.source == next.file.source)
}

/// What a format parses and links against.
pub(crate) struct Context<'a> {
    /// Its era is the one in force, wherever that came from.
    pub options: &'a ReadOptions,
    pub facets: &'a Facets,
    /// Where the shard's scripts place its folders of decorations.
    pub decorated: &'a [DecoratedPath],
    /// The values of ServUO's `Config` folder.
    pub config: &'a BTreeMap<Text, Text>,
    pub judges: &'a Judges,
}

impl Context<'_> {
    /// The server whose rules the files of a format are checked by.
    pub fn engine_for(&self, format: Format) -> Option<Engine> {
        self.judges.engine_for(format)
    }

    /// Whether to read an optional set. Either way the set is noted, so that users can be told of
    /// it.
    pub fn wants_set(&self, name: &str, by_default: bool, records: &mut Records) -> bool {
        let lists = |names: &BTreeSet<String>| names.iter().any(|listed| same_key(listed, name));
        let is_wanted =
            lists(&self.options.sets_on) || (by_default && !lists(&self.options.sets_off));
        if is_wanted {
            records.sets_on.push(name.into());
        } else {
            records.sets_off.push(name.into());
        }
        is_wanted
    }

    /// As [`Context::wants_set`], for a whole file whose set can go off without being named, so that
    /// a world has to be told why its objects are gone.
    pub fn wants_file(
        &self,
        file: FileId,
        set: &str,
        by_default: bool,
        records: &mut Records,
    ) -> bool {
        let is_wanted = self.wants_set(set, by_default, records);
        if !is_wanted {
            let set = set.into();
            records.files_off.push(FileInSet { file, set });
        }
        is_wanted
    }
}

//! Settled records, with the files that they were read from.

mod definitions;
mod memo;
mod places;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::definitions::Definition;
use self::definitions::DefinitionIndex;
pub use self::memo::DefinitionMemo;
use self::places::PlaceIndex;
use crate::fingerprint::Fingerprints;
use crate::{
    Damage, Engine, Era, Excluded, Facets, FileId, Format, Judges, Kind, PassedOver, Position,
    Records, SourceFile, SourceRoot, SourceText, Span, Text, Weights, settle,
};

/// What content is read against.
#[derive(Debug, Clone, Default)]
pub struct ContentSettings {
    /// The sources, in order.
    pub sources: Vec<SourceRoot>,
    /// Their files, in load order.
    pub files: Vec<SourceFile>,
    /// The files and folders within them that were not read on purpose.
    pub passed_over: Vec<PassedOver>,
    /// The files that the user's patterns leave out.
    pub excluded: Excluded,
    /// The sources, by index, that hold only the files of a server that is not read, with its name.
    pub of_other_servers: Vec<(usize, &'static str)>,
    /// The shard's facets.
    pub facets: Facets,
    /// The era that the user named, or else that of the server's own settings.
    pub era: Option<Era>,
    /// The file of the server's settings that gave the era, as it is shown.
    pub era_from: Option<Text>,
    /// The era of UOX3's templates, if that is not `era`: each server's settings are its own.
    pub template_era: Option<Era>,
    /// The servers that the content is checked for.
    pub judges: Judges,
    /// Names that spawners and decorations use, each with the template that it stands for.
    pub aliases: BTreeMap<String, String>,
}

/// A shard's content: [`Records`] without what is overridden, doubled or out of bounds, and indexed
/// by name.
#[derive(Debug)]
pub struct Content {
    records: Records,
    set_aside: Records,
    settings: ContentSettings,
    definitions: Arc<DefinitionIndex>,
    places: PlaceIndex,
    /// For each file, the extents of its entries.
    pub(crate) extents: OnceLock<Vec<Vec<Span>>>,
    pub(crate) past_limit: FxHashSet<(Kind, Text)>,
    pub(crate) tagged: OnceLock<FxHashMap<Text, Vec<usize>>>,
    pub(crate) spliced_weights: OnceLock<FxHashMap<(Kind, Text), u64>>,
    /// For each table, the weights of its entries.
    pub(crate) table_weights: Vec<OnceLock<Weights>>,
    pub(crate) fingerprints: Fingerprints,
    pub(crate) memo: Arc<DefinitionMemo>,
}

impl Deref for Content {
    type Target = Records;

    fn deref(&self) -> &Records {
        &self.records
    }
}

impl Default for Content {
    fn default() -> Content {
        Content::new(Records::default(), ContentSettings::default())
    }
}

impl Content {
    /// Settles and indexes records. What that finds is added to their diagnostics, which end up in
    /// file order.
    pub fn new(records: Records, settings: ContentSettings) -> Content {
        Content::with_memo(records, settings, Arc::default())
    }

    /// As [`Content::new`], and quicker with the memo of an earlier content. That must have been
    /// made of the very same definitions and scripts, for the same servers, era and aliases.
    pub fn with_memo(
        mut records: Records,
        settings: ContentSettings,
        memo: Arc<DefinitionMemo>,
    ) -> Content {
        // Neither half looks at the other's records, so they are made side by side.
        let mut defined = records.take_definitions();
        let (definitions, (set_aside, places)) = rayon::join(
            || {
                crate::validate::validate(&mut defined, &memo);
                settle::settle_definitions(&mut defined, &settings);
                let index = || Arc::new(DefinitionIndex::new(&defined, &settings));
                memo.index.get_or_init(index).clone()
            },
            || {
                let set_aside = settle::settle_placed(&mut records, &settings);
                (set_aside, PlaceIndex::new(&records))
            },
        );
        records.append(defined);
        let mut content = Content {
            definitions,
            places,
            table_weights: vec![OnceLock::new(); records.tables.len()],
            fingerprints: Fingerprints::default(),
            records,
            set_aside,
            settings,
            extents: OnceLock::new(),
            past_limit: FxHashSet::default(),
            tagged: OnceLock::new(),
            memo,
            spliced_weights: OnceLock::new(),
        };
        let inheritance = &content.memo.inheritance;
        let (diagnostics, past_limit) = inheritance
            .get_or_init(|| content.check_inheritance())
            .clone();
        content.past_limit = past_limit;
        content.records.diagnostics.extend(diagnostics);
        content
            .records
            .diagnostics
            .sort_by_key(|diagnostic| diagnostic.span);
        content
    }

    /// What has been worked out from its definitions. Contents with one memo have the same ones.
    pub fn memo(&self) -> &Arc<DefinitionMemo> {
        &self.memo
    }

    /// The placed records that do not count: those that are overridden, doubled or out of bounds.
    pub fn set_aside(&self) -> &Records {
        &self.set_aside
    }

    /// What the content was read against.
    pub fn settings(&self) -> &ContentSettings {
        &self.settings
    }

    /// The shard's facets.
    pub fn facets(&self) -> &Facets {
        &self.settings.facets
    }

    /// The files that were found, in load order.
    pub fn files(&self) -> &[SourceFile] {
        &self.settings.files
    }

    /// A file; none for [`Span::BUILT_IN`].
    pub fn file(&self, id: FileId) -> Option<&SourceFile> {
        self.settings.file(id)
    }

    /// The format that something is written in.
    pub fn format_of(&self, span: Span) -> Option<Format> {
        self.file(span.file)?.format
    }

    /// The server whose rules something is checked by; none if no server loads its format.
    pub fn engine_of(&self, span: Span) -> Option<Engine> {
        self.settings.engine_of(span)
    }

    /// The text of the file that a span lies in; none for a whole file.
    pub fn text_around(&self, span: Span) -> Option<&SourceText> {
        let text = self.file(span.file)?.text.as_deref();
        text.filter(|_| !span.is_whole_file())
    }

    /// The line and column at which a span starts; none for a whole file.
    pub fn position(&self, span: Span) -> Option<Position> {
        Some(self.text_around(span)?.position(span.start as usize))
    }

    /// The line on which a span starts, from 1; 0 for a whole file.
    pub fn line_of(&self, span: Span) -> u32 {
        let text = self.text_around(span);
        text.map_or(0, |text| text.line_at(span.start as usize))
    }

    /// A span as messages write it: `path:line`.
    pub fn locate(&self, span: Span) -> String {
        match (self.file(span.file), self.line_of(span)) {
            (None, _) => "built in".to_owned(),
            (Some(file), 0) => file.shown.to_string(),
            (Some(file), line) => format!("{}:{line}", file.shown),
        }
    }

    /// The era in which [`Action::InEra`](crate::Action::InEra) statements are judged. Only UOX3
    /// has them, so its default applies.
    pub fn template_era(&self) -> Era {
        self.settings
            .template_era
            .or(self.settings.era)
            .unwrap_or(Era::Lbr)
    }

    /// Whether some file could not be read at all.
    pub fn has_unreadable_file(&self) -> bool {
        self.diagnostics
            .iter()
            .any(|diagnostic| diagnostic.code.damage == Damage::Whole)
    }
}

impl ContentSettings {
    /// Where a file is among [`ContentSettings::files`].
    pub fn file_index(&self, id: FileId) -> Option<usize> {
        self.files.binary_search_by_key(&id, |file| file.id).ok()
    }

    /// The file with a number.
    pub fn file(&self, id: FileId) -> Option<&SourceFile> {
        Some(&self.files[self.file_index(id)?])
    }

    /// As [`Content::engine_of`].
    pub fn engine_of(&self, span: Span) -> Option<Engine> {
        self.judges.engine_for(self.file(span.file)?.format?)
    }

    /// The index of the source that a span lies in.
    pub(crate) fn source_of(&self, span: Span) -> usize {
        self.file(span.file).map_or(0, |file| file.source)
    }
}

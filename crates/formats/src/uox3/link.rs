//! Joins the parsed files of all sources.
//!
//! NPCs take texts from the dictionary and sounds from the creatures, spawn regions inherit from
//! each other, regions name music lists, and spawn containers need to know who else uses their
//! list. The large folders are linked again only when something that they depend on has changed.

use std::collections::BTreeSet;

use shardwright_content::{
    Content, Diagnostic, FileId, Format, Records, Severity, Span, Subject, Template, Text, codes,
};

use super::creatures::{Creature, Creatures};
use super::dfn_file::DfnFile;
use super::dictionary::{Dictionary, DictionaryFile};
use super::layout::FileKind;
use super::namespace::Namespace;
use super::npcs::NpcBlock;
use super::regions::RegionBlock;
use super::scripts::{self, ScriptList};
use super::spawn_regions::WrittenRegion;
use super::{Uox3File, containers, npcs, regions, spawn_regions};
use crate::reader::{Context, Linked, ParsedFile, by_source};

type Files = [ParsedFile<FileKind, Uox3File>];

/// What the last linking made of the large folders.
#[derive(Default)]
pub(super) struct LinkedFolders {
    npcs: Cached<Vec<u64>>,
    spawns: Cached<Vec<u64>>,
    items: Cached<ItemInputs>,
}

#[derive(Default, PartialEq)]
struct ItemInputs {
    versions: Vec<u64>,
    lists_picked_elsewhere: BTreeSet<Text>,
}

/// Some linked records, with all that they were made from. Empty inputs give no records.
#[derive(Default)]
struct Cached<Inputs> {
    inputs: Inputs,
    pieces: Vec<Linked>,
}

impl<Inputs: PartialEq> Cached<Inputs> {
    fn get_or_link(
        &mut self,
        inputs: Inputs,
        link: impl FnOnce(&Inputs) -> Vec<Linked>,
    ) -> Vec<Linked> {
        if inputs != self.inputs {
            self.pieces = link(&inputs);
            self.inputs = inputs;
        }
        self.pieces.clone()
    }
}

impl LinkedFolders {
    pub fn link(&mut self, files: &Files, context: &Context) -> Vec<Linked> {
        let folders = Folders::of(files);
        let inheritance = Inheritance::new(files, context);

        let for_npcs = [FileKind::Npcs, FileKind::Creatures, FileKind::Dictionary];
        let (npcs, spawns) = rayon::join(
            || {
                let inputs = versions_of(files, &for_npcs);
                self.npcs
                    .get_or_link(inputs, |_| folders.link_npcs(&inheritance))
            },
            || {
                let inputs = versions_of(files, &[FileKind::Spawns]);
                self.spawns.get_or_link(inputs, |_| {
                    spawn_regions::link(&folders.spawns, context.facets)
                })
            },
        );
        let item_inputs = ItemInputs {
            versions: versions_of(files, &[FileKind::Items]),
            lists_picked_elsewhere: containers::picked_lists(npcs.iter().chain(&spawns)),
        };
        let mut pieces = self.items.get_or_link(item_inputs, |inputs| {
            let mut items = Namespace::new(&folders.items).pieces(None);
            containers::fill(&mut items, &inputs.lists_picked_elsewhere, &inheritance);
            items
        });

        pieces.extend(npcs);
        pieces.extend(Namespace::new(&folders.colors).pieces(None));
        pieces.extend(spawns);
        pieces.extend(regions::link(&Namespace::new(&folders.regions)));
        pieces.extend(Namespace::new(&folders.locations).pieces(Some(Subject::Locations)));
        pieces.push(Linked::new(files[0].file.source, folders.judge_scripts()));
        pieces.extend(folders.complete);
        pieces.extend(by_source(files).map(report_unread_folders));
        pieces
    }
}

/// Tells the present state of the files of some kinds from any other.
fn versions_of(files: &Files, kinds: &[FileKind]) -> Vec<u64> {
    files
        .iter()
        .filter(|parsed| kinds.contains(&parsed.file.kind))
        .map(|parsed| parsed.file.version)
        .collect()
}

/// The parsed files of each kind, in load order.
#[derive(Default)]
struct Folders<'f> {
    items: Vec<&'f DfnFile<()>>,
    npcs: Vec<&'f DfnFile<NpcBlock>>,
    colors: Vec<&'f DfnFile<()>>,
    creatures: Vec<&'f DfnFile<Option<Creature>>>,
    spawns: Vec<&'f DfnFile<WrittenRegion>>,
    regions: Vec<&'f DfnFile<RegionBlock>>,
    locations: Vec<&'f DfnFile<()>>,
    dictionaries: Vec<&'f DictionaryFile>,
    script_lists: Vec<&'f ScriptList>,
    complete: Vec<Linked>,
}

impl<'f> Folders<'f> {
    fn of(files: &'f Files) -> Self {
        let mut folders = Folders::default();
        for ParsedFile { file, parsed } in files {
            match &**parsed {
                Uox3File::Items(items) => folders.items.push(items),
                Uox3File::Npcs(npcs) => folders.npcs.push(npcs),
                Uox3File::Colors(colors) => folders.colors.push(colors),
                Uox3File::Creatures(creatures) => folders.creatures.push(creatures),
                Uox3File::Spawns(spawns) => folders.spawns.push(spawns),
                Uox3File::Regions(regions) => folders.regions.push(regions),
                Uox3File::Locations(locations) => folders.locations.push(locations),
                Uox3File::Dictionary(dictionary) => folders.dictionaries.push(dictionary),
                Uox3File::Scripts(list) => folders.script_lists.push(list),
                Uox3File::Complete(records) => folders.complete.push(Linked {
                    file: None,
                    source: file.source,
                    records: records.clone(),
                }),
                Uox3File::Nothing => {}
            }
        }
        folders
    }

    fn judge_scripts(&self) -> Records {
        let uses = (self.items.iter().flat_map(|file| &file.scripts))
            .chain(self.npcs.iter().flat_map(|file| &file.scripts))
            .chain(self.regions.iter().flat_map(|file| &file.scripts));
        let mut records = Records::default();
        scripts::judge(uses, &self.script_lists, &mut records);
        records
    }

    fn link_npcs(&self, inheritance: &Inheritance) -> Vec<Linked> {
        let creatures = Namespace::new(&self.creatures);
        let dictionary = Dictionary {
            files: &self.dictionaries,
        };
        let mut pieces = creatures.pieces(None);
        for file in dictionary.files {
            pieces.push(file.diagnostics.clone());
        }
        pieces.extend(npcs::link(
            &Namespace::new(&self.npcs),
            &dictionary,
            &Creatures::new(&creatures),
            inheritance,
        ));
        pieces
    }
}

/// What it takes to apply inheritance to some templates as the whole shard will.
pub(super) struct Inheritance<'a> {
    /// The source of each file.
    sources: Vec<(FileId, usize)>,
    context: &'a Context<'a>,
}

impl<'a> Inheritance<'a> {
    fn new(files: &Files, context: &'a Context<'a>) -> Self {
        let sources = files
            .iter()
            .map(|parsed| (parsed.file.id, parsed.file.source))
            .collect();
        Inheritance { sources, context }
    }

    /// A content of only these templates, which are in load order. It lacks the overridden ones.
    pub fn among(&self, templates: Vec<Template>) -> Content {
        let options = self.context.options;
        let definitions = Records {
            templates,
            ..Records::default()
        };
        let sources = self.sources.iter().copied();
        Content::for_linking(
            Format::Uox3,
            definitions,
            sources,
            options.era,
            &options.aliases,
        )
    }
}

/// Names each folder of one source that is not read, at its first file.
fn report_unread_folders(files: &Files) -> Linked {
    let mut records = Records::default();
    let mut reported = BTreeSet::new();
    for ParsedFile { file, .. } in files {
        if let FileKind::InUnreadFolder(folder) = &file.kind
            && reported.insert(folder)
        {
            let message = format!("this and the other `{folder}` definitions are not read");
            let hint = "only items, NPCs, spawns, regions and locations make up a world";
            let diagnostic = Diagnostic::new(codes::UNREAD_FILE, Span::file(file.id), message);
            records.report(diagnostic.with_severity(Severity::Note).with_hint(hint));
        }
    }
    Linked::new(files[0].file.source, records)
}

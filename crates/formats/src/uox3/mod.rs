//! UOX3's data folder: DFN files, the teleport list, the dictionary and the world templates.

mod containers;
mod dfn;
mod items;
mod layout;
mod lists;
mod namespace;
mod npc_context;
mod npcs;
mod numbers;
mod places;
mod spawn_regions;
mod tags;
mod teleports;
mod template;
mod world_templates;

use std::collections::BTreeMap;

use rayon::prelude::*;
use shardwright_content::{Diagnostic, Era, Facets, Records, Span, codes};

use self::layout::{Position, Section};
pub(crate) use self::namespace::Duplicate;
use self::namespace::Namespace;
use self::npc_context::NpcContext;
use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader, by_source};
use shardwright_content::Format;

#[derive(Default)]
pub(crate) struct Uox3;

impl Reader for Uox3 {
    const FORMAT: Format = Format::Uox3;
    const LOOKS_FOR: &str = "UOX3: *.dfn, teleport.scp, *.jsdata";

    type Kind = ();
    type Parsed = ();

    fn classify(file: &FoundFile) -> Option<Claim<()>> {
        layout::position(file).map(|_| Claim::new((), Evidence::Path))
    }

    fn define_facets(files: &[&ClaimedFile<()>], facets: &mut Facets) -> Records {
        let sources = files.chunk_by(|one, next| one.source == next.source);
        sources
            .map(|files| {
                define_facets(
                    &files.iter().map(|file| &*file.found).collect::<Vec<_>>(),
                    facets,
                )
            })
            .collect()
    }

    fn parse(_: &ClaimedFile<()>, _: &Context) {}

    fn link(&mut self, files: &[ParsedFile<(), ()>], context: &Context) -> Vec<Linked> {
        by_source(files)
            .map(|files| {
                let files: Vec<&FoundFile> = files.iter().map(|parsed| &*parsed.file).collect();
                Linked::new(files[0].source, read(&files, context))
            })
            .collect()
    }
}

/// The property that keeps the number of a region or a spawn region.
pub(crate) const NUMBER: &str = "number";

/// The era to read for. The server's own default applies where the user names none.
fn era(context: &Context) -> Era {
    context.options.era.unwrap_or(Era::Lbr)
}

/// A file with its text.
struct Loaded<'f> {
    file: &'f FoundFile,
    text: &'f str,
    section: Section,
}

/// Reads the text of files. One without a section gets the one that its blocks suggest.
fn load<'f>(
    files: Vec<(&'f FoundFile, Option<Section>)>,
    records: &mut Records,
) -> Vec<Loaded<'f>> {
    let load_one = |(file, section): (&'f FoundFile, Option<Section>)| {
        let mut faults = Records::default();
        let with_text = |text: &'f str| {
            let section = section.unwrap_or_else(|| layout::recognise(file, text));
            Loaded {
                file,
                text,
                section,
            }
        };
        (file.text(&mut faults).map(with_text), faults)
    };
    let (loaded, faults): (Vec<_>, Vec<_>) = files.into_par_iter().map(load_one).unzip();
    records.append(faults.into_iter().collect());
    loaded.into_iter().flatten().collect()
}

fn define_facets(files: &[&FoundFile], facets: &mut Facets) -> Records {
    let mut records = Records::default();
    let maps = files
        .iter()
        .filter(|file| matches!(layout::position(file), Some(Position::In(Section::Maps))));
    let loaded = load(
        maps.map(|&file| (file, Some(Section::Maps))).collect(),
        &mut records,
    );
    let namespace = Namespace::new(&loaded.iter().collect::<Vec<_>>(), &mut records);
    places::define_facets(&namespace, facets, &mut records);
    records
}

fn read(files: &[&FoundFile], context: &Context) -> Records {
    let mut records = Records::default();
    let (mut texts, mut world_templates, mut unread_folders) =
        (Vec::new(), Vec::new(), BTreeMap::new());
    let unread = |file: &FoundFile, message: String, hint: &str| {
        Diagnostic::new(codes::UNREAD_FILE, Span::file(file.id), message).with_hint(hint)
    };
    for &file in files {
        match layout::position(file) {
            Some(Position::In(Section::WorldTemplates)) => world_templates.push(file),
            Some(Position::In(Section::Maps | Section::ScriptLists)) | None => {}
            Some(Position::In(Section::LoadOrder)) => {
                let message =
                    "this load order is not applied; files are read in the order of their paths";
                records.report(unread(
                    file,
                    message.to_owned(),
                    "it only matters where two files share a header",
                ));
            }
            Some(Position::In(section)) => texts.push((file, Some(section))),
            Some(Position::Unread(folder)) => _ = unread_folders.entry(folder).or_insert(file),
            Some(Position::Loose) => texts.push((file, None)),
        }
    }
    for (folder, file) in unread_folders {
        let message = format!("this and other definitions in the folder `{folder}` are not read");
        records.report(unread(
            file,
            message,
            "only items, NPCs, spawns, regions and locations make up a world",
        ));
    }
    let loaded = load(texts, &mut records);
    let (definitions, objects) = rayon::join(
        || read_definitions(&loaded, context),
        || world_templates::read(&world_templates, context),
    );
    [records, definitions, objects].into_iter().collect()
}

fn read_definitions(loaded: &[Loaded], context: &Context) -> Records {
    let mut records = Records::default();
    let files = |section| {
        loaded
            .iter()
            .filter(|it| it.section == section)
            .collect::<Vec<_>>()
    };
    let [items, npcs, colors, creatures, spawns, regions, locations] = {
        use Section::*;
        [Items, Npcs, Colors, Creatures, Spawns, Regions, Locations]
            .map(|it| Namespace::new(&files(it), &mut records))
    };
    let npc_context = NpcContext::new(&files(Section::Dictionary), &creatures, &mut records);
    let parts = [
        records,
        items.read(items::read),
        npcs::read(&npcs, &npc_context, context),
        colors.read(lists::read_colors),
        spawn_regions::read(&spawns, &files(Section::Spawns), context),
        places::read_regions(&regions, context.facets),
        places::read_locations(&locations, context.facets),
        teleports::read(&files(Section::Teleports), context),
    ];
    let mut records = parts.into_iter().collect();
    containers::fill(&mut records, context);
    records
}

/// DFN files read as the `items` folder, wherever they lie.
pub(crate) struct ItemFolder {
    pub records: Records,
    /// How many blocks count, of whatever kind.
    pub blocks: usize,
    pub duplicates: Vec<Duplicate>,
}

pub(crate) fn read_item_folder(files: &[FoundFile]) -> ItemFolder {
    let mut records = Records::default();
    let loaded = load(
        files
            .iter()
            .map(|file| (file, Some(Section::Items)))
            .collect(),
        &mut records,
    );
    let namespace = Namespace::new(&loaded.iter().collect::<Vec<_>>(), &mut records);
    records.append(namespace.read(items::read));
    ItemFolder {
        records,
        blocks: namespace.blocks.len(),
        duplicates: namespace.duplicates,
    }
}

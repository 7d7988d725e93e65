//! The `Data` folder of RunUO, ServUO and ModernUO. Moongate's `moongate_data/data` has the same
//! files.

mod areas;
mod decoration;
mod door_kinds;
mod edit;
mod eras;
mod facets;
pub(crate) mod grammar;
mod loading;
mod locations;
mod names;
pub mod print;
mod recognise;
mod regions;
mod signs;
mod spawners;
mod spreadsheet_rows;
mod teleporter_regions;
mod teleporters;
mod teleporters_csv;
mod teleporters_piped;
mod words;
mod writing;

use shardwright_content::{Facets, Format, Records};

use self::loading::ReadFile;
use self::recognise::{FileKind, JsonKind, XmlKind};
use crate::dialects::decoration_folders;
use crate::editing::adding::Addition;
use crate::editing::spawners::SpawnerChange;
use crate::editing::{Anatomy, Edited, EntryText};
use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Linked, ParsedFile, Reader};
use crate::syntax::{json, xml};

#[derive(Default)]
pub(crate) struct RunUo;

impl Reader for RunUo {
    const FORMAT: Format = Format::RunUo;
    const LOOKS_FOR: &str = "a ModernUO, ServUO or RunUO Data folder: Decoration/<facet>/*.cfg, \
        signs.cfg, teleporters.json or .csv, Locations/, Spawns/**/*.json, regions and names";

    type Kind = FileKind;
    type Parsed = Records;

    fn classify(file: &FoundFile) -> Option<Claim<FileKind>> {
        recognise::claim(file)
    }

    fn define_facets(files: &[&ClaimedFile<FileKind>], facets: &mut Facets) -> Records {
        let mut records = Records::default();
        for file in files.iter().filter(|file| file.kind == FileKind::Facets) {
            if let Some(text) = file.text(&mut records) {
                json::parse(file.id, text, &mut records, |root, records| {
                    facets::read(root, facets, records)
                });
            }
        }
        records
    }

    fn parse(file: &ClaimedFile<FileKind>, context: &Context) -> Records {
        let mut records = Records::default();
        let is_wanted = match file.kind {
            FileKind::Facets | FileKind::NoContent => false,
            FileKind::Decoration => decoration_folders::is_set_wanted(file, context, &mut records),
            FileKind::Json(JsonKind::Spawners(Some(era))) => era.is_wanted(context.options.era),
            _ => true,
        };
        if is_wanted && let Some(text) = file.text(&mut records) {
            read_file(file, text, context, &mut records);
        }
        records
    }

    fn link(&mut self, files: &[ParsedFile<FileKind, Records>], context: &Context) -> Vec<Linked> {
        let (piped, mut files): (Vec<_>, Vec<_>) = files
            .iter()
            .partition(|parsed| parsed.file.kind == FileKind::TeleportersPiped);
        // An era's spawners load last, so that they replace the shared ones of the same guid.
        files.sort_by_key(|parsed| {
            matches!(
                parsed.file.kind,
                FileKind::Json(JsonKind::Spawners(Some(_)))
            )
        });
        let unlinked = files.into_iter().map(ParsedFile::unlinked);
        unlinked
            .chain(teleporters_piped::link(&piped, context))
            .collect()
    }

    fn anatomies(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
        edit::anatomies(entries)
    }

    fn add(addition: &Addition) -> Edited {
        writing::add(addition)
    }

    fn change_spawner(change: &SpawnerChange) -> Edited {
        writing::change_spawner(change)
    }
}

fn read_file(file: &ClaimedFile<FileKind>, text: &str, context: &Context, records: &mut Records) {
    let facets = context.facets;
    let read = ReadFile {
        file,
        text,
        context,
    };
    match file.kind {
        FileKind::Decoration => {
            decoration::read(file, text, context, records);
            read.load_decorations(records);
        }
        FileKind::Signs => {
            signs::read(file, text, facets, records);
            read.load_signs(records);
        }
        FileKind::DoorKinds => door_kinds::read(file, text, records),
        FileKind::TeleportersCsv => {
            teleporters_csv::read(file, text, facets, records);
            read.load_teleporters_csv(records);
        }
        FileKind::TeleportersPiped => teleporters_piped::read(file, text, context, records),
        FileKind::Json(kind) => read_json(read, kind, records),
        FileKind::Xml(kind) => read_xml(read, kind, records),
        FileKind::Facets | FileKind::NoContent => {}
    }
}

fn read_json(read: ReadFile, kind: JsonKind, records: &mut Records) {
    let file = read.file;
    let facets = read.context.facets;
    let mut has_root = false;
    json::parse(file.id, read.text, records, |root, records| {
        has_root = true;
        match kind {
            JsonKind::Teleporters => teleporters::read_json(root, facets, records),
            JsonKind::Locations => locations::read_json(file, root, facets, records),
            JsonKind::Spawners(_) => spawners::read(file, root, facets, records),
            JsonKind::Regions => regions::read_json(root, facets, records),
            JsonKind::Names => names::read_json(root, records),
        }
        read.load_json(kind, Some(root), records);
    });
    if !has_root {
        read.load_json(kind, None, records);
    }
}

fn read_xml(read: ReadFile, kind: XmlKind, records: &mut Records) {
    let file = read.file;
    let facets = read.context.facets;
    let mut has_root = false;
    xml::parse(file.id, read.text, records, |root, records| {
        has_root = true;
        match kind {
            XmlKind::Locations => locations::read_xml(file, root, facets, records),
            XmlKind::Regions => regions::read_xml(root, facets, records),
            XmlKind::TeleporterRegions => teleporter_regions::read(root, read.context, records),
            XmlKind::Names => names::read_xml(root, records),
        }
        read.load_xml(kind, Some(root), records);
    });
    if !has_root {
        read.load_xml(kind, None, records);
    }
}

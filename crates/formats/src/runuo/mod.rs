//! The `Data` folder of RunUO, ServUO and ModernUO, whose files Moongate's `moongate_data/data` has too.

mod areas;
mod decoration;
mod door_kinds;
mod eras;
mod facets;
mod locations;
mod names;
pub mod print;
mod recognise;
mod regions;
mod signs;
mod spawners;
mod teleporters;
mod teleporters_csv;

use shardwright_content::{Facets, Records};

pub(crate) use self::recognise::FileKind;
use crate::dialects::decoration_folders;
use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Linked, ParsedFile, Reader};
use crate::syntax::json;
use crate::syntax::xml;
use shardwright_content::Format;

#[derive(Default)]
pub(crate) struct RunUo;

impl Reader for RunUo {
    const FORMAT: Format = Format::RunUo;
    const LOOKS_FOR: &str = "a ModernUO, ServUO or RunUO Data folder: Decoration/<facet>/*.cfg, signs.cfg, teleporters.json or .csv, \
                Locations/, Spawns/**/*.json, regions and names";

    type Kind = FileKind;
    type Parsed = Records;

    fn classify(file: &FoundFile) -> Option<Claim<FileKind>> {
        FileKind::claim(file)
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
            FileKind::Spawners => eras::is_era_wanted(file, context),
            _ => true,
        };
        if is_wanted && let Some(text) = file.text(&mut records) {
            read_file(file, text, context.facets, &mut records);
        }
        records
    }

    fn link(&mut self, files: &[ParsedFile<FileKind, Records>], _: &Context) -> Vec<Linked> {
        // An era's spawners replace the shared ones of the same guid, whatever the order of the
        // folders' names.
        let mut files: Vec<_> = files.iter().collect();
        files.sort_by_key(|parsed| eras::era_folder(&parsed.file).is_some());
        files.into_iter().map(ParsedFile::unlinked).collect()
    }
}

fn read_file(file: &ClaimedFile<FileKind>, text: &str, facets: &Facets, records: &mut Records) {
    let kind = file.kind;
    match (kind, file.extension.as_str()) {
        (FileKind::Decoration, _) => decoration::read(file, text, facets, records),
        (FileKind::Signs, _) => signs::read(file, text, facets, records),
        (FileKind::DoorKinds, _) => door_kinds::read(file, text, records),
        (FileKind::Teleporters, "csv") => teleporters_csv::read(file, text, facets, records),
        (_, "xml") if text.trim().is_empty() => {}
        (_, "xml") => xml::parse(file.id, text, records, |root, records| match kind {
            FileKind::Locations => locations::read_xml(file, root, facets, records),
            FileKind::Regions => regions::read_xml(root, facets, records),
            FileKind::Names => names::read_xml(root, records),
            _ => {}
        }),
        _ => json::parse(file.id, text, records, |root, records| match kind {
            FileKind::Teleporters => teleporters::read_json(root, facets, records),
            FileKind::Locations => locations::read_json(file, root, facets, records),
            FileKind::Regions => regions::read_json(root, facets, records),
            FileKind::Names => names::read_json(root, records),
            FileKind::Spawners => spawners::read(file, root, facets, records),
            _ => {}
        }),
    }
}

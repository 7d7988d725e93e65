//! The `Data` folder of RunUO, ServUO and ModernUO, whose files Moongate's `moongate_data/data` has too.

mod areas;
pub(crate) mod decoration;
mod door_kinds;
mod facets;
pub(crate) mod folders;
mod locations;
pub(crate) mod misspelt;
mod names;
pub(crate) mod object;
mod recognise;
mod regions;
mod signs;
mod spawners;
mod teleporters;
mod teleporters_csv;
pub(crate) mod write;

use shardwright_content::{Facets, Records};

pub(crate) use self::recognise::FileKind;
pub(crate) use self::write::{MODERNUO, SERVUO};
use crate::file::FoundFile;
use crate::json;
use crate::reading::{Format, Reading, read_each};
use crate::xml::Xml;

pub(crate) const FORMAT: Format = Format {
    looks_for: "a ModernUO, ServUO or RunUO Data folder: Decoration/<facet>/*.cfg, signs.cfg, teleporters.json or .csv, \
                Locations/, Spawns/**/*.json, regions and names",
    claims: |file| FileKind::of(file).is_some(),
    facets: Some(define_facets),
    read,
};

fn define_facets(files: &[&FoundFile], facets: &mut Facets) -> Records {
    let mut records = Records::default();
    for file in files
        .iter()
        .filter(|file| FileKind::of(file) == Some(FileKind::Facets))
    {
        if let Some(text) = file.text(&mut records) {
            json::parse(file.id, &text, &mut records, |root, records| {
                facets::read(root, facets, records)
            });
        }
    }
    records
}

fn read(files: &[&FoundFile], reading: &Reading) -> Records {
    let mut records = Records::default();
    let mut wanted: Vec<&FoundFile> = Vec::new();
    for &file in files {
        let is_wanted = match FileKind::of(file) {
            None | Some(FileKind::Facets | FileKind::NoContent) => false,
            Some(FileKind::Decoration) => folders::is_set_wanted(file, reading, &mut records),
            Some(FileKind::Spawners) => folders::is_era_wanted(file, reading),
            Some(_) => true,
        };
        wanted.extend(is_wanted.then_some(file));
    }
    // An era's spawners replace the shared ones of the same guid, whatever the order of the folders' names.
    wanted.sort_by_key(|file| folders::era_folder(file).is_some());
    records.append(read_each(&wanted, |file, text, records| {
        read_file(file, text, reading.facets, records)
    }));
    records
}

fn read_file(file: &FoundFile, text: &str, facets: &Facets, records: &mut Records) {
    let kind = FileKind::of(file);
    match (kind, file.extension.as_str()) {
        (Some(FileKind::Decoration), _) => decoration::read(file, text, facets, records),
        (Some(FileKind::Signs), _) => signs::read(file, text, facets, records),
        (Some(FileKind::DoorKinds), _) => door_kinds::read(file, text, records),
        (Some(FileKind::Teleporters), "csv") => teleporters_csv::read(file, text, facets, records),
        (_, "xml") if text.trim().is_empty() => {}
        (_, "xml") => match (kind, Xml::parse(file.id, text, records)) {
            (Some(FileKind::Locations), Some(xml)) => {
                locations::read_xml(file, &xml, facets, records)
            }
            (Some(FileKind::Regions), Some(xml)) => regions::read_xml(&xml, facets, records),
            (Some(FileKind::Names), Some(xml)) => names::read_xml(&xml, records),
            _ => {}
        },
        _ => json::parse(file.id, text, records, |root, records| match kind {
            Some(FileKind::Teleporters) => teleporters::read_json(root, facets, records),
            Some(FileKind::Locations) => locations::read_json(file, root, facets, records),
            Some(FileKind::Regions) => regions::read_json(root, facets, records),
            Some(FileKind::Names) => names::read_json(root, records),
            Some(FileKind::Spawners) => spawners::read(file, root, facets, records),
            _ => {}
        }),
    }
}

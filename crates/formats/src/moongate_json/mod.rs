//! Moongate's `moongate_data/`: JSON templates and scripts, with shardwright's own JSON beside
//! them.
//!
//! The layout's `.cfg` files, spawners, teleporters and locations are ModernUO's, and the `runuo`
//! format reads them.

mod edit;
mod extension;
pub(crate) mod grammar;
mod keys;
mod layout;
mod loot;
mod parts;
mod placed;
pub mod print;
mod templates;
mod values;
mod writing;

use schemars::{Schema, schema_for};
use shardwright_content::{Facets, Format, Kind, Records, Subject, loose_key};

use self::layout::Holds;
use crate::diagnostics::{Parsed, Recover};
use crate::dialects::decoration_folders;
use crate::editing::adding::Addition;
use crate::editing::{Anatomy, Edited, EntryText};
use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Linked, ParsedFile, Reader};
use crate::syntax::json::{self, Json};

#[derive(Default)]
pub(crate) struct MoongateJson;

impl Reader for MoongateJson {
    const FORMAT: Format = Format::MoongateJson;
    const LOOKS_FOR: &str = "a moongate_data folder: templates/{items,mobiles,loot}/**/*.json, \
                             scripts/**/*.lua, and JSON in data/{decoration,signs,doors}";

    type Kind = Holds;
    type Parsed = Records;

    fn classify(file: &FoundFile) -> Option<Claim<Holds>> {
        layout::classify(file)
    }

    fn parse(file: &ClaimedFile<Holds>, context: &Context) -> Records {
        let mut records = Records::default();
        if file.kind == Holds::Asset {
            let asset = layout::asset(file, &mut records);
            records.assets.extend(asset);
            return records;
        }
        let is_wanted = file.kind != Holds::Decorations
            || decoration_folders::is_set_wanted(file, context, &mut records);
        if is_wanted && let Some(text) = file.text(&mut records) {
            json::parse(file.id, text, &mut records, |root, records| {
                for entry in root.elements() {
                    read_entry(entry, file, context.facets, records);
                }
            });
        }
        records
    }

    fn link(&mut self, files: &[ParsedFile<Holds, Records>], _: &Context) -> Vec<Linked> {
        files.iter().map(ParsedFile::unlinked).collect()
    }

    fn anatomies(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
        edit::anatomies(entries)
    }

    fn add(addition: &Addition) -> Edited {
        writing::add(addition)
    }
}

/// The JSON Schema of each kind of file that is shardwright's own design, under the name that it is
/// published by.
pub fn json_schemas() -> [(&'static str, Schema); 5] {
    let schemas = [
        ("decorations", placed::keys::DECORATION.file_schema()),
        ("signs", placed::keys::SIGN.file_schema()),
        ("doors", placed::keys::DOOR_SPECIFICATION.file_schema()),
        ("extension", schema_for!(extension::Extension)),
        (
            "template-extension",
            schema_for!(extension::TemplateExtension),
        ),
    ];
    schemas.map(|(name, mut schema)| {
        schema.insert("title".into(), format!("shardwright {name}").into());
        (name, schema)
    })
}

fn read_entry(entry: Json, file: &ClaimedFile<Holds>, facets: &Facets, records: &mut Records) {
    let span = entry.span();
    match file.kind {
        Holds::Definitions(of_folder) => {
            read_definition(entry, of_folder, facets, records).or_bad_line(records);
        }
        Holds::Decorations => {
            let read = placed::read_decoration(entry, file, facets, records);
            read.or_leave_out(Subject::Decorations, span, records);
        }
        Holds::Signs => {
            placed::read_sign(entry, facets, records).or_leave_out(Subject::Signs, span, records);
        }
        Holds::Doors => {
            placed::read_doors(entry, facets, records).or_leave_out(Subject::Doors, span, records);
        }
        Holds::Extension => {
            extension::read(entry, facets, records).or_report(records);
        }
        Holds::Asset => {}
    }
}

fn read_definition(
    entry: Json,
    of_folder: Option<Kind>,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<()> {
    let kind = match (entry.get("type"), of_folder) {
        (None, Some(kind)) => kind,
        _ => definition_kind(entry.require("type")?)?,
    };
    if kind == Kind::Loot {
        let table = loot::read(entry, records)?;
        records.tables.push(table);
    } else {
        let template = templates::read(entry, kind, facets, records)?;
        records.templates.push(template);
    }
    Ok(())
}

fn definition_kind(written: Json) -> Parsed<Kind> {
    match loose_key(written.str()?).as_str() {
        "item" => Ok(Kind::Item),
        "mobile" => Ok(Kind::Mobile),
        "loot" => Ok(Kind::Loot),
        _ => Err(written.expected("item, mobile or loot")),
    }
}

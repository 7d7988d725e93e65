//! Moongate's `moongate_data/`: JSON templates and scripts, with shardwright's own JSON beside them.
//!
//! The layout's `.cfg` files, spawners, teleporters and locations are ModernUO's, and the `runuo` format reads them.

mod extension;
mod keys;
mod loot;
mod parts;
mod placed;
pub mod print;
mod templates;

use schemars::{Schema, schema_for};
use shardwright_content::Subject;
use shardwright_content::{Asset, Facets, Kind, Records, Text, loose_key};

use self::placed::OneOrMany;
use crate::diagnostics::Recover;
use crate::dialects::decoration_folders;
use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader};
use crate::slips::is_one_slip;
use crate::syntax::json::{self, Json};
use shardwright_content::Format;

#[derive(Default)]
pub(crate) struct MoongateJson;

impl Reader for MoongateJson {
    const FORMAT: Format = Format::MoongateJson;
    const LOOKS_FOR: &str = "a moongate_data folder: templates/{items,mobiles,loot}/**/*.json, scripts/**/*.lua, and JSON in \
                data/{decoration,signs,doors}";

    type Kind = Holds;
    type Parsed = Records;

    fn classify(file: &FoundFile) -> Option<Claim<Holds>> {
        let claim = match file.extension.as_str() {
            "json" if is_extension(file) => Some(Claim::new(Holds::Extension, Evidence::Mark)),
            "json" => Claim::weigh(Holds::by_path(file), Holds::by_start(file)),
            _ => None,
        };
        claim.or_else(|| is_carried(file).then(|| Claim::new(Holds::Asset, Evidence::Surroundings)))
    }

    fn parse(file: &ClaimedFile<Holds>, context: &Context) -> Records {
        let mut records = Records::default();
        match file.kind {
            Holds::Asset => carry(file, &mut records),
            Holds::Decorations
                if !decoration_folders::is_set_wanted(file, context, &mut records) => {}
            _ => {
                if let Some(text) = file.text(&mut records) {
                    json::parse(file.id, text, &mut records, |root, records| {
                        read_json(file, root, context.facets, records)
                    });
                }
            }
        }
        records
    }

    fn link(&mut self, files: &[ParsedFile<Holds, Records>], _: &Context) -> Vec<Linked> {
        files.iter().map(ParsedFile::unlinked).collect()
    }
}

/// The JSON Schema of each kind of file that is shardwright's own design, under the name that it is published by.
pub fn json_schemas() -> [(&'static str, Schema); 5] {
    let schemas = [
        ("decorations", schema_for!(OneOrMany<placed::Decoration>)),
        ("signs", schema_for!(OneOrMany<placed::Sign>)),
        ("doors", schema_for!(OneOrMany<placed::DoorSpecification>)),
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

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holds {
    /// Templates and loot tables; those without a `type` are of the kind that their folder gives.
    Definitions(Option<Kind>),
    Decorations,
    Signs,
    Doors,
    Extension,
    Asset,
}

impl Holds {
    fn by_path(file: &FoundFile) -> Option<Holds> {
        let is_in_layout =
            file.is_under("templates") || file.folders.iter().any(|folder| folder == ROOT);
        let below_templates = file.folders_below("templates").filter(|_| is_in_layout);
        match (
            below_templates.and_then(<[Text]>::first).map(Text::as_str),
            file.folder(),
        ) {
            (Some("items"), _) => Some(Holds::Definitions(Some(Kind::Item))),
            (Some("mobiles"), _) => Some(Holds::Definitions(Some(Kind::Mobile))),
            (Some("loot"), _) => Some(Holds::Definitions(Some(Kind::Loot))),
            _ if in_layout(file).is_some_and(|path| path[0] == "scripts") => Some(Holds::Asset),
            (Some("startup"), _) => Some(Holds::Asset),
            _ if file.is_under("spawns") || file.folder() == "locations" => None,
            _ if file.is_under("decoration") || file.folder() == "decorations" => {
                Some(Holds::Decorations)
            }
            (_, "signs") => Some(Holds::Signs),
            (_, "doors") => Some(Holds::Doors),
            _ => None,
        }
    }

    fn by_start(file: &FoundFile) -> Option<Holds> {
        let outline = file.json_outline();
        let has = |key| outline.has(key);
        if has("id") && outline.has_template_type() {
            Some(Holds::Definitions(None))
        } else if has("map") && (has("doors") || has("areas") || has("frames") || has("exclusions"))
        {
            Some(Holds::Doors)
        } else if has("itemId") && has("location") && has("text") {
            Some(Holds::Signs)
        } else {
            (has("locations") && (has("itemId") || has("type")) && !has("location"))
                .then_some(Holds::Decorations)
        }
    }
}

/// The loose key of the layout's root folder.
const ROOT: &str = "moongatedata";

/// A file whose mark is misspelt is one too, so that reading it reports the slip.
fn is_extension(file: &FoundFile) -> bool {
    file.json_outline()
        .has_number_under(|key| is_one_slip(key, extension::KEY))
}

fn kind_named(name: &str) -> Option<Kind> {
    [
        ("item", Kind::Item),
        ("mobile", Kind::Mobile),
        ("loot", Kind::Loot),
    ]
    .into_iter()
    .find_map(|(known, kind)| known.eq_ignore_ascii_case(name).then_some(kind))
}

/// The folders between the layout's root and a file, if there are any. The root may have another name.
fn in_layout(file: &FoundFile) -> Option<&[Text]> {
    let from = |key: &str| {
        let below = file.folders_below(key).filter(|_| file.is_under(key))?;
        Some(&file.folders[file.folders.len() - below.len() - 1..])
    };
    let startup =
        || from("templates").filter(|path| path.get(1).is_some_and(|folder| folder == "startup"));
    let script = || from("scripts").filter(|_| file.extension == "lua");
    file.folders_below(ROOT)
        .filter(|path| !path.is_empty())
        .or_else(startup)
        .or_else(script)
}

/// Whether a file is the server's own business. A stranger in a folder of content is not, and gets named.
fn is_carried(file: &FoundFile) -> bool {
    const CONTENT: [&str; 9] = [
        "decoration",
        "doors",
        "locations",
        "signs",
        "spawns",
        "teleporters",
        "items",
        "mobiles",
        "loot",
    ];
    in_layout(file).is_some_and(|path| match path[0].as_str() {
        "scripts" => true,
        "data" | "templates" => !path
            .get(1)
            .is_some_and(|folder| CONTENT.contains(&folder.as_str())),
        _ => false,
    })
}

fn carry(file: &FoundFile, records: &mut Records) {
    let (Some(folders), Some(text)) = (in_layout(file), file.source_text(records)) else {
        return;
    };
    let mut names: Vec<_> = file
        .path
        .iter()
        .rev()
        .take(folders.len())
        .map(|name| name.to_string_lossy())
        .collect();
    names.push(folders[0].as_str().into());
    names.reverse();
    records.assets.push(Asset {
        path: names.join("/").into(),
        bytes: text.bytes().into(),
        file: file.id,
    });
}

fn read_json(file: &ClaimedFile<Holds>, root: Json, facets: &Facets, records: &mut Records) {
    let holds = Some(file.kind);
    for entry in root.elements() {
        match holds {
            Some(Holds::Definitions(of_folder)) => read_definition(entry, of_folder, records),
            Some(Holds::Decorations) => placed::read_decoration(entry, file, facets, records)
                .or_leave_out(Subject::Decorations, entry.span(), records),
            Some(Holds::Signs) => placed::read_sign(entry, facets, records).or_leave_out(
                Subject::Signs,
                entry.span(),
                records,
            ),
            Some(Holds::Doors) => placed::read_doors(entry, facets, records).or_leave_out(
                Subject::Doors,
                entry.span(),
                records,
            ),
            Some(Holds::Extension) => extension::read(entry, records).or_report(records),
            Some(Holds::Asset) | None => None,
        };
    }
}

fn read_definition(entry: Json, of_folder: Option<Kind>, records: &mut Records) -> Option<()> {
    let kind = match (entry.get("type"), of_folder) {
        (None, Some(kind)) => Ok(kind),
        _ => entry.require("type").and_then(|written| {
            kind_named(&loose_key(written.str()?))
                .ok_or_else(|| written.expected("item, mobile or loot"))
        }),
    };
    let read = kind.and_then(|kind| match kind {
        Kind::Loot => loot::read(entry, records).map(|table| records.tables.push(table)),
        _ => templates::read(entry, kind, records).map(|template| records.templates.push(template)),
    });
    read.or_bad_line(records)
}

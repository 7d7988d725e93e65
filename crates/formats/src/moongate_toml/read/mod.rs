//! Reading the TOML that Moongate loads.

mod decorations;
pub(crate) mod grammar;
mod lists;
mod places;
mod spawns;
mod templates;
mod values;
mod verdicts;

use shardwright_content::{Facets, Kind, Records, Subject, Text};

pub(super) use self::decorations::object_of;
use crate::diagnostics::{Parsed, Recover};
use crate::file::FoundFile;
use crate::reader::Context;
use crate::syntax::toml::{self, Toml};

/// The arrays of tables that hold content.
const TABLES: [&str; 10] = [
    "item",
    "loot",
    "mobile",
    "names",
    "npc_list",
    "shop",
    "spawn",
    "decoration",
    "location",
    "region",
];

const TEMPLATE_FOLDERS: [&str; 7] = [
    "items",
    "loots",
    "mobiles",
    "npclists",
    "shops",
    "spawns",
    "decorations",
];

pub(super) fn claims(file: &FoundFile) -> bool {
    file.extension == "toml"
        && (is_where_moongate_looks(file) || file.find_in_lines(opens_own_table) == Some(true))
}

fn is_where_moongate_looks(file: &FoundFile) -> bool {
    if let Some([folder, ..]) = file.folders_below("templates")
        && TEMPLATE_FOLDERS.contains(&folder.as_str())
    {
        return true;
    }
    file.is_under("data")
        && (file.folder() == "regions" || matches!(&*file.stem, "names" | "locations"))
}

/// For the header of an array of tables, whether it is one that holds content.
fn opens_own_table(line: &str) -> Option<bool> {
    let (name, _) = line.strip_prefix("[[")?.split_once("]]")?;
    Some(TABLES.contains(&name.trim()))
}

pub(super) fn read(file: &FoundFile, context: &Context) -> Records {
    let mut records = Records::default();
    if is_wanted(file, context, &mut records)
        && let Some(text) = file.text(&mut records)
    {
        toml::parse(file.id, text, &mut records, |root, records| {
            for array in root.members() {
                read_array(array, file, context.facets, records);
            }
        });
    }
    records
}

/// The server passes over a decoration folder or file whose name starts with `_`. Here such a name
/// is that of a set, which is off by default.
fn is_wanted(file: &FoundFile, context: &Context, records: &mut Records) -> bool {
    if !matches!(file.folders_below("decorations"), Some([_])) {
        return true;
    }
    let folder = file.path.parent().and_then(|folder| folder.file_name());
    [folder, file.path.file_stem()]
        .into_iter()
        .filter_map(|name| name?.to_str()?.strip_prefix('_'))
        .all(|set| context.wants_set(set, false, records))
}

/// Reads each entry of an array of tables. One that cannot be read costs only itself.
fn read_array(array: Toml, file: &FoundFile, facets: &Facets, records: &mut Records) {
    if !TABLES.contains(&array.key) {
        return records.report(array.unknown_key(TABLES));
    }
    verdicts::judge(array, file, records);
    if array.key == "decoration" {
        return decorations::read(array, file, facets, records);
    }
    for entry in array.elements() {
        match array.key {
            "spawn" => {
                let spawner = spawns::spawner(entry, file, facets, records);
                let spawner = spawner.or_leave_out(Subject::Spawners, entry.span(), records);
                records.spawners.extend(spawner);
            }
            "location" => {
                let location = places::location(entry, facets, records);
                let location = location.or_leave_out(Subject::Locations, entry.span(), records);
                records.locations.extend(location);
            }
            "region" => {
                let region = places::region(entry, file, facets, records).or_bad_line(records);
                records.regions.extend(region);
            }
            _ => read_definition(entry, records),
        }
    }
}

fn read_definition(entry: Toml, records: &mut Records) {
    let Some(id) = id_of(entry).or_bad_line(records) else {
        return;
    };
    match entry.key {
        "item" => templates::read(Kind::Item, id, entry, records),
        "mobile" => templates::read(Kind::Mobile, id, entry, records),
        "loot" => lists::read_table(Kind::Loot, id, entry, records),
        "npc_list" => lists::read_table(Kind::MobileList, id, entry, records),
        "shop" => lists::read_shop(id, entry, records),
        _ => lists::read_names(id, entry, records),
    }
}

/// An entry's `id`, which must say something.
fn id_of(entry: Toml) -> Parsed<Text> {
    let id = entry.require("id")?;
    match id.as_str() {
        Some(name) if !name.trim().is_empty() => Ok(name.into()),
        _ => Err(id.expected("a name")),
    }
}

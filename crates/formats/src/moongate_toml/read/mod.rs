//! Reading the TOML that Moongate loads.

mod lists;
mod node;
mod placed;
mod spawns;
mod templates;

use shardwright_content::{Diagnostic, Facets, Kind, Records, Span, codes, limits};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use self::node::Node;
pub(super) use self::placed::object_of;
use crate::diagnostics::Recover;
use crate::file::FoundFile;
use crate::reader::Context;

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
    let is_in_place = || match file.folders_below("templates") {
        Some([folder, ..]) if TEMPLATE_FOLDERS.contains(&folder.as_str()) => true,
        _ => {
            file.is_under("data")
                && (file.folder() == "regions" || ["names", "locations"].contains(&&*file.stem))
        }
    };
    file.extension == "toml" && (is_in_place() || file.find_in_lines(opens_own_table) == Some(true))
}

/// For the header of an array of tables, whether it is one that holds content.
fn opens_own_table(line: &str) -> Option<bool> {
    let (name, _) = line.strip_prefix("[[")?.split_once("]]")?;
    Some(TABLES.contains(&name.trim()))
}

pub(super) fn read(file: &FoundFile, context: &Context) -> Records {
    let mut records = Records::default();
    // The server passes over a decoration folder or file whose name starts with `_`.
    let names = [
        file.path.parent().and_then(|folder| folder.file_name()),
        file.path.file_stem(),
    ];
    let mut set_names = names
        .into_iter()
        .filter_map(|name| name?.to_str()?.strip_prefix('_'));
    let is_wanted = file
        .folders_below("decorations")
        .is_none_or(|below| below.len() != 1)
        || set_names.all(|set| context.wants_set(set, false, &mut records));
    if is_wanted && let Some(text) = file.text(&mut records) {
        read_file(file, text, context.facets, &mut records);
    }
    records
}

fn read_file(file: &FoundFile, text: &str, facets: &Facets, records: &mut Records) {
    let document = match DeTable::parse(text) {
        Ok(table) => Spanned::new(table.span(), DeValue::Table(table.into_inner())),
        Err(error) => {
            let span = error
                .span()
                .map_or(Span::file(file.id), |range| Span::new(file.id, range));
            let message = match error.message() {
                cause if cause.contains("recursion") => {
                    format!(
                        "the TOML is nested past the limit of {} levels",
                        limits::NESTING
                    )
                }
                cause => format!("invalid TOML: {cause}"),
            };
            return records.report(Diagnostic::new(codes::BAD_FILE, span, message));
        }
    };
    for array in Node::root(&document, file.id).members() {
        match array.key {
            "item" => each(array, records, |node, records| {
                templates::read(Kind::Item, node, records)
            }),
            "mobile" => each(array, records, |node, records| {
                templates::read(Kind::Mobile, node, records)
            }),
            "loot" => each(array, records, |node, records| {
                lists::read_table(Kind::Loot, node, records)
            }),
            "npc_list" => each(array, records, |node, records| {
                lists::read_table(Kind::MobileList, node, records)
            }),
            "shop" => each(array, records, lists::read_shop),
            "names" => each(array, records, lists::read_names),
            "spawn" => spawns::read(array, file, facets, records),
            "decoration" => placed::read_decorations(array, file, facets, records),
            "location" => placed::read_locations(array, facets, records),
            "region" => each(array, records, |node, records| {
                placed::read_region(node, file, facets, records)
            }),
            _ => array.report_unknown(TABLES, records),
        }
    }
}

/// Reads each entry of an array. One that cannot be read costs only itself.
fn each(
    array: Node,
    records: &mut Records,
    read: impl Fn(Node, &mut Records) -> crate::diagnostics::Parsed<()>,
) {
    array
        .elements()
        .for_each(|entry| _ = read(entry, records).or_bad_line(records));
}

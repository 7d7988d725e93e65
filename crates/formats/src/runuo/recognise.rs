//! Which kind of file a file is: by its name or folder, else by how it starts.

use shardwright_content::{loose_key, parse_integer};

use super::{decoration, teleporters_csv};
use crate::file::FoundFile;
use crate::reader::Claim;
use crate::syntax::xml::root_name;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Decoration,
    Signs,
    Teleporters,
    Locations,
    Regions,
    Spawners,
    Names,
    DoorKinds,
    Facets,
    /// A server's own file that places and defines nothing.
    NoContent,
}

impl FileKind {
    pub fn claim(file: &FoundFile) -> Option<Claim<FileKind>> {
        Claim::weigh(by_path(file), by_start(file))
    }
}

fn by_path(file: &FoundFile) -> Option<FileKind> {
    let is_decoration = || file.is_under("decoration") || file.is_under("mondainslegacy");
    Some(
        match (file.extension.as_str(), loose_key(&file.stem).as_str()) {
            // ServUO has decoration files called signs.cfg too.
            ("cfg", _) if is_decoration() && !starts_as_signs(file) => FileKind::Decoration,
            ("json", _)
                if file.is_under("spawns")
                    && !file.is_under("locations")
                    && !is_stock_data(file) =>
            {
                FileKind::Spawners
            }
            ("cfg", "signs") if !decoration::starts_file(file.head()) => FileKind::Signs,
            ("json" | "csv", "teleporters") => FileKind::Teleporters,
            ("json", "mapdefinitions") => FileKind::Facets,
            ("json", _) if file.folder() == "locations" => FileKind::Locations,
            ("json", "regions") if matches!(file.folder(), "data" | "regions" | "tomerge") => {
                FileKind::Regions
            }
            ("txt", "doors")
                if file.folder() == "components"
                    || file.has_line(|line| line.contains("Piece1")) =>
            {
                FileKind::DoorKinds
            }
            (
                "cfg",
                "assemblies" | "bodytable" | "containers" | "items" | "mlquests" | "mobiles"
                | "pageresponse" | "shrink" | "treasure",
            )
            | (
                "json",
                "assemblies" | "categorization" | "expansions" | "npcspeeds" | "shrink" | "skills",
            )
            | ("xml", "objects" | "preloadedtc" | "spawndefinitions")
            | ("csv", "teleportersold")
                if file.folder() == "data" =>
            {
                FileKind::NoContent
            }
            _ => return None,
        },
    )
}

/// A shard can itself lie in a folder called `spawns`.
fn is_stock_data(file: &FoundFile) -> bool {
    file.folder() == "data" || file.folder() == "teleporters"
}

fn by_start(file: &FoundFile) -> Option<FileKind> {
    let has = |key| file.json_outline().has(key);
    match file.extension.as_str() {
        "cfg" if decoration::starts_file(file.head()) => Some(FileKind::Decoration),
        "cfg" if starts_as_signs(file) => Some(FileKind::Signs),
        "csv"
            if file.stem.to_lowercase().contains("tele")
                && file.head().lines().any(teleporters_csv::has_all_fields) =>
        {
            Some(FileKind::Teleporters)
        }
        "json" if has("src") && has("loc") => Some(FileKind::Teleporters),
        "json" if has("location") && (has("categories") || has("locations")) => {
            Some(FileKind::Locations)
        }
        "json" if has("location") && (has("entries") || has("homeRange") || has("guid")) => {
            Some(FileKind::Spawners)
        }
        "json" if has("map") && has("area") => Some(FileKind::Regions),
        "json" if has("type") && has("names") => Some(FileKind::Names),
        "xml" => match root_name(file.head())?.to_ascii_lowercase().as_str() {
            "places" => Some(FileKind::Locations),
            "serverregions" => Some(FileKind::Regions),
            "names" => Some(FileKind::Names),
            _ => None,
        },
        _ => None,
    }
}

fn first_line(file: &FoundFile) -> &str {
    file.head().lines().next().unwrap_or_default()
}

fn starts_as_signs(file: &FoundFile) -> bool {
    let is_named_so = file.stem.to_lowercase().contains("sign") || file.folder() == "signs";
    is_named_so
        && first_line(file)
            .split_whitespace()
            .take(5)
            .filter_map(parse_integer)
            .count()
            == 5
}

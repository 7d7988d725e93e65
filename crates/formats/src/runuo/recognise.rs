//! Which kind of file a file is, going by its folder, its name and what it holds.

use shardwright_content::loose_key;

use super::eras::EraFolder;
use super::{decoration, signs, teleporters_csv, teleporters_piped};
use crate::file::FoundFile;
use crate::reader::{Claim, Evidence};
use crate::syntax::xml::root_name;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Decoration,
    Signs,
    DoorKinds,
    TeleportersCsv,
    TeleportersPiped,
    Json(JsonKind),
    Xml(XmlKind),
    /// `map-definitions.json`, which is read before all other files.
    Facets,
    /// A server's own file that places and defines nothing.
    NoContent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum JsonKind {
    Teleporters,
    Locations,
    Spawners(Option<EraFolder>),
    Regions,
    Names,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum XmlKind {
    Locations,
    Regions,
    TeleporterRegions,
    Names,
}

/// The path also knows a file that is broken or empty, so that it is reported and not just missed.
pub(super) fn claim(file: &FoundFile) -> Option<Claim<FileKind>> {
    let fitting = kinds_that_fit(file);
    let by_content = fitting.first().copied();
    let kind = match by_folder(file) {
        Some(kind) if fitting.contains(&kind) => kind,
        // What a file holds beats the name of a folder above it.
        Some(kind) => by_content.unwrap_or(kind),
        // It does not beat the file's own name, by which a server loads it whatever it holds.
        None => by_name(file).or(by_content)?,
    };
    let evidence = match by_content {
        Some(_) => Evidence::Content,
        None => Evidence::Path,
    };
    Some(Claim::new(kind, evidence))
}

/// The nearest folder with a meaning decides, since a shard can itself lie in one called `spawns`.
fn by_folder(file: &FoundFile) -> Option<FileKind> {
    for (height, folder) in file.folders.iter().rev().enumerate() {
        match (file.extension.as_str(), folder.as_str()) {
            ("cfg", "decoration" | "mondainslegacy") => return Some(FileKind::Decoration),
            ("json", "spawns") => return Some(spawners(file)),
            ("json", "locations") if height == 0 => {
                return Some(FileKind::Json(JsonKind::Locations));
            }
            (_, "data") => return None,
            _ => {}
        }
    }
    None
}

fn spawners(file: &FoundFile) -> FileKind {
    FileKind::Json(JsonKind::Spawners(EraFolder::of(file)))
}

fn by_name(file: &FoundFile) -> Option<FileKind> {
    let stem = loose_key(&file.stem);
    let folder = file.folder();
    let kind = match (stem.as_str(), file.extension.as_str()) {
        // ServUO has decoration files called `signs.cfg` too.
        ("signs", "cfg") if !decoration::starts_file(file.head()) => FileKind::Signs,
        ("teleporters", "json") => FileKind::Json(JsonKind::Teleporters),
        ("teleporters", "csv") => FileKind::TeleportersCsv,
        ("teleporterregions", "xml") => FileKind::Xml(XmlKind::TeleporterRegions),
        ("mapdefinitions", "json") => FileKind::Facets,
        ("regions", "json") if matches!(folder, "data" | "regions" | "tomerge") => {
            FileKind::Json(JsonKind::Regions)
        }
        ("doors", "txt") if folder == "components" || file.has_line(is_doors_heading) => {
            FileKind::DoorKinds
        }
        (stem, extension) if folder == "data" && is_no_content(stem, extension) => {
            FileKind::NoContent
        }
        _ => return None,
    };
    Some(kind)
}

fn is_doors_heading(line: &str) -> bool {
    line.contains("Piece1")
}

/// Whether the servers have such a file in `Data`, for something other than the world.
#[rustfmt::skip]
fn is_no_content(stem: &str, extension: &str) -> bool {
    let stems: &[&str] = match extension {
        "cfg" => &[
            "assemblies", "bodytable", "containers", "items", "mlquests", "mobiles", "pageresponse",
            "shrink", "treasure",
        ],
        "json" => &["assemblies", "categorization", "expansions", "npcspeeds", "shrink", "skills"],
        "xml" => &["objects", "preloadedtc", "spawndefinitions"],
        "csv" => &["teleportersold"],
        _ => &[],
    };
    stems.contains(&stem)
}

/// The kinds that a file looks like from within, the likeliest first.
fn kinds_that_fit(file: &FoundFile) -> Vec<FileKind> {
    let only_kind = match file.extension.as_str() {
        "json" => return json_kinds_that_fit(file),
        "xml" => xml_kind(file).map(FileKind::Xml),
        "cfg" if file.head().lines().any(teleporters_piped::is_entry) => {
            Some(FileKind::TeleportersPiped)
        }
        "cfg" if decoration::starts_file(file.head()) => Some(FileKind::Decoration),
        "cfg" if looks_like_signs(file) => Some(FileKind::Signs),
        "csv" if looks_like_teleporters(file) => Some(FileKind::TeleportersCsv),
        _ => None,
    };
    only_kind.into_iter().collect()
}

fn json_kinds_that_fit(file: &FoundFile) -> Vec<FileKind> {
    let outline = file.json_outline();
    let has_any = |keys: &[&str]| keys.iter().any(|key| outline.has(key));
    let mut kinds = Vec::new();
    if outline.has("src") && outline.has("loc") {
        kinds.push(FileKind::Json(JsonKind::Teleporters));
    }
    if outline.has("location") && has_any(&["categories", "locations"]) {
        kinds.push(FileKind::Json(JsonKind::Locations));
    }
    if outline.has("location") && has_any(&["entries", "homeRange", "guid"]) {
        kinds.push(spawners(file));
    }
    if outline.has("map") && has_any(&["area", "rects"]) {
        kinds.push(FileKind::Json(JsonKind::Regions));
    }
    if outline.has("type") && outline.has("names") {
        kinds.push(FileKind::Json(JsonKind::Names));
    }
    kinds
}

fn xml_kind(file: &FoundFile) -> Option<XmlKind> {
    match root_name(file.head())?.to_ascii_lowercase().as_str() {
        "places" => Some(XmlKind::Locations),
        "serverregions" => Some(XmlKind::Regions),
        "teleporterregions" => Some(XmlKind::TeleporterRegions),
        "names" => Some(XmlKind::Names),
        _ => None,
    }
}

/// Many tables start with five numbers, so the name has to agree.
fn looks_like_signs(file: &FoundFile) -> bool {
    let is_named_so = file.stem.to_lowercase().contains("sign") || file.folder() == "signs";
    is_named_so && signs::starts_file(file.head())
}

/// Many tables have nine columns, so the name has to agree.
fn looks_like_teleporters(file: &FoundFile) -> bool {
    let is_named_so = file.stem.to_lowercase().contains("tele");
    is_named_so && file.head().lines().any(teleporters_csv::has_all_fields)
}

//! The keys and names of a `Data` folder's files.

use std::sync::LazyLock;

use shardwright_content::Kind;

use super::decoration::Header;
use super::recognise::{FileKind, JsonKind, XmlKind};
use super::{regions, spawners, teleporter_regions, teleporters_csv};
use crate::dialects::header_grammar;
use crate::dialects::object::can_start_type_name;
use crate::grammar::brackets::json;
use crate::grammar::tags::xml;
use crate::grammar::{Grammar, Scan, Sort, Takes, before, first_word, keys, recursive};

const FACET: Takes = Takes::Use(Sort::Facet);
const REGION_CLASS: Takes = Takes::Use(Sort::Class(Some("Region")));
const MUSIC: Takes = Takes::Enum("MusicName");
const NO_ATTRIBUTES: [&str; 0] = [];

pub(crate) fn of(kind: FileKind) -> Option<Grammar> {
    Some(Grammar(match kind {
        FileKind::Decoration => decorations,
        FileKind::TeleportersCsv => teleporter_rows,
        FileKind::Json(JsonKind::Teleporters) => |scan| json(scan, &TELEPORTER),
        FileKind::Json(JsonKind::Locations) => |scan| json(scan, &CATEGORY),
        FileKind::Json(JsonKind::Spawners(_)) => |scan| json(scan, &SPAWNER),
        FileKind::Json(JsonKind::Regions) => |scan| json(scan, &REGION),
        FileKind::Json(JsonKind::Names) => |scan| json(scan, &NAME_LIST),
        FileKind::Xml(XmlKind::Locations) => |scan| xml(scan, &PLACES),
        FileKind::Xml(XmlKind::Regions) => |scan| xml(scan, &SERVER_REGIONS),
        FileKind::Xml(XmlKind::TeleporterRegions) => |scan| xml(scan, &TELEPORTER_REGIONS),
        FileKind::Xml(XmlKind::Names) => |scan| xml(scan, &NAMES),
        FileKind::Signs
        | FileKind::DoorKinds
        | FileKind::TeleportersPiped
        | FileKind::Facets
        | FileKind::NoContent => return None,
    }))
}

fn decorations(scan: &mut Scan) {
    static PARAMETERS: LazyLock<Takes> =
        LazyLock::new(|| header_grammar::parameters(str::to_owned));
    for line in scan.lines() {
        if !line.trim_start().starts_with(can_start_type_name) {
            continue;
        }
        let header = Header::split(line);
        scan.value(header.type_name, &Takes::Use(Sort::Type));
        if header.parameters.is_empty() {
            continue;
        }
        for parameter in header.parameters.split(';') {
            let takes = scan.key(before(parameter, &['=']), PARAMETERS.keys());
            if let Some((_, value)) = parameter.split_once('=') {
                scan.value(first_word(value), takes);
            }
        }
    }
}

fn teleporter_rows(scan: &mut Scan) {
    for line in scan.lines().filter(|line| !line.starts_with('#')) {
        for (column, cell) in line.split(teleporters_csv::SEPARATORS).enumerate() {
            let cell = cell.trim().trim_matches('"');
            match column {
                3 | 7 => scan.value(cell, &FACET),
                8 => scan.value(cell, &Takes::Flag),
                _ => {}
            }
        }
    }
}

fn corners() -> Takes {
    Takes::table(["x1", "y1", "z1", "x2", "y2", "z2"])
}

static SPAWNER: LazyLock<Takes> = LazyLock::new(|| {
    let entry = Takes::table(spawners::ENTRY_KEYS).with("name", Takes::Use(Sort::Spawnable));
    Takes::table(spawners::KEYS)
        .with("$type", Takes::words(spawners::TYPES))
        .with("map", FACET)
        .with("region", Takes::Use(Sort::Region))
        .with("spawnBounds", corners())
        .with("spawnLocationIsHome", Takes::Flag)
        .with("spawnPositionMode", Takes::Enum("SpawnPositionMode"))
        .with("instant", Takes::Flag)
        .with("group", Takes::Flag)
        .with("entries", entry)
});

static TELEPORTER: LazyLock<Takes> = LazyLock::new(|| {
    let end = || Takes::table(["loc"]).with("map", FACET);
    Takes::table(["src"])
        .with("src", end())
        .with("dst", end())
        .with("back", Takes::Flag)
});

static CATEGORY: LazyLock<Takes> = LazyLock::new(|| {
    let location = Takes::table(["location"]).with("name", Takes::Definition(Sort::Location));
    recursive(|category| {
        let named = Takes::table(["name"]);
        named
            .with("categories", category)
            .with("locations", location)
    })
});

static REGION: LazyLock<Takes> = LazyLock::new(|| {
    let is_old = |key: &&str| {
        *key == regions::OLD_AREA || regions::RENAMED_KEYS.iter().any(|(old, _)| old == key)
    };
    let parent = Takes::table(["Name"]).with("Name", Takes::Use(Sort::Region));
    Takes::table(regions::JSON_KEYS.into_iter().filter(|key| !is_old(key)))
        .with("$type", REGION_CLASS)
        .with("Name", Takes::Definition(Sort::Region))
        .with("Map", FACET)
        .with("Area", corners())
        .with(
            "Parent",
            Takes::AnyOf(vec![parent.with("Map", FACET), Takes::Use(Sort::Region)]),
        )
        .with("Music", MUSIC)
        .with("MinExpansion", Takes::Enum("Expansion"))
        .with("MaxExpansion", Takes::Enum("Expansion"))
        .with("GuardsDisabled", Takes::Flag)
        .with("NoLogoutDelay", Takes::Flag)
});

static NAME_LIST: LazyLock<Takes> =
    LazyLock::new(|| Takes::table(["names"]).with("type", Takes::id_of(Kind::Names)));

static NAMES: LazyLock<Takes> = LazyLock::new(|| {
    let list = Takes::element(NO_ATTRIBUTES).with("type", Takes::id_of(Kind::Names));
    Takes::element(NO_ATTRIBUTES).with_child("namelist", list)
});

static PLACES: LazyLock<Takes> = LazyLock::new(|| {
    let child = Takes::element(["x", "y", "z"]).with("name", Takes::Definition(Sort::Location));
    recursive(|parent| {
        let named = Takes::element(["name"]);
        named
            .with_child("parent", parent)
            .with_child("child", child)
    })
});

static SERVER_REGIONS: LazyLock<Takes> = LazyLock::new(|| {
    let object = Takes::element(["id", "amount", "minSpawnTime", "maxSpawnTime"]);
    let object = object.with("type", Takes::Use(Sort::Spawnable));
    let region = recursive(|region| {
        let element = Takes::Element {
            attributes: keys(["priority"]),
            children: keys(regions::XML_ELEMENTS),
        };
        element
            .with("name", Takes::Definition(Sort::Region))
            .with("type", REGION_CLASS)
            .with_child("region", region)
            .with_child(
                "rect",
                Takes::element(["x", "y", "width", "height", "zmin", "zmax"]),
            )
            .with_child("zrange", Takes::element(["min", "max"]))
            .with_child("go", Takes::element(["x", "y", "z"]))
            .with_child("entrance", Takes::element(["x", "y"]))
            .with_child("music", Takes::element(NO_ATTRIBUTES).with("name", MUSIC))
            .with_child(
                "spawning",
                Takes::element(NO_ATTRIBUTES).with_child("object", object),
            )
    });
    let facet = Takes::element(NO_ATTRIBUTES).with("name", FACET);
    Takes::element(NO_ATTRIBUTES).with_child("Facet", facet.with_child("region", region))
});

static TELEPORTER_REGIONS: LazyLock<Takes> = LazyLock::new(|| {
    let tile = Takes::element(teleporter_regions::ATTRIBUTES);
    let tile = tile.with("frommap", FACET).with("tomap", FACET);
    let region = Takes::element(NO_ATTRIBUTES).with_child(teleporter_regions::TILE, tile);
    Takes::element(NO_ATTRIBUTES)
        .with_child(teleporter_regions::REGION, region.clone())
        .with_child(teleporter_regions::SIEGE_REGION, region)
});

//! ServUO.

use shardwright_content::FacetId;

use crate::{
    CfgDecorations, Classes, Decorations, Definitions, FacetFile, HeaderSpawners, Locations,
    OwnFolder, Regions, ScriptFiles, Server, Signs, SpawnSetting, SpawnerSyntax, Spawners,
    TeleporterSyntax, Teleporters, placing, top_folder,
};

pub(crate) static SERVER: Server = Server {
    name: "servuo",
    about: "ServUO's C# classes, decoration .cfg, signs, teleporter CSV, location XML and XmlSpawner files",
    installing: INSTALLING,
    extensions: None,
    // The server's own facets and regions hold more than the model does, so they are not replaced.
    facets: Some(FacetFile {
        path: "Data/ToMerge/map-definitions.json",
        is_loaded: false,
    }),
    classes: Some(Classes {
        renamed: RENAMED_CLASSES,
        lacking: &[&["BountyBoard", "SwarmOfFlies"]],
    }),
    definitions: Definitions::Scripts(ScriptFiles {
        folder: "Scripts/Imported",
        command: &[placing::COMMON, placing::RUNUO_FAMILY, placing::SERVUO],
        has_short_members: true,
        constructor_mark: "Constructable",
        generates_serialization: false,
        has_corpse_attribute: true,
        further_creature_arguments: ", 10, 1, 0.2, 0.4",
    }),
    decorations: Decorations::Cfg(CfgDecorations {
        folder: "Data/Decoration",
        own_folders: &[OwnFolder {
            facet: FacetId::TER_MUR,
            folder: "Stygian Abyss/Ter Mur",
        }],
        has_use_teleporters: false,
        spawners: HeaderSpawners::OfOneCreature,
    }),
    signs: Signs::Cfg {
        path: "Data/signs.cfg",
        json_path: None,
    },
    teleporters: Teleporters {
        syntax: TeleporterSyntax::Csv("Data/teleporters.csv"),
        needs_floor: true,
    },
    spawners: Spawners {
        folder: "Spawns",
        syntax: SpawnerSyntax::XmlSpawner,
        lacking: &[
            SpawnSetting::PerRefill,
            SpawnSetting::OnlyOutside,
            SpawnSetting::NearCentre,
            SpawnSetting::MaxAttempts,
            SpawnSetting::Exclusions,
            SpawnSetting::Spots,
            SpawnSetting::Heights,
        ],
        walks_to_nearest_edge: false,
        one_on_a_tile: false,
    },
    locations: Locations::Xml("Data/Locations"),
    regions: Regions::Xml {
        path: "Data/ToMerge/Regions.xml",
    },
    is_in_first_layout: |path| {
        matches!(top_folder(path), "Data" | "Spawns") && !path.ends_with(".json")
    },
};

pub(crate) const INSTALLING: &str = "Then put the folder into the server's `Scripts`, start the \
    server, and say `[PlaceImported` in the game.";

const RENAMED_CLASSES: &[(&str, &str)] = &[
    ("TreasureChestLevel1", "TreasureLevel1"),
    ("TreasureChestLevel2", "TreasureLevel2"),
    ("TreasureChestLevel3", "TreasureLevel3"),
    ("TreasureChestLevel4", "TreasureLevel4"),
    ("Dressform", "DressformFront"),
    ("ShortMusicStand", "ShortMusicStandLeft"),
    ("TallMusicStand", "TallMusicStandLeft"),
];

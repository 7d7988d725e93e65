//! RunUO. It has no files of teleporters or spawners, so the placing command reads ServUO's.

use crate::{
    CfgDecorations, Classes, Decorations, Definitions, FacetFile, HeaderSpawners, Locations,
    Regions, ScriptFiles, Server, Signs, SpawnSetting, SpawnerSyntax, Spawners, TeleporterSyntax,
    Teleporters, modernuo, placing, servuo,
};

pub(crate) static SERVER: Server = Server {
    name: "runuo",
    about: "RunUO's C# classes, decoration .cfg, signs and location XML, with teleporters and spawners for its placing command",
    installing: servuo::INSTALLING,
    extensions: None,
    facets: Some(FacetFile {
        path: "Data/ToMerge/map-definitions.json",
        is_loaded: false,
    }),
    // ModernUO has kept RunUO's names, and added little to them.
    classes: Some(Classes {
        renamed: modernuo::RENAMED_CLASSES,
        lacking: &[modernuo::LACKING_CLASSES, LACKING_CLASSES],
    }),
    definitions: Definitions::Scripts(ScriptFiles {
        folder: "Scripts/Imported",
        command: &[placing::COMMON, placing::RUNUO_FAMILY, placing::RUNUO],
        has_short_members: false,
        constructor_mark: "Constructable",
        generates_serialization: false,
        has_corpse_attribute: true,
        further_creature_arguments: ", 10, 1, 0.2, 0.4",
    }),
    decorations: Decorations::Cfg(CfgDecorations {
        folder: "Data/Decoration",
        own_folders: &[],
        has_use_teleporters: false,
        spawners: HeaderSpawners::None,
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
            SpawnSetting::Proximity,
            SpawnSetting::Exclusions,
            SpawnSetting::Spots,
            SpawnSetting::Heights,
            SpawnSetting::XmlScripts,
        ],
        walks_to_nearest_edge: false,
        one_on_a_tile: false,
    },
    locations: Locations::Xml("Data/Locations"),
    regions: Regions::Xml {
        path: "Data/ToMerge/Regions.xml",
    },
    is_in_first_layout: |_| false,
};

/// Those that both ModernUO and ServUO have, or that ModernUO places.
#[rustfmt::skip]
const LACKING_CLASSES: &[&str] = &[
    "BloodBlade", "Boomerang", "BountyBoard", "Cyclone", "DiscMace", "DreadSword",
    "DualPointedSpear", "DualShortAxes", "GargishLeatherWingArmor", "GargishTalwar",
    "GargishWoodenShield", "GlassStaff", "GlassSword", "OilFlask", "SoulGlaive", "SpiritualityHelm",
    "ValorGauntlets",
];

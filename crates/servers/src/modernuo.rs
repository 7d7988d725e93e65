//! ModernUO.

use crate::{
    CfgDecorations, Classes, Decorations, Definitions, FacetFile, HeaderSpawners, Locations,
    Regions, ScriptFiles, Server, Signs, SpawnSetting, SpawnerSyntax, Spawners, TeleporterSyntax,
    Teleporters, placing, top_folder,
};

pub(crate) static SERVER: Server = Server {
    name: "modernuo",
    about: "ModernUO's C# classes, decoration .cfg, signs, and teleporter, location and spawner JSON",
    installing: "Then put the folder into ModernUO's `Projects/UOContent`, publish and start the \
        server, and say `[PlaceImported` in the game.",
    extensions: None,
    // The server's own facets and regions hold more than the model does, so they are not replaced.
    facets: Some(FacetFile {
        path: "Data/ToMerge/map-definitions.json",
        is_loaded: false,
    }),
    classes: Some(Classes {
        renamed: RENAMED_CLASSES,
        lacking: &[LACKING_CLASSES],
    }),
    definitions: Definitions::Scripts(ScriptFiles {
        folder: "Scripts/Imported",
        command: &[placing::COMMON, placing::MODERNUO],
        has_short_members: true,
        constructor_mark: "Constructible",
        generates_serialization: true,
        has_corpse_attribute: false,
        further_creature_arguments: "",
    }),
    decorations: Decorations::Cfg(CfgDecorations {
        folder: "Data/Decoration",
        own_folders: &[],
        has_use_teleporters: true,
        spawners: HeaderSpawners::All,
    }),
    signs: Signs::Cfg {
        path: "Data/signs.cfg",
        json_path: None,
    },
    teleporters: Teleporters {
        syntax: TeleporterSyntax::Json("Data/teleporters.json"),
        needs_floor: true,
    },
    spawners: Spawners {
        folder: "Data/Spawns/shared",
        syntax: SpawnerSyntax::Json { type_key: "$type" },
        lacking: LACKING_SPAWN_SETTINGS,
        walks_to_nearest_edge: true,
        one_on_a_tile: true,
    },
    locations: Locations::Json("Data/Locations"),
    regions: Regions::Json {
        path: "Data/ToMerge/regions.json",
        keys: REGION_KEYS,
    },
    is_in_first_layout: |path| {
        top_folder(path) == "Data" && (path.ends_with(".cfg") || path.ends_with(".json"))
    },
};

pub(crate) const LACKING_SPAWN_SETTINGS: &[SpawnSetting] = &[
    SpawnSetting::PerRefill,
    SpawnSetting::OnlyOutside,
    SpawnSetting::NearCentre,
    SpawnSetting::Group,
    SpawnSetting::Stopped,
    SpawnSetting::Exclusions,
    SpawnSetting::Spots,
];

#[rustfmt::skip]
pub(crate) const REGION_KEYS: &[&str] = &[
    "$type", "Priority", "Parent", "Entrance", "GoLocation", "Music", "RuneName", "rune",
    "GuardsDisabled", "LogoutDelay", "NoLogoutDelay", "MinExpansion", "MaxExpansion",
];

pub(crate) const RENAMED_CLASSES: &[(&str, &str)] = &[
    ("TreasureLevel1", "TreasureChestLevel1"),
    ("TreasureLevel2", "TreasureChestLevel2"),
    ("TreasureLevel3", "TreasureChestLevel3"),
    ("TreasureLevel4", "TreasureChestLevel4"),
    ("DressformFront", "Dressform"),
    ("DressformSide", "Dressform"),
    ("ShortMusicStandLeft", "ShortMusicStand"),
    ("TallMusicStandLeft", "TallMusicStand"),
];

/// All of them are ServUO's.
#[rustfmt::skip]
pub(crate) const LACKING_CLASSES: &[&str] = &[
    "BedlamTele", "BlightedGroveTele", "BlightedGroveTreeInTele", "BlightedGroveTreeOutTele",
    "Bluekeyfragment", "BookOfCircles", "ClothSlidingDoor", "CrystalTeleporter",
    "DuganMissingQuestCorpse", "DungeonWallAndVineAddon", "ExodusNexus", "FlintLostBarrelHint",
    "FlintLostLogbookHint", "GaramonsBook", "GaramonsBook1", "InstanceExitGate", "KeypunchReader",
    "KhaldunCampAddon", "KhaldunEntranceAddon", "KhaldunWorkshop", "LabyrinthIslandTele",
    "LabyrinthTele", "Lever", "MemorialStone", "MoonglowDonationBox", "PaintedCavesTele",
    "PaperSlidingDoor", "ParoxysmusTele", "ParoxysmusTeleFel", "PrismOfLightTele",
    "PrismOfLightTeleFel", "Redkeyfragment", "RoyalSoulForge", "SanctuaryTele",
    "SecretDungeonWallNS", "SecretShadowWallNS", "SecretSwitch", "SecretWall", "ShrineMantra",
    "SoulForge", "StoneWallAndVineAddon", "TeleportRope", "TwistedWealdTele", "UnderworldSwitchWE",
    "UnderworldTele", "VesperDonationBox", "WoodenSlidingDoor", "WrongBarredMetalDoor",
    "WrongMazeWall",
];

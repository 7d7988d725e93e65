//! Moongate's `moongate_data/` layout: ModernUO's files, with templates in place of classes.

use crate::{
    CfgDecorations, Decorations, Definitions, FacetFile, HeaderSpawners, Locations, Regions,
    Server, Signs, SpawnerSyntax, Spawners, TeleporterSyntax, Teleporters, modernuo, top_folder,
};

pub(crate) static SERVER: Server = Server {
    name: "moongate-json",
    about: "Moongate's moongate_data/ layout, extended to hold all of the content",
    installing: "Then copy the folder over the server's.",
    extensions: Some("moongate_data/extensions"),
    facets: Some(FacetFile {
        path: "moongate_data/data/map-definitions.json",
        is_loaded: true,
    }),
    classes: None,
    definitions: Definitions::Json {
        root: "moongate_data",
    },
    decorations: Decorations::Cfg(CfgDecorations {
        folder: "moongate_data/data/decoration",
        own_folders: &[],
        has_use_teleporters: true,
        spawners: HeaderSpawners::All,
    }),
    signs: Signs::Cfg {
        path: "moongate_data/data/signs/signs.cfg",
        json_path: Some("moongate_data/data/signs/signs.json"),
    },
    teleporters: Teleporters {
        syntax: TeleporterSyntax::Json("moongate_data/data/teleporters/teleporters.json"),
        needs_floor: false,
    },
    spawners: Spawners {
        folder: "moongate_data/data/spawns/shared",
        syntax: SpawnerSyntax::Json { type_key: "type" },
        lacking: modernuo::LACKING_SPAWN_SETTINGS,
        walks_to_nearest_edge: false,
        one_on_a_tile: false,
    },
    locations: Locations::Json("moongate_data/data/locations"),
    regions: Regions::Json {
        path: "moongate_data/data/regions.json",
        keys: modernuo::REGION_KEYS,
    },
    is_in_first_layout: |path| top_folder(path) == "moongate_data",
};

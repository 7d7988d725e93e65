//! UOX3.

mod graphics;

use shardwright_content::Graphic;

use crate::{
    Decorations, Definitions, Locations, Regions, Server, Signs, SpawnSetting, SpawnerSyntax,
    Spawners, TeleporterSyntax, Teleporters,
};

/// What a server with DFN files and world templates takes.
#[derive(Debug)]
pub struct DfnFiles {
    /// The folder that has a folder for each kind of block.
    pub folder: &'static str,
    /// The folder of the world templates.
    pub world_templates: &'static str,
    /// The path of the script that places the world templates.
    pub script: &'static str,
    /// What the owner has to do once the files are in place.
    pub steps: &'static [&'static str],
    /// The first number for a spawn region or a location. The stock ones stay below it.
    pub first_number: u32,
    /// The stock script of a banker.
    pub banker_script: u16,
    /// The stock script of a stablemaster.
    pub stablemaster_script: u16,
    /// The stock script of a gate that leads to the towns.
    pub moongate_script: u16,
    /// The tags that make an item of some graphic work. The server takes none from the client.
    pub usual_tags: fn(Graphic) -> Vec<(&'static str, &'static str)>,
    /// Whether the server has a window to open for a graphic.
    pub opens: fn(Graphic) -> bool,
}

pub(crate) static SERVER: Server = Server {
    name: "uox3",
    about: "UOX3's DFN files and world templates, with a staff command that places them",
    installing: "Then copy the folder over the one that has `uox.ini`.",
    extensions: None,
    facets: None,
    classes: None,
    definitions: Definitions::Dfn(DfnFiles {
        folder: "dfndata",
        world_templates: "js/jsdata/worldtemplates",
        script: "js/commands/custom/imported.js",
        steps: &[
            "add the line `1499=commands/custom/imported.js` under `[COMMAND_SCRIPTS]` in \
             js/jse_fileassociations.scp, since UOX3 loads no other script; start the server, and \
             say `'import`",
            "the server's own teleport.scp, regions and `[CREATURE]` sounds stay in force; \
             `'decorate load doors` before `'import` adds the town doors that no source file lists",
        ],
        first_number: 30_000,
        banker_script: 3201,
        stablemaster_script: 3105,
        moongate_script: 5011,
        usual_tags: graphics::usual_tags,
        opens: graphics::opens,
    }),
    decorations: Decorations::WorldTemplate,
    signs: Signs::WorldTemplate,
    // The server loads one `teleport.scp`, and that has its own pads.
    teleporters: Teleporters {
        syntax: TeleporterSyntax::WorldTemplate,
        needs_floor: true,
    },
    spawners: Spawners {
        folder: "dfndata/spawn",
        syntax: SpawnerSyntax::Dfn,
        lacking: &[
            SpawnSetting::NearCentre,
            SpawnSetting::Group,
            SpawnSetting::Team,
            SpawnSetting::MaxAttempts,
            SpawnSetting::Proximity,
            // The server takes the x of such a spot for its z.
            SpawnSetting::Spots,
            SpawnSetting::Heights,
        ],
        walks_to_nearest_edge: false,
        one_on_a_tile: false,
    },
    locations: Locations::Dfn("dfndata/location"),
    regions: Regions::OnlyItsOwn,
    is_in_first_layout: |_| false,
};

//! One table for each server: where its files are, how they are spelt, and what they can hold.
//!
//! A table holds facts and does nothing. Code that needs to treat two servers differently reads a
//! field of [`Server`], and never asks which server it has.

mod classes;
mod definitions;
mod loaders;
mod modernuo;
mod moongate;
mod moongate_json;
mod places;
mod placing;
mod runuo;
mod scripts;
mod servuo;
mod spawners;
mod stock_items;
mod uox3;

pub use self::classes::Classes;
pub use self::definitions::{Brains, Definitions, FlatDefinitions};
pub use self::loaders::*;
pub use self::places::{
    CfgDecorations, Decorations, FacetFile, HeaderSpawners, Locations, OwnFolder, RegionWords,
    Regions, Signs, TeleporterSyntax, Teleporters, TomlDecorations,
};
pub use self::placing::{COMMAND_FOLDER, CommandFile, DOORWAYS_FILE, PLACING_COMMAND};
pub use self::scripts::{SKILL_NAMES, ScriptFiles};
pub use self::spawners::{SpawnSetting, SpawnerSyntax, Spawners};
pub use self::stock_items::{ItemSort, StockItem};
pub use self::uox3::DfnFiles;

/// What is known of a server. Paths are within its root, with `/` between folders.
#[derive(Debug)]
pub struct Server {
    /// The name that `--to` takes.
    pub name: &'static str,
    /// What an export for it writes, in a line.
    pub about: &'static str,
    /// What the owner does with the export's folder.
    pub installing: &'static str,
    /// The folder for shardwright's own extension files. Where there is one, a record that the
    /// server's files cannot hold exactly goes there, so nothing is lost.
    pub extensions: Option<&'static str>,
    /// Where facets are declared. Without such a file the server has only the stock ones.
    pub facets: Option<FacetFile>,
    /// Its C# classes, if decorations and spawners name such.
    pub classes: Option<Classes>,
    /// Its templates, loot and lists.
    pub definitions: Definitions,
    /// Its decorations and doors.
    pub decorations: Decorations,
    /// Its signs.
    pub signs: Signs,
    /// Its teleporter pads.
    pub teleporters: Teleporters,
    /// Its spawners.
    pub spawners: Spawners,
    /// Its named places.
    pub locations: Locations,
    /// Its regions.
    pub regions: Regions,
    /// Whether version 0.1 wrote such a path for this server. That version's list of the files that
    /// it wrote does not name the server.
    pub is_in_first_layout: fn(&str) -> bool,
}

impl Server {
    /// Every server.
    pub const ALL: &[&Server] = &[
        &moongate::SERVER,
        &moongate_json::SERVER,
        &modernuo::SERVER,
        &servuo::SERVER,
        &runuo::SERVER,
        &uox3::SERVER,
    ];

    /// The server of this name, in any case.
    pub fn named(name: &str) -> Option<&'static Server> {
        let mut servers = Server::ALL.iter().copied();
        servers.find(|server| server.name.eq_ignore_ascii_case(name))
    }
}

/// The first folder of a path.
fn top_folder(path: &str) -> &str {
    path.split('/').next().unwrap_or_default()
}

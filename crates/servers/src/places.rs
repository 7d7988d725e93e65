//! How a server holds facets, decorations, signs, teleporters, locations and regions.

use shardwright_content::{FacetId, Object};

/// ModernUO's `map-definitions.json`.
#[derive(Debug)]
pub struct FacetFile {
    /// Its path.
    pub path: &'static str,
    /// Whether the server reads it there. If not, the owner has to register each facet.
    pub is_loaded: bool,
}

/// A server's decorations.
#[derive(Debug)]
pub enum Decorations {
    /// RunUO's `.cfg` files.
    Cfg(CfgDecorations),
    /// Moongate's TOML.
    Toml(TomlDecorations),
    /// UOX3's world templates.
    WorldTemplate,
}

/// Decorations in `.cfg` files.
#[derive(Debug)]
pub struct CfgDecorations {
    /// The folder that has a folder for each facet.
    pub folder: &'static str,
    /// The facets whose folders do not have their names.
    pub own_folders: &'static [OwnFolder],
    /// Whether a teleporter can be set off by use.
    pub has_use_teleporters: bool,
    /// The spawners that a header can describe.
    pub spawners: HeaderSpawners,
}

/// The folder of a facet that the server keeps apart from the others.
#[derive(Debug)]
pub struct OwnFolder {
    /// The facet.
    pub facet: FacetId,
    /// The folder, within [`CfgDecorations::folder`].
    pub folder: &'static str,
}

/// The spawners that a server reads rightly from a decoration's header.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HeaderSpawners {
    /// All of them.
    All,
    /// Only those that make one creature within 4 tiles, which is what it makes of any header.
    OfOneCreature,
    /// None of them.
    None,
}

/// Decorations in Moongate's TOML. A spawner among them is not placed.
#[derive(Debug)]
pub struct TomlDecorations {
    /// The folder that has a folder for each facet.
    pub folder: &'static str,
    /// Whether the server ever looks at a property of this name.
    pub reads_property: fn(&str) -> bool,
    /// Whether the server places an object, rather than only loading it.
    pub places: fn(&Object) -> bool,
}

/// A server's signs.
#[derive(Debug)]
pub enum Signs {
    /// Objects with names, in one of UOX3's world templates.
    WorldTemplate,
    /// A `signs.cfg`, which has no hues and no facet after Tokuno.
    Cfg {
        /// Its path.
        path: &'static str,
        /// The path of a `signs.json` for the signs that it cannot hold, if the server has one.
        json_path: Option<&'static str>,
    },
    /// A `signs.toml` for each facet.
    Toml {
        /// The folder that has a folder for each facet.
        folder: &'static str,
    },
}

/// A server's teleporter pads.
#[derive(Debug)]
pub struct Teleporters {
    /// How they are written, and where.
    pub syntax: TeleporterSyntax,
    /// Whether a pad that fires at any height must be given the height of a floor. If not, it keeps
    /// the height that it has.
    pub needs_floor: bool,
}

/// How teleporter pads are written.
#[derive(Debug)]
pub enum TeleporterSyntax {
    /// Hidden objects, in one of UOX3's world templates.
    WorldTemplate,
    /// ModernUO's JSON, in the file at this path.
    Json(&'static str),
    /// ServUO's CSV, in the file at this path.
    Csv(&'static str),
    /// A `teleporters.toml` in each facet's folder under this one.
    Toml(&'static str),
}

/// A server's named places.
#[derive(Debug)]
pub enum Locations {
    /// UOX3's numbered blocks, in a file within this folder.
    Dfn(&'static str),
    /// ModernUO's JSON, with a file for each facet in this folder.
    Json(&'static str),
    /// RunUO's XML, with a file for each facet in this folder.
    Xml(&'static str),
    /// Moongate's TOML, in the file at this path.
    Toml(&'static str),
}

/// A server's regions.
#[derive(Debug)]
pub enum Regions {
    /// None are written. The server's own would overrule them.
    OnlyItsOwn,
    /// ModernUO's JSON.
    Json {
        /// The file's path.
        path: &'static str,
        /// The keys that a region has besides its facet, name and area.
        keys: &'static [&'static str],
    },
    /// RunUO's XML.
    Xml {
        /// The file's path.
        path: &'static str,
    },
    /// Moongate's TOML, with a file for each facet.
    Toml {
        /// The folder of the files.
        folder: &'static str,
        /// The words that its settings take.
        words: RegionWords,
    },
}

/// The words that a server takes in a region's settings. It does not start on any other.
#[derive(Debug)]
pub struct RegionWords {
    /// The types of region.
    pub types: &'static [&'static str],
    /// The seasons.
    pub seasons: &'static [&'static str],
    /// The music, in the order of the client's numbers.
    pub tracks: &'static [&'static str],
    /// The client's number for no music, and the word for it.
    pub silence: (usize, &'static str),
}

//! The syntax that the loaders of the C# servers accept, and what they do with the rest.

mod json;
mod parameters;
mod regions;
mod xml_spawner;

pub use self::json::{JsonFile, JsonKey, JsonType, POSITION_MODES, TypedObject};
pub use self::parameters::{DOOR_FACINGS, HeaderParameter, HeaderValue};
pub use self::regions::{RegionElement, RegionValue, RegionsXml};
pub use self::xml_spawner::{SpawnerField, SpawnerValue};

/// The files of world data that a server loads, and how. Paths are within its `Data` folder. A kind
/// of file that it has no loader for is `None`.
#[derive(Debug)]
pub struct Syntax {
    /// Decoration `.cfg` files.
    pub decorations: DecorationSyntax,
    /// `signs.cfg`.
    pub signs: SignSyntax,
    /// The paths of its teleporters as CSV.
    pub teleporters_csv: Option<&'static [&'static str]>,
    /// Its teleporters as JSON.
    pub teleporters_json: Option<&'static JsonFile>,
    /// The fields of an XmlSpawner file.
    pub xml_spawner: Option<&'static [SpawnerField]>,
    /// Its spawners as JSON.
    pub spawners_json: Option<&'static JsonFile>,
    /// `Regions.xml`.
    pub regions_xml: Option<&'static RegionsXml>,
    /// `regions.json`.
    pub regions_json: Option<&'static JsonFile>,
    /// The paths of its named places as XML.
    pub locations_xml: Option<&'static [&'static str]>,
    /// Its named places as JSON.
    pub locations_json: Option<&'static JsonFile>,
    /// How it reads single values, in any file.
    pub values: ValueSyntax,
}

/// What a server's `[Decorate` and its kin accept.
#[derive(Debug)]
pub struct DecorationSyntax {
    /// The folders that some command loads. Those within them are not loaded.
    pub folders: &'static [&'static str],
    /// Whether a header must have a graphic after its type, and a space after that if parameters
    /// follow.
    pub needs_graphic: bool,
    /// What comes of a bad value for a parameter that goes to the constructor.
    pub on_bad_argument: Failure,
    /// The parameters that it looks for. It takes any that starts with one of these names.
    pub parameters: &'static [HeaderParameter],
    /// How many of each `Spawn` a spawner keeps.
    pub spawn_cap: SpawnCap,
}

/// What limits each `Spawn` of a decoration's spawner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpawnCap {
    /// Only the spawner's `Count`.
    Count,
    /// A `Count` that comes after it. Without one, it is 1.
    LaterCount,
    /// It is always 1.
    One,
}

/// What a server's `[SignGen` accepts.
#[derive(Debug)]
pub struct SignSyntax {
    /// The paths that it loads.
    pub paths: &'static [&'static str],
    /// The highest facet code that it places.
    pub last_facet_code: i32,
}

/// Where the servers differ over single values.
#[derive(Debug)]
pub struct ValueSyntax {
    /// Whether a facet's name may have spaces around it.
    pub trims_facet_names: bool,
    /// Whether an unknown facet throws. If not, it is read as no facet.
    pub throws_on_unknown_facet: bool,
    /// Whether a point must start and end with its parentheses, and may be hexadecimal. If not, it
    /// needs only the closing one, and is decimal.
    pub has_enclosed_points: bool,
    /// What counts as `true` in a decoration's header, besides that word.
    pub other_words_for_true: &'static [&'static str],
}

/// How much is lost when a loader cannot go on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    /// The entry.
    SkipsEntry,
    /// All that the file holds.
    DropsFile,
    /// The entry, and all that the command would have loaded after it.
    StopsHere,
    /// The file, and all that the command would have loaded after it.
    StopsCommand,
    /// The server itself.
    DoesNotStart,
}

/// What comes of a value that the server does not get. A text completes "the server …".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lack {
    /// It has a default that serves.
    Harmless,
    /// The entry is made, but not as it was meant.
    Noticed(&'static str),
    /// The entry makes nothing.
    Fatal(&'static str),
    /// The loader cannot go on.
    Fails(Failure),
}

const SPAWNS_NOTHING: Lack = Lack::Fatal("makes a spawner that spawns nothing");

const SIGNS: SignSyntax = SignSyntax {
    paths: &["signs.cfg"],
    last_facet_code: 5,
};

const RUNUO_VALUES: ValueSyntax = ValueSyntax {
    trims_facet_names: false,
    throws_on_unknown_facet: false,
    has_enclosed_points: false,
    other_words_for_true: &[],
};

#[rustfmt::skip]
const LOCATIONS_XML: &[&str] = &[
    "Locations/felucca.xml", "Locations/trammel.xml", "Locations/ilshenar.xml",
    "Locations/malas.xml", "Locations/tokuno.xml", "Locations/termur.xml",
];

pub(super) static SERVUO: Syntax = Syntax {
    decorations: DecorationSyntax {
        #[rustfmt::skip]
        folders: &[
            "Decoration/Britannia", "Decoration/Felucca", "Decoration/Trammel",
            "Decoration/Ilshenar", "Decoration/Malas", "Decoration/Tokuno",
            "Decoration/RuinedMaginciaFel", "Decoration/RuinedMaginciaTram",
            "Decoration/Wrong", "Decoration/Exodus",
            "Decoration/Stygian Abyss/Felucca", "Decoration/Stygian Abyss/Trammel",
            "Decoration/Stygian Abyss/Ter Mur",
            "Decoration/TimeOfLegends/Felucca", "Decoration/TimeOfLegends/TerMur",
            "Mondain's Legacy/Felucca", "Mondain's Legacy/Trammel", "Mondain's Legacy/Ilshenar",
            "Mondain's Legacy/Malas", "Mondain's Legacy/Tokuno", "Mondain's Legacy/TerMur",
        ],
        needs_graphic: true,
        on_bad_argument: Failure::StopsHere,
        parameters: parameters::PARAMETERS,
        spawn_cap: SpawnCap::One,
    },
    signs: SIGNS,
    teleporters_csv: Some(&["teleporters.csv"]),
    teleporters_json: None,
    xml_spawner: Some(xml_spawner::FIELDS),
    spawners_json: None,
    regions_xml: Some(&regions::XML),
    regions_json: None,
    locations_xml: Some(LOCATIONS_XML),
    locations_json: None,
    values: RUNUO_VALUES,
};

pub(super) static RUNUO: Syntax = Syntax {
    decorations: DecorationSyntax {
        #[rustfmt::skip]
        folders: &[
            "Decoration/Britannia", "Decoration/Felucca", "Decoration/Trammel",
            "Decoration/Ilshenar", "Decoration/Malas", "Decoration/Tokuno",
            "Decoration/RuinedMaginciaFel", "Decoration/RuinedMaginciaTram",
        ],
        needs_graphic: true,
        on_bad_argument: Failure::StopsHere,
        parameters: parameters::PARAMETERS,
        spawn_cap: SpawnCap::Count,
    },
    signs: SIGNS,
    teleporters_csv: None,
    teleporters_json: None,
    // It is an add-on there, which a shard that has such files has installed.
    xml_spawner: Some(xml_spawner::FIELDS),
    spawners_json: None,
    regions_xml: Some(&regions::XML),
    regions_json: None,
    locations_xml: Some(LOCATIONS_XML),
    locations_json: None,
    values: RUNUO_VALUES,
};

pub(super) static MODERNUO: Syntax = Syntax {
    decorations: DecorationSyntax {
        #[rustfmt::skip]
        folders: &[
            "Decoration/Britannia", "Decoration/Felucca", "Decoration/Trammel",
            "Decoration/Ilshenar", "Decoration/Malas", "Decoration/Tokuno",
            "Decoration/RuinedMaginciaFel", "Decoration/RuinedMaginciaTram",
            "Decoration/BountyBoards",
        ],
        needs_graphic: false,
        on_bad_argument: Failure::SkipsEntry,
        parameters: parameters::PARAMETERS,
        spawn_cap: SpawnCap::LaterCount,
    },
    signs: SIGNS,
    teleporters_csv: None,
    teleporters_json: Some(&json::TELEPORTERS),
    xml_spawner: None,
    spawners_json: Some(&json::SPAWNERS),
    regions_xml: None,
    regions_json: Some(&regions::JSON),
    locations_xml: None,
    locations_json: Some(&json::LOCATIONS),
    values: ValueSyntax {
        trims_facet_names: true,
        throws_on_unknown_facet: true,
        has_enclosed_points: true,
        other_words_for_true: &["on", "enabled"],
    },
};

//! ModernUO's JSON files, as the types that it turns them into. Keys count in exactly their case.

use self::JsonType::{
    Area, Count, Facet, Flag, Guid, Integer, List, ListOfItsLike, Object, Place, Point, Text,
    TextOrNumber, TimeSpan, Typed, Word,
};
use super::{Failure, Lack, SPAWNS_NOTHING};

/// A kind of JSON file.
#[derive(Debug)]
pub struct JsonFile {
    /// The paths that are loaded; none if a command takes any path.
    pub paths: &'static [&'static str],
    /// What the file holds.
    pub root: JsonType,
    /// What comes of broken JSON, or of a value of the wrong type.
    pub on_bad_json: Failure,
    /// What comes of a text that is no facet, point or time span.
    pub on_bad_text: Failure,
    /// A class of the older versions, which read this file by looser rules.
    pub older_loader: Option<&'static str>,
    /// A key that only the files of those versions have.
    pub older_key: Option<&'static str>,
}

/// What a value must be.
#[derive(Debug)]
pub enum JsonType {
    /// A string.
    Text,
    /// A number of 32 bits, without a fraction.
    Integer,
    /// The same. Below 1, nothing spawns.
    Count,
    /// A string or such a number.
    TextOrNumber,
    /// `true` or `false`.
    Flag,
    /// A string of 32 hexadecimal digits with their four hyphens.
    Guid,
    /// A string with a time span.
    TimeSpan,
    /// A facet's name or number.
    Facet,
    /// Up to three numbers as a list, as `x`, `y` and `z`, or in a string.
    Point,
    /// A point and a facet.
    Place,
    /// A box, in one of five spellings.
    Area,
    /// The name and the facet of a region.
    RegionName,
    /// One of these words, in any case, or a number.
    Word(&'static [&'static str]),
    /// A list.
    List(&'static JsonType),
    /// A list of objects with the same keys as the one that has the list.
    ListOfItsLike,
    /// An object. Other keys are ignored.
    Object(&'static [JsonKey]),
    /// An object whose `$type` says which class it is.
    Typed(&'static TypedObject),
}

/// A key of an object.
#[derive(Debug)]
pub struct JsonKey {
    /// Its name.
    pub name: &'static str,
    /// What it holds.
    pub value: JsonType,
    /// What comes of leaving it out.
    pub if_absent: Lack,
}

/// An object of one of several classes. Its `$type` must be its first key.
#[derive(Debug)]
pub struct TypedObject {
    /// The keys of every class.
    pub keys: &'static [JsonKey],
    /// What comes of leaving `$type` out.
    pub if_untyped: Lack,
    /// The stock classes that have further keys, with those. A shard can add its own.
    pub classes: &'static [(&'static str, &'static [JsonKey])],
    /// Keys that other programs give a meaning, and that no stock class has.
    pub foreign_keys: &'static [&'static str],
}

pub(super) const fn optional(name: &'static str, value: JsonType) -> JsonKey {
    needed(name, value, Lack::Harmless)
}

pub(super) const fn needed(name: &'static str, value: JsonType, if_absent: Lack) -> JsonKey {
    JsonKey {
        name,
        value,
        if_absent,
    }
}

const AT_THE_CORNER: Lack = Lack::Noticed("takes it to be at 0, 0, 0");
const NO_WAIT: Lack = Lack::Noticed("takes it to be no time at all");

pub(super) static TELEPORTERS: JsonFile = JsonFile {
    paths: &["teleporters.json"],
    root: List(&Object(&[
        needed("src", Place, Lack::Fails(Failure::StopsHere)),
        needed(
            "dst",
            Place,
            Lack::Noticed("makes a pad that leads nowhere"),
        ),
        optional("back", Flag),
    ])),
    on_bad_json: Failure::DropsFile,
    on_bad_text: Failure::DropsFile,
    older_loader: None,
    older_key: None,
};

pub(super) static LOCATIONS: JsonFile = JsonFile {
    #[rustfmt::skip]
    paths: &[
        "Locations/felucca.json", "Locations/trammel.json", "Locations/ilshenar.json",
        "Locations/malas.json", "Locations/tokuno.json", "Locations/termur.json",
    ],
    root: Object(&[
        optional("name", Text),
        optional("categories", ListOfItsLike),
        optional("locations", List(&Object(LOCATION))),
    ]),
    on_bad_json: Failure::DropsFile,
    on_bad_text: Failure::DropsFile,
    older_loader: None,
    older_key: None,
};

const LOCATION: &[JsonKey] = &[
    needed("name", Text, Lack::Noticed("lists it without a name")),
    needed("location", Point, AT_THE_CORNER),
];

pub(super) static SPAWNERS: JsonFile = JsonFile {
    paths: &[],
    root: List(&Typed(&SPAWNER)),
    on_bad_json: Failure::DropsFile,
    on_bad_text: Failure::StopsCommand,
    older_loader: Some("DynamicJson"),
    older_key: None,
};

const SPAWNER: TypedObject = TypedObject {
    keys: &[
        optional("guid", Guid),
        optional("name", Text),
        needed("location", Point, AT_THE_CORNER),
        needed("map", Facet, Lack::Fails(Failure::SkipsEntry)),
        needed("count", Count, SPAWNS_NOTHING),
        needed("minDelay", TimeSpan, NO_WAIT),
        needed("maxDelay", TimeSpan, NO_WAIT),
        optional("team", Integer),
        optional("homeRange", Integer),
        optional("walkingRange", Integer),
        needed("entries", List(&Object(SPAWN_ENTRY)), SPAWNS_NOTHING),
        optional("spawnLocationIsHome", Flag),
        optional("spawnPositionMode", Word(POSITION_MODES)),
        optional("maxSpawnAttempts", Integer),
    ],
    if_untyped: Lack::Fails(Failure::StopsCommand),
    classes: &[
        ("Spawner", &[optional("spawnBounds", Area)]),
        ("RegionSpawner", &[optional("region", Text)]),
        (
            "ProximitySpawner",
            &[
                optional("spawnBounds", Area),
                optional("triggerRange", Integer),
                optional("spawnMessage", TextOrNumber),
                optional("instant", Flag),
            ],
        ),
    ],
    foreign_keys: &["group"],
};

/// The values of a spawner's `spawnPositionMode`.
pub const POSITION_MODES: &[&str] = &["Automatic", "Enabled", "Disabled", "Abandoned"];

const SPAWN_ENTRY: &[JsonKey] = &[
    needed("name", Text, Lack::Fatal("spawns nothing for the entry")),
    optional("probability", Integer),
    optional("maxCount", Integer),
    optional("properties", Text),
    optional("parameters", Text),
];

//! The keys of decorations, signs and door specifications.
//!
//! The reader warns of any key that is not listed here, and the published schemas are made from
//! these lists.

use serde_json::{Map, Value, json};
use shardwright_content::{Facing, Records};

use crate::syntax::json::Json;

/// One kind of JSON object.
pub(in crate::moongate_json) struct Keys {
    description: &'static str,
    keys: &'static [Key],
}

struct Key {
    name: &'static str,
    holds: Holds,
    is_required: bool,
    description: &'static str,
}

/// What a key holds.
#[derive(Clone, Copy)]
enum Holds {
    Text,
    Flag,
    Integer,
    /// A graphic or a hue.
    Id,
    Point,
    Maps,
    Facing,
    /// An object with any keys.
    Parameters,
    Object(&'static Keys),
    List(&'static Holds),
}

const fn required(name: &'static str, holds: Holds, description: &'static str) -> Key {
    Key {
        name,
        holds,
        is_required: true,
        description,
    }
}

const fn optional(name: &'static str, holds: Holds, description: &'static str) -> Key {
    Key {
        name,
        holds,
        is_required: false,
        description,
    }
}

const MAP: Key = required(
    "map",
    Holds::Maps,
    "A facet's name, `Britannia` for Felucca and Trammel, or a list of names.",
);
const LOCATION: Key = required("location", Holds::Point, "Its x, y and z.");
const HUE: Key = optional("hue", Holds::Id, "Its hue.");
const NAME: Key = optional("name", Holds::Text, "Its name.");

pub(in crate::moongate_json) const DECORATION: Keys = Keys {
    description: "One kind of object, and the points to place it at.",
    keys: &[
        optional(
            "type",
            Holds::Text,
            "An item template's id or a server's class, such as `MetalDoor`. Without one it is a \
             plain item.",
        ),
        optional(
            "itemId",
            Holds::Id,
            "Its graphic. Without one it has its type's.",
        ),
        HUE,
        NAME,
        optional(
            "params",
            Holds::Parameters,
            "The parameters of a `.cfg` header, such as `Facing` or `PointDest`. A point is a list \
             of three numbers.",
        ),
        optional(
            "map",
            Holds::Maps,
            "A facet's name, `Britannia`, or a list of names. Without it, the facets of the file's \
             folder.",
        ),
        required(
            "locations",
            Holds::List(&Holds::Point),
            "Where to place it: x, y and z for each point.",
        ),
    ],
};

pub(in crate::moongate_json) const SIGN: Keys = Keys {
    description: "A sign.",
    keys: &[
        MAP,
        LOCATION,
        required("itemId", Holds::Id, "Its graphic."),
        HUE,
        required(
            "text",
            Holds::Text,
            "What it says, or `#` and the number of a client text.",
        ),
    ],
};

pub(in crate::moongate_json) const DOOR_SPECIFICATION: Keys = Keys {
    description: "Where doors are looked for on some facets, and doors to place there whatever the \
                  frames.",
    keys: &[
        MAP,
        optional(
            "type",
            Holds::Text,
            "The kind of door to hang in the frames that are found, in place of `DarkWoodDoor`.",
        ),
        optional(
            "replace",
            Holds::Flag,
            "Whether `areas` and `exclusions` replace those so far, the default ones included, \
             instead of adding to them.",
        ),
        optional(
            "areas",
            Holds::List(&Holds::Object(&AREA)),
            "Where to look for frames.",
        ),
        optional(
            "exclusions",
            Holds::List(&Holds::Object(&AREA)),
            "Where never to put a door that is found.",
        ),
        optional(
            "frames",
            Holds::Object(&FRAMES),
            "More graphics that are door frames.",
        ),
        optional(
            "doors",
            Holds::List(&Holds::Object(&DOOR)),
            "Single doors. They need no client files.",
        ),
    ],
};

pub(super) const AREA: Keys = Keys {
    description: "A rectangle. Both corners are included.",
    keys: &[
        required("x1", Holds::Integer, "The x of one corner."),
        required("y1", Holds::Integer, "The y of that corner."),
        required("x2", Holds::Integer, "The x of the opposite corner."),
        required("y2", Holds::Integer, "The y of the opposite corner."),
    ],
};

pub(super) const FRAMES: Keys = Keys {
    description: "Graphics, by the side of the doorway that they stand on.",
    keys: &[
        optional(
            "north",
            Holds::List(&Holds::Id),
            "Frames on the north side.",
        ),
        optional(
            "south",
            Holds::List(&Holds::Id),
            "Frames on the south side.",
        ),
        optional("west", Holds::List(&Holds::Id), "Frames on the west side."),
        optional("east", Holds::List(&Holds::Id), "Frames on the east side."),
    ],
};

pub(super) const DOOR: Keys = Keys {
    description: "One door.",
    keys: &[
        LOCATION,
        optional(
            "type",
            Holds::Text,
            "Its kind, such as `MetalDoor`. Without one, that of the specification, or \
             `DarkWoodDoor`.",
        ),
        optional(
            "facing",
            Holds::Facing,
            "How it hangs. Without it, as its graphic shows, or `WestCW`.",
        ),
        optional(
            "itemId",
            Holds::Id,
            "Its graphic when closed. Without one, it follows from the kind and the facing.",
        ),
        HUE,
        NAME,
    ],
};

impl Keys {
    /// Warns of each of an object's keys that is not among these.
    pub(super) fn report_unknown(&self, object: Json, records: &mut Records) {
        let names = self.keys.iter().map(|key| key.name);
        for member in object.members() {
            if !names.clone().any(|name| member.has_key(name)) {
                records.report(member.unknown_key(names.clone()));
            }
        }
    }

    /// The schema of a file that holds one such object, or a list of them.
    pub fn file_schema(&self) -> schemars::Schema {
        let entry = json!({ "$ref": "#/$defs/Entry" });
        schemars::json_schema!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "anyOf": [entry, { "type": "array", "items": entry }],
            "$defs": { "Entry": self.schema() },
        })
    }

    fn schema(&self) -> Value {
        let properties: Map<String, Value> = self
            .keys
            .iter()
            .map(|key| (key.name.to_owned(), key.schema()))
            .collect();
        let required = self.keys.iter().filter(|key| key.is_required);
        json!({
            "description": self.description,
            "type": "object",
            "properties": properties,
            "additionalProperties": false,
            "required": required.map(|key| key.name).collect::<Value>(),
        })
    }
}

impl Key {
    fn schema(&self) -> Value {
        let value = self.holds.schema();
        if self.is_required {
            json!({ "description": self.description, "allOf": [value] })
        } else {
            // A null is as good as absent.
            json!({ "description": self.description, "anyOf": [value, { "type": "null" }] })
        }
    }
}

impl Holds {
    fn schema(self) -> Value {
        match self {
            Holds::Text => json!({ "type": "string" }),
            Holds::Flag => json!({ "type": "boolean" }),
            Holds::Integer => json!({ "type": "integer" }),
            Holds::Id => json!({
                "description": "A number from 0 to 65535, or a text such as 0x0E75.",
                "type": ["integer", "string"],
                "minimum": 0,
                "maximum": u16::MAX,
                "pattern": "^(0[xX][0-9a-fA-F]{1,4}|[0-9]{1,5})$",
            }),
            Holds::Point => json!({
                "type": "array",
                "items": { "type": "integer" },
                "minItems": 3,
                "maxItems": 3,
            }),
            Holds::Maps => json!({ "type": ["string", "array"], "items": { "type": "string" } }),
            Holds::Facing => json!({ "type": "string", "enum": Facing::ALL.map(Facing::name) }),
            Holds::Parameters => json!({ "type": "object" }),
            Holds::Object(keys) => keys.schema(),
            Holds::List(element) => json!({ "type": "array", "items": element.schema() }),
        }
    }
}

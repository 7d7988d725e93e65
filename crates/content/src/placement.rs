//! What the sources put at fixed places: decorations, signs, teleporters, locations and regions.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Bounds, FacetId, Facing, Graphic, Hue, Place, Point, Properties, Severity, Span, SpawnRule,
    Text, is_default,
};

/// One object at one place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Placement {
    /// What is placed. The placements of one block share it.
    pub object: Arc<Object>,
    /// Where.
    pub place: Place,
    /// What its line says after the coordinates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rest: Option<Box<str>>,
    /// The entry with the coordinates.
    #[serde(skip)]
    pub span: Span,
}

/// A kind of decoration, with all that its source says of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Object {
    /// The class or template, as written; empty in a format that has none.
    #[serde(skip_serializing_if = "is_default")]
    pub type_name: Text,
    /// Its graphic; 0 is the type's own.
    pub graphic: Graphic,
    /// Its hue; unset is the type's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hue: Option<Hue>,
    /// Its name; unset is the type's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Text>,
    /// What it does.
    #[serde(skip_serializing_if = "is_default")]
    pub role: Role,
    /// The parameters that no other field holds, such as `Light` or `Amount`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Properties,
    /// Whether only an object equal in every field is its duplicate, rather than any with its
    /// graphic.
    #[serde(skip_serializing_if = "is_default")]
    pub stacks: bool,
    /// Its header.
    #[serde(skip)]
    pub span: Span,
}

/// What a decoration does in the world.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Nothing.
    #[default]
    Item,
    /// It is a sign.
    Sign,
    /// It is a door. See [`Content::hang_door`](crate::Content::hang_door) for its graphic and
    /// facing.
    Door {
        /// The facing that the source declares.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        facing: Option<Facing>,
    },
    /// It teleports.
    Teleporter(Box<Link>),
    /// It spawns.
    Spawner(Box<SpawnRule>),
}

/// Where a teleporter among the decorations leads.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Link {
    /// The destination.
    pub point: Point,
    /// The destination's facet; unset is the one that the teleporter is on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facet: Option<FacetId>,
    /// What sets it off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub activation: Activation,
}

impl Link {
    /// The destination of the teleporter placed at `from`.
    pub fn destination(&self, from: Place) -> Place {
        self.point.on(self.facet.unwrap_or(from.facet))
    }
}

/// What sets a teleporter off.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Activation {
    /// Stepping on it.
    #[default]
    Enter,
    /// Using it.
    Use,
    /// Speech nearby.
    Speech {
        /// What the speech must contain, in any case; unset where only the client's keyword number
        /// sets it off.
        substring: Option<Text>,
        /// How near the speaker must be.
        range: u32,
    },
    /// Stepping on it with enough skill.
    Skill {
        /// The skill, as written.
        skill: Text,
        /// The least value, in tenths of a point.
        tenths: u32,
    },
}

/// A sign.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sign {
    /// Where.
    pub place: Place,
    /// Its graphic.
    pub graphic: Graphic,
    /// Its hue, or 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hue: Hue,
    /// Its text, or `#` and the number of a client text.
    pub text: Text,
    /// Where it is written.
    #[serde(skip)]
    pub span: Span,
}

impl Sign {
    /// The number of the client text that it shows, if it shows one.
    pub fn label_number(&self) -> Option<u32> {
        self.text.strip_prefix('#')?.parse().ok()
    }
}

/// One teleporter pad. An entry that leads both ways is two of these, with one span.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Teleporter {
    /// Where the pad is.
    pub place: Place,
    /// Where it leads.
    pub destination: Place,
    /// Whether it is the way back of the entry before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_return: bool,
    /// Whether it fires at any height.
    #[serde(default, skip_serializing_if = "is_default")]
    pub any_height: bool,
    /// Whether it is a tile of a region and no item. See [`Teleporter::region_reaches`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_region: bool,
    /// Whether it gives way to an earlier pad on the very same point, instead of replacing those at
    /// nearby heights.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yields: bool,
    /// Where it is written.
    #[serde(skip)]
    pub span: Span,
}

impl Teleporter {
    /// The graphic of a pad.
    pub const GRAPHIC: Graphic = Graphic(0x1BC3);
    /// A pad replaces those on its tile that are at most this far above or below it.
    pub const REACH: i32 = 12;
    /// To a player, destinations at most this many tiles apart are the same.
    pub const SAME_ARRIVAL: u32 = 8;

    /// A one-way pad.
    pub fn new(place: Place, destination: Place, span: Span) -> Teleporter {
        Teleporter {
            place,
            destination,
            is_return: false,
            any_height: false,
            is_region: false,
            yields: false,
            span,
        }
    }

    /// Whether pads at two places are so near that one replaces the other.
    pub fn clash(one: Place, other: Place) -> bool {
        one.distance(other) == Some(0)
            && one.z.abs_diff(other.z) <= Teleporter::REACH.unsigned_abs()
    }

    /// Whether two destinations are the same to a player.
    pub fn same_arrival(one: Place, other: Place) -> bool {
        one.is_within(Teleporter::SAME_ARRIVAL, other)
    }

    /// How much it matters that only one of two teleporters with these destinations is placed.
    pub fn weight_of_conflict(one: Place, other: Place) -> Severity {
        if Teleporter::same_arrival(one, other)
            && one.z.abs_diff(other.z) <= Teleporter::REACH.unsigned_abs()
        {
            Severity::Note
        } else {
            Severity::Warning
        }
    }

    /// Whether a mobile that enters a pad's tile at height `z` sets off a pad at `pad_z`.
    pub fn reaches(z: i32, pad_z: i32) -> bool {
        (z..z.saturating_add(15)).contains(&pad_z)
    }

    /// As [`Teleporter::reaches`], for a tile of a region. That reaches less far, but both ways.
    pub fn region_reaches(z: i32, tile_z: i32) -> bool {
        (tile_z.saturating_sub(5)..tile_z.saturating_add(5)).contains(&z)
    }
}

/// A named place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Location {
    /// Its name. Names repeat.
    pub name: Text,
    /// The categories that it is in, outermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<Text>,
    /// Where.
    pub place: Place,
    /// Where it is written.
    #[serde(skip)]
    pub span: Span,
}

impl Location {
    /// Its categories, joined with ` / `.
    pub fn category_path(&self) -> String {
        self.categories.join(" / ")
    }
}

/// A named area.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Region {
    /// Its name, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Text>,
    /// Its facet.
    pub facet: FacetId,
    /// What it covers.
    pub areas: Vec<Bounds>,
    /// What else its source says of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub properties: Properties,
    /// Where it is written.
    #[serde(skip)]
    pub span: Span,
}

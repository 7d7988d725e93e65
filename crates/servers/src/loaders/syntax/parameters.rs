//! The parameters of a decoration's header, as the servers spell and read them.

use self::HeaderValue::{
    Corner, Decimal, Facet, Facing, Flag, Integer, Point, Switch, Text, TimeSpan,
};
use super::{Lack, SPAWNS_NOTHING};

/// A parameter that a loader looks for, in exactly this letter case.
#[derive(Debug)]
pub struct HeaderParameter {
    /// Its name.
    pub name: &'static str,
    /// What follows its `=`.
    pub value: HeaderValue,
    /// It is read for a type whose name, in lower case, has one of these in it.
    pub of_types: &'static [&'static str],
    /// Whether it is read before the object is constructed.
    pub is_argument: bool,
    /// What comes of it when it is ignored, or read as 0 or false.
    pub if_unread: Lack,
}

/// The kinds of value in a header.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HeaderValue {
    /// None: the name stands alone.
    Switch,
    /// Anything, or a word that only the server's scripts define.
    Text,
    /// Decimal, or hexadecimal after `0x`. Anything else is 0.
    Integer,
    /// A number with a fraction. Anything else is 0.
    Decimal,
    /// `true`. Anything else is false.
    Flag,
    /// A time span. Anything else throws.
    TimeSpan,
    /// `(x, y, z)`. Anything else throws.
    Point,
    /// `(x, y)`. Anything else throws.
    Corner,
    /// A facet's name or number.
    Facet,
    /// A door's facing, or its number. Anything else throws.
    Facing,
}

impl HeaderValue {
    /// Whether a bad one can make the loader throw.
    pub fn can_throw(self) -> bool {
        matches!(self, TimeSpan | Point | Corner | Facet | Facing)
    }
}

/// The servers' `DoorFacing`, in its order. The last four are for sliding doors.
#[rustfmt::skip]
pub const DOOR_FACINGS: &[&str] = &[
    "WestCW", "EastCCW", "WestCCW", "EastCW", "SouthCW", "NorthCCW", "SouthCCW", "NorthCW",
    "SouthSW", "SouthSE", "WestSS", "WestSN",
];

const ANY: &[&str] = &[""];
const DOORS: &[&str] = &["door", "gate"];
const SPAWNERS: &[&str] = &["spawner"];
const TELEPORTERS: &[&str] = &["tele", "secretwall", "exitgate"];
const RUNES: &[&str] = &["rune", "moongate", "markcontainer"];
const MESSAGES: &[&str] = &["hintitem", "warningitem"];

const fn setting(
    name: &'static str,
    value: HeaderValue,
    of_types: &'static [&'static str],
) -> HeaderParameter {
    HeaderParameter {
        name,
        value,
        of_types,
        is_argument: false,
        if_unread: Lack::Harmless,
    }
}

impl HeaderParameter {
    const fn for_constructor(mut self) -> Self {
        self.is_argument = true;
        self
    }

    const fn needed_to_spawn(mut self) -> Self {
        self.if_unread = SPAWNS_NOTHING;
        self
    }
}

pub(super) const PARAMETERS: &[HeaderParameter] = &[
    setting("Hue", Integer, ANY),
    setting("Name", Text, ANY),
    setting("Amount", Integer, ANY),
    setting("Light", Text, ANY),
    setting("Unlit", Switch, ANY),
    setting("Unprotected", Switch, ANY),
    setting("Content", Text, ANY),
    setting("ContentType", Text, ANY),
    setting("Bloodied", Switch, &["ankh"]),
    setting("CannonDirection", Text, &["cannon"]),
    setting("LabelNumber", Integer, &["localized"]),
    setting("SpawnLocation", Point, &["maabuscoffin"]),
    setting("Facing", Facing, DOORS).for_constructor(),
    setting("DestStart", Corner, &["serpentpillar"]).for_constructor(),
    setting("DestEnd", Corner, &["serpentpillar"]).for_constructor(),
    setting("Spawn", Text, SPAWNERS).needed_to_spawn(),
    setting("Count", Integer, SPAWNERS).needed_to_spawn(),
    setting("Running", Flag, SPAWNERS).needed_to_spawn(),
    setting("Group", Flag, SPAWNERS),
    setting("Team", Integer, SPAWNERS),
    setting("HomeRange", Integer, SPAWNERS),
    setting("WalkingRange", Integer, SPAWNERS),
    setting("MinDelay", TimeSpan, SPAWNERS),
    setting("MaxDelay", TimeSpan, SPAWNERS),
    setting("NextSpawn", TimeSpan, SPAWNERS),
    setting("PointDest", Point, TELEPORTERS),
    setting("MapDest", Facet, TELEPORTERS),
    setting("MapDestination", Facet, TELEPORTERS),
    setting("LocDest", Point, TELEPORTERS),
    setting("ToLocation", Point, TELEPORTERS),
    setting("ToMap", Facet, TELEPORTERS),
    setting("Creatures", Flag, TELEPORTERS),
    setting("SourceEffect", Flag, TELEPORTERS),
    setting("DestEffect", Flag, TELEPORTERS),
    setting("SoundID", Integer, TELEPORTERS),
    setting("Delay", TimeSpan, TELEPORTERS),
    setting("Substring", Text, TELEPORTERS),
    setting("Keyword", Integer, TELEPORTERS),
    setting("Range", Integer, TELEPORTERS),
    setting("Skill", Text, TELEPORTERS),
    setting("Required", Decimal, TELEPORTERS),
    setting("RequiredFixedPoint", Integer, TELEPORTERS),
    setting("MessageString", Text, TELEPORTERS),
    setting("MessageNumber", Integer, TELEPORTERS),
    setting("Target", Point, RUNES),
    setting("TargetMap", Facet, &["markcontainer"]).for_constructor(),
    setting("TargetMap", Facet, RUNES),
    setting("Marked", Flag, RUNES),
    setting("Description", Text, RUNES),
    setting("Bone", Switch, RUNES),
    setting("Locked", Switch, RUNES),
    setting("Range", Integer, MESSAGES),
    setting("WarningNumber", Integer, MESSAGES),
    setting("WarningString", Text, MESSAGES),
    setting("HintNumber", Integer, MESSAGES),
    setting("HintString", Text, MESSAGES),
    setting("ResetDelay", TimeSpan, MESSAGES).for_constructor(),
];

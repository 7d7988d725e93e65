//! The numbers by which the client knows what something looks like.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An index into the client's item art. It displays as shard authors write it: `0x0F5E`.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Graphic(pub u16);

impl Graphic {
    /// What a source writes to mean the graphic that the object's type has anyway.
    pub const OF_TYPE: Graphic = Graphic(0);

    /// The graphic of a house or a tent. The client knows one by this bit.
    pub(crate) fn of_multi(multi: u16) -> Graphic {
        Graphic(0x4000 | multi)
    }

    /// This graphic or, if it is [`Graphic::OF_TYPE`], that of the type.
    pub fn or(self, of_type: Graphic) -> Graphic {
        if self == Graphic::OF_TYPE {
            of_type
        } else {
            self
        }
    }
}

impl fmt::Display for Graphic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:04X}", self.0)
    }
}

/// An index into the client's hues.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Hue(pub u16);

impl Hue {
    /// The art's own colours.
    pub const NONE: Hue = Hue(0);
}

impl From<Graphic> for i64 {
    fn from(Graphic(number): Graphic) -> i64 {
        number.into()
    }
}

impl From<Hue> for i64 {
    fn from(Hue(number): Hue) -> i64 {
        number.into()
    }
}

impl TryFrom<i64> for Graphic {
    type Error = std::num::TryFromIntError;

    fn try_from(number: i64) -> Result<Graphic, Self::Error> {
        u16::try_from(number).map(Graphic)
    }
}

impl TryFrom<i64> for Hue {
    type Error = std::num::TryFromIntError;

    fn try_from(number: i64) -> Result<Hue, Self::Error> {
        u16::try_from(number).map(Hue)
    }
}

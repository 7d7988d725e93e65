//! Kinds of door, how they hang, and where to look for door frames.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{FacetId, Graphic, Offset, Rect, Span, Text, is_default, same_key};

/// The side that a door's hinge is on, and the way it swings. The last four slide instead.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the servers' own names")]
pub enum Facing {
    #[default]
    WestCW,
    EastCCW,
    WestCCW,
    EastCW,
    SouthCW,
    NorthCCW,
    SouthCCW,
    NorthCW,
    SouthSW,
    SouthSE,
    WestSS,
    WestSN,
}

impl Facing {
    /// Every facing, in the servers' order.
    pub const ALL: [Facing; 12] = {
        use Facing::*;
        [
            WestCW, EastCCW, WestCCW, EastCW, SouthCW, NorthCCW, SouthCCW, NorthCW, SouthSW,
            SouthSE, WestSS, WestSN,
        ]
    };

    /// The facings that a kind of door has graphics for, in the order of those.
    pub const HINGED: [Facing; 8] = {
        use Facing::*;
        [
            WestCW, EastCCW, WestCCW, EastCW, SouthCW, NorthCCW, SouthCCW, NorthCW,
        ]
    };

    /// The name that the servers use.
    pub fn name(self) -> &'static str {
        match self {
            Facing::WestCW => "WestCW",
            Facing::EastCCW => "EastCCW",
            Facing::WestCCW => "WestCCW",
            Facing::EastCW => "EastCW",
            Facing::SouthCW => "SouthCW",
            Facing::NorthCCW => "NorthCCW",
            Facing::SouthCCW => "SouthCCW",
            Facing::NorthCW => "NorthCW",
            Facing::SouthSW => "SouthSW",
            Facing::SouthSE => "SouthSE",
            Facing::WestSS => "WestSS",
            Facing::WestSN => "WestSN",
        }
    }

    /// Whether a door of this facing opens in place, whatever its kind.
    pub fn slides(self) -> bool {
        !Facing::HINGED.contains(&self)
    }

    /// Whether a door of this facing closes a gap in a wall that runs from west to east.
    pub fn runs_west_to_east(self) -> bool {
        use Facing::*;
        matches!(
            self,
            WestCW | WestCCW | EastCW | EastCCW | SouthSW | SouthSE
        )
    }

    /// The facing of this name, whatever its case and separators.
    pub fn named(name: &str) -> Option<Facing> {
        Facing::ALL
            .into_iter()
            .find(|facing| same_key(facing.name(), name))
    }

    /// Whether a door of another facing has its hinge on the same side.
    pub fn shares_hinge_with(self, other: Facing) -> bool {
        // The facings come in fours along one wall, and within those the hinges alternate.
        let hinge = |facing: Facing| (facing as u8 / 4, facing as u8 % 2);
        hinge(self) == hinge(other)
    }

    /// How far a swinging door moves when it opens.
    pub fn swing(self) -> Offset {
        match self {
            Facing::WestCW => Offset::new(-1, 1, 0),
            Facing::EastCCW => Offset::new(1, 1, 0),
            Facing::WestCCW => Offset::new(-1, 0, 0),
            Facing::EastCW => Offset::new(1, -1, 0),
            Facing::SouthCW => Offset::new(1, 1, 0),
            Facing::NorthCCW => Offset::new(1, -1, 0),
            Facing::SouthCCW => Offset::new(0, 0, 0),
            Facing::NorthCW => Offset::new(0, -1, 0),
            Facing::SouthSW | Facing::SouthSE | Facing::WestSS | Facing::WestSN => {
                Offset::default()
            }
        }
    }
}

/// A kind of door. Each open graphic is the closed one plus 1.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DoorKind {
    /// Its type name.
    pub name: Text,
    /// The closed graphic of each facing, in the order WestCW, EastCCW, WestCCW, EastCW, SouthCW,
    /// NorthCCW, SouthCCW, NorthCW; 0 where it has none.
    pub closed: [Graphic; 8],
    /// Whether it opens in place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slides: bool,
}

impl DoorKind {
    /// The kinds that every shard has.
    pub fn stock() -> impl Iterator<Item = DoorKind> {
        #[rustfmt::skip]
        const BASES: [(&str, u16); 23] = [
            ("MetalDoor", 0x675), ("BarredMetalDoor", 0x685), ("WrongBarredMetalDoor", 0x685), ("RattanDoor", 0x695),
            ("DarkWoodDoor", 0x6A5), ("MediumWoodDoor", 0x6B5), ("MetalDoor2", 0x6C5), ("LightWoodDoor", 0x6D5),
            ("StrongWoodDoor", 0x6E5), ("BarredMetalDoor2", 0x1FED), ("IronGate", 0x824), ("LightWoodGate", 0x839),
            ("IronGateShort", 0x84C), ("DarkWoodGate", 0x866), ("SecretStoneDoor1", 0xE8), ("SecretDungeonDoor", 0x314),
            ("SecretStoneDoor2", 0x324), ("SecretWoodenDoor", 0x334), ("SecretLightWoodDoor", 0x344),
            ("SecretStoneDoor3", 0x354), ("PaperSlidingDoor", 0x2A05), ("ClothSlidingDoor", 0x2A0D),
            ("WoodenSlidingDoor", 0x2A15),
        ];
        BASES.into_iter().map(|(name, base)| DoorKind {
            name: Text::new_static(name),
            closed: Facing::HINGED.map(|facing| Graphic(base + 2 * facing as u16)),
            slides: name.contains("Sliding"),
        })
    }

    /// The graphic when closed.
    pub fn graphic(&self, facing: Facing) -> Graphic {
        match self.closed.get(facing as usize) {
            Some(&graphic) => graphic,
            None if self.closed[0] == Graphic::OF_TYPE => Graphic::OF_TYPE,
            // The servers count on from the first graphic, past the kind's own.
            None => Graphic(self.closed[0].0.saturating_add(2 * facing as u16)),
        }
    }

    /// The facing whose closed graphic this is.
    pub fn facing_of(&self, graphic: Graphic) -> Option<Facing> {
        Facing::HINGED
            .into_iter()
            .find(|&facing| graphic != Graphic::OF_TYPE && self.graphic(facing) == graphic)
    }
}

/// A shard's change to where and how doors are found on a facet.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DoorSearch {
    /// The facet.
    pub facet: FacetId,
    /// Whether `areas` and `exclusions` replace those so far, the default ones included, instead of
    /// adding to them.
    pub replace: bool,
    /// Where to look.
    pub areas: Vec<Rect>,
    /// Where never to put a door.
    pub exclusions: Vec<Rect>,
    /// More graphics that are door frames.
    pub frames: DoorFrames,
    /// The kind of door to hang, in place of `DarkWoodDoor`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Text>,
    /// Where it is written.
    #[serde(skip)]
    pub span: Span,
}

/// The graphics that can stand on each side of a doorway.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[expect(missing_docs, reason = "the four sides")]
pub struct DoorFrames {
    pub north: Vec<Graphic>,
    pub south: Vec<Graphic>,
    pub west: Vec<Graphic>,
    pub east: Vec<Graphic>,
}

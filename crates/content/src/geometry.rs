//! Facets, points and areas.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Text, same_key};

/// A facet's number, as the client and the servers count them.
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
pub struct FacetId(pub u8);

#[expect(missing_docs, reason = "the stock facets")]
impl FacetId {
    pub const FELUCCA: FacetId = FacetId(0);
    pub const TRAMMEL: FacetId = FacetId(1);
    pub const ILSHENAR: FacetId = FacetId(2);
    pub const MALAS: FacetId = FacetId(3);
    pub const TOKUNO: FacetId = FacetId(4);
    pub const TER_MUR: FacetId = FacetId(5);
}

/// One map of the world.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Facet {
    /// Its number.
    pub id: FacetId,
    /// Its name.
    pub name: Text,
    /// Tiles from west to east.
    pub width: u16,
    /// Tiles from north to south.
    pub height: u16,
    /// The N of the client's `mapN` files.
    pub file_index: u8,
}

impl Facet {
    /// All its tiles.
    pub fn rect(&self) -> Rect {
        Rect {
            x1: 0,
            y1: 0,
            x2: i32::from(self.width) - 1,
            y2: i32::from(self.height) - 1,
        }
    }
}

/// A shard's facets, by id. The default is the six stock ones.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facets(Vec<Facet>);

impl Default for Facets {
    fn default() -> Self {
        let stock = [
            ("Felucca", 7168, 4096),
            ("Trammel", 7168, 4096),
            ("Ilshenar", 2304, 1600),
            ("Malas", 2560, 2048),
            ("Tokuno", 1448, 1448),
            ("TerMur", 1280, 4096),
        ];
        let facet = |(id, (name, width, height))| Facet {
            id: FacetId(id),
            name: Text::new_static(name),
            width,
            height,
            file_index: id,
        };
        Facets((0..).zip(stock).map(facet).collect())
    }
}

impl Facets {
    /// Adds a facet, or replaces the one with its id.
    pub fn define(&mut self, facet: Facet) {
        match self.0.binary_search_by_key(&facet.id, |known| known.id) {
            Ok(index) => self.0[index] = facet,
            Err(index) => self.0.insert(index, facet),
        }
    }

    /// The facets in order of id.
    pub fn iter(&self) -> impl Iterator<Item = &Facet> + Clone {
        self.0.iter()
    }

    /// The facet with this id.
    pub fn get(&self, id: FacetId) -> Option<&Facet> {
        self.iter().find(|facet| facet.id == id)
    }

    /// The facet of this name, whatever its case and separators.
    pub fn find(&self, name: &str) -> Option<&Facet> {
        self.iter()
            .find(|facet| facet.name == name)
            .or_else(|| self.iter().find(|facet| same_key(&facet.name, name)))
    }

    /// As [`Facets::find`], with a message for a name that a user typed.
    pub fn require(&self, name: &str) -> Result<&Facet, String> {
        self.find(name).ok_or_else(|| {
            let names: Vec<&str> = self.iter().map(|facet| facet.name.as_str()).collect();
            format!(
                "there is no facet `{name}`; the facets are {}",
                names.join(", ")
            )
        })
    }

    /// The name of a facet.
    pub fn name(&self, id: FacetId) -> &str {
        self.get(id).map_or("Unknown", |facet| &facet.name)
    }

    /// Whether an object can be at this place.
    pub fn contains(&self, place: Place) -> bool {
        Point::HEIGHTS.contains(&place.z)
            && self
                .get(place.facet)
                .is_some_and(|facet| facet.rect().contains(place.x, place.y))
    }

    /// A place as messages write it: `Felucca 1, 2, 3`.
    pub fn describe(&self, place: Place) -> String {
        format!("{} {}", self.name(place.facet), place.point())
    }
}

/// A position on no particular facet. Its range is wider than a facet's, so that a wrong one can be
/// reported.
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
#[expect(missing_docs, reason = "coordinates")]
pub struct Point {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// The distance from one point to another, along each axis.
pub type Offset = Point;

impl Point {
    /// The heights that the game has.
    pub const HEIGHTS: std::ops::RangeInclusive<i32> = -128..=127;

    /// A point.
    pub const fn new(x: i32, y: i32, z: i32) -> Point {
        Point { x, y, z }
    }

    /// This point on a facet.
    pub const fn on(self, facet: FacetId) -> Place {
        Place {
            facet,
            x: self.x,
            y: self.y,
            z: self.z,
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, {}", self.x, self.y, self.z)
    }
}

/// A position in the world.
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
#[expect(missing_docs, reason = "coordinates")]
pub struct Place {
    pub facet: FacetId,
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl Place {
    /// A place.
    pub const fn new(facet: FacetId, x: i32, y: i32, z: i32) -> Place {
        Place { facet, x, y, z }
    }

    /// The place without its facet.
    pub const fn point(self) -> Point {
        Point::new(self.x, self.y, self.z)
    }

    /// The place moved by an offset.
    pub const fn moved(self, by: Offset) -> Place {
        Place::new(
            self.facet,
            self.x.saturating_add(by.x),
            self.y.saturating_add(by.y),
            self.z.saturating_add(by.z),
        )
    }

    /// The game's distance, the greater of |dx| and |dy|; none across facets.
    pub fn distance(self, other: Place) -> Option<u32> {
        (self.facet == other.facet).then(|| self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)))
    }

    /// Whether `other` is on this facet and at most `range` tiles away.
    pub fn is_within(self, range: u32, other: Place) -> bool {
        self.distance(other)
            .is_some_and(|distance| distance <= range)
    }
}

/// A rectangle of tiles, both corners included. It is empty when a second coordinate is below the
/// first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "coordinates")]
pub struct Rect {
    pub x1: i32,
    pub y1: i32,
    pub x2: i32,
    pub y2: i32,
}

impl Rect {
    /// The rectangle between two corners, in either order.
    pub fn between(x1: i32, y1: i32, x2: i32, y2: i32) -> Rect {
        Rect {
            x1: x1.min(x2),
            y1: y1.min(y2),
            x2: x1.max(x2),
            y2: y1.max(y2),
        }
    }

    /// The tiles at most `range` from one.
    pub fn around(x: i32, y: i32, range: u32) -> Rect {
        Rect::between(x, y, x, y).widened(range)
    }

    /// The rectangle with `margin` more tiles on each side.
    pub fn widened(self, margin: u32) -> Rect {
        Rect {
            x1: self.x1.saturating_sub_unsigned(margin),
            y1: self.y1.saturating_sub_unsigned(margin),
            x2: self.x2.saturating_add_unsigned(margin),
            y2: self.y2.saturating_add_unsigned(margin),
        }
    }

    /// Whether the tile is inside.
    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x1..=self.x2).contains(&x) && (self.y1..=self.y2).contains(&y)
    }

    /// The tiles in both, if there are any.
    pub fn intersection(self, other: Rect) -> Option<Rect> {
        let both = Rect {
            x1: self.x1.max(other.x1),
            y1: self.y1.max(other.y1),
            x2: self.x2.min(other.x2),
            y2: self.y2.min(other.y2),
        };
        (both.x1 <= both.x2 && both.y1 <= both.y2).then_some(both)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Rect) -> Rect {
        Rect {
            x1: self.x1.min(other.x1),
            y1: self.y1.min(other.y1),
            x2: self.x2.max(other.x2),
            y2: self.y2.max(other.y2),
        }
    }

    /// The fewest steps from a tile of this to a tile of another; 0 if they overlap.
    pub fn distance(self, other: Rect) -> u32 {
        let gaps = [
            other.x1.saturating_sub(self.x2),
            self.x1.saturating_sub(other.x2),
            other.y1.saturating_sub(self.y2),
            self.y1.saturating_sub(other.y2),
        ];
        gaps.into_iter().fold(0, i32::max).unsigned_abs()
    }

    /// The number of tiles.
    pub fn tiles(self) -> u64 {
        let side = |from: i32, to: i32| (i64::from(to) - i64::from(from) + 1).max(0) as u64;
        side(self.x1, self.x2).saturating_mul(side(self.y1, self.y2))
    }
}

impl std::str::FromStr for Rect {
    type Err = String;

    /// Reads `X1,Y1,X2,Y2`.
    fn from_str(text: &str) -> Result<Rect, String> {
        let numbers: Result<Vec<i32>, _> = text
            .split(',')
            .map(|number| number.trim().parse())
            .collect();
        match numbers.as_deref() {
            Ok(&[x1, y1, x2, y2]) => Ok(Rect::between(x1, y1, x2, y2)),
            _ => Err("an area is four numbers, X1,Y1,X2,Y2".to_owned()),
        }
    }
}

/// A rectangle, at some heights or at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Bounds {
    /// The tiles.
    #[serde(flatten)]
    pub rect: Rect,
    /// The lowest and highest z, both included.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heights: Option<(i32, i32)>,
}

impl Bounds {
    /// Whether `z` is among the heights.
    pub fn allows(self, z: i32) -> bool {
        self.heights
            .is_none_or(|(low, high)| (low..=high).contains(&z))
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Bounds {
        Bounds {
            rect,
            heights: None,
        }
    }
}

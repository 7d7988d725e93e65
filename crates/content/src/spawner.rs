//! Spawners: what appears where, how many and how often.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Bounds, Cure, Diagnostic, Graphic, Place, Point, Properties, Rect, Severity, Span, Target,
    Text, codes, is_default, loose_key,
};

/// A spawner at its place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spawner {
    /// Its identity. A reader leaves it empty when the source has none, and it is then derived from
    /// the place.
    pub guid: Text,
    /// Where the spawner itself is. For one that is only an area, the centre.
    pub place: Place,
    /// What it does.
    pub rule: SpawnRule,
    /// Where it is written.
    #[serde(skip)]
    pub span: Span,
}

impl Spawner {
    /// The graphic of a spawner.
    pub const GRAPHIC: Graphic = Graphic(0x1F13);

    /// The guid that stands for a text: UUID version 5 in the nil namespace.
    pub fn guid_of(name: &str) -> Text {
        let guid = uuid::Uuid::new_v5(&uuid::Uuid::nil(), name.as_bytes());
        Text::new(
            guid.hyphenated()
                .encode_lower(&mut uuid::Uuid::encode_buffer()),
        )
    }

    /// Whether a spawner's guid was written in its source, and not derived from its place.
    pub fn is_own_guid(guid: &str, place: Place) -> bool {
        /// More spawners without a guid than this on one point are taken to have one.
        const RANKS: usize = 8;
        // A derived guid is of version 5, which spares working any out for most others.
        guid.as_bytes().get(14) != Some(&b'5')
            || (0..RANKS).all(|rank| guid != Spawner::guid_at(place, rank))
    }

    /// The guid of a spawner that has none. `earlier` counts the others without one at the same
    /// place.
    pub fn guid_at(place: Place, earlier: usize) -> Text {
        let name = format!("{}:{}:{}:{}", place.facet.0, place.x, place.y, place.z);
        Spawner::guid_of(&if earlier == 0 {
            name
        } else {
            format!("{name}:{earlier}")
        })
    }
}

/// A spawner, among the decorations or not.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlacedSpawner<'a> {
    /// What it does.
    pub rule: &'a SpawnRule,
    /// Where it is.
    pub place: Place,
    /// Where it is written.
    pub span: Span,
}

/// What a spawner does. Worlds store this type as JSON, so a field's name or default never changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpawnRule {
    /// Its name.
    pub name: Text,
    /// What makes it spawn.
    #[serde(skip_serializing_if = "is_default")]
    pub trigger: Trigger,
    /// Where things appear.
    pub area: SpawnArea,
    /// What appears. Each pool has a cap of its own, and gets its turn at every refill.
    pub pools: Vec<Pool>,
    /// The shortest wait, in seconds.
    pub min_delay: u32,
    /// The longest wait, in seconds.
    pub max_delay: u32,
    /// How far from home a creature walks; unset is as far as the area reaches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walking_range: Option<u32>,
    /// Whether home is where a creature appeared, rather than the spawner.
    #[serde(skip_serializing_if = "is_default")]
    pub home_is_spawn_point: bool,
    /// The team of its creatures.
    #[serde(skip_serializing_if = "is_default")]
    pub team: i32,
    /// Whether it waits until none is alive, and then fills at once.
    #[serde(skip_serializing_if = "is_default")]
    pub group: bool,
    /// Whether it is switched off. It then spawns nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub stopped: bool,
    /// Objects made at each refill of a pool; unset is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_refill: Option<u32>,
    /// Tiles tried for each object; unset is 10.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_attempts: Option<u32>,
    /// Which of a tile's standing heights is taken.
    #[serde(skip_serializing_if = "is_default")]
    pub floor: Floor,
    /// Whether nothing appears under a roof.
    #[serde(skip_serializing_if = "is_default")]
    pub only_outside: bool,
    /// Whether things appear as near the spawner as there is room, rather than anywhere in the
    /// area.
    #[serde(skip_serializing_if = "is_default")]
    pub near_centre: bool,
    /// What else its source says of it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Properties,
}

impl Default for SpawnRule {
    fn default() -> Self {
        SpawnRule {
            name: Text::new_static("Spawner"),
            trigger: Trigger::Timer,
            area: SpawnArea::Around(4),
            pools: Vec::new(),
            min_delay: 300,
            max_delay: 600,
            walking_range: None,
            home_is_spawn_point: false,
            team: 0,
            group: false,
            stopped: false,
            per_refill: None,
            max_attempts: None,
            floor: Floor::Own,
            only_outside: false,
            near_centre: false,
            properties: Vec::new(),
        }
    }
}

impl SpawnRule {
    /// Swaps delays that are the wrong way round, and then gives the diagnostic for that.
    pub fn order_delays(&mut self, span: Span) -> Option<Diagnostic> {
        if self.min_delay <= self.max_delay {
            return None;
        }
        let message = format!(
            "the least delay, {} s, is above the greatest, {} s; the two are swapped",
            self.min_delay, self.max_delay
        );
        std::mem::swap(&mut self.min_delay, &mut self.max_delay);
        // The servers pick a wait between the two, whichever is the greater.
        let note =
            Diagnostic::new(codes::REVERSED_RANGE, span, message).with_severity(Severity::Note);
        let swap = Cure::swap_keys(span, ["MinDelay", "MaxDelay"]);
        Some(note.with_remedy(swap.surely()))
    }

    /// Whether another rule has the same entries, whatever their numbers.
    pub fn makes_the_same_as(&self, other: &SpawnRule) -> bool {
        let called = |entry: &SpawnEntry| loose_key(&entry.target.to_string());
        self.entries().map(called).eq(other.entries().map(called))
    }

    /// The sum of its pools' caps.
    pub fn capacity(&self) -> u64 {
        self.pools.iter().map(|pool| u64::from(pool.cap)).sum()
    }

    /// How many are alive when nothing more fits.
    pub fn fillable(&self) -> u64 {
        self.pools
            .iter()
            .map(|pool| u64::from(pool.fillable()))
            .sum()
    }

    /// The entries of all its pools.
    pub fn entries(&self) -> impl Iterator<Item = &SpawnEntry> {
        self.pools.iter().flat_map(|pool| &pool.entries)
    }

    /// What ModernUO and Moongate call this kind of spawner.
    pub fn type_name(&self) -> &'static str {
        match (&self.trigger, &self.area) {
            (Trigger::Proximity(_), _) => "ProximitySpawner",
            (Trigger::Timer, SpawnArea::Region(_)) => "RegionSpawner",
            (Trigger::Timer, _) => "Spawner",
        }
    }
}

/// What makes a spawner spawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// Its delay running out while a player is near.
    #[default]
    Timer,
    /// A player coming within this many tiles.
    Proximity(u32),
}

/// Where a spawner's objects appear.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SpawnArea {
    /// At most this many tiles from the spawner: its home range.
    Around(u32),
    /// In rectangles.
    Within {
        /// Where they may appear.
        bounds: Vec<Bounds>,
        /// Where they may not.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        exclude: Vec<Rect>,
        /// Spots known to be good, for when no tile that is tried will do.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        spots: Vec<Point>,
    },
    /// In the region of this name on the spawner's facet.
    Region(Text),
}

impl SpawnArea {
    /// The rectangles for a spawner at `place`. A region needs
    /// [`Content::spawn_bounds`](crate::Content::spawn_bounds).
    pub fn bounds(&self, place: Place) -> Vec<Bounds> {
        match self {
            SpawnArea::Around(range) => vec![Rect::around(place.x, place.y, *range).into()],
            SpawnArea::Within { bounds, .. } => bounds.clone(),
            SpawnArea::Region(_) => SpawnArea::Around(0).bounds(place),
        }
    }

    /// One rectangle.
    pub fn within(bounds: impl Into<Bounds>) -> SpawnArea {
        SpawnArea::Within {
            bounds: vec![bounds.into()],
            exclude: Vec::new(),
            spots: Vec::new(),
        }
    }
}

/// Which of a tile's standing heights a spawner takes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Floor {
    /// The one nearest the spawner's own z, preferring tiles on that floor.
    #[default]
    Own,
    /// The lowest.
    Lowest,
    /// The highest that is at most this far above the ground.
    NearGround(u32),
}

/// Entries that share a cap.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pool {
    /// The most alive at once.
    pub cap: u32,
    /// What it makes.
    pub entries: Vec<SpawnEntry>,
}

impl Pool {
    /// How many are alive when nothing more fits.
    pub fn fillable(&self) -> u32 {
        let possible = self.entries.iter().filter(|entry| entry.weight != Some(0));
        possible
            .fold(0u32, |sum, entry| {
                sum.saturating_add(entry.cap.unwrap_or(u32::MAX))
            })
            .min(self.cap)
    }
}

/// One thing that a spawner makes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SpawnEntry {
    /// What.
    pub target: Target,
    /// As [`Entry::weight`](crate::Entry::weight), among the entries that are below their cap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
    /// The most of this entry alive at once; unset leaves only the pool's cap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cap: Option<u32>,
    /// What else its source says of it, such as `parameters` and `properties`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub properties: Properties,
    /// Where it is written.
    #[serde(skip)]
    pub span: Span,
}

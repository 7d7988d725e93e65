//! Finding kinds of door, regions and locations by name.

use rustc_hash::FxHashMap;

use super::Content;
use crate::{
    Bounds, DoorKind, Engine, FacetId, Facing, Floor, Format, Graphic, Location, Object, Place,
    PlacedSpawner, Records, Region, Role, Span, SpawnArea, SpawnRule, Text, loose_key, same_key,
};

#[derive(Debug)]
pub(super) struct PlaceIndex {
    door_kinds: Vec<DoorKind>,
    /// The position of the first region of each facet and loose key.
    regions: FxHashMap<(FacetId, Text), usize>,
    /// For each region, the sum of its rectangles' tiles.
    region_tiles: Vec<u64>,
}

impl PlaceIndex {
    pub fn new(records: &Records) -> PlaceIndex {
        let mut regions = FxHashMap::default();
        for (position, region) in records.regions.iter().enumerate() {
            if let Some(name) = &region.name {
                regions
                    .entry((region.facet, loose_key(name)))
                    .or_insert(position);
            }
        }
        let own_kinds = records.door_kinds.iter().rev().cloned();
        PlaceIndex {
            door_kinds: own_kinds.chain(DoorKind::stock()).collect(),
            regions,
            region_tiles: records
                .regions
                .iter()
                .map(|region| tiles_of(&region.areas))
                .collect(),
        }
    }

    fn region_position(&self, facet: FacetId, name: &str) -> Option<usize> {
        self.regions.get(&(facet, loose_key(name))).copied()
    }

    /// The position of the region that a spawner names, if it names one that exists.
    fn region_of(&self, facet: FacetId, area: &SpawnArea) -> Option<usize> {
        match area {
            SpawnArea::Region(name) => self.region_position(facet, name),
            SpawnArea::Around(_) | SpawnArea::Within { .. } => None,
        }
    }
}

impl Content {
    /// Whether any decoration, door, sign, teleporter or spawner lies on a facet.
    pub fn places_anything_on(&self, facet: FacetId) -> bool {
        let placements = self.decorations.iter().chain(&self.doors);
        placements
            .map(|placement| placement.place)
            .chain(self.signs.iter().map(|sign| sign.place))
            .chain(self.teleporters.iter().map(|pad| pad.place))
            .chain(self.spawners.iter().map(|spawner| spawner.place))
            .any(|place| place.facet == facet)
    }

    /// Every spawner, and then those among the decorations.
    pub fn all_spawners(&self) -> impl Iterator<Item = PlacedSpawner<'_>> {
        let listed = self.spawners.iter().map(|spawner| PlacedSpawner {
            rule: &spawner.rule,
            place: spawner.place,
            span: spawner.span,
        });
        let among_decorations = self.decorations.iter().filter_map(|placement| {
            let Role::Spawner(rule) = &placement.object.role else {
                return None;
            };
            Some(PlacedSpawner {
                rule,
                place: placement.place,
                span: placement.span,
            })
        });
        listed.chain(among_decorations)
    }

    /// The kinds of door: the shard's own, latest first, then the stock ones.
    pub fn all_door_kinds(&self) -> &[DoorKind] {
        &self.places.door_kinds
    }

    /// The kind of door of this name.
    pub fn door_kind(&self, name: &str) -> Option<&DoorKind> {
        self.all_door_kinds()
            .iter()
            .find(|kind| same_key(&kind.name, name))
    }

    /// The floor that the spawner written at a span takes on its own server. ModernUO takes the lowest
    /// of its area at whatever height the spawner is, unless the area is just the spawner's point.
    pub fn floor_of(&self, rule: &SpawnRule, span: Span) -> Floor {
        let is_modernuos = self.format_of(span) == Some(Format::RunUo)
            && self.engine_of(span) == Some(Engine::ModernUo);
        if is_modernuos && rule.floor == Floor::Own && rule.area != SpawnArea::Around(0) {
            return Floor::Lowest;
        }
        rule.floor
    }

    /// A declared door's graphic, facing and kind. Where graphic and facing disagree, the graphic
    /// decides, but no graphic makes a sliding door swing.
    pub fn hang_door(&self, object: &Object) -> (Graphic, Facing, Option<&DoorKind>) {
        let declared = match object.role {
            Role::Door {
                facing: Some(facing),
            } => facing,
            _ => Facing::default(),
        };
        let named = self.door_kind(&object.type_name);
        if object.graphic == Graphic::OF_TYPE {
            let graphic = named.map_or(Graphic::OF_TYPE, |kind| kind.graphic(declared));
            return (graphic, declared, named);
        }
        if declared.slides() {
            return (object.graphic, declared, named);
        }
        for kind in named.into_iter().chain(self.all_door_kinds()) {
            if let Some(facing) = kind.facing_of(object.graphic) {
                return (object.graphic, facing, Some(kind));
            }
        }
        (object.graphic, declared, named)
    }

    /// The first region of this name on a facet.
    pub fn region(&self, facet: FacetId, name: &str) -> Option<&Region> {
        Some(&self.regions[self.places.region_position(facet, name)?])
    }

    /// The rectangles that a spawner at `place` spawns in. An unknown region leaves it its own
    /// tile.
    pub fn spawn_bounds(&self, place: Place, area: &SpawnArea) -> Vec<Bounds> {
        match self.places.region_of(place.facet, area) {
            Some(position) => self.regions[position].areas.clone(),
            None => area.bounds(place),
        }
    }

    /// The sum of the tiles of [`Content::spawn_bounds`]. A large region takes no longer.
    pub fn spawn_tiles(&self, place: Place, area: &SpawnArea) -> u64 {
        match self.places.region_of(place.facet, area) {
            Some(position) => self.places.region_tiles[position],
            None => tiles_of(&area.bounds(place)),
        }
    }

    /// The first location of a name, ignoring case and then separators too. Facet and categories
    /// before it, with `/` between, narrow the search.
    pub fn location(&self, path: &str) -> Option<&Location> {
        self.location_by(path, same_but_for_case)
            .or_else(|| self.location_by(path, same_key))
    }

    fn location_by(&self, path: &str, is_same: fn(&str, &str) -> bool) -> Option<&Location> {
        let mut locations = self.locations.iter();
        // A name can itself have a slash.
        if let Some(location) = locations
            .clone()
            .find(|location| is_same(&location.name, path))
        {
            return Some(location);
        }
        let (narrowing, name) = path.rsplit_once('/')?;
        locations
            .find(|location| is_same(&location.name, name) && self.lies_under(location, narrowing))
    }

    /// Whether each name of a path is a location's facet or one of its categories, in order.
    fn lies_under(&self, location: &Location, path: &str) -> bool {
        let facet = self.facets().name(location.place.facet);
        let mut above = std::iter::once(facet).chain(location.categories.iter().map(Text::as_str));
        path.split('/')
            .all(|wanted| above.any(|name| same_key(name, wanted)))
    }
}

fn same_but_for_case(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

fn tiles_of(areas: &[Bounds]) -> u64 {
    let tiles = areas.iter().map(|bounds| bounds.rect.tiles());
    tiles.fold(0, u64::saturating_add)
}

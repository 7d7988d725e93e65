//! The terrain with the sources' decorations standing on it.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Content, FacetId, Field, Graphic, Object, Offset, Place, Placement, Rect, Role, Slot, Target,
    Value,
};
use shardwright_terrain::{
    FacetTerrain, ItemTile, LandTile, MOBILE_HEIGHT, Movement, Placed, Terrain, TileFlags,
};

use super::placements;

/// More decorations than these on one tile are not looked at, as each is compared with every other.
const DEEPEST_PILE: usize = 256;

pub(super) struct Ground<'a> {
    pub terrain: &'a Terrain,
    placed: FxHashMap<(FacetId, i32, i32), Vec<Placed>>,
}

/// A static or a decoration, with what the client knows of it.
pub(super) struct Piece {
    pub graphic: Graphic,
    pub tile: ItemTile,
    pub bottom: i32,
    pub top: i32,
    /// Whether it is part of the client's map.
    pub is_static: bool,
}

impl Piece {
    pub fn has(&self, flags: TileFlags) -> bool {
        self.tile.flags.intersects(flags)
    }

    pub fn is_floor(&self) -> bool {
        self.has(TileFlags::SURFACE) && !self.has(TileFlags::IMPASSABLE)
    }

    /// Whether any of it is between two heights.
    pub fn reaches(&self, low: i32, high: i32) -> bool {
        self.bottom <= high && self.top >= low
    }
}

impl<'a> Ground<'a> {
    pub fn new(content: &Content, terrain: &'a Terrain) -> Ground<'a> {
        let mut ground = Ground {
            terrain,
            placed: FxHashMap::default(),
        };
        let mut shapes = FxHashMap::default();
        // A door opens, so it is in nobody's way.
        let is_obstacle =
            |placement: &&Placement| !matches!(placement.object.role, Role::Door { .. });
        for Placement { object, place, .. } in placements(content).filter(is_obstacle) {
            if !ground.knows(place.facet, Rect::around(place.x, place.y, 0)) {
                continue;
            }
            let key = (&object.type_name, object.graphic, &object.properties);
            let shape = shapes.entry(key).or_insert_with(|| shape(content, object));
            for &(offset, graphic) in shape.iter() {
                let Place { facet, x, y, z } = place.moved(offset);
                let pile = ground.placed.entry((facet, x, y)).or_default();
                if pile.len() < DEEPEST_PILE {
                    pile.push(Placed {
                        graphic,
                        z,
                        movable: false,
                    });
                }
            }
        }
        ground
    }

    /// Whether the client's files have all of an area.
    pub fn knows(&self, facet: FacetId, area: Rect) -> bool {
        self.facet(facet)
            .is_some_and(|facet| facet.rect().intersection(area) == Some(area))
    }

    /// The heights at which one can stand on a place's tile; none where the terrain is unknown.
    pub fn footings(&self, place: Place, movement: Movement) -> Option<Vec<i32>> {
        Some(
            self.facet(place.facet)?
                .footings(place.x, place.y, movement, self.placed_on(place))?
                .into_vec(),
        )
    }

    /// All that is on a place's tile, at any height, but for doors.
    pub fn pieces(&self, place: Place) -> impl Iterator<Item = Piece> {
        let statics = self
            .facet(place.facet)
            .into_iter()
            .flat_map(move |facet| facet.statics(place.x, place.y))
            .map(|item| self.piece(item.into(), true));
        let placed = self.placed_on(place).iter();
        statics.chain(placed.map(|&item| self.piece(item, false)))
    }

    /// The lowest and highest corner of the land on a place's tile, if any is drawn.
    pub fn land_heights(&self, place: Place) -> Option<(i32, i32)> {
        self.facet(place.facet)?.land_heights(place.x, place.y)
    }

    /// The kind of land on a place's tile.
    pub fn land(&self, place: Place) -> Option<LandTile> {
        let land = self.facet(place.facet)?.land(place.x, place.y)?;
        Some(self.terrain.land_tile(land.id))
    }

    /// What the client calls the thing that fills a place.
    pub fn obstacle(&self, place: Place) -> Option<String> {
        let item = self.pieces(place).find(|piece| {
            piece.has(TileFlags::IMPASSABLE) && piece.reaches(place.z, place.z + MOBILE_HEIGHT - 1)
        });
        let land = self.land(place)?;
        let name = match item {
            Some(item) => item.tile.name,
            None if land.flags.contains(TileFlags::IMPASSABLE) => land.name,
            None => return None,
        };
        (!name.is_empty()).then(|| name.into())
    }

    fn piece(&self, item: Placed, is_static: bool) -> Piece {
        let tile = self.terrain.item(item.graphic);
        Piece {
            graphic: item.graphic,
            bottom: item.z,
            top: item.z.saturating_add(tile.height.into()),
            tile,
            is_static,
        }
    }

    fn facet(&self, id: FacetId) -> Option<&FacetTerrain> {
        self.terrain
            .facet(id)
            .filter(|_| !self.terrain.is_borrowed(id))
    }

    fn placed_on(&self, place: Place) -> &[Placed] {
        self.placed
            .get(&(place.facet, place.x, place.y))
            .map_or(&[], Vec::as_slice)
    }
}

/// The tiles of an area, on the facet and at the height of `like`.
pub(super) fn tiles(area: Rect, like: Place) -> impl Iterator<Item = Place> {
    (area.x1..=area.x2).flat_map(move |x| (area.y1..=area.y2).map(move |y| Place { x, y, ..like }))
}

/// The tiles at most `range` from a place, its own included.
pub(super) fn tiles_around(place: Place, range: u32) -> impl Iterator<Item = Place> {
    tiles(Rect::around(place.x, place.y, range), place)
}

/// The graphics that an object puts down: an add-on's components, or else its own.
pub(super) fn shape(content: &Content, object: &Object) -> Vec<(Offset, Graphic)> {
    let resolved = content
        .decoration_template(object)
        .map(|template| content.resolve(template))
        .unwrap_or_default();
    let mut shape = Vec::new();
    for resolved in &resolved.parts {
        if let (Slot::Component(offset), Target::Graphic(graphic)) =
            (&resolved.part.slot, &resolved.part.target)
        {
            shape.push((*offset, *graphic));
        }
    }
    if object.graphic != Graphic::OF_TYPE {
        // The header's graphic replaces that of the component on the object's own tile.
        match shape
            .iter_mut()
            .find(|(offset, _)| *offset == Offset::default())
        {
            Some((_, graphic)) => *graphic = object.graphic,
            None => shape.push((Offset::default(), object.graphic)),
        }
    } else if shape.is_empty()
        && let Some(number) = resolved.get(&Field::Graphic).and_then(Value::as_integer)
        && let Ok(graphic) = Graphic::try_from(number)
    {
        shape.push((Offset::default(), graphic));
    }
    shape
}

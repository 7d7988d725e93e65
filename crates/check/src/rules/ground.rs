//! The terrain with the sources' decorations standing on it.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Content, FacetId, Field, Graphic, Object, Offset, Place, Placement, Rect, Role, Slot, Target,
    Value,
};
use shardwright_terrain::{FacetTerrain, MOBILE_HEIGHT, Movement, Placed, Terrain, TileFlags};

use super::placements;

/// More decorations than these on one tile are not looked at, as each is compared with every other.
const DEEPEST_PILE: usize = 256;

pub(super) struct Ground<'a> {
    terrain: &'a Terrain,
    placed: FxHashMap<(FacetId, i32, i32), Vec<Placed>>,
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

    /// What the client calls the thing that fills a place.
    pub fn obstacle(&self, place: Place) -> Option<String> {
        let facet = self.facet(place.facet)?;
        let statics = facet
            .statics(place.x, place.y)
            .map(|item| (item.graphic, i32::from(item.z)));
        let mut items = statics.chain(
            self.placed_on(place)
                .iter()
                .map(|item| (item.graphic, item.z)),
        );
        let item = items.find_map(|(graphic, z)| {
            let tile = self.terrain.item(graphic);
            let overlaps = z < place.z + MOBILE_HEIGHT && z + i32::from(tile.height) >= place.z;
            (overlaps && tile.flags.contains(TileFlags::IMPASSABLE)).then_some(tile.name)
        });
        let land = self.terrain.land_tile(facet.land(place.x, place.y)?.id);
        let name = item.or(land
            .flags
            .contains(TileFlags::IMPASSABLE)
            .then_some(land.name))?;
        (!name.is_empty()).then(|| name.into())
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

/// The graphics that an object puts down: an add-on's components, or else its own.
fn shape(content: &Content, object: &Object) -> Vec<(Offset, Graphic)> {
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

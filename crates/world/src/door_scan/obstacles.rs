//! What the content puts into doorways: declared doors, and decoration that nobody can pass.

use rustc_hash::FxHashMap;
use shardwright_content::{Content, FacetId, Graphic, Object, Offset, Point, Rng, Role, Slot};
use shardwright_terrain::{FacetTerrain, MOBILE_HEIGHT, Movement, Placed, Terrain, TileFlags};

use super::doorways::Doorway;

#[derive(Default)]
struct Tile {
    blockers: Vec<Placed>,
    door_heights: Vec<i32>,
}

/// The tiles of the doorways, each with what stands on it.
pub(super) struct Obstacles(FxHashMap<(i32, i32), Tile>);

impl Obstacles {
    pub fn in_doorways(
        doorways: &[Doorway],
        content: &Content,
        terrain: &Terrain,
        facet: FacetId,
    ) -> Obstacles {
        let tiles = doorways
            .iter()
            .flatten()
            .map(|leaf| ((leaf.point.x, leaf.point.y), Tile::default()));
        let mut obstacles = Obstacles(tiles.collect());
        let mut pieces_by_look = FxHashMap::default();

        for door in content.doors.iter().filter(|it| it.place.facet == facet) {
            obstacles.add_door(door.place.point());
        }
        for placement in content
            .decorations
            .iter()
            .filter(|it| it.place.facet == facet)
        {
            let object = &*placement.object;
            if matches!(object.role, Role::Door { .. }) {
                obstacles.add_door(placement.place.point());
                continue;
            }
            let pieces = pieces_by_look
                .entry((&object.type_name, object.graphic))
                .or_insert_with(|| {
                    let impassable = |&(_, graphic): &(_, u16)| {
                        terrain
                            .item(Graphic(graphic))
                            .flags
                            .contains(TileFlags::IMPASSABLE)
                    };
                    pieces_of(object, content)
                        .into_iter()
                        .filter(impassable)
                        .collect::<Vec<_>>()
                });
            for &(offset, graphic) in pieces.iter() {
                let place = placement.place.moved(offset);
                if let Some(tile) = obstacles.0.get_mut(&(place.x, place.y)) {
                    tile.blockers.push(Placed {
                        graphic: Graphic(graphic),
                        z: place.z,
                        movable: false,
                    });
                }
            }
        }
        obstacles
    }

    pub fn add_door(&mut self, at: Point) {
        if let Some(tile) = self.0.get_mut(&(at.x, at.y)) {
            tile.door_heights.push(at.z);
        }
    }

    /// Whether a mobile could stand at this point of a doorway, and no door hangs there yet.
    pub fn leave_room(&self, ground: &FacetTerrain, at: Point) -> bool {
        let tile = &self.0[&(at.x, at.y)];
        tile.door_heights
            .iter()
            .all(|z| z.abs_diff(at.z) >= MOBILE_HEIGHT.unsigned_abs())
            && ground
                .footings(at.x, at.y, Movement::Land, &tile.blockers)
                .is_some_and(|all| all.contains(&at.z))
    }
}

/// The graphics that a decoration shows: its own or, for an add-on, those of its components.
fn pieces_of(object: &Object, content: &Content) -> Vec<(Offset, u16)> {
    let template = content.decoration_template(object);
    let instance = template.and_then(|template| {
        content
            .instantiate(template, &mut Rng::new(0))
            .instances
            .pop()
    });
    let components =
        instance
            .iter()
            .flat_map(|it| &it.parts)
            .filter_map(|(slot, part)| match slot {
                Slot::Component(offset) => Some((*offset, part.look()?)),
                _ => None,
            });
    let mut pieces: Vec<_> = components.collect();
    if pieces.is_empty() {
        pieces.push((
            Offset::default(),
            instance.and_then(|it| it.look()).unwrap_or(0),
        ));
    }
    if let Some(piece) = pieces
        .iter_mut()
        .find(|piece| object.graphic != Graphic(0) && piece.0 == Offset::default())
    {
        piece.1 = object.graphic.0;
    }
    pieces
}

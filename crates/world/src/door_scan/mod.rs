//! Finds the doors that belong between the door frames of the client's map.
//!
//! The client's map has walls but no doors, so the servers look for gaps between certain wall
//! graphics, called frames. `search` says where to look and which graphics are frames, `doorways`
//! finds the gaps, and `obstacles` rules out those that the content has filled.

mod doorways;
mod obstacles;
mod search;
#[cfg(test)]
mod tests;

use shardwright_content::{Content, FacetId, Facing, Graphic, Place, Rect, Text};
use shardwright_terrain::Terrain;

use self::obstacles::Obstacles;
use self::search::Search;

/// One leaf of a door that the terrain calls for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FoundDoor {
    /// Where it hangs.
    pub place: Place,
    /// Its graphic when closed.
    pub graphic: Graphic,
    /// How it hangs.
    pub facing: Facing,
    /// The name of its kind.
    pub kind: Text,
    /// The other leaf of a double door.
    pub partner: Option<Place>,
}

/// The doors of a facet that the content does not declare itself, west to east.
///
/// `area` only filters the answer, so a narrowed run never disagrees with a whole one. A partner
/// may lie outside it. `seed` is the world's. It decides which pieces an add-on has, and so which
/// doorways it blocks.
pub fn find_doors(
    content: &Content,
    terrain: &Terrain,
    facet: FacetId,
    area: Option<Rect>,
    seed: u64,
) -> Vec<FoundDoor> {
    let Some(ground) = terrain.facet(facet) else {
        return Vec::new();
    };
    let search = Search::new(content, facet);
    let doorways = doorways::find(ground, &search);
    let mut obstacles = Obstacles::in_doorways(&doorways, content, terrain, facet, seed);

    let mut doors = Vec::new();
    for leaves in &doorways {
        // A double door is hung whole or not at all.
        let can_hang = leaves
            .iter()
            .all(|leaf| search.allows(leaf) && obstacles.leave_room(ground, leaf.point));
        if !can_hang {
            continue;
        }
        for leaf in leaves {
            // Maps often have two frames on one tile, which give the same doorway twice.
            obstacles.add_door(leaf.point);
            let partner = leaves.iter().find(|other| other.point != leaf.point);
            doors.push(FoundDoor {
                place: leaf.point.on(facet),
                graphic: search.kind.graphic(leaf.facing),
                facing: leaf.facing,
                kind: search.kind.name.clone(),
                partner: partner.map(|partner| partner.point.on(facet)),
            });
        }
    }
    doors.retain(|door| area.is_none_or(|area| area.contains(door.place.x, door.place.y)));
    doors
}

//! Turns a plan into land and statics. It uses only integers, so every machine gets the same island.

use shardwright_content::Rect;
use shardwright_content::{Graphic, Hue};
use shardwright_terrain::{Land, MapBuilder, Static};

use super::plan::{AREA, Building, Oval, Plan};
use super::tiles::*;

const SEA_LEVEL: i8 = -5;
const EAVES: i32 = 20;

pub fn draw(plan: &Plan, map: &mut MapBuilder) {
    let kept_clear: Vec<Rect> = (plan.clearings.iter().map(|it| it.0))
        .chain(plan.buildings.iter().map(|it| it.walls))
        .chain(plan.piers.iter().copied())
        .collect();
    for (x, y) in tiles_of(AREA) {
        let is_near = |margin| {
            kept_clear
                .iter()
                .any(|rect| rect.widened(margin).contains(x, y))
        };
        let mut land = wild_land(plan, x, y);
        // A tile's height is that of its north-west corner, so level ground needs a level rim.
        if land.z > 0 && is_near(1) {
            land.z = 0;
        }
        map.set_land(x, y, land);
        let trees_in_100 = if land.id == FOREST {
            26
        } else {
            i32::from(GRASS.contains(&land.id))
        };
        if scatter(x, y) % 100 < trees_in_100 && !is_near(2) {
            add(map, TRUNK, (x, y), 0);
            add(
                map,
                CROWNS[scatter(y, x) as usize % CROWNS.len()],
                (x, y),
                0,
            );
        }
    }
    for &(rect, id) in plan.clearings {
        for (x, y) in tiles_of(rect) {
            map.set_land(x, y, Land { id, z: 0 });
            if id == FURROWS && y % 2 == 1 {
                add(map, WHEAT, (x, y), 0);
            }
        }
    }
    plan.piers
        .iter()
        .copied()
        .flat_map(tiles_of)
        .for_each(|tile| add(map, BOARDS, tile, 0));
    plan.buildings
        .iter()
        .for_each(|building| build(building, plan.doorways, map));
}

fn wild_land(plan: &Plan, x: i32, y: i32) -> Land {
    let mountain = plan
        .mountain
        .map_or(i32::MIN / 2, |oval| depth_in(oval, x, y));
    let inland = depth_in(plan.shore, x, y).max(mountain + 15);
    let pond = plan
        .ponds
        .iter()
        .map(|&oval| depth_in(oval, x, y))
        .max()
        .unwrap_or(i32::MIN);
    let shade = |shades: &[u16], step: i32| shades[step.clamp(0, shades.len() as i32 - 1) as usize];
    let (id, z) = if mountain > 0 {
        (
            shade(&ROCK, mountain / 20),
            (mountain * (60 + noise(x, y, 4)) / 130).min(100) as i8,
        )
    } else if inland < 0 {
        (shade(&SEA, -inland / 7), SEA_LEVEL)
    } else if pond > 0 {
        (shade(&SEA, pond / 35), SEA_LEVEL)
    } else if inland < 7 {
        (SAND, 0)
    } else if plan.woods.iter().any(|&oval| depth_in(oval, x, y) > 0) {
        (FOREST, 0)
    } else {
        (shade(&GRASS, noise(x, y, 7) / 34), 0)
    };
    Land { id, z }
}

fn build(building: &Building, doorways: &[Rect], map: &mut MapBuilder) {
    let Rect { x1, y1, x2, y2 } = building.walls;
    let [corner, east_west, north_south] = building.wall;
    for (x, y) in tiles_of(building.walls) {
        let (from_end, from_side) = ((x - x1).min(x2 - x), (y - y1).min(y2 - y));
        let wall = match (from_end, from_side) {
            _ if doorways.iter().any(|doorway| doorway.contains(x, y)) => None,
            (0, 0) => Some(corner),
            (_, 0) => Some(east_west),
            (0, _) => Some(north_south),
            _ => None,
        };
        for (graphic, z) in [
            (building.floor, 0),
            (wall, 0),
            (building.roof, EAVES + 3 * from_end.min(from_side)),
        ] {
            if let Some(graphic) = graphic {
                add(map, graphic, (x, y), z);
            }
        }
    }
}

fn add(map: &mut MapBuilder, graphic: u16, (x, y): (i32, i32), z: i32) {
    map.add_static(Static {
        graphic: Graphic(graphic),
        x,
        y,
        z: z as i8,
        hue: Hue(0),
    });
}

fn tiles_of(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    (rect.x1..=rect.x2).flat_map(move |x| (rect.y1..=rect.y2).map(move |y| (x, y)))
}

/// How far inside an oval a tile is: about 100 at the centre, 0 at the ragged edge, and below 0 outside.
fn depth_in(Oval { centre, radii }: Oval, x: i32, y: i32) -> i32 {
    let (across, down) = (
        (x - centre.0) * 100 / radii.0,
        (y - centre.1) * 100 / radii.1,
    );
    100 - (across * across + down * down).isqrt()
        + (noise(x, y, 14) - 50) / 5
        + (noise(x, y, 5) - 50) / 16
}

/// From 0 to 99, changing smoothly over `scale` tiles.
fn noise(x: i32, y: i32, scale: i32) -> i32 {
    let blend = |from: i32, to: i32, at: i32| from + (to - from) * (at % scale) / scale;
    let row = |down| {
        let corner = |right| scatter(x / scale + right, y / scale + down) % 100;
        blend(corner(0), corner(1), x)
    };
    blend(row(0), row(1), y)
}

/// A number from 0 to 65,535 that looks random.
fn scatter(x: i32, y: i32) -> i32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0xC2B2_AE3D) >> 16) as i32
}

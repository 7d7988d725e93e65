//! Turns a plan into land and statics. It uses only integers, so every machine gets the same
//! island.

use shardwright_content::{Graphic, Hue, Rect};
use shardwright_terrain::{Land, MapBuilder, Static};

use super::plan::{AREA, Building, Oval, Plan};
use super::tiles::*;

const SEA_LEVEL: i8 = -5;
/// The height of a roof's edge.
const EAVES: i32 = 20;
/// How much a roof rises with each tile towards its ridge.
const ROOF_PITCH: i32 = 3;
/// The depth within the shore up to which the land is sand.
const BEACH: i32 = 7;

pub fn draw(plan: &Plan, map: &mut MapBuilder) {
    draw_wilderness(plan, map);
    for &(rect, id) in plan.clearings {
        for (x, y) in tiles_of(rect) {
            map.set_land(x, y, Land { id, z: 0 });
            if id == FURROWS && y % 2 == 1 {
                add_static(map, WHEAT, x, y, 0);
            }
        }
    }
    for &pier in plan.piers {
        for (x, y) in tiles_of(pier) {
            add_static(map, BOARDS, x, y, 0);
        }
    }
    for &(x, y) in plan.signposts {
        add_static(map, SIGNPOST, x, y, 0);
    }
    for building in plan.buildings {
        draw_building(building, plan.doorways, map);
    }
}

/// Draws the sea, the land and the trees, and leaves level room for what people have made.
fn draw_wilderness(plan: &Plan, map: &mut MapBuilder) {
    let mut kept_clear: Vec<Rect> = plan.piers.to_vec();
    kept_clear.extend(plan.clearings.iter().map(|(rect, _)| *rect));
    kept_clear.extend(plan.buildings.iter().map(|building| building.walls));
    for (x, y) in tiles_of(AREA) {
        let mut land = wild_land(plan, x, y);
        // A tile's height is that of its north-west corner, so level ground needs a level rim.
        if land.z > 0 && is_near(&kept_clear, 1, x, y) {
            land.z = 0;
        }
        map.set_land(x, y, land);
        let trees_in_100 = match land.id {
            FOREST => 26,
            id if GRASS.contains(&id) => 1,
            _ => 0,
        };
        if scatter(x, y) % 100 < trees_in_100 && !is_near(&kept_clear, 2, x, y) {
            let crown = CROWNS[scatter(y, x) as usize % CROWNS.len()];
            add_static(map, TRUNK, x, y, 0);
            add_static(map, crown, x, y, 0);
        }
    }
}

fn is_near(areas: &[Rect], margin: u32, x: i32, y: i32) -> bool {
    areas.iter().any(|area| area.widened(margin).contains(x, y))
}

/// A tile's land as nature has it.
fn wild_land(plan: &Plan, x: i32, y: i32) -> Land {
    let mountain = plan
        .mountain
        .map_or(i32::MIN / 2, |oval| depth_in(oval, x, y));
    // The mountain has a strip of land around it, also where it reaches out into the sea.
    let inland = depth_in(plan.shore, x, y).max(mountain + 15);
    let pond = plan
        .ponds
        .iter()
        .map(|&oval| depth_in(oval, x, y))
        .max()
        .unwrap_or(i32::MIN);
    let (id, z) = if mountain > 0 {
        let height = mountain * (60 + noise(x, y, 4)) / 130;
        (shade(&ROCK, mountain / 20), height.min(100) as i8)
    } else if inland < 0 {
        (shade(&SEA, -inland / 7), SEA_LEVEL)
    } else if pond > 0 {
        (shade(&SEA, pond / 35), SEA_LEVEL)
    } else if inland < BEACH {
        (SAND, 0)
    } else if plan.woods.iter().any(|&oval| depth_in(oval, x, y) > 0) {
        (FOREST, 0)
    } else {
        (shade(&GRASS, noise(x, y, 7) / 34), 0)
    };
    Land { id, z }
}

/// One of the shades of a kind of land. Beyond the last, it is the last.
fn shade(shades: &[u16], index: i32) -> u16 {
    let last = shades.len() as i32 - 1;
    shades[index.clamp(0, last) as usize]
}

fn draw_building(building: &Building, doorways: &[Rect], map: &mut MapBuilder) {
    let Rect { x1, y1, x2, y2 } = building.walls;
    for (x, y) in tiles_of(building.walls) {
        // How far the tile is from the west or east wall, and from the north or south wall.
        let from_end = (x - x1).min(x2 - x);
        let from_side = (y - y1).min(y2 - y);
        if let Some(floor) = building.floor {
            add_static(map, floor, x, y, 0);
        }
        let wall = match (from_end, from_side) {
            _ if is_near(doorways, 0, x, y) => None,
            (0, 0) => Some(building.wall.corner),
            (_, 0) => Some(building.wall.east_west),
            (0, _) => Some(building.wall.north_south),
            _ => None,
        };
        if let Some(wall) = wall {
            add_static(map, wall, x, y, 0);
        }
        if let Some(roof) = building.roof {
            add_static(
                map,
                roof,
                x,
                y,
                EAVES + ROOF_PITCH * from_end.min(from_side),
            );
        }
    }
}

fn add_static(map: &mut MapBuilder, graphic: Graphic, x: i32, y: i32, z: i32) {
    map.add_static(Static {
        graphic,
        x,
        y,
        z: z as i8,
        hue: Hue::NONE,
    });
}

fn tiles_of(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    (rect.x1..=rect.x2).flat_map(move |x| (rect.y1..=rect.y2).map(move |y| (x, y)))
}

/// How far inside an oval a tile is: about 100 at the centre, 0 at the ragged edge, and below 0
/// outside.
fn depth_in(Oval { centre, radii }: Oval, x: i32, y: i32) -> i32 {
    let across = (x - centre.0) * 100 / radii.0;
    let down = (y - centre.1) * 100 / radii.1;
    let bays = (noise(x, y, 14) - 50) / 5;
    let ripples = (noise(x, y, 5) - 50) / 16;
    100 - (across * across + down * down).isqrt() + bays + ripples
}

/// From 0 to 99, changing smoothly over `scale` tiles: a blend of random numbers at the corners of
/// a grid.
fn noise(x: i32, y: i32, scale: i32) -> i32 {
    let column = x / scale;
    let row = y / scale;
    let [north, south] = [row, row + 1].map(|row| {
        let west = scatter(column, row) % 100;
        let east = scatter(column + 1, row) % 100;
        blend(west, east, x % scale, scale)
    });
    blend(north, south, y % scale, scale)
}

/// The value that lies `step` of `steps` along the way from one to another.
fn blend(from: i32, to: i32, step: i32, steps: i32) -> i32 {
    from + (to - from) * step / steps
}

/// A number from 0 to 65,535 that looks random.
fn scatter(x: i32, y: i32) -> i32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0xC2B2_AE3D) >> 16) as i32
}

//! Keeping a spawner's creatures on their floor. Each server finds the floor in its own way:
//!
//! - XmlSpawner tries the spawner's own height, and then the land.
//! - ModernUO takes the lowest floor within the heights of the area.
//! - Moongate takes the highest floor under a ceiling: `z`, or else some way above the land.
//! - UOX3 takes one fixed height, or else the highest floor some way above the land.

use shardwright_content::{Bounds, Content, Floor, Format, Point, SpawnArea, Spawner};
use shardwright_formats::print::xml_spawner::CENTRE_Z;
use shardwright_servers::SpawnerSyntax;

use crate::aspect::Aspect;
use crate::canonical::property;
use crate::fit::ground::{Column, Ground, STOREY};
use crate::losses::Fitting;

/// How far above the land Moongate looks, unless it is told otherwise.
const USUAL_REACH: u32 = 18;

/// How far a ceiling is put above a floor: over a dais or a slope, and nearer to that floor than to
/// the next.
const HEADROOM: i32 = 9;

/// Takes a spawner as its source has it.
pub(crate) fn fit(
    spawner: &mut Spawner,
    syntax: &SpawnerSyntax,
    content: &Content,
    ground: Ground,
    fitting: &mut Fitting,
) {
    let meant = content.floor_of(&spawner.rule, spawner.span);
    let columns = ground.columns_near(spawner.place);
    match syntax {
        SpawnerSyntax::Json { .. } => limit_heights(spawner, meant, &columns, fitting),
        SpawnerSyntax::XmlSpawner => stand_on_floor(spawner, meant, &columns, fitting),
        SpawnerSyntax::Dfn if content.format_of(spawner.span) == Some(Format::Uox3) => {}
        SpawnerSyntax::Dfn => fix_height(spawner, meant, &columns, fitting),
        SpawnerSyntax::Toml => {
            // In these a height is a ceiling already, or the very height of every spawn.
            let format = content.format_of(spawner.span);
            if !matches!(format, Some(Format::MoongateToml | Format::Uox3)) {
                set_ceiling(spawner, meant, &columns, fitting);
            }
        }
    }
}

/// The height that the source's server takes on the nearest tile that has one, with that tile.
fn floor_taken<'c>(
    spawner: &Spawner,
    meant: Floor,
    columns: &'c [Column],
) -> Option<(i32, &'c Column)> {
    let area = spawner.rule.area.bounds(spawner.place);
    let is_allowed = |z: &i32| area.first().is_none_or(|bounds| bounds.allows(*z));
    columns.iter().find_map(|column| {
        let mut floors = column.floors.iter().copied().filter(is_allowed);
        let floor = match meant {
            Floor::Own => column.floor_at(spawner.place.z),
            Floor::Lowest => floors.next(),
            Floor::NearGround(reach) => {
                floors.rfind(|&z| z <= column.land.saturating_add_unsigned(reach))
            }
        };
        Some((floor.filter(|z| Point::HEIGHTS.contains(z))?, column))
    })
}

/// For a server that takes the lowest floor.
fn limit_heights(spawner: &mut Spawner, meant: Floor, columns: &[Column], fitting: &mut Fitting) {
    let area = &spawner.rule.area;
    let mut bounds = area.bounds(spawner.place);
    let has_heights = bounds.iter().any(|bounds| bounds.heights.is_some());
    if meant == Floor::Lowest || *area == SpawnArea::Around(0) || has_heights {
        return;
    }
    if columns.is_empty() {
        // Builders write 0 for the ground.
        if meant == Floor::Own && spawner.place.z != 0 {
            let what = "where there are several floors, creatures appear on the lowest";
            fitting.guess(&[Aspect::Floor], what);
        }
        return;
    }
    let Some((floor, column)) = floor_taken(spawner, meant, columns) else {
        return;
    };
    if column.floors[0] > floor - STOREY {
        return;
    }
    let heights = Some((floor - STOREY + 1, floor + STOREY - 1));
    match &mut spawner.rule.area {
        SpawnArea::Region(_) => {
            let what = "the creatures of a region appear on its lowest floor";
            return fitting.lose(Aspect::Floor, what);
        }
        SpawnArea::Within { bounds, .. } => {
            for part in bounds {
                part.heights = heights;
            }
        }
        area @ SpawnArea::Around(_) => {
            let rect = bounds.remove(0).rect;
            *area = SpawnArea::within(Bounds { rect, heights });
        }
    }
    let what = "an area on an upper floor is limited to the heights of that floor";
    fitting.adapt(&[Aspect::Heights], what);
}

/// For a server that goes by the spawner's own height.
fn stand_on_floor(spawner: &mut Spawner, meant: Floor, columns: &[Column], fitting: &mut Fitting) {
    // A point can also say that it lies on the ground.
    if meant == Floor::Own || property(&spawner.rule.properties, CENTRE_Z).is_some() {
        return;
    }
    if let Some((floor, _)) = floor_taken(spawner, meant, columns) {
        if floor != spawner.place.z {
            spawner.place.z = floor;
            let what = "a spawner is put at the height at which its creatures appear";
            fitting.adapt(&[Aspect::Place], what);
        }
    } else if spawner.rule.floor == Floor::Own && spawner.place.z != 0 {
        let what =
            "where there are several floors, creatures appear on the spawner's, not the lowest";
        fitting.guess(&[Aspect::Floor], what);
    }
}

/// For a server that takes the highest floor under a ceiling, and spawns nothing if there is none.
fn set_ceiling(spawner: &mut Spawner, meant: Floor, columns: &[Column], fitting: &mut Fitting) {
    const FIELDS: &[Aspect] = &[Aspect::Floor, Aspect::Place];
    if let Floor::NearGround(_) = meant {
        return;
    }
    let is_known = !columns.is_empty();
    let floor = match floor_taken(spawner, meant, columns) {
        Some((floor, column)) => {
            let reach = column.land.saturating_add_unsigned(USUAL_REACH);
            let usual = column.floors.iter().rfind(|&&z| z <= reach);
            (usual != Some(&floor)).then_some(floor)
        }
        None if is_known || spawner.rule.floor == Floor::Lowest => None,
        // Builders write 0 for the ground.
        None => Some(spawner.place.z).filter(|&z| z != 0),
    };
    let Some(floor) = floor else {
        spawner.rule.floor = Floor::NearGround(USUAL_REACH);
        return fitting.adapt(
            FIELDS,
            "creatures on the ground follow the land, without a `z`",
        );
    };
    spawner.rule.floor = Floor::Own;
    spawner.place.z = floor.saturating_add(HEADROOM).min(*Point::HEIGHTS.end());
    if is_known {
        fitting.adapt(FIELDS, "a floor off the ground gets a `z` just above it");
    } else {
        let what = "nothing appears on land that is well above the spawner";
        fitting.guess(FIELDS, what);
    }
}

/// For a server that either follows the land, or puts everything at one height.
fn fix_height(spawner: &mut Spawner, meant: Floor, columns: &[Column], fitting: &mut Fitting) {
    const FIELDS: &[Aspect] = &[Aspect::Floor, Aspect::Place];
    /// An area that reaches no further than this is taken for a room, whose floor is level.
    const ROOM: u32 = 10;
    if let Floor::NearGround(_) = meant {
        return;
    }
    let z = spawner.place.z;
    let floor = match (floor_taken(spawner, meant, columns), &spawner.rule.area) {
        (_, SpawnArea::Around(0)) => Some(z),
        (Some((floor, column)), _) => {
            let reach = column.land.saturating_add_unsigned(USUAL_REACH);
            let usual = column.floors.iter().rfind(|&&z| z <= reach);
            (usual != Some(&floor)).then_some(floor)
        }
        // Builders write 0 for the ground.
        _ if z == 0 || !columns.is_empty() => None,
        (None, area) => {
            let what = "creatures in a small area appear at the spawner's height, and in a large \
                one on the ground";
            fitting.guess(FIELDS, what);
            matches!(area, SpawnArea::Around(..=ROOM)).then_some(z)
        }
    };
    spawner.rule.floor = floor.map_or(Floor::NearGround(USUAL_REACH), |_| Floor::Own);
    spawner.place.z = floor.unwrap_or(0);
    fitting.adapt(
        FIELDS,
        "creatures follow the land, or get the height of their floor",
    );
}

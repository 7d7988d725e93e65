//! `[[location]]`, `[[region]]` and `[[spawn]]`.

use shardwright_content::{
    Bounds, Floor, Kind, Location, Rect, Region, SpawnArea, SpawnRule, Spawner, Target,
};

use super::sheet::{Cell, Sheet};
use super::{REGION_SWITCHES, SPAWN_ID, map_name};

/// How far above the ground a spawn looks for a floor, unless it has a `pref_z`.
const USUAL_PREF_Z: u32 = 18;

/// A `[[location]]`. Its categories hold no `/`.
pub fn location(location: &Location) -> String {
    let mut sheet = Sheet::of_entry("location");
    sheet.optional("map", map_name(location.place.facet).map(Cell::text));
    if !location.categories.is_empty() {
        sheet.key("category", Cell::text(location.categories.join("/")));
    }
    sheet.key("name", Cell::Text(location.name.clone()));
    sheet.key(
        "location",
        Cell::text(format!("({})", location.place.point())),
    );
    sheet.into_text()
}

/// A `[[region]]`, for the file of its map. Its properties have Moongate's names.
pub fn region(region: &Region) -> String {
    let mut sheet = Sheet::of_entry("region");
    sheet.optional("name", region.name.clone().map(Cell::Text));
    for (key, value) in &region.properties {
        if key == "priority" || REGION_SWITCHES.contains(&key.as_str()) {
            sheet.key(key, Cell::typed(value));
        } else {
            sheet.key(key, Cell::Text(value.clone()));
        }
    }
    sheet.key(
        "areas",
        Cell::Rows(region.areas.iter().map(region_area).collect()),
    );
    sheet.into_text()
}

/// A region's rectangles and heights end one past their last tile.
fn region_area(bounds: &Bounds) -> Cell {
    let Rect { x1, y1, x2, y2 } = bounds.rect;
    let corners = Cell::text(format!("({x1}, {y1})..({}, {})", x2 + 1, y2 + 1));
    match bounds.heights {
        Some((low, high)) => Cell::inline([
            ("bounds", corners),
            ("z1", Cell::integer(low)),
            ("z2", Cell::integer(high + 1)),
        ]),
        None => corners,
    }
}

/// A `[[spawn]]`, for a file in the folder of its map.
///
/// The spawner has a [`SPAWN_ID`], one pool of references, rectangles, and delays of whole minutes.
pub fn spawn(Spawner { place, rule, .. }: &Spawner) -> String {
    let mut sheet = Sheet::of_entry("spawn");
    if let Some((_, id)) = rule.properties.iter().find(|(name, _)| name == SPAWN_ID) {
        sheet.key("id", Cell::Text(id.clone()));
    }
    sheet.key("name", Cell::Text(rule.name.clone()));
    sheet.optional("mobile_ids", spawned_ids(rule, Kind::Mobile));
    sheet.optional("npc_list_ids", spawned_ids(rule, Kind::MobileList));
    sheet.optional("item_ids", spawned_ids(rule, Kind::Item));
    sheet.key("max", Cell::Integer(rule.capacity() as i64));
    sheet.key("call", Cell::integer(rule.per_refill.unwrap_or(1)));
    sheet.key("min_minutes", Cell::integer(rule.min_delay / 60));
    sheet.key("max_minutes", Cell::integer(rule.max_delay / 60));
    let areas = rule.area.bounds(*place);
    sheet.key(
        "areas",
        Cell::Rows(
            areas
                .iter()
                .map(|bounds| spawn_area(&bounds.rect))
                .collect(),
        ),
    );
    if let SpawnArea::Within { exclude, .. } = &rule.area
        && !exclude.is_empty()
    {
        sheet.key(
            "exclude",
            Cell::Rows(exclude.iter().map(spawn_area).collect()),
        );
    }
    if rule.only_outside {
        sheet.key("only_outside", Cell::Flag(true));
    }
    match rule.floor {
        Floor::NearGround(USUAL_PREF_Z) => {}
        Floor::NearGround(reach) => sheet.key("pref_z", Cell::integer(reach)),
        Floor::Own | Floor::Lowest => sheet.key("z", Cell::integer(place.z)),
    }
    sheet.into_text()
}

fn spawned_ids(rule: &SpawnRule, kind: Kind) -> Option<Cell> {
    let mut ids = Vec::new();
    for entry in rule.entries() {
        if let Target::Reference(reference) = &entry.target
            && reference.kind == kind
        {
            ids.push(Cell::Text(reference.name.clone()));
        }
    }
    (!ids.is_empty()).then_some(Cell::Array(ids))
}

fn spawn_area(rect: &Rect) -> Cell {
    Cell::inline([
        ("x1", Cell::integer(rect.x1)),
        ("y1", Cell::integer(rect.y1)),
        ("x2", Cell::integer(rect.x2)),
        ("y2", Cell::integer(rect.y2)),
    ])
}

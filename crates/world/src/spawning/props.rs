//! A spawner's properties. They hold its whole rule, so that it runs without its source.

use shardwright_content::{Content, Place, SpawnArea, SpawnRule};

use crate::props::PropsWriter;
use crate::{Props, keys};

/// Writes a spawner's properties, with a region as its rectangles.
pub(crate) fn write_props(
    guid: &str,
    place: Place,
    rule: &SpawnRule,
    content: &Content,
    props: &mut PropsWriter,
) {
    write_summary(guid, rule, props);
    if let SpawnArea::Region(_) = rule.area {
        let area = region_as_rectangles(place, &rule.area, content);
        props.add_all(&Props::of(&SpawnRule {
            area,
            ..rule.clone()
        }));
    } else {
        props.add_all(&Props::of(rule));
    }
}

/// Writes the properties of a spawner whose rectangles the world keeps under `hash`.
pub(crate) fn write_props_with_shared_area(
    guid: &str,
    rule: &SpawnRule,
    hash: u64,
    props: &mut PropsWriter,
) {
    write_summary(guid, rule, props);
    props.add_all(&Props::of(rule));
    props.add(keys::SHARED_AREA, hash);
}

/// The area of a spawner in a region, in a form that needs no regions file.
pub(crate) fn region_as_rectangles(
    place: Place,
    region: &SpawnArea,
    content: &Content,
) -> SpawnArea {
    SpawnArea::Within {
        bounds: content.spawn_bounds(place, region),
        exclude: Vec::new(),
        spots: Vec::new(),
    }
}

/// Writes the properties that come before the rule.
fn write_summary(guid: &str, rule: &SpawnRule, props: &mut PropsWriter) {
    props.add(keys::GUID, guid);
    props.add(keys::SPAWNER_TYPE, rule.type_name());
    props.add(keys::COUNT, rule.capacity());
    if let SpawnArea::Around(range) = &rule.area {
        props.add(keys::HOME_RANGE, range);
    }
    if let SpawnArea::Region(name) = &rule.area {
        props.add(keys::REGION, name);
    }
}

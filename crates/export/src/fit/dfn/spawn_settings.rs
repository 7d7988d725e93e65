//! A spawn region's area, waits and number.

use shardwright_content::{Content, Facets, Floor, Place, SpawnArea, Spawner};
use shardwright_formats::print::UOX3_NUMBER;

use super::fit_name;
use crate::aspect::Aspect;
use crate::losses::Fitting;

/// The server keeps a region's minutes in a byte.
const LONGEST_WAIT: u32 = 255 * 60;

const OWN_SETTINGS: [&str; 3] = ["forcespawn", "instanceid", "isspawner"];

pub(super) fn fit_settings(spawner: &mut Spawner, is_native: bool, fitting: &mut Fitting) {
    let rule = &mut spawner.rule;
    fit_name(&mut rule.name, "Spawner", fitting);
    let in_minutes = |seconds: u32| seconds.min(LONGEST_WAIT).next_multiple_of(60);
    let delays = (
        in_minutes(rule.min_delay),
        in_minutes(rule.max_delay.max(rule.min_delay)),
    );
    if delays != (rule.min_delay, rule.max_delay) {
        (rule.min_delay, rule.max_delay) = delays;
        fitting.lose(
            Aspect::Delays,
            "a delay becomes whole minutes, and at most 255",
        );
    }
    if rule.walking_range.take().is_some() {
        fitting.lose(
            Aspect::WalkingRange,
            "creatures walk within the area that they appear in",
        );
    }
    if let Floor::NearGround(reach) = &mut rule.floor {
        let what = "a floor more than 127 above the land is not looked for";
        fitting.set(Aspect::Floor, reach, (*reach).min(127), what);
    }
    rule.properties.retain(|(name, _)| name != UOX3_NUMBER);
    fitting.keep(&mut rule.properties, |name, value| {
        is_native && OWN_SETTINGS.contains(&name) && value.parse::<u16>().is_ok()
    });
}

/// Makes the area rectangles on the map, without heights.
pub(super) fn fit_area(
    spawner: &mut Spawner,
    content: &Content,
    maps: &Facets,
    fitting: &mut Fitting,
) {
    let rule = &mut spawner.rule;
    let map = maps
        .get(spawner.place.facet)
        .map(|facet| facet.rect())
        .unwrap_or_default();
    let whole = content.spawn_bounds(spawner.place, &rule.area);
    if whole.iter().any(|bounds| bounds.heights.is_some()) {
        fitting.lose(Aspect::Heights, "the heights of an area are left out");
    }
    let rects = Vec::from_iter(
        whole
            .iter()
            .filter(|bounds| bounds.rect.tiles() > 0)
            .filter_map(|bounds| bounds.rect.intersection(map)),
    );
    let mut exclude = Vec::new();
    match &rule.area {
        SpawnArea::Region(_) => fitting.adapt(&[Aspect::Area], "a region becomes its rectangles"),
        SpawnArea::Within { exclude: holes, .. } => {
            let holes = Vec::from_iter(holes.iter().copied().filter(|hole| hole.tiles() > 0));
            exclude.extend(holes.iter().filter_map(|hole| hole.intersection(map)));
            if exclude != holes {
                fitting.adapt(&[Aspect::Exclusions], "an area is cut to fit the map");
            }
        }
        SpawnArea::Around(_) => fitting.follows(Aspect::WalkingRange),
    }
    if !rects.iter().eq(whole.iter().map(|bounds| &bounds.rect)) {
        fitting.adapt(&[Aspect::Area], "an area is cut to fit the map");
    }
    rule.area = SpawnArea::Within {
        bounds: rects.into_iter().map(Into::into).collect(),
        exclude,
        spots: Vec::new(),
    };
}

/// Sets what depends on a region's own rectangle and cap.
pub(super) fn finish(region: &mut Spawner, is_native: bool, fitting: &mut Fitting) {
    let rule = &mut region.rule;
    let mut rects = rule
        .area
        .bounds(region.place)
        .into_iter()
        .map(|bounds| bounds.rect);
    let first = rects.next().unwrap_or_default();
    let rect = rects.fold(first, |hull, rect| hull.union(rect));
    if let SpawnArea::Within { bounds, .. } = &mut rule.area
        && bounds.len() > 1
    {
        *bounds = vec![rect.into()];
        fitting.lose(
            Aspect::Area,
            "several rectangles become the one that encloses them",
        );
    }
    let z = match rule.floor {
        Floor::NearGround(_) => 0,
        Floor::Own | Floor::Lowest => region.place.z,
    };
    let centre = Place::new(
        region.place.facet,
        rect.x1.midpoint(rect.x2),
        rect.y1.midpoint(rect.y2),
        z,
    );
    if centre != region.place || !rule.home_is_spawn_point {
        region.place = centre;
        rule.home_is_spawn_point = true;
        fitting.adapt(
            &[Aspect::Place, Aspect::Home],
            "a spawner becomes a spawn region, which is no object",
        );
    }
    let mut per_refill = rule.per_refill.unwrap_or(1);
    if !is_native {
        // The server saves nothing that a region has made, so after a start it would be empty for hours.
        per_refill = rule.capacity().try_into().unwrap_or(u32::MAX);
        // A spawner of one tile makes its creature there, whatever is in the way.
        if rect.tiles() == 1 && rule.floor == Floor::Own {
            rule.properties.push(("forcespawn".into(), "1".into()));
            fitting.follows(Aspect::property("forcespawn"));
        }
    }
    per_refill = per_refill.min(u16::MAX.into());
    if per_refill != rule.per_refill.unwrap_or(1) {
        fitting.lose(
            Aspect::PerRefill,
            "a region refills all at once, since it starts empty whenever the server does",
        );
    }
    rule.per_refill = Some(per_refill).filter(|&count| count != 1);
}

pub(super) fn give_number(
    region: &mut Spawner,
    number: u32,
    source: &Spawner,
    fitting: &mut Fitting,
) {
    region.guid = Spawner::guid_of(&format!("uox3:regionspawn {number}"));
    if region.guid != source.guid {
        fitting.adapt(
            &[Aspect::Id],
            "a spawn region gets a number that no stock one has",
        );
    }
    let properties = &mut region.rule.properties;
    properties.sort();
    properties.insert(0, (UOX3_NUMBER.into(), number.to_string().into()));
}

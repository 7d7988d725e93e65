//! One `<Points>` as a spawner.

use shardwright_content::{
    Cure, Diagnostic, Facets, Floor, Place, Pool, Records, Rect, Span, SpawnArea, SpawnEntry,
    SpawnRule, Spawner, Text, Trigger, codes,
};
use uuid::Uuid;

use super::entries;
use super::fields::Fields;
use crate::diagnostics::{Parsed, facet_named_or_numbered};
use crate::syntax::xml::Xml;

/// The `CentreZ` that asks the server to find the ground.
pub(super) const ON_THE_GROUND: i32 = i16::MIN as i32;

/// The trigger sound that the server gives every new spawner, whether or not it has a trigger.
pub(super) const STOCK_TRIGGER_SOUND: &str = "500";

pub(super) fn read(points: Xml, facets: &Facets, records: &mut Records) -> Parsed<Spawner> {
    let span = points.span();
    let mut fields = Fields::of(points, records);
    let mut place = take_place(&mut fields, facets, span)?;
    let guid = take_guid(&mut fields);
    let unit = match fields.flag("DelayInSec") {
        Some(true) => 1,
        _ => 60,
    };
    let mut rule = SpawnRule {
        min_delay: take_seconds(&mut fields, "MinDelay", unit).unwrap_or(300),
        max_delay: take_seconds(&mut fields, "MaxDelay", unit).unwrap_or(600),
        trigger: take_trigger(&mut fields),
        name: fields.text("Name").unwrap_or("Spawner").into(),
        area: take_area(&mut fields, place, span),
        pools: vec![Pool {
            cap: fields.count("MaxCount").unwrap_or(1),
            entries: take_entries(&mut fields),
        }],
        walking_range: u32::try_from(fields.integer("Range").unwrap_or(5)).ok(),
        home_is_spawn_point: fields.flag("IsHomeRangeRelative").unwrap_or(true),
        team: fields.integer("Team").unwrap_or(0),
        group: fields.flag("IsGroup").unwrap_or(false),
        stopped: fields.flag("IsRunning") == Some(false),
        properties: fields.into_properties(),
        ..SpawnRule::default()
    };
    if place.z == ON_THE_GROUND {
        place.z = 0;
        rule.floor = Floor::Lowest;
        rule.properties
            .push(("CentreZ".into(), ON_THE_GROUND.to_string().into()));
    }
    Ok(Spawner {
        guid,
        place,
        rule,
        span,
    })
}

fn take_place(fields: &mut Fields, facets: &Facets, spawner: Span) -> Parsed<Place> {
    let x = take_coordinate(fields, "CentreX", spawner)?;
    let y = take_coordinate(fields, "CentreY", spawner)?;
    let z = take_coordinate(fields, "CentreZ", spawner)?;
    let Some(map) = fields.take("Map") else {
        return Err(Diagnostic::new(
            codes::BAD_LINE,
            spawner,
            "the spawner has no `Map`",
        ));
    };
    let facet = facet_named_or_numbered(facets, map.content().trim(), map.content_span())?;
    Ok(Place::new(facet, x, y, z))
}

fn take_coordinate(fields: &mut Fields, name: &str, spawner: Span) -> Parsed<i32> {
    let field = fields.take(name);
    let number = field.and_then(|field| field.content().trim().parse().ok());
    number.ok_or_else(|| {
        let message = format!("the spawner needs an integer as its `{name}`");
        Diagnostic::new(
            codes::BAD_LINE,
            field.map_or(spawner, Xml::content_span),
            message,
        )
    })
}

fn take_guid(fields: &mut Fields) -> Text {
    let Some(field) = fields.take("UniqueId") else {
        return Text::default();
    };
    let written = field.content().trim();
    if written.is_empty() {
        return Text::default();
    }
    let without_parentheses = written
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    if let Ok(guid) = Uuid::try_parse(without_parentheses.unwrap_or(written)) {
        return Text::new(guid.hyphenated().encode_lower(&mut Uuid::encode_buffer()));
    }
    let message =
        format!("`{written}` is not a GUID, so the server doubles this spawner at every load");
    let diagnostic = Diagnostic::new(codes::BAD_VALUE, field.content_span(), message)
        .as_warning()
        .with_hint("a GUID has only the digits 0 to 9 and a to f");
    fields.records.report(diagnostic);
    Spawner::guid_of(written)
}

/// A delay that is written in units of so many seconds.
fn take_seconds(fields: &mut Fields, name: &str, unit: u32) -> Option<u32> {
    fields.count(name).map(|delay| delay.saturating_mul(unit))
}

fn take_trigger(fields: &mut Fields) -> Trigger {
    if let Some(range @ 0..) = fields.integer("ProximityRange") {
        return Trigger::Proximity(range.unsigned_abs());
    }
    // Without a trigger the stock sound says nothing, so it is not kept as a property.
    if fields.peek("ProximityTriggerSound") == Some(STOCK_TRIGGER_SOUND) {
        fields.take("ProximityTriggerSound");
    }
    Trigger::Timer
}

fn take_area(fields: &mut Fields, centre: Place, spawner: Span) -> SpawnArea {
    let x = fields.integer("X").unwrap_or(centre.x);
    let y = fields.integer("Y").unwrap_or(centre.y);
    let width = fields.integer("Width").unwrap_or(0);
    let height = fields.integer("Height").unwrap_or(0);
    if let Some(region) = fields.text("RegionName").filter(|name| !name.is_empty()) {
        return SpawnArea::Region(region.into());
    }
    let rect = Rect::between(x, y, x.saturating_add(width), y.saturating_add(height));
    if width < 0 || height < 0 {
        let message = format!(
            "the area is {width} by {height}, and is read as reaching back from its corner"
        );
        let values = [
            ("X", rect.x1),
            ("Y", rect.y1),
            ("Width", width.saturating_abs()),
            ("Height", height.saturating_abs()),
        ];
        let cure = Cure::SetKeys {
            title: "Write the area from its other corner".into(),
            within: spawner,
            values: values
                .map(|(key, value)| (key, value.to_string().into()))
                .into(),
        };
        let diagnostic = Diagnostic::new(codes::REVERSED_RANGE, spawner, message);
        fields.records.report(diagnostic.with_remedy(cure.surely()));
    }
    let range = width.unsigned_abs() / 2;
    if rect == Rect::around(centre.x, centre.y, range) {
        SpawnArea::Around(range)
    } else {
        SpawnArea::within(rect)
    }
}

fn take_entries(fields: &mut Fields) -> Vec<SpawnEntry> {
    let first_wave = fields.peek("SequentialSpawning");
    let has_waves = first_wave.is_some_and(|wave| !wave.starts_with('-'));
    match (fields.take("Objects2"), fields.take("Objects")) {
        (Some(list), _) => entries::read(list, has_waves, fields.records),
        (None, Some(list)) => entries::read_old_form(list, fields.records),
        (None, None) => Vec::new(),
    }
}

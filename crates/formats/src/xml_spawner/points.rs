//! One `<Points>` as a spawner.

use roxmltree::Node;
use shardwright_content::{
    Diagnostic, Facets, Floor, Place, Pool, Records, Rect, Span, SpawnArea, SpawnEntry, SpawnRule,
    Spawner, Text, Trigger, codes,
};

use super::entries;
use super::fields::Fields;
use crate::syntax::xml::Xml;

/// The `CentreZ` that asks the server to find the ground.
pub(super) const ON_THE_GROUND: i32 = i16::MIN as i32;

/// The trigger sound that the server gives every new spawner, whether or not it has a trigger.
pub(super) const STOCK_TRIGGER_SOUND: &str = "500";

pub(super) fn read<'a, 't>(
    xml: &'a Xml<'t>,
    node: Node<'a, 't>,
    facets: &Facets,
    records: &'a mut Records,
) -> Result<Spawner, Box<Diagnostic>> {
    let span = xml.span(node);
    let mut fields = Fields::of(xml, node, records);
    let mut place = place(&mut fields, facets, span)?;
    let guid = guid(&mut fields, span);

    let seconds_each = if fields.flag("DelayInSec") == Some(true) {
        1
    } else {
        60
    };
    let mut delay = |name, default| {
        fields
            .count(name)
            .map_or(default, |delay| delay.saturating_mul(seconds_each))
    };
    let (min_delay, max_delay) = (delay("MinDelay", 300), delay("MaxDelay", 600));
    let proximity = fields
        .integer("ProximityRange")
        .and_then(|range| u32::try_from(range).ok());
    if proximity.is_none() && fields.peek("ProximityTriggerSound") == Some(STOCK_TRIGGER_SOUND) {
        fields.text("ProximityTriggerSound");
    }
    let mut rule = SpawnRule {
        name: fields
            .text("Name")
            .map_or(Text::new_static("Spawner"), |name| name.trim().into()),
        trigger: proximity.map_or(Trigger::Timer, Trigger::Proximity),
        area: area(&mut fields, place, span),
        pools: vec![Pool {
            cap: fields.count("MaxCount").unwrap_or(1),
            entries: entries(&mut fields),
        }],
        min_delay,
        max_delay,
        walking_range: u32::try_from(fields.integer("Range").unwrap_or(5)).ok(),
        home_is_spawn_point: fields.flag("IsHomeRangeRelative").unwrap_or(true),
        team: fields.integer("Team").unwrap_or(0),
        group: fields.flag("IsGroup").unwrap_or(false),
        stopped: !fields.flag("IsRunning").unwrap_or(false),
        properties: fields.into_properties(),
        ..SpawnRule::default()
    };
    if place.z == ON_THE_GROUND {
        (place.z, rule.floor) = (0, Floor::Lowest);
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

fn place(fields: &mut Fields, facets: &Facets, span: Span) -> Result<Place, Box<Diagnostic>> {
    let mut coordinate = |name| {
        fields
            .text(name)
            .and_then(|text| text.trim().parse().ok())
            .ok_or_else(|| {
                let message = format!("the spawner needs an integer as its `{name}`");
                Diagnostic::new(codes::BAD_LINE, fields.span(name).unwrap_or(span), message)
            })
    };
    let (x, y, z) = (
        coordinate("CentreX")?,
        coordinate("CentreY")?,
        coordinate("CentreZ")?,
    );
    let map = fields
        .text("Map")
        .ok_or_else(|| Diagnostic::new(codes::BAD_LINE, span, "the spawner has no `Map`"))?;
    let numbered = || {
        facets
            .iter()
            .find(|facet| map.trim().parse() == Ok(facet.id.0))
    };
    match facets
        .require(map.trim())
        .or_else(|message| numbered().ok_or(message))
    {
        Ok(facet) => Ok(Place::new(facet.id, x, y, z)),
        Err(message) => Err(Diagnostic::new(
            codes::UNKNOWN_FACET,
            fields.span("Map").unwrap_or(span),
            message,
        )
        .into()),
    }
}

fn guid(fields: &mut Fields, span: Span) -> Text {
    let Some(written) = fields
        .text("UniqueId")
        .filter(|text| !text.trim().is_empty())
    else {
        return Text::default();
    };
    let written = written.trim();
    if let Ok(guid) = uuid::Uuid::try_parse(written) {
        return Text::new(
            guid.hyphenated()
                .encode_lower(&mut uuid::Uuid::encode_buffer()),
        );
    }
    let message =
        format!("`{written}` is not a GUID, so the server doubles this spawner at every load");
    let fault = Diagnostic::new(
        codes::BAD_VALUE,
        fields.span("UniqueId").unwrap_or(span),
        message,
    );
    fields.records.report(
        fault
            .as_warning()
            .with_hint("a GUID has only the digits 0 to 9 and a to f"),
    );
    Spawner::guid_of(written)
}

fn area(fields: &mut Fields, centre: Place, span: Span) -> SpawnArea {
    let (x, y) = (
        fields.integer("X").unwrap_or(centre.x),
        fields.integer("Y").unwrap_or(centre.y),
    );
    let (width, height) = (
        fields.integer("Width").unwrap_or(0),
        fields.integer("Height").unwrap_or(0),
    );
    if let Some(region) = fields
        .text("RegionName")
        .filter(|name| !name.trim().is_empty())
    {
        return SpawnArea::Region(region.trim().into());
    }
    if width < 0 || height < 0 {
        let message = format!(
            "the area is {width} by {height}, and is read as reaching back from its corner"
        );
        fields
            .records
            .report(Diagnostic::new(codes::REVERSED_RANGE, span, message));
    }
    let (rect, range) = (
        Rect::between(x, y, x.saturating_add(width), y.saturating_add(height)),
        width.unsigned_abs() / 2,
    );
    if rect == Rect::around(centre.x, centre.y, range) {
        SpawnArea::Around(range)
    } else {
        SpawnArea::within(rect)
    }
}

fn entries(fields: &mut Fields) -> Vec<SpawnEntry> {
    let has_waves = fields
        .peek("SequentialSpawning")
        .is_some_and(|subgroup| !subgroup.starts_with('-'));
    let new = fields.text("Objects2").zip(fields.span("Objects2"));
    match (new, fields.text("Objects").zip(fields.span("Objects"))) {
        (Some((text, span)), _) => entries::read(&text, has_waves, span, fields.records),
        (None, Some((text, span))) => entries::read_old_form(&text, span, fields.records),
        (None, None) => Vec::new(),
    }
}

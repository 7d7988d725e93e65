//! The object that a line of a world template places.

use shardwright_content::{
    Activation, FacetId, Graphic, Hue, Kind, Link, Object, Point, Pool, Properties, Role,
    SpawnArea, SpawnEntry, SpawnRule, Text,
};

use super::fields::{ObjectLine, SETTINGS, Settings};
use crate::diagnostics::Parsed;
use crate::uox3::template::named;

// The server's item types.
const PLAIN: u16 = 0;
pub(crate) const DOOR: u16 = 12;
const LOCKED_DOOR: u16 = 13;
const TELEPORTER: u16 = 60;
const ITEM_SPAWNER: u16 = 61;
const NPC_SPAWNER: u16 = 62;
const AREA_SPAWNER: u16 = 69;
const FACET_TELEPORTER: u16 = 89;
const ESCORT_SPAWNER: u16 = 125;

/// The name that stands for the client's own.
const CLIENT_NAME: &str = "#";

/// Reads all of a line but its place. Later lines may share the object; its span is this line.
pub(crate) fn read(line: &ObjectLine, version: u32, is_among_signs: bool) -> Parsed<Object> {
    let settings = Settings::split(line.after_place, version)?;
    let item_type = line.item_type.number()?;
    let role = match item_type {
        PLAIN if is_among_signs => Role::Sign,
        DOOR | LOCKED_DOOR => Role::Door { facing: None },
        TELEPORTER => teleporter(&settings, None)?,
        FACET_TELEPORTER => {
            // The server reads the lowest byte as the facet.
            let facet = settings.get("more").number::<i64>()? as u8;
            teleporter(&settings, Some(FacetId(facet)))?
        }
        ITEM_SPAWNER | NPC_SPAWNER | AREA_SPAWNER | ESCORT_SPAWNER => {
            spawner(item_type, line, &settings)?
        }
        _ => Role::Item,
    };
    let properties = properties(item_type, &settings)?;
    let name = line.name.text;
    Ok(Object {
        graphic: Graphic(line.graphic.number()?),
        hue: Some(Hue(line.hue.number()?)).filter(|&hue| hue != Hue::NONE),
        name: (name != CLIENT_NAME && !name.is_empty()).then(|| name.into()),
        role,
        properties,
        stacks: true,
        span: line.span,
        ..Object::default()
    })
}

/// The fields that differ from their usual values.
fn properties(item_type: u16, settings: &Settings) -> Parsed<Properties> {
    let mut properties = Vec::new();
    let mut keep = |name: &str, value: &str| properties.push((Text::new(name), Text::new(value)));
    if item_type != PLAIN {
        keep("type", &item_type.to_string());
    }
    if item_type == LOCKED_DOOR {
        keep("locked", "true");
    }
    for (&(name, usual), value) in SETTINGS.iter().zip(&settings.values) {
        if value.text == usual {
            continue;
        }
        if name != "spawnobj" {
            value.number::<i64>()?;
        }
        keep(name, value.text);
    }
    if !settings.scripts.is_empty() {
        let scripts: Vec<&str> = settings.scripts.iter().map(|script| script.text).collect();
        keep("script", &scripts.join(","));
    }
    let custom_tags = settings.custom_tags.split('|');
    for tag in custom_tags.filter(|tag| !tag.is_empty()) {
        let (name, typed_value) = tag.split_once('$').unwrap_or((tag, ""));
        let (_type, value) = typed_value.split_once('$').unwrap_or(("", typed_value));
        keep(&format!("tag.{name}"), value);
    }
    Ok(properties)
}

/// A teleporter without a destination is a plain item.
fn teleporter(settings: &Settings, facet: Option<FacetId>) -> Parsed<Role> {
    let x = settings.get("morex");
    let y = settings.get("morey");
    if x.text == "0" && y.text == "0" {
        return Ok(Role::Item);
    }
    // The server reads the lowest byte as a signed height.
    let z = settings.get("morez").number::<i64>()? as i8;
    Ok(Role::Teleporter(Box::new(Link {
        point: Point::new(x.number()?, y.number()?, z.into()),
        facet,
        activation: Activation::Enter,
    })))
}

/// A spawner that names nothing to make is a plain item.
fn spawner(item_type: u16, line: &ObjectLine, settings: &Settings) -> Parsed<Role> {
    // Old spawners name what they make by a number in `morex`.
    let names = [settings.get("spawnobj").text, settings.get("morex").text];
    let Some(spawned) = names.into_iter().find(|name| !matches!(*name, "0" | "")) else {
        return Ok(Role::Item);
    };
    let is_list = settings.get("spawnobj_is_list").text == "1";
    let kind = match item_type {
        ITEM_SPAWNER if is_list => Kind::ItemList,
        ITEM_SPAWNER => Kind::Item,
        _ if is_list => Kind::MobileList,
        _ => Kind::Mobile,
    };
    let entries = vec![SpawnEntry {
        target: named(kind, spawned),
        weight: Some(1),
        cap: None,
        properties: Vec::new(),
        span: line.span,
    }];
    let cap = match item_type {
        ITEM_SPAWNER => 1,
        _ => settings.get("amount").number()?,
    };
    // The two lowest bytes of `more` say how far an area reaches each way.
    let [.., reach_x, reach_y] = settings.get("more").number::<i64>()?.to_be_bytes();
    let reach = match item_type {
        AREA_SPAWNER | ESCORT_SPAWNER => reach_x.max(reach_y),
        _ => 0,
    };
    let shortest: u32 = settings.get("mintime").number()?;
    let longest: u32 = settings.get("maxtime").number()?;

    let mut rule = SpawnRule {
        area: SpawnArea::Around(reach.into()),
        pools: vec![Pool { cap, entries }],
        min_delay: shortest.saturating_mul(60),
        max_delay: longest.max(shortest).saturating_mul(60),
        ..SpawnRule::default()
    };
    if line.name.text != CLIENT_NAME {
        rule.name = line.name.text.into();
    }
    Ok(Role::Spawner(Box::new(rule)))
}

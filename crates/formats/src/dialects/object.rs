//! What a decoration's type and parameters mean.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use shardwright_content::{
    Activation, DoorKind, Facets, Graphic, Link, Object, Point, Pool, Records, Role, Span,
    SpawnArea, SpawnEntry, SpawnRule, Target, Text, loose_key,
};

use super::parameters::Parameters;
pub(crate) use super::parameters::{Parameter, parse_point};
use super::{header_keys as keys, misspelt};
use crate::diagnostics::{Parsed, facet_named_or_numbered};
use crate::file::check_decoded;

/// Whether a name can be a class's, and so stand in a header.
pub(crate) fn is_type_name(name: &str) -> bool {
    name.starts_with(can_start_type_name)
        && name
            .chars()
            .all(|character| character.is_alphanumeric() || matches!(character, '_' | '.' | '+'))
}

pub(crate) fn can_start_type_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

/// Whether a type is one of the doors that every server has.
pub(crate) fn is_stock_door(type_name: &str) -> bool {
    static KEYS: LazyLock<FxHashSet<Text>> = LazyLock::new(|| {
        DoorKind::stock()
            .map(|kind| loose_key(&kind.name))
            .collect()
    });
    KEYS.contains(&loose_key(type_name))
}

/// Makes an object of a header's parts. A parameter that cannot be read is reported and left unset.
/// Only a teleporter to an unknown facet fails.
pub(crate) fn read(
    type_name: &str,
    graphic: u16,
    parameters: Vec<Parameter>,
    span: Span,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<Object> {
    for parameter in &parameters {
        check_decoded(parameter.value, parameter.span, records);
    }
    let mut parameters = Parameters {
        left: parameters,
        records,
    };
    let hue = parameters.value(keys::HUE, Parameter::integer);
    let name = parameters.text(keys::NAME);
    let type_key = loose_key(type_name);
    misspelt::report_parameters(&type_key, &parameters.left, parameters.records);
    let role = take_role(&type_key, &mut parameters, span, facets)?;
    Ok(Object {
        type_name: type_name.into(),
        graphic: Graphic(graphic),
        hue,
        name,
        role,
        properties: parameters.into_properties(),
        stacks: false,
        span,
    })
}

fn take_role(
    type_key: &str,
    parameters: &mut Parameters,
    span: Span,
    facets: &Facets,
) -> Parsed<Role> {
    if type_key == "spawner" {
        return Ok(Role::Spawner(Box::new(take_spawn_rule(parameters, span))));
    }
    if let Some(point) = parameters.value(keys::POINT_DEST, Parameter::point) {
        let link = take_link(point, type_key, parameters, facets)?;
        return Ok(Role::Teleporter(Box::new(link)));
    }
    // A `Static` may look like a door and have a facing, but it never opens.
    if type_key == "static" {
        return Ok(Role::Item);
    }
    let facing = parameters.value(keys::FACING, Parameter::facing);
    if facing.is_some() || is_stock_door(type_key) {
        Ok(Role::Door { facing })
    } else {
        Ok(Role::Item)
    }
}

fn take_link(
    point: Point,
    type_key: &str,
    parameters: &mut Parameters,
    facets: &Facets,
) -> Parsed<Link> {
    // Both spellings are taken, so that neither is left as a property.
    let short = parameters.take(keys::MAP_DEST);
    let long = parameters.take(keys::MAP_DESTINATION);
    let facet = match short.or(long) {
        Some(map) if !map.value.eq_ignore_ascii_case("Internal") => {
            Some(facet_named_or_numbered(facets, map.value, map.span)?)
        }
        _ => None,
    };
    Ok(Link {
        point,
        facet,
        activation: take_activation(type_key, parameters),
    })
}

fn take_activation(type_key: &str, parameters: &mut Parameters) -> Activation {
    match type_key {
        "interactionteleporter" => Activation::Use,
        "keywordteleporter" => Activation::Speech {
            substring: parameters.text(keys::SUBSTRING),
            range: parameters
                .value(keys::RANGE, Parameter::integer)
                .unwrap_or(0),
        },
        "skillteleporter" => {
            let required = parameters.value(keys::REQUIRED, Parameter::tenths);
            let fixed_point = parameters.value(keys::REQUIRED_FIXED_POINT, Parameter::integer);
            // The servers start from the first skill of their list.
            let skill = parameters.text(keys::SKILL);
            Activation::Skill {
                skill: skill.unwrap_or(Text::new_static("Alchemy")),
                tenths: fixed_point.or(required).unwrap_or(0),
            }
        }
        _ => Activation::Enter,
    }
}

fn take_spawn_rule(parameters: &mut Parameters, span: Span) -> SpawnRule {
    let mut rule = SpawnRule::default();
    let cap = parameters
        .value(keys::COUNT, Parameter::integer)
        .unwrap_or(1);
    let entries = parameters.take_all(keys::SPAWN).map(|spawn| SpawnEntry {
        target: Target::Named(spawn.value.into()),
        weight: Some(100),
        cap: Some(cap),
        properties: Vec::new(),
        span: spawn.span,
    });
    rule.pools = vec![Pool {
        cap,
        entries: entries.collect(),
    }];
    if let Some(range @ 1..) = parameters.value(keys::WALKING_RANGE, Parameter::integer::<i32>) {
        rule.walking_range = Some(range.unsigned_abs());
    }
    if let Some(range) = parameters.value(keys::HOME_RANGE, Parameter::integer) {
        rule.area = SpawnArea::Around(range);
    }
    if let Some(seconds) = parameters.value(keys::MIN_DELAY, Parameter::seconds) {
        rule.min_delay = seconds;
    }
    if let Some(seconds) = parameters.value(keys::MAX_DELAY, Parameter::seconds) {
        rule.max_delay = seconds;
    }
    rule.team = parameters
        .value(keys::TEAM, Parameter::integer)
        .unwrap_or(0);
    rule.group = parameters.value(keys::GROUP, Parameter::flag) == Some(true);
    rule.stopped = parameters.value(keys::RUNNING, Parameter::flag) == Some(false);
    if let Some(reversed) = rule.order_delays(span) {
        parameters.records.report(reversed);
    }
    rule
}

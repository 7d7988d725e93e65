//! What a decoration's type and parameters mean.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use shardwright_content::{
    Activation, DoorKind, Facets, Facing, Graphic, Link, Object, Point, Pool, Records, Role, Span,
    SpawnArea, SpawnEntry, SpawnRule, Target, Text, loose_key, parse_integer,
};

use super::misspelt;
use crate::diagnostics::{Parsed, Recover, bad_value, facet_named};
use crate::dialects::time_span;
use crate::file::check_decoded;

static STOCK_DOORS: LazyLock<FxHashSet<Text>> = LazyLock::new(|| {
    DoorKind::stock()
        .map(|kind| loose_key(&kind.name))
        .collect()
});

/// Whether a name can be a class's, and so stand in a header.
pub(crate) fn is_type_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || matches!(c, '_' | '.' | '+'))
}

pub(crate) fn is_stock_door(type_name: &str) -> bool {
    STOCK_DOORS.contains(&loose_key(type_name))
}

/// One parameter of a header. A flag has an empty value.
#[derive(Clone, Copy)]
pub(crate) struct Parameter<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub span: Span,
}

impl Parameter<'_> {
    fn parse<T>(self, expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> Parsed<T> {
        parse(self.value).ok_or_else(|| bad_value(self.name, self.value, expected, self.span))
    }

    fn integer<T: TryFrom<i64>>(self) -> Parsed<T> {
        self.parse("a whole number within its range", |value| {
            parse_integer(value)?.try_into().ok()
        })
    }

    fn flag(self) -> Parsed<bool> {
        self.parse("true or false", |value| {
            if value.is_empty() {
                Some(true)
            } else {
                value.to_lowercase().parse().ok()
            }
        })
    }

    fn seconds(self) -> Parsed<u32> {
        self.parse(time_span::EXPECTED, time_span::parse)
    }

    fn point(self) -> Parsed<Point> {
        self.parse("a point, (x, y, z)", |value| {
            // The servers do not need the first parenthesis, and some of ServUO's own files lack it.
            let inside = value.trim_start_matches('(').trim_end_matches(')');
            let axes: Option<Vec<i32>> = inside
                .split(',')
                .map(|axis| parse_integer(axis)?.try_into().ok())
                .collect();
            <[i32; 3]>::try_from(axes?)
                .ok()
                .map(|[x, y, z]| Point::new(x, y, z))
        })
    }
}

/// The parameters that nothing has taken yet.
struct Parameters<'a, 'r> {
    left: Vec<Parameter<'a>>,
    records: &'r mut Records,
}

impl<'a> Parameters<'a, '_> {
    fn take_all(&mut self, name: &str) -> Vec<Parameter<'a>> {
        self.left
            .extract_if(.., |parameter| parameter.name.eq_ignore_ascii_case(name))
            .collect()
    }

    /// Of a repeated name, the last counts.
    fn take(&mut self, name: &str) -> Option<Parameter<'a>> {
        self.take_all(name).pop()
    }

    fn value<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(Parameter<'a>) -> Parsed<T>,
    ) -> Option<T> {
        parse(self.take(name)?).or_report(self.records)
    }

    fn text(&mut self, name: &str) -> Option<Text> {
        self.take(name).map(|parameter| parameter.value.into())
    }
}

/// Makes an object of a header's parts. A parameter that cannot be read is reported and left unset.
pub(crate) fn read(
    type_name: &str,
    graphic: u16,
    parameters: Vec<Parameter>,
    span: Span,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<Object> {
    parameters
        .iter()
        .for_each(|parameter| check_decoded(parameter.value, parameter.span, records));
    let mut parameters = Parameters {
        left: parameters,
        records,
    };
    let (hue, name) = (
        parameters.value("Hue", Parameter::integer),
        parameters.text("Name"),
    );
    let type_key = loose_key(type_name);
    misspelt::report_parameters(&type_key, &parameters.left, parameters.records);
    let role = if type_key == "spawner" {
        Role::Spawner(Box::new(spawn_rule(&mut parameters, span)))
    } else if let Some(point) = parameters.value("PointDest", Parameter::point) {
        Role::Teleporter(Box::new(link(point, &type_key, &mut parameters, facets)?))
    } else if type_key == "static" {
        Role::Item
    } else {
        let facing = parameters.value("Facing", |it| {
            it.parse("a facing such as WestCW", Facing::named)
        });
        if facing.is_some() || is_stock_door(type_name) {
            Role::Door { facing }
        } else {
            Role::Item
        }
    };
    let mut seen = FxHashSet::default();
    let last_of_each = parameters
        .left
        .iter()
        .rev()
        .filter(|it| seen.insert(it.name.to_ascii_lowercase()));
    let mut properties: Vec<_> = last_of_each
        .map(|it| (it.name.into(), it.value.into()))
        .collect();
    properties.reverse();
    Ok(Object {
        type_name: type_name.into(),
        graphic: Graphic(graphic),
        hue,
        name,
        role,
        properties,
        stacks: false,
        span,
    })
}

fn link(
    point: Point,
    type_key: &str,
    parameters: &mut Parameters,
    facets: &Facets,
) -> Parsed<Link> {
    // The servers match a parameter by its start, and ServUO's own files rely on that for this one.
    let named = [
        parameters.take("MapDest"),
        parameters.take("MapDestination"),
    ]
    .into_iter()
    .flatten()
    .next();
    let named = named.filter(|it| !it.value.eq_ignore_ascii_case("Internal"));
    let facet = named
        .map(|it| facet_named(facets, it.value, it.span))
        .transpose()?;
    let activation = match type_key {
        "interactionteleporter" => Activation::Use,
        "keywordteleporter" => Activation::Speech {
            substring: parameters.text("Substring"),
            range: parameters.value("Range", Parameter::integer).unwrap_or(0),
        },
        "skillteleporter" => {
            let points = |value: &str| {
                value
                    .parse()
                    .ok()
                    .map(|points: f64| (points * 10.0).round() as u32)
            };
            let required = parameters.value("Required", |it| it.parse("a number", points));
            Activation::Skill {
                skill: parameters
                    .text("Skill")
                    .unwrap_or(Text::new_static("Alchemy")),
                tenths: parameters
                    .value("RequiredFixedPoint", Parameter::integer)
                    .or(required)
                    .unwrap_or(0),
            }
        }
        _ => Activation::Enter,
    };
    Ok(Link {
        point,
        facet,
        activation,
    })
}

fn spawn_rule(parameters: &mut Parameters, span: Span) -> SpawnRule {
    let default = SpawnRule::default();
    let cap = parameters.value("Count", Parameter::integer).unwrap_or(1);
    let entry = |spawn: Parameter| SpawnEntry {
        target: Target::Named(spawn.value.into()),
        weight: Some(100),
        cap: Some(cap),
        properties: Vec::new(),
        span: spawn.span,
    };
    let walking_range = parameters.value("WalkingRange", Parameter::integer::<i32>);
    let mut rule = SpawnRule {
        pools: vec![Pool {
            cap,
            entries: parameters
                .take_all("Spawn")
                .into_iter()
                .map(entry)
                .collect(),
        }],
        area: parameters
            .value("HomeRange", Parameter::integer)
            .map_or(default.area.clone(), SpawnArea::Around),
        walking_range: walking_range
            .filter(|&range| range > 0)
            .map(i32::unsigned_abs),
        min_delay: parameters
            .value("MinDelay", Parameter::seconds)
            .unwrap_or(default.min_delay),
        max_delay: parameters
            .value("MaxDelay", Parameter::seconds)
            .unwrap_or(default.max_delay),
        team: parameters.value("Team", Parameter::integer).unwrap_or(0),
        group: parameters.value("Group", Parameter::flag).unwrap_or(false),
        stopped: parameters.value("Running", Parameter::flag) == Some(false),
        ..default
    };
    parameters
        .records
        .diagnostics
        .extend(rule.order_delays(span));
    rule
}

//! `.jsdata` world templates: one object a line, in decimal fields between `|`.

use shardwright_content::{Graphic, Hue, Subject};
use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Activation, Diagnostic, FacetId, Facets, Kind, Link, Object, Place, Placement, Point, Pool,
    Records, Role, Span, SpawnArea, SpawnEntry, SpawnRule, Text, codes,
};

use super::template::named;
use crate::file::{FoundFile, check_decoded};
use crate::reader::Context;
use rayon::prelude::*;

/// A file whose name ends in one of these is part of the base world.
const BASE_WORLD: [&str; 8] = [
    "containers",
    "doors",
    "lights",
    "misc",
    "moongates",
    "signs",
    "spawners",
    "teleporters",
];

/// The fields after the place, each with the value that goes without saying.
#[rustfmt::skip]
const SETTINGS: [(&str, &str); 16] = [
    ("instance", "0"), ("movable", "2"), ("visible", "0"), ("dir", "0"), ("weight", "0"), ("weightmax", "400000"),
    ("maxitems", "125"), ("amount", "0"), ("spawnobj", "0"), ("spawnobj_is_list", "0"), ("mintime", "0"),
    ("maxtime", "0"), ("more", "0"), ("morex", "0"), ("morey", "0"), ("morez", "0"),
];

/// Version 0 ends before `more`.
const SETTINGS_IN_VERSION_0: usize = 12;

/// Why a line is left out, with the text at fault.
type Fault<'t> = (&'t str, String);

pub(super) fn read(files: &[&FoundFile], context: &Context) -> Records {
    let mut records = Records::default();
    let is_wanted = |file: &&FoundFile| {
        let is_base = file.stem.split_once('_').is_some_and(|(map, part)| {
            context.facets.find(map).is_some()
                && BASE_WORLD
                    .iter()
                    .any(|base| base.eq_ignore_ascii_case(part))
        });
        is_base || context.wants_set(&file.stem.to_ascii_lowercase(), false, &mut records)
    };
    let wanted: Vec<&FoundFile> = files.iter().copied().filter(is_wanted).collect();
    let parsed = wanted.par_iter().map(|file| {
        let mut records = Records::default();
        if let Some(text) = file.text(&mut records) {
            read_file(file, text, context.facets, &mut records);
        }
        records
    });
    records.append(parsed.collect::<Vec<_>>().into_iter().collect());
    records
}

fn read_file(file: &FoundFile, text: &str, facets: &Facets, records: &mut Records) {
    let holds_signs = file.stem.to_ascii_lowercase().ends_with("_signs");
    let mut version = 0;
    let mut objects: FxHashMap<(u32, &str, &str), Arc<Object>> = FxHashMap::default();
    for (span, whole) in file.lines(text) {
        let line = whole.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if line.is_empty() || line.starts_with("//") {
            continue;
        } else if let Ok(number) = line.parse() {
            version = number;
            continue;
        }
        let placement = split(line).and_then(|(looks, place, settings)| {
            let object = match objects.entry((version, looks, settings)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    check_decoded(line, span, records);
                    new.insert(Arc::new(object(
                        looks,
                        settings,
                        version,
                        holds_signs,
                        span,
                    )?))
                }
            };
            Ok(Placement {
                object: object.clone(),
                place,
                rest: None,
                span,
            })
        });
        let fault = match placement {
            Ok(placement) if facets.get(placement.place.facet).is_some() => {
                records.decorations.push(placement);
                continue;
            }
            Ok(placement) => {
                let message = format!("the shard has no world {}", placement.place.facet.0);
                Diagnostic::new(codes::UNKNOWN_FACET, span, message)
            }
            Err((token, message)) => {
                Diagnostic::new(codes::BAD_LINE, span.narrow(whole, token), message)
            }
        };
        records.report(fault);
        records.leave_out(Subject::Decorations, "unreadable", span);
    }
}

/// Takes the place out of a line, which leaves what equal objects have in common on either side.
fn split(line: &str) -> Result<(&str, Place, &str), Fault<'_>> {
    let mut bars = line
        .bytes()
        .enumerate()
        .filter(|&(_, byte)| byte == b'|')
        .map(|(at, _)| at);
    let [Some(start), Some(x), Some(y), Some(z), Some(end)] =
        [3, 0, 0, 0, 0].map(|skip| bars.nth(skip))
    else {
        return Err(too_short(line));
    };
    let field = |from: usize, to: usize| &line[from + 1..to];
    let point = Point::new(
        number(field(start, x))?,
        number(field(x, y))?,
        number(field(y, z))?,
    );
    Ok((
        &line[..start],
        point.on(FacetId(number(field(z, end))?)),
        &line[end + 1..],
    ))
}

fn too_short(text: &str) -> Fault<'_> {
    (
        text,
        "this line has too few fields for an object".to_owned(),
    )
}

fn number<T: std::str::FromStr>(field: &str) -> Result<T, Fault<'_>> {
    field.trim().parse().map_err(|_| {
        (
            field,
            format!("`{field}` is not a number that this field can hold"),
        )
    })
}

fn object<'t>(
    looks: &'t str,
    rest: &'t str,
    version: u32,
    is_sign: bool,
    span: Span,
) -> Result<Object, Fault<'t>> {
    let [graphic, name, hue, kind] = looks.split('|').collect::<Vec<_>>()[..] else {
        return Err(too_short(looks));
    };
    let (fields, custom_tags) = rest
        .split_once('@')
        .filter(|_| version >= 2)
        .unwrap_or((rest, ""));
    let fields: Vec<&str> = fields.split('|').map(str::trim).collect();
    let count = if version == 0 {
        SETTINGS_IN_VERSION_0
    } else {
        SETTINGS.len()
    };
    let (settings, scripts) = fields
        .split_at_checked(count)
        .ok_or_else(|| too_short(rest))?;

    let kind: u16 = number(kind)?;
    let role = if is_sign && kind == 0 {
        Role::Sign
    } else {
        role(kind, name, settings, span)?
    };
    let mut properties = Vec::new();
    let mut keep = |name: &str, value: &str| properties.push((Text::new(name), Text::new(value)));
    if kind != 0 {
        keep("type", &kind.to_string());
    }
    if kind == 13 {
        keep("locked", "true");
    }
    for (&(name, usual), &value) in SETTINGS.iter().zip(settings) {
        if name != "spawnobj" {
            number::<i64>(value)?;
        }
        if value != usual {
            keep(name, value);
        }
    }
    let scripts: Vec<&str> = scripts
        .iter()
        .copied()
        .filter(|script| !script.is_empty())
        .collect();
    if !scripts.is_empty() {
        keep("script", &scripts.join(","));
    }
    for tag in custom_tags.split('|').filter(|tag| !tag.is_empty()) {
        let (name, typed) = tag.split_once('$').unwrap_or((tag, ""));
        keep(
            &format!("tag.{name}"),
            typed.split_once('$').map_or(typed, |(_, value)| value),
        );
    }
    Ok(Object {
        graphic: Graphic(number(graphic)?),
        hue: Some(Hue(number(hue)?)).filter(|&hue| hue != Hue::NONE),
        name: (name != "#" && !name.is_empty()).then(|| name.into()),
        role,
        properties,
        stacks: true,
        span: Span::file(span.file),
        ..Object::default()
    })
}

/// What an object of one of the server's item types does.
fn role<'t>(kind: u16, name: &str, settings: &[&'t str], span: Span) -> Result<Role, Fault<'t>> {
    let setting = |name: &str| {
        SETTINGS
            .iter()
            .zip(settings)
            .find(|it| it.0.0 == name)
            .map_or("0", |it| *it.1)
    };
    let (single, list) = match kind {
        12 | 13 => return Ok(Role::Door { facing: None }),
        60 if setting("morex") != "0" || setting("morey") != "0" => {
            let z = number::<i64>(setting("morez"))? as i8;
            let point = Point::new(
                number(setting("morex"))?,
                number(setting("morey"))?,
                z.into(),
            );
            return Ok(Role::Teleporter(Box::new(Link {
                point,
                facet: None,
                activation: Activation::Enter,
            })));
        }
        61 => (Kind::Item, Kind::ItemList),
        62 | 69 | 125 => (Kind::Mobile, Kind::MobileList),
        _ => return Ok(Role::Item),
    };
    // Old spawners name what they make by a number in `morex`.
    let Some(spawned) = [setting("spawnobj"), setting("morex")]
        .into_iter()
        .find(|it| !matches!(*it, "0" | ""))
    else {
        return Ok(Role::Item);
    };
    let target = named(
        if setting("spawnobj_is_list") == "1" {
            list
        } else {
            single
        },
        spawned,
    );
    let entry = SpawnEntry {
        target,
        weight: Some(1),
        cap: None,
        properties: Vec::new(),
        span,
    };
    let cap = if single == Kind::Item {
        1
    } else {
        number(setting("amount"))?
    };
    let [.., reach_x, reach_y] = number::<i64>(setting("more"))?.to_be_bytes();
    let (shortest, longest) = (
        number::<u32>(setting("mintime"))?,
        number::<u32>(setting("maxtime"))?,
    );
    Ok(Role::Spawner(Box::new(SpawnRule {
        name: if name == "#" {
            SpawnRule::default().name
        } else {
            name.into()
        },
        area: SpawnArea::Around(if matches!(kind, 69 | 125) {
            reach_x.max(reach_y).into()
        } else {
            0
        }),
        pools: vec![Pool {
            cap,
            entries: vec![entry],
        }],
        min_delay: shortest.saturating_mul(60),
        max_delay: longest.max(shortest).saturating_mul(60),
        ..SpawnRule::default()
    })))
}

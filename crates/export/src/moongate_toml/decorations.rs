//! `templates/decorations`: objects, signs and teleporters, all as blocks of one kind of thing at several points.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Activation, Content, FacetId, Facets, Field, Graphic, Hue, Object, Offset, Place, Placement,
    Point, Role, Sign, Span, Teleporter, Text, Value, parse_integer, same_key, snake_case,
};

use super::{has_map, map};
use crate::runuo::decorations::{drop_hidden, drop_stacked, spell_out};
use crate::{Fitting, Output, by_source_file_named, file_name};
use shardwright_formats::print::moongate_toml::object_of;
use shardwright_formats::print::moongate_toml::{Cell, Sheet};
use shardwright_formats::print::runuo::BRITANNIA;

const SUBJECT: &str = "decorations";

/// The props that say what any object is.
const RESERVED: [&str; 3] = ["hue", "name", "point_dest"];

type Props = BTreeMap<Text, Cell>;

fn point(Point { x, y, z }: Point) -> Cell {
    Cell::Array([x, y, z].map(Cell::integer).into())
}

fn block(
    sheet: &mut Sheet,
    type_name: &str,
    graphic: u16,
    props: &Props,
    points: impl Iterator<Item = Point>,
) {
    sheet
        .entry("decoration")
        .key("type", &Cell::text(type_name));
    sheet.optional("item_id", (graphic != 0).then(|| Cell::integer(graphic)));
    sheet.optional(
        "props",
        (!props.is_empty()).then(|| Cell::Inline(props.clone().into_iter().collect())),
    );
    sheet.key("locations", &Cell::Rows(points.map(point).collect()));
}

/// Records with the same key together, in the order in which each key first comes.
fn grouped<T, K: Hash + Eq>(
    records: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let (mut groups, mut positions) = (Vec::<Vec<T>>::new(), FxHashMap::default());
    for record in records {
        let position = *positions.entry(key(&record)).or_insert(groups.len());
        match groups.get_mut(position) {
            Some(group) => group.push(record),
            None => groups.push(vec![record]),
        }
    }
    groups
}

pub(super) fn write_objects(
    mut placements: Vec<Placement>,
    content: &Content,
    output: &mut Output,
) -> Vec<Placement> {
    drop_hidden(&mut placements, &mut output.losses);
    let mut fitted: FxHashMap<*const Object, Option<Arc<Object>>> = FxHashMap::default();
    let mut props: FxHashMap<*const Object, Props> = FxHashMap::default();
    let mut lines: FxHashMap<*const Object, Vec<Span>> = FxHashMap::default();
    placements.iter().for_each(|placed| {
        lines
            .entry(Arc::as_ptr(&placed.object))
            .or_default()
            .push(placed.span)
    });
    // The sources' objects stay alive in `content`, so their addresses are not used again.
    placements.retain_mut(
        |Placement {
             object,
             place,
             rest,
             span,
         }| {
            if matches!(object.role, Role::Spawner(_))
                || !has_map(place.facet, SUBJECT, *span, &mut output.losses)
            {
                return false;
            }
            let held = fitted.entry(Arc::as_ptr(object)).or_insert_with(|| {
                let fitting = &mut output.losses.of_all(SUBJECT, &lines[&Arc::as_ptr(object)]);
                let (held, cells) = fit_object(object, content, fitting)?;
                let held = Arc::new(held);
                props.insert(Arc::as_ptr(&held), cells);
                Some(held)
            });
            let fitting = &mut output.losses.of(SUBJECT, *span);
            fitting.clear(rest, "the text after the coordinates is left out");
            let Some(held) = held else {
                fitting.lose("an object whose type or props Moongate would misread is left out");
                return false;
            };
            if !is_placed(held) {
                output.cautions.add(
                    SUBJECT,
                    "Moongate loads this kind of object, and does not place it yet",
                    *span,
                );
            }
            *object = held.clone();
            true
        },
    );
    drop_stacked(&mut placements, &mut output.losses);

    let is_twin = |one: &Placement, next: &Placement| {
        [one.place.facet, next.place.facet] == BRITANNIA
            && Arc::ptr_eq(&one.object, &next.object)
            && one.place.point() == next.place.point()
    };
    let locate = |line: &&[Placement]| {
        (
            if line.len() > 1 {
                "britannia"
            } else {
                map(line[0].place.facet)
            },
            line[0].span,
        )
    };
    for (path, lines) in
        by_source_file_named(content, placements.chunk_by(is_twin), locate, loaded_name)
    {
        let mut sheet = Sheet::default();
        for same in grouped(lines.iter().map(|line| &line[0]), |placed| {
            Arc::as_ptr(&placed.object)
        }) {
            let (object, points) = (
                &same[0].object,
                same.iter().map(|placed| placed.place.point()),
            );
            block(
                &mut sheet,
                &object.type_name,
                object.graphic.0,
                &props[&Arc::as_ptr(object)],
                points,
            );
        }
        // No source file's name has a dot here, so this one cannot be taken.
        let is_reserved = ["/signs", "/teleporters"]
            .iter()
            .any(|name| path.to_lowercase().ends_with(name));
        output.file(
            format!(
                "templates/decorations/{path}{}.toml",
                if is_reserved { ".objects" } else { "" }
            ),
            sheet.into_text(),
        );
    }
    placements
}

/// Moongate passes over a file whose name starts with `_`.
fn loaded_name(stem: &str) -> String {
    match file_name(stem).trim_start_matches(['_', ' ']) {
        "" => "objects".to_owned(),
        name => file_name(name),
    }
}

/// Whether a property is one of ModernUO's parameters, which start with a capital, or one of Moongate's own.
/// The server stores any other and never looks at it.
fn is_understood(name: &str) -> bool {
    !name.starts_with(|first: char| first.is_ascii_lowercase())
        || ["locked", "light", "label_number"]
            .iter()
            .any(|known| same_key(known, name))
        || (name.contains('.') && !name.starts_with("tag."))
}

fn is_placed(
    Object {
        type_name, graphic, ..
    }: &Object,
) -> bool {
    let is_other_teleporter = type_name.ends_with("Teleporter")
        && !["Teleporter", "KeywordTeleporter"].contains(&&**type_name);
    *graphic != Graphic(0)
        && !is_other_teleporter
        && !type_name.ends_with("Addon")
        && type_name != "MarkContainer"
}

/// The object that a block gives, and the block's props.
fn fit_object(
    source: &Object,
    content: &Content,
    fitting: &mut Fitting,
) -> Option<(Object, Props)> {
    let mut object = source.clone();
    spell_out(&mut object);
    if object.type_name.trim().is_empty() {
        fitting.set(
            &mut object.type_name,
            "Door".into(),
            "a door that ModernUO has no class for gets the type `Door`",
        );
    }
    if object.graphic == Graphic(0) {
        let of_type = || {
            content
                .resolve(content.decoration_template(source)?)
                .get(&Field::Graphic)
                .and_then(Value::bounds)
        };
        let own = match object.role {
            Role::Door { .. } => content.hang_door(source).0,
            _ => Graphic(
                of_type()
                    .and_then(|(least, _)| least.try_into().ok())
                    .unwrap_or(0),
            ),
        };
        fitting.set(
            &mut object.graphic,
            own,
            "the graphic that a type implies is written out",
        );
    }
    fitting.keep(&mut object.properties, |name, _| is_understood(name));
    let mut props = role_props(&object.role, content.facets());
    props.extend(object.hue.map(|hue| ("hue".into(), Cell::integer(hue))));
    props.extend(
        object
            .name
            .clone()
            .map(|name| ("name".into(), Cell::Text(name))),
    );
    for (name, value) in &object.properties {
        let key = if name.contains('.') {
            name.clone()
        } else {
            snake_case(name)
        };
        let cell = match parse_integer(value) {
            Some(number) => Cell::Integer(number),
            None if value.is_empty() || value.eq_ignore_ascii_case("true") => Cell::Flag(true),
            None if value.eq_ignore_ascii_case("false") => Cell::Flag(false),
            None => Cell::Text(value.clone()),
        };
        // A key that means something to the reader would change what the object is.
        if !RESERVED.iter().any(|reserved| same_key(reserved, &key))
            && !is_of_role(&key, &object.role)
        {
            props.entry(key).or_insert(cell);
        }
    }

    let written = props
        .iter()
        .map(|(key, cell)| (key.as_str(), cell.as_written(), source.span));
    let held = object_of(&object.type_name, object.graphic.0, written, source.span)?;
    if matches!(held.role, Role::Spawner(_)) {
        return None;
    }
    let is_same_role =
        held.role == object.role || (&held.role, &object.role) == (&Role::Item, &Role::Sign);
    if !is_same_role || held.properties.len() != object.properties.len() {
        fitting.lose("an object does what Moongate takes its type and its props to mean");
    }
    Some((held, props))
}

fn is_of_role(key: &str, role: &Role) -> bool {
    let keys: &[&str] = match role {
        Role::Teleporter(link) => match link.activation {
            Activation::Speech { .. } => &["map_dest", "map_destination", "substring", "range"],
            Activation::Skill { .. } => &[
                "map_dest",
                "map_destination",
                "skill",
                "required",
                "required_fixed_point",
            ],
            Activation::Enter | Activation::Use => &["map_dest", "map_destination"],
        },
        _ => &["facing"],
    };
    keys.iter().any(|own| same_key(own, key))
}

fn role_props(role: &Role, facets: &Facets) -> Props {
    let props = match role {
        Role::Door { facing } => vec![(
            "facing",
            facing.map(|facing| Cell::Text(snake_case(facing.name()))),
        )],
        Role::Teleporter(link) => {
            let mut props = vec![
                ("point_dest", Some(point(link.point))),
                ("map_dest", link.facet.map(|it| Cell::text(facets.name(it)))),
            ];
            match link.activation.clone() {
                Activation::Enter | Activation::Use => {}
                Activation::Speech { substring, range } => {
                    props.extend([
                        ("substring", substring.map(Cell::Text)),
                        ("range", Some(Cell::integer(range))),
                    ]);
                }
                Activation::Skill { skill, tenths } => {
                    props.extend([
                        ("skill", Some(Cell::Text(skill))),
                        ("required_fixed_point", Some(Cell::integer(tenths))),
                    ]);
                }
            }
            props
        }
        _ => Vec::new(),
    };
    props
        .into_iter()
        .filter_map(|(key, cell)| Some((key.into(), cell?)))
        .collect()
}

/// Writes one file of a name for each map, with a block for each group of records.
fn write_by_map<T>(
    name: &str,
    groups: Vec<Vec<&T>>,
    output: &mut Output,
    write: impl Fn(&mut Sheet, &[&T]),
    facet: impl Fn(&T) -> FacetId,
) {
    let mut sheets: BTreeMap<FacetId, Sheet> = BTreeMap::new();
    groups
        .iter()
        .for_each(|group| write(sheets.entry(facet(group[0])).or_default(), group));
    for (facet, sheet) in sheets {
        output.file(
            format!("templates/decorations/{}/{name}.toml", map(facet)),
            sheet.into_text(),
        );
    }
}

pub(super) fn write_signs(mut signs: Vec<Sign>, output: &mut Output) -> Vec<Sign> {
    signs.retain(|sign| has_map(sign.place.facet, "signs", sign.span, &mut output.losses));
    let write = |sheet: &mut Sheet, same: &[&Sign]| {
        let sign = same[0];
        let (type_name, prop) = match sign
            .label_number()
            .filter(|number| format!("#{number}") == sign.text)
        {
            Some(number) => (
                "LocalizedSign",
                ("label_number".into(), Cell::integer(number)),
            ),
            None => ("Sign", ("name".into(), Cell::Text(sign.text.clone()))),
        };
        let props = [prop]
            .into_iter()
            .chain((sign.hue != Hue(0)).then(|| ("hue".into(), Cell::integer(sign.hue))))
            .collect();
        block(
            sheet,
            type_name,
            sign.graphic.0,
            &props,
            same.iter().map(|sign| sign.place.point()),
        );
    };
    let groups = grouped(&signs, |sign| {
        (sign.place.facet, sign.graphic, sign.hue, sign.text.clone())
    });
    write_by_map("signs", groups, output, write, |sign| sign.place.facet);
    signs
}

pub(super) fn write_teleporters(mut pads: Vec<Teleporter>, output: &mut Output) -> Vec<Teleporter> {
    let (losses, mut taken) = (&mut output.losses, FxHashSet::default());
    let arrivals: FxHashMap<Place, i32> = pads
        .iter()
        .map(|pad| {
            (
                Place {
                    z: 0,
                    ..pad.destination
                },
                pad.destination.z,
            )
        })
        .collect();
    pads.retain_mut(|Teleporter { place, destination, any_height, yields, span, .. }| {
        if ![place.facet, destination.facet].into_iter().all(|facet| has_map(facet, "teleporters", *span, losses)) {
            return false;
        }
        let fitting = &mut losses.of("teleporters", *span);
        if std::mem::take(any_height) {
            let floor = floor_near(*place, &arrivals);
            place.z = floor.unwrap_or(0);
            fitting.lose(match floor {
                Some(_) => "a pad for any height gets the z at which another teleporter arrives beside it",
                None => "a pad for any height gets z 0",
            });
        }
        if (-12..=12).any(|rise| taken.contains(&place.moved(Offset::new(0, 0, rise)))) {
            fitting.lose("a pad within 12 z of another is left out");
            return false;
        }
        *yields = false;
        taken.insert(*place)
    });
    let facets = Facets::default();
    let write = |sheet: &mut Sheet, same: &[&Teleporter]| {
        let Teleporter {
            place, destination, ..
        } = same[0];
        let mut props = Props::from([("point_dest".into(), point(destination.point()))]);
        props.extend((destination.facet != place.facet).then(|| {
            (
                "map_dest".into(),
                Cell::text(facets.name(destination.facet)),
            )
        }));
        block(
            sheet,
            "Teleporter",
            Teleporter::GRAPHIC.0,
            &props,
            same.iter().map(|pad| pad.place.point()),
        );
    };
    write_by_map(
        "teleporters",
        grouped(&pads, |pad| (pad.place.facet, pad.destination)),
        output,
        write,
        |pad| pad.place.facet,
    );
    pads
}

/// The height of the nearest arrival. Most pads have their way back within a step or two.
fn floor_near(pad: Place, arrivals: &FxHashMap<Place, i32>) -> Option<i32> {
    let ring = |reach: i32| {
        (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| Offset::new(x, y, 0)))
    };
    (0..=2)
        .flat_map(ring)
        .find_map(|offset| {
            arrivals.get(&Place {
                z: 0,
                ..pad.moved(offset)
            })
        })
        .copied()
}

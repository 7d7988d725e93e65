//! Writing decoration `.cfg` files.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Activation, Content, DoorKind, FacetId, Facets, Field, Graphic, Object, Placement, Pool, Role,
    Span, SpawnArea, SpawnEntry, SpawnRule, Spawner, Target, Template, Text, Value, loose_key,
    same_key,
};

use super::{CLEANED, Server, cleaned, is_within_line};
use crate::{Fitting, Losses, Output, by_source_file, file_name};
use shardwright_formats::print::runuo::BRITANNIA;
use shardwright_formats::print::runuo::is_stock_door;
use shardwright_formats::print::runuo::is_type_name;
use shardwright_formats::print::runuo::time_span;

const SUBJECT: &str = "decorations";
const STATIC: &str = "Static";

/// The parameters that the servers read for any type.
const COMMON_PARAMETERS: [&str; 3] = ["Light", "Amount", "LabelNumber"];
/// The classes that decide what an object does, by their loose keys.
const CLASSES_WITH_A_ROLE: [&str; 5] = [
    "static",
    "spawner",
    "interactionteleporter",
    "keywordteleporter",
    "skillteleporter",
];

static STOCK_DOORS: LazyLock<Vec<DoorKind>> = LazyLock::new(|| DoorKind::stock().collect());

/// The stock class that does what an object does.
fn plain_class(object: &Object) -> Option<&'static str> {
    Some(match &object.role {
        Role::Item | Role::Sign => STATIC,
        Role::Door { .. } => {
            &STOCK_DOORS
                .iter()
                .find(|kind| kind.facing_of(object.graphic).is_some())?
                .name
        }
        Role::Spawner(_) => "Spawner",
        Role::Teleporter(link) => match link.activation {
            Activation::Enter => "Teleporter",
            Activation::Use => "InteractionTeleporter",
            Activation::Speech { .. } => "KeywordTeleporter",
            Activation::Skill { .. } => "SkillTeleporter",
        },
    })
}

/// Gives an object without a type the class that its role implies, and a stock door the facing that its graphic shows.
/// ModernUO does not place a stock door whose header has no parameters.
pub(crate) fn spell_out(object: &mut Object) {
    if object.type_name.is_empty() {
        object.type_name = plain_class(object).unwrap_or_default().into();
    }
    if let Role::Door {
        facing: facing @ None,
    } = &mut object.role
        && is_stock_door(&object.type_name)
    {
        *facing = Some(
            STOCK_DOORS
                .iter()
                .find_map(|kind| kind.facing_of(object.graphic))
                .unwrap_or_default(),
        );
    }
}

/// Gives each run of placements that share an object what `fit` makes of that object.
pub(super) fn fit_objects(
    placements: &mut [Placement],
    losses: &mut Losses,
    fit: impl Fn(&mut Object, &mut Fitting),
) {
    for block in placements.chunk_by_mut(|one, next| Arc::ptr_eq(&one.object, &next.object)) {
        let mut object = Object::clone(&block[0].object);
        let spans: Vec<Span> = block.iter().map(|placement| placement.span).collect();
        fit(&mut object, &mut losses.of_all(SUBJECT, &spans));
        if object != *block[0].object {
            let object = Arc::new(object);
            block
                .iter_mut()
                .for_each(|placement| placement.object = object.clone());
        }
    }
}

pub(crate) fn fit(
    placements: &mut [Placement],
    server: Server,
    content: &Content,
    losses: &mut Losses,
) {
    fit_objects(placements, losses, |object, fitting| {
        fit_object(object, server, content, fitting)
    });
    for Placement { rest, span, .. } in placements {
        let one_line = rest
            .as_deref()
            .map(|rest| cleaned(rest, is_within_line))
            .filter(|rest| !rest.is_empty());
        losses
            .of(SUBJECT, *span)
            .set(rest, one_line.as_deref().map(Box::from), CLEANED);
    }
}

/// Leaves out what the servers take for a duplicate.
pub(crate) fn drop_stacked(placements: &mut Vec<Placement>, losses: &mut Losses) {
    let mut taken = FxHashSet::with_capacity_and_hasher(placements.len(), Default::default());
    placements.retain(
        |Placement {
             object,
             place,
             span,
             ..
         }| {
            let is_first = taken.insert((
                *place,
                object.graphic,
                (object.graphic == Graphic(0)).then(|| loose_key(&object.type_name)),
            ));
            if !is_first {
                losses.add(
                    SUBJECT,
                    "an object on another of the same graphic is left out: the server skips it",
                    *span,
                );
            }
            is_first
        },
    );
}

/// Leaves out what UOX3 hides from players. Teleporters and spawners are hidden on every server.
pub(crate) fn drop_hidden(placements: &mut Vec<Placement>, losses: &mut Losses) {
    placements.retain(|Placement { object, span, .. }| {
        let is_hidden = !matches!(object.role, Role::Teleporter(_) | Role::Spawner(_))
            && object
                .properties
                .iter()
                .any(|(name, value)| name == "visible" && matches!(&**value, "1" | "2" | "3"));
        if is_hidden {
            losses.add(
                SUBJECT,
                "a hidden object is left out: the server would show it",
                *span,
            );
        }
        !is_hidden
    });
}

/// Takes out the spawners that ServUO would misread: it makes one of each entry within 4 tiles, whatever the header says.
pub(super) fn take_spawners(placements: &mut Vec<Placement>, losses: &mut Losses) -> Vec<Spawner> {
    let (mut spawners, mut counts) = (Vec::new(), FxHashMap::default());
    placements.retain(
        |&Placement {
             ref object,
             place,
             span,
             ..
         }| {
            let Role::Spawner(rule) = &object.role else {
                return true;
            };
            if rule.capacity() == 1
                && matches!(rule.area, SpawnArea::Around(0 | 4))
                && rule.walking_range.is_none()
            {
                return true;
            }
            losses.add(
                SUBJECT,
                "a spawner becomes an XmlSpawner point, as the server misreads its header",
                span,
            );
            let earlier = *counts
                .entry(place)
                .and_modify(|count| *count += 1)
                .or_insert(0);
            let guid =
                Spawner::guid_of(&format!("decoration {}", Spawner::guid_at(place, earlier)));
            spawners.push(Spawner {
                guid,
                place,
                rule: SpawnRule::clone(rule),
                span,
            });
            false
        },
    );
    spawners
}

fn is_within_parameter(character: char) -> bool {
    is_within_line(character) && character != ';'
}

fn has_extension(content: &Content, span: Span, extension: &str) -> bool {
    let written = content
        .file(span.file)
        .and_then(|file| file.path.extension());
    written.is_some_and(|written| written.eq_ignore_ascii_case(extension))
}

/// Whether an object's type is a stock door or the class that its role implies.
pub(super) fn is_stock(object: &Object) -> bool {
    is_stock_door(&object.type_name) || plain_class(object) == Some(&object.type_name)
}

/// The template that an object's type names, if it is neither a stock class nor read from C#.
fn foreign_template<'a>(object: &Object, content: &'a Content) -> Option<&'a Template> {
    content
        .decoration_template(object)
        .filter(|template| !is_stock(object) && !has_extension(content, template.span, "cs"))
}

fn fit_object(object: &mut Object, server: Server, content: &Content, fitting: &mut Fitting) {
    let has_header = has_extension(content, object.span, "cfg");
    let is_typed = !object.type_name.is_empty();
    spell_out(object);
    object.stacks = false;
    if object.role == Role::Sign {
        object.role = Role::Item;
    }
    fit_role(&mut object.role, server, fitting);

    let needs_class = is_typed && !has_header && server != Server::Moongate;
    if (needs_class && foreign_template(object, content).is_some()) || !can_keep_type(object) {
        if let (Graphic(0), Some(template)) = (object.graphic, content.decoration_template(object))
        {
            let graphic = content
                .resolve(template)
                .get(&Field::Graphic)
                .and_then(Value::bounds);
            object.graphic = graphic
                .and_then(|(least, _)| least.try_into().ok())
                .unwrap_or(Graphic(0));
        }
        if plain_class(object).is_none() {
            fitting.set(
                &mut object.role,
                Role::Item,
                "a door that the server has no class for does not open",
            );
        }
        object.type_name = Text::default();
        spell_out(object);
        if is_typed {
            fitting.lose(
                "a type that is no class of the server becomes the stock class nearest to it",
            );
        }
    }

    let name = object
        .name
        .as_deref()
        .map(|name| cleaned(name, is_within_parameter));
    fitting.set(&mut object.name, name, CLEANED);
    // The servers match a parameter's case, and all of theirs start with a capital.
    for (name, _) in object.properties.iter_mut().filter(|_| !has_header) {
        if let Some(common) = COMMON_PARAMETERS
            .iter()
            .find(|common| same_key(common, name))
        {
            *name = Text::new_static(common);
        }
    }
    let reserved = reserved_names(object);
    fitting.keep(&mut object.properties, |name, value| {
        let is_among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        let is_writable = [name, value]
            .iter()
            .all(|text| cleaned(text, is_within_parameter) == *text);
        let is_name = !name.is_empty()
            && !name.contains('=')
            && !is_among(&["Hue", "Name"])
            && !is_among(reserved);
        is_writable && is_name && (has_header || name.starts_with(char::is_uppercase))
    });
}

/// Whether a header with an object's type is read as having the object's role.
fn can_keep_type(object: &Object) -> bool {
    let key = loose_key(&object.type_name);
    let is_plain = plain_class(object).is_some_and(|class| loose_key(class) == key);
    let is_free = !CLASSES_WITH_A_ROLE.contains(&key.as_str());
    is_type_name(&object.type_name)
        && match &object.role {
            Role::Item | Role::Sign => key != "spawner" && !is_stock_door(&key),
            Role::Door { facing } => is_stock_door(&key) || (is_free && facing.is_some()),
            Role::Teleporter(link) if link.activation == Activation::Enter => {
                is_free || key == "static"
            }
            Role::Teleporter(_) | Role::Spawner(_) => is_plain,
        }
}

/// The parameters that would be read as part of an object's role.
fn reserved_names(object: &Object) -> &'static [&'static str] {
    match &object.role {
        Role::Spawner(_) => &[
            "Spawn",
            "Count",
            "HomeRange",
            "WalkingRange",
            "MinDelay",
            "MaxDelay",
            "Team",
            "Group",
            "Running",
        ],
        Role::Teleporter(link) => match link.activation {
            Activation::Speech { .. } => &[
                "PointDest",
                "MapDest",
                "MapDestination",
                "Substring",
                "Range",
            ],
            Activation::Skill { .. } => &[
                "PointDest",
                "MapDest",
                "MapDestination",
                "Skill",
                "Required",
                "RequiredFixedPoint",
            ],
            _ => &["PointDest", "MapDest", "MapDestination"],
        },
        _ if object.type_name.eq_ignore_ascii_case(STATIC) => &["PointDest"],
        _ => &["PointDest", "Facing"],
    }
}

fn fit_role(role: &mut Role, server: Server, fitting: &mut Fitting) {
    match role {
        Role::Teleporter(link) => match &mut link.activation {
            Activation::Speech {
                substring: Some(text),
                ..
            }
            | Activation::Skill { skill: text, .. } => {
                fitting.set(text, cleaned(text, is_within_parameter), CLEANED);
            }
            used @ Activation::Use if server == Server::ServUo => {
                fitting.clear(
                    used,
                    "a teleporter that is set off by use is set off by stepping on it",
                );
            }
            _ => {}
        },
        Role::Spawner(rule) => {
            let plain = plain_rule(rule);
            fitting.set(
                &mut **rule,
                plain,
                "a spawner keeps only what a header can say",
            );
        }
        _ => {}
    }
}

fn plain_rule(rule: &SpawnRule) -> SpawnRule {
    let cap = rule.capacity().try_into().unwrap_or(u32::MAX);
    let entry = |entry: &SpawnEntry| SpawnEntry {
        target: Target::Named(cleaned(&entry.target.to_string(), is_within_parameter)),
        weight: Some(100),
        cap: Some(cap),
        properties: Vec::new(),
        span: entry.span,
    };
    SpawnRule {
        pools: vec![Pool {
            cap,
            entries: rule.entries().map(entry).collect(),
        }],
        area: if let SpawnArea::Around(_) = rule.area {
            rule.area.clone()
        } else {
            SpawnRule::default().area
        },
        walking_range: rule
            .walking_range
            .filter(|&range| range > 0 && i32::try_from(range).is_ok()),
        min_delay: rule.min_delay.min(rule.max_delay),
        max_delay: rule.max_delay,
        team: rule.team,
        group: rule.group,
        stopped: rule.stopped,
        ..SpawnRule::default()
    }
}

pub(crate) fn write(
    placements: &[Placement],
    root: &str,
    server: Server,
    content: &Content,
    output: &mut Output,
) {
    let folder = |(id, name): (FacetId, &str)| match id {
        FacetId::TER_MUR if server == Server::ServUo => {
            (id, format!("{root}/Stygian Abyss/Ter Mur"))
        }
        _ => (id, format!("{root}/{}", file_name(name))),
    };
    let folders: BTreeMap<_, _> = content
        .facets()
        .iter()
        .map(|it| (it.id, it.name.as_str()))
        .map(folder)
        .collect();
    let britannia = format!("{root}/Britannia");
    let is_twin = |one: &Placement, next: &Placement| {
        [one.place.facet, next.place.facet] == BRITANNIA
            && Arc::ptr_eq(&one.object, &next.object)
            && (one.place.point(), &one.rest) == (next.place.point(), &next.rest)
    };
    let locate = |line: &&[Placement]| {
        (
            if line.len() > 1 {
                &britannia
            } else {
                &folders[&line[0].place.facet]
            }
            .as_str(),
            line[0].span,
        )
    };
    for (path, lines) in by_source_file(content, placements.chunk_by(is_twin), locate) {
        let (mut text, mut last_header) = (String::new(), String::new());
        for block in lines.chunk_by(|one, next| Arc::ptr_eq(&one[0].object, &next[0].object)) {
            let header = header(&block[0][0].object, content.facets());
            if header != last_header {
                _ = writeln!(text, "{}{header}", if text.is_empty() { "" } else { "\n" });
                last_header = header;
            }
            for Placement { place, rest, .. } in block.iter().map(|line| &line[0]) {
                _ = write!(text, "{} {} {}", place.x, place.y, place.z);
                text.extend(rest.iter().flat_map(|rest| [" ", rest]).chain(["\n"]));
            }
        }
        output.file(path + ".cfg", text);
    }
}

/// RunUO needs the graphic even when it is 0, and the space before the parameters.
fn header(object: &Object, facets: &Facets) -> String {
    let mut parameters = role_parameters(&object.role, facets);
    parameters.extend(object.hue.map(|hue| format!("Hue=0x{:X}", hue.0)));
    parameters.extend(object.name.iter().map(|name| format!("Name={name}")));
    let property = |(name, value): &(Text, Text)| {
        if value.is_empty() {
            name.to_string()
        } else {
            format!("{name}={value}")
        }
    };
    parameters.extend(object.properties.iter().map(property));
    let front = format!("{} {}", object.type_name, object.graphic);
    if parameters.is_empty() {
        front
    } else {
        format!("{front} ({})", parameters.join("; "))
    }
}

fn role_parameters(role: &Role, facets: &Facets) -> Vec<String> {
    let mut parameters = Vec::new();
    match role {
        Role::Item | Role::Sign => {}
        Role::Door { facing } => {
            parameters.extend(facing.map(|facing| format!("Facing={}", facing.name())))
        }
        Role::Teleporter(link) => {
            parameters.push(format!("PointDest=({})", link.point));
            parameters.extend(
                link.facet
                    .map(|facet| format!("MapDest={}", facets.name(facet))),
            );
            match &link.activation {
                Activation::Enter | Activation::Use => {}
                Activation::Speech { substring, range } => {
                    parameters.extend(
                        substring
                            .iter()
                            .map(|substring| format!("Substring={substring}")),
                    );
                    parameters.push(format!("Range={range}"));
                }
                Activation::Skill { skill, tenths } => {
                    parameters.extend([
                        format!("Skill={skill}"),
                        format!("RequiredFixedPoint={tenths}"),
                    ]);
                }
            }
        }
        Role::Spawner(rule) => {
            // ModernUO gives `Count` to the entries before it, so it comes after them.
            parameters.extend(
                rule.entries()
                    .map(|entry| format!("Spawn={}", entry.target)),
            );
            parameters.push(format!("Count={}", rule.capacity()));
            if let SpawnArea::Around(range) = rule.area {
                parameters.push(format!("HomeRange={range}"));
            }
            parameters.extend(
                rule.walking_range
                    .map(|range| format!("WalkingRange={range}")),
            );
            parameters.push(format!("MinDelay={}", time_span(rule.min_delay)));
            parameters.push(format!("MaxDelay={}", time_span(rule.max_delay)));
            parameters.extend((rule.team != 0).then(|| format!("Team={}", rule.team)));
            parameters.extend(rule.group.then(|| "Group=true".to_owned()));
            parameters.extend(rule.stopped.then(|| "Running=false".to_owned()));
        }
    }
    parameters
}

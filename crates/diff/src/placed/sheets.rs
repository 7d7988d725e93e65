//! The facts of what stands on the map. Their names are the same whichever list or format has it.

use shardwright_content::canonical::{class_for_role, limiting_heights, simplify_pool};
use shardwright_content::{
    Activation, Bounds, Content, Field, Floor, Graphic, Hue, Location, Object, Place, Placement,
    Pool, Rect, Region, Role, Sign, Span, SpawnArea, SpawnEntry, SpawnRule, Spawner, Teleporter,
    Trigger, Value, loose_key, same_key,
};

use crate::sheet::{Fact, Sheet, hash_of, hash_of_all, in_words};
use crate::words;

/// The field with the rectangles of a spawner or a region.
pub(super) const AREA: &str = "area";

fn add_graphic(sheet: &mut Sheet, graphic: Graphic, span: Span) {
    if graphic != Graphic::OF_TYPE {
        sheet.add(
            Fact::new("graphic", graphic.to_string(), span).with_value(Value::number(graphic)),
        );
    }
}

pub(super) fn of_placement(placement: &Placement, content: &Content) -> Sheet {
    let Placement { object, place, .. } = placement;
    let span = object.span;
    let mut sheet = Sheet::default();
    let mut type_name = &object.type_name;
    let mut graphic = object.graphic;
    let mut properties = object.properties.clone();
    let mut name_field = "name";
    let mut is_usual_type = class_for_role(object).is_some_and(|class| same_key(class, type_name));
    match &object.role {
        Role::Item => {}
        Role::Sign => {
            name_field = "text";
            is_usual_type |= same_key(type_name, "Sign") || same_key(type_name, "LocalizedSign");
            let label = properties
                .iter()
                .position(|(name, _)| same_key(name, "LabelNumber"));
            if let Some(position) = label {
                let (_, number) = properties.remove(position);
                sheet.add(Fact::text("text", &format!("#{number}"), span));
            }
        }
        Role::Door { .. } => {
            let (closed, facing, kind) = content.hang_door(object);
            graphic = closed;
            sheet.add(Fact::new("facing", facing.name(), span));
            // A door always shows its kind, whether its header or its graphic gives that.
            is_usual_type = false;
            if let Some(kind) = kind.filter(|_| type_name.is_empty()) {
                type_name = &kind.name;
            }
        }
        Role::Teleporter(link) => {
            if graphic == Teleporter::GRAPHIC {
                graphic = Graphic::OF_TYPE;
            }
            add_destination(&mut sheet, link.destination(*place), content, span);
            sheet.0.extend(
                activation(&link.activation).map(|words| Fact::new("activation", words, span)),
            );
        }
        Role::Spawner(rule) => {
            if graphic == Spawner::GRAPHIC {
                graphic = Graphic::OF_TYPE;
            }
            sheet = of_spawner(rule, *place, span, content);
        }
    }
    if !is_usual_type && !type_name.is_empty() {
        let fact = Fact::text("type", type_name, span);
        sheet.add(fact.compared_as(hash_of(loose_key(type_name))));
    }
    add_graphic(&mut sheet, graphic, span);
    if let Some(hue) = object
        .hue
        .filter(|&hue| hue != Hue::NONE || has_own_hue(object, content))
    {
        sheet.add(Fact::number("hue", hue.0, span));
    }
    if let Some(name) = &object.name {
        sheet.add(Fact::text(name_field, name, span));
    }
    sheet.add_properties(&properties, span);
    let rest = placement.rest.as_deref().unwrap_or_default();
    let rest = rest.split("//").next().unwrap_or_default().trim();
    if !rest.is_empty() {
        sheet.add(Fact::text("rest", rest, placement.span));
    }
    sheet
}

/// Whether an object's type has a hue, which a hue of 0 takes away.
fn has_own_hue(object: &Object, content: &Content) -> bool {
    let template = content.decoration_template(object);
    template.is_some_and(|template| content.resolve(template).get(&Field::Hue).is_some())
}

fn add_destination(sheet: &mut Sheet, destination: Place, content: &Content, span: Span) {
    sheet.add(Fact::new(
        "destination",
        content.facets().describe(destination),
        span,
    ));
}

fn activation(activation: &Activation) -> Option<String> {
    Some(match activation {
        Activation::Enter => return None,
        Activation::Use => "use".to_owned(),
        Activation::Speech {
            substring: Some(words),
            range,
        } => format!("\"{words}\" within {range}"),
        Activation::Speech { range, .. } => format!("a keyword within {range}"),
        Activation::Skill { skill, tenths } => {
            format!("{} {}", skill.to_lowercase(), f64::from(*tenths) / 10.0)
        }
    })
}

pub(super) fn of_sign(sign: &Sign) -> Sheet {
    let mut sheet = Sheet::default();
    sheet.add(Fact::text("text", &sign.text, sign.span));
    add_graphic(&mut sheet, sign.graphic, sign.span);
    if sign.hue != Hue::NONE {
        sheet.add(Fact::number("hue", sign.hue.0, sign.span));
    }
    sheet
}

pub(super) fn of_teleporter(pad: &Teleporter, content: &Content) -> Sheet {
    let mut sheet = Sheet::default();
    add_destination(&mut sheet, pad.destination, content, pad.span);
    sheet.add_flag("any_height", pad.any_height, pad.span);
    sheet.add_flag("region_tile", pad.is_region, pad.span);
    sheet
}

pub(super) fn of_location(location: &Location) -> Sheet {
    let mut sheet = Sheet::default();
    sheet.add(Fact::text("name", &location.name, location.span));
    if !location.categories.is_empty() {
        sheet.add(Fact::text(
            "category",
            &location.category_path(),
            location.span,
        ));
    }
    sheet
}

pub(super) fn of_region(region: &Region) -> Sheet {
    let span = region.span;
    let mut sheet = Sheet::default();
    sheet.0.extend(
        region
            .name
            .iter()
            .map(|name| Fact::text("name", name, span)),
    );
    for bounds in &region.areas {
        sheet.add(Fact::new(AREA, bounds_in_words(bounds), span));
    }
    sheet.add_properties(&region.properties, span);
    sheet
}

pub(crate) fn rect_in_words(Rect { x1, y1, x2, y2 }: Rect) -> String {
    format!("{x1},{y1} to {x2},{y2}")
}

fn bounds_in_words(bounds: &Bounds) -> String {
    match limiting_heights(bounds) {
        Some((low, high)) => format!("{} at z {low}..{high}", rect_in_words(bounds.rect)),
        None => rect_in_words(bounds.rect),
    }
}

pub(super) fn of_spawner(rule: &SpawnRule, place: Place, span: Span, content: &Content) -> Sheet {
    let mut sheet = Sheet::default();
    sheet.add(Fact::text("name", &rule.name, span));
    add_pools(&mut sheet, &rule.pools, span, content);
    add_area(&mut sheet, &rule.area, place, span);
    sheet.add(Fact::number("min_delay", rule.min_delay, span));
    sheet.add(Fact::number("max_delay", rule.max_delay, span));
    let proximity = match rule.trigger {
        Trigger::Timer => None,
        Trigger::Proximity(range) => Some(range),
    };
    let numbers = [
        ("proximity", proximity),
        ("walking_range", rule.walking_range),
        ("per_refill", rule.per_refill.filter(|&count| count != 1)),
        ("max_attempts", rule.max_attempts),
    ];
    for (field, number) in numbers {
        sheet
            .0
            .extend(number.map(|number| Fact::number(field, number, span)));
    }
    if rule.team != 0 {
        sheet.add(Fact::number("team", rule.team, span));
    }
    match rule.floor {
        Floor::Own => {}
        Floor::Lowest => sheet.add(Fact::new("floor", "lowest", span)),
        Floor::NearGround(reach) => {
            sheet.add(Fact::new(
                "floor",
                format!("within {reach} of the ground"),
                span,
            ));
        }
    }
    sheet.add_flag("home_is_spawn_point", rule.home_is_spawn_point, span);
    sheet.add_flag("group", rule.group, span);
    sheet.add_flag("stopped", rule.stopped, span);
    sheet.add_flag("only_outside", rule.only_outside, span);
    sheet.add_flag("near_centre", rule.near_centre, span);
    sheet.add_properties(&rule.properties, span);
    sheet
}

/// An area has not changed if it has stayed where it was, or has gone along with its spawner.
fn add_area(sheet: &mut Sheet, area: &SpawnArea, place: Place, span: Span) {
    if let SpawnArea::Region(name) = area {
        let fact = Fact::new(AREA, format!("region {name}"), span);
        return sheet.add(fact.compared_as(hash_of(loose_key(name))));
    }
    let mut add = |field, bounds: &Bounds| {
        let Rect { x1, y1, x2, y2 } = bounds.rect;
        let reach = [(place.x, x1), (place.y, y1), (x2, place.x), (y2, place.y)];
        let reach = reach.map(|(from, to)| i64::from(from) - i64::from(to));
        let heights = limiting_heights(bounds);
        let absolute = bounds_in_words(bounds);
        let is_square = heights.is_none() && reach.iter().all(|&side| side == reach[0]);
        let words = if is_square {
            format!("range {}", reach[0])
        } else {
            absolute.clone()
        };
        let fact = Fact::new(field, words, span).with_equivalent(hash_of(absolute));
        sheet.add(fact.compared_as(hash_of((reach, heights))));
    };
    for bounds in area.bounds(place) {
        add(AREA, &bounds);
    }
    if let SpawnArea::Within { exclude, spots, .. } = area {
        for &rect in exclude {
            add("exclude", &rect.into());
        }
        for spot in spots {
            sheet.add(Fact::new("spots", format!("({spot})"), span));
        }
    }
}

fn add_pools(sheet: &mut Sheet, pools: &[Pool], span: Span, content: &Content) {
    let name = |entry: &SpawnEntry| words::whole_target(content, &entry.target);
    let pools: Vec<&Pool> = pools
        .iter()
        .filter(|pool| !pool.entries.is_empty())
        .collect();
    for &pool in &pools {
        if pools.len() == 1 {
            sheet.add(Fact::number("count", pool.cap, span));
        } else {
            let mut names: Vec<String> = pool.entries.iter().map(name).collect();
            names.sort();
            sheet.add(Fact::new(
                "count",
                format!("{} of {}", pool.cap, names.join("|")),
                span,
            ));
        }
        let mut simplest = pool.clone();
        simplify_pool(&mut simplest);
        let in_lowest_terms = simplest.entries.iter();
        let whole = hash_of_all(in_lowest_terms.map(|entry| in_words(&name(entry), &terms(entry))));
        for entry in &pool.entries {
            let fact = Fact::new(format!("spawns.{}", name(entry)), "", entry.span);
            sheet.add(fact.with_details(terms(entry)).with_equivalent(whole));
        }
    }
}

fn terms(entry: &SpawnEntry) -> Vec<String> {
    let mut details = Vec::from_iter(entry.cap.map(|cap| format!("at most {cap}")));
    details.push(format!("weight {}", entry.weight.unwrap_or(1)));
    details.extend(words::properties(&entry.properties));
    details
}

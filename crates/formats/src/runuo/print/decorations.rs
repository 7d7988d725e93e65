//! The blocks of a decoration `.cfg`: a header, and then a line for each place.

use shardwright_content::{Activation, Facets, Link, Object, Point, Role, SpawnArea, SpawnRule};

use crate::dialects::{object, time_span};

/// The header of a block, such as `MetalDoor 0x0675 (Facing=WestCW)`. The object needs a type name.
pub fn decoration_header(object: &Object, facets: &Facets) -> String {
    let mut parameters = match &object.role {
        Role::Door {
            facing: Some(facing),
        } => vec![format!("Facing={}", facing.name())],
        Role::Teleporter(link) => link_parameters(link, facets),
        Role::Spawner(rule) => spawner_parameters(rule),
        Role::Item | Role::Sign | Role::Door { facing: None } => Vec::new(),
    };
    if let Some(hue) = object.hue {
        parameters.push(format!("Hue=0x{:X}", hue.0));
    }
    if let Some(name) = &object.name {
        parameters.push(format!("Name={name}"));
    }
    for (name, value) in &object.properties {
        if value.is_empty() {
            parameters.push(name.to_string());
        } else {
            parameters.push(format!("{name}={value}"));
        }
    }
    // RunUO needs the graphic even when it is 0, and the space before the parameters.
    let front = format!("{} {}", object.type_name, object.graphic);
    if parameters.is_empty() {
        front
    } else {
        format!("{front} ({})", parameters.join("; "))
    }
}

/// The line that places a block's object at a point. `rest` follows the coordinates.
pub fn decoration_line(Point { x, y, z }: Point, rest: Option<&str>) -> String {
    match rest {
        Some(rest) => format!("{x} {y} {z} {rest}"),
        None => format!("{x} {y} {z}"),
    }
}

/// Whether a header can start with a name.
pub fn is_type_name(name: &str) -> bool {
    object::is_type_name(name)
}

/// Whether a header with this type is read as a door, whatever its parameters.
pub fn is_stock_door(type_name: &str) -> bool {
    object::is_stock_door(type_name)
}

/// Whether a parameter in an object's header would be read as a part of what the object does.
pub fn is_role_parameter(object: &Object, name: &str) -> bool {
    #[rustfmt::skip]
    const OF_SPAWNERS: [&str; 9] = [
        "Spawn", "Count", "HomeRange", "WalkingRange", "MinDelay", "MaxDelay", "Team", "Group",
        "Running",
    ];
    match &object.role {
        Role::Spawner(_) => is_among(name, &OF_SPAWNERS),
        Role::Teleporter(link) => {
            let of_activation: &[&str] = match link.activation {
                Activation::Speech { .. } => &["Substring", "Range"],
                Activation::Skill { .. } => &["Skill", "Required", "RequiredFixedPoint"],
                Activation::Enter | Activation::Use => &[],
            };
            is_among(name, &["PointDest", "MapDest", "MapDestination"])
                || is_among(name, of_activation)
        }
        _ if object.type_name.eq_ignore_ascii_case("Static") => is_among(name, &["PointDest"]),
        _ => is_among(name, &["PointDest", "Facing"]),
    }
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn link_parameters(link: &Link, facets: &Facets) -> Vec<String> {
    let mut parameters = vec![format!("PointDest=({})", link.point)];
    if let Some(facet) = link.facet {
        parameters.push(format!("MapDest={}", facets.name(facet)));
    }
    match &link.activation {
        Activation::Enter | Activation::Use => {}
        Activation::Speech { substring, range } => {
            if let Some(substring) = substring {
                parameters.push(format!("Substring={substring}"));
            }
            parameters.push(format!("Range={range}"));
        }
        Activation::Skill { skill, tenths } => {
            parameters.push(format!("Skill={skill}"));
            parameters.push(format!("RequiredFixedPoint={tenths}"));
        }
    }
    parameters
}

fn spawner_parameters(rule: &SpawnRule) -> Vec<String> {
    // ModernUO gives `Count` to the entries before it, so they come first.
    let entries = rule.entries();
    let mut parameters: Vec<String> = entries
        .map(|entry| format!("Spawn={}", entry.target))
        .collect();
    parameters.push(format!("Count={}", rule.capacity()));
    if let SpawnArea::Around(range) = rule.area {
        parameters.push(format!("HomeRange={range}"));
    }
    if let Some(range) = rule.walking_range {
        parameters.push(format!("WalkingRange={range}"));
    }
    parameters.push(format!("MinDelay={}", time_span::format(rule.min_delay)));
    parameters.push(format!("MaxDelay={}", time_span::format(rule.max_delay)));
    if rule.team != 0 {
        parameters.push(format!("Team={}", rule.team));
    }
    if rule.group {
        parameters.push("Group=true".to_owned());
    }
    if rule.stopped {
        parameters.push("Running=false".to_owned());
    }
    parameters
}

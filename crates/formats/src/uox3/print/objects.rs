//! The lines of world templates.

use std::fmt::Write;

use shardwright_content::{Object, Place, Placement, Span};

use crate::uox3::world_templates::fields::{Field, ObjectLine, SETTINGS};
use crate::uox3::world_templates::object;

/// The staff command that places an export's world templates.
pub const SCRIPT: &str = include_str!("imported.js");
/// The number under which the owner lists [`SCRIPT`].
pub const SCRIPT_NUMBER: u16 = 1499;
/// The property with the number of the client text that [`SCRIPT`] shows for an object.
pub const LABEL_TAG: &str = "tag.importedLabel";
/// The property with the item that [`SCRIPT`] makes an object from, so that it has its contents.
pub const SECTION_TAG: &str = "tag.importedAs";

const VERSION: u32 = 3;
/// The server reads 511 bytes of a line, and the place takes up to 20.
const LONGEST_LINE: usize = 490;

/// Whether a line has room for a property.
pub fn object_can_hold(name: &str, value: &str) -> bool {
    let is_plain =
        |text: &str| super::nearest_text(text) == text && !text.contains(['|', '@', '$']);
    let is_number = |text: &str| text.parse::<u16>().is_ok();
    match name {
        "type" => is_number(value),
        "locked" => value == "true",
        "script" => value.split(',').all(is_number),
        "spawnobj" => is_plain(value),
        _ if SETTINGS.iter().any(|&(known, _)| known == name) => value.parse::<i64>().is_ok(),
        _ => name
            .strip_prefix("tag.")
            .is_some_and(|tag| !tag.is_empty() && is_plain(tag) && is_plain(value)),
    }
}

/// What reading an object's line gives: the role that its `type` stands for, and its properties in
/// the line's order. There is none if the line is too long for the server.
pub fn as_read(object: &Object, is_among_signs: bool) -> Option<Object> {
    let text = line(object, Place::new(Default::default(), 0, 0, 0));
    if text.len() > LONGEST_LINE {
        return None;
    }
    // The fields' spans are worked out within the line's own.
    let span = Span {
        start: 0,
        end: text.len() as u32,
        ..Span::BUILT_IN
    };
    let fields = ObjectLine::split(Field { text: &text, span }).ok()?;
    let read = object::read(&fields, VERSION, is_among_signs).ok()?;
    Some(Object {
        span: object.span,
        ..read
    })
}

/// A whole file.
pub fn world_template(placements: &[Placement]) -> String {
    let mut text = format!("{VERSION}\n");
    for placement in placements {
        text += &line(&placement.object, placement.place);
        text.push('\n');
    }
    text
}

fn line(object: &Object, place: Place) -> String {
    let property = |name: &str| {
        let mut properties = object.properties.iter();
        properties
            .find(|(known, _)| known == name)
            .map(|(_, value)| value.as_str())
    };
    let mut line = format!(
        "{}|{}|{}|{}|{}|{}|{}|{}",
        object.graphic.0,
        object.name.as_deref().unwrap_or("#"),
        object.hue.map_or(0, |hue| hue.0),
        property("type").unwrap_or("0"),
        place.x,
        place.y,
        place.z,
        place.facet.0,
    );
    let settings = SETTINGS
        .iter()
        .map(|&(name, usual)| property(name).unwrap_or(usual));
    let scripts = property("script")
        .into_iter()
        .flat_map(|all| all.split(','));
    for field in settings.chain(scripts) {
        line.push('|');
        line += field;
    }
    let mut separator = '@';
    for (name, value) in &object.properties {
        if let Some(tag) = name.strip_prefix("tag.") {
            let kind = match value.as_str() {
                "true" | "false" => "Bool",
                _ if value.parse::<i32>().is_ok() => "Int",
                _ => "String",
            };
            // Writing to a string cannot fail.
            let _ = write!(line, "{separator}{tag}${kind}${value}");
            separator = '|';
        }
    }
    line
}

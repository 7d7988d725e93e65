//! New decorations, signs and doors.

use serde_json::{Value, json};
use shardwright_content::{Graphic, Object, PlacedRecord, Point, Role};

use crate::editing::adding::{Addition, NewEntry};
use crate::editing::{EditRefusal, Edited, Manner};

pub(super) fn add(addition: &Addition) -> Edited {
    let place = addition.new.place();
    let point = place.point();
    let entry = match (addition.new, addition.neighbour) {
        (NewEntry::Decoration(object, _), PlacedRecord::Decoration(_)) => {
            let edits = addition.among_its_like(object, &format!("[{point}]"));
            return edits.ok_or(EditRefusal::CannotHold("another object than its own"));
        }
        (NewEntry::Decoration(object, _), PlacedRecord::Door(_)) => door(object, point)?,
        (NewEntry::Sign { graphic, text, .. }, PlacedRecord::Sign(_)) => json!({
            "map": addition.content.facets().name(place.facet),
            "location": [point.x, point.y, point.z],
            "itemId": graphic.to_string(),
            "text": text,
        }),
        _ => return Err(EditRefusal::CannotHold("this kind of entry")),
    };
    addition.after_neighbour(&Manner::of(addition.beside.written()).json(&entry))
}

fn door(object: &Object, Point { x, y, z }: Point) -> Result<Value, EditRefusal> {
    let Role::Door { facing } = object.role else {
        return Err(EditRefusal::CannotHold("anything but doors"));
    };
    let mut door = json!({ "location": [x, y, z], "type": object.type_name });
    if let Some(facing) = facing {
        door["facing"] = facing.name().into();
    }
    if object.graphic != Graphic::OF_TYPE {
        door["itemId"] = object.graphic.to_string().into();
    }
    if let Some(hue) = object.hue {
        door["hue"] = hue.0.into();
    }
    if let Some(name) = &object.name {
        door["name"] = name.as_str().into();
    }
    Ok(door)
}

//! A template's values and parts in the layout's own spelling, where it has one.

use serde_json::{Value as Json, json};
use shardwright_content::{
    Field, Kind, Part, Reference, Roll, Target, Value, same_key, snake_case,
};

use crate::moongate_json::keys::{self, Shape};
use crate::moongate_json::parts;

/// The name in a plain reference of this kind.
pub(super) fn referred(target: &Target, wanted: Kind) -> Option<Json> {
    let Target::Reference(Reference {
        kind,
        name,
        literal,
    }) = target
    else {
        return None;
    };
    (*kind == wanted && !literal && !name.is_empty()).then(|| name.as_str().into())
}

/// An element of a mobile's equipment.
pub(super) fn equipment(part: &Part) -> Option<Json> {
    let mut object = match &part.target {
        Target::OneOf(options) if !options.is_empty() => {
            let mut items = Vec::new();
            for option in options {
                let id = referred(&option.value, Kind::Item)?;
                items.push(json!({ "itemTemplateId": id, "weight": option.weight }));
            }
            json!({ "items": items })
        }
        other => json!({ "itemTemplateId": referred(other, Kind::Item)? }),
    };
    if let Some(chance) = part.chance {
        object["spawnChance"] = (0.0..1.0).contains(&chance).then_some(chance)?.into();
    }
    // The fields are read back in the order of the keys, so each search goes on from the last.
    let mut keys = parts::equipment_keys().into_iter();
    for (field, value) in &part.fields {
        let (key, _, shape) = keys.find(|(_, known, _)| known == field)?;
        object[key] = shaped(shape, value)?;
    }
    Some(object)
}

/// The key and the value of a field that has a key to itself.
pub(super) fn plain_member(
    kind: Kind,
    field: &Field,
    value: &Value,
) -> Option<(&'static str, Json)> {
    let Field::Raw(name) = field else {
        let (key, _, shape) = keys::of(kind).find(|(_, known, _)| known == field)?;
        return Some((key, shaped(*shape, value)?));
    };
    let key = keys::kept(kind).iter().find(|key| *key == name)?;
    let mut shapes = [Shape::Text, Shape::Flag, Shape::Number].into_iter();
    Some((key, shapes.find_map(|shape| shaped(shape, value))?))
}

/// A keyed field, as a member of a map such as `skills`.
pub(super) struct MapMember {
    pub map: &'static str,
    pub name: String,
    pub value: Json,
}

pub(super) fn map_member(kind: Kind, field: &Field, value: &Value) -> Option<MapMember> {
    if let Field::Param(name) = field {
        return Some(MapMember {
            map: "params",
            name: name.to_string(),
            value: param(value)?,
        });
    }
    let (map, name) = match field {
        _ if kind != Kind::Mobile => return None,
        Field::Skill(name) if Field::SKILLS.contains(&name.as_str()) => {
            ("skills", pascal_case(name))
        }
        Field::Resistance(name) if snake_case(name) == *name => ("resistances", name.to_string()),
        Field::DamageType(name) if snake_case(name) == *name => ("damageTypes", name.to_string()),
        Field::Sound(name) => {
            let (key, _) = keys::SOUNDS.iter().find(|(_, sound)| sound == name)?;
            ("sounds", (*key).to_owned())
        }
        _ => return None,
    };
    Some(MapMember {
        map,
        name,
        value: shaped(Shape::Number, value)?,
    })
}

/// A script's variable, which is a type and always a string.
fn param(value: &Value) -> Option<Json> {
    let types = [
        ("string", Shape::Text),
        ("serial", Shape::Number),
        ("hue", Shape::Hue),
    ];
    for (type_name, shape) in types {
        let text = match shaped(shape, value) {
            Some(Json::String(text)) => text,
            Some(other) => other.to_string(),
            None => continue,
        };
        return Some(json!({ "type": type_name, "value": text }));
    }
    None
}

/// A value in a key's shape, if Moongate itself can read it there.
fn shaped(shape: Shape, value: &Value) -> Option<Json> {
    match (shape, value) {
        (_, Value::Text(text)) if text.is_empty() => None,
        (_, Value::List(values)) if values.is_empty() => None,
        (Shape::Script, Value::Unset) => Some("none".into()),
        (Shape::Script, Value::Text(name)) if name.eq_ignore_ascii_case("none") => None,
        (Shape::Text | Shape::Script, Value::Text(text)) => Some(text.as_str().into()),
        (Shape::Word(words), Value::Text(word)) => {
            let written = pascal_case(word);
            let is_known = words.contains(&word.as_str());
            // An unknown word must read back as itself, and not as a known one.
            let is_readable = is_known
                || (snake_case(&written) == *word
                    && !words.iter().any(|known| same_key(known, word)));
            is_readable.then(|| written.as_str().into())
        }
        (Shape::Flag, Value::Flag(flag)) => Some((*flag).into()),
        (Shape::Graphic, Value::Number(Roll::Fixed(graphic @ 0..))) => {
            Some(format!("0x{graphic:04X}").into())
        }
        (Shape::Number | Shape::Hue | Shape::Dice, Value::Number(Roll::Fixed(number))) => {
            Some((*number).into())
        }
        (Shape::Hue, Value::Number(Roll::Range(min, max))) => {
            Some(format!("hue({min}:{max})").into())
        }
        (Shape::Dice, Value::Number(roll @ (Roll::Dice(_) | Roll::Math(..)))) => {
            Some(roll.to_string().into())
        }
        (Shape::Decimal, Value::Decimal(number)) => Some((*number).into()),
        (Shape::Texts, Value::List(values)) => each_shaped(Shape::Text, values),
        (Shape::Graphics, Value::List(values)) => each_shaped(Shape::Graphic, values),
        _ => None,
    }
}

fn each_shaped(shape: Shape, values: &[Value]) -> Option<Json> {
    values.iter().map(|value| shaped(shape, value)).collect()
}

fn pascal_case(snake: &str) -> String {
    let mut pascal = String::with_capacity(snake.len());
    for word in snake.split('_') {
        let mut letters = word.chars();
        pascal.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        pascal.extend(letters);
    }
    pascal
}

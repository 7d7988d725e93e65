//! A template's values and parts in the layout's own spelling, where it has one.

use serde_json::{Value as Json, json};
use shardwright_content::{
    Field, FieldType, Kind, Part, Reference, Roll, Target, Value, pascal_case, snake_case,
};

use crate::moongate_json::keys::{self, Notation};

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
    let mut keys = keys::EQUIPMENT.iter();
    for (field, value) in &part.fields {
        let key = keys.find(|key| key.field == *field)?;
        object[key.name] = spelt(key.accepts, key.notation, value)?;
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
        let key = keys::of(kind).find(|key| key.field == *field)?;
        return Some((key.name, spelt(key.accepts, key.notation, value)?));
    };
    let key = keys::kept(kind).iter().find(|key| *key == name)?;
    let mut types = [FieldType::Text, FieldType::Flag, FieldType::NUMBER].into_iter();
    Some((key, types.find_map(|each| plain(each, value))?))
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
        value: plain(FieldType::NUMBER, value)?,
    })
}

/// A script's variable, which is a type and always a string.
fn param(value: &Value) -> Option<Json> {
    let types = [
        ("string", FieldType::Text),
        ("serial", FieldType::NUMBER),
        ("hue", FieldType::Hue),
    ];
    for (type_name, value_type) in types {
        let text = match plain(value_type, value) {
            Some(Json::String(text)) => text,
            Some(other) => other.to_string(),
            None => continue,
        };
        return Some(json!({ "type": type_name, "value": text }));
    }
    None
}

fn plain(value_type: FieldType, value: &Value) -> Option<Json> {
    spelt(value_type, Notation::Plain, value)
}

/// A value as a key spells it, if Moongate itself can read it there.
fn spelt(value_type: FieldType, notation: Notation, value: &Value) -> Option<Json> {
    match (value_type, value) {
        (_, Value::Text(text)) if text.is_empty() => None,
        (_, Value::List(values)) if values.is_empty() => None,
        (_, Value::Text(word)) if notation == Notation::PascalCase => {
            let written = pascal_case(word);
            (snake_case(&written) == *word).then(|| written.into())
        }
        (FieldType::Script, Value::Unset) => Some("none".into()),
        (FieldType::Script, Value::Text(name)) if name.eq_ignore_ascii_case("none") => None,
        (FieldType::Text | FieldType::Script, Value::Text(text)) => Some(text.as_str().into()),
        (FieldType::Flag, Value::Flag(flag)) => Some((*flag).into()),
        (FieldType::Decimal, Value::Decimal(number)) => Some((*number).into()),
        (FieldType::List(&each), Value::List(values)) => values
            .iter()
            .map(|value| spelt(each, notation, value))
            .collect(),
        (FieldType::Hue, Value::Number(Roll::Range(min, max))) => {
            Some(format!("hue({min}:{max})").into())
        }
        (_, Value::Number(roll)) if value_type.range().is_some() => number(roll, notation),
        _ => None,
    }
}

fn number(roll: &Roll, notation: Notation) -> Option<Json> {
    match (notation, roll) {
        (Notation::Hexadecimal, Roll::Fixed(graphic)) => Some(format!("0x{graphic:04X}").into()),
        (_, Roll::Fixed(number)) => Some((*number).into()),
        (Notation::Dice, Roll::Dice(_) | Roll::Math(..)) => Some(roll.to_string().into()),
        _ => None,
    }
}

//! The values of templates and loot tables.

use shardwright_content::{
    Diagnostic, Field, FieldType, Kind, Layer, Notoriety, Records, Reference, Roll, RollError,
    Target, Value, codes, snake_case,
};

use super::keys::{Key, Notation};
use crate::diagnostics::{Parsed, Recover};
use crate::syntax::Shape;
use crate::syntax::json::Json;

/// The value of a key, if its field can hold it.
pub(super) fn field_value(json: Json, key: &Key, records: &mut Records) -> Parsed<Value> {
    let value = match key.notation {
        Notation::PascalCase => word(json.str()?, key),
        _ => typed(json, key.accepts, records)?,
    };
    key.accepts.check(json.key, &value, json.span())?;
    Ok(value)
}

fn typed(json: Json, accepts: FieldType, records: &mut Records) -> Parsed<Value> {
    Ok(match accepts {
        FieldType::Script if json.str()?.eq_ignore_ascii_case("none") => Value::Unset,
        FieldType::Text | FieldType::Script | FieldType::Word(_) => {
            Value::Text(json.text(records)?)
        }
        FieldType::Flag => Value::Flag(json.flag()?),
        FieldType::Decimal => Value::Decimal(json.decimal()?),
        FieldType::Graphic | FieldType::Hue | FieldType::Integer { .. } => roll(json)?.into(),
        FieldType::List(&each) => {
            let values = json.elements().map(|element| typed(element, each, records));
            Value::List(values.collect::<Parsed<_>>()?)
        }
        FieldType::Any => raw(json),
    })
}

/// The model's word for one of the layout's. One that it lacks stays as written, to be refused.
fn word(written: &str, key: &Key) -> Value {
    let known = match key.field {
        Field::Layer => Layer::named(written).map(Layer::name),
        Field::Notoriety => Notoriety::named(written).map(Notoriety::name),
        _ if key.accepts == FieldType::Text => return Value::Text(snake_case(written)),
        _ => key.accepts.word(written),
    };
    Value::text(known.unwrap_or(written))
}

/// The value of a member of a map such as `skills`.
pub(super) fn keyed_number(json: Json, field: Field) -> Parsed<(Field, Value)> {
    let value = roll(json)?.into();
    field.value_type().check(json.key, &value, json.span())?;
    Ok((field, value))
}

pub(super) fn roll(json: Json) -> Parsed<Roll> {
    let Some(text) = json.as_str() else {
        return json.integer().map(Roll::Fixed);
    };
    text.parse().map_err(|error| {
        let code = match error {
            RollError::Syntax => {
                return json.expected("a number, `hue(min:max)` or dice such as `dice(1d4+1)`");
            }
            RollError::TooManyDice | RollError::TooDeep => codes::LIMIT_EXCEEDED,
            _ => codes::BAD_VALUE,
        };
        let message = format!("{} cannot be rolled: {error}", json.key);
        Diagnostic::new(code, json.span(), message)
    })
}

/// A value of no known type, as near to how it is written as the model can keep it.
pub(super) fn raw(json: Json) -> Value {
    match json.shape() {
        Shape::Flag => Value::Flag(json.flag() == Ok(true)),
        Shape::Number => match json.integer::<i64>() {
            Ok(integer) => Value::number(integer),
            Err(_) => json.decimal().map_or(Value::Unset, Value::Decimal),
        },
        Shape::List => Value::List(json.elements().map(raw).collect()),
        Shape::Text | Shape::Table | Shape::Null => Value::Text(json.as_written()),
    }
}

/// One of `params`: a `type` and a `value`, or a bare value.
pub(super) fn parameter(json: Json) -> Parsed<(Field, Value)> {
    json.refuse_slips(&["type", "value"])?;
    let value = match (json.get("type"), json.get("value")) {
        (_, None) => raw(json),
        (None, Some(value)) => raw(value),
        (Some(type_name), Some(value)) => match type_name.str()?.to_ascii_lowercase().as_str() {
            "string" => Value::Text(value.as_written()),
            "serial" | "hue" => roll(value)?.into(),
            _ => return Err(type_name.expected("string, serial or hue")),
        },
    };
    Ok((Field::Param(json.key.into()), value))
}

/// The definition that a text names.
pub(super) fn reference(kind: Kind, json: Json) -> Parsed<Target> {
    Ok(Target::Reference(Reference::new(kind, json.str()?)))
}

/// A probability; none for certainty.
pub(super) fn chance(json: Json) -> Parsed<Option<f64>> {
    match json.decimal() {
        Ok(1.0) => Ok(None),
        Ok(chance @ 0.0..1.0) => Ok(Some(chance)),
        _ => Err(json.expected("a number from 0 to 1")),
    }
}

/// The `weight` of an option, which is 1 unless it is given.
pub(super) fn weight(option: Json) -> Parsed<u32> {
    Ok(option.optional("weight", Json::integer)?.unwrap_or(1))
}

/// The members of an object. Any other value is reported, and has none.
pub(super) fn members<'a>(
    json: Json<'a>,
    records: &mut Records,
) -> impl Iterator<Item = Json<'a>> + use<'a> {
    let object = json.table().or_report(records);
    object.into_iter().flat_map(Json::members)
}

/// A definition's `id`, which must say something.
pub(super) fn id_of(definition: Json<'_>) -> Parsed<&str> {
    let id = definition.require("id")?;
    match id.as_str() {
        Some(name) if !name.trim().is_empty() => Ok(name),
        _ => Err(id.expected("a name in quotes")),
    }
}

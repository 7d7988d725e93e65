//! The values of keys, in Moongate's notations.

use shardwright_content::{
    Cure, Diagnostic, FieldType, Kind, Properties, Records, Rect, Reference, Roll, Sex, Target,
    Text, Value, codes, parse_integer, same_key,
};

use super::verdicts::report_fatal;
use crate::diagnostics::{Parsed, Recover};
use crate::moongate_toml::dice;
use crate::moongate_toml::keys::{Form, Notation, RANDOM, RANDOM_OF};
use crate::syntax::toml::Toml;

/// What `read` makes of a key that its entry can do without. A bad value is reported, and is then
/// as good as absent.
pub(super) fn optional<'a, T>(
    entry: Toml<'a>,
    key: &str,
    read: impl FnOnce(Toml<'a>) -> Parsed<T>,
    records: &mut Records,
) -> Option<T> {
    read(entry.get(key)?).or_report(records)
}

/// As [`optional`], for a text that reaches the world.
pub(super) fn optional_text(entry: Toml, key: &str, records: &mut Records) -> Option<Text> {
    entry.get(key)?.text(records).or_report(records)
}

/// An entry's members that its reader has not `taken`, as written. Those that are not `kept` on
/// purpose are reported as unknown too.
pub(super) fn properties(
    entry: Toml,
    taken: &[&str],
    kept: &[&str],
    records: &mut Records,
) -> Properties {
    let properties = entry.other_members(taken);
    if !properties.is_empty() {
        entry.report_unknown_keys(&[taken, kept].concat(), records);
    }
    properties
}

/// The value of a template's key, in the model's units.
pub(super) fn field_value(node: Toml, form: Form, records: &mut Records) -> Parsed<Value> {
    let value = match form.notation {
        Notation::Plain | Notation::Whole => plain(node, form.accepts, records)?,
        Notation::Range => range(node)?.into(),
        Notation::Dice | Notation::Points => dice(node)?.into(),
        Notation::OneOf => one_of(node)?,
        Notation::Gender => gender(node, form.accepts)?,
    };
    if is_random_of(&value, form.accepts) {
        return Ok(value);
    }
    form.accepts.check(node.key, &value, node.span())?;
    Ok(match (form.notation, value) {
        (Notation::Points, Value::Number(points)) => dice::in_tenths(points).into(),
        (_, value) => value,
    })
}

fn plain(node: Toml, accepts: FieldType, records: &mut Records) -> Parsed<Value> {
    Ok(match accepts {
        FieldType::Flag => Value::Flag(node.flag()?),
        FieldType::Decimal => Value::Decimal(node.decimal()?),
        FieldType::Script if node.as_str() == Some("") => Value::Unset,
        FieldType::Word(_) => {
            let written = node.str()?;
            Value::text(accepts.word(written).unwrap_or(written))
        }
        _ if accepts.range().is_some() => Value::number(node.integer::<i64>()?),
        _ => Value::Text(node.text(records)?),
    })
}

/// Whether a value is like `random_of:rare,epic`. The model keeps that as it is written.
fn is_random_of(value: &Value, accepts: FieldType) -> bool {
    let parts = value.as_text().and_then(|text| text.split_once(':'));
    matches!(parts, Some((RANDOM_OF, _))) && accepts.words().contains(&RANDOM_OF)
}

fn gender(node: Toml, accepts: FieldType) -> Parsed<Value> {
    let written = node.str()?;
    match accepts.word(written) {
        Some(sex) => Ok(Value::text(sex)),
        None if same_key(written, RANDOM) => Ok(Sex::random()),
        None => Err(node.expected(&format!("{accepts}, {RANDOM}"))),
    }
}

/// One of an array of integers. An empty array is 0, which is no hair.
fn one_of(node: Toml) -> Parsed<Value> {
    let numbers = node.elements().map(Toml::integer::<i64>);
    let numbers = numbers.collect::<Parsed<Vec<i64>>>()?;
    if numbers.is_empty() {
        return Ok(Value::number(0));
    }
    Ok(Value::one_of(numbers.into_iter().map(Value::number)))
}

/// An integer, `"min-max"` or `"hue(min:max)"`.
pub(super) fn range(node: Toml) -> Parsed<Roll> {
    if let Some((min, max)) = node.as_str().and_then(ends_of)
        && min <= max
    {
        return Ok(Roll::range(min, max));
    }
    node.integer()
        .map(Roll::Fixed)
        .map_err(|_| node.expected("a number, or \"min-max\" with the least first"))
}

fn ends_of(range: &str) -> Option<(i64, i64)> {
    let (min, max) = match range.strip_prefix("hue(") {
        Some(hues) => hues.strip_suffix(')')?.split_once(':')?,
        None => range.split_once('-')?,
    };
    Some((parse_integer(min.trim())?, parse_integer(max.trim())?))
}

fn dice(node: Toml) -> Parsed<Roll> {
    let roll = match node.as_str() {
        Some(text) => parse_integer(text)
            .map(Roll::Fixed)
            .or_else(|| dice::parse(text)),
        None => node.integer().ok().map(Roll::Fixed),
    };
    roll.ok_or_else(|| node.expected("a number, or dice such as \"1d25+95\""))
}

/// The definition that a string names.
pub(super) fn target(kind: Kind, name: Toml) -> Parsed<Target> {
    Ok(Target::Reference(Reference::new(kind, name.str()?)))
}

/// `{ x1, y1, x2, y2 }`, with its corners put in order.
pub(super) fn rect(node: Toml, records: &mut Records) -> Parsed<Rect> {
    let x1 = node.require("x1")?.integer()?;
    let y1 = node.require("y1")?.integer()?;
    let x2 = node.require("x2")?.integer()?;
    let y2 = node.require("y2")?.integer()?;
    if x2 < x1 || y2 < y1 {
        let message = "the corners of this area are reversed, and are put in order";
        let swap = Cure::swap_corners(node.span(), Rect { x1, y1, x2, y2 });
        let diagnostic = Diagnostic::new(codes::REVERSED_RANGE, node.span(), message);
        report_fatal(diagnostic.with_remedy(swap.surely()), records);
    }
    Ok(Rect::between(x1, y1, x2, y2))
}

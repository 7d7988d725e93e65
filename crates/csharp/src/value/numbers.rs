//! C#'s types of number, and conversions between them.

use super::{Value, apply};
use crate::syntax::Operator;

pub fn is_integer_type(name: &str) -> bool {
    matches!(
        name,
        "int" | "uint" | "long" | "ulong" | "short" | "ushort" | "byte" | "sbyte" | "Int32"
    )
}

pub fn is_real_type(name: &str) -> bool {
    matches!(name, "double" | "float" | "decimal" | "Double")
}

/// A value as a number of some type. Any other type leaves it as it is.
pub fn as_number_type(value: Value, type_name: &str) -> Value {
    let is_integer = is_integer_type(type_name);
    if !is_integer && !is_real_type(type_name) {
        return value;
    }
    value.map(&mut |leaf| match leaf {
        Value::Real(number) if is_integer => Value::Integer(*number as i64),
        Value::Integer(number) if !is_integer => Value::Real(*number as f64),
        Value::Symbol(symbol) => symbol.number.map_or(Value::Unknown, Value::Integer),
        Value::RandomReal(real) if is_integer => real.truncated(),
        _ => leaf.clone(),
    })
}

/// Skill points in tenths, which is how the model counts them. The servers cut off the rest.
pub fn tenths(points: &Value) -> Value {
    points.map(&mut |leaf| match leaf {
        Value::Null => Value::Null,
        _ => as_number_type(apply(Operator::Multiply, leaf, &Value::Integer(10)), "int"),
    })
}

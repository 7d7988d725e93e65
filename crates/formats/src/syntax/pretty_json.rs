//! JSON for people and for version control: what is short on one line, and each object of a list on its own.

use serde_json::Value;

/// About how wide a value on one line may be.
const WIDTH: usize = 120;

pub(crate) fn pretty(value: &Value) -> Vec<u8> {
    let mut out = Vec::new();
    write(value, Some(0), &mut out);
    out.push(b'\n');
    out
}

/// What is left of `room` after a value on one line; none if it does not belong on one.
fn room_after(value: &Value, room: usize) -> Option<usize> {
    match value {
        Value::Array(elements) if matches!(elements[..], [Value::Object(_), _, ..]) => None,
        Value::Array(elements) => elements
            .iter()
            .try_fold(room, |room, it| room_after(it, room.checked_sub(2)?)),
        Value::Object(members) => members.iter().try_fold(room, |room, (key, it)| {
            room_after(it, room.checked_sub(key.len() + 6)?)
        }),
        Value::String(text) => room.checked_sub(text.len() + 2),
        _ => room.checked_sub(3),
    }
}

/// Writes a value at a depth, or within a line.
fn write(value: &Value, depth: Option<usize>, out: &mut Vec<u8>) {
    let (brackets, members): (_, &mut dyn Iterator<Item = (Option<&String>, _)>) = match value {
        Value::Array(elements) => (b"[]", &mut elements.iter().map(|element| (None, element))),
        Value::Object(members) => (
            b"{}",
            &mut members.iter().map(|(key, value)| (Some(key), value)),
        ),
        // Writing to memory cannot fail.
        scalar => return serde_json::to_writer(out, scalar).unwrap_or_default(),
    };
    let depth = depth.filter(|&depth| depth == 0 || room_after(value, WIDTH).is_none());
    let new_line = |out: &mut Vec<u8>, depth: usize| {
        out.push(b'\n');
        out.resize(out.len() + 2 * depth, b' ');
    };
    out.push(brackets[0]);
    for (index, (key, value)) in members.enumerate() {
        out.extend((index > 0).then_some(b','));
        match depth {
            Some(depth) => new_line(out, depth + 1),
            None => out.extend((index > 0).then_some(b' ')),
        }
        if let Some(key) = key {
            _ = serde_json::to_writer(&mut *out, key);
            out.extend(b": ");
        }
        write(value, depth.map(|depth| depth + 1), out);
    }
    depth.into_iter().for_each(|depth| new_line(out, depth));
    out.push(brackets[1]);
}

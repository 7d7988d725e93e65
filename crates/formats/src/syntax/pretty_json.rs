//! JSON for people and for version control: what is short on one line, and each object of a list on
//! its own.

use std::fmt;

use serde_json::Value;

/// About how wide a value on one line may be.
const WIDTH: usize = 120;

/// One entry of a JSON file. It displays as it would stand in a list, without the list's indent.
#[derive(Debug, Clone, PartialEq)]
pub struct JsonEntry(pub(crate) Value);

impl JsonEntry {
    /// The file that is a list of these entries.
    pub fn file(entries: impl IntoIterator<Item = JsonEntry>) -> Vec<u8> {
        pretty(&entries.into_iter().map(|entry| entry.0).collect())
    }
}

impl fmt::Display for JsonEntry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        write(&self.0, Layout::of(&self.0, 0), &mut bytes);
        formatter.write_str(&String::from_utf8_lossy(&bytes))
    }
}

/// A value as a whole file.
pub(crate) fn pretty(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(value, Layout::Lines { depth: 0 }, &mut bytes);
    bytes.push(b'\n');
    bytes
}

/// How the members of an array or an object are laid out.
#[derive(Clone, Copy)]
enum Layout {
    OneLine,
    /// One member a line, between brackets that are indented this often.
    Lines {
        depth: usize,
    },
}

impl Layout {
    fn of(value: &Value, depth: usize) -> Layout {
        match room_after(value, WIDTH) {
            Some(_) => Layout::OneLine,
            None => Layout::Lines { depth },
        }
    }
}

/// What is left of `room` after a value on one line; none if it does not belong on one.
fn room_after(value: &Value, room: usize) -> Option<usize> {
    match value {
        Value::Array(elements) if matches!(elements[..], [Value::Object(_), _, ..]) => None,
        Value::Array(elements) => elements.iter().try_fold(room, |room, element| {
            room_after(element, room.checked_sub(2)?)
        }),
        Value::Object(members) => members.iter().try_fold(room, |room, (key, member)| {
            room_after(member, room.checked_sub(key.len() + 6)?)
        }),
        Value::String(text) => room.checked_sub(text.len() + 2),
        _ => room.checked_sub(3),
    }
}

fn write(value: &Value, layout: Layout, bytes: &mut Vec<u8>) {
    match value {
        Value::Array(elements) => {
            bytes.push(b'[');
            write_members(
                elements.iter().map(|element| (None, element)),
                layout,
                bytes,
            );
            bytes.push(b']');
        }
        Value::Object(members) => {
            bytes.push(b'{');
            write_members(
                members.iter().map(|(key, member)| (Some(key), member)),
                layout,
                bytes,
            );
            bytes.push(b'}');
        }
        // Writing to memory cannot fail.
        scalar => _ = serde_json::to_writer(bytes, scalar),
    }
}

fn write_members<'v>(
    members: impl Iterator<Item = (Option<&'v String>, &'v Value)>,
    layout: Layout,
    bytes: &mut Vec<u8>,
) {
    for (index, (key, member)) in members.enumerate() {
        if index > 0 {
            bytes.push(b',');
        }
        let mut inner = Layout::OneLine;
        match layout {
            Layout::Lines { depth } => {
                start_line(depth + 1, bytes);
                inner = Layout::of(member, depth + 1);
            }
            Layout::OneLine if index > 0 => bytes.push(b' '),
            Layout::OneLine => {}
        }
        if let Some(key) = key {
            _ = serde_json::to_writer(&mut *bytes, key);
            bytes.extend(b": ");
        }
        write(member, inner, bytes);
    }
    if let Layout::Lines { depth } = layout {
        start_line(depth, bytes);
    }
}

fn start_line(depth: usize, bytes: &mut Vec<u8>) {
    bytes.push(b'\n');
    bytes.resize(bytes.len() + 2 * depth, b' ');
}

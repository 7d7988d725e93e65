//! A few rolls in full, with parts indented under their owner.

use std::io::{self, Write};

use serde_json::Value as Json;
use shardwright::content::{Content, Field, Instance, Kind, Slot};

use super::Roller;
use super::rolled::Rolled;
use crate::describe;
use crate::failure::Failure;
use crate::output::{Record, printable, readable};

/// Lists are wrapped at this many characters.
const WIDTH: usize = 100;

pub fn write(roller: &Roller) -> Result<(), Failure> {
    let lines = |number, made: Vec<Rolled>| {
        let mut lines = Vec::new();
        if roller.count > 1 {
            lines.extend(
                (number > 1)
                    .then(String::new)
                    .into_iter()
                    .chain([format!("Roll {number}")]),
            );
        }
        if made.is_empty() {
            lines.push("nothing".to_owned());
        }
        made.iter()
            .for_each(|rolled| add(roller.content, rolled, None, 0, &mut lines));
        lines
    };
    let mut out = io::stdout();
    roller.each(lines, |lines| {
        lines
            .iter()
            .try_for_each(|line| writeln!(out, "{}", printable(line)))
    })
}

/// Its template's id, or else its graphic.
pub fn called(instance: &Instance) -> String {
    instance.template.map_or_else(
        || format!("0x{:04X}", instance.look().unwrap_or(0)),
        |it| it.id.to_string(),
    )
}

fn add(
    content: &Content,
    rolled: &Rolled,
    slot: Option<&Slot>,
    depth: usize,
    lines: &mut Vec<String>,
) {
    let instance = &rolled.instance;
    let place = match slot {
        None => String::new(),
        Some(slot @ (Slot::Beside(by) | Slot::Component(by))) => {
            format!("{} at {by}: ", slot.name())
        }
        Some(slot) => format!("{}: ", slot.name()),
    };
    let amount = instance
        .integer(&Field::Amount)
        .filter(|&amount| amount > 1)
        .map(|amount| format!("{amount} × "));
    let name = instance
        .text(&Field::Name)
        .map(|name| format!(" \"{name}\""));
    let (amount, name) = (amount.unwrap_or_default(), name.unwrap_or_default());
    let heading = format!(
        "{}{place}{amount}{}{name}",
        "  ".repeat(depth),
        called(instance)
    );

    // What was asked for gets every field; what comes with it, only those that tell it apart.
    let is_shown = |field: &Field| match field {
        Field::Name | Field::Amount | Field::Raw(_) => false,
        Field::Graphic => instance.template.is_some(),
        Field::Body | Field::Hue | Field::Layer | Field::Title => true,
        _ => depth == 0,
    };
    let fields = instance
        .fields
        .iter()
        .filter(|(field, _)| is_shown(field))
        .map(|(field, value)| {
            let (group, key) = field.name();
            let label = if matches!(field, Field::Skill(_)) {
                key.unwrap_or(group).to_owned()
            } else {
                field.to_string()
            };
            format!(
                "{label} {}",
                readable(group, &describe::value(content, value, None))
            )
        });
    if depth == 0 && instance.kind == Kind::Mobile {
        lines.push(heading);
        wrap("  ".to_owned(), depth + 1, fields, lines);
    } else {
        wrap(heading + "  ", depth + 2, fields, lines);
    }
    rolled
        .parts
        .iter()
        .for_each(|(slot, part)| add(content, part, Some(slot), depth + 1, lines));

    let listed: Vec<_> = rolled.listed(content).collect();
    for slot in [Slot::Loot, Slot::Sells, Slot::Buys] {
        let mut wares = listed
            .iter()
            .filter(|(its, _)| **its == slot)
            .map(|(_, ware)| ware_name(ware))
            .peekable();
        if wares.peek().is_some() {
            wrap(
                format!("{}{}: ", "  ".repeat(depth + 1), slot.name()),
                depth + 2,
                wares,
                lines,
            );
        }
    }
}

fn ware_name(ware: &Record) -> String {
    let name = ["item", "mobile", "table", "opaque", "one_of"]
        .into_iter()
        .find_map(|key| ware.get(key));
    let amount = ware
        .get("amount")
        .filter(|amount| **amount != 1)
        .map(|amount| readable("amount", amount) + " × ");
    amount.unwrap_or_default() + &readable("", name.unwrap_or(&Json::from("nothing")))
}

/// Adds `words` after `line`, with commas between, going on at `depth` when a line is full.
fn wrap(
    mut line: String,
    depth: usize,
    words: impl Iterator<Item = String>,
    lines: &mut Vec<String>,
) {
    for (index, word) in words.enumerate() {
        if index > 0 && line.len() + word.len() > WIDTH {
            lines.push(std::mem::replace(&mut line, "  ".repeat(depth)) + ",");
        } else if index > 0 {
            line.push_str(", ");
        }
        line.push_str(&word);
    }
    if !line.trim().is_empty() {
        lines.push(line.trim_end().to_owned());
    }
}

//! A few rolls in full, with parts indented under their owner.

use std::io::{self, Write};

use shardwright::content::{Content, Field, Instance, Kind, Rolled, Slot, Value, Ware};

use super::Roller;
use crate::describe;
use crate::failure::Failure;
use crate::output::{printable, readable, ware_name};

/// Lists are wrapped at this many characters.
const WIDTH: usize = 100;

pub fn write(roller: &Roller) -> Result<(), Failure> {
    let mut out = io::stdout();
    roller.roll_all(
        |number, made| lines_of_roll(roller, number, made),
        |lines| {
            for line in &lines {
                writeln!(out, "{}", printable(line))?;
            }
            Ok(())
        },
    )
}

fn lines_of_roll(roller: &Roller, number: u64, made: &[Rolled]) -> Vec<String> {
    let mut tree = Tree {
        content: roller.content,
        lines: Vec::new(),
    };
    if number > 1 {
        tree.lines.push(String::new());
    }
    if roller.count > 1 {
        tree.lines.push(format!("Roll {number}"));
    }
    if made.is_empty() {
        tree.lines.push("nothing".to_owned());
    }
    for rolled in made {
        tree.add_object(rolled, None, 0);
    }
    tree.lines
}

/// The lines of one roll, as they are being written.
struct Tree<'a> {
    content: &'a Content,
    lines: Vec<String>,
}

impl Tree<'_> {
    fn add_object(&mut self, rolled: &Rolled, slot: Option<&Slot>, depth: usize) {
        let instance = &rolled.instance;
        let heading = indent(depth) + &heading(rolled, slot);
        let fields: Vec<String> = instance
            .fields
            .iter()
            .filter(|(field, _)| is_shown(field, instance, depth))
            .map(|(field, value)| describe_field(field, value, self.content))
            .collect();
        // A creature has so many fields that they start on a line of their own.
        if depth == 0 && instance.kind == Kind::Mobile {
            self.lines.push(heading);
            self.add_list(indent(1), &fields, 1);
        } else {
            self.add_list(heading + "  ", &fields, depth + 2);
        }
        for (slot, part) in &rolled.parts {
            self.add_object(part, Some(slot), depth + 1);
        }
        self.add_wares(rolled, depth + 1);
    }

    /// Adds a list for each slot in which an object only names things.
    fn add_wares(&mut self, rolled: &Rolled, depth: usize) {
        let content = self.content;
        let wares: Vec<Ware> = rolled
            .unmade_parts()
            .flat_map(|part| content.wares_of(part))
            .collect();
        for slot in [Slot::Loot, Slot::Sells, Slot::Buys] {
            let names: Vec<String> = wares
                .iter()
                .filter(|ware| *ware.trade() == slot)
                .map(|&ware| ware_name(&describe::ware(content, ware)))
                .collect();
            if !names.is_empty() {
                let start = format!("{}{}: ", indent(depth), slot.name());
                self.add_list(start, &names, depth + 1);
            }
        }
    }

    /// Adds `items` after the start of a line, with commas between, going on at `depth` when a line
    /// is full.
    fn add_list(&mut self, mut line: String, items: &[String], depth: usize) {
        for (index, item) in items.iter().enumerate() {
            if index > 0 && line.len() + item.len() > WIDTH {
                self.lines.push(line + ",");
                line = indent(depth);
            } else if index > 0 {
                line.push_str(", ");
            }
            line.push_str(item);
        }
        if !line.trim().is_empty() {
            self.lines.push(line.trim_end().to_owned());
        }
    }
}

fn indent(depth: usize) -> String {
    "  ".repeat(depth)
}

/// An object as in `pack: 20 × gold_coin "gold"`.
fn heading(rolled: &Rolled, slot: Option<&Slot>) -> String {
    let mut heading = match slot {
        None => String::new(),
        Some(slot @ (Slot::Beside(by) | Slot::Component(by))) => {
            format!("{} at {by}: ", slot.name())
        }
        Some(slot) => format!("{}: ", slot.name()),
    };
    if let Some(amount @ 2..) = rolled.instance.integer(&Field::Amount) {
        heading += &format!("{amount} × ");
    }
    heading += &rolled.label();
    if let Some(name) = rolled.instance.text(&Field::Name) {
        heading += &format!(" \"{name}\"");
    }
    heading
}

/// What was asked for shows every field that its heading lacks. What comes with it shows only those
/// that tell it apart.
fn is_shown(field: &Field, instance: &Instance, depth: usize) -> bool {
    match field {
        Field::Name | Field::Amount | Field::Raw(_) => false,
        Field::Graphic => instance.template.is_some(),
        Field::Body | Field::Hue | Field::Layer | Field::Title => true,
        _ => depth == 0,
    }
}

fn describe_field(field: &Field, value: &Value, content: &Content) -> String {
    let (group, _) = field.name();
    let value = readable(group, &describe::value(content, value, None));
    match field {
        Field::Skill(skill) => format!("{skill} {value}"),
        _ => format!("{field} {value}"),
    }
}

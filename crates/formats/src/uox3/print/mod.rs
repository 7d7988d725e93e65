//! DFN blocks, the lines of world templates, and the script that places those.

mod objects;

use std::fmt::{Display, Write};

use shardwright_content::{
    Field, Floor, Kind, Location, SpawnArea, SpawnEntry, Spawner, Target, Text,
};

pub use self::objects::{
    LABEL_TAG, SCRIPT, SCRIPT_NUMBER, SECTION_TAG, as_read, object_can_hold, world_template,
};
use super::{NUMBER, tags};

/// What an export's headers, folders and files are called, or start with. No stock one is.
pub const OWN: &str = "imported";

/// The server cuts a name off after 127 bytes.
const LONGEST_TEXT: usize = 120;

/// What a block defines.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the server's own words")]
pub enum BlockKind {
    Item,
    ItemList,
    LootList,
    ShopList,
    ItemNames,
    Npc,
    NpcList,
    NpcNames,
    Colors,
}

impl BlockKind {
    /// The folder that the server looks in, and a name for a file of such blocks.
    pub fn folder_and_file(self) -> (&'static str, &'static str) {
        match self {
            BlockKind::Item => ("items", "items"),
            BlockKind::ItemList => ("items", "itemlists"),
            BlockKind::LootList => ("items", "lootlists"),
            BlockKind::ShopList => ("items", "shoplists"),
            BlockKind::ItemNames => ("items", "namelists"),
            BlockKind::Npc => ("npc", "npcs"),
            BlockKind::NpcList => ("npc", "npclists"),
            BlockKind::NpcNames => ("npc", "namelists"),
            BlockKind::Colors => ("colors", "colors"),
        }
    }

    fn keyword(self) -> &'static str {
        match self {
            BlockKind::Item | BlockKind::Npc => "",
            BlockKind::ItemList => "ITEMLIST ",
            BlockKind::LootList => "LOOTLIST ",
            BlockKind::ShopList => "SHOPLIST ",
            BlockKind::NpcList => "NPCLIST ",
            BlockKind::ItemNames | BlockKind::NpcNames => "RANDOMNAME ",
            BlockKind::Colors => "RANDOMCOLOR ",
        }
    }
}

/// An item, an NPC or a list.
#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    /// What it defines.
    pub kind: BlockKind,
    /// What other blocks call it.
    pub name: Text,
    /// What stands between its braces.
    pub lines: Vec<String>,
}

impl Block {
    /// Its text, with a blank line after it.
    pub fn print(&self) -> String {
        block(
            format_args!("{}{}", self.kind.keyword(), self.name),
            &self.lines,
        )
    }
}

fn block(header: impl Display, lines: &[String]) -> String {
    let mut text = format!("[{header}]\n{{\n");
    for line in lines {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{line}");
    }
    text + "}\n\n"
}

/// The nearest text that both a DFN file and the server's saves can hold. Either would cut it at
/// `=` or `//`.
pub fn nearest_text(text: &str) -> Text {
    let is_cut =
        |letter: char| letter.is_control() || ['=', '\u{feff}', '\u{fffd}'].contains(&letter);
    let mut text = text.replace(is_cut, " ");
    while text.contains("//") {
        text = text.replace("//", "/");
    }
    let end = (0..=LONGEST_TEXT.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    text[..end.unwrap_or(0)].trim().into()
}

/// Whether the server takes a text for a name, rather than looking it up in its dictionary.
pub fn is_plain_name(text: &str) -> bool {
    text != "#" && !text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a name can stand on a line by itself, as in a list of names.
pub fn can_be_listed(name: &str) -> bool {
    is_plain_name(name) && !name.contains(['[', ']', '{', '}']) && !is_tag(name)
}

/// Whether items and NPCs have a tag.
pub fn is_tag(name: &str) -> bool {
    tags::TEMPLATE.has(name)
}

/// The tag of each skill.
pub fn skill_tags() -> impl Iterator<Item = (&'static str, Field)> {
    let names = tags::SKILL_TAGS.split_whitespace();
    names.filter_map(|tag| Some((tag, tags::skill(tag)?)))
}

/// A spawner with one rectangle, whose properties have its number.
pub fn spawn_region(spawner: &Spawner) -> String {
    let rule = &spawner.rule;
    let mut lines = vec![
        format!("name={}", rule.name),
        format!("world={}", spawner.place.facet.0),
    ];
    if let SpawnArea::Within {
        bounds, exclude, ..
    } = &rule.area
    {
        for rect in bounds.iter().map(|bounds| bounds.rect) {
            let corners = [
                ("x1", rect.x1),
                ("y1", rect.y1),
                ("x2", rect.x2),
                ("y2", rect.y2),
            ];
            lines.extend(corners.map(|(tag, value)| format!("{tag}={value}")));
        }
        for hole in exclude {
            lines.push(format!(
                "excludearea={},{},{},{}",
                hole.x1, hole.y1, hole.x2, hole.y2
            ));
        }
    }
    lines.push(match rule.floor {
        Floor::NearGround(reach) => format!("prefz={reach}"),
        Floor::Own | Floor::Lowest => format!("defz={}", spawner.place.z),
    });
    if rule.only_outside {
        lines.push("onlyoutside=1".to_owned());
    }
    for pool in &rule.pools {
        let entries = Vec::from_iter(pool.entries.iter().filter_map(spawn_line));
        let has_npcs = entries.iter().any(|line| line.starts_with("npc"));
        let cap = if has_npcs { "maxnpcs" } else { "maxitems" };
        lines.extend(entries);
        lines.push(format!("{cap}={}", pool.cap));
    }
    lines.push(format!("mintime={}", rule.min_delay / 60));
    lines.push(format!("maxtime={}", rule.max_delay / 60));
    lines.push(format!("call={}", rule.per_refill.unwrap_or(1)));
    let mut number = "";
    for (name, value) in &rule.properties {
        match name.as_str() {
            NUMBER => number = value,
            _ => lines.push(format!("{name}={value}")),
        }
    }
    block(format_args!("REGIONSPAWN {number}"), &lines)
}

fn spawn_line(entry: &SpawnEntry) -> Option<String> {
    let Target::Reference(named) = &entry.target else {
        return None;
    };
    let name = &named.name;
    Some(match (named.kind, entry.weight) {
        (Kind::Mobile, Some(weight @ 2..)) => format!("npc={weight}|{name}"),
        (Kind::Mobile, _) => format!("npc={name}"),
        (Kind::MobileList, _) => format!("npclist={name}"),
        _ => format!("item={name}"),
    })
}

/// A place for `'go place NUMBER`. The server has no tag for its name, so that is a comment.
pub fn location(number: u32, location: &Location) -> String {
    let place = location.place;
    let lines = [
        format!("// {}", location.name),
        format!("x={}", place.x),
        format!("y={}", place.y),
        format!("z={}", place.z),
        format!("world={}", place.facet.0),
    ];
    block(format_args!("LOCATION {number}"), &lines)
}

//! What a file holds, going by where it lies.

use shardwright_content::{Records, Text};

use super::{dfn, tags};
use crate::file::FoundFile;

/// A part of UOX3's data. The DFN files of one part share one set of headers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Items,
    Npcs,
    Spawns,
    Regions,
    Locations,
    Colors,
    Creatures,
    Maps,
    Teleports,
    Dictionary,
    WorldTemplates,
    /// `priority.nfo`, the order in which the server loads a folder.
    LoadOrder,
    /// The server's lists of scripts, which hold no content.
    ScriptLists,
}

/// What a file's path says of it.
pub(super) enum Position<'f> {
    In(Section),
    /// In a folder of `dfndata` that is not read.
    Unread(&'f Text),
    /// A DFN file in no folder of UOX3's.
    Loose,
}

const UNREAD_FOLDERS: [&str; 17] = [
    "advance",
    "carve",
    "command",
    "create",
    "harditems",
    "house",
    "html",
    "maps",
    "menus",
    "misc",
    "msgboard",
    "newbie",
    "race",
    "skills",
    "spells",
    "titles",
    "weather",
];

/// None for a file that is not UOX3's.
pub(super) fn position(file: &FoundFile) -> Option<Position<'_>> {
    let stem = |start: &str| {
        file.stem
            .get(..start.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(start))
    };
    Some(Position::In(match file.extension.as_str() {
        "dfn" => return Some(dfn_position(file)),
        "jsdata" => Section::WorldTemplates,
        "scp" if stem("teleport") => Section::Teleports,
        "scp" if stem("jse_") => Section::ScriptLists,
        "eng" if stem("dictionary") => Section::Dictionary,
        "nfo" if stem("priority") => Section::LoadOrder,
        _ => return None,
    }))
}

fn dfn_position(file: &FoundFile) -> Position<'_> {
    let section = |folder: &Text| match folder.strip_suffix('s').unwrap_or(folder) {
        "item" => Some(Section::Items),
        "npc" => Some(Section::Npcs),
        "spawn" => Some(Section::Spawns),
        "region" => Some(Section::Regions),
        "location" => Some(Section::Locations),
        "color" | "colour" => Some(Section::Colors),
        "creature" => Some(Section::Creatures),
        "map" if !file.is_named("tiles", "dfn") => Some(Section::Maps),
        _ => None,
    };
    if let Some([folder, ..]) = file.folders_below("dfndata") {
        return section(folder).map_or(Position::Unread(folder), Position::In);
    }
    // Without `dfndata` the outermost name decides, since `items` has a `skills` and a `misc` of its own.
    let near = &file.folders[file
        .folders
        .len()
        .saturating_sub(file.folders_in_source().len() + 1)..];
    let placed = near.iter().find_map(|folder| match section(folder) {
        None if UNREAD_FOLDERS.contains(&folder.as_str()) && !std::ptr::eq(folder, &near[0]) => {
            Some(Position::Unread(folder))
        }
        section => section.map(Position::In),
    });
    placed.unwrap_or(Position::Loose)
}

/// What a loose DFN file holds, going by the first block that tells.
pub(super) fn recognise(file: &FoundFile, text: &str) -> Section {
    const KEYWORDS: [(&str, Section); 9] = [
        ("LOOTLIST", Section::Items),
        ("ITEMLIST", Section::Items),
        ("NPCLIST", Section::Npcs),
        ("REGIONSPAWN", Section::Spawns),
        ("REGION", Section::Regions),
        ("LOCATION", Section::Locations),
        ("RANDOMCOLOR", Section::Colors),
        ("CREATURE", Section::Creatures),
        ("TELEPORT", Section::Teleports),
    ];
    let of_tag = |tag: dfn::Tag| match &*tag.name {
        "weight" | "movable" | "layer" | "pileable" | "decay" => Some(Section::Items),
        "npcai" | "npcwander" | "equipitem" | "backpack" | "karma" | "fame" | "skin" | "title" => {
            Some(Section::Npcs)
        }
        name => tags::skill(name).map(|_| Section::Npcs),
    };
    let of_block = |block: &dfn::Block| {
        let by_header = KEYWORDS
            .iter()
            .find(|(keyword, _)| block.named(keyword).is_some());
        by_header
            .map(|&(_, section)| section)
            .or_else(|| block.tags().find_map(of_tag))
    };
    dfn::blocks(file.id, text, &mut Records::default())
        .iter()
        .find_map(of_block)
        .unwrap_or(Section::Items)
}

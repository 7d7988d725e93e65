//! What a file holds, going by where it lies.

use shardwright_content::{Records, Text};

use super::dfn::{self, Block};
use super::tags;
use crate::file::FoundFile;

/// A kind of file in UOX3's data. The DFN files of one kind share one set of headers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum FileKind {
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
    WorldTemplate,
    /// `priority.nfo`, the order in which the server loads a folder.
    LoadOrder,
    /// One of the server's lists of scripts, which hold no content.
    ScriptList,
    /// A DFN file in this folder of `dfndata`, which is not read.
    InUnreadFolder(Text),
    /// A file outside UOX3's folders that is written like its files, and holds none of the above.
    Unknown,
}

/// The folders of the server's own that hold no part of a world. Of `maps`, that is `tiles.dfn`.
#[rustfmt::skip]
const UNREAD_FOLDERS: [&str; 17] = [
    "advance", "carve", "command", "create", "harditems", "house", "html", "maps", "menus", "misc",
    "msgboard", "newbie", "race", "skills", "spells", "titles", "weather",
];

/// The first words of headers in those folders, each with its folder.
#[rustfmt::skip]
const UNREAD_KEYWORDS: [(&str, &str); 12] = [
    ("ADVANCEMENT", "advance"), ("BESTSKILL", "newbie"), ("BOOK", "misc"), ("CARVE", "carve"),
    ("GUMPMENU", "menus"), ("HOUSE", "house"), ("RACE", "race"), ("RESOURCE", "create"),
    ("SKILL", "skills"), ("SPELL", "spells"), ("SUBMENU", "create"), ("WEATHERAB", "weather"),
];

/// The kind of a file, if it is UOX3's.
pub(super) fn kind_of(file: &FoundFile) -> Option<FileKind> {
    match file.extension.as_str() {
        "dfn" => Some(kind_by_folder(file).unwrap_or_else(|| kind_by_blocks(file))),
        "jsdata" => Some(FileKind::WorldTemplate),
        "scp" if name_starts_with(file, "teleport") => Some(FileKind::Teleports),
        "cfg" if name_starts_with(file, "teleport") && file.head().starts_with('[') => {
            Some(FileKind::Unknown)
        }
        "scp" if name_starts_with(file, "jse_") => Some(FileKind::ScriptList),
        "eng" if name_starts_with(file, "dictionary") => Some(FileKind::Dictionary),
        "nfo" if name_starts_with(file, "priority") => Some(FileKind::LoadOrder),
        _ => None,
    }
}

fn name_starts_with(file: &FoundFile, start: &str) -> bool {
    let own = file.stem.get(..start.len());
    own.is_some_and(|own| own.eq_ignore_ascii_case(start))
}

fn kind_by_folder(file: &FoundFile) -> Option<FileKind> {
    if let Some([folder, ..]) = file.folders_below("dfndata") {
        let kind = kind_in(folder, file);
        return Some(kind.unwrap_or_else(|| FileKind::InUnreadFolder(folder.clone())));
    }
    // Without `dfndata` the outermost known name decides, from the source's own folder inwards,
    // since `items` has a `skills` and a `misc` of its own.
    let depth_in_source = file.folders_in_source().len();
    let source_folder = file.folders.len().saturating_sub(depth_in_source + 1);
    for (depth, folder) in file.folders[source_folder..].iter().enumerate() {
        if let Some(kind) = kind_in(folder, file) {
            return Some(kind);
        }
        // Whoever names such a folder as the source wants it read.
        if depth > 0 && UNREAD_FOLDERS.contains(&folder.as_str()) {
            return Some(FileKind::InUnreadFolder(folder.clone()));
        }
    }
    None
}

/// The kind that a folder, in the singular or the plural, gives a file.
fn kind_in(folder: &str, file: &FoundFile) -> Option<FileKind> {
    match folder.strip_suffix('s').unwrap_or(folder) {
        "item" => Some(FileKind::Items),
        "npc" => Some(FileKind::Npcs),
        "spawn" => Some(FileKind::Spawns),
        "region" => Some(FileKind::Regions),
        "location" => Some(FileKind::Locations),
        "color" | "colour" => Some(FileKind::Colors),
        "creature" => Some(FileKind::Creatures),
        "map" if !file.is_named("tiles", "dfn") => Some(FileKind::Maps),
        _ => None,
    }
}

/// What a DFN file outside UOX3's folders holds, going by the first block that tells.
fn kind_by_blocks(file: &FoundFile) -> FileKind {
    // Parsing will report whatever is wrong with the file.
    let mut unreported = Records::default();
    let text = file.text(&mut unreported).unwrap_or_default();
    let blocks = dfn::blocks(file.id, text, &mut unreported);
    let kind = blocks.iter().find_map(kind_of_block);
    let may_be_items = blocks.is_empty() || blocks.iter().any(may_be_among_items);
    kind.unwrap_or(if may_be_items {
        FileKind::Items
    } else {
        FileKind::Unknown
    })
}

/// Whether a block is of a kind that both items and NPCs have, and little else.
fn may_be_among_items(block: &Block) -> bool {
    let mut tags = block.tags();
    tags.any(|tag| matches!(&*tag.name, "id" | "get" | "itemlist" | "value"))
        || block.header.name_after("RANDOMNAME").is_some()
}

fn kind_of_block(block: &Block) -> Option<FileKind> {
    const KEYWORDS: [(&str, FileKind); 10] = [
        ("LOOTLIST", FileKind::Items),
        ("ITEMLIST", FileKind::Items),
        ("SHOPLIST", FileKind::Items),
        ("NPCLIST", FileKind::Npcs),
        ("REGIONSPAWN", FileKind::Spawns),
        ("REGION", FileKind::Regions),
        ("LOCATION", FileKind::Locations),
        ("RANDOMCOLOR", FileKind::Colors),
        ("CREATURE", FileKind::Creatures),
        ("TELEPORT", FileKind::Teleports),
    ];
    for (keyword, kind) in KEYWORDS {
        if block.header.name_after(keyword).is_some() {
            return Some(kind);
        }
    }
    for (keyword, folder) in UNREAD_KEYWORDS {
        if block.header.name_after(keyword).is_some() {
            return Some(FileKind::InUnreadFolder(Text::new_static(folder)));
        }
    }
    block.tags().find_map(|tag| match &*tag.name {
        "weight" | "movable" | "layer" | "pileable" | "decay" => Some(FileKind::Items),
        "npcai" | "npcwander" | "equipitem" | "backpack" | "karma" | "fame" | "skin" | "title" => {
            Some(FileKind::Npcs)
        }
        name => tags::skill(name).map(|_| FileKind::Npcs),
    })
}

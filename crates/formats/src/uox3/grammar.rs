//! The tags and names of DFN files and world templates.

use std::sync::LazyLock;

use shardwright_content::{Era, Kind, Text};

use super::layout::FileKind;
use super::lists::{self, ValueLists};
use super::tags::{self, Vocabulary};
use super::world_templates::fields::SETTINGS;
use crate::grammar::{Grammar, Inner, Key, Numbering, Scan, Sort, Takes, before, key};

pub(crate) fn of(kind: &FileKind) -> Option<Grammar> {
    Some(Grammar(match kind {
        FileKind::Items => |scan| scan_blocks(scan, &ITEMS),
        FileKind::Npcs => |scan| scan_blocks(scan, &NPCS),
        FileKind::Spawns => |scan| scan_blocks(scan, &*SPAWNS),
        FileKind::Regions => |scan| scan_blocks(scan, &*REGIONS),
        FileKind::Locations => |scan| scan_blocks(scan, &*LOCATIONS),
        FileKind::Teleports => |scan| scan_blocks(scan, &*TELEPORTS),
        FileKind::Colors => |scan| scan_blocks(scan, &*COLORS),
        FileKind::WorldTemplate => scan_objects,
        _ => return None,
    }))
}

/// One kind of block.
struct Block {
    /// The first word of its header. It is empty for the kind that has any other header.
    keyword: &'static str,
    /// What the rest of its header is.
    name: Takes,
    /// A table of its tags, or else what each of its lines is.
    lines: Takes,
}

fn block(keyword: &'static str, name: Takes, lines: Takes) -> Block {
    Block {
        keyword,
        name,
        lines,
    }
}

/// The numbering of one set of lists.
macro_rules! numbering {
    ($lists:expr, $kind:expr) => {
        Sort::Numbered(&Numbering {
            kinds: &[$kind],
            key_of: |word| Some($lists.reference(word).name),
            word_for: |_, key| {
                key.strip_prefix($lists.reference("").name.as_str())
                    .map(Text::new)
            },
        })
    };
}

const ITEM_NAMES: Sort = numbering!(ValueLists::ItemNames, Kind::Names);
const NPC_NAMES: Sort = numbering!(ValueLists::NpcNames, Kind::Names);
const HUES: Sort = numbering!(ValueLists::Colors, Kind::Hues);
const SPAWNED: Takes = Takes::Use(Sort::Definition(&[Kind::Mobile, Kind::Item]));
const SPAWNED_LIST: Takes = Takes::Use(Sort::Definition(&[
    Kind::MobileList,
    Kind::ItemList,
    Kind::Loot,
]));

static ITEMS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let entries = || Takes::Own(Inner(|scan, line| scan_entry(scan, line, Kind::Item)));
    let menu = Takes::table(["addmenuitem"]).with("addmenuitem", Takes::name_of(Kind::Item));
    vec![
        block("LOOTLIST", Takes::id_of(Kind::Loot), entries()),
        block("ITEMLIST", Takes::id_of(Kind::ItemList), entries()),
        block(
            "SHOPLIST",
            Takes::id_of(Kind::Shop),
            tags_of(&tags::SHOP, Kind::Item),
        ),
        block("RANDOMNAME", Takes::Definition(ITEM_NAMES), Takes::Anything),
        block("ITEMMENU", Takes::Anything, menu),
        block("FOODLIST", Takes::Anything, Takes::Anything),
        block(
            "",
            Takes::id_of(Kind::Item),
            tags_of(&tags::TEMPLATE, Kind::Item),
        ),
    ]
});

static NPCS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let entries = Takes::Own(Inner(|scan, line| scan_entry(scan, line, Kind::Mobile)));
    vec![
        block("NPCLIST", Takes::id_of(Kind::MobileList), entries),
        block("RANDOMNAME", Takes::Definition(NPC_NAMES), Takes::Anything),
        block(
            "",
            Takes::id_of(Kind::Mobile),
            tags_of(&tags::TEMPLATE, Kind::Mobile),
        ),
    ]
});

static SPAWNS: LazyLock<[Block; 1]> = LazyLock::new(|| {
    let lines = tags_of(&tags::SPAWN_REGION, Kind::Mobile).with("get", Takes::Anything);
    [block("REGIONSPAWN", Takes::Anything, lines)]
});

static REGIONS: LazyLock<[Block; 1]> = LazyLock::new(|| {
    let lines = Takes::table(&tags::REGION.in_order).with("name", Takes::Definition(Sort::Region));
    [block("REGION", Takes::Anything, lines)]
});

static LOCATIONS: LazyLock<[Block; 1]> = LazyLock::new(|| {
    [block(
        "LOCATION",
        Takes::Anything,
        Takes::table(&tags::LOCATION.in_order),
    )]
});

static TELEPORTS: LazyLock<[Block; 1]> = LazyLock::new(|| {
    [block(
        "",
        Takes::Anything,
        Takes::table(&tags::TELEPORTS.in_order),
    )]
});

static COLORS: LazyLock<[Block; 1]> = LazyLock::new(|| {
    [block(
        "RANDOMCOLOR",
        Takes::Definition(HUES),
        Takes::Anything,
    )]
});

/// The tags of a vocabulary, in a block whose bases are of a `kind`.
fn tags_of(vocabulary: &Vocabulary, kind: Kind) -> Takes {
    let takes = |tag: &str| match tag {
        _ if tag.starts_with("get") => Takes::name_of(kind),
        "equipitem" | "packitem" | "item" | "sellitem" | "shopitem" | "rshopitem" => {
            Takes::name_of(Kind::Item)
        }
        "npc" => Takes::name_of(Kind::Mobile),
        "loot" => Takes::name_of(Kind::Loot),
        "itemlist" => Takes::name_of(Kind::ItemList),
        "npclist" => Takes::name_of(Kind::MobileList),
        "shoplist" => Takes::name_of(Kind::Shop),
        "spawnobj" => SPAWNED,
        "spawnobjlist" => SPAWNED_LIST,
        "namelist" if kind == Kind::Item => Takes::Use(ITEM_NAMES),
        "namelist" => Takes::Use(NPC_NAMES),
        "colorlist" | "haircolor" | "skinlist" => Takes::Use(HUES),
        "eras" => Takes::words(Era::ALL.map(Era::name)),
        "flag" => Takes::words(["innocent", "neutral", "evil"]),
        _ => Takes::Anything,
    };
    let keys = vocabulary.in_order.iter().map(|tag| Key {
        about: tags::skill(tag)
            .map_or("", |skill| skill.info().description)
            .into(),
        ..key(tag, takes(tag))
    });
    Takes::Table(keys.collect())
}

fn scan_blocks(scan: &mut Scan, kinds: &'static [Block]) {
    let mut lines: &'static Takes = &Takes::Anything;
    for line in scan.lines_so_far() {
        let line = line.trim_start_matches('\u{FEFF}').trim_start();
        if !line.starts_with('[') && !scan.wants(line) {
            continue;
        }
        let line = line
            .split_once("//")
            .map_or(line, |(text, _)| text)
            .trim_end();
        if let Some(header) = line.strip_prefix('[') {
            lines = scan_header(scan, before(header, &[']', '{']).trim(), kinds);
        } else if line.starts_with(['{', '}']) {
            continue;
        } else if let Takes::Table(tags) = lines {
            scan_tag(scan, line, tags);
        } else {
            scan.value(line, lines);
        }
    }
}

/// Gives what the block's lines take.
fn scan_header<'t>(
    scan: &mut Scan<'t, '_>,
    header: &'t str,
    kinds: &'static [Block],
) -> &'static Takes {
    for kind in kinds {
        let name = match header.split_once(char::is_whitespace) {
            _ if kind.keyword.is_empty() => header,
            Some((first, rest)) if first.eq_ignore_ascii_case(kind.keyword) => rest,
            _ => continue,
        };
        scan.value(name, &kind.name);
        return &kind.lines;
    }
    &Takes::Anything
}

fn scan_tag<'t>(scan: &mut Scan<'t, '_>, line: &'t str, tags: &'static [Key]) {
    let tag = before(line, &['=']);
    let takes = scan.key(tag, tags);
    let Some((_, value)) = line.split_once('=') else {
        return;
    };
    let is_inheritance = tag
        .get(..3)
        .is_some_and(|start| start.eq_ignore_ascii_case("get"));
    let has_amount = ["packitem", "loot"]
        .iter()
        .any(|own| own.eq_ignore_ascii_case(tag.trim()));
    match takes {
        Takes::Definition(_) => scan.value(value, takes),
        _ if is_inheritance || matches!(takes, Takes::Words(_)) => {
            for word in value
                .split([' ', '\t', ','])
                .filter(|word| !word.is_empty())
            {
                scan.value(word, takes);
            }
        }
        _ if has_amount => scan.value(before(without_weight(value), &[',']), takes),
        _ => scan.value(without_weight(value), takes),
    }
}

fn without_weight(text: &str) -> &str {
    text.split_once('|').map_or(text, |(_, rest)| rest)
}

/// A line of a list, on which a bare name is of the `usual` kind.
fn scan_entry<'t>(scan: &mut Scan<'t, '_>, line: &'t str, usual: Kind) {
    static NAMES: LazyLock<[Takes; Kind::ALL.len()]> =
        LazyLock::new(|| Kind::ALL.map(Takes::name_of));
    let target = without_weight(line);
    let (kind, name) = lists::nested_list(target).unwrap_or((usual, target));
    if let Some(position) = Kind::ALL.iter().position(|known| *known == kind) {
        scan.value(before(name, &[',']), &NAMES[position]);
    }
}

/// The names that the spawners among a world template's objects have.
fn scan_objects(scan: &mut Scan) {
    /// The graphic, name, hue, type, x, y, z and world.
    const BEFORE_SETTINGS: usize = 8;
    for line in scan.lines() {
        let settings = SETTINGS
            .iter()
            .zip(before(line, &['@']).split('|').skip(BEFORE_SETTINGS));
        let setting = |name| {
            settings
                .clone()
                .find(|((own, _), _)| *own == name)
                .map(|(_, value)| value)
        };
        let is_list = setting("spawnobj_is_list") == Some("1");
        for name in ["spawnobj", "morex"].into_iter().filter_map(setting) {
            if name.parse::<i64>().is_err() {
                scan.value(name, if is_list { &SPAWNED_LIST } else { &SPAWNED });
            }
        }
    }
}

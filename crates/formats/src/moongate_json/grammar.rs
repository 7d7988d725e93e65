//! The keys and names of the layout's JSON, and the names in its Lua.

use std::sync::LazyLock;

use shardwright_content::{Field, Kind, Text, pascal_case};

use super::keys::{self, Notation};
use super::layout::Holds;
use super::parts::{self, List};
use super::{json_schemas, loot, templates};
use crate::dialects::header_grammar;
use crate::file::FoundFile;
use crate::grammar::brackets::json;
use crate::grammar::{Grammar, Key, Scan, Sort, Takes, before, from_schema, key};

const FACET: Takes = Takes::Use(Sort::Facet);
const TYPE: Takes = Takes::Use(Sort::Type);

/// The kinds of definition. In a folder of one kind, that goes first.
const KINDS: [Kind; 3] = [Kind::Item, Kind::Mobile, Kind::Loot];

pub(crate) fn of(holds: Holds, file: &FoundFile) -> Option<Grammar> {
    static ITEMS: LazyLock<Takes> = LazyLock::new(|| definition(Kind::Item));
    static MOBILES: LazyLock<Takes> = LazyLock::new(|| definition(Kind::Mobile));
    static LOOT: LazyLock<Takes> = LazyLock::new(|| definition(Kind::Loot));
    static SIGN: LazyLock<Takes> = LazyLock::new(|| published("signs").with("map", FACET));
    static EXTENSION: LazyLock<Takes> = LazyLock::new(|| published("extension"));
    Some(Grammar(match holds {
        Holds::Definitions(Some(Kind::Mobile)) => |scan| json(scan, &MOBILES),
        Holds::Definitions(Some(Kind::Loot)) => |scan| json(scan, &LOOT),
        Holds::Definitions(_) => |scan| json(scan, &ITEMS),
        Holds::Decorations => |scan| json(scan, &DECORATION),
        Holds::Signs => |scan| json(scan, &SIGN),
        Holds::Doors => |scan| json(scan, &DOORS),
        Holds::Extension => |scan| json(scan, &EXTENSION),
        Holds::Asset if file.extension == "lua" => scan_lua,
        Holds::Asset => return None,
    }))
}

/// What the published schema of a name takes.
fn published(name: &str) -> Takes {
    let schema = json_schemas().into_iter().find(|(own, _)| *own == name);
    schema.map_or(Takes::Anything, |(_, schema)| from_schema(&schema))
}

static DECORATION: LazyLock<Takes> = LazyLock::new(|| {
    published("decorations")
        .with("type", TYPE)
        .with("map", FACET)
        .with("params", header_grammar::parameters(str::to_owned))
});

static DOORS: LazyLock<Takes> = LazyLock::new(|| {
    static PLAIN: LazyLock<Takes> = LazyLock::new(|| published("doors"));
    let door = Takes::under("doors", PLAIN.keys()).clone();
    let specification = PLAIN.clone().with("type", TYPE).with("map", FACET);
    specification.with("doors", door.with("type", TYPE))
});

fn definition(usual: Kind) -> Takes {
    let mut kinds = KINDS;
    kinds.sort_by_key(|kind| *kind != usual);
    let tables = kinds.map(|kind| {
        let table = match kind {
            Kind::Loot => loot_table(),
            _ => template(kind),
        };
        let table = table.with("type", Takes::words(KINDS.map(Kind::name)));
        key(kind.name(), table.with("id", Takes::id_of(kind)))
    });
    Takes::Variants {
        by: "type",
        tables: tables.into(),
    }
}

fn loot_table() -> Takes {
    let entry = Takes::table(loot::ENTRY_KEYS).with("itemTemplateId", Takes::name_of(Kind::Item));
    Takes::table(loot::KEYS.iter().chain(&loot::DESCRIPTIVE))
        .with("mode", Takes::words(["weighted", "additive"]))
        .with("entries", entry)
}

fn for_field(key: &keys::Key) -> Key {
    let spell: fn(&str) -> Text = match key.notation {
        Notation::PascalCase => |word| pascal_case(word).into(),
        _ => |word| word.into(),
    };
    Key::for_field(key.name, &key.field, key.accepts, spell)
}

fn template(kind: Kind) -> Takes {
    static EXTENSION: LazyLock<Takes> = LazyLock::new(|| published("template-extension"));
    let mut keys: Vec<Key> = keys::of(kind).map(for_field).collect();
    keys.extend(crate::grammar::keys(keys::kept(kind)));
    keys.push(key("params", Takes::Anything));
    for name in templates::STRUCTURED {
        if let Some(list) = List::named(name, kind) {
            keys.push(key(name, element_of(list)));
        }
    }
    let mut table = Takes::Table(keys);
    if kind == Kind::Mobile {
        table = table
            .with("skills", Takes::table(Field::SKILLS.map(pascal_case)))
            .with("resistances", Takes::table(Field::ELEMENTS))
            .with("damageTypes", Takes::table(Field::ELEMENTS))
            .with(
                "sounds",
                Takes::table(keys::SOUNDS.map(|(written, _)| written)),
            );
        // These only group keys that a mobile can also have by themselves.
        let group = table.clone();
        table = table.with("ai", group.clone()).with("appearance", group);
        let variant = table.clone().with("weight", Takes::Anything);
        table = table.with("variants", variant);
    }
    table
        .with(templates::base_key(kind), Takes::name_of(kind))
        .with(super::extension::KEY, EXTENSION.clone())
}

fn element_of(list: List) -> Takes {
    let item = || Takes::name_of(Kind::Item);
    match list {
        List::Container => item(),
        List::LootTables => Takes::name_of(Kind::Loot),
        List::FixedEquipment | List::RandomEquipment | List::VariantEquipment => {
            let mut piece = Takes::table(parts::EQUIPMENT_KEYS)
                .with("itemTemplateId", item())
                .with(
                    "items",
                    Takes::table(["weight"]).with("itemTemplateId", item()),
                );
            for key in &keys::EQUIPMENT {
                piece = piece.with(key.name, for_field(key).takes);
            }
            piece
        }
    }
}

/// The texts that a script passes to the functions which take names.
fn scan_lua(scan: &mut Scan) {
    static FUNCTIONS: [(&str, Takes); 2] = [
        ("require", Takes::Use(Sort::Script(""))),
        ("location.find", Takes::Use(Sort::Location)),
    ];
    for line in scan.lines() {
        let code = line.split_once("--").map_or(line, |(code, _)| code);
        for (function, takes) in &FUNCTIONS {
            for after in code.split(function).skip(1) {
                let argument = after.trim_start_matches([' ', '\t', '(']);
                if let Some(quoted) = argument.strip_prefix(['"', '\'']) {
                    let quote = char::from(argument.as_bytes()[0]);
                    scan.value(before(quoted, &[quote]), takes);
                }
            }
        }
    }
}

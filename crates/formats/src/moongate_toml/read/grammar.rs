//! The keys and names of Moongate's TOML.

use std::sync::LazyLock;

use shardwright_content::{Kind, snake_case};

use super::templates::{BASE, NAME_LIST};
use super::{TABLES, decorations, places, spawns};
use crate::dialects::header_grammar;
use crate::grammar::brackets::toml;
use crate::grammar::{Grammar, Key, Sort, Takes, key};
use crate::moongate_toml::keys::{self, Notation};

pub(crate) const GRAMMAR: Grammar = Grammar(|scan| toml(scan, &ROOT));

static ROOT: LazyLock<Takes> = LazyLock::new(|| {
    let map = || Takes::words(keys::MAPS);
    Takes::table(TABLES)
        .with("item", template(Kind::Item))
        .with("mobile", template(Kind::Mobile))
        .with(
            "loot",
            table(Kind::Loot, ("item_id", Kind::Item), "loot_template_id"),
        )
        .with(
            "npc_list",
            table(Kind::MobileList, ("mobile_id", Kind::Mobile), "npc_list_id"),
        )
        .with(
            "names",
            Takes::table(["names"]).with("id", Takes::id_of(Kind::Names)),
        )
        .with("shop", shop())
        .with("spawn", spawn().with("map", map()))
        .with("decoration", decoration())
        .with("location", location().with("map", map()))
        .with("region", region())
});

fn for_field(key: &keys::Key) -> Key {
    let mut converted = Key::for_field(key.name, &key.field, key.form.accepts, |word| word.into());
    if let (Notation::Gender, Takes::Words(words)) = (key.form.notation, &mut converted.takes) {
        words.push(keys::RANDOM.into());
    }
    converted
}

fn template(kind: Kind) -> Takes {
    let (fields, groups) = keys::of(kind);
    let groups = groups
        .iter()
        .map(|group| key(group.name, Takes::table(group.keys())));
    let table = Takes::Table(fields.iter().map(for_field).chain(groups).collect())
        .with("id", Takes::id_of(kind))
        .with(BASE, Takes::name_of(kind))
        .with(keys::LOOT, Takes::name_of(Kind::Loot));
    if kind != Kind::Mobile {
        return table;
    }
    let piece = Takes::Table(keys::EQUIPMENT_KEYS.iter().map(for_field).collect());
    table.with(NAME_LIST, Takes::name_of(Kind::Names)).with(
        keys::EQUIPMENT,
        piece.with("items", Takes::name_of(Kind::Item)),
    )
}

/// A table whose entries name a template of some kind under one key, or its like under another.
fn table(kind: Kind, (template_key, template_kind): (&str, Kind), table_key: &str) -> Takes {
    let entry = Takes::table(["weight", "amount", "comment"])
        .with(template_key, Takes::name_of(template_kind))
        .with(table_key, Takes::name_of(kind));
    let table = Takes::table(["comment"]).with("id", Takes::id_of(kind));
    table.with("entries", entry)
}

fn shop() -> Takes {
    let line =
        Takes::table(["price", "amount", "hue", "name"]).with("item", Takes::name_of(Kind::Item));
    Takes::table(["id"])
        .with("id", Takes::id_of(Kind::Shop))
        .with("vendors", Takes::name_of(Kind::Mobile))
        .with("buy", line.clone())
        .with("sell", line)
}

fn spawn() -> Takes {
    let area = || Takes::table(["x1", "y1", "x2", "y2"]);
    let mut spawn = Takes::table(spawns::KEYS)
        .with("areas", area())
        .with("exclude", area())
        .with("only_outside", Takes::Flag);
    for (name, kind) in spawns::LISTS {
        spawn = spawn.with(name, Takes::name_of(kind));
    }
    spawn
}

fn decoration() -> Takes {
    Takes::table(decorations::KEYS)
        .with("type", Takes::Use(Sort::Type))
        .with(
            "props",
            header_grammar::parameters(|name| snake_case(name).into()),
        )
}

fn location() -> Takes {
    Takes::table(["category", "location"]).with("name", Takes::Definition(Sort::Location))
}

fn region() -> Takes {
    let mut region = Takes::table(places::REGION_SETTINGS)
        .with("name", Takes::Definition(Sort::Region))
        .with("parent", Takes::Use(Sort::Region))
        .with("areas", Takes::table(["bounds", "z1", "z2"]));
    for switch in keys::REGION_SWITCHES {
        region = region.with(switch, Takes::Flag);
    }
    region
}

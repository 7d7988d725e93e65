//! The types and limits that Moongate's loaders hold the values of its TOML to.

use std::ops::RangeInclusive;

/// What the loader wants of one key.
#[derive(Debug)]
pub enum TomlValue {
    /// A number without quotes, within these limits.
    Integer(RangeInclusive<i64>),
    /// `true` or `false`, without quotes.
    Flag,
    /// An array, even for one element.
    Array,
    /// An array with at least one element.
    FilledArray,
    /// A point as a text: `"(x, y, z)"`.
    Point,
}

/// The keys of one kind of table that take less than shardwright reads.
#[derive(Debug)]
pub struct TomlTable {
    /// The key of its array, after that of its owner's: `loot.entries`.
    pub path: &'static str,
    /// What it wants of each.
    pub keys: &'static [(&'static str, TomlValue)],
}

use TomlValue::{Array, FilledArray, Flag, Integer, Point};

const MOST: i64 = i32::MAX as i64;
const ANY: TomlValue = Integer(-MOST - 1..=MOST);
const POSITIVE: TomlValue = Integer(1..=MOST);
const SHOP_LINE: &[(&str, TomlValue)] = &[
    ("price", POSITIVE),
    ("amount", Integer(1..=60_000)),
    ("hue", Integer(0..=0xFFFF)),
];
const CORNERS: &[(&str, TomlValue)] = &[("x1", ANY), ("y1", ANY), ("x2", ANY), ("y2", ANY)];

const fn table(path: &'static str, keys: &'static [(&'static str, TomlValue)]) -> TomlTable {
    TomlTable { path, keys }
}

#[rustfmt::skip]
pub(super) static MOONGATE: &[TomlTable] = &[
    table("item", &[
        ("movable", Flag), ("stackable", Flag), ("dyeable", Flag), ("decays", Flag),
        ("buy_price", ANY), ("sell_price", ANY), ("max_items", ANY), ("loot", Array),
    ]),
    table("mobile", &[
        ("body", ANY), ("hair", Array), ("beard", Array), ("loot", Array), ("equipment", Array),
    ]),
    table("mobile.equipment", &[("items", Array)]),
    table("loot", &[("entries", Array)]),
    table("loot.entries", &[("weight", POSITIVE)]),
    table("npc_list", &[("entries", FilledArray)]),
    table("npc_list.entries", &[("weight", POSITIVE)]),
    table("names", &[("names", FilledArray)]),
    table("shop", &[("vendors", Array), ("buy", Array), ("sell", Array)]),
    table("shop.buy", SHOP_LINE),
    table("shop.sell", SHOP_LINE),
    table("spawn", &[
        ("mobile_ids", Array), ("npc_list_ids", Array), ("item_ids", Array), ("areas", Array),
        ("exclude", Array), ("max", ANY), ("call", POSITIVE), ("min_minutes", ANY),
        ("max_minutes", ANY), ("only_outside", Flag), ("pref_z", ANY), ("z", ANY),
    ]),
    table("spawn.areas", CORNERS),
    table("spawn.exclude", CORNERS),
    table("location", &[("location", Point)]),
    table("region", &[
        ("areas", FilledArray), ("priority", ANY), ("go_location", Point), ("entrance", Point),
        ("guarded", Flag), ("instant_logout", Flag), ("housing", Flag), ("recall_in", Flag),
        ("recall_out", Flag), ("gate_in", Flag), ("gate_out", Flag), ("mark", Flag),
        ("teleport_in", Flag), ("teleport_out", Flag),
    ]),
];

//! The keys of Moongate's templates, each with its field and the values that the loader accepts. The reader and the
//! writer both go by these tables.

use shardwright_content::{Field, Kind, Part, Slot, Target, Text};

/// The maps, by facet id, as folders and files are named.
pub(super) const MAPS: [&str; 6] = [
    "felucca", "trammel", "ilshenar", "malas", "tokuno", "termur",
];

/// The greatest integer that the loader holds.
pub(super) const MOST: i64 = i32::MAX as i64;

/// The male body of each race. The female one follows it.
pub(super) const BODIES: [(&str, u16); 3] = [("human", 400), ("elf", 605), ("gargoyle", 666)];

/// In whole points.
pub(super) const MOST_SKILL: i64 = 120;

/// How a value is written.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Text,
    /// A lower-case Lua identifier.
    Script,
    Word(&'static [&'static str]),
    Flag,
    Integer(i64, i64),
    /// Stones, to two decimals.
    Stones,
    WholeStones,
    /// An integer, or `"min-max"`.
    Range(i64, i64),
    /// An integer, or dice such as `"1d25+95"`.
    Dice(i64, i64),
    /// Dice in whole points, where the model has tenths.
    Skill,
    /// An array of graphics, of which one is picked.
    Graphics,
}

pub(super) const HUE: Shape = Shape::Range(0, 0xFFFF);
const WORD: Shape = Shape::Integer(0, 0xFFFF);
const COUNT: Shape = Shape::Integer(0, MOST);
const DICE: Shape = Shape::Dice(0, MOST);
const VISIBILITY: Shape = Shape::Word(&["regular", "game_master", "administrator"]);

pub(super) type Key = (&'static str, Field, Shape);

/// A key that the model has no field for.
const fn raw(key: &'static str, shape: Shape) -> Key {
    (key, Field::Raw(Text::new_static(key)), shape)
}

static ITEM: [Key; 29] = [
    ("item_id", Field::Graphic, WORD),
    ("name", Field::Name, Shape::Text),
    ("comment", Field::Description, Shape::Text),
    raw(
        "rarity",
        Shape::Word(&[
            "common",
            "uncommon",
            "rare",
            "epic",
            "legendary",
            "random_of",
        ]),
    ),
    ("script_id", Field::Script, Shape::Script),
    ("movable", Field::Movable, Shape::Flag),
    ("weight", Field::Weight, Shape::Stones),
    ("amount", Field::Amount, Shape::Range(1, MOST)),
    ("stackable", Field::Stackable, Shape::Flag),
    ("layer", Field::Layer, Shape::Word(&Field::LAYERS)),
    raw("two_handed_weapon", Shape::Flag),
    raw("weapon_type", Shape::Text),
    ("damage_min", Field::MinDamage, WORD),
    ("damage_max", Field::MaxDamage, WORD),
    ("speed", Field::Speed, Shape::Integer(1, 500)),
    ("strength_required", Field::Strength, WORD),
    ("armor_rating", Field::Armor, Shape::Integer(0, 500)),
    ("max_hits", Field::Hits, WORD),
    ("dyeable", Field::Dyeable, Shape::Flag),
    ("buy_price", Field::BuyPrice, COUNT),
    ("sell_price", Field::SellPrice, COUNT),
    ("decays", Field::Decays, Shape::Flag),
    raw("decay_minutes", Shape::Integer(1, MOST)),
    ("gold", Field::Gold, DICE),
    (
        "loot_type",
        Field::LootType,
        Shape::Word(&["regular", "newbied", "blessed", "cursed"]),
    ),
    ("visibility", Field::Visibility, VISIBILITY),
    ("hue", Field::Hue, HUE),
    ("max_items", Field::MaxItems, COUNT),
    ("max_weight", Field::MaxWeight, Shape::WholeStones),
];

static MOBILE: [Key; 29] = [
    ("name", Field::Name, Shape::Text),
    ("title", Field::Title, Shape::Text),
    ("comment", Field::Description, Shape::Text),
    ("body", Field::Body, WORD),
    raw("race", Shape::Word(&["human", "elf", "gargoyle"])),
    (
        "gender",
        Field::Sex,
        Shape::Word(&["male", "female", "random"]),
    ),
    ("skin_hue", Field::Hue, HUE),
    ("hair", Field::HairStyle, Shape::Graphics),
    ("hair_hue", Field::HairHue, HUE),
    ("beard", Field::BeardStyle, Shape::Graphics),
    ("beard_hue", Field::BeardHue, HUE),
    ("strength", Field::Strength, DICE),
    ("dexterity", Field::Dexterity, DICE),
    ("intelligence", Field::Intelligence, DICE),
    ("hits", Field::Hits, DICE),
    ("mana", Field::Mana, DICE),
    ("stamina", Field::Stamina, DICE),
    ("damage", Field::Damage, DICE),
    ("armor", Field::Armor, DICE),
    ("karma", Field::Karma, Shape::Dice(-MOST / 2, MOST / 2)),
    ("fame", Field::Fame, DICE),
    ("gold", Field::Gold, DICE),
    (
        "notoriety",
        Field::Notoriety,
        Shape::Word(&[
            "innocent",
            "ally",
            "attackable",
            "criminal",
            "enemy",
            "murderer",
            "invulnerable",
        ]),
    ),
    (
        "movement",
        Field::Movement,
        Shape::Word(&["land", "water", "both"]),
    ),
    ("script_id", Field::Brain, Shape::Script),
    ("visibility", Field::Visibility, VISIBILITY),
    raw("npc_guild", Shape::Script),
    raw("flee_at", Shape::Integer(-1, 100)),
    raw("blood_hue", Shape::Integer(-1, 0xFFFF)),
];

/// The fields that a template does not take from its base.
pub(super) static NOT_INHERITED: [Field; 2] =
    [Field::Description, Field::Raw(Text::new_static("rarity"))];

/// The keys, and the labels, of the two lists of parts. Each replaces the base's.
pub(super) const LOOT: &str = "loot";
pub(super) const EQUIPMENT: &str = "equipment";

/// One roll on a table of `loot`.
pub(super) fn loot(table: Target, owner: Kind) -> Part {
    Part::new(
        if owner == Kind::Item {
            Slot::Inside
        } else {
            Slot::Pack
        },
        table,
    )
}

/// The property that holds a shop's vendor until that template is given the shop.
pub(super) const VENDOR: &str = "vendor";

pub(super) const SOUNDS: [&str; 5] = ["start_attack", "idle", "attack", "hurt", "death"];

/// A sub-table, such as `[mobile.skills]`.
pub(super) struct Group {
    pub name: &'static str,
    pub field: fn(Text) -> Field,
    /// The keys that it takes; any, if there are none.
    pub keys: &'static [&'static str],
    pub shape: Shape,
}

static GROUPS: [Group; 4] = [
    Group {
        name: "skills",
        field: Field::Skill,
        keys: &Field::SKILLS,
        shape: Shape::Skill,
    },
    Group {
        name: "resistances",
        field: Field::Resistance,
        keys: &["physical", "fire", "cold", "poison", "energy"],
        shape: Shape::Dice(0, 100),
    },
    Group {
        name: "sounds",
        field: Field::Sound,
        keys: &SOUNDS,
        shape: COUNT,
    },
    Group {
        name: "tags",
        field: Field::Param,
        keys: &[],
        shape: Shape::Text,
    },
];

pub(super) fn of(kind: Kind) -> (&'static [Key], &'static [Group]) {
    if kind == Kind::Item {
        (&ITEM, &GROUPS[3..])
    } else {
        (&MOBILE, &GROUPS)
    }
}

/// The keys of a region that are true or false.
#[rustfmt::skip]
pub(super) const REGION_SWITCHES: [&str; 10] = [
    "guarded", "instant_logout", "housing", "recall_in", "recall_out", "gate_in", "gate_out", "mark", "teleport_in",
    "teleport_out",
];

//! The keys of templates, as the printer has them.

use shardwright_content::{Field, Kind, Text};

pub(super) use super::template_keys::{SOUNDS, defaults, kept};

/// What a key's value looks like.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Text,
    /// One of these words, which the layout writes in Pascal case and the model in snake case.
    Word(&'static [&'static str]),
    /// The name of a script, or `none`.
    Script,
    Flag,
    Number,
    /// A number that people write in hexadecimal.
    Graphic,
    Hue,
    Dice,
    Decimal,
    Texts,
    Graphics,
}

/// A key, its field and its shape.
pub(super) type Key = (&'static str, Field, Shape);

const NOTORIETIES: [&str; 7] = [
    "innocent",
    "ally",
    "attackable",
    "criminal",
    "enemy",
    "murderer",
    "invulnerable",
];
pub(super) const LAYER: Shape = Shape::Word(&Field::LAYERS);

const fn resistance(element: &'static str) -> Field {
    Field::Resistance(Text::new_static(element))
}

static COMMON: [Key; 7] = [
    ("name", Field::Name, Shape::Text),
    ("category", Field::Category, Shape::Text),
    ("description", Field::Description, Shape::Text),
    ("tags", Field::Tags, Shape::Texts),
    ("strength", Field::Strength, Shape::Number),
    ("dexterity", Field::Dexterity, Shape::Number),
    ("intelligence", Field::Intelligence, Shape::Number),
];

static ITEM: [Key; 24] = [
    ("itemId", Field::Graphic, Shape::Graphic),
    ("hue", Field::Hue, Shape::Hue),
    ("goldValue", Field::BuyPrice, Shape::Dice),
    ("weight", Field::Weight, Shape::Decimal),
    ("isMovable", Field::Movable, Shape::Flag),
    ("stackable", Field::Stackable, Shape::Flag),
    ("dyeable", Field::Dyeable, Shape::Flag),
    ("scriptId", Field::Script, Shape::Script),
    (
        "lootType",
        Field::LootType,
        Shape::Word(&["regular", "newbied", "blessed", "cursed"]),
    ),
    (
        "visibility",
        Field::Visibility,
        Shape::Word(&["regular", "game_master", "administrator"]),
    ),
    ("flippableItemIds", Field::Flippable, Shape::Graphics),
    ("weightMax", Field::MaxWeight, Shape::Number),
    ("maxItems", Field::MaxItems, Shape::Number),
    ("layer", Field::Layer, LAYER),
    ("lowDamage", Field::MinDamage, Shape::Number),
    ("highDamage", Field::MaxDamage, Shape::Number),
    ("defense", Field::Armor, Shape::Number),
    ("hitPoints", Field::Hits, Shape::Number),
    ("speed", Field::Speed, Shape::Number),
    ("physicalResist", resistance("physical"), Shape::Number),
    ("fireResist", resistance("fire"), Shape::Number),
    ("coldResist", resistance("cold"), Shape::Number),
    ("poisonResist", resistance("poison"), Shape::Number),
    ("energyResist", resistance("energy"), Shape::Number),
];

static MOBILE: [Key; 21] = [
    ("title", Field::Title, Shape::Text),
    ("body", Field::Body, Shape::Graphic),
    ("skinHue", Field::Hue, Shape::Hue),
    ("hairHue", Field::HairHue, Shape::Hue),
    ("hairStyle", Field::HairStyle, Shape::Number),
    ("facialHairHue", Field::BeardHue, Shape::Hue),
    ("facialHairStyle", Field::BeardStyle, Shape::Number),
    ("brain", Field::Brain, Shape::Script),
    ("fightMode", Field::FightMode, Shape::Word(&[])),
    ("hits", Field::Hits, Shape::Number),
    ("mana", Field::Mana, Shape::Number),
    ("stamina", Field::Stamina, Shape::Number),
    ("maxHits", Field::MaxHits, Shape::Number),
    ("minDamage", Field::MinDamage, Shape::Number),
    ("maxDamage", Field::MaxDamage, Shape::Number),
    ("armorRating", Field::Armor, Shape::Number),
    ("fame", Field::Fame, Shape::Number),
    ("karma", Field::Karma, Shape::Number),
    ("notoriety", Field::Notoriety, Shape::Word(&NOTORIETIES)),
    ("goldDrop", Field::Gold, Shape::Dice),
    ("controlSlots", Field::ControlSlots, Shape::Number),
];

/// The keys that have a field.
pub(super) fn of(kind: Kind) -> impl Iterator<Item = &'static Key> {
    COMMON.iter().chain(if kind == Kind::Item {
        &ITEM[..]
    } else {
        &MOBILE[..]
    })
}

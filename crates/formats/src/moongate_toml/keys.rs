//! The keys of Moongate's templates. The reader and the printer both go by these tables.
//!
//! A key takes what its field does, unless Moongate's loader is stricter.

use std::ops::RangeInclusive;

use shardwright_content::{Field, FieldType, Kind, Part, Sex, Slot, Target, Text};

use self::Notation::{Dice, Gender, OneOf, Plain, Points, Range, Whole};

/// The maps, by facet id, as folders and files are named.
pub(super) const MAPS: [&str; 6] = [
    "felucca", "trammel", "ilshenar", "malas", "tokuno", "termur",
];

/// The greatest integer that the loader holds.
pub(super) const MOST: i64 = i32::MAX as i64;

/// The male body of each race. The female one follows it.
pub(super) const BODIES: [(&str, u16); 3] = [("human", 400), ("elf", 605), ("gargoyle", 666)];

/// The word for a gender that is left to chance.
pub(super) const RANDOM: &str = "random";

/// The rarity that is followed by a colon and others, of which one is picked.
pub(super) const RANDOM_OF: &str = "random_of";

/// How a value is spelt.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    /// As TOML has it: a string, a boolean or one number.
    Plain,
    /// An integer, where the model allows a fraction.
    Whole,
    /// An integer, or `"min-max"`.
    Range,
    /// An integer, or dice such as `"1d25+95"`.
    Dice,
    /// Dice in whole points, where the model has tenths.
    Points,
    /// An array of integers, of which one is picked.
    OneOf,
    /// A sex, or [`RANDOM`].
    Gender,
}

/// How a key's value is spelt, and which values the loader takes.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub notation: Notation,
    /// In the units of the file.
    pub accepts: FieldType,
}

impl Form {
    /// The least and the greatest whole number that it takes, if it takes such numbers.
    pub fn limits(self) -> Option<(i64, i64)> {
        self.accepts.range().map(RangeInclusive::into_inner)
    }

    /// Whether it is one whole number, and no range or dice.
    pub fn is_integer(self) -> bool {
        self.notation == Plain && self.limits().is_some()
    }
}

/// A key that sets one field.
pub(super) struct Key {
    pub name: &'static str,
    pub field: Field,
    pub form: Form,
}

const fn key(name: &'static str, field: Field, notation: Notation) -> Key {
    let accepts = field.value_type();
    Key {
        name,
        field,
        form: Form { notation, accepts },
    }
}

/// A key that the model has no field for.
const fn raw(name: &'static str, accepts: FieldType) -> Key {
    key(name, Field::Raw(Text::new_static(name)), Plain).only(accepts)
}

impl Key {
    /// For a key of which the loader takes less than the model does.
    const fn only(mut self, accepts: FieldType) -> Key {
        self.form.accepts = accepts;
        self
    }
}

const fn between(min: i64, max: i64) -> FieldType {
    FieldType::Integer { min, max }
}

const SHORT: FieldType = between(0, 0xFFFF);
const COUNT: FieldType = FieldType::COUNT;
const GENDERS: FieldType = FieldType::Word(&[Sex::Male.name(), Sex::Female.name()]);
const RACES: FieldType = FieldType::Word(&[BODIES[0].0, BODIES[1].0, BODIES[2].0]);
const RARITIES: FieldType =
    FieldType::Word(&["common", "uncommon", "rare", "epic", "legendary", RANDOM_OF]);

static ITEM: [Key; 29] = [
    key("item_id", Field::Graphic, Plain),
    key("name", Field::Name, Plain),
    key("comment", Field::Description, Plain),
    raw("rarity", RARITIES),
    key("script_id", Field::Script, Plain),
    key("movable", Field::Movable, Plain),
    key("weight", Field::Weight, Plain),
    key("amount", Field::Amount, Range).only(between(1, MOST)),
    key("stackable", Field::Stackable, Plain),
    key("layer", Field::Layer, Plain),
    raw("two_handed_weapon", FieldType::Flag),
    raw("weapon_type", FieldType::Text),
    key("damage_min", Field::MinDamage, Plain).only(SHORT),
    key("damage_max", Field::MaxDamage, Plain).only(SHORT),
    key("speed", Field::Speed, Plain).only(between(1, 500)),
    key("strength_required", Field::Strength, Plain).only(SHORT),
    key("armor_rating", Field::Armor, Plain).only(between(0, 500)),
    key("max_hits", Field::Hits, Plain).only(SHORT),
    key("dyeable", Field::Dyeable, Plain),
    key("buy_price", Field::BuyPrice, Plain),
    key("sell_price", Field::SellPrice, Plain),
    key("decays", Field::Decays, Plain),
    raw("decay_minutes", between(1, MOST)),
    key("gold", Field::Gold, Dice).only(COUNT),
    key("loot_type", Field::LootType, Plain),
    key("visibility", Field::Visibility, Plain),
    key("hue", Field::Hue, Range),
    key("max_items", Field::MaxItems, Plain).only(COUNT),
    key("max_weight", Field::MaxWeight, Whole),
];

static MOBILE: [Key; 29] = [
    key("name", Field::Name, Plain),
    key("title", Field::Title, Plain),
    key("comment", Field::Description, Plain),
    key("body", Field::Body, Plain),
    raw("race", RACES),
    key("gender", Field::Sex, Gender).only(GENDERS),
    key("skin_hue", Field::Hue, Range),
    key("hair", Field::HairStyle, OneOf),
    key("hair_hue", Field::HairHue, Range),
    key("beard", Field::BeardStyle, OneOf),
    key("beard_hue", Field::BeardHue, Range),
    key("strength", Field::Strength, Dice).only(COUNT),
    key("dexterity", Field::Dexterity, Dice).only(COUNT),
    key("intelligence", Field::Intelligence, Dice).only(COUNT),
    key("hits", Field::Hits, Dice).only(COUNT),
    key("mana", Field::Mana, Dice).only(COUNT),
    key("stamina", Field::Stamina, Dice).only(COUNT),
    key("damage", Field::Damage, Dice).only(COUNT),
    key("armor", Field::Armor, Dice).only(COUNT),
    key("karma", Field::Karma, Dice).only(between(-MOST / 2, MOST / 2)),
    key("fame", Field::Fame, Dice).only(COUNT),
    key("gold", Field::Gold, Dice).only(COUNT),
    key("notoriety", Field::Notoriety, Plain),
    key("movement", Field::Movement, Plain),
    key("script_id", Field::Brain, Plain),
    key("visibility", Field::Visibility, Plain),
    raw("npc_guild", FieldType::Script),
    raw("flee_at", between(-1, 100)),
    raw("blood_hue", between(-1, 0xFFFF)),
];

/// The keys of a piece of equipment that become its fields.
pub(super) static EQUIPMENT_KEYS: [Key; 2] = [
    key("hue", Field::Hue, Range),
    key("gender", Field::Sex, Plain).only(GENDERS),
];

/// The fields that a template does not take from its base.
pub(super) static NOT_INHERITED: [Field; 2] =
    [Field::Description, Field::Raw(Text::new_static("rarity"))];

/// The key of a template's loot, and the label of its parts. The list replaces the base's.
pub(super) const LOOT: &str = "loot";
/// As [`LOOT`], for a mobile's equipment.
pub(super) const EQUIPMENT: &str = "equipment";

/// One roll on a table of `loot`.
pub(super) fn loot(table: Target, owner: Kind) -> Part {
    let slot = match owner {
        Kind::Item => Slot::Inside,
        _ => Slot::Pack,
    };
    Part::new(slot, table)
}

/// The property that holds a shop's vendor until that template is given the shop.
pub(super) const VENDOR: &str = "vendor";

/// A sub-table, such as `[mobile.skills]`.
pub(super) struct Group {
    pub name: &'static str,
    /// The field of each of its keys.
    pub field: fn(Text) -> Field,
    pub form: Form,
}

impl Group {
    /// The keys that it takes. If there are none, it takes any.
    pub fn keys(&self) -> &'static [&'static str] {
        let field = (self.field)(Text::default());
        field.info().keys.unwrap_or_default()
    }
}

const fn group(
    name: &'static str,
    field: fn(Text) -> Field,
    notation: Notation,
    accepts: FieldType,
) -> Group {
    Group {
        name,
        field,
        form: Form { notation, accepts },
    }
}

const TAGS: Group = group("tags", Field::Param, Plain, FieldType::Text);

static MOBILE_GROUPS: [Group; 4] = [
    group("skills", Field::Skill, Points, between(0, 120)),
    group("resistances", Field::Resistance, Dice, between(0, 100)),
    group("sounds", Field::Sound, Plain, COUNT),
    TAGS,
];

/// The keys and the sub-tables of an item or a mobile, in the order in which they are read.
pub(super) fn of(kind: Kind) -> (&'static [Key], &'static [Group]) {
    match kind {
        Kind::Item => (&ITEM, &[TAGS]),
        _ => (&MOBILE, &MOBILE_GROUPS),
    }
}

/// The keys of a region that are true or false.
pub(super) const REGION_SWITCHES: [&str; 10] = [
    "guarded",
    "instant_logout",
    "housing",
    "recall_in",
    "recall_out",
    "gate_in",
    "gate_out",
    "mark",
    "teleport_in",
    "teleport_out",
];

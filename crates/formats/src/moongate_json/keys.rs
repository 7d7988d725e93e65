//! The keys of item and mobile templates. The reader and the printer both go by these tables.

use shardwright_content::{Field, FieldType, Kind, Notoriety, Text, Value};

use self::Notation::{Dice, Hexadecimal, PascalCase, Plain};

/// How Moongate spells a key's value. Any number is read in any of the spellings.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    /// As JSON has it. A hue may also be `hue(min:max)`.
    Plain,
    /// A text such as `0x0E75`.
    Hexadecimal,
    /// A number, or dice such as `dice(1d4+1)`.
    Dice,
    /// A word such as `GameMaster`, which the model has in snake case.
    PascalCase,
}

/// A key that sets one field.
pub(super) struct Key {
    pub name: &'static str,
    pub field: Field,
    pub notation: Notation,
    /// The field's type, unless the layout takes less.
    pub accepts: FieldType,
}

const fn key(name: &'static str, field: Field, notation: Notation) -> Key {
    let accepts = field.value_type();
    Key {
        name,
        field,
        notation,
        accepts,
    }
}

const fn resistance(name: &'static str, element: &'static str) -> Key {
    key(name, Field::Resistance(Text::new_static(element)), Plain)
}

impl Key {
    const fn only(mut self, accepts: FieldType) -> Key {
        self.accepts = accepts;
        self
    }
}

static COMMON: [Key; 7] = [
    key("name", Field::Name, Plain),
    key("category", Field::Category, Plain),
    key("description", Field::Description, Plain),
    key("tags", Field::Tags, Plain),
    key("strength", Field::Strength, Plain),
    key("dexterity", Field::Dexterity, Plain),
    key("intelligence", Field::Intelligence, Plain),
];

static ITEM: [Key; 24] = [
    key("itemId", Field::Graphic, Hexadecimal),
    key("hue", Field::Hue, Plain),
    key("goldValue", Field::BuyPrice, Dice),
    key("weight", Field::Weight, Plain),
    key("isMovable", Field::Movable, Plain),
    key("stackable", Field::Stackable, Plain),
    key("dyeable", Field::Dyeable, Plain),
    key("scriptId", Field::Script, Plain),
    key("lootType", Field::LootType, PascalCase),
    key("visibility", Field::Visibility, PascalCase),
    key("flippableItemIds", Field::Flippable, Hexadecimal),
    key("weightMax", Field::MaxWeight, Plain).only(FieldType::NUMBER),
    key("maxItems", Field::MaxItems, Plain),
    key("layer", Field::Layer, PascalCase),
    key("lowDamage", Field::MinDamage, Plain),
    key("highDamage", Field::MaxDamage, Plain),
    key("defense", Field::Armor, Plain),
    key("hitPoints", Field::Hits, Plain),
    key("speed", Field::Speed, Plain),
    resistance("physicalResist", "physical"),
    resistance("fireResist", "fire"),
    resistance("coldResist", "cold"),
    resistance("poisonResist", "poison"),
    resistance("energyResist", "energy"),
];

static MOBILE: [Key; 21] = [
    key("title", Field::Title, Plain),
    key("body", Field::Body, Hexadecimal),
    key("skinHue", Field::Hue, Plain),
    key("hairHue", Field::HairHue, Plain),
    key("hairStyle", Field::HairStyle, Plain),
    key("facialHairHue", Field::BeardHue, Plain),
    key("facialHairStyle", Field::BeardStyle, Plain),
    key("brain", Field::Brain, Plain),
    key("fightMode", Field::FightMode, PascalCase),
    key("hits", Field::Hits, Plain),
    key("mana", Field::Mana, Plain),
    key("stamina", Field::Stamina, Plain),
    key("maxHits", Field::MaxHits, Plain),
    key("minDamage", Field::MinDamage, Plain),
    key("maxDamage", Field::MaxDamage, Plain),
    key("armorRating", Field::Armor, Plain),
    key("fame", Field::Fame, Plain),
    key("karma", Field::Karma, Plain),
    key("notoriety", Field::Notoriety, PascalCase),
    key("goldDrop", Field::Gold, Dice),
    key("controlSlots", Field::ControlSlots, Plain),
];

/// The keys of a piece of equipment that become its fields. `name` names the piece for builders,
/// and is not the item's.
pub(super) static EQUIPMENT: [Key; 3] = [
    key("layer", Field::Layer, PascalCase),
    key("hue", Field::Hue, Plain),
    key("name", Field::Raw(Text::new_static("equipment")), Plain).only(FieldType::Text),
];

/// The keys that have a field.
pub(super) fn of(kind: Kind) -> impl Iterator<Item = &'static Key> {
    let own: &[Key] = match kind {
        Kind::Item => &ITEM,
        _ => &MOBILE,
    };
    COMMON.iter().chain(own)
}

/// The keys that the layout has and the model does not. They are kept as raw fields.
#[rustfmt::skip]
pub(super) fn kept(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Item => &[
            "rarity", "gumpId", "bookId", "containerLayoutId", "weaponSkill", "hitSound",
            "missSound", "ammo", "ammoFx", "baseRange", "maxRange", "usesRemaining", "strengthAdd",
            "dexterityAdd", "intelligenceAdd", "hitChanceIncrease", "defenseChanceIncrease",
            "damageIncrease", "swingSpeedIncrease", "spellDamageIncrease", "fasterCasting",
            "fasterCastRecovery", "lowerManaCost", "lowerReagentCost", "luck", "spellChanneling",
        ],
        _ => &[
            "tamingDifficulty", "provocationDifficulty", "pacificationDifficulty", "canRun",
            "fleesAtHitsPercent", "spellAttackType", "spellAttackDelay", "sellProfileId",
            "defaultFactionId", "rangePerception", "rangeFight",
        ],
    }
}

/// The layout's sounds, each with the model's name for it.
pub(super) const SOUNDS: [(&str, &str); 5] = [
    ("StartAttack", "start_attack"),
    ("Idle", "idle"),
    ("Attack", "attack"),
    ("Defend", "hurt"),
    ("Die", "death"),
];

/// What a template without a base has unless it says otherwise.
pub(super) fn defaults(kind: Kind) -> Vec<(Field, Value)> {
    match kind {
        Kind::Item => vec![(Field::Movable, Value::Flag(false))],
        _ => vec![
            (Field::Strength, Value::number(50)),
            (Field::Dexterity, Value::number(50)),
            (Field::Intelligence, Value::number(50)),
            (Field::Hits, Value::number(100)),
            (Field::Mana, Value::number(100)),
            (Field::Stamina, Value::number(100)),
            (Field::Notoriety, Notoriety::Innocent.into()),
        ],
    }
}

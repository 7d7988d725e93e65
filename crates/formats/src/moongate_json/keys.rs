//! The keys of item and mobile templates, each with its field and the shape of its value.

use shardwright_content::{
    Diagnostic, Field, Kind, Records, Roll, RollError, Text, Value, codes, same_key, snake_case,
};

use crate::diagnostics::Parsed;
use crate::syntax::Shape as Form;
use crate::syntax::json::Json;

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

/// The keys that the layout has and the model does not. They are kept as raw fields.
#[rustfmt::skip]
pub(super) fn kept(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Item => &[
            "rarity", "gumpId", "bookId", "containerLayoutId", "weaponSkill", "hitSound", "missSound", "ammo", "ammoFx",
            "baseRange", "maxRange", "usesRemaining", "strengthAdd", "dexterityAdd", "intelligenceAdd",
            "hitChanceIncrease", "defenseChanceIncrease", "damageIncrease", "swingSpeedIncrease", "spellDamageIncrease",
            "fasterCasting", "fasterCastRecovery", "lowerManaCost", "lowerReagentCost", "luck", "spellChanneling",
        ],
        _ => &[
            "tamingDifficulty", "provocationDifficulty", "pacificationDifficulty", "canRun", "fleesAtHitsPercent",
            "spellAttackType", "spellAttackDelay", "sellProfileId", "defaultFactionId", "rangePerception", "rangeFight",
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
    if kind == Kind::Item {
        return vec![(Field::Movable, Value::Flag(false))];
    }
    let stats = [Field::Strength, Field::Dexterity, Field::Intelligence]
        .map(|field| (field, Value::number(50)));
    let pools = [Field::Hits, Field::Mana, Field::Stamina].map(|field| (field, Value::number(100)));
    stats
        .into_iter()
        .chain(pools)
        .chain([(Field::Notoriety, Value::text("innocent"))])
        .collect()
}

impl Shape {
    pub fn read(self, json: Json, records: &mut Records) -> Parsed<Value> {
        let each = |shape: Shape, records: &mut Records| -> Parsed<Value> {
            json.elements()
                .map(|element| shape.read(element, records))
                .collect::<Parsed<_>>()
                .map(Value::List)
        };
        Ok(match self {
            Shape::Script if json.str()?.eq_ignore_ascii_case("none") => Value::Unset,
            Shape::Text | Shape::Script => Value::Text(json.text(records)?),
            Shape::Word(words) => {
                let written = json.str()?;
                let known = words.iter().find(|word| same_key(word, written));
                Value::Text(
                    known.map_or_else(|| snake_case(written), |word| Text::new_static(word)),
                )
            }
            Shape::Flag => Value::Flag(json.flag()?),
            Shape::Number | Shape::Graphic | Shape::Hue | Shape::Dice => Value::Number(roll(json)?),
            Shape::Decimal => Value::Decimal(json.decimal()?),
            Shape::Texts => each(Shape::Text, records)?,
            Shape::Graphics => each(Shape::Graphic, records)?,
        })
    }
}

pub(super) fn roll(json: Json) -> Parsed<Roll> {
    let Some(text) = json.as_str() else {
        return json.integer().map(Roll::Fixed);
    };
    text.parse().map_err(|error| {
        let code = match error {
            RollError::Syntax => {
                return json.expected("a number, `hue(min:max)` or dice such as `dice(1d4+1)`");
            }
            RollError::TooManyDice | RollError::TooDeep => codes::LIMIT_EXCEEDED,
            _ => codes::BAD_VALUE,
        };
        Diagnostic::new(
            code,
            json.span(),
            format!("{} cannot be rolled: {error}", json.key),
        )
    })
}

/// A value that has no shape, as near to how it is written as the model can keep it.
pub(super) fn raw(json: Json) -> Value {
    if json.shape() == Form::Flag {
        Value::Flag(json.flag() == Ok(true))
    } else if json.shape() == Form::Number {
        json.integer::<i64>()
            .map(Value::number)
            .or_else(|_| json.decimal().map(Value::Decimal))
            .unwrap_or(Value::Unset)
    } else if json.shape() == Form::List {
        Value::List(json.elements().map(raw).collect())
    } else {
        Value::Text(json.as_written())
    }
}

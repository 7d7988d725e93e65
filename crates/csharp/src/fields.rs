//! Which C# property is which field of the model.

use shardwright_content::{self as content, Field, Kind, Layer, Reference, Roll, Text};

use crate::value::{Value, tenths};

const SHARED: &[(&str, Field)] = &[("Name", Field::Name), ("Hue", Field::Hue)];

const OF_ITEMS: &[(&str, Field)] = &[
    ("ItemID", Field::Graphic),
    ("Weight", Field::Weight),
    ("Movable", Field::Movable),
    ("Stackable", Field::Stackable),
    ("Amount", Field::Amount),
    ("Layer", Field::Layer),
    ("Light", Field::Light),
    ("LootType", Field::LootType),
    ("LabelNumber", Field::LabelNumber),
];

const OF_MOBILES: &[(&str, Field)] = &[
    ("Body", Field::Body),
    ("BodyValue", Field::Body),
    ("Title", Field::Title),
    ("CorpseName", Field::CorpseName),
    ("Female", Field::Sex),
    ("BaseSoundID", Field::BaseSound),
    ("HairItemID", Field::HairStyle),
    ("HairHue", Field::HairHue),
    ("FacialHairItemID", Field::BeardStyle),
    ("FacialHairHue", Field::BeardHue),
    ("Str", Field::Strength),
    ("RawStr", Field::Strength),
    ("Dex", Field::Dexterity),
    ("RawDex", Field::Dexterity),
    ("Int", Field::Intelligence),
    ("RawInt", Field::Intelligence),
    ("HitsMaxSeed", Field::Hits),
    ("StamMaxSeed", Field::Stamina),
    ("ManaMaxSeed", Field::Mana),
    ("DamageMin", Field::MinDamage),
    ("DamageMax", Field::MaxDamage),
    ("VirtualArmor", Field::Armor),
    ("Fame", Field::Fame),
    ("Karma", Field::Karma),
    ("AI", Field::Ai),
    ("FightMode", Field::FightMode),
    ("MinTameSkill", Field::TameSkill),
    ("ControlSlots", Field::ControlSlots),
    ("IsParagon", Field::Paragon),
    ("Movement", Field::Movement),
    ("Notoriety", Field::Notoriety),
];

/// Properties that `engine.cs` turns into fields, and that are therefore not kept under their own
/// names too.
pub const DESCRIBED: [&str; 11] = [
    "DefaultName",
    "DefaultWeight",
    "AlwaysMurderer",
    "AlwaysAttackable",
    "Meat",
    "Hides",
    "Feathers",
    "Wool",
    "Scales",
    "Fur",
    "DragonBlood",
];

/// The fields whose being unknown is worth a warning.
pub const ESSENTIAL: [Field; 7] = [
    Field::Body,
    Field::Graphic,
    Field::Name,
    Field::Strength,
    Field::Dexterity,
    Field::Intelligence,
    Field::Hits,
];

/// The field that a property of an item or a mobile stands for.
pub fn field_of(kind: Kind, property: &str) -> Option<Field> {
    let own = if kind == Kind::Mobile {
        OF_MOBILES
    } else {
        OF_ITEMS
    };
    SHARED
        .iter()
        .chain(own)
        .find(|(name, _)| *name == property)
        .map(|(_, field)| field.clone())
}

/// Whether a template shows a field. By C#'s custom, only what is public starts with a capital.
pub fn is_shown(field: &Field) -> bool {
    !matches!(field, Field::Raw(name) if !name.starts_with(char::is_uppercase))
}

/// The model's name for a member of `Layer`.
pub fn layer_named(name: &str) -> Option<&'static str> {
    Layer::named(name).map(Layer::name)
}

/// A leaf in the model's units. None where it gives the field nothing.
pub fn convert(field: &Field, value: &Value) -> Option<content::Value> {
    use content::Value as Model;
    let text = |text: &str| Some(Model::text(text));
    match (field, value) {
        (Field::Sex, Value::Flag(is_female)) => text(if *is_female { "female" } else { "male" }),
        (Field::Layer, Value::Symbol(layer)) => text(layer_named(&layer.name)?),
        (Field::Layer, Value::Integer(number)) => text(Layer::numbered(*number)?.name()),
        (Field::LootType, Value::Symbol(kind)) => text(&kind.name.to_lowercase()),
        (Field::Ai, Value::Symbol(ai)) => text(ai.name.trim_start_matches("AI_")),
        (Field::Weight, Value::Integer(stones)) => Some(Model::Decimal(*stones as f64)),
        (Field::TameSkill, _) => tenths(value).roll().map(Model::Number),
        (Field::Flippable, Value::Array(graphics)) => {
            let graphics = graphics.elements.iter();
            let numbers = graphics.map(|graphic| graphic.roll().map(Model::Number));
            numbers.collect::<Option<_>>().map(Model::List)
        }
        (_, Value::Real(number)) => number.is_finite().then_some(Model::Decimal(*number)),
        (_, Value::Flag(flag)) => Some(Model::Flag(*flag)),
        (_, Value::Text(written)) => text(written),
        (_, Value::Symbol(symbol)) => text(&symbol.name),
        (_, Value::NameFrom(list)) => {
            Some(Model::Draw(Reference::new(Kind::Names, Text::clone(list))))
        }
        (_, Value::FromClient) => Some(Model::Client),
        _ => value.roll().map(Roll::into),
    }
}

//! The properties of a class in C# that the model has no field for. Those that are overridden are
//! kept if every C# server has them, and those that are set if this one has.

use shardwright_content::{Field, Format, Text, Value};
use shardwright_formats::print::csharp::{Expression, Override, Statement};
use shardwright_servers::ItemSort;

use super::Scribe;
use super::items::overriding;
use super::values::{Sheet, fits_an_int};
use crate::fit::classes::PropertyType;

/// The server gives a map by this, so the class needs no loot for it.
pub(super) const TREASURE_MAP_LEVEL: &str = "TreasureMapLevel";

#[rustfmt::skip]
const FLAGS: [&str; 14] = [
    "AutoDispel", "BardImmune", "BleedImmune", "CanAngerOnTame", "CanFly", "CanRummageCorpses",
    "CanTeach", "ClickTitle", "InitialInnocent", "IsInvulnerable", "ReacquireOnMovement",
    "ShowFameTitle", "Uncalmable", "Unprovokable",
];

#[rustfmt::skip]
const OF_WEAPONS: [&str; 10] = [
    "AosMinDamage", "AosMaxDamage", "AosSpeed", "AosStrengthReq", "OldMinDamage", "OldMaxDamage",
    "OldSpeed", "OldStrengthReq", "InitMinHits", "InitMaxHits",
];

#[rustfmt::skip]
const OF_ARMOR: [&str; 10] = [
    "ArmorBase", "AosStrReq", "OldStrReq", "BasePhysicalResistance", "BaseFireResistance",
    "BaseColdResistance", "BasePoisonResistance", "BaseEnergyResistance", "InitMinHits",
    "InitMaxHits",
];

/// A property whose type is an enum.
struct Choice {
    property: &'static str,
    type_name: &'static str,
    /// The values that all servers spell alike.
    values: &'static [&'static str],
}

#[rustfmt::skip]
const CHOICES: [Choice; 5] = [
    Choice { property: "FavoriteFood", type_name: "FoodType", values: &["Meat", "GrainsAndHay", "Fish", "Eggs", "Gold"] },
    Choice { property: "HideType", type_name: "HideType", values: &["Regular", "Spined", "Horned", "Barbed"] },
    Choice { property: "MeatType", type_name: "MeatType", values: &["Ribs", "Bird", "LambLeg"] },
    Choice { property: "ScaleType", type_name: "ScaleType", values: &["Red", "Yellow", "Black", "Green", "White", "Blue", "All"] },
    Choice { property: "PackInstinct", type_name: "PackInstinct", values: &["Canine", "Ostard", "Feline", "Arachnid", "Daemon", "Bear", "Equine", "Bull"] },
];

fn raw(name: &str) -> Field {
    Field::Raw(name.into())
}

/// Adds an override, unless a field of the model has given the same one.
fn add(signature: String, value: Expression, overrides: &mut Vec<Override>) {
    if overrides.iter().all(|known| known.signature != signature) {
        overrides.push(overriding(&signature, value));
    }
}

fn add_numbers(names: &[&str], sheet: &mut Sheet, overrides: &mut Vec<Override>) {
    for name in names {
        if let Some(number) = sheet.take_roll(&raw(name)) {
            add(format!("int {name}"), Expression::Number(number), overrides);
        }
    }
}

pub(super) fn of_item(sort: Option<ItemSort>, sheet: &mut Sheet, overrides: &mut Vec<Override>) {
    if let Some(label) = sheet.take_roll(&Field::LabelNumber) {
        add(
            "int LabelNumber".into(),
            Expression::Number(label),
            overrides,
        );
    }
    match sort {
        Some(ItemSort::Weapon) => add_numbers(&OF_WEAPONS, sheet, overrides),
        Some(ItemSort::Armor) => add_numbers(&OF_ARMOR, sheet, overrides),
        _ => {}
    }
}

pub(super) fn of_creature(sheet: &mut Sheet, overrides: &mut Vec<Override>) {
    add_numbers(&[TREASURE_MAP_LEVEL], sheet, overrides);
    for name in FLAGS {
        if let Some(flag) = sheet.take_flag(&raw(name)) {
            add(format!("bool {name}"), Expression::flag(flag), overrides);
        }
    }
    for Choice {
        property,
        type_name,
        values,
    } in CHOICES
    {
        let shared = |value: &Value| {
            let written = value.as_text()?;
            values.iter().find(|own| **own == written)
        };
        if let Some(value) = sheet.take(&raw(property), shared) {
            let value = Expression::code(format!("{type_name}.{value}"));
            add(format!("{type_name} {property}"), value, overrides);
        }
    }
}

impl Scribe<'_> {
    /// Sets what a class in C# set, if the server's `base` has a property of that name and type.
    pub(super) fn further_properties(&self, base: &str, sheet: &mut Sheet) -> Vec<Statement> {
        let mut code = Vec::new();
        sheet.values.retain(|field, setting| {
            let is_of_script = self.content.format_of(setting.span) == Some(Format::CSharp);
            let Field::Raw(path) = field else {
                return true;
            };
            let own_type = self.server.type_of(base, path).filter(|_| is_of_script);
            let value = own_type.and_then(|own_type| typed(&setting.value, own_type));
            let is_left = value.is_none();
            code.extend(value.map(|value| Statement::AssignNamed(path.clone(), value)));
            is_left
        });
        code
    }
}

fn typed(value: &Value, wanted: PropertyType) -> Option<Expression> {
    Some(match (wanted, value) {
        (PropertyType::Plain("bool"), Value::Flag(flag)) => Expression::flag(*flag),
        (PropertyType::Plain("string"), Value::Text(text)) => Expression::Text(text.clone()),
        (PropertyType::Plain("double"), Value::Decimal(number)) if number.is_finite() => {
            Expression::Decimal(*number)
        }
        (PropertyType::Plain("int" | "double"), _) => {
            Expression::Number(value.as_roll().filter(fits_an_int)?)
        }
        (PropertyType::Enum(name, values), Value::Text(own)) if values.contains(own) => {
            Expression::Code(Text::from(format!("{name}.{own}")))
        }
        _ => return None,
    })
}

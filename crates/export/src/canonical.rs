//! Changes of spelling that keep a record's meaning.
//!
//! Fitting makes them without naming a loss, and verification makes them on both sides before it
//! compares.

use std::sync::LazyLock;

use shardwright_content::{
    Activation, Bounds, DoorKind, Object, Point, Pool, Properties, Role, Text, loose_key,
    parse_integer,
};
use shardwright_formats::print::runuo::is_stock_door;

/// The class of an object that does nothing.
pub(crate) const STATIC: &str = "Static";

static STOCK_DOORS: LazyLock<Vec<DoorKind>> = LazyLock::new(|| DoorKind::stock().collect());

/// The value of the first property with exactly this name.
pub(crate) fn property<'p>(properties: &'p Properties, name: &str) -> Option<&'p Text> {
    let (_, value) = properties.iter().find(|(known, _)| known == name)?;
    Some(value)
}

/// The stock class that does what an object does. A door has one only if its graphic is a stock
/// door's.
pub(crate) fn class_for_role(object: &Object) -> Option<&'static str> {
    Some(match &object.role {
        Role::Item | Role::Sign => STATIC,
        Role::Door { .. } => {
            let mut kinds = STOCK_DOORS.iter();
            &kinds
                .find(|kind| kind.facing_of(object.graphic).is_some())?
                .name
        }
        Role::Spawner(_) => "Spawner",
        Role::Teleporter(link) => match link.activation {
            Activation::Enter => "Teleporter",
            Activation::Use => "InteractionTeleporter",
            Activation::Speech { .. } => "KeywordTeleporter",
            Activation::Skill { .. } => "SkillTeleporter",
        },
    })
}

/// Writes out what an object leaves unsaid: the class that its role implies, and the facing that a
/// stock door's graphic shows. ModernUO does not place a stock door whose header has no parameters.
pub(crate) fn spell_out(object: &mut Object) {
    if object.type_name.is_empty() {
        object.type_name = class_for_role(object).unwrap_or_default().into();
    }
    if object.role == (Role::Door { facing: None }) && is_stock_door(&object.type_name) {
        let facing = STOCK_DOORS
            .iter()
            .find_map(|kind| kind.facing_of(object.graphic));
        object.role = Role::Door {
            facing: Some(facing.unwrap_or_default()),
        };
    }
}

/// An object's properties in order, with one spelling for each name, number and flag.
pub(crate) fn object_properties(object: &Object) -> Properties {
    let mut properties = Properties::new();
    for (name, value) in &object.properties {
        let value = match parse_integer(value) {
            Some(number) => number.to_string().into(),
            None if value.is_empty() || value.eq_ignore_ascii_case("true") => "true".into(),
            None if value.eq_ignore_ascii_case("false") => "false".into(),
            None => value.clone(),
        };
        properties.push((loose_key(name), value));
    }
    properties.sort();
    properties
}

/// The heights of some bounds, unless they allow every height.
pub(crate) fn limiting_heights(bounds: &Bounds) -> Option<(i32, i32)> {
    bounds
        .heights
        .filter(|(low, high)| low > Point::HEIGHTS.start() || high < Point::HEIGHTS.end())
}

/// Gives a pool's entries the smallest weights and caps that behave as theirs do.
pub(crate) fn simplify_pool(pool: &mut Pool) {
    let mut divisor = 0;
    for entry in &mut pool.entries {
        let mut weight = entry.weight.unwrap_or(1);
        let mut cap = entry.cap.unwrap_or(u32::MAX).min(pool.cap);
        if weight == 0 || cap == 0 {
            weight = 0;
            cap = 0;
        }
        entry.weight = Some(weight);
        entry.cap = Some(cap);
        divisor = common_divisor(divisor, weight);
    }
    for entry in &mut pool.entries {
        entry.weight = entry.weight.map(|weight| weight / divisor.max(1));
    }
}

fn common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 {
        one
    } else {
        common_divisor(other, one % other)
    }
}

/// What one kind of spawner calls the properties of a proximity trigger.
pub(crate) struct TriggerNames {
    /// The message to the player who sets it off.
    pub message: &'static str,
    /// Whether it spawns at once.
    pub instant: &'static str,
}

impl TriggerNames {
    pub const MODERNUO: TriggerNames = TriggerNames {
        message: "spawnMessage",
        instant: "instant",
    };
    pub const XML_SPAWNER: TriggerNames = TriggerNames {
        message: "ProximityTriggerMessage",
        instant: "SpawnOnTrigger",
    };

    /// Gives a spawner's properties these names, whichever they have.
    pub fn apply(&self, properties: &mut Properties) {
        let all = [TriggerNames::MODERNUO, TriggerNames::XML_SPAWNER];
        for (name, value) in properties {
            if all.iter().any(|names| names.message == name) {
                *name = self.message.into();
            } else if all.iter().any(|names| names.instant == name) {
                *name = self.instant.into();
                *value = value.to_ascii_lowercase().into();
            }
        }
    }
}

//! Changes of spelling that keep a record's meaning.
//!
//! Fitting makes them without naming a loss, and verification makes them on both sides before it
//! compares.

pub(crate) use shardwright_content::canonical::{
    STATIC, class_for_role, limiting_heights, simplify_pool,
};
use shardwright_content::canonical::{STOCK_DOORS, plain_value};
use shardwright_content::{Object, Properties, Role, Text, loose_key};
use shardwright_formats::print::runuo::is_stock_door;

/// The value of the first property with exactly this name.
pub(crate) fn property<'p>(properties: &'p Properties, name: &str) -> Option<&'p Text> {
    let (_, value) = properties.iter().find(|(known, _)| known == name)?;
    Some(value)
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
        properties.push((loose_key(name), plain_value(value)));
    }
    properties.sort();
    properties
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

//! The names by which a loss says which record it changes, and which of its fields.

use std::fmt;

use shardwright_content::{
    Definition, Field, Kind, Span, Subject, Table, Template, Text, loose_key, same_key,
};

use crate::Impact;
use crate::canonical::TriggerNames;

/// A template or a table. Two definitions can share an id or a key, but not both.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct DefinitionId {
    pub kind: Kind,
    pub id: Text,
    key: Text,
}

impl From<Definition<'_>> for DefinitionId {
    fn from(definition: Definition) -> DefinitionId {
        DefinitionId {
            kind: definition.kind(),
            id: definition.id().clone(),
            key: definition.key().clone(),
        }
    }
}

impl From<&Template> for DefinitionId {
    fn from(template: &Template) -> DefinitionId {
        Definition::Template(template).into()
    }
}

impl From<&Table> for DefinitionId {
    fn from(table: &Table) -> DefinitionId {
        Definition::Table(table).into()
    }
}

/// A record of the sources.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum RecordId {
    /// The records of a subject that are written at a span. Twins share it, and so share their
    /// losses.
    Written(Subject, Span),
    Defined(DefinitionId),
}

impl RecordId {
    pub fn of(definition: impl Into<DefinitionId>) -> RecordId {
        RecordId::Defined(definition.into())
    }
}

macro_rules! aspects {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// A field of a record, as far as losses and verification tell fields apart.
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Aspect {
            $($(#[$doc])* $variant,)*
            /// One of the record's properties, by its loose key.
            Property(Text),
            /// A field of a template.
            Field(Field),
        }

        impl fmt::Display for Aspect {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Aspect::$variant => formatter.write_str($name),)*
                    Aspect::Property(key) => write!(formatter, "properties.{key}"),
                    Aspect::Field(field) => field.fmt(formatter),
                }
            }
        }
    };
}

aspects! {
    /// The record is left out. That excuses its absence, and no change to one that is there.
    Record "record",
    Id "id",
    Name "name",
    Place "place",
    /// Any of the record's properties.
    Properties "properties",

    Type "type",
    Graphic "graphic",
    Hue "hue",
    Role "role",
    /// What a decoration's line says after the coordinates.
    Rest "rest",
    Text "text",
    Destination "destination",
    AnyHeight "any_height",
    Categories "categories",

    Area "area",
    Heights "heights",
    Exclusions "exclude",
    Spots "spots",
    Trigger "trigger",
    Delays "delays",
    WalkingRange "walking_range",
    Home "home_is_spawn_point",
    Team "team",
    Group "group",
    Stopped "stopped",
    PerRefill "per_refill",
    MaxAttempts "max_attempts",
    Floor "floor",
    OnlyOutside "only_outside",
    NearCentre "near_centre",
    /// How a spawner's entries are divided between caps.
    Pools "pools",
    /// How many things a spawner keeps alive.
    Cap "cap",

    /// Which things a spawner or a table gives.
    Entries "entries",
    /// How often it gives each.
    Weights "weights",
    /// How many it gives at a time.
    Amounts "amounts",
    EntryCaps "entry_caps",
    EntryProperties "entry_properties",

    Base "base",
    Variants "variants",
    /// How a value comes about, as opposed to what it can be.
    Statements "statements",
    /// The items that a mobile can wear.
    Equipment "equipment",
    /// The items that a template can carry, hold or drop.
    Loot "loot",
    /// The items that a vendor trades.
    Shop "shop",
    /// Any other part, and the hues and other fields of parts.
    Parts "parts",
}

impl Aspect {
    /// What a player notices of a change to this field.
    pub fn impact(&self) -> Impact {
        use Aspect::*;
        match self {
            Record => Impact::Missing,
            Id | Place | Rest | Categories | Spots | MaxAttempts | Pools | Base | Statements => {
                Impact::Unseen
            }
            Name | Properties | Property(_) | Delays | WalkingRange | Home | PerRefill
            | NearCentre | EntryCaps | EntryProperties | Variants | Parts | Field(_) => {
                Impact::Slight
            }
            _ => Impact::Changed,
        }
    }

    /// A property. One that two kinds of spawner name differently is the same under both names.
    pub fn property(name: &str) -> Aspect {
        let name = if same_key(name, TriggerNames::XML_SPAWNER.message) {
            TriggerNames::MODERNUO.message
        } else if same_key(name, TriggerNames::XML_SPAWNER.instant) {
            TriggerNames::MODERNUO.instant
        } else {
            name
        };
        Aspect::Property(loose_key(name))
    }
}

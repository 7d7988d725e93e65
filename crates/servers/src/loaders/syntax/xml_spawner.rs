//! The fields of XmlSpawner's `<Points>`.

use self::SpawnerValue::{
    Count, Decimal, Entries, Facet, Flag, Integer, OldEntries, Running, Text,
};
use super::{Lack, SPAWNS_NOTHING};

/// A column of the table that XmlSpawner makes of a file.
#[derive(Debug)]
pub struct SpawnerField {
    /// The name that the loader asks for.
    pub name: &'static str,
    /// What it holds.
    pub value: SpawnerValue,
    /// What comes of it when it is written and cannot be read.
    pub if_unread: Lack,
    /// Whether the same comes of leaving it out.
    pub is_needed: bool,
}

/// The kinds of value in an XmlSpawner file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpawnerValue {
    /// Anything.
    Text,
    /// A decimal whole number.
    Integer,
    /// The same. Below 1, nothing spawns.
    Count,
    /// A number with a fraction.
    Decimal,
    /// `true` or `false`.
    Flag,
    /// The same, but the loader starts the spawner whatever this says.
    Running,
    /// A facet's name or number.
    Facet,
    /// Entries with `:OBJ=` between them.
    Entries,
    /// Entries with `:` between them.
    OldEntries,
}

const fn optional(name: &'static str, value: SpawnerValue) -> SpawnerField {
    SpawnerField {
        name,
        value,
        if_unread: Lack::Noticed("uses its default"),
        is_needed: false,
    }
}

const fn needed(name: &'static str, value: SpawnerValue, if_unread: Lack) -> SpawnerField {
    SpawnerField {
        name,
        value,
        if_unread,
        is_needed: true,
    }
}

const fn entries(name: &'static str, value: SpawnerValue) -> SpawnerField {
    SpawnerField {
        if_unread: SPAWNS_NOTHING,
        ..optional(name, value)
    }
}

const REFUSED: Lack = Lack::Fatal("refuses the spawner");
const MISPLACED: Lack = Lack::Noticed("puts the spawner on the facet of whoever loads the file");

#[rustfmt::skip]
pub(super) const FIELDS: &[SpawnerField] = &[
    needed("CentreX", Integer, REFUSED), needed("CentreY", Integer, REFUSED),
    needed("CentreZ", Integer, REFUSED), needed("Map", Facet, MISPLACED),
    optional("IsRunning", Running),
    entries("Objects2", Entries), entries("Objects", OldEntries),
    optional("MaxCount", Count),

    optional("X", Integer), optional("Y", Integer), optional("Width", Integer),
    optional("Height", Integer), optional("Range", Integer), optional("MinDelay", Integer),
    optional("MaxDelay", Integer), optional("ProximityRange", Integer), optional("Team", Integer),
    optional("Amount", Integer), optional("ProximityTriggerSound", Integer),
    optional("TODMode", Integer), optional("KillReset", Integer),
    optional("SequentialSpawning", Integer), optional("ContainerX", Integer),
    optional("ContainerY", Integer), optional("ContainerZ", Integer),

    optional("Duration", Decimal), optional("DespawnTime", Decimal),
    optional("TriggerProbability", Decimal), optional("MinRefractory", Decimal),
    optional("MaxRefractory", Decimal), optional("TODStart", Decimal), optional("TODEnd", Decimal),

    optional("DelayInSec", Flag), optional("IsGroup", Flag), optional("IsHomeRangeRelative", Flag),
    optional("InContainer", Flag), optional("ExternalTriggering", Flag),
    optional("AllowGhostTriggering", Flag), optional("AllowNPCTriggering", Flag),
    optional("SpawnOnTrigger", Flag), optional("SmartSpawning", Flag), optional("TickReset", Flag),

    optional("Name", Text), optional("UniqueId", Text), optional("RegionName", Text),
    optional("Waypoint", Text), optional("ConfigFile", Text),
    optional("ProximityTriggerMessage", Text), optional("SpeechTrigger", Text),
    optional("SkillTrigger", Text), optional("ItemTriggerName", Text),
    optional("NoItemTriggerName", Text), optional("MobTriggerName", Text),
    optional("MobPropertyName", Text), optional("PlayerPropertyName", Text),
    optional("ObjectPropertyName", Text), optional("ObjectPropertyItemName", Text),
    optional("SetPropertyItemName", Text),
];

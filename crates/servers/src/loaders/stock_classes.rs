//! What is known of the C# servers' own classes, for sources that lack the scripts that declare
//! them. Each list holds what any of the three servers has.

/// Classes that every C# server has, or that its scripts build on.
#[derive(Debug)]
pub struct StockClasses {
    /// Each class with its base. One that has none is paired with an empty name.
    pub bases: &'static [(&'static str, &'static str)],
    /// Those that the server's program declares, and not its scripts.
    pub of_core: &'static [&'static str],
    /// Some classes, each with all its own properties that can be set.
    pub properties: &'static [(&'static str, &'static [&'static str])],
    /// Some enums, each with all its values.
    pub enums: &'static [(&'static str, &'static [&'static str])],
    /// The `$type`s of a spawner.
    pub spawner_types: &'static [&'static str],
}

pub(super) static STOCK: StockClasses = StockClasses {
    bases: BASES,
    of_core: &["Item", "Mobile", "Container", "BaseMulti", "Region"],
    properties: &[
        ("Item", OF_ITEM),
        ("Mobile", OF_MOBILE),
        ("BaseCreature", OF_CREATURE),
    ],
    enums: &[
        ("LightType", LIGHTS),
        ("CannonDirection", &["North", "East", "South", "West"]),
    ],
    spawner_types: &["Spawner", "ProximitySpawner", "RegionSpawner"],
};

#[rustfmt::skip]
const BASES: &[(&str, &str)] = &[
    ("Item", ""), ("Mobile", ""), ("Region", ""),
    ("Container", "Item"), ("BaseMulti", "Item"), ("BaseContainer", "Container"),
    ("BaseAddon", "Item"), ("BaseArmor", "Item"), ("BaseBeverage", "Item"),
    ("BaseClothing", "Item"), ("BaseDoor", "Item"), ("BaseLight", "Item"), ("BaseWeapon", "Item"),
    ("Static", "Item"), ("LocalizedStatic", "Static"),
    ("BaseSign", "Item"), ("Sign", "BaseSign"), ("LocalizedSign", "Sign"),
    ("BaseSpawner", "Item"), ("Spawner", "BaseSpawner"),
    ("Teleporter", "Item"), ("KeywordTeleporter", "Teleporter"), ("SkillTeleporter", "Teleporter"),
    ("InteractionTeleporter", "Teleporter"),
    ("BaseCreature", "Mobile"), ("BaseVendor", "BaseCreature"),
    ("BaseRegion", "Region"), ("GuardedRegion", "BaseRegion"), ("TownRegion", "GuardedRegion"),
    ("DungeonRegion", "BaseRegion"), ("NoHousingRegion", "BaseRegion"),
    ("MondainRegion", "BaseRegion"),
];

#[rustfmt::skip]
const OF_ITEM: &[&str] = &[
    "Amount", "BlessedFor", "Created", "Direction", "GridLocation", "HeldBy", "HiddenQuestItemHue",
    "HonestyItem", "Hue", "Insured", "IsLockedDown", "IsSecure", "ItemID", "LastMoved", "Layer",
    "Light", "Location", "LootType", "Map", "Modules", "Movable", "Name", "NoMoveHS",
    "PaidInsurance", "Parent", "PayedInsurance", "QuestItem", "SavedFlags", "Sockets", "Spawner",
    "Stackable", "TempFlags", "Visible", "Weight", "WorldLoc", "X", "Y", "Z",
];

#[rustfmt::skip]
const OF_MOBILE: &[&str] = &[
    "Absolute", "AccessLevel", "Account", "Aggressed", "Aggressors", "AllowedStealthSteps",
    "AutoPageNotify", "BAC", "BaseSoundID", "Blessed", "BloodHue", "Body", "BodyMod", "BodyValue",
    "CanHearGhosts", "CanSwim", "CantWalk", "CharacterOut", "Combatant", "ContextMenu", "Corpse",
    "Created", "Criminal", "DFA", "DamageEntries", "DamageGiven", "Deaths", "Deleted", "Dex",
    "DexCap", "DexLock", "DexMaxCap", "Direction", "DisarmReady", "DisplayGuildAbbr",
    "DisplayGuildTitle", "EmoteHue", "FaceHue", "FaceItemID", "FacialHairHue", "FacialHairItemID",
    "Fame", "Female", "Flying", "Followers", "FollowersMax", "Frozen", "GuardImmune", "Guild",
    "GuildFealty", "GuildTitle", "HairHue", "HairItemID", "Hidden", "Hits", "Holding", "Hue",
    "HueMod", "Hunger", "IgnoreMobiles", "Int", "IntCap", "IntLock", "IntMaxCap", "IsStealthing",
    "Items", "Karma", "Kills", "Language", "LastDamage", "LastDexGain", "LastIntGain", "LastKilled",
    "LastKiller", "LastMoveTime", "LastStatGain", "LastStrGain", "LightLevel", "Location",
    "LogoutLocation", "LogoutMap", "MagicDamageAbsorb", "Mana", "Map", "Meditating",
    "MeleeDamageAbsorb", "Modules", "Name", "NameHue", "NameMod", "NetState", "Next",
    "NextActionMessage", "NextActionTime", "NextCombatTime", "NextSkillTime", "NextSpellTime",
    "NoMoveHS", "ObeyCap", "Offset", "OnLinkList", "Owner", "Paralyzed", "Party", "Player",
    "Poison", "PoisonTimer", "Previous", "Profile", "ProfileLocked", "Prompt", "PublicHouseContent",
    "Pushing", "QuestArrow", "Race", "RawBody", "RawDex", "RawInt", "RawName", "RawStr", "Relative",
    "RelativeTo", "ResistanceMods", "Resistances", "Responsible", "ShortTermMurders", "Skill",
    "Skills", "SkillsCap", "SolidHueOverride", "Spawner", "SpeechHue", "Spell", "Squelched", "Stam",
    "StatCap", "Str", "StrCap", "StrLock", "StrMaxCap", "StunReady", "Target", "TargetLocked",
    "Thirst", "TithingPoints", "Title", "Type", "Value", "VirtualArmor", "VirtualArmorMod",
    "Virtues", "WalkRegion", "Warmode", "WhisperHue", "X", "Y", "YellHue", "YellowHealthbar", "Z",
];

#[rustfmt::skip]
const OF_CREATURE: &[&str] = &[
    "AI", "AIObject", "AbilityProfile", "ActiveSpeed", "Allured", "ApproachRange", "ApproachWait",
    "BardEndTime", "BardMaster", "BardPacified", "BardProvoked", "BardTarget", "BondingBegin",
    "CanMove", "ChaosDamage", "ColdDamage", "ColdResistSeed", "ControlDest", "ControlMaster",
    "ControlOrder", "ControlSlots", "ControlSlotsMax", "ControlSlotsMin", "ControlTarget",
    "Controlled", "CorpseNameOverride", "CurrentNavPoint", "CurrentSpeed", "CurrentTameSkill",
    "CurrentWayPoint", "DamageMax", "DamageMin", "Debug", "DirectDamage", "EndFleeTime",
    "EnergyDamage", "EnergyResistSeed", "EngravedText", "FightMode", "FireDamage", "FireResistSeed",
    "FocusMob", "FollowRange", "ForceActiveSpeed", "ForcePassiveSpeed", "Friends",
    "GivenSpecialArtifact", "HasBeenStolen", "HitsMaxSeed", "Home", "HomeMap", "InitialFocus",
    "IsAmbusher", "IsBonded", "IsChampionSpawn", "IsDeadPet", "IsParagon", "IsPrisoner",
    "IsSoulbound", "IsStabled", "LockDirection", "LootingRights", "Loyalty", "ManaMaxSeed",
    "Masteries", "Mastery", "MinTameSkill", "MoveSpeedMod", "MySpawner", "NextMastery",
    "NextReacquireTime", "NoKillAwards", "NoLootOnDeath", "OwnerAbandonTime", "Owners",
    "PassiveSpeed", "PhysicalDamage", "PhysicalResistanceSeed", "PoisonDamage", "PoisonResistSeed",
    "RangeFight", "RangeHome", "RangePerception", "ReceivedHonorContext", "RecentSetControl",
    "RemoveIfUntamed", "RemoveOnSave", "RemoveStep", "SeeksHome", "StabledBy", "StamMaxSeed",
    "SummonMaster", "Summoned", "Tamable", "TargetLocation", "Team", "TempDamageAbsorb",
    "TempDamageBonus", "TrainingProfile",
];

#[rustfmt::skip]
const LIGHTS: &[&str] = &[
    "ArchedWindowEast", "Circle225", "Circle150", "DoorSouth", "DoorEast", "NorthBig",
    "NorthEastBig", "EastBig", "WestBig", "SouthWestBig", "SouthBig", "NorthSmall",
    "NorthEastSmall", "EastSmall", "WestSmall", "SouthSmall", "DecorationNorth",
    "DecorationNorthEast", "EastTiny", "DecorationWest", "DecorationSouthWest", "SouthTiny",
    "RectWindowSouthNoRay", "RectWindowEastNoRay", "RectWindowSouth", "RectWindowEast",
    "ArchedWindowSouthNoRay", "ArchedWindowEastNoRay", "ArchedWindowSouth", "Circle300",
    "NorthWestBig", "DarkSouthEast", "DarkSouth", "DarkNorthWest", "DarkSouthEast2", "DarkEast",
    "DarkCircle300", "DoorOpenSouth", "DoorOpenEast", "SquareWindowEast", "SquareWindowEastNoRay",
    "SquareWindowSouth", "SquareWindowSouthNoRay", "Empty", "SkinnyWindowSouthNoRay",
    "SkinnyWindowEast", "SkinnyWindowEastNoRay", "HoleSouth", "HoleEast", "Moongate", "Strips",
    "SmallHoleSouth", "SmallHoleEast", "NorthBig2", "WestBig2", "NorthWestBig2",
];

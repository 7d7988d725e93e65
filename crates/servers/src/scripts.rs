//! How a C# server's scripts are written.

use shardwright_content::Field;

use crate::CommandFile;

/// Where a server's classes go, and how its own are spelt.
#[derive(Debug)]
pub struct ScriptFiles {
    /// The folder for the classes that are written.
    pub folder: &'static str,
    /// The files of the staff command that places an export.
    pub command: &'static [&'static [CommandFile]],
    /// Whether its compiler knows C# 6, in which a member can be `=>` and a value.
    pub has_short_members: bool,
    /// The attribute that lets staff and spawners use a constructor.
    pub constructor_mark: &'static str,
    /// Whether its build generates the code that saves and loads a class.
    pub generates_serialization: bool,
    /// Whether a corpse is named by an attribute, rather than by a property.
    pub has_corpse_attribute: bool,
    /// What `BaseCreature` needs after the AI and the fight mode, from its comma on.
    pub further_creature_arguments: &'static str,
}

/// The members of `SkillName`, in the order of [`Field::SKILLS`].
#[rustfmt::skip]
pub const SKILL_NAMES: [&str; Field::SKILLS.len()] = [
    "Alchemy", "Anatomy", "AnimalLore", "ItemID", "ArmsLore", "Parry", "Begging", "Blacksmith",
    "Fletching", "Peacemaking", "Camping", "Carpentry", "Cartography", "Cooking", "DetectHidden",
    "Discordance", "EvalInt", "Healing", "Fishing", "Forensics", "Herding", "Hiding", "Provocation",
    "Inscribe", "Lockpicking", "Magery", "MagicResist", "Tactics", "Snooping", "Musicianship",
    "Poisoning", "Archery", "SpiritSpeak", "Stealing", "Tailoring", "AnimalTaming", "TasteID",
    "Tinkering", "Tracking", "Veterinary", "Swords", "Macing", "Fencing", "Wrestling",
    "Lumberjacking", "Mining", "Meditation", "Stealth", "RemoveTrap", "Necromancy", "Focus",
    "Chivalry", "Bushido", "Ninjitsu", "Spellweaving", "Mysticism", "Imbuing", "Throwing",
];

//! The fields that a template can set, each declared once with its name, meaning and type.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{FieldType, Layer, Notoriety, Sex, Text, same_key};

/// What is declared of a field, or of all the keyed fields of one group.
#[derive(Debug, PartialEq, Eq)]
pub struct FieldInfo {
    /// Its name in records.
    pub name: &'static str,
    /// What it means, in a sentence.
    pub description: &'static str,
    /// What it can hold.
    pub value_type: FieldType,
    /// For a group, its usual keys. They are none if the content makes up its own.
    pub keys: Option<&'static [&'static str]>,
}

macro_rules! fields {
    (
        plain { $(#[doc = $doc:literal] $plain:ident $name:literal: $type:expr;)* }
        keyed {
            $(#[doc = $about:literal] $keyed:ident $group:literal: $each:expr, keys $keys:expr;)*
        }
    ) => {
        /// A property of an item or a mobile, in the model's own units.
        ///
        /// Two formats may give one [`Field::Raw`] name different meanings, so code that interprets
        /// one asks [`Content::raw_field`](crate::Content::raw_field) for that of its own format.
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Field {
            $(#[doc = $doc] $plain,)*
            $(#[doc = $about] $keyed(Text),)*
        }

        impl Field {
            /// Every field that has no key.
            pub const PLAIN: &[Field] = &[$(Field::$plain),*];

            /// Its name, meaning and type.
            pub const fn info(&self) -> &'static FieldInfo {
                match self {
                    $(Field::$plain => &const {
                        FieldInfo {
                            name: $name,
                            description: $doc.trim_ascii(),
                            value_type: $type,
                            keys: None,
                        }
                    },)*
                    $(Field::$keyed(_) => &const {
                        FieldInfo {
                            name: $group,
                            description: $about.trim_ascii(),
                            value_type: $each,
                            keys: Some($keys),
                        }
                    },)*
                }
            }

            /// Its name in records; for a keyed field, the name of its group and then its key.
            pub fn name(&self) -> (&'static str, Option<&str>) {
                match self {
                    $(Field::$plain => ($name, None),)*
                    $(Field::$keyed(key) => ($group, Some(key)),)*
                }
            }

            /// The field that displays as `name`.
            pub fn named(name: &str) -> Option<Field> {
                match (name, name.split_once('.')) {
                    $(($name, _) => Some(Field::$plain),)*
                    $((_, Some(($group, key))) => Some(Field::$keyed(key.into())),)*
                    _ => None,
                }
            }
        }
    };
}

fields! {
    plain {
        /// An item's art.
        Graphic "graphic": FieldType::Graphic;
        /// A mobile's body.
        Body "body": FieldType::Graphic;
        /// The name that players see.
        Name "name": FieldType::Text;
        /// Shown after a mobile's name, or in place of one.
        Title "title": FieldType::Text;
        /// An item's hue, or a mobile's skin.
        Hue "hue": FieldType::Hue;
        /// A heading for builders.
        Category "category": FieldType::Text;
        /// A note for builders.
        Description "description": FieldType::Text;
        /// Words to find the template by.
        Tags "tags": FieldType::List(&FieldType::Text);
        /// In stones.
        Weight "weight": FieldType::Decimal;
        /// Whether players can pick it up.
        Movable "movable": FieldType::Flag;
        /// The size of the stack.
        Amount "amount": FieldType::COUNT;
        /// Whether it stacks.
        Stackable "stackable": FieldType::Flag;
        /// Whether it can be dyed.
        Dyeable "dyeable": FieldType::Flag;
        /// Whether it vanishes when left on the ground.
        Decays "decays": FieldType::Flag;
        /// Where it is worn.
        Layer "layer": FieldType::Word(Layer::NAMES);
        /// The pattern of its light, by the source server's name or number.
        Light "light": FieldType::Any;
        /// The client text that names it.
        LabelNumber "label_number": FieldType::COUNT;
        /// What becomes of it when its owner dies.
        LootType "loot_type": FieldType::Word(&["regular", "newbied", "blessed", "cursed"]);
        /// Who sees it.
        Visibility "visibility": FieldType::Word(&["regular", "game_master", "administrator"]);
        /// The graphics that it can be turned to.
        Flippable "flippable": FieldType::List(&FieldType::Graphic);
        /// The stones that a container holds.
        MaxWeight "max_weight": FieldType::Decimal;
        /// The items that a container holds.
        MaxItems "max_items": FieldType::NUMBER;
        /// What it is worth, in gold.
        BuyPrice "buy_price": FieldType::COUNT;
        /// What a vendor pays for it.
        SellPrice "sell_price": FieldType::COUNT;
        /// A weapon's swing speed.
        Speed "speed": FieldType::COUNT;
        /// The Lua script that runs when an item is used.
        Script "script": FieldType::Script;
        /// A mobile's sex.
        Sex "sex": FieldType::Word(Sex::NAMES);
        /// A mobile's strength, or what an item needs.
        Strength "str": FieldType::NUMBER;
        /// A mobile's dexterity, or what an item needs.
        Dexterity "dex": FieldType::NUMBER;
        /// A mobile's intelligence, or what an item needs.
        Intelligence "int": FieldType::NUMBER;
        /// Hit points when new; an item's durability.
        Hits "hits": FieldType::NUMBER;
        /// The most hit points, if they differ from `hits`.
        MaxHits "max_hits": FieldType::NUMBER;
        /// Mana when new.
        Mana "mana": FieldType::NUMBER;
        /// The most mana, if it differs from `mana`.
        MaxMana "max_mana": FieldType::NUMBER;
        /// Stamina when new.
        Stamina "stamina": FieldType::NUMBER;
        /// The most stamina, if it differs from `stamina`.
        MaxStamina "max_stamina": FieldType::NUMBER;
        /// The least damage of a blow.
        MinDamage "min_damage": FieldType::NUMBER;
        /// The most damage of a blow.
        MaxDamage "max_damage": FieldType::NUMBER;
        /// Damage as dice, which are thrown anew for each blow.
        Damage "damage": FieldType::NUMBER;
        /// Armour rating.
        Armor "armor": FieldType::NUMBER;
        /// How well known it is.
        Fame "fame": FieldType::NUMBER;
        /// How good or wicked it is.
        Karma "karma": FieldType::NUMBER;
        /// How the law sees it.
        Notoriety "notoriety": FieldType::Word(Notoriety::NAMES);
        /// The gold that a mobile leaves.
        Gold "gold": FieldType::NUMBER;
        /// The graphic of the hair.
        HairStyle "hair_style": FieldType::Graphic;
        /// The hue of the hair.
        HairHue "hair_hue": FieldType::Hue;
        /// The graphic of the beard.
        BeardStyle "beard_style": FieldType::Graphic;
        /// The hue of the beard.
        BeardHue "beard_hue": FieldType::Hue;
        /// The name of the corpse.
        CorpseName "corpse_name": FieldType::Text;
        /// The first of a creature's five consecutive sounds.
        BaseSound "base_sound": FieldType::NUMBER;
        /// Where it can move.
        Movement "movement": FieldType::Word(&["land", "water", "both"]);
        /// The Lua script that drives a mobile.
        Brain "brain": FieldType::Script;
        /// The kind of behaviour, by the source server's name or number.
        Ai "ai": FieldType::Any;
        /// How it chooses whom to attack.
        FightMode "fight_mode": FieldType::Text;
        /// Whether it keeps a shop.
        Vendor "vendor": FieldType::Flag;
        /// The skill needed to tame it, in tenths of a point.
        TameSkill "tame_skill": FieldType::NUMBER;
        /// The follower slots that it takes when tame.
        ControlSlots "control_slots": FieldType::COUNT;
        /// Whether it is a paragon.
        Paragon "paragon": FieldType::Flag;
    }
    keyed {
        /// A skill, in tenths of a point.
        Skill "skills": FieldType::NUMBER, keys &Field::SKILLS;
        /// A resistance, in percent.
        Resistance "resistances": FieldType::NUMBER, keys &Field::ELEMENTS;
        /// An element's share of the damage, in percent.
        DamageType "damage_types": FieldType::NUMBER, keys &Field::ELEMENTS;
        /// The sound of something that it does.
        Sound "sounds": FieldType::NUMBER, keys &Field::SOUNDS;
        /// How much of something is cut from its corpse.
        Yield "yields": FieldType::COUNT, keys &Field::YIELDS;
        /// A variable for scripts, under the content's own name.
        Param "params": FieldType::Any, keys &[];
        /// What the model has no place for, under its format's own name.
        Raw "raw": FieldType::Any, keys &[];
    }
}

impl Field {
    /// The keys of resistances and of damage types.
    pub const ELEMENTS: [&str; 5] = ["physical", "fire", "cold", "poison", "energy"];

    /// The keys of sounds, in the order in which they follow [`Field::BaseSound`].
    pub const SOUNDS: [&str; 5] = ["start_attack", "idle", "attack", "hurt", "death"];

    /// The keys of what a corpse yields.
    pub const YIELDS: [&str; 7] = [
        "meat", "hides", "feathers", "wool", "scales", "fur", "blood",
    ];

    /// The skills, by the client's skill id.
    #[rustfmt::skip]
    pub const SKILLS: [&str; 58] = [
        "alchemy", "anatomy", "animal_lore", "item_identification", "arms_lore", "parrying",
        "begging", "blacksmithy", "bowcraft_fletching", "peacemaking", "camping", "carpentry",
        "cartography", "cooking", "detecting_hidden", "discordance", "evaluating_intelligence",
        "healing", "fishing", "forensic_evaluation", "herding", "hiding", "provocation",
        "inscription", "lockpicking", "magery", "resisting_spells", "tactics", "snooping",
        "musicianship", "poisoning", "archery", "spirit_speak", "stealing", "tailoring",
        "animal_taming", "taste_identification", "tinkering", "tracking", "veterinary",
        "swordsmanship", "mace_fighting", "fencing", "wrestling", "lumberjacking", "mining",
        "meditation", "stealth", "remove_trap", "necromancy", "focus", "chivalry", "bushido",
        "ninjitsu", "spellweaving", "mysticism", "imbuing", "throwing",
    ];

    /// What it can hold.
    pub const fn value_type(&self) -> FieldType {
        self.info().value_type
    }

    /// The skill that some server calls `name`.
    pub fn skill(name: &str) -> Option<Field> {
        let own_names = Field::SKILLS.into_iter().map(|skill| (skill, skill));
        let (_, skill) = own_names
            .chain(OTHER_SKILL_NAMES)
            .find(|(known, _)| same_key(known, name))?;
        Some(Field::Skill(Text::new_static(skill)))
    }
}

/// What servers call some skills, each with the model's name.
const OTHER_SKILL_NAMES: [(&str, &str); 18] = [
    ("itemid", "item_identification"),
    ("parry", "parrying"),
    ("blacksmith", "blacksmithy"),
    ("blacksmithing", "blacksmithy"),
    ("bowcraft", "bowcraft_fletching"),
    ("fletching", "bowcraft_fletching"),
    ("detecthidden", "detecting_hidden"),
    ("enticement", "discordance"),
    ("evalint", "evaluating_intelligence"),
    ("evaluatingintel", "evaluating_intelligence"),
    ("forensics", "forensic_evaluation"),
    ("inscribe", "inscription"),
    ("magicresist", "resisting_spells"),
    ("magicresistance", "resisting_spells"),
    ("taming", "animal_taming"),
    ("tasteid", "taste_identification"),
    ("swords", "swordsmanship"),
    ("macing", "mace_fighting"),
];

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            (name, None) => f.write_str(name),
            (group, Some(key)) => write!(f, "{group}.{key}"),
        }
    }
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Field, D::Error> {
        let name = Text::deserialize(deserializer)?;
        Field::named(&name)
            .ok_or_else(|| de::Error::custom(format_args!("there is no field `{name}`")))
    }
}

impl JsonSchema for Field {
    fn schema_name() -> Cow<'static, str> {
        "Field".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A field's name, such as hue or skills.magery.",
            "type": "string",
        })
    }
}

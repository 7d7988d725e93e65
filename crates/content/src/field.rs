//! The fields that a template can set.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Text;

macro_rules! fields {
    (plain { $($plain:ident $name:literal $doc:literal;)* } keyed { $($keyed:ident $group:literal $about:literal;)* }) => {
        /// A property of an item or a mobile, in the model's own units.
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Field {
            $(#[doc = $doc] $plain,)*
            $(#[doc = $about] $keyed(Text),)*
        }

        impl Field {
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
        Graphic "graphic" "An item's art.";
        Body "body" "A mobile's body.";
        Name "name" "The name that players see.";
        Title "title" "Shown after a mobile's name, or in place of one.";
        Hue "hue" "An item's hue, or a mobile's skin.";
        Category "category" "A heading for builders.";
        Description "description" "A note for builders.";
        Tags "tags" "A list of words to find the template by.";
        Weight "weight" "In stones.";
        Movable "movable" "Whether players can pick it up.";
        Amount "amount" "The size of the stack.";
        Stackable "stackable" "Whether it stacks.";
        Dyeable "dyeable" "Whether it can be dyed.";
        Decays "decays" "Whether it vanishes when left on the ground.";
        Layer "layer" "Where it is worn: one of [`Field::LAYERS`].";
        Light "light" "The pattern of its light.";
        LabelNumber "label_number" "The client text that names it.";
        LootType "loot_type" "`regular`, `newbied`, `blessed` or `cursed`.";
        Visibility "visibility" "Who sees it: `regular`, `game_master` or `administrator`.";
        Flippable "flippable" "The list of graphics that it can be turned to.";
        MaxWeight "max_weight" "The stones that a container holds.";
        MaxItems "max_items" "The items that a container holds.";
        BuyPrice "buy_price" "What it is worth, in gold.";
        SellPrice "sell_price" "What a vendor pays for it.";
        Speed "speed" "A weapon's swing speed.";
        Script "script" "The Lua script that runs when an item is used.";
        Sex "sex" "`male`, `female` or `other`.";
        Strength "str" "A mobile's strength, or the strength that an item needs.";
        Dexterity "dex" "A mobile's dexterity, or the dexterity that an item needs.";
        Intelligence "int" "A mobile's intelligence, or the intelligence that an item needs.";
        Hits "hits" "Hit points when new; an item's durability.";
        MaxHits "max_hits" "The most hit points, where the source gives them apart from `hits`.";
        Mana "mana" "Mana when new.";
        MaxMana "max_mana" "The most mana, where the source gives it apart.";
        Stamina "stamina" "Stamina when new.";
        MaxStamina "max_stamina" "The most stamina, where the source gives it apart.";
        MinDamage "min_damage" "The least damage of a blow.";
        MaxDamage "max_damage" "The most damage of a blow.";
        Damage "damage" "Damage as dice. They are thrown for each blow, so an instance keeps them unrolled.";
        Armor "armor" "Armour rating.";
        Fame "fame" "Fame.";
        Karma "karma" "Karma.";
        Notoriety "notoriety" "`innocent`, `ally`, `attackable`, `criminal`, `enemy`, `murderer` or `invulnerable`.";
        Gold "gold" "The gold that a mobile leaves.";
        HairStyle "hair_style" "The graphic of the hair.";
        HairHue "hair_hue" "The hue of the hair.";
        BeardStyle "beard_style" "The graphic of the beard.";
        BeardHue "beard_hue" "The hue of the beard.";
        CorpseName "corpse_name" "The name of the corpse.";
        BaseSound "base_sound" "The first of a creature's five consecutive sounds.";
        Movement "movement" "`land`, `water` or `both`.";
        Brain "brain" "The Lua script that drives a mobile.";
        Ai "ai" "The source server's kind of behaviour.";
        FightMode "fight_mode" "How it chooses whom to attack.";
        Vendor "vendor" "Whether it keeps a shop.";
        TameSkill "tame_skill" "The skill needed to tame it, in tenths of a point.";
        ControlSlots "control_slots" "The follower slots that it takes when tame.";
        Paragon "paragon" "Whether it is a paragon.";
    }
    keyed {
        Skill "skills" "A skill in tenths of a point, keyed by one of [`Field::SKILLS`].";
        Resistance "resistances" "A percentage, keyed `physical`, `fire`, `cold`, `poison` or `energy`.";
        DamageType "damage_types" "A share of the damage, keyed as resistances are.";
        Sound "sounds" "A sound, keyed `start_attack`, `idle`, `attack`, `hurt` or `death`.";
        Param "params" "A variable for scripts, under the name that the content gives it.";
        Raw "raw" "What the model has no place for, under its source's own name.";
    }
}

impl Field {
    /// The layers, in the client's order: layer 1 is the first.
    #[rustfmt::skip]
    pub const LAYERS: [&str; 25] = [
        "one_handed", "two_handed", "shoes", "pants", "shirt", "helm", "gloves", "ring", "talisman", "neck", "hair",
        "waist", "inner_torso", "bracelet", "face", "facial_hair", "middle_torso", "earrings", "arms", "cloak",
        "backpack", "outer_torso", "outer_legs", "inner_legs", "mount",
    ];

    /// The skills, by the client's skill id.
    #[rustfmt::skip]
    pub const SKILLS: [&str; 58] = [
        "alchemy", "anatomy", "animal_lore", "item_identification", "arms_lore", "parrying", "begging", "blacksmithy",
        "bowcraft_fletching", "peacemaking", "camping", "carpentry", "cartography", "cooking", "detecting_hidden",
        "discordance", "evaluating_intelligence", "healing", "fishing", "forensic_evaluation", "herding", "hiding",
        "provocation", "inscription", "lockpicking", "magery", "resisting_spells", "tactics", "snooping",
        "musicianship", "poisoning", "archery", "spirit_speak", "stealing", "tailoring", "animal_taming",
        "taste_identification", "tinkering", "tracking", "veterinary", "swordsmanship", "mace_fighting", "fencing",
        "wrestling", "lumberjacking", "mining", "meditation", "stealth", "remove_trap", "necromancy", "focus",
        "chivalry", "bushido", "ninjitsu", "spellweaving", "mysticism", "imbuing", "throwing",
    ];

    /// The name of the client's layer number.
    pub fn layer_name(number: i64) -> Option<&'static str> {
        Field::LAYERS
            .get(usize::try_from(number).ok()?.checked_sub(1)?)
            .copied()
    }

    /// The skill that some server calls `name`.
    pub fn skill(name: &str) -> Option<Field> {
        #[rustfmt::skip]
        const OTHER_NAMES: [(&str, usize); 17] = [
            ("itemid", 3), ("parry", 5), ("blacksmith", 7), ("blacksmithing", 7), ("bowcraft", 8), ("fletching", 8),
            ("detecthidden", 14), ("enticement", 15), ("evalint", 16), ("evaluatingintel", 16), ("forensics", 19),
            ("inscribe", 23), ("magicresist", 26), ("magicresistance", 26), ("taming", 35), ("tasteid", 36),
            ("swords", 40),
        ];
        let mut names = Field::SKILLS
            .into_iter()
            .zip(0..)
            .chain(OTHER_NAMES)
            .chain([("macing", 41)]);
        let (_, id) = names.find(|(known, _)| crate::same_key(known, name))?;
        Some(Field::Skill(Text::new_static(Field::SKILLS[id])))
    }
}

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
        json_schema!({ "description": "A field's name, such as hue or skills.magery.", "type": "string" })
    }
}

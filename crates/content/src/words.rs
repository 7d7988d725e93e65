//! The fields that take one of a few words, as types.
//!
//! A template holds the word's name, since that is what records, worlds and `moongate-json` show.

use std::fmt;

use crate::{Text, Value, same_key};

/// Declares an enum of words: `Variant "name" ["other spelling", ..];` for each.
macro_rules! words {
    (
        $(#[$doc:meta])*
        $type:ident { $($variant:ident $name:literal $([$($other:literal),*])?;)* }
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl $type {
            /// Every one, in order.
            pub const ALL: &[$type] = &[$($type::$variant),*];
            /// Their names, in the same order.
            pub const NAMES: &[&str] = &[$($name),*];

            /// Its name in the model.
            pub const fn name(self) -> &'static str {
                match self {
                    $($type::$variant => $name,)*
                }
            }

            /// What some formats call it instead.
            pub const fn other_spellings(self) -> &'static [&'static str] {
                match self {
                    $($type::$variant => &[$($($other),*)?],)*
                }
            }

            /// The one with this name or other spelling, ignoring case and separators.
            pub fn named(name: &str) -> Option<$type> {
                $type::ALL.iter().copied().find(|word| {
                    same_key(word.name(), name)
                        || word.other_spellings().iter().any(|other| same_key(other, name))
                })
            }

            /// The one that a field's value is, unless that is left to chance.
            pub fn of(value: &Value) -> Option<$type> {
                match value.as_text()?.as_str() {
                    $($name => Some($type::$variant),)*
                    _ => None,
                }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.name())
            }
        }

        impl From<$type> for Text {
            fn from(word: $type) -> Text {
                Text::new_static(word.name())
            }
        }

        impl From<$type> for Value {
            fn from(word: $type) -> Value {
                Value::Text(word.into())
            }
        }
    };
}

words! {
    /// A mobile's sex. A mobile without one counts as [`Sex::Other`].
    Sex {
        Male "male";
        Female "female";
        Other "other";
    }
}

words! {
    /// How the law sees a mobile, which gives its name its colour.
    Notoriety {
        Innocent "innocent";
        Ally "ally";
        Attackable "attackable" ["neutral", "can_be_attacked"];
        Criminal "criminal";
        Enemy "enemy";
        Murderer "murderer" ["evil"];
        Invulnerable "invulnerable";
    }
}

words! {
    /// Where an item is worn. The layers are in the order of the client's numbers.
    Layer {
        OneHanded "one_handed" ["first_valid"];
        TwoHanded "two_handed";
        Shoes "shoes";
        Pants "pants";
        Shirt "shirt";
        Helm "helm";
        Gloves "gloves";
        Ring "ring";
        Talisman "talisman";
        Neck "neck";
        Hair "hair";
        Waist "waist";
        InnerTorso "inner_torso";
        Bracelet "bracelet";
        Face "face";
        FacialHair "facial_hair";
        MiddleTorso "middle_torso";
        Earrings "earrings";
        Arms "arms";
        Cloak "cloak";
        Backpack "backpack";
        OuterTorso "outer_torso";
        OuterLegs "outer_legs";
        InnerLegs "inner_legs";
        Mount "mount";
    }
}

impl Sex {
    /// Male or female, evenly.
    pub fn random() -> Value {
        Value::one_of([Sex::Male.into(), Sex::Female.into()])
    }
}

impl Layer {
    /// The layer with the client's number. They count from 1.
    pub fn numbered(number: i64) -> Option<Layer> {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        Layer::ALL.get(index).copied()
    }
}
